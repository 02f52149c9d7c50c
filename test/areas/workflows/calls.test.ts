import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { listWorkflowRuns } from "../../../resources/workflows/data/runs";
import { invoke } from "../../../provider/call";
import type { Sandbox } from "../../../sandbox";
import { newRun } from "../../../sandbox/routes/workflows/progress";
import { call, calls } from "../../support/calls";
import { DIALECTS, openSandbox, served, sessionOn, takeWrites } from "../../support/sandbox";
import { ACTIONS, actionsIn, addWorkflow, repository, samples, scratchFile } from "../../support/workflows";

const inWeb = (sandbox: Sandbox) => (name: string, args?: object) => call(sandbox, name, { repository, ...args });

function addRuns(sandbox: Sandbox, count: number) {
  const actions = actionsIn(sandbox);
  for (let made = 0; made < count; made++) {
    newRun(actions, actions.workflows[0]!, sandbox.clock.now(), { actor: "sandbox-admin", branch: "busy" });
  }
}

test.each(DIALECTS)("a release goes from dispatch through review to its log, in the %s dialect", async (dialect) => {
  const sandbox = await openSandbox({ dialect });
  const web = inWeb(sandbox);
  const earlier = samples(sandbox).waiting;
  const inputs = { version: 2, notes: 'a "b" & ü' };
  const { workflowRunId: runId } = await web("dispatchWorkflow", { workflow: "deploy.yml", inputs });
  expect(sandbox.writes()[0]?.body).toMatchObject({ ref: "main", inputs: { version: "2" } });

  sandbox.clock.advance(5000);
  expect((await web("getConcurrencyGroup", { name: "production" })).groupMembers).toMatchObject([
    { runId: Number(earlier), status: "in_progress" },
    { runId, status: "pending" },
  ]);
  await web("cancelWorkflowRun", { runId: earlier });
  expect(await web("waitForWorkflowRun", { runId: earlier })).toMatchObject({ conclusion: "cancelled" });

  sandbox.clock.advance(5000);
  await web("reviewPendingDeployments", { runId, environments: ["Production"], state: "approved" });
  expect(await web("listPendingDeployments", { runId })).toEqual([]);
  expect(await web("waitForWorkflowRun", { runId })).toMatchObject({ conclusion: "success" });

  const [job] = await web("listWorkflowJobs", { runId });
  const { file } = await web("downloadWorkflowJobLogs", { jobId: job.id, file: scratchFile("job.log") });
  expect(readFileSync(file, "utf8")).toContain(`Input notes: ${inputs.notes}`);
});

test("ids beyond 2^53 stay exact, so a delete hits its run and not the neighbour", async () => {
  const sandbox = await openSandbox();
  const web = inWeb(sandbox);
  addWorkflow(sandbox, "empty.yml", { dispatch: {}, jobs: [] });
  actionsIn(sandbox).lastId = "9007199254740991";
  await web("dispatchWorkflow", { workflow: "empty.yml" });
  const { workflowRunId: runId } = await web("dispatchWorkflow", { workflow: "empty.yml" });
  expect(runId).toBe("9007199254740993");

  expect(await web("waitForWorkflowRun", { runId })).toMatchObject({ id: runId });
  await web("deleteWorkflowRun", { runId });
  expect(await web("listWorkflowRuns", { workflow: "empty.yml" })).toMatchObject([{ id: "9007199254740992" }]);
});

describe("a dispatch", () => {
  test("is not sent twice when its reply is lost", async () => {
    const sandbox = await openSandbox();
    sandbox.faults.add({ kind: "drop", when: "after", method: "POST" });
    await expect(inWeb(sandbox)("dispatchWorkflow", { workflow: "ci.yml" })).rejects.toThrow(/may have started/);
    expect(actionsIn(sandbox).runs).toHaveLength(5);
  });

  test("works on a server that refuses to name the run", async () => {
    const sandbox = await openSandbox({ edition: "server" });
    const body = { message: 'Invalid request. "return_run_details" is not a permitted key.' };
    sandbox.faults.add({ kind: "status", status: 422, method: "POST", body });
    expect(await inWeb(sandbox)("dispatchWorkflow", { workflow: "ci.yml", ref: "refs/tags/v1" })).toEqual({});
    expect(actionsIn(sandbox).runs.slice(4)).toMatchObject([{ branch: "v1" }]);
  });
});

