import { expect, test } from "vitest";
import { DEFER_VARIABLE } from "../../provider/deferral";
import { createProject, type RunResult } from "../support/pulumi";
import { openSandbox, outside, served, takeWrites } from "../support/sandbox";

const VARIABLES = "/orgs/acme/actions/variables";
const SECRETS = "/orgs/acme/actions/secrets";
const HEAD = `const c = require("pulumi-charter");
  const variable = (resource, name, more, opts) => new c.OrgVariable(resource, { name, value: "1", ...more }, opts);
  const inRepository = (resource, repository, more) => new c.RepoVariable(resource, { repository, name: "V", value: "1", ...more });`;

const findingsIn = ({ stdout }: RunResult): any[] => JSON.parse(stdout).findings;
const gist = (result: RunResult) =>
  findingsIn(result)
    .map(({ rule, name }) => `${rule} ${name}`)
    .sort();

test("one plan reports every bad input and every step that would fail", async () => {
  const sandbox = await openSandbox();
  const kept = `${HEAD} inRepository("named", "web");`;
  const project = await createProject({
    env: sandbox.env,
    program: `${kept} for (const name of ["A", "B", "C", "D", "E", "F"]) variable(name.toLowerCase(), name);`,
  });
  await project.up();
  await outside(sandbox, "POST", VARIABLES, { name: "THEIRS", value: "0", visibility: "all" });
  sandbox.clearLog();
  project.write(`${kept}
    variable("a", "B"); variable("b", "A"); variable("c", "THEIRS"); variable("d", "E");
    variable("f", "F", { visibility: "hush-nobody" });
    new c.OrgSecret("misspelt", { name: "KEY", vaule: "hush-misspelt" });
    variable("first", "TWICE"); variable("second", "twice");
    inRepository("numbered", ${sandbox.repository("web").id}, { adopt: true });
    inRepository("typo", "wbe");
    new c.ExternalGroupLink("team", { team: "nobody", group: 41 });
    new c.EnvironmentSecret("environment", { repository: "web", environment: "nowhere", name: "S", value: "hush-s" });`);
  const plan = await project.charter(["plan", "--format=json"]);
  expect([plan.code, plan.stderr]).toEqual([1, ""]);
  expect(gist(plan).filter((line) => !/^(update|create|forget) /.test(line))).toEqual([
    ...["a", "b", "c", "d"].map((name) => `conflict ${name}`),
    "invalid f",
    "invalid misspelt",
    "would-fail environment",
    "would-fail numbered",
    expect.stringMatching(/^would-fail (first|second)$/),
    "would-fail team",
    "would-fail typo",
  ]);
  expect(plan.stdout).toContain("vaule: is not an input");

  const up = await project.pulumi(["up", "--yes", "--skip-preview"], { env: { [DEFER_VARIABLE]: "true" } });
  expect(up.code).not.toBe(0);
  expect(takeWrites(sandbox)).toEqual([]);
  expect(plan.output).not.toContain("hush-");
});

test("a plan that passes without a delete is followed by an up that succeeds without one", async () => {
  const sandbox = await openSandbox();
  for (const name of ["OLD", "WIDENED"])
    await sandbox.setSecret(`${SECRETS}/${name}`, "theirs", { visibility: "private" });
  for (const name of ["gone", "anew"]) sandbox.addRepository(name);
  const kept = `${HEAD} variable("edited", "EDITED");
    new c.OrgSecret("widened", { name: "WIDENED", adopt: true });
    new c.RepoSecret("anew", { repository: "anew", name: "S", value: "hush" });`;
  const project = await createProject({
    env: sandbox.env,
    program: `${kept} inRepository("old", "web"); inRepository("archived", "docs"); inRepository("gone", "gone");
      new c.OrgSecret("moved", { name: "OLD", adopt: true });`,
  });
  await project.up();
  sandbox.clock.advance(120_000);
  await sandbox.setSecret(`${SECRETS}/WIDENED`, "theirs", { visibility: "all" });
  await outside(sandbox, "PATCH", `${VARIABLES}/EDITED`, { value: "2" });
  await outside(sandbox, "PATCH", "/repos/acme/docs", { archived: true });
  for (const name of ["gone", "anew"]) await outside(sandbox, "DELETE", `/repos/acme/${name}`);
  sandbox.addRepository("anew");
  sandbox.clearLog();
  project.write(`${kept} inRepository("renamed", "acme/WEB", { adopt: true });
    const moved = new c.OrgSecret("moved", { name: "NEW", value: "hush", visibility: "selected" }, { deleteBeforeReplace: true });
    const keeper = new c.OrgSecret("keeper", { name: "OLD", adopt: true }, { dependsOn: [moved] });
    new c.OrgSecretGrant("grant", { repository: "api", name: "NEW" }, { dependsOn: [keeper] });`);

  const plan = await project.charter(["plan", "--format=json", "--max-deletes=0", "--max-removals=0"]);
  expect(gist(plan)).toEqual([
    "adopt keeper",
    "adopt renamed",
    "create anew",
    "create grant",
    "forget archived",
    "forget gone",
    "forget old",
    "replace moved",
    "stuck widened",
    "update edited",
  ]);
  expect([plan.code, takeWrites(sandbox)]).toEqual([0, []]);
  expect(findingsIn(plan).find(({ name }) => name === "moved").message).toContain("The old object stays");

  await project.up(["--refresh"]);
  expect(sandbox.writes().filter(({ method, status }) => method === "DELETE" && status < 300)).toEqual([]);
  expect(sandbox.secretValue(`${SECRETS}/OLD`)).toBe("theirs");
  expect(sandbox.secretValue("/repos/acme/anew/actions/secrets/S")).toBe("hush");
  expect(await served(sandbox, `${VARIABLES}/EDITED`)).toMatchObject({ value: "1" });
});
