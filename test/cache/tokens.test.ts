import { createCipheriv, createHmac, randomBytes } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import type { StoreKeys } from "../../api/reuse/stores";
import type { Environment } from "../../api/settings";
import { configure as audit } from "../../cli/commands/audit";
import { configure as doctor } from "../../cli/commands/doctor";
import { configure as exporting } from "../../cli/commands/export";
import { configure as get } from "../../cli/commands/get";
import { configure as sandboxCommand } from "../../cli/commands/sandbox";
import { DiskCache, openCache } from "../../gitops/cache";
import type { Sandbox, SandboxOptions } from "../../sandbox";
import { filesUnder } from "../../scripts/files";
import { appSettings, stateFile } from "../api/support";
import { deployed, gist, scan, VARIABLES } from "../drift/support";
import { runCommand, temporaryFolder } from "../support/command";
import { DIALECTS, openSandbox, outside, sessionOn } from "../support/sandbox";
import type { Program, Stack } from "../support/stack";

const KEY = "5d41402abc4b2a76b9719d911017c592aa";
const REPOSITORIES = ["web", "api", "docs"];
const PROGRAM: Program = Object.fromEntries(
  REPOSITORIES.flatMap((repository) => [
    [`${repository}-key`, ["RepoSecret", { repository, name: "KEY", value: "hush-key" }]],
    [`${repository}-hook`, ["RepoWebhook", { repository, url: "https://ci.example.test/é", secret: "hush-hook" }]],
  ]),
);

/** What an App reads with its JWT is not taken from the installation's quota. */
const withToken = ({ requests }: Sandbox) => requests.filter(({ headers }) => !/ eyJ/.test(headers.authorization!));
const paidFor = (sandbox: Sandbox) => withToken(sandbox).flatMap(({ cost, path }) => (cost > 0 ? path : []));
const tokensIn = (sandbox: Sandbox) => new Set(withToken(sandbox).map(({ headers }) => headers.authorization));

function cachedScan(stack: Stack, cacheDir: string, env: Environment) {
  stack.sandbox.clearLog();
  return scan(stack, {}, { cache: openCache({ cacheDir, env }), env });
}

async function reader(options?: SandboxOptions) {
  const [sandbox, cacheDir] = [await openSandbox(options), temporaryFolder()];
  const read = (path: string, env: Environment = {}) =>
    sessionOn(sandbox, { env, cache: openCache({ cacheDir, env }) })
      .client()
      .request("GET", path);
  return { sandbox, cacheDir, read };
}

test.each(DIALECTS)("an App's next scan, with a new token, uses no quota, and sees a change (%s)", async (dialect) => {
  const { sandbox, stack } = await deployed(PROGRAM, { dialect });
  const [folder, app] = [temporaryFolder(), appSettings(sandbox)];
  const first = await cachedScan(stack, folder, app);
  expect(first).toMatchObject({ checked: 6, findings: [], notChecked: [], notes: [] });
  expect(paidFor(sandbox).length).toBeGreaterThan(6);
  const [token] = tokensIn(sandbox);

  // The key counts, not the form in which it is given.
  const keyFile = join(temporaryFolder(), "app.pem");
  writeFileSync(keyFile, sandbox.app.privateKey);
  expect(await cachedScan(stack, folder, { ...app, CHARTER_APP_PRIVATE_KEY: keyFile })).toEqual(first);
  expect(tokensIn(sandbox)).not.toContain(token);
  expect(paidFor(sandbox)).toEqual([]);

  await sandbox.setSecret("/repos/acme/api/actions/secrets/KEY", "by-hand");
  expect(gist(await cachedScan(stack, folder, app))).toEqual([expect.stringContaining("api-key")]);
  expect(paidFor(sandbox)).toEqual(["/repos/acme/api/actions/secrets"]);
});

test("where ETags are opaque, one token is still free, and an App pays and is told why", async () => {
  const { sandbox, stack } = await deployed(PROGRAM, { switches: ["opaqueEtags"] });
  const folder = temporaryFolder();
  const first = await cachedScan(stack, folder, {});
  expect(await cachedScan(stack, folder, {})).toEqual(first);
  expect(paidFor(sandbox)).toEqual([]);

  await cachedScan(stack, folder, appSettings(sandbox));
  const cost = paidFor(sandbox).length;
  const notes = [expect.stringContaining("cannot be worked out for a new token")];
  expect(await cachedScan(stack, folder, appSettings(sandbox))).toEqual({ ...first, notes });
  expect(paidFor(sandbox)).toHaveLength(cost);
});

