import { expect, test } from "vitest";
import { share } from "./grants.cases";
import { grantsOf } from "./secrets.cases";
import { openSandbox, outside, takeWrites } from "../../support/sandbox";
import { type Declaration, type Program, Stack } from "../../support/stack";

const SECRET = "/orgs/acme/actions/secrets/REGISTRY";
const VARIABLE = "/orgs/acme/actions/variables/REGISTRY";

const grant = (repository: string, kind = "OrgSecretGrant"): Declaration => [kind, { name: "REGISTRY", repository }];
const secret = (value: string, ignoreValueDrift = false): Program => ({
  it: ["OrgSecret", { name: "REGISTRY", value, visibility: "selected", ignoreValueDrift }],
});

test("teams in different stacks share a secret, through a new value and each other's destroy", async () => {
  const sandbox = await openSandbox();
  const [owner, web, api] = [new Stack(sandbox), new Stack(sandbox), new Stack(sandbox)];
  await owner.up(secret("one"));
  await Promise.all([web.up({ it: grant("web") }), api.up({ it: grant("api") })]);
  await owner.up(secret("two"));
  expect(await grantsOf(sandbox, SECRET)).toEqual(["api", "web"]);
  await web.destroy();
  expect(await grantsOf(sandbox, SECRET)).toEqual(["api"]);
  expect(await api.refresh()).toEqual({});
  expect(sandbox.secretValue(SECRET)).toBe("two");
});

test("a grant that moves the stamp is settled by one up of the secret, or ignored on request", async () => {
  const sandbox = await openSandbox();
  const owner = new Stack(sandbox);
  const grantLater = (repository: string) => {
    sandbox.clock.advance(5000);
    return new Stack(sandbox).up({ it: grant(repository) });
  };
  await owner.up(secret("one"));
  await grantLater("web");
  expect(await owner.refresh()).toEqual({ it: ["value"] });
  await owner.up(secret("one"));
  expect(await owner.refresh()).toEqual({});
  await owner.up(secret("one", true));
  await grantLater("api");
  expect(await owner.refresh()).toEqual({});
  expect(await grantsOf(sandbox, SECRET)).toEqual(["api", "web"]);
});

test("a grant needs a secret that exists and is for selected repositories", async () => {
  const sandbox = await openSandbox();
  const stack = new Stack(sandbox);
  await expect(stack.up({ it: grant("web") })).rejects.toThrow("acme has no such secret");
  await sandbox.setSecret(SECRET, "value", { visibility: "private" });
  await expect(stack.up({ it: grant("web") })).rejects.toThrow('is "private". A grant needs "selected"');
  expect(takeWrites(sandbox)).toEqual([]);
});

test("a grant is gone with its variable", async () => {
  const sandbox = await openSandbox();
  const stack = new Stack(sandbox);
  await share(sandbox, VARIABLE);
  await stack.up({ it: grant("web", "OrgVariableGrant") });
  await outside(sandbox, "DELETE", VARIABLE);
  expect(await stack.refresh()).toEqual({ it: "gone" });
});

test("grants share their reads, and follow a renamed repository", async () => {
  const sandbox = await openSandbox({ repositories: 20 });
  const stack = new Stack(sandbox);
  await share(sandbox, SECRET);
  const names = Array.from({ length: 20 }, (_, index) => `repo-${String(index + 1).padStart(4, "0")}`);
  await stack.up(Object.fromEntries(names.map((name) => [name, grant(name)])));
  await outside(sandbox, "PATCH", "/repos/acme/repo-0001", { name: "renamed" });
  sandbox.clearLog();
  expect(await stack.refresh()).toEqual({});
  expect(sandbox.requests.map(({ path }) => path).sort()).toEqual([
    "/orgs/acme/actions/secrets",
    `${SECRET}/repositories`,
    "/orgs/acme/repos",
  ]);
  await stack.destroy();
  expect(await grantsOf(sandbox, SECRET)).toEqual(["docs"]);
});

test.each([
  ["OrgSecret", SECRET],
  ["OrgVariable", VARIABLE],
])("a grant that moves into the list of its %s stays, and no other does", async (kind, path) => {
  const sandbox = await openSandbox();
  const stack = new Stack(sandbox);
  const owner = (name: string, repositories?: unknown[]): Declaration => [
    kind,
    { name, value: "one", visibility: "selected", repositories },
  ];
  const granted = { api: grant("api", `${kind}Grant`), web: grant("web", `${kind}Grant`) };
  const other = owner("OTHER", ["api", "web"]);
  await stack.up({ it: owner("REGISTRY"), other });
  await stack.up({ it: owner("REGISTRY"), other, ...granted });
  await stack.up({ it: owner("REGISTRY"), other, api: granted.api });
  expect(await grantsOf(sandbox, path)).toEqual(["api"]);

  await stack.up({ it: owner("REGISTRY", [sandbox.repository("api").id, "docs"]), other });
  expect(await grantsOf(sandbox, path)).toEqual(["api", "docs"]);
  expect([...stack.resources.keys()].sort()).toEqual(["it", "other"]);
});

test("a grant stays for a list that --target leaves out, and a secret list refuses the delete", async () => {
  const sandbox = await openSandbox();
  const stack = new Stack(sandbox);
  await stack.up(secret("one", true));
  await stack.up({ ...secret("one", true), api: grant("api") });
  const inputs = { name: "REGISTRY", value: "one", visibility: "selected", repositories: ["api"] };
  const hidden: Program = { it: ["OrgSecret", inputs, { masked: ["repositories"] }] };
  await expect(stack.up(hidden, { target: ["api"] })).rejects.toThrow("may list the same grant");
  expect(await stack.up({ it: ["OrgSecret", inputs] }, { target: ["api"] })).toMatchObject({ api: "delete" });
  expect(await grantsOf(sandbox, SECRET)).toEqual(["api"]);
});
