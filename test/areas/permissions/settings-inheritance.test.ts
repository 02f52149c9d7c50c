import { describe, expect, test } from "vitest";
import { clone } from "../../../gitops/clone";
import { configure as audit } from "../../../cli/commands/audit";
import { configure as doctor } from "../../../cli/commands/doctor";
import { configure as exportCommand } from "../../../cli/commands/export";
import { Context } from "../../../provider/context";
import type { Sandbox, SandboxOptions } from "../../../sandbox";
import { settingQuirks } from "../../../sandbox/routes/permissions/policy";
import type { Quirks } from "../../../sandbox/routes/permissions/policy";
import { runCommand, temporaryFolder } from "../../support/command";
import { declaredIn, programOf } from "../../support/exported";
import { DIALECTS, openSandbox, outside, served, sessionOn, takeWrites } from "../../support/sandbox";
import { type Program, type Props, Stack } from "../../support/stack";

const ORG = "/orgs/acme/actions/permissions";
const API = "/repos/acme/api/actions/permissions";
const FORKS = "fork-pr-workflows-private-repos";
const RETENTION = "artifact-and-log-retention";
const INHERITING =
  "RepoActionsPermissions,RepoWorkflowPermissions,RepoForkApproval,RepoPrivateForkWorkflows," +
  "RepoArtifactRetention,RepoCacheRetention,RepoCacheStorage,RepoOidcSubject";

async function start(options?: SandboxOptions, quirks: Quirks = {}) {
  const sandbox = await openSandbox(options);
  Object.assign(sandbox.state(settingQuirks), quirks);
  const put = (path: string, body: Props) => outside(sandbox, "PUT", path, body);
  const select = async (...patterns_allowed: string[]) => {
    await put(ORG, { enabled_repositories: "all", allowed_actions: "selected" });
    await put(`${ORG}/selected-actions`, { patterns_allowed });
  };
  return { sandbox, stack: new Stack(sandbox), put, select };
}

const one = (kind: string, inputs: Props): Program => ({ it: [kind, { repository: "api", ...inputs }] });

async function exported(sandbox: Sandbox, env = {}, kinds = INHERITING) {
  const out = temporaryFolder();
  const args = ["--out", out, "--repos", "--kinds", kinds];
  const { code, stdout, stderr } = await runCommand(exportCommand, args, { ...sandbox.env, ...env });
  expect(code, stdout + stderr).toBe(0);
  const declared = declaredIn(out);
  const fields = declared.map(({ kind, inputs: { org, adopt, ...inputs } }) => [kind, inputs]);
  return { stdout, fields, program: programOf(declared) };
}

