import { expect, test } from "vitest";
import { createProject } from "../support/pulumi";
import { openSandbox, outside, served, takeWrites } from "../support/sandbox";

const SECRET = "/orgs/acme/actions/secrets/DEPLOY_KEY";
const AGENT_SECRET = "/orgs/acme/agents/secrets/MODEL_KEY";
const VARIABLE = "/orgs/acme/actions/variables/REGION";

const program = (round: string, extra = "") => `
  const pulumi = require("@pulumi/pulumi");
  const { OrgSecret, OrgVariable, OrgWebhook } = require("pulumi-charter");
  new OrgSecret("key", { name: "DEPLOY_KEY", value: "hush-key-${round}", visibility: "selected", repositories: ["web"], ${extra} });
  new OrgSecret("model", { name: "MODEL_KEY", value: "hush-model", family: "agents", ${extra} });
  new OrgVariable("region", { name: "REGION", value: "eu-${round}", ${extra} });
  new OrgVariable("marked", { name: "MARKED", value: pulumi.secret("hush-marked"), ${extra} });
  new OrgWebhook("hook", { url: "https://ci.example.test/${round}", secret: "hush-hook-${round}", ${extra} });
`;

test("each kind is created, updated, repaired, adopted and destroyed, and no secret shows", async () => {
  const sandbox = await openSandbox();
  const project = await createProject({ program: program("one"), env: sandbox.env });
  const hooks = () => served(sandbox, "/orgs/acme/hooks");
  const expectDeployed = async (round: string) => {
    expect(sandbox.secretValue(SECRET)).toBe(`hush-key-${round}`);
    expect(sandbox.secretValue(AGENT_SECRET)).toBe("hush-model");
    expect(await served(sandbox, VARIABLE)).toMatchObject({ value: `eu-${round}` });
    expect(await hooks()).toMatchObject([{ active: true, config: { url: `https://ci.example.test/${round}` } }]);
    expect(sandbox.hookSecret((await hooks())[0].id)).toBe(`hush-hook-${round}`);
  };

  await project.up(["--diff"]);
  await expectDeployed("one");
  await project.preview(["--refresh", "--expect-no-changes"]);
  const stub = (await project.state({ showSecrets: true })).deployment.resources.at(-1)!.outputs.__provider;
  expect(JSON.stringify(stub)).toContain("pulumi-charter/host");

  sandbox.clearLog();
  project.write(program("two"));
  await project.up(["--diff"]);
  await expectDeployed("two");
  const hook = `/orgs/acme/hooks/${(await hooks())[0].id}`;
  expect(takeWrites(sandbox).sort()).toEqual([`PATCH ${VARIABLE}`, `PATCH ${hook}/config`, `PUT ${SECRET}`]);

  await outside(sandbox, "PATCH", VARIABLE, { value: "us" });
  await outside(sandbox, "PATCH", "/orgs/acme/actions/variables/MARKED", { value: "hush-by-hand" });
  await outside(sandbox, "PATCH", hook, { active: false });
  await sandbox.setSecret(SECRET, "hush-by-hand");
  await project.refresh(["--diff"]);
  const drifted = (await project.state()).deployment.resources.flatMap(({ urn, outputs }) =>
    (outputs?.drifted ?? []).map((name: string) => `${urn.split("::").at(-1)}.${name}`),
  );
  expect(drifted.sort()).toEqual(["hook.active", "hook.secret", "key.value", "marked.value", "region.value"]);
  const { stdout } = await project.preview(["--diff"]);
  expect(stdout.match(/^\s+~ \w+\s*: ".*$/gm)?.map((line) => line.trim().replace(/ +:/, ":"))).toEqual([
    '~ value: "us" => "eu-two"',
  ]);
  await project.up();
  await expectDeployed("two");

  for (const path of [SECRET, AGENT_SECRET, VARIABLE, hook]) await outside(sandbox, "DELETE", path);
  await project.up(["--refresh"]);
  await expectDeployed("two");

  const other = await project.addStack("other");
  sandbox.clearLog();
  const refused = await other.pulumi(["up", "--yes", "--skip-preview"]);
  expect(refused.code).not.toBe(0);
  expect(refused.output).toMatch(/cannot create: it exists already.*aliases.*adopt/);
  expect(takeWrites(sandbox)).toEqual([]);
  project.write(program("two", "adopt: true"));
  await other.up();
  expect(takeWrites(sandbox).sort()).toEqual([
    expect.stringMatching(/^PATCH .*\/config$/),
    `PUT ${SECRET}`,
    `PUT ${AGENT_SECRET}`,
  ]);
  await other.state();

  await other.destroy();
  expect([sandbox.secretValue(SECRET), await served(sandbox, VARIABLE), await hooks()]).toEqual([
    undefined,
    undefined,
    [],
  ]);
  await project.destroy();
  expect(project.transcript).not.toMatch(/hush-|sandbox-token|\n\s+at .*:\d+:\d+/);
});

test("210 objects take at most 230 requests to create and 10 to refresh", async () => {
  const sandbox = await openSandbox();
  const project = await createProject({
    env: { ...sandbox.env, PULUMI_SKIP_CHECKPOINTS: "true" },
    program: `
      const { OrgSecret, OrgVariable, OrgWebhook } = require("pulumi-charter");
      for (let n = 0; n < 100; n++) {
        new OrgSecret("secret" + n, { name: "SECRET_" + n, value: "value" + n });
        new OrgVariable("variable" + n, { name: "VARIABLE_" + n, value: "value" + n });
        if (n < 10) new OrgWebhook("hook" + n, { url: "https://ci.example.test/" + n });
      }`,
  });
  await project.up();
  expect(sandbox.writes()).toHaveLength(210);
  expect(sandbox.requests.length).toBeLessThanOrEqual(230);
  sandbox.clearLog();
  await project.refresh(["--expect-no-changes"]);
  expect(sandbox.requests.length).toBeLessThanOrEqual(10);
});
