import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import type { Environment } from "../../api/settings";
import { configure } from "../../cli/commands/prune";
import { canBeUnmanaged } from "../../gitops/unmanaged";
import { kindNamed, kinds } from "../../resources";
import type { SandboxOptions } from "../../sandbox";
import { runCommand, temporaryFolder } from "../support/command";
import { addVariable, addWebhook, fillOrganization } from "../support/organization";
import { DIALECTS, openSandbox, outside, served, takeWrites } from "../support/sandbox";
import { type Program, Stack } from "../support/stack";

const VARIABLES = "/orgs/acme/actions/variables";
const ALL = ["--max-deletes", "100%"];
const variables = (...names: string[]): Program =>
  Object.fromEntries(names.map((name) => [name, ["OrgVariable", { name, value: "v", adopt: true }]]));
const MANAGED = variables("A", "B", "C", "D", "E", "F");

/** An organization with one stack, and the variable STRAY that is in none. */
async function arranged(program = MANAGED, options?: SandboxOptions) {
  const sandbox = await openSandbox(options);
  const folder = temporaryFolder();
  const [list, state] = [join(folder, "list.json"), join(folder, "state.json")];
  const stack = new Stack(sandbox);
  const deploy = async (next: Program) => {
    await stack.up(next);
    writeFileSync(state, JSON.stringify(stack.export()));
    sandbox.clearLog();
  };
  await deploy(program);
  await addVariable(sandbox, "STRAY", "stray-value");
  const prune = (args: string[] = [], env: Environment = {}) =>
    runCommand(configure, ["--kinds", "OrgVariable", "--state", state, "--list", list, ...args], {
      ...sandbox.env,
      ...env,
    });
  /** Both runs. Gives the outcome of the second. */
  const pruneNow = async (args: string[] = [], env?: Environment) => {
    await prune(args, env);
    return prune([...args, "--yes"], env);
  };
  return { sandbox, stack, folder, list, state, deploy, prune, pruneNow };
}

describe.each(DIALECTS)("in the %s dialect", (dialect) => {
  test("a first run only saves the list, and --yes deletes what is on it", async () => {
    const { sandbox, prune, list } = await arranged(MANAGED, { dialect });
    await addWebhook(sandbox, { url: "https://other-kind.example.test/" });
    expect(await prune()).toMatchObject({ code: 2, stdout: expect.stringContaining('OrgVariable "STRAY"') });
    expect(takeWrites(sandbox)).toEqual([]);
    expect(readFileSync(list, "utf8")).not.toContain("stray-value");
    expect(await prune(["--yes"])).toMatchObject({ code: 0, stdout: expect.stringContaining("Deleted 1 of the 1") });
    expect(sandbox.requests).toHaveLength(4);
    expect(takeWrites(sandbox)).toEqual([`DELETE ${VARIABLES}/STRAY`]);
    expect(existsSync(list)).toBe(false);
    expect((await prune()).code).toBe(0);
  });

  test("objects of every kind go, and no setting is touched", async () => {
    const { sandbox, prune, pruneNow, stack } = await arranged(MANAGED, { dialect });
    await fillOrganization(sandbox);
    const names = kinds
      .filter((kind) => kind.list && !kind.set && !kind.neverPruned && canBeUnmanaged(kind))
      .map(({ name }) => name);
    const args = ["--kinds", names.join(), "--all", "--repos", ...ALL];
    const { code, stdout } = await pruneNow(args);
    expect(code, stdout).toBe(0);
    for (const name of names) expect(stdout).toContain(`Deleted ${name} `);
    expect(takeWrites(sandbox).filter((write) => write.includes("/permissions"))).toEqual([]);
    expect(await prune(args)).toMatchObject({ code: 0, stdout: expect.stringContaining("nothing to prune") });
    expect(await stack.refresh()).toEqual({});
  });
});

