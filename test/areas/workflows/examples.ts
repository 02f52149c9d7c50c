import { readFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { expect } from "vitest";
import type { Sandbox } from "../../../sandbox";
import type { Example, Examples } from "../../support/calls";
import { outside, served } from "../../support/sandbox";
import { ACTIONS, actionsIn, repository, samples, scratchFile } from "../../support/workflows";

type Sample = keyof ReturnType<typeof samples>;

const on = (name: string, sample: Sample, more?: object) => (sandbox: Sandbox) => ({
  repository,
  [name]: samples(sandbox)[sample],
  ...more,
});
const run = (sample: Sample, more?: object) => on("runId", sample, more);
const toFile = (args: (sandbox: Sandbox) => object) => (sandbox: Sandbox) => ({
  ...args(sandbox),
  file: scratchFile(),
});

/** The failed run, after a second attempt that passed. */
const retried = (more?: object) => async (sandbox: Sandbox) => {
  await outside(sandbox, "POST", `${ACTIONS}/runs/${samples(sandbox).failed}/rerun`);
  sandbox.clock.advance(60_000);
  return run("failed", more)(sandbox);
};

const gives = (args: Example["args"], expected: object): Example => ({
  args,
  check: (result) => expect(result).toMatchObject(expected),
});

/** What the server says of a run a minute later. */
const leaves = (args: Example["args"], sample: Sample, expected: object, suffix = ""): Example => ({
  args,
  async check(_, sandbox) {
    sandbox.clock.advance(60_000);
    expect(await served(sandbox, `${ACTIONS}/runs/${samples(sandbox)[sample]}${suffix}`)).toMatchObject(expected);
  },
});

const unzipped = (file: string) =>
  Object.fromEntries(Object.entries(unzipSync(readFileSync(file))).map(([name, bytes]) => [name, strFromU8(bytes)]));

const logs = (args: (sandbox: Sandbox) => object | Promise<object>, testLog: string): Example => ({
  args: async (sandbox) => ({ ...(await args(sandbox)), file: scratchFile() }),
  check: ({ file }) =>
    expect(unzipped(file)).toEqual({
      "0_build.txt": expect.any(String),
      "1_test.txt": expect.stringContaining(testLog),
    }),
});

const production = { environments: ["production"] };

export const examples: Examples = {
  listWorkflows: gives({ repository }, [{ name: "CI", state: "active" }, { name: "Deploy" }]),
  getWorkflow: gives({ repository, workflow: ".github/workflows/deploy.yml" }, { name: "Deploy" }),
  getWorkflowTiming: gives({ repository, workflow: "ci.yml" }, { billable: { UBUNTU: { totalMs: 20_000 } } }),
  getWorkflowRunTiming: gives(run("passed"), { runDurationMs: 12_000, billable: { UBUNTU: { jobs: 2 } } }),

  listWorkflowRuns: [
    gives({ repository, limit: 2 }, [{ conclusion: "action_required" }, { status: "waiting" }]),
    gives({ repository, workflow: "ci.yml", status: "failure" }, [{ headBranch: "feature", runNumber: 2 }]),
  ],
  getWorkflowRun: [
    gives(retried(), { runAttempt: 2, conclusion: "success", actor: { login: "sandbox-admin", gravatarId: "" } }),
    gives(retried({ attempt: 1 }), { runAttempt: 1, conclusion: "failure" }),
  ],
  waitForWorkflowRun: gives(
    async (sandbox) => {
      await outside(sandbox, "POST", `${ACTIONS}/runs/${samples(sandbox).fromFork}/approve`);
      return run("fromFork")(sandbox);
    },
    { status: "completed", conclusion: "success" },
  ),
  listWorkflowJobs: [
    gives(
      retried({ filter: "all" }),
      [1, 1, 2, 2].map((runAttempt) => ({ runAttempt })),
    ),
    gives(retried({ attempt: 1 }), [{ conclusion: "success" }, { conclusion: "failure" }]),
  ],
  getWorkflowJob: gives(on("jobId", "failedJob"), { name: "test", steps: [{ conclusion: "failure" }] }),

  listPendingDeployments: gives(run("waiting"), [{ environment: { name: "production" }, currentUserCanApprove: true }]),
  listWorkflowRunApprovals: gives(
    async (sandbox) => {
      const review = { environment_ids: [900], state: "rejected", comment: "Not today" };
      await outside(sandbox, "POST", `${ACTIONS}/runs/${samples(sandbox).waiting}/pending_deployments`, review);
      return run("waiting")(sandbox);
    },
    [{ state: "rejected", comment: "Not today", environments: [{ name: "production" }] }],
  ),

  listArtifacts: [
    gives({ repository, name: "site" }, [{ workflowRun: { headBranch: "feature" } }, { expired: false }]),
    gives(run("passed"), [{ name: "site", workflowRun: { headBranch: "main" } }]),
  ],
  getArtifact: gives(on("artifactId", "artifact"), { name: "site", digest: expect.stringMatching(/^sha256:/) }),

  listCaches: gives({ repository, key: "npm", sort: "size_in_bytes", direction: "asc" }, [
    { ref: "refs/heads/feature", sizeInBytes: 2 ** 20 },
    { ref: "refs/heads/main" },
  ]),
  getRepoCacheUsage: gives({ repository }, { fullName: "acme/web", activeCachesCount: 2 }),
  getOrgCacheUsage: gives({}, { totalActiveCachesCount: 2, totalActiveCachesSizeInBytes: 3 * 2 ** 20 }),
  listCacheUsageByRepository: gives({}, [{ fullName: "acme/web", activeCachesSizeInBytes: 3 * 2 ** 20 }]),

  listConcurrencyGroups: [
    gives({ repository }, [{ groupName: "production" }]),
    gives(run("waiting"), [{ groupName: "production", groupMembers: [{ position: 0 }] }]),
  ],
  getConcurrencyGroup: gives({ repository, name: "production" }, { groupMembers: [{ runName: "Deploy" }] }),

  dispatchWorkflow: {
    args: { repository, workflow: "ci.yml" },
    check: async ({ workflowRunId }, sandbox) =>
      expect(await served(sandbox, `${ACTIONS}/runs/${workflowRunId}`)).toMatchObject({
        event: "workflow_dispatch",
        head_branch: "main",
        run_number: 4,
      }),
  },
  cancelWorkflowRun: [
    leaves(run("waiting"), "waiting", { conclusion: "cancelled" }),
    leaves(run("waiting", { force: true }), "waiting", { conclusion: "cancelled" }),
  ],
  rerunWorkflowRun: [
    leaves(run("failed"), "failed", { billable: { UBUNTU: { jobs: 4 } } }, "/timing"),
    leaves(run("failed", { failedOnly: true }), "failed", { billable: { UBUNTU: { jobs: 3 } } }, "/timing"),
  ],
  rerunWorkflowJob: leaves(on("jobId", "failedJob"), "failed", { run_attempt: 2, conclusion: "success" }),
  approveWorkflowRun: leaves(run("fromFork"), "fromFork", { conclusion: "success" }),
  reviewPendingDeployments: [
    leaves(run("waiting", { ...production, state: "approved" }), "waiting", { conclusion: "success" }),
    leaves(run("waiting", { environments: [900], state: "rejected" }), "waiting", { conclusion: "failure" }),
  ],
  deleteWorkflowRun: {
    args: run("failed"),
    check: (_, sandbox) =>
      expect(actionsIn(sandbox).runs.map(({ branch }) => branch)).toEqual(["main", "main", "patch-1"]),
  },

  downloadWorkflowRunLogs: [logs(retried(), "Job completed"), logs(retried({ attempt: 1 }), "##[error]")],
  downloadWorkflowJobLogs: {
    args: toFile(on("jobId", "failedJob")),
    check: ({ file }) => expect(readFileSync(file, "utf8")).toContain("Run test on feature"),
  },
  deleteWorkflowRunLogs: {
    args: run("passed"),
    check: async (_, sandbox) =>
      expect((await sandbox.call("GET", `${ACTIONS}/runs/${samples(sandbox).passed}/logs`)).status).toBe(410),
  },

  downloadArtifact: {
    args: toFile(on("artifactId", "artifact")),
    check: ({ file }) => expect(unzipped(file)["site.txt"]).toHaveLength(2048),
  },
  deleteArtifact: leaves(on("artifactId", "artifact"), "passed", { total_count: 0 }, "/artifacts"),

  deleteCache: {
    args: on("cacheId", "cache"),
    check: (_, sandbox) => expect(actionsIn(sandbox).caches).toMatchObject([{ ref: "refs/heads/feature" }]),
  },
  deleteCachesByKey: {
    args: { repository, key: "npm-linux", ref: "refs/heads/feature" },
    check(deleted, sandbox) {
      expect(deleted).toMatchObject([{ ref: "refs/heads/feature" }]);
      expect(actionsIn(sandbox).caches).toMatchObject([{ ref: "refs/heads/main" }]);
    },
  },
};
