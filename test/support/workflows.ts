import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import type { Sandbox } from "../../sandbox";
import { type Artifact, type WorkflowOptions, newId, newWorkflow } from "../../sandbox/routes/workflows/model";
import { openActions } from "../../sandbox/routes/workflows/store";

export const ACTIONS = "/repos/acme/web/actions";
export const repository = "web";

/** The live state of a repository's workflows, runs, artifacts and caches. */
export const actionsIn = (sandbox: Sandbox, name = repository) =>
  openActions(sandbox.world, sandbox.repository(name).id);

/** The ids of the sample data. */
export function samples(sandbox: Sandbox) {
  const { runs, artifacts, caches } = actionsIn(sandbox);
  const [passed, failed, waiting, fromFork] = runs.map(({ id }) => id);
  const failedJob = runs[1]?.attempts[0].jobs[1]?.id;
  return { passed, failed, waiting, fromFork, failedJob, artifact: artifacts[0]?.id, cache: caches[0]?.id };
}

export function addWorkflow(sandbox: Sandbox, file: string, options?: WorkflowOptions, name = repository) {
  return newWorkflow(actionsIn(sandbox, name), file, sandbox.clock.now(), options);
}

export function addArtifact(sandbox: Sandbox, fields: Partial<Artifact>) {
  const actions = actionsIn(sandbox);
  const id = newId(actions);
  const runId = actions.runs[0]!.id;
  actions.artifacts.push({ id, runId, name: "bundle", bytes: 300_000, createdAt: sandbox.clock.now(), ...fields });
  return id;
}

/** A path in an empty folder that goes with the test. */
export function scratchFile(name = "out.zip") {
  const folder = mkdtempSync(join(tmpdir(), "charter-download-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return join(folder, name);
}
