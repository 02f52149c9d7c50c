import { chmodSync, readFileSync, readdirSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { loadSnapshot } from "../../gitops/clone/file";
import { configure } from "../../cli/commands/sandbox";
import { formatSnapshot } from "../../sandbox";
import { getOrg } from "../../sandbox/kit";
import { runCommand, temporaryFolder } from "../support/command";
import { openSandbox, outside, served } from "../support/sandbox";

const VARIABLES = "/orgs/acme/actions/variables";
const charter = (args: string[], env = {}) => runCommand(configure, args, env);
const newFile = () => join(temporaryFolder(), "acme.json");

/** Runs `use` on the URL that the command prints, and then stops the command as Ctrl-C does. */
async function serving(args: string[], use: (url: string) => Promise<unknown> = async () => {}) {
  const others = process.listeners("SIGINT");
  const outcome = charter(["--port", "0", ...args]);
  const url = await vi.waitFor(
    () => /BASE_URL=(\S+)/.exec(String(vi.mocked(process.stdout).write.mock.calls[0]))![1]!,
    20_000,
  );
  await use(url);
  const stop = process.listeners("SIGINT").find((listener) => !others.includes(listener))!;
  for (const signal of ["SIGINT", "SIGTERM"] as const) process.off(signal, stop);
  stop("SIGINT");
  return outcome;
}

function post(url: string, body: object) {
  return fetch(url, { method: "POST", headers: { authorization: "Bearer sandbox-token" }, body: JSON.stringify(body) });
}

test("--clone --save writes a private file with reads only, and --load serves it in the server's dialect", async () => {
  const source = await openSandbox({ dialect: "service" });
  await outside(source, "POST", VARIABLES, { name: "REGION", value: "eu", visibility: "all" });
  await outside(source, "POST", "/repos/acme/web/actions/variables", { name: "TIER", value: "front" });
  const file = newFile();
  const { code, stdout, stderr } = await charter(
    ["--clone", "acme", "--repos", "web", "--save", file, "--no-serve"],
    source.env,
  );
  expect([code, stdout], stderr).toEqual([0, ""]);
  expect(stderr).toMatch(/Copied acme.*values of secrets, and webhook secrets, cannot be read/);
  expect(source.writes()).toEqual([]);
  expect(statSync(file).mode & 0o777).toBe(0o600);

  await serving(["--load", file], async (url) => {
    const get = (path: string) => fetch(url + path, { headers: { authorization: "Bearer sandbox-token" } });
    const reply = await get(`${VARIABLES}/REGION`);
    expect(reply.headers.has("x-service-request-id")).toBe(true);
    expect(await reply.json()).toMatchObject({ value: "eu" });
    expect(await (await get("/repos/acme/web/actions/variables/TIER")).json()).toMatchObject({ value: "front" });
    expect(await (await get("/repos/acme/api/actions/variables")).text()).toMatch(/not in the copy.*left out/);
  });
});

test.each([
  [[], false],
  [["--all"], true],
])("--clone with %j copies the newer kinds: %s", async (flags, isCopied) => {
  const source = await openSandbox();
  const file = newFile();
  const args = ["--clone", "acme", "--repos", "web", "--save", file, "--no-serve", ...flags];
  const { code, stderr } = await charter(args, source.env);
  expect([code, stderr.includes("Not in the default scope: ")]).toEqual([0, !isCopied]);
  expect(source.requests.some(({ path }) => path === "/repos/acme/web/keys")).toBe(isCopied);
  const copy = await openSandbox({ snapshot: await loadSnapshot(file) });
  expect((await copy.call("GET", "/repos/acme/web/keys")).status).toBe(isCopied ? 200 : 403);
});

test("what could not be read is said once for all repositories, with exit 1", async () => {
  const source = await openSandbox();
  source.faults.add({ kind: "status", status: 403, path: "/repos/{owner}/{repo}/actions/secrets", times: "always" });
  const { code, stderr } = await charter(["--clone", "acme", "--repos", "--save", newFile(), "--no-serve"], source.env);
  expect(code).toBe(1);
  expect(stderr.match(/Could not read.*/g)).toEqual([
    "Could not read RepoSecret (actions) of api, docs, web: Forbidden (403). The credential may lack the permission " +
      "secrets: read, or the classic scope repo.",
  ]);
});

test("--save keeps what was changed while it served, without secret values, and makes an old file private", async () => {
  const sandbox = await openSandbox();
  const file = newFile();
  writeFileSync(file, formatSnapshot(sandbox.snapshot()));
  chmodSync(file, 0o644);
  await serving(["--load", file, "--save", file], async (url) => {
    await post(url + VARIABLES, { name: "NEW", value: "1", visibility: "all" });
    const hook = await post(`${url}/orgs/acme/hooks`, {
      name: "web",
      config: { url, secret: "hush-1", username: "u", password: "hush-2" },
    });
    expect((await post(((await hook.json()) as any).ping_url, {})).status).toBe(204);
    const secret = { method: "PUT", body: '{"value":"hush-3"}' };
    expect((await fetch(`${url}/_sandbox/secrets/orgs/acme/actions/secrets/KEY`, secret)).status).toBe(204);
  });
  for (const text of ["hush-", btoa("u:hush-2")]) expect(readFileSync(file, "utf8")).not.toContain(text);
  expect([statSync(file).mode & 0o777, readdirSync(join(file, ".."))]).toEqual([0o600, ["acme.json"]]);
  const again = await openSandbox({ snapshot: await loadSnapshot(file) });
  expect(await served(again, `${VARIABLES}/NEW`)).toBeDefined();
  expect(await served(again, "/orgs/acme/hooks")).toMatchObject([{ config: { secret: "********" } }]);
});

test("a name in a snapshot stays text in the lines for the shell", async () => {
  const sandbox = await openSandbox();
  getOrg(sandbox.world).login = "a'; echo $HOME";
  const file = newFile();
  writeFileSync(file, formatSnapshot(sandbox.snapshot()));
  expect((await serving(["--load", file])).stdout).toContain(`export CHARTER_ORG='a'\\''; echo $HOME'\n`);
});

test("a file with CRLF, a byte order mark or UTF-16 reads like a clean one", async () => {
  const text = formatSnapshot((await openSandbox()).snapshot());
  const file = newFile();
  const windows = `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  for (const bytes of [Buffer.from(windows), Buffer.from(windows, "utf16le")]) {
    writeFileSync(file, bytes);
    expect((await loadSnapshot(file)).slices).toEqual(JSON.parse(text).slices);
  }
});

const edited = (change: (json: any) => unknown) => (text: string) => {
  const { sha256, ...json } = JSON.parse(text);
  change(json);
  return JSON.stringify(json);
};

test.each<[(text: string) => string, RegExp]>([
  [() => "", /is empty/],
  [() => "hush-junk", /is not a snapshot/],
  [() => '{"version":3,"deployment":{}}', /is not a snapshot/],
  [(text) => text.slice(0, 5000), /is cut short/],
  [(text) => text.replace('"now"', "now"), /not valid JSON/],
  [(text) => text.replace('"version": 1', '"version": 2'), /version 2, which takes a newer pulumi-charter/],
  [(text) => text.replace('"web"', '"wob"'), /does not match its checksum/],
  [edited((json) => delete json.slices), /"slices" is missing or wrong/],
  [edited((json) => (json.now = "today")), /"now" is missing or wrong/],
  [edited((json) => (json.slices.accounts.orgs = 7)), /"accounts" has a wrong form/],
  [edited((json) => (json.slices.accounts.orgs = [{}])), /"accounts" has a wrong form/],
])("a damaged file is named, with its fault, and is not overwritten (%#)", async (damage, message) => {
  const file = newFile();
  const text = damage(formatSnapshot((await openSandbox()).snapshot()));
  writeFileSync(file, text);
  const { code, stderr } = await charter(["--load", file, "--port", "0"]);
  expect(code).toBe(1);
  expect(stderr).toMatch(message);
  expect(stderr).toContain(file);
  expect(stderr).not.toContain("hush-");
  expect((await charter(["--load", file, "--save", file, "--no-serve"])).code).toBe(1);
  expect(readFileSync(file, "utf8")).toBe(text);
});

test("mistakes in the flags fail before any request", async () => {
  const source = await openSandbox();
  const [other, huge] = [newFile(), newFile()];
  for (const file of [other, huge]) writeFileSync(file, "notes");
  truncateSync(huge, 300 * 1024 * 1024);
  const mistakes: [string[], RegExp][] = [
    [["--clone", "acme", "--save", other], /exists and is no snapshot/],
    [["--clone", "acme", "--save", join(newFile(), "a.json")], /no such folder/],
    [["--clone", "../acme"], /--clone must be a login/],
    [["--load", newFile()], /cannot read the snapshot .*no such file/],
    [["--load", huge], /larger than the limit/],
    [["--repos"], /--repos needs --clone/],
    [["--no-serve"], /--no-serve needs --save/],
  ];
  for (const [args, message] of mistakes) expect((await charter(args, source.env)).stderr).toMatch(message);
  expect(source.requests).toEqual([]);
  expect((await charter(["--clone", "nobody"], source.env)).stderr).toMatch(/has no organization nobody/);
});