describe("the list of runs", () => {
  test("passes each filter on", async () => {
    const sandbox = await openSandbox();
    const { failed, waiting, fromFork } = samples(sandbox);
    const { head_sha, created_at, check_suite_id } = await served(sandbox, `${ACTIONS}/runs/${failed}`);
    for (const [filter, expected] of [
      [{ actor: "contributor" }, fromFork],
      [{ branch: "feature" }, failed],
      [{ event: "workflow_dispatch" }, waiting],
      [{ status: "waiting" }, waiting],
      [{ headSha: head_sha }, failed],
      [{ checkSuiteId: check_suite_id }, failed],
      [{ created: `${created_at}..${created_at}` }, failed],
    ] as const) {
      expect(await inWeb(sandbox)("listWorkflowRuns", filter)).toMatchObject([{ id: Number(expected) }]);
    }
  });

  test("reads no more pages than its limit needs, and shows no run twice", async () => {
    const sandbox = await openSandbox();
    addRuns(sandbox, 400);
    sandbox.faults.add({ kind: "page-shift", by: -1 });
    const ids = (await inWeb(sandbox)("listWorkflowRuns", { limit: 150 })).map(({ id }: { id: number }) => id);
    expect(sandbox.requests.map(({ fault }) => fault)).toEqual([undefined, "page-shift"]);
    expect(ids).toEqual([...new Set(ids)]);
    expect(ids).toHaveLength(149);
  });

  test("says so when the server cuts it short", async () => {
    const sandbox = await openSandbox();
    addRuns(sandbox, 1005);
    // The last page that the server gives stands for the whole list, which would take seconds to send.
    const body = await served(sandbox, `${ACTIONS}/runs?branch=busy&per_page=30&page=34`);
    sandbox.faults.add({ kind: "status", status: 200, body });
    const notices: string[] = [];
    const session = sessionOn(sandbox, { announce: (message) => notices.push(message) });
    expect(await invoke(listWorkflowRuns, { repository, branch: "busy" }, session)).toHaveLength(10);
    expect(notices).toEqual([expect.stringContaining("only 10 of 1005 runs")]);
  });
});

test("a wait for a run that nobody reviews ends at maxWait", async () => {
  const sandbox = await openSandbox();
  const args = { repository, runId: samples(sandbox).waiting };
  await expect(call(sandbox, "waitForWorkflowRun", args, { CHARTER_MAX_WAIT: "30" })).rejects.toThrow(
    /gave up waiting for run \d+ to end after 30 s/,
  );
});

test("only a forced cancel stops a job that always runs", async () => {
  const sandbox = await openSandbox();
  const web = inWeb(sandbox);
  addWorkflow(sandbox, "stubborn.yml", { dispatch: {}, jobs: [{ name: "clean up", always: true }] });
  for (const [force, conclusion] of [
    [false, "success"],
    [true, "cancelled"],
  ] as const) {
    const { workflowRunId: runId } = await web("dispatchWorkflow", { workflow: "stubborn.yml" });
    sandbox.clock.advance(2000);
    await web("cancelWorkflowRun", { runId, force });
    await web("waitForWorkflowRun", { runId });
    expect(await web("listWorkflowJobs", { runId })).toMatchObject([{ conclusion }]);
  }
});

test("a review of an environment that the run does not await reviews none", async () => {
  const sandbox = await openSandbox();
  const review = { runId: samples(sandbox).waiting, environments: ["production", "staging"], state: "approved" };
  await expect(inWeb(sandbox)("reviewPendingDeployments", review)).rejects.toThrow(/"staging". It awaits: production/);
  expect(takeWrites(sandbox)).toEqual([]);
});

test("names with slashes and signs stay text in a URL", async () => {
  const sandbox = await openSandbox();
  const web = inWeb(sandbox);
  const name = "ci-refs/pull/7/merge?a=b#c d+%";
  actionsIn(sandbox).runs[2]!.concurrencyGroup = name;
  expect(await web("getConcurrencyGroup", { name })).toMatchObject({ groupName: name });

  const key = "npm-linux&ref=refs/heads/main";
  actionsIn(sandbox).caches[1]!.key = key;
  await web("deleteCachesByKey", { key });
  expect(actionsIn(sandbox).caches).toMatchObject([{ key: "npm-linux", ref: "refs/heads/main" }]);
});