describe("--yes leaves alone", () => {
  test("what was adopted, made anew or added since the first run", async () => {
    const { sandbox, prune, deploy } = await arranged();
    for (const name of ["ADOPTED", "REMADE"]) await addVariable(sandbox, name, "v");
    await prune(ALL);
    await deploy({ ...MANAGED, ...variables("ADOPTED") });
    await outside(sandbox, "DELETE", `${VARIABLES}/REMADE`);
    for (const name of ["REMADE", "LATE"]) await addVariable(sandbox, name, "v");
    const { stdout } = await prune([...ALL, "--yes"]);
    expect(takeWrites(sandbox)).toEqual([`DELETE ${VARIABLES}/STRAY`]);
    expect(stdout).toMatch(/now declared[^]*ADOPTED[^]*not on the list[^]*LATE/);
  });

  test("what was taken off the list, in an editor that saves UTF-16", async () => {
    const { sandbox, prune, list } = await arranged();
    await addVariable(sandbox, "WANTED", "v");
    await prune();
    const saved = JSON.parse(readFileSync(list, "utf8"));
    saved.objects = saved.objects.filter(({ object }: any) => !object.includes("WANTED"));
    writeFileSync(list, `\uFEFF${JSON.stringify(saved)}\r\n`, "utf16le");
    await prune(["--yes"]);
    expect(takeWrites(sandbox)).toEqual([`DELETE ${VARIABLES}/STRAY`]);
  });

  test("what a pattern matches, also one that is given only now", async () => {
    const { sandbox, prune } = await arranged();
    await prune();
    await prune(["--yes", "--ignore", "OrgVariable:str*"]);
    expect(takeWrites(sandbox)).toEqual([]);
  });

  test("what a resource refers to", async () => {
    const { sandbox, deploy, pruneNow } = await arranged();
    await sandbox.setSecret("/orgs/acme/actions/secrets/SHARED", "v", { visibility: "selected" });
    const body = { name: "by hand", description: "d" };
    const { id } = await outside(sandbox, "POST", "/orgs/acme/code-security/configurations", body);
    await deploy({
      grant: ["OrgSecretGrant", { name: "shared", repository: "web" }],
      attachment: ["CodeSecurityAttachment", { configurationId: id, scope: "selected", repositories: ["web"] }],
    });
    const { stdout } = await pruneNow(["--kinds", "OrgSecret,CodeSecurityConfiguration", ...ALL]);
    expect(stdout).toMatch(/refers to it:\n.*SHARED.*\n.*by hand/);
    expect(takeWrites(sandbox)).toEqual([]);
  });

  test("a managed webhook whose URL was changed by hand, though not its twin", async () => {
    const url = "https://ci.example.test/?token=opensesame";
    const { sandbox, stack, prune, list } = await arranged({ hook: ["OrgWebhook", { url }] });
    const twin = await addWebhook(sandbox, { url }, ["issues"]);
    const config = { url: "https://moved.example.test/" };
    await outside(sandbox, "PATCH", `/orgs/acme/hooks/${stack.resources.get("hook")!.id}/config`, config);
    const args = ["--kinds", "OrgWebhook", ...ALL];
    expect((await prune(args)).stdout + readFileSync(list, "utf8")).not.toContain("opensesame");
    await prune([...args, "--yes"]);
    expect(takeWrites(sandbox)).toEqual([`DELETE /orgs/acme/hooks/${twin.id}`]);
  });

  test("what is declared through another host name of the server", async () => {
    const { sandbox, stack, state, pruneNow } = await arranged();
    const env = { CHARTER_ALIAS_BASE_URL: sandbox.aliasUrl, CHARTER_ALIAS_TOKEN: sandbox.token };
    await stack.up({ ...MANAGED, far: ["OrgVariable", { name: "FAR", value: "v", connection: "alias" }] }, { env });
    writeFileSync(state, JSON.stringify(stack.export()));
    sandbox.clearLog();
    await pruneNow(ALL, env);
    expect(takeWrites(sandbox)).toEqual([`DELETE ${VARIABLES}/STRAY`]);
  });

  test("what the state of a renamed repository holds", async () => {
    const program: Program = { it: ["RepoVariable", { repository: "web", name: "A", value: "v" }] };
    const { sandbox, pruneNow } = await arranged(program);
    await outside(sandbox, "PATCH", "/repos/acme/web", { name: "site" });
    expect((await pruneNow(["--kinds", "RepoVariable", "--repos", ...ALL])).code).toBe(0);
    expect(takeWrites(sandbox)).toEqual([]);
  });
});

