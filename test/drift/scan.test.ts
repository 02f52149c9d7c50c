import { describe, expect, test } from "vitest";
import { FORMATS, statusOf } from "../../gitops/report";
import { DIALECTS, outside } from "../support/sandbox";
import { type Program, Stack } from "../support/stack";
import { ciphertext, deployed, gist, inEveryFormat, scan, scanStates, SECRETS, VARIABLES } from "./support";

const PROGRAM: Program = {
  region: ["OrgVariable", { name: "REGION", value: "eu" }],
  tier: ["RepoVariable", { repository: "web", name: "TIER", value: "gold" }],
  key: ["OrgSecret", { name: "KEY", value: "hush-declared-key" }],
  hook: ["OrgWebhook", { url: "https://ci.example.test/in", secret: "hush-hook-secret" }],
};
const MASKED: Program = { dsn: ["OrgVariable", { name: "DSN", value: "hush-declared-dsn" }, { masked: ["value"] }] };
const OURS = { unmanaged: true, kinds: ["OrgSecret", "OrgVariable", "OrgWebhook"] };

describe.each(DIALECTS)("in the %s dialect", (dialect) => {
  test("reports changed fields with both values, missing objects and overwritten secrets, and writes nothing", async () => {
    const { sandbox, stack } = await deployed(PROGRAM, { dialect });
    expect(await scan(stack)).toMatchObject({ checked: 4, findings: [], notChecked: [] });

    await outside(sandbox, "PATCH", `${VARIABLES}/REGION`, { value: "us" });
    await outside(sandbox, "DELETE", "/repos/acme/web/actions/variables/TIER");
    await sandbox.setSecret(`${SECRETS}/KEY`, "by-hand");
    const report = await scan(stack);
    expect(gist(report)).toEqual(["changed region value", "missing tier", "overwritten key value"]);
    expect(report.findings.at(-1)!.changes).toMatchObject([{ field: "value", before: "eu", after: "us" }]);
    expect(statusOf(report)).toBe("findings");
    expect(inEveryFormat(report)).not.toContain("hush-");
    expect(sandbox.writes()).toEqual([]);
  });
});

test("honours ignoreChanges, on a secret's value too", async () => {
  const { sandbox, stack } = await deployed({
    region: ["OrgVariable", { name: "REGION", value: "eu" }, { ignoreChanges: ["value"] }],
    key: ["OrgSecret", { name: "KEY", value: "placeholder" }, { ignoreChanges: ["value"] }],
  });
  await outside(sandbox, "PATCH", `${VARIABLES}/REGION`, { value: "us", visibility: "all" });
  await sandbox.setSecret(`${SECRETS}/KEY`, "by-hand");
  expect(gist(await scan(stack))).toEqual(["changed region visibility"]);
});

test("an edit that was undone by hand is no drift, even after a refresh saw it", async () => {
  const { sandbox, stack } = await deployed(PROGRAM);
  await outside(sandbox, "PATCH", `${VARIABLES}/REGION`, { value: "us" });
  await stack.refresh();
  await outside(sandbox, "PATCH", `${VARIABLES}/REGION`, { value: "eu" });
  expect(gist(await scan(stack))).toEqual([]);
});

test("a field that is secret in the state is masked on both sides, and wherever else its values turn up", async () => {
  const { sandbox, stack } = await deployed({ ...PROGRAM, ...MASKED });
  await outside(sandbox, "PATCH", `${VARIABLES}/DSN`, { value: "hush-edited-dsn" });
  await outside(sandbox, "PATCH", `${VARIABLES}/REGION`, {
    value: "hush-edited-dsn, hush-declared-key, sandbox-token",
  });
  const report = await scan(stack);
  expect(report.findings.map(({ changes }) => changes)).toMatchObject([
    [{ before: "[secret]", after: "[secret]", secret: true }],
    [{ before: "eu", after: "[secret], [secret], [secret]" }],
  ]);
  expect(inEveryFormat(report)).not.toMatch(/hush-|sandbox-token/);
});

test("what is ciphertext is listed as not checked, and the rest of the resource is compared", async () => {
  const { sandbox, stack } = await deployed({ ...MASKED, key: PROGRAM.key!, region: PROGRAM.region! });
  const state = stack.export();
  for (const { outputs } of state.deployment.resources)
    outputs[outputs.name === "REGION" ? "name" : "value"] = ciphertext();
  const report = await scanStates(sandbox, [state]);
  expect(statusOf(report)).toBe("incomplete");
  expect(report.notChecked.map(({ subject, fields }) => [subject.name, fields])).toEqual([
    ["dsn", ["value"]],
    ["region", undefined],
  ]);

  await outside(sandbox, "PATCH", `${VARIABLES}/DSN`, { visibility: "all" });
  await sandbox.setSecret(`${SECRETS}/KEY`, "by-hand");
  expect(gist(await scanStates(sandbox, [state]))).toEqual(["changed dsn visibility", "overwritten key value"]);
});