test("the start of a key deletes no cache", async () => {
  const sandbox = await openSandbox();
  await expect(inWeb(sandbox)("deleteCachesByKey", { key: "npm" })).rejects.toThrow(/No cache has this whole key/);
  expect(actionsIn(sandbox).caches).toHaveLength(2);
});

test("the command asks before all that deletes or stops", () => {
  const harmful = calls.filter(({ name }) => /^(delete|cancel)(Workflow|Artifact|Cache)/.test(name));
  expect(harmful.map(({ destructive }) => destructive)).toEqual(Array(6).fill(true));
});

describe("bad input", () => {
  const manyInputs = Object.fromEntries(Array.from({ length: 26 }, (_, index) => [`input${index}`, "x"]));

  test.each([
    ["getWorkflow", { workflow: "../../secrets" }, /workflow.*id or its file name/],
    ["getWorkflowRun", {}, /runId.*required/],
    ["getWorkflowRun", { runId: 1, attempt: 0 }, /attempt/],
    ["deleteWorkflowRun", { runId: 2 ** 53 }, /runId.*string of digits/],
    ["deleteWorkflowRun", { runId: "1/logs" }, /runId.*must be an id/],
    ["deleteArtifact", { artifactId: -1 }, /artifactId/],
    ["listWorkflowRuns", { status: "failed" }, /status.*failure/],
    ["listWorkflowRuns", { created: "yesterday" }, /created.*date or a range/],
    ["listWorkflowRuns", { branch: "" }, /branch.*empty/],
    ["listWorkflowRuns", { brnach: "main" }, /brnach/],
    ["listWorkflowJobs", { runId: 1, attempt: 1, filter: "all" }, /filter.*with attempt/],
    ["getConcurrencyGroup", { name: "a", aheadOfRun: 1, aheadOfJob: 2 }, /aheadOfJob.*aheadOfRun/],
    ["getConcurrencyGroup", { name: ".." }, /name.*of a group/],
    ["dispatchWorkflow", { workflow: "ci.yml", inputs: manyInputs }, /inputs.*at most 25/],
    ["dispatchWorkflow", { workflow: "ci.yml", inputs: { a: {} } }, /inputs.*text, a number or a boolean/],
    ["reviewPendingDeployments", { runId: 1, environments: [], state: "approved" }, /environments/],
    ["deleteCachesByKey", { key: "" }, /key.*empty/],
    ["deleteCachesByKey", { key: "npm-linux", ref: "" }, /ref.*empty/],
    ["downloadArtifact", { artifactId: 1, file: "out/" }, /file.*path of a file/],
  ])("%s refuses %j before any request", async (name, args, message) => {
    const sandbox = await openSandbox();
    await expect(inWeb(sandbox)(name, args)).rejects.toThrow(message);
    expect(sandbox.requests).toEqual([]);
  });

  test.each([
    ["cancelWorkflowRun", "passed", /Cannot cancel a workflow run that is completed/],
    ["rerunWorkflowRun", "waiting", /already running/],
    ["approveWorkflowRun", "passed", /not waiting for approval/],
    ["deleteWorkflowRunLogs", "waiting", /in progress/],
    ["deleteWorkflowRun", "waiting", /has not ended/],
  ] as const)("%s of the %s run gives the reason, and does not blame the token", async (name, sample, message) => {
    const sandbox = await openSandbox();
    const refusal = inWeb(sandbox)(name, { runId: samples(sandbox)[sample] });
    await expect(refusal).rejects.toThrow(message);
    await expect(refusal).rejects.not.toThrow(/may lack/);
  });

  test("a token that may only read is told which permission it lacks", async () => {
    const sandbox = await openSandbox();
    const token = sandbox.addToken({ token: "github_pat_r", sort: "fine-grained", permissions: { actions: "read" } });
    const args = { repository, runId: samples(sandbox).passed };
    for (const name of ["deleteWorkflowRun", "rerunWorkflowRun"]) {
      await expect(call(sandbox, name, args, { CHARTER_TOKEN: token })).rejects.toThrow(/actions.*write/);
    }
    expect(actionsIn(sandbox).runs).toHaveLength(4);
  });

  test("what GitHub Enterprise Server lacks is named as such", async () => {
    const sandbox = await openSandbox({ edition: "server" });
    await expect(inWeb(sandbox)("listConcurrencyGroups")).rejects.toThrow(/only on GitHub.com and GHE.com/);
  });
});