describe("it refuses", () => {
  const refusal = (message: RegExp) => ({ code: 1, stderr: expect.stringMatching(message) });

  test("more than a quarter of a kind, unless told otherwise", async () => {
    const { sandbox, prune, pruneNow } = await arranged();
    await addVariable(sandbox, "SECOND", "v");
    expect((await prune()).code).toBe(2);
    await addVariable(sandbox, "THIRD", "v");
    expect(await prune()).toMatchObject(refusal(/3 of 9 OrgVariable.*--max-deletes 3/));
    expect(await prune(["--yes"])).toMatchObject(refusal(/3 of 9/));
    expect(await pruneNow(["--max-deletes", "2"])).toMatchObject(refusal(/3 of 9/));
    expect(takeWrites(sandbox)).toEqual([]);
    await prune(["--yes", "--max-deletes", "3"]);
    expect(takeWrites(sandbox)).toHaveLength(3);
  });

  test("an empty state, unless told otherwise", async () => {
    const { sandbox, prune, pruneNow } = await arranged({});
    expect(await prune(ALL)).toMatchObject(refusal(/holds no resource.*--allow-empty/));
    await prune([...ALL, "--allow-empty"]);
    expect(await prune([...ALL, "--yes"])).toMatchObject(refusal(/--allow-empty/));
    expect(takeWrites(sandbox)).toEqual([]);
    await pruneNow([...ALL, "--allow-empty"]);
    expect(takeWrites(sandbox)).toEqual([`DELETE ${VARIABLES}/STRAY`]);
  });

  test("the state of another organization or server, and the list of one", async () => {
    const { sandbox, prune } = await arranged();
    sandbox.addOrg("other");
    await addVariable(sandbox, "STRAY", "v", "/orgs/other/actions");
    expect(await prune([...ALL, "--org", "other"])).toMatchObject(refusal(/no stack holds anything of other/));
    const second = await openSandbox();
    expect(await prune(ALL, second.env)).toMatchObject(refusal(/belongs to the server/));
    await prune();
    expect(await prune([...ALL, "--yes", "--allow-empty", "--org", "other"])).toMatchObject(
      refusal(/list is for acme/),
    );
    expect([second.requests, takeWrites(sandbox)]).toEqual([[], []]);
  });

  test("--yes without a stack that the list was made with", async () => {
    const { sandbox, prune, folder } = await arranged();
    const other = new Stack(sandbox);
    await other.up(variables("THEIRS"));
    writeFileSync(join(folder, "other.json"), JSON.stringify(other.export()));
    expect((await prune(["--state", join(folder, "other.json")])).stdout).not.toContain("THEIRS");
    expect(await prune(["--yes"])).toMatchObject(refusal(/made with the stack/));
    expect(await served(sandbox, `${VARIABLES}/STRAY`)).toBeDefined();
  });

  const ciphertext = { "4dabf18193072939515e22adb298388d": "1b47061264138c4ac30d75fd1eb44270", ciphertext: "v1:x" };
  test.each<[string, (deployment: any) => unknown, RegExp]>([
    ["an update under way", (deployment) => (deployment.pending_operations = [{}]), /running or was cut off/],
    ["a name that it cannot decrypt", ({ resources }) => (resources[0].outputs.name = ciphertext), /decrypted/],
    ["a newer format", ({ resources }) => (resources[0].outputs.__charter.format = 99), /newer/],
  ])("a state with %s", async (_, spoil, message) => {
    const { sandbox, prune, stack, state } = await arranged();
    await prune();
    const exported = stack.export();
    spoil(exported.deployment);
    writeFileSync(state, JSON.stringify(exported));
    expect(await prune([...ALL, "--allow-empty", "--yes"])).toMatchObject(refusal(message));
    expect(takeWrites(sandbox)).toEqual([]);
  });

  test.each([
    [["--yes"], /no list.*without --yes first/],
    [["--kinds", "OrgActionsPermissions"], /is a setting/],
    [["--kinds", "RepoFile", "--repos"], /never pruned/],
    [["--ignore", "OrgVarable:*"], /no kind/],
  ])("%j before any request", async (args, message) => {
    const { sandbox, prune } = await arranged();
    expect(await prune(args)).toMatchObject(refusal(message));
    expect(sandbox.requests).toEqual([]);
  });

  test("to go without --kinds, to overwrite another file, and a list that is cut short", async () => {
    const { sandbox, prune, state, list } = await arranged();
    expect(await runCommand(configure, ["--state", state], sandbox.env)).toMatchObject(refusal(/--kinds/));
    expect(await prune(["--list", state])).toMatchObject(refusal(/left as it is/));
    expect((await prune()).code).toBe(2);
    writeFileSync(list, readFileSync(list, "utf8").slice(0, -9));
    expect(await prune(["--yes"])).toMatchObject(refusal(/damaged/));
    expect(takeWrites(sandbox)).toEqual([]);
  });
});

test("a delete that fails is reported, stops no other, and can be tried again", async () => {
  const { sandbox, prune, pruneNow } = await arranged();
  await addVariable(sandbox, "STUCK", "v");
  sandbox.faults.add({ kind: "status", status: 403, method: "DELETE", path: `${VARIABLES}/STUCK` });
  expect(await pruneNow()).toMatchObject({ code: 1, stdout: expect.stringMatching(/Failed: .*STUCK.*: write/) });
  expect(await served(sandbox, `${VARIABLES}/STRAY`)).toBeUndefined();
  expect((await prune(["--yes"])).code).toBe(0);
  expect(await served(sandbox, `${VARIABLES}/STUCK`)).toBeUndefined();
});

test("a kind that cannot be read is never called clean", async () => {
  const { sandbox, prune } = await arranged();
  const CHARTER_TOKEN = sandbox.addToken({ token: "narrow", sort: "fine-grained", permissions: {} });
  expect(await prune([], { CHARTER_TOKEN })).toMatchObject({ code: 1, stdout: expect.stringContaining("Skipped") });
});

test("a kind that says it is never pruned is refused, even with a list that holds it", async () => {
  const { sandbox, prune } = await arranged();
  await prune(ALL);
  const kind = Object.assign(kindNamed("OrgVariable"), { neverPruned: "it holds history" });
  onTestFinished(() => void Reflect.deleteProperty(kind, "neverPruned"));
  for (const args of [ALL, [...ALL, "--yes"]]) {
    const stderr = expect.stringContaining("OrgVariable is never pruned, because it holds history.");
    expect(await prune(args)).toMatchObject({ code: 1, stderr });
  }
  expect(await served(sandbox, `${VARIABLES}/STRAY`)).toMatchObject({ name: "STRAY" });
});