describe("export", () => {
  const answers: Quirks[] = [{}, { readsOwnValue: true, hidesInheritedList: true }];
  test.each(DIALECTS.flatMap((dialect) => answers.map((quirks) => ({ dialect, quirks }))))(
    "declares only a repository's own values, and the organization can be tightened ($dialect, $quirks)",
    async ({ dialect, quirks }) => {
      const { sandbox, stack, put, select } = await start({ dialect }, quirks);
      await select("docker/*");
      await put(`${ORG}/${RETENTION}`, { days: 200 });
      await put(`${ORG}/${FORKS}`, { run_workflows_from_fork_pull_requests: true });
      await put(API, { enabled: true, sha_pinning_required: true });
      await put(`${API}/workflow`, { can_approve_pull_request_reviews: false });
      const { fields, program } = await exported(sandbox);
      expect(fields).toEqual([
        ["RepoActionsPermissions", { repository: "api", shaPinningRequired: true }],
        ["RepoWorkflowPermissions", { repository: "api", canApprovePullRequestReviews: false }],
      ]);
      expect(sandbox.requests.filter(({ path }) => path === `${ORG}/workflow`)).toHaveLength(1);

      await stack.up(program);
      await select("docker/*", "pulumi/*");
      await put(`${ORG}/workflow`, { default_workflow_permissions: "read" });
      await put(`${ORG}/${RETENTION}`, { days: 10 });
      await put(`${ORG}/${FORKS}`, { run_workflows_from_fork_pull_requests: false });
      expect(await stack.refresh()).toEqual({});
      await stack.up(program);
      expect(takeWrites(sandbox)).toEqual([]);
    },
  );

  test("keeps a repository's own list whole, and a fork approval that is looser", async () => {
    const { sandbox, put } = await start();
    await put(API, { enabled: true, allowed_actions: "selected" });
    await put(`${ORG}/fork-pr-contributor-approval`, { approval_policy: "all_external_contributors" });
    await put("/repos/acme/web/actions/permissions/fork-pr-contributor-approval", {
      approval_policy: "first_time_contributors",
    });
    const list = { githubOwnedAllowed: true, verifiedAllowed: false, patternsAllowed: [] };
    expect((await exported(sandbox)).fields).toEqual([
      ["RepoActionsPermissions", { repository: "api", allowedActions: "selected", ...list }],
      ["RepoForkApproval", { repository: "web", approvalPolicy: "first_time_contributors" }],
    ]);
  });

  test("tells Actions that the organization turned off from Actions that the repository did", async () => {
    const { sandbox, put } = await start();
    await put(API, { enabled: false });
    await put(ORG, { enabled_repositories: "selected" });
    await put(`${ORG}/repositories`, {
      selected_repository_ids: ["api", "web"].map((name) => sandbox.repository(name).id),
    });
    expect(await served(sandbox, "/repos/acme/docs/actions/permissions")).toMatchObject({ enabled: false });
    expect((await exported(sandbox)).fields).toEqual([
      ["RepoActionsPermissions", { repository: "api", enabled: false }],
    ]);
  });

  test("declares every field where the organization's cannot be read", async () => {
    const { sandbox } = await start();
    const permissions = { administration: "read" } as const;
    const CHARTER_TOKEN = sandbox.addToken({ token: "github_pat_narrow", sort: "fine-grained", permissions });
    expect((await exported(sandbox, { CHARTER_TOKEN }, "RepoArtifactRetention")).fields).toHaveLength(3);
    expect(sandbox.requests.filter(({ path }) => path === `${ORG}/${RETENTION}`)).toHaveLength(1);
  });

  test("does not keep the audit from seeing an inherited value", async () => {
    const { sandbox } = await start();
    expect((await runCommand(audit, ["--repos", "api"], sandbox.env)).stdout).toContain(
      "! OrgWorkflowPermissions\n      1 repository inherits it: api.",
    );
  });
});

