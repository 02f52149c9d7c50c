import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { succeeded } from "../../scripts/process";
import { writeOrg } from "../datafiles/support";
import { createProject } from "../support/pulumi";
import { openSandbox, outside, served, takeWrites } from "../support/sandbox";

const PROGRAM = `
  const { Organization, Repository, RepoVariable } = require("pulumi-charter");
  const org = new Organization("acme", { from: "org" });
  const value = org.get(Repository, "repos/api").repositoryId.apply(String);
  new RepoVariable("in-code", { repository: "api", name: "OWN_ID", value });`;

const SHARED = `
  access: { teams: { write: [clerks] } }
  environments:
    production:
      reviewers: { teams: [clerks] }
      variables: { TIER: 007 }
  secrets:
    DEPLOY_KEY: { fromConfig: deployKey }
`;

test("a service is onboarded, renamed with its team, and moved into a preset, and nothing is replaced", async () => {
  const sandbox = await openSandbox();
  const project = await createProject({ env: sandbox.env, program: PROGRAM });
  succeeded("pulumi config", await project.pulumi(["config", "set", "--secret", "deployKey", "the-deploy-key"]));
  writeOrg(
    { "repos/api.yaml": "adopt: true", "teams/clerks.yaml": "privacy: closed", "repos/books.yaml": SHARED },
    project.dir,
  );
  await project.up();
  const { id } = await served(sandbox, "/repos/acme/books");
  const team = await served(sandbox, "/orgs/acme/teams/clerks");
  expect(await served(sandbox, "/repos/acme/api/actions/variables/OWN_ID")).toMatchObject({
    value: String(sandbox.repository("api").id),
  });
  sandbox.clearLog();

  for (const file of ["repos/books.yaml", "teams/clerks.yaml"]) rmSync(join(project.dir, "org", file));
  writeOrg(
    {
      "presets.yaml": `service:${SHARED.replaceAll("clerks", "treasury")}`,
      "repos/ledger.yaml": "extends: service\nformerNames: [books]",
      "teams/treasury.yaml": "privacy: closed\nformerNames: [clerks]",
    },
    project.dir,
  );
  const { stdout } = succeeded("pulumi up", await project.pulumi(["up", "--yes"]));
  expect(stdout).not.toMatch(/\b(create|replace|delete)d?\b/);
  expect(takeWrites(sandbox).sort()).toEqual(["PATCH /orgs/acme/teams/clerks", "PATCH /repos/acme/books"]);
  expect(await served(sandbox, "/repos/acme/ledger")).toMatchObject({ id, name: "ledger" });
  expect(await served(sandbox, "/repos/acme/ledger/teams")).toMatchObject([{ id: team.id, slug: "treasury" }]);
  expect(await served(sandbox, "/repos/acme/ledger/environments/production/variables/TIER")).toMatchObject({
    value: "007",
  });
  expect(await served(sandbox, "/repos/acme/ledger/actions/secrets/DEPLOY_KEY")).toBeDefined();
  expect(project.transcript + JSON.stringify(await project.state())).not.toContain("the-deploy-key");
});

test("the GitOps example passes its own policy, and findings point to its lines", async () => {
  const sandbox = await openSandbox();
  const program = readFileSync("examples/gitops/index.ts", "utf8").replace(
    /import \* as charter from (".*");/,
    "const charter = require($1);",
  );
  const project = await createProject({ env: sandbox.env, program });
  for (const name of ["org", "charter.policy.ts"]) {
    cpSync(join("examples/gitops", name), join(project.dir, name), { recursive: true });
  }
  const plan = (...flags: string[]) => project.charter(["plan", "--policy", "--all", "--comment=acme/web#1", ...flags]);
  const comment = async () => (await served(sandbox, "/repos/acme/web/issues/1/comments"))[0].body;
  const places = ({ stdout }: { stdout: string }) =>
    JSON.parse(stdout).findings.map(({ rule, source }: any) => `${rule} ${source?.file}:${source?.line}`);

  expect((await plan("--note=Code is left out.")).code).toBe(1);
  expect(await comment()).toMatch(/ledger\.yaml:6:\d+`.* config lacks this key[^]*Code is left out/);
  succeeded("pulumi config", await project.pulumi(["config", "set", "--secret", "ledgerDeployKey", "the-deploy-key"]));
  succeeded("charter plan", await plan());
  expect(await comment()).toContain("at org/teams/accounting.yaml:1:1");
  await project.up();

  await outside(sandbox, "PATCH", "/repos/acme/ledger", { delete_branch_on_merge: false });
  const drift = await project.charter(["drift", "--no-cache", "--format=json"]);
  expect(places(drift)).toEqual(["changed org/presets.yaml:4"]);

  const ledger = readFileSync(join(project.dir, "org/repos/ledger.yaml"), "utf8");
  project.write(ledger.replace("{ write: [accounting] }", "\n    write: [acounting]"), "org/repos/ledger.yaml");
  project.write("version: 1\nworkflowPermissions: { defaultWorkflowPermissions: write }", "org/org.yaml");
  expect(places(await plan("--format=json"))).toEqual(
    expect.arrayContaining([
      "would-fail org/repos/ledger.yaml:5",
      expect.stringMatching(/token.* org\/org\.yaml:2$/),
      "delete undefined:undefined",
    ]),
  );
});
