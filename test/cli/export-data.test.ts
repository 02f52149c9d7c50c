import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { configure as drift } from "../../cli/commands/drift";
import { configure } from "../../cli/commands/export";
import { findPresets, type Layer } from "../../gitops/export/data/presets";
import { yamlText } from "../../gitops/export/data/yaml-text";
import type { Sandbox } from "../../sandbox";
import { filesIn, runCommand, temporaryFolder } from "../support/command";
import { programIn } from "../support/data-files";
import { addVariable, addWebhook, AWKWARD, enumerable, fillOrganization } from "../support/organization";
import { openSandbox, outside, takeWrites } from "../support/sandbox";
import { Stack } from "../support/stack";

const EVERYTHING = ["--all", "--repos"];
const HIDDEN = /(?!\n)[\p{Cc}\p{Cf}\u2028\u2029]/u;

async function exported(sandbox: Sandbox, args: string[], out = temporaryFolder()) {
  const outcome = await runCommand(configure, ["--format", "yaml", "--out", out, ...args], sandbox.env);
  const data = Object.entries(filesIn(out)).filter(([name]) => name.startsWith("org/"));
  return { ...outcome, out, files: Object.fromEntries(data), text: data.map(([, text]) => text).join("") };
}

async function adopted(sandbox: Sandbox, out: string, config = {}) {
  const stack = new Stack(sandbox);
  sandbox.clearLog();
  await stack.up(programIn(out, { adopt: true, config }));
  expect(takeWrites(sandbox)).toEqual([]);
  return stack;
}

test("every kind and awkward values are adopted without a write, and nothing is then unmanaged or drifted", async () => {
  const sandbox = await openSandbox();
  await fillOrganization(sandbox);
  for (const login of ["007", "no", "1e3"]) sandbox.addMember(login);
  sandbox.addTeam("Nörth Crew", { members: ["007", "no"] });
  sandbox.addRepository(".github");
  for (const [name, color] of Object.entries({ "<<": "000000", "~": "1e3000", "a: [b]": "123456" }))
    await outside(sandbox, "POST", "/repos/acme/web/labels", { name, color, description: "null" });
  const { code, stdout, out, text } = await exported(sandbox, EVERYTHING);
  expect(code, stdout).toBe(0);
  expect(text).not.toMatch(HIDDEN);
  expect(text).not.toMatch(/granted-value|signing-key|sandbox-token/);

  const stack = await adopted(sandbox, out);
  const resources = [...stack.resources.values()];
  expect(new Set(resources.map(({ kind }) => kind))).toEqual(new Set(enumerable));
  const variables = resources.filter(({ kind }) => kind === "OrgVariable");
  expect(Object.fromEntries(variables.map(({ inputs }) => [inputs.name, inputs.value]))).toMatchObject(AWKWARD);
  const state = join(temporaryFolder(), "state.json");
  writeFileSync(state, JSON.stringify(stack.export()));
  const scan = await runCommand(drift, ["--state", state, "--unmanaged", ...EVERYTHING, "--no-cache"], sandbox.env);
  expect(scan.code, scan.stdout + scan.stderr).toBe(0);
});

test("sixty repositories of three sorts, each with a team and a protected branch, take at most 1,000 lines", async () => {
  const sandbox = await openSandbox();
  const sorts = [
    { settings: { has_wiki: false, allow_merge_commit: false, delete_branch_on_merge: true }, approvals: 2 },
    { settings: { has_projects: false, allow_rebase_merge: false, allow_auto_merge: true }, approvals: 1 },
    { settings: { has_issues: false, allow_squash_merge: false, visibility: "internal" }, approvals: 3 },
  ];
  for (let number = 0; number < 60; number++) {
    const [name, { settings, approvals }] = [`service-${number}`, sorts[number % 3]!];
    const path = `/repos/acme/${sandbox.addRepository(name).name}`;
    sandbox.addTeam(`Crew ${number}`, { members: [sandbox.addMember(`person-${number}`).login] });
    await outside(sandbox, "PATCH", path, { ...settings, description: `Number ${number}` });
    await outside(sandbox, "PUT", `/orgs/acme/teams/crew-${number}${path}`, { permission: "push" });
    await outside(sandbox, "PUT", `${path}/branches/main/protection`, {
      required_pull_request_reviews: { required_approving_review_count: approvals },
      required_status_checks: null,
      enforce_admins: true,
      restrictions: null,
    });
  }
  const { code, stdout, out, files, text } = await exported(sandbox, EVERYTHING);
  expect(code, stdout).toBe(0);
  expect(text.split("\n").length).toBeLessThanOrEqual(1000);
  expect(parse(files["org/repos/service-7.yaml"]!)).toEqual({
    extends: expect.stringMatching(/^like-service-/),
    description: "Number 7",
    access: { teams: { write: ["crew-7"] } },
  });
  await adopted(sandbox, out);
});