describe("a value that the organization decides", () => {
  const list = { allowedActions: "selected", patternsAllowed: ["docker/*"] };

  test("fails when it is declared, and names the field", async () => {
    const { stack, select } = await start();
    await select("pulumi/*");
    await expect(stack.up(one("RepoActionsPermissions", list))).rejects.toThrow(
      /A policy of the organization or enterprise forbids this value of patternsAllowed\. Leave the field out/,
    );
    expect(stack.resources.size).toBe(0);
  });

  test.each<[string, Props, string, Props]>([
    [
      "RepoActionsPermissions",
      { patternsAllowed: ["docker/*"], allowedActions: "selected" },
      `${ORG}/selected-actions`,
      { patterns_allowed: ["a/*"] },
    ],
    ["RepoActionsPermissions", { enabled: true, allowedActions: "selected" }, ORG, { enabled_repositories: "none" }],
    ["RepoActionsPermissions", { allowedActions: "selected" }, ORG, { enabled_repositories: "none" }],
    [
      "RepoActionsPermissions",
      { shaPinningRequired: false },
      ORG,
      { enabled_repositories: "all", sha_pinning_required: true },
    ],
    [
      "RepoWorkflowPermissions",
      { defaultWorkflowPermissions: "write" },
      `${ORG}/workflow`,
      { default_workflow_permissions: "read" },
    ],
    [
      "RepoPrivateForkWorkflows",
      { runWorkflowsFromForkPullRequests: true },
      `${ORG}/${FORKS}`,
      { run_workflows_from_fork_pull_requests: false },
    ],
    ["RepoArtifactRetention", { days: 90 }, `${ORG}/${RETENTION}`, { days: 30 }],
    [
      "RepoCacheStorage",
      { maxCacheSizeGb: 10 },
      "/organizations/acme/actions/cache/storage-limit",
      { max_cache_size_gb: 5 },
    ],
  ])("%s %j stays drifted with a warning, until it leaves the program", async (kind, inputs, path, stricter) => {
    const { stack, put, select } = await start();
    await select("docker/*");
    await stack.up(one(kind, inputs));
    await put(path, stricter);
    const field = Object.keys(inputs)[0];
    for (let round = 0; round < 2; round++) {
      await stack.up(one(kind, inputs), { refresh: true });
      expect(stack.outputs("it").drifted).toEqual([field]);
    }
    expect(stack.announced.join()).toMatch(/stays drifted.*organization/);
    await stack.up(one(kind, {}), { refresh: true });
    expect(await stack.refresh()).toEqual({});
  });

  test("does not keep another field from being repaired", async () => {
    const { sandbox, stack, put } = await start();
    const program = one("RepoWorkflowPermissions", {
      defaultWorkflowPermissions: "write",
      canApprovePullRequestReviews: false,
    });
    await stack.up(program);
    await put(`${API}/workflow`, { can_approve_pull_request_reviews: true });
    await put(`${ORG}/workflow`, { default_workflow_permissions: "read" });
    await stack.up(program, { refresh: true });
    expect(await served(sandbox, `${API}/workflow`)).toMatchObject({ can_approve_pull_request_reviews: false });
    expect(await stack.refresh()).toEqual({ it: ["defaultWorkflowPermissions"] });
  });

  test("is not made the repository's own by a write of another field", async () => {
    const { sandbox, stack, put } = await start();
    await put(ORG, { enabled_repositories: "none" });
    await expect(stack.up(one("RepoActionsPermissions", { shaPinningRequired: true }))).rejects.toThrow(
      "turned Actions off",
    );
    expect(takeWrites(sandbox)).toEqual([]);
  });

  test("is not the cause when the enterprise refuses the credential", async () => {
    const { sandbox, stack, put } = await start();
    const program = one("RepoArtifactRetention", { days: 30 });
    await stack.up(program);
    await put(`${API}/${RETENTION}`, { days: 60 });
    const body = { message: "The 'acme-corp' enterprise forbids access via a personal access token." };
    sandbox.faults.add({ kind: "status", status: 403, method: "PUT", body });
    await expect(stack.up(program, { refresh: true })).rejects.toThrow("forbids access");
  });

  test.each<Quirks>([{}, { readsOwnValue: true }])("reads in a copy as on the server (%j)", async (quirks) => {
    const { sandbox, put, select } = await start({ edition: "cloud" }, quirks);
    await put(`${API}/workflow`, { default_workflow_permissions: "write" });
    await put(`${ORG}/workflow`, { default_workflow_permissions: "read" });
    await select("docker/*");
    const repositories = await new Context(sessionOn(sandbox), { org: "acme" }).repositories.all();
    const { snapshot, unread } = await clone(sessionOn(sandbox), { orgs: [{ name: "acme", repositories }] });
    expect(unread).toEqual([]);
    const copy = await openSandbox({ snapshot });
    for (const part of ["workflow", "selected-actions", "fork-pr-contributor-approval"]) {
      const [copied, real] = await Promise.all([copy, sandbox].map((each) => each.call("GET", `${API}/${part}`)));
      expect([copied!.status, copied!.body]).toEqual([real!.status, real!.body]);
    }
  });
});