test("a rotating token is told of the cache key, and with one uses no quota", async () => {
  const { sandbox, stack } = await deployed(PROGRAM);
  const folder = temporaryFolder();
  const rotated = (n: number, CHARTER_CACHE_KEY?: string) => {
    const CHARTER_TOKEN = sandbox.addToken({ token: `ghs_rotated${n}`, sort: "installation" });
    return cachedScan(stack, folder, { CHARTER_TOKEN, CHARTER_CACHE_KEY });
  };
  expect((await rotated(1)).notes).toEqual([expect.stringContaining("Set CHARTER_CACHE_KEY")]);
  await rotated(2, KEY);
  expect((await rotated(3, KEY)).notes).toEqual([]);
  expect(paidFor(sandbox)).toEqual([]);
  await rotated(4, `${KEY}0`);
  expect(sandbox.requests.filter(({ headers }) => headers["if-none-match"])).toEqual([]);
  expect(() => rotated(5, "hunter2")).toThrow(/^CHARTER_CACHE_KEY must be a random secret of at least 32/);
});

test.each([[[]], [["opaqueEtags"]]])("a narrower credential never gets a wider one's reply %j", async (switches) => {
  const { sandbox, read } = await reader({ switches });
  await outside(sandbox, "POST", VARIABLES, { name: "WIDE", value: "1", visibility: "all" });
  const CHARTER_TOKEN = sandbox.addToken({
    token: "narrow",
    sort: "fine-grained",
    permissions: {},
    repositories: ["docs"],
  });
  const [wide, narrow] = [{ CHARTER_CACHE_KEY: KEY }, { CHARTER_CACHE_KEY: KEY, CHARTER_TOKEN }];
  const list = "/orgs/acme/repos";
  const etags = [];
  const all = await read(list, wide);
  for (const { headers } of [all, await read(VARIABLES, wide)]) etags.push(headers.etag!.replace("W/", ""));

  const own = await sessionOn(sandbox, { env: narrow }).client().request("GET", list);
  expect(own.body).not.toEqual(all.body);
  sandbox.clearLog();
  expect((await read(list, narrow)).body).toEqual(own.body);
  await expect(read(VARIABLES, narrow)).rejects.toMatchObject({ status: 403 });
  // It had both replies at hand, and offered neither under the wider one's ETag, which a lax server might accept.
  const offered = sandbox.requests.map(({ headers }) => headers["if-none-match"]!.replace("W/", ""));
  expect(offered.filter((etag) => !etags.includes(etag))).toHaveLength(2);
  expect((await read(list, wide)).body).toEqual(all.body);
});

test("a look at a list's first item is cached, but a full last page hides no page that is added", async () => {
  const { sandbox, cacheDir } = await reader();
  const api = sessionOn(sandbox, { cache: openCache({ cacheDir }) }).client();
  const branches = "/repos/acme/docs/branches";
  for (let round = 0; round < 2; round++) await api.pages(branches, { limit: 1 });
  expect(sandbox.requests.map(({ status }) => status)).toEqual([200, 304]);

  const [main] = (await api.pages(branches, { perPage: 1 })).items as any[];
  await outside(sandbox, "POST", "/repos/acme/docs/git/refs", { ref: "refs/heads/next", sha: main.commit.sha });
  expect((await api.pages(branches, { perPage: 1 })).items).toHaveLength(2);
});

test("nothing is served while the server does not confirm it", async () => {
  const { sandbox, read } = await reader();
  await read(VARIABLES);
  sandbox.faults.add({ kind: "status", status: 503, times: Infinity });
  await expect(read(VARIABLES)).rejects.toMatchObject({ status: 503 });
});

test("no token is stored, even encrypted, and the files show nothing", async () => {
  const { sandbox, cacheDir, read } = await reader();
  const stored = vi.spyOn(DiskCache.prototype, "store");
  await outside(sandbox, "POST", VARIABLES, { name: "PASTED", value: sandbox.token, visibility: "all" });
  const body = { name: "web", temp_clone_token: "CLONETOKEN" };
  sandbox.faults.add({ kind: "status", status: 200, body, headers: { etag: '"opaque"' }, times: 1 });
  expect((await read("/repos/acme/web")).body).toEqual(body);
  await read(VARIABLES);
  await read("/orgs/acme", { CHARTER_CACHE_KEY: KEY });
  await read("/orgs/acme", appSettings(sandbox));
  const texts = stored.mock.calls.map(([, , text]) => text);
  stored.mockRestore();
  expect(texts).toHaveLength(3);
  expect(texts.join()).not.toMatch(new RegExp(`CLONETOKEN|sandbox-token|ghs_|${KEY}`));
  for (const file of filesUnder(cacheDir)) {
    expect(file + readFileSync(join(cacheDir, file), "latin1")).not.toMatch(/acme|opaque/);
  }
});

