import { expect, test } from "vitest";
import { succeeded } from "../../scripts/process";
import { createProject } from "../support/pulumi";
import { openSandbox, served, takeWrites } from "../support/sandbox";

const SECRETS = "/orgs/acme/actions/secrets";

test("100 secrets whose stamps round are no drift, and an overwrite three seconds later is", async () => {
  const sandbox = await openSandbox({ roundStamps: true });
  const project = await createProject({
    env: { ...sandbox.env, PULUMI_SKIP_CHECKPOINTS: "true" },
    program: `
      const { OrgSecret } = require("pulumi-charter");
      for (let n = 0; n < 100; n++) new OrgSecret("SECRET_" + n, { name: "SECRET_" + n, value: "value" + n });`,
  });
  const drift = () => project.charter(["drift", "--no-cache", "--format", "json"]);
  await project.up();
  expect(sandbox.requests.length).toBeLessThanOrEqual(105);
  expect(takeWrites(sandbox)).toHaveLength(100);
  expect(JSON.parse(succeeded("charter drift", await drift()).stdout)).toMatchObject({ checked: 100, findings: [] });

  // The first release keeps the same note of a write, and its refresh takes every rounded stamp for an overwrite.
  const state = await project.state();
  const { secrets } = await served(sandbox, `${SECRETS}?per_page=100`);
  const rounded = state.deployment.resources.filter(({ outputs }) =>
    secrets.some(
      ({ name, updated_at }: any) =>
        name === outputs?.name && Date.parse(updated_at) > outputs.__charter.memo.writtenAt,
    ),
  );
  expect(rounded.length).toBeGreaterThan(50);
  for (const { outputs } of rounded) expect(outputs.__charter.memo).toEqual({ writtenAt: expect.any(Number) });
  for (const { outputs } of rounded.slice(0, 30)) outputs.drifted = ["value"];
  succeeded("pulumi stack import", await project.pulumi(["stack", "import"], { input: JSON.stringify(state) }));
  succeeded("charter drift", await drift());
  await project.up(["--refresh"]);
  expect(takeWrites(sandbox)).toEqual([]);

  sandbox.clock.advance(3000);
  await sandbox.setSecret(`${SECRETS}/SECRET_99`, "by-hand");
  const found = await drift();
  expect(found.code).toBe(2);
  expect(JSON.parse(found.stdout).findings.map((finding: unknown) => JSON.stringify(finding))).toEqual([
    expect.stringMatching(/SECRET_99/),
  ]);
});
