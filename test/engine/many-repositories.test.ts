import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../../scripts/files";
import { run } from "../../scripts/process";
import { createProject } from "../support/pulumi";
import { openSandbox, outside, served } from "../support/sandbox";

const EXAMPLE = join(ROOT, "examples/many-repositories");
const SETTING = "/repos/{owner}/{repo}/actions/permissions";
const PARALLEL = ["--parallel", "32"];

test("the example compiles where it lies", async () => {
  const compiler = join(ROOT, "node_modules/typescript/bin/tsc");
  expect((await run(process.execPath, [compiler, "--noEmit"], { cwd: EXAMPLE })).output).toBe("");
});

test("one policy reaches 200 repositories, and a refresh reads each setting once", async () => {
  const sandbox = await openSandbox({ repositories: 200 });
  const project = await createProject({
    program: readFileSync(join(EXAMPLE, "index.ts"), "utf8"),
    typescript: true,
    env: { ...sandbox.env, PULUMI_SKIP_CHECKPOINTS: "true", PULUMI_NODEJS_TRANSPILE_ONLY: "true" },
  });
  const takeCounts = () => {
    const counts: Record<string, number> = {};
    for (const { method, route } of sandbox.requests.splice(0)) {
      counts[`${method} ${route}`] = (counts[`${method} ${route}`] ?? 0) + 1;
    }
    return counts;
  };
  const reads = { "GET /orgs/{org}/repos": 3, [`GET ${SETTING}`]: 200, [`GET ${SETTING}/workflow`]: 200 };

  await project.up(PARALLEL);
  const readBack = { [`GET ${SETTING}`]: 400, [`GET ${SETTING}/workflow`]: 400 };
  const writes = { [`PUT ${SETTING}`]: 200, [`PUT ${SETTING}/workflow`]: 200 };
  // The program lists the repositories, and so does the provider.
  expect(takeCounts()).toEqual({ "GET /orgs/{org}/repos": 6, ...readBack, ...writes });
  const permissionsOf = (index: number) => `/repos/acme/repo-${String(index).padStart(4, "0")}/actions/permissions`;
  for (let index = 1; index <= 200; index++) {
    expect(await served(sandbox, permissionsOf(index))).toMatchObject({ enabled: true, sha_pinning_required: true });
    expect(await served(sandbox, `${permissionsOf(index)}/workflow`)).toEqual({
      default_workflow_permissions: "read",
      can_approve_pull_request_reviews: false,
    });
  }

  await outside(sandbox, "PUT", `${permissionsOf(77)}/workflow`, { default_workflow_permissions: "write" });
  await project.refresh(PARALLEL);
  expect(takeCounts()).toEqual(reads);
  const drifted = (await project.state()).deployment.resources.filter(({ outputs }) => outputs?.drifted?.length);
  expect(drifted).toMatchObject([{ outputs: { repository: "repo-0077", drifted: ["defaultWorkflowPermissions"] } }]);
});