test("what the credential cannot read is not checked, and never missing or clean", async () => {
  const { sandbox, stack } = await deployed(PROGRAM);
  const permissions = { organization_secrets: "read", metadata: "read" } as const;
  const CHARTER_TOKEN = sandbox.addToken({ token: "narrow-token", sort: "fine-grained", permissions });
  const report = await scan(stack, {}, { env: { CHARTER_TOKEN } });
  expect(report).toMatchObject({ checked: 1, findings: [] });
  expect(report.notChecked.map(({ subject }) => subject.name).sort()).toEqual(["hook", "region", "tier"]);
  expect(inEveryFormat(report)).toContain("organization_hooks: read");
  expect(inEveryFormat(report)).not.toContain("No drift");
});

test("a state of another server is not checked, and nothing is sent", async () => {
  const { sandbox, stack } = await deployed(PROGRAM);
  const report = await scan(stack, {}, { env: { CHARTER_BASE_URL: `${sandbox.url}/other` } });
  expect(report.notChecked).toHaveLength(4);
  expect(report.notChecked[0]!.reason).toContain(`belongs to the server ${sandbox.url}`);
  expect(sandbox.requests).toEqual([]);
});

test("a damaged resource is not checked, and its object is not called unmanaged", async () => {
  const { sandbox, stack } = await deployed(PROGRAM);
  const state = stack.export();
  delete state.deployment.resources.find(({ urn }: any) => urn.endsWith("::region")).outputs.__charter;
  const report = await scanStates(sandbox, [state], OURS);
  expect(report).toMatchObject({ findings: [], notChecked: [{ subject: { name: "region" } }] });
});

describe("--unmanaged", () => {
  test("adds what no stack declares and what two claim, and leaves out what is ignored", async () => {
    const { sandbox, stack } = await deployed(PROGRAM);
    const other = new Stack(sandbox);
    await other.up({
      again: ["OrgVariable", { name: "region", value: "eu", adopt: true }],
      own: ["OrgVariable", { name: "OWN", value: "1" }],
    });
    for (const name of ["STRAY", "TMP_1"])
      await outside(sandbox, "POST", VARIABLES, { name, value: "1", visibility: "all" });
    const second = JSON.parse(JSON.stringify(other.export()).replaceAll("urn:pulumi:dev", "urn:pulumi:prod"));
    const report = await scanStates(sandbox, [stack.export(), second], { ...OURS, ignore: ["TMP_*"] });
    expect(gist(report)).toEqual(["contested region", 'unmanaged OrgVariable "STRAY"']);
    expect(report.findings[0]!.message).toBe("Declared as region of test/dev and as again of test/prod.");
    expect(report.notes).toContain("`ignore` left out 1 unmanaged object.");
  });

  test("searches repositories only when asked", async () => {
    const { sandbox, stack } = await deployed(PROGRAM);
    await outside(sandbox, "POST", "/repos/acme/api/actions/variables", { name: "STRAY", value: "1" });
    expect(gist(await scan(stack, { unmanaged: true })).join()).not.toContain("STRAY");
    expect(gist(await scan(stack, { unmanaged: true, repositories: true, kinds: ["RepoVariable"] }))).toEqual([
      'unmanaged RepoVariable "STRAY" in api',
    ]);
  });

  test("its flags are refused without it", async () => {
    const { stack } = await deployed(PROGRAM);
    await expect(scan(stack, { ignore: ["X"] })).rejects.toThrow("Add `unmanaged`");
  });
});

test("--kinds names a kind that no stack declares as not watched", async () => {
  const { stack } = await deployed({ region: ["OrgVariable", { name: "REGION", value: "eu", visibility: "all" }] });
  const report = await scan(stack, { kinds: ["OrgVariable", "OrgWebhook"] });
  expect(statusOf(report)).toBe("clean");
  expect(FORMATS.text(report)).toContain("No drift, but not watched: OrgWebhook. Checked: 1.");
  expect(JSON.parse(FORMATS.json(report)).notes).toContainEqual(expect.stringMatching(/^Not watched.*: OrgWebhook\.$/));
  expect(FORMATS.text(await scan(stack, { kinds: ["OrgVariable"] }))).not.toMatch(/not watched/i);
});

test("a member who was made an owner shows among the owners, and not only as gone", async () => {
  const { sandbox, stack } = await deployed({});
  for (const login of ["ana", "bo"]) sandbox.addMember(login);
  await stack.up({ people: ["OrgMembers", { owners: ["sandbox-admin"], members: ["ana", "bo"] }] });
  await outside(sandbox, "PUT", "/orgs/acme/memberships/bo", { role: "admin" });
  expect((await scan(stack)).findings).toMatchObject([
    {
      changes: [
        { field: "members", after: ["ana"] },
        { field: "owners", before: ["sandbox-admin"], after: ["sandbox-admin", "bo"] },
      ],
    },
  ]);
});
