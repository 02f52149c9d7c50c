import { expect, test } from "vitest";
import { resolveSettings } from "../../api/settings";

const resolve = (env: Record<string, string>, config: Record<string, string> = {}, connection?: string) =>
  resolveSettings({ env, config }, connection);

test("CHARTER_* beats stack config, which beats GITHUB_*", () => {
  const ambient = { GITHUB_TOKEN: "ambient", GITHUB_API_URL: "https://ambient.test" };
  const config = { "charter:token": "config", "charter:baseUrl": "https://config.test" };
  const own = { CHARTER_TOKEN: "own\r\n", CHARTER_BASE_URL: "https://own.test/api/v3/" };
  expect(resolve(ambient)).toMatchObject({ token: "ambient", baseUrl: "https://ambient.test" });
  expect(resolve(ambient, config)).toMatchObject({ token: "config", baseUrl: "https://config.test" });
  expect(resolve({ ...ambient, ...own }, config)).toMatchObject({ token: "own", baseUrl: "https://own.test/api/v3" });
  expect(resolve({ CHARTER_TOKEN: "" }, config).token).toBe("config");
});

test("an ambient token goes only to the server that issued it", () => {
  expect(resolve({ GH_TOKEN: "t" })).toMatchObject({ token: "t", baseUrl: "https://api.github.com" });
  expect(resolve({ GH_TOKEN: "t", GITHUB_TOKEN: "t", CHARTER_BASE_URL: "https://other.test" }).token).toBeUndefined();
});

test("a named connection borrows no credential", () => {
  const env = { CHARTER_TOKEN: "t", GITHUB_TOKEN: "t", CHARTER_MANAGE_PASSWORD: "p", CHARTER_ORG: "acme" };
  const settings = resolve(env, { "charter:ghes.baseUrl": "https://ghes.test" }, "ghes");
  expect(settings).toMatchObject({
    baseUrl: "https://ghes.test",
    org: "acme",
    token: undefined,
    managePassword: undefined,
  });
  expect(resolve({ CHARTER_GHES_TOKEN: "own" }, {}, "ghes").token).toBe("own");
});

test.each([
  ["CHARTER_BASE_URL", "https://user:hush@host.test"],
  ["CHARTER_BASE_URL", "host.test"],
  ["CHARTER_MAX_WAIT", "soon"],
  ["CHARTER_WRITES_PER_MINUTE", "0"],
  ["CHARTER_DIALECT", "other"],
  ["CHARTER_ADOPT", "maybe"],
  ["CHARTER_ORG", "a/b"],
])("%s=%s is refused by name, and not echoed", (name, value) => {
  expect(() => resolve({ [name]: value })).toThrow(name);
  expect(() => resolve({ [name]: value })).not.toThrow("hush");
});

test("half of an App's credentials names the other half", () => {
  expect(() => resolve({ CHARTER_APP_ID: "1" })).toThrow("CHARTER_APP_PRIVATE_KEY");
});