test("what looks like a credential comes from config, and a secret is protected", async () => {
  const sandbox = await openSandbox();
  const url = "https://chat.example.test/post?token=opensesame";
  await addVariable(sandbox, "DB_PASSWORD", "hunter2");
  await sandbox.setSecret("/orgs/acme/actions/secrets/KEY", "value");
  const { id } = await addWebhook(sandbox, { url });
  const { code, stdout, out, files, text } = await exported(sandbox, ["--kinds", "OrgVariable,OrgWebhook,OrgSecret"]);
  expect(code, stdout).toBe(0);
  expect(text + stdout).not.toMatch(/hunter2|opensesame/);
  expect(parse(files["org/org.yaml"]!).secrets).toEqual({ KEY: { protect: true } });
  const config = {
    "exposed:orgVariableDbPassword-value": "hunter2",
    [`exposed:orgWebhookChatExampleTest${id}-url`]: url,
  };
  for (const key of Object.keys(config)) expect(stdout).toContain(key);
  await adopted(sandbox, out, config);
});

test("members are left out without their team, whose file would rename it", async () => {
  const sandbox = await openSandbox();
  sandbox.addTeam("Night Shift", { members: [sandbox.addMember("wren").login] });
  const { code, stdout, files } = await exported(sandbox, ["--kinds", "TeamMembers,OrgMembers"]);
  expect([code, Object.keys(files)]).toEqual([1, ["org/org.yaml"]]);
  expect(stdout).toContain("its team is not exported");
});

test("what the reader would refuse is left out, and the rest is adopted", async () => {
  const sandbox = await openSandbox();
  await addVariable(sandbox, "FINE", "v");
  await addVariable(sandbox, "RESERVED", "see 04da6b54-80e4-46f7-96ec-b56ff0331ba9");
  const { code, stdout, out } = await exported(sandbox, ["--kinds", "OrgVariable"]);
  expect(code).toBe(1);
  expect(stdout).toMatch(/RESERVED.*belongs in code/);
  expect([...(await adopted(sandbox, out)).resources.keys()]).toEqual(["org/variables/fine"]);
});

test("a data file of an earlier export is in the way, as it would make its repository again", async () => {
  const sandbox = await openSandbox();
  const { out, files } = await exported(sandbox, ["--kinds", "Repository", "--repos"]);
  await outside(sandbox, "DELETE", "/repos/acme/docs");
  const again = await exported(sandbox, ["--kinds", "Repository", "--repos", "--force"], out);
  expect([again.code, again.files]).toEqual([1, files]);
  expect(again.stderr).toContain("org/repos/docs.yaml");
});

test("presets and a repository's own values add up to what it had", () => {
  const values = fc.dictionary(fc.constantFrom(..."abcdefghijkl"), fc.constantFrom("1", "1", "1", "2"), { minKeys: 8 });
  const property = fc.property(
    fc.array(values, { maxLength: 4 }),
    fc.array(values, { maxLength: 30 }),
    (sorts, odd) => {
      const given = [...sorts.flatMap((sort) => [sort, sort, sort]), ...odd];
      const { presets, members } = findPresets(
        given.map((each, at) => ({ name: `${at}`, values: new Map(Object.entries(each)) })),
      );
      const merged = (layer?: Layer): object =>
        layer
          ? { ...merged(presets.find(({ name }) => name === layer.extends)), ...Object.fromEntries(layer.values) }
          : {};
      expect(members.sort((a, b) => Number(a.name) - Number(b.name)).map(merged)).toEqual(
        given.map((each) => ({ ...each })),
      );
    },
  );
  fc.assert(property, { seed: 3, numRuns: 100 });
});

test("any text reads back as it was, as a key and as a value", () => {
  const text = fc.oneof(fc.string({ unit: "binary" }), fc.string(), fc.constantFrom(...Object.values(AWKWARD)));
  const property = fc.property(text, fc.boolean(), (given, flow) => {
    const value = { outer: { [`k${given}`]: given, list: [given] } };
    expect(yamlText(value, { flow })).not.toMatch(HIDDEN);
    expect(parse(yamlText(value, { flow }))).toEqual(value);
  });
  fc.assert(property, { seed: 3, numRuns: 200 });
});
