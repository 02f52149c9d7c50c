import { ADMIN, type World, userNamed } from "../../kit";
import { type Actions, type Run, latest, newId, newWorkflow } from "./model";
import { JOB_MS, QUEUE_MS, newRun, step } from "./progress";

const HOUR = 3_600_000;

/** Two workflows, with runs that passed, failed, await a review and await approval. None of them moves by itself. */
export function seedActions(actions: Actions, world: World): void {
  const now = world.now();
  const ci = newWorkflow(actions, "ci.yml", now - 5 * HOUR, {
    name: "CI",
    dispatch: {},
    jobs: [{ name: "build", uploads: "site" }, { name: "test" }],
  });
  const deploy = newWorkflow(actions, "deploy.yml", now - 5 * HOUR, {
    name: "Deploy",
    dispatch: { version: "required", notes: "optional" },
    concurrencyGroup: "production",
    jobs: [{ name: "deploy", environment: { id: 900, name: "production" } }],
  });

  const play = (run: Run): void => {
    let at = latest(run).startedAt + QUEUE_MS;
    while (step(actions, run, at)) at += JOB_MS;
  };
  play(newRun(actions, ci, now - 4 * HOUR, { actor: ADMIN }));
  play(newRun(actions, ci, now - 3 * HOUR, { actor: ADMIN, branch: "feature", flakyJob: "test" }));
  play(newRun(actions, deploy, now - 2 * HOUR, { actor: ADMIN, event: "workflow_dispatch", inputs: { version: "1" } }));
  const { login } = userNamed(world, "contributor");
  const fromFork = newRun(actions, ci, now - HOUR, { actor: login, event: "pull_request", branch: "patch-1" });
  Object.assign(latest(fromFork), { status: "completed", conclusion: "action_required" });

  for (const [index, branch] of ["main", "feature"].entries()) {
    const at = now - (4 - index) * HOUR;
    const bytes = (2 - index) * 1024 * 1024;
    const ref = `refs/heads/${branch}`;
    actions.caches.push({ id: newId(actions), ref, key: "npm-linux", bytes, createdAt: at, accessedAt: at });
  }
}
