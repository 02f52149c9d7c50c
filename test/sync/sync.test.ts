import { chmodSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { configure } from "../../cli/commands/sync";
import { save } from "../../gitops/sync/save";
import { writeOrg, type Files } from "../datafiles/support";
import { filesIn, runCommand } from "../support/command";
import { addVariable, addWebhook, AWKWARD } from "../support/organization";
import { openSandbox, outside, served } from "../support/sandbox";
import type { Program } from "../support/stack";
import { configValue, DataProject, gist } from "./support";

const VARIABLES = "/orgs/acme/actions/variables";
const LEDGER = "/repos/acme/ledger";
const TOKEN = `ghp_${"a1B2".repeat(9)}`;

async function deployed(files: Files, inCode?: Program) {
  const sandbox = await openSandbox();
  for (const login of ["ana", "bo", "cy"]) sandbox.addMember(login);
  const project = await DataProject.deployed(sandbox, files, inCode);
  const byHand = (method: string, path: string, body?: unknown) => outside(sandbox, method, path, body);
  return { sandbox, project, byHand };
}

test("the command shows edits and exits with 2, and with --yes writes them and exits with 0", async () => {
  const { sandbox, project, byHand } = await deployed({ "org.yml": "variables:\n  REGION: eu # near us\n" });
  const run = (...args: string[]) =>
    runCommand(configure, ["-C", project.dir, "--state", project.stateFile(), ...args], sandbox.env);
  expect(await run()).toMatchObject({ code: 0, stdout: expect.stringContaining("Nothing to keep") });
  await byHand("PATCH", `${VARIABLES}/REGION`, { value: "us" });
  const shown = await run();
  expect([shown.code, project.files()]).toEqual([2, { "org.yml": "variables:\n  REGION: eu # near us\n" }]);
  expect(shown.stdout).toMatch(/Changed by hand[^]*value: "eu" → "us"[^]*--yes writes org\/org.yml/);
  expect((await run("--yes")).code).toBe(0);
  expect(project.files()).toEqual({ "org.yml": "variables:\n  REGION: us # near us\n" });

  sandbox.faults.add({ kind: "status", status: 403, path: VARIABLES, times: 100 });
  expect(await run("--yes")).toMatchObject({ code: 1, stdout: expect.stringContaining("Not checked (1)") });
  expect(project.files()["org.yml"]).toContain("REGION");
});

test("awkward values read back, in the file's own encoding, line ends and mode", async () => {
  const names = Object.keys(AWKWARD);
  const encode = (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le");
  const text = `# é\r\nvariables:\r\n${names.map((name) => `  ${name}: x\r\n`).join("")}`;
  const { project, byHand } = await deployed({ "org.yaml": encode(text) });
  const path = join(project.dir, "org", "org.yaml");
  chmodSync(path, 0o640);
  for (const [name, value] of Object.entries(AWKWARD)) await byHand("PATCH", `${VARIABLES}/${name}`, { value });
  await byHand("PATCH", `${VARIABLES}/CLASS`, { visibility: "all" });
  await project.keep();
  const lines = project.files("utf16le")["org.yaml"]!.split("\r\n");
  expect([lines[0], lines.length, statSync(path).mode & 0o777]).toEqual(["\uFEFF# é", names.length + 3, 0o640]);
  expect(lines).toContain('  CLASS: {value: "007", visibility: all}');
});

describe("presets", () => {
  const PRESETS = [
    "service:",
    "  hasWiki: false",
    "  variables: { REGION: eu, TIER: gold }",
    "  labels: { chore: { color: aaaaaa }, risk: { color: bbbbbb } }",
    "  rulesets:",
    "    main:",
    "      conditions: { refName: { include: [~ALL] } }",
    "      rules: { deletion: true, pullRequest: { requiredApprovingReviewCount: 1 } }",
    "",
  ].join("\n");

  test("are overridden by the one repository, with null where an entry went", async () => {
    const files = {
      "presets.yaml": PRESETS,
      "repos/ledger.yaml": "extends: service\n",
      "repos/other.yaml": "extends: service\n",
    };
    const { sandbox, project, byHand } = await deployed(files);
    const [{ id }] = await served(sandbox, `${LEDGER}/rulesets`);
    const { rules } = await served(sandbox, `${LEDGER}/rulesets/${id}`);
    await byHand("PATCH", LEDGER, { has_wiki: true });
    await byHand("PATCH", `${LEDGER}/actions/variables/REGION`, { value: "us" });
    await byHand("DELETE", `${LEDGER}/actions/variables/TIER`);
    await byHand("DELETE", `${LEDGER}/labels/risk`);
    await byHand("PUT", `${LEDGER}/rulesets/${id}`, {
      name: "trunk",
      rules: rules.filter(({ type }: any) => type !== "deletion"),
    });
    await project.keep();
    const { "repos/ledger.yaml": ledger, ...others } = project.files();
    expect(others).toEqual({ "presets.yaml": PRESETS, "repos/other.yaml": "extends: service\n" });
    expect(ledger).toMatchInlineSnapshot(`
      "extends: service
      rulesets:
        main: null
        trunk:
          conditions:
            refName:
              include: [~ALL]
          rules:
            deletion: false
            pullRequest: {requiredApprovingReviewCount: 1}
          formerNames: [main]
      variables:
        TIER: null
        REGION: us
      hasWiki: true
      labels: {risk: null}
      "
    `);
  });

  test("that an edit selects or deselects change nothing on the server", async () => {
    const presets =
      "a: { appliesTo: { topics: [a] }, variables: { A: x } }\nb: { appliesTo: { topics: [b] }, variables: { B: x } }";
    const { project, byHand } = await deployed({ "presets.yaml": presets, "repos/ledger.yaml": "topics: [a]\n" });
    await byHand("PUT", `${LEDGER}/topics`, { names: ["b"] });
    const { notes } = await project.keep();
    expect(project.files()["repos/ledger.yaml"]).toBe("topics: [b]\nextends: [a]\nvariables: {B: null}\n");
    expect(notes.join("\n")).toMatch(/extends a, which no longer selects it[^]*is now selected by b/);
  });

  test("stay taken away around an entry that is added", async () => {
    const { project, sandbox } = await deployed({
      "presets.yaml": PRESETS,
      "repos/ledger.yaml": "extends: service\nvariables: null\n",
    });
    await addVariable(sandbox, "NEW", "1", `${LEDGER}/actions`);
    await project.keep({ add: ["ledger/NEW"], kinds: ["RepoVariable"], repositories: ["ledger"] });
    expect(project.files()["repos/ledger.yaml"]).toContain("variables: {REGION: null, TIER: null, NEW: {");
  });
});

test("a renamed repository and team move their files, and all that names them follows", async () => {
  const { sandbox, project, byHand } = await deployed({
    "org.yaml": "runnerGroups:\n  ci: { visibility: selected, repositories: [books] } # builds\n",
    "presets.yaml": "service:\n  access:\n    teams:\n      write:\n        - clerks # owners\n",
    "teams/clerks.yml": "# Money\nprivacy: closed\nmembers: [ana]\n",
    "repos/books.yaml": "extends: service\nsecrets:\n  KEY: { fromConfig: key }\n",
    "repos/other.yaml": "extends: service\n",
  });
  await byHand("PATCH", "/repos/acme/books", { name: "ledger" });
  await byHand("PATCH", "/orgs/acme/teams/clerks", { name: "The Treasury" });
  await byHand("PUT", "/orgs/acme/teams/the-treasury/repos/acme/other", { permission: "admin" });
  const { id } = sandbox.repository("ledger");
  await project.keep();
  expect(project.files()).toMatchInlineSnapshot(`
    {
      "org.yaml": "runnerGroups:
      ci: { visibility: selected, repositories: [ledger] } # builds
    ",
      "presets.yaml": "service:
      access:
        teams:
          write:
            - the-treasury # owners
    ",
      "repos/ledger.yaml": "extends: service
    secrets:
      KEY: { fromConfig: key }
    formerNames: [books]
    ",
      "repos/other.yaml": "extends: service
    access:
      teams:
        write: null
        admin: [the-treasury]
    ",
      "teams/the-treasury.yml": "# Money
    privacy: closed
    members: [ana]
    formerNames: [clerks]
    name: The Treasury
    ",
    }
  `);

  await byHand("PATCH", LEDGER, { name: "books" });
  await project.keep();
  expect(project.files()["repos/books.yaml"]).toContain("formerNames: [ledger]");
  expect(sandbox.repository("books").id).toBe(id);
});

test("a list that an edit makes void leaves the files", async () => {
  const { project, byHand } = await deployed({
    "org.yaml": "variables: { A: { value: x, visibility: selected, repositories: [web] } }",
  });
  await byHand("PATCH", `${VARIABLES}/A`, { visibility: "all" });
  await project.keep();
  expect(project.files()).toEqual({ "org.yaml": "variables: { A: { value: x, visibility: all } }" });
});

test("an `up` without a refresh sends the kept values again, which changes nothing", async () => {
  const { sandbox, project, byHand } = await deployed({ "repos/books.yaml": "variables: { A: x, B: x }" });
  await byHand("PATCH", "/repos/acme/books/actions/variables/A", { value: "y" });
  await byHand("DELETE", "/repos/acme/books/actions/variables/B");
  await byHand("PATCH", "/repos/acme/books", { name: "ledger" });
  await project.sync({ yes: true });
  expect((await project.up({ refresh: false })).filter((write) => !write.startsWith("PATCH"))).toEqual([]);
  expect((await served(sandbox, `${LEDGER}/actions/variables`)).variables).toMatchObject([{ name: "A", value: "y" }]);
});

test("two names that were swapped are not kept", async () => {
  const { project, byHand } = await deployed({ "teams/a.yaml": "", "teams/b.yaml": "" });
  for (const [from, name] of ["ac", "ba", "cb"]) await byHand("PATCH", `/orgs/acme/teams/${from}`, { name });
  expect(gist(await project.sync({ yes: true }))).toEqual(["not-kept teams/a name", "not-kept teams/b name"]);
  expect(project.files()).toEqual({ "teams/a.yaml": "", "teams/b.yaml": "" });
});

test("a deleted repository and team take their files with them", async () => {
  const { project, byHand } = await deployed({
    "teams/clerks.yaml": "members: [ana]",
    "repos/ledger.yaml": "variables: { A: x }",
    "repos/other.yaml": "access: { teams: { write: [clerks, platform] } }",
  });
  await byHand("DELETE", LEDGER);
  await byHand("DELETE", "/orgs/acme/teams/clerks");
  expect(gist(await project.keep())).toEqual([
    "changed repos/other/access teams",
    "removed repos/ledger",
    "removed teams/clerks",
  ]);
  expect(project.files()).toEqual({ "repos/other.yaml": "access: { teams: { write: [platform] } }" });
});

test.each([
  ["", "members: [bo]\nmaintainers: [ana]\n"],
  ["membersOptions: { exclusive: true }\n", "members: [bo]\nmaintainers: [ana, cy]\n"],
])("someone who moves to a list that the file lacks is not removed, with %j", async (options, expected) => {
  const { project, byHand } = await deployed({ "teams/clerks.yaml": `${options}members: [ana, bo]\n` });
  for (const login of ["ana", "cy"])
    await byHand("PUT", `/orgs/acme/teams/clerks/memberships/${login}`, { role: "maintainer" });
  await project.keep();
  expect(project.files()["teams/clerks.yaml"]).toBe(options + expected);
});

test.each([false, true])(
  "a member who was made an owner stays in the organization; refreshed: %s",
  async (isRefreshed) => {
    const { project, byHand } = await deployed({ "org.yaml": "owners: [sandbox-admin]\nmembers: [ana, bo]\n" });
    await byHand("PUT", "/orgs/acme/memberships/bo", { role: "admin" });
    if (isRefreshed) await project.stack.refresh();
    await project.keep();
    expect(project.files()["org.yaml"]).toBe("owners: [sandbox-admin, bo]\nmembers: [ana]\n");
  },
);

test("someone who moves to a list that is ignored stays listed", async () => {
  const file = "maintainers: [cy]\nmembers: [ana, bo]\nmembersOptions: { ignoreChanges: [maintainers] }\n";
  const { project, byHand } = await deployed({ "teams/clerks.yaml": file });
  await byHand("PUT", "/orgs/acme/teams/clerks/memberships/ana", { role: "maintainer" });
  expect(gist(await project.sync({ yes: true }))).toEqual(["not-kept teams/clerks/members maintainers"]);
  expect(project.files()["teams/clerks.yaml"]).toBe(file);
});

describe("an edit in the files that is not deployed", () => {
  const team = (description: string, members: string, more = "") => ({
    "teams/clerks.yaml": `description: ${description}\nprivacy: closed\nmembers: [${members}]\n${more}`,
  });

  test.each([false, true])("stays beside an edit by hand; refreshed: %s", async (isRefreshed) => {
    const { project, byHand } = await deployed(team("old", "ana, bo"));
    await byHand("PATCH", "/orgs/acme/teams/clerks", { privacy: "secret" });
    await byHand("DELETE", "/orgs/acme/teams/clerks/memberships/bo");
    if (isRefreshed) await project.stack.refresh();
    project.write(team("new", "ana, bo, cy"));
    expect((await project.sync({ yes: true })).status).toBe("clean");
    expect(project.files()["teams/clerks.yaml"]).toBe("description: new\nprivacy: secret\nmembers: [ana, cy]\n");
  });

  test("wins over one by hand of the same value, entry or object", async () => {
    const { project, byHand } = await deployed({ ...team("old", "ana, bo"), "org.yaml": "variables: { A: x, B: x }" });
    await byHand("PATCH", "/orgs/acme/teams/clerks", { description: "by hand" });
    await byHand("PUT", "/orgs/acme/teams/clerks/memberships/bo", { role: "maintainer" });
    await byHand("DELETE", `${VARIABLES}/A`);
    await byHand("PATCH", `${VARIABLES}/B`, { value: "by hand" });
    const files = { ...team("new", "ana"), "org.yaml": "variables: { A: y }" };
    project.write(files);
    const report = await project.sync({ yes: true });
    expect([report.status, project.files()]).toEqual(["findings", files]);
    expect(gist(report)).toEqual([
      "conflict org/variables/a",
      "conflict org/variables/b value",
      "conflict teams/clerks description",
      "conflict teams/clerks/members members maintainers",
    ]);
  });
});

test("no secret, config or credential is written or shown, and code is left to its author", async () => {
  const files = {
    "org.yaml":
      "secrets: { KEY: { fromConfig: key } }\n" +
      "variables: { A: { fromConfig: exposed:a }, B: x, C: x, API_TOKEN: none, D: { value: x, ignoreChanges: [value] } }",
  };
  const { sandbox, project, byHand } = await deployed(files, { own: ["OrgVariable", { name: "OWN", value: "x" }] });
  await sandbox.setSecret("/orgs/acme/actions/secrets/KEY", "overwritten");
  const values = {
    A: "new-and-hidden",
    B: TOKEN,
    C: `see ${configValue("key")}`,
    API_TOKEN: "hunter2",
    D: "y",
    OWN: "y",
  };
  for (const [name, value] of Object.entries(values)) await byHand("PATCH", `${VARIABLES}/${name}`, { value });
  await addVariable(sandbox, "NEW", TOKEN);
  await addWebhook(sandbox, { url: `https://hooks.example.test/?token=${TOKEN}` });
  const report = await project.sync({ yes: true, add: ["*"], kinds: ["OrgVariable", "OrgWebhook"] });
  expect(project.files()).toEqual(files);
  expect([report.status, report.counts]).toEqual(["findings", { "not-kept": 8 }]);
  expect(report.findings.find(({ name }) => name === "own")?.message).toContain("declared in code");
  expect(JSON.stringify(report)).not.toMatch(/ghp_|hush|hidden|hunter2/);
});

describe("unmanaged objects", () => {
  test("are added only where they are named", async () => {
    const { sandbox, project, byHand } = await deployed({
      "repos/ledger.yaml": "# Nothing yet\n",
      "teams/clerks.yaml": "members: [ana]\n",
    });
    await byHand("POST", `${LEDGER}/labels`, { name: "risk", color: "000000" });
    await byHand("POST", `${LEDGER}/labels`, { name: "unnamed", color: "111111" });
    await byHand("PUT", `${LEDGER}/environments/live`);
    await byHand("POST", `${LEDGER}/environments/live/variables`, { name: "TIER", value: "007" });
    await byHand("PUT", "/orgs/acme/teams/clerks/memberships/bo");
    await byHand("POST", "/orgs/acme/repos", { name: "fresh" });
    await sandbox.setSecret("/orgs/acme/actions/secrets/KEY", "hush", { visibility: "all" });
    expect(gist(await project.sync())).toEqual([]);

    const add = ["ledger/risk", "ledger/live", "TIER", "TeamMembers:clerks/bo", "Repository:fresh", "OrgSecret:KEY"];
    const { counts } = await project.keep({ add, repositories: ["ledger"] });
    const { "repos/fresh.yaml": fresh, ...files } = project.files();
    expect([counts, fresh]).toEqual([{ added: 6 }, expect.stringContaining("adopt: true")]);
    expect(files).toMatchInlineSnapshot(`
      {
        "org.yaml": "secrets:
        KEY:
          visibility: all
          adopt: true
          protect: true
      ",
        "repos/ledger.yaml": "# Nothing yet
      environments:
        live:
          reviewers:
            teams: []
            users: []
          preventSelfReview: false
          waitTimer: 0
          canAdminsBypass: true
          branches: all
          adopt: true
          variables:
            TIER:
              value: "007"
              adopt: true
      labels:
        risk:
          color: "000000"
          description: ""
      ",
        "teams/clerks.yaml": "members: [ana, bo]
      ",
      }
    `);
  });

  test("need their repository in the files, and a pattern must match", async () => {
    const { sandbox, project } = await deployed({ "repos/ledger.yaml": "" });
    await addVariable(sandbox, "A", "1", "/repos/acme/web/actions");
    const options = { yes: true, kinds: ["RepoVariable"], repositories: ["web"] };
    const { findings } = await project.sync({ ...options, add: ["web/A"] });
    expect(findings).toMatchObject([
      { rule: "not-kept", message: expect.stringContaining("Repository is not in the files") },
    ]);
    await expect(project.sync({ ...options, add: ["web/B"] })).rejects.toThrow('"web/B" matches no unmanaged object');
    expect(project.files()).toEqual({ "repos/ledger.yaml": "" });
  });
});

test("nothing is written if the result is not valid, and `only` keeps a part", async () => {
  const presets = "open: { appliesTo: { topics: [open] }, variables: { A: { ignoreChanges: [value] } } }";
  const files = { "presets.yaml": presets, "repos/ledger.yaml": "topics: []", "org.yaml": "variables: { A: x }" };
  const { project, byHand } = await deployed(files);
  await byHand("PUT", `${LEDGER}/topics`, { names: ["open"] });
  await byHand("PATCH", `${VARIABLES}/A`, { value: "y" });
  await expect(project.sync({ yes: true })).rejects.toThrow(/nothing was written[^]*presets.yaml:1/);
  expect(project.files()).toEqual(files);
  await project.sync({ yes: true, only: ["org"] });
  expect(project.files()).toEqual({ ...files, "org.yaml": "variables: { A: y }" });
});

test("bad input is refused with its cause", async () => {
  const { project } = await deployed({ "repos/ledger.yaml": "" });
  mkdirSync(join(project.dir, "other"));
  writeFileSync(join(project.dir, "other", "org.yaml"), "variables: { A: x }");
  await expect(project.sync({ folder: "other" })).rejects.toThrow('other declares nothing that "acme" has deployed');
  await expect(project.sync({ folder: "none" })).rejects.toThrow("there is no folder");
  await expect(project.sync({ component: "apex" })).rejects.toThrow('There are: "acme" of test/dev');
  await expect(project.sync({ only: ["repos/leger"] })).rejects.toThrow("matches no resource");
  await expect(project.sync({ kinds: ["Team"] })).rejects.toThrow("applies only to the search");
});

test("a file that has changed meanwhile, or cannot be written, leaves all as they were", () => {
  const org = join(writeOrg({ "a.yaml": "a", "b.yaml": "b" }), "org");
  const version = (file: string, text: string) => ({ file, path: join(org, file), text });
  const first = { before: version("a.yaml", "a"), after: version("a.yaml", "new") };
  expect(() => save([first, { before: version("b.yaml", "older") }])).toThrow("b.yaml has changed since it was read");
  expect(() => save([first, { after: version("b.yaml/c.yaml", "c") }])).toThrow("nothing was written");
  expect(filesIn(org)).toEqual({ "a.yaml": "a", "b.yaml": "b" });
});