describe("a setting that does not apply", () => {
  test.each<[string, Props, string, string, string]>([
    ["RepoForkApproval", { approvalPolicy: "all_external_contributors" }, "web", "private", "public"],
    ["RepoWorkflowAccess", { accessLevel: "organization" }, "api", "public", "private"],
    ["RepoPrivateForkWorkflows", { runWorkflowsFromForkPullRequests: true }, "api", "public", "private"],
  ])("%s is drifted, not gone, while the visibility is another", async (kind, inputs, repository, other, usual) => {
    const { sandbox, stack } = await start({ edition: "cloud" });
    const make = (visibility: string) => outside(sandbox, "PATCH", `/repos/acme/${repository}`, { visibility });
    const program = one(kind, { ...inputs, repository, onDelete: "restore" });
    await stack.up(program);
    sandbox.clearLog();
    await make(other);
    expect(await stack.refresh()).toEqual({ it: Object.keys(inputs) });
    await stack.up(program);
    await expect(new Stack(sandbox).up(program)).rejects.toThrow(/Only a (public|private)/);
    await make(usual);
    expect(await stack.refresh()).toEqual({});
    await make(other);
    await stack.destroy();
    expect(takeWrites(sandbox)).toEqual([]);
  });

  test("is a note for export and doctor, and so are cache limits without billing", async () => {
    const { sandbox } = await start({ plan: "free" });
    const kinds = `${INHERITING},RepoWorkflowAccess,OrgCacheStorage`;
    const { stdout } = await exported(sandbox, {}, kinds);
    for (const why of ["Only a public repository", "Only a private or internal", "payment method"])
      expect(stdout).toContain(why);
    const examined = await runCommand(doctor, ["--repos"], sandbox.env);
    expect(examined.code, examined.stdout).toBe(0);
  });
});

test("reading a repository's cache storage limit takes actions: read, and doctor says so", async () => {
  const { sandbox } = await start();
  const examine = (name: string) => {
    const CHARTER_TOKEN = sandbox.addToken({
      token: `github_pat_${name}`,
      sort: "fine-grained",
      permissions: { [name]: "read" },
    });
    return runCommand(doctor, ["--repos", "--kinds", "RepoCacheStorage", "--read-only"], {
      ...sandbox.env,
      CHARTER_TOKEN,
    });
  };
  expect(await examine("administration")).toMatchObject({
    code: 2,
    stdout: expect.stringContaining("actions: read (RepoCacheStorage)"),
  });
  expect(await examine("actions")).toMatchObject({ code: 0 });
});

describe("after a write", () => {
  const strict = one("RepoWorkflowPermissions", {
    defaultWorkflowPermissions: "read",
    canApprovePullRequestReviews: false,
  });

  test("a success that changed nothing fails, names the field, and is written again", async () => {
    const { sandbox, stack } = await start();
    const program = one("RepoArtifactRetention", { days: 30 });
    sandbox.faults.add({ kind: "status", status: 204, method: "PUT", when: "before" });
    await expect(stack.up(program)).rejects.toThrow("days: the server accepted the request, but has another value");
    await stack.up(program);
    expect(await served(sandbox, `${API}/${RETENTION}`)).toMatchObject({ days: 30 });
  });

  test("a list that was dropped fails, though it could not be compared before", async () => {
    const { sandbox, stack } = await start();
    sandbox.faults.add({ kind: "status", status: 204, method: "PUT", path: `${API}/selected-actions`, when: "before" });
    const program = one("RepoActionsPermissions", { allowedActions: "selected", patternsAllowed: ["a/*"] });
    await expect(stack.up(program)).rejects.toThrow("patternsAllowed: the server accepted");
  });

  test("stale reads are no contradiction", async () => {
    const { sandbox, stack } = await start();
    sandbox.faults.add({ kind: "stale", path: `${API}/workflow`, skip: 1, times: 3 });
    await stack.up(strict);
    expect(sandbox.requests.filter(({ path }) => path === `${API}/workflow`).map(({ method }) => method)).toEqual([
      "GET",
      "PUT",
      "GET",
      "GET",
      "GET",
      "GET",
    ]);
  });

  test("a refusal that took effect is recorded, so that it can be restored", async () => {
    const { sandbox, stack } = await start();
    sandbox.faults.add({ kind: "status", status: 422, method: "PUT", when: "after" });
    await expect(stack.up(one("RepoArtifactRetention", { days: 30, onDelete: "restore" }))).rejects.toThrow("422");
    expect(stack.announced.join()).toContain("days changed, although the server refused");
    await stack.destroy();
    expect(await served(sandbox, `${API}/${RETENTION}`)).toMatchObject({ days: 90 });
  });
});