test("a folder that the first release wrote still saves quota", async () => {
  const { sandbox, cacheDir, read } = await reader({ switches: ["opaqueEtags"] });
  const { url, headers, body } = await sessionOn(sandbox).client().request("GET", "/orgs/acme");
  const derive = (purpose: string) => createHmac("sha256", "Bearer sandbox-token").update(purpose).digest();
  const iv = randomBytes(12);
  const cipher = createCipheriv("aes-256-gcm", derive(`key 1 ${url}`), iv);
  const sealed = [iv, cipher.update(JSON.stringify({ etag: headers.etag, body })), cipher.final(), cipher.getAuthTag()];
  const folder = join(cacheDir, `token-${derive("folder").toString("hex", 0, 16)}`);
  mkdirSync(folder);
  writeFileSync(join(folder, derive(`file ${url}`).toString("hex", 0, 16)), Buffer.concat(sealed));
  sandbox.clearLog();
  expect((await read("/orgs/acme")).body).toEqual(body);
  expect(sandbox.requests.map(({ status }) => status)).toEqual([304]);
});

test("replies and folders that are out of use are removed, and nothing else is", () => {
  const folder = temporaryFolder();
  const keys = (secret: string): StoreKeys => ({ source: "app key", secret, grant: secret });
  const slots = [
    ["a", keys("kept")],
    ["b", keys("kept")],
    ["a", keys("dropped")],
  ] as const;
  const reply = { text: "[]" };
  for (const [url, owner] of slots) new DiskCache(folder).set(url, owner, reply);
  mkdirSync(join(folder, "token-notes"));
  for (const name of [...filesUnder(folder), ...readdirSync(folder)]) utimesSync(join(folder, name), 0, 0);

  const cache = new DiskCache(folder);
  cache.get(...slots[0]);
  cache.tidy();
  expect(slots.map(([url, owner]) => cache.get(url, owner))).toEqual([reply, undefined, undefined]);
  expect(readdirSync(folder)).toContain("token-notes");
});

test.each([
  ["audit", audit, () => []],
  ["doctor", doctor, () => []],
  ["export", exporting, () => ["--out", temporaryFolder()]],
  ["get", get, () => ["getRepository", "--repository", "web"]],
  ["clone", sandboxCommand, () => ["--clone", "acme", "--no-serve", "--save", join(temporaryFolder(), "copy.json")]],
])("%s pays an App's next token for no reply with an ETag, unless the cache is off", async (_, configure, args) => {
  const sandbox = await openSandbox();
  const env = { ...sandbox.env, ...appSettings(sandbox), XDG_CACHE_HOME: temporaryFolder() };
  const run = async (...flags: string[]) => {
    sandbox.clearLog();
    const { code } = await runCommand(configure, [...args(), ...flags], env);
    const full = withToken(sandbox).filter(
      ({ method, status, cost }) => method === "GET" && status === 200 && cost > 0,
    );
    return { code, paid: full.map(({ path }) => path) };
  };
  const uncached = await run("--no-cache");
  expect(filesUnder(env.XDG_CACHE_HOME)).toEqual([]);
  expect((await run()).paid).not.toEqual([]);
  expect(await run()).toEqual({ code: uncached.code, paid: [] });
  expect((await run("--cache-dir", temporaryFolder())).paid).not.toEqual([]);
});

test("nothing is stored by doctor for a stack with a secret field, or by a call that gives a credential", async () => {
  const { sandbox, stack } = await deployed({
    dsn: ["OrgVariable", { name: "DSN", value: "hush" }, { masked: ["value"] }],
  });
  const env = { ...sandbox.env, XDG_CACHE_HOME: temporaryFolder() };
  expect((await runCommand(doctor, ["--state", stateFile(stack)], env)).code).toBe(0);
  expect((await runCommand(get, ["listRunnerDownloads"], env)).stderr).toBe("");
  expect(filesUnder(env.XDG_CACHE_HOME)).toEqual([]);
});
