import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { UNKNOWN } from "../../../provider/compare";
import type { Sandbox, SandboxOptions } from "../../../sandbox";
import { enterprisePolicy } from "../../../sandbox/routes/permissions/policy";
import { propertyClaims } from "../../../sandbox/routes/permissions/oidc";
import { orgId } from "../runners/runners.cases";
import { grantsOf } from "../secrets/secrets.cases";
import { DIALECTS, openSandbox, outside, served, takeWrites } from "../../support/sandbox";
import { type Program, type Props, Stack } from "../../support/stack";

const ORG = "/orgs/acme/actions/permissions";
const API = "/repos/acme/api/actions/permissions";
const RETENTION = `${API}/artifact-and-log-retention`;

async function start(options?: SandboxOptions) {
  const sandbox = await openSandbox(options);
  return { sandbox, stack: new Stack(sandbox) };
}

const one = (kind: string, inputs: Props): Program => ({
  it: [kind, { ...(kind.startsWith("Repo") && { repository: "api" }), ...inputs }],
});
const actions = (inputs: Props) => one("OrgActionsPermissions", inputs);
const restoring = (inputs: Props) => actions({ ...inputs, onDelete: "restore" });
const sent = (sandbox: Sandbox) => sandbox.writes().map(({ path, body }) => [path, body]);

describe("only what is declared", () => {
  test("turning workflows off sends nothing else", async () => {
    const { sandbox, stack } = await start();
    await stack.up(actions({ enabledRepositories: "none" }));
    expect(sent(sandbox)).toEqual([[ORG, { enabled_repositories: "none" }]]);
    expect(await stack.refresh()).toEqual({});
  });

  test("another field is neither sent nor compared", async () => {
    const { sandbox, stack } = await start();
    await stack.up(one("OrgWorkflowPermissions", { defaultWorkflowPermissions: "read" }));
    expect(sent(sandbox)).toEqual([[`${ORG}/workflow`, { default_workflow_permissions: "read" }]]);
    await outside(sandbox, "PUT", `${ORG}/workflow`, { can_approve_pull_request_reviews: false });
    expect(await stack.refresh()).toEqual({});
  });

  test("a field that a PUT requires or would reset is sent as the server has it", async () => {
    const { sandbox, stack } = await start();
    const path = `${ORG}/fork-pr-workflows-private-repos`;
    const before = { run_workflows_from_fork_pull_requests: true, require_approval_for_fork_pr_workflows: true };
    await outside(sandbox, "PUT", path, before);
    await stack.up(one("OrgPrivateForkWorkflows", { sendSecretsAndVariables: true }));
    expect(await served(sandbox, path)).toMatchObject({ ...before, send_secrets_and_variables: true });
  });

  test("what the server has already is not written", async () => {
    const { sandbox, stack } = await start();
    await stack.up(actions({ enabledRepositories: "all", allowedActions: "all", shaPinningRequired: false }));
    expect(takeWrites(sandbox)).toEqual([]);
  });

  test("a field that leaves the program stays, and so does all on destroy", async () => {
    const { sandbox, stack } = await start();
    await stack.up(actions({ allowedActions: "local_only", shaPinningRequired: true }));
    sandbox.clearLog();
    await stack.up(actions({ allowedActions: "local_only" }));
    await stack.destroy();
    expect(takeWrites(sandbox)).toEqual([]);
    expect(await served(sandbox, ORG)).toMatchObject({ allowed_actions: "local_only", sha_pinning_required: true });
  });
});

describe("a policy and its list", () => {
  const selected = { enabledRepositories: "selected", repositories: ["api"], allowedActions: "selected" };

  test("the policy is written first", async () => {
    const { sandbox, stack } = await start();
    await stack.up(actions({ ...selected, patternsAllowed: ["docker/*"] }));
    expect(takeWrites(sandbox)).toEqual([`PUT ${ORG}`, `PUT ${ORG}/repositories`, `PUT ${ORG}/selected-actions`]);
  });

  test("an unknown repository fails before the policy changes", async () => {
    const { sandbox, stack } = await start();
    await expect(stack.up(actions({ ...selected, repositories: ["nope"] }))).rejects.toThrow(
      /unknown repository "nope"/,
    );
    expect(takeWrites(sandbox)).toEqual([]);
  });

  test("a list that failed is finished by the next up, and the first values are still restored", async () => {
    const { sandbox, stack } = await start();
    const program = restoring(selected);
    sandbox.faults.add({ kind: "status", status: 400, method: "PUT", path: `${ORG}/repositories` });
    await expect(stack.up(program)).rejects.toThrow("400");
    await stack.up(program);
    expect(await grantsOf(sandbox, ORG)).toEqual(["api"]);
    await stack.destroy();
    expect(await served(sandbox, ORG)).toMatchObject({ enabled_repositories: "all", allowed_actions: "all" });
  });

  test.each(DIALECTS)("githubOwnedAllowed is read in the %s dialect", async (dialect) => {
    const { sandbox, stack } = await start({ dialect });
    await stack.up(actions({ allowedActions: "selected", githubOwnedAllowed: false }));
    await outside(sandbox, "PUT", `${ORG}/selected-actions`, { [`${dialect}_owned_allowed`]: true });
    expect(await stack.refresh()).toEqual({ it: ["githubOwnedAllowed"] });
  });

  test("the order of patterns is no drift", async () => {
    const { sandbox, stack } = await start();
    await stack.up(actions({ allowedActions: "selected", patternsAllowed: ["a/*", "b/*"] }));
    await outside(sandbox, "PUT", `${ORG}/selected-actions`, { patterns_allowed: ["b/*", "a/*"] });
    expect(await stack.refresh()).toEqual({});
  });

  test("a field that the server would drop fails", async () => {
    const { sandbox, stack } = await start();
    await outside(sandbox, "PUT", API, { enabled: false });
    await expect(stack.up(one("RepoActionsPermissions", { allowedActions: "local_only" }))).rejects.toThrow(
      "allowedActions: enabled is off on the server",
    );
    expect(takeWrites(sandbox)).toEqual([]);
  });
});

describe('onDelete: "restore"', () => {
  test("puts back the value from before the first write, through updates and drift", async () => {
    const { sandbox, stack } = await start();
    const keep = (days: number) => one("RepoArtifactRetention", { days, onDelete: "restore" });
    await outside(sandbox, "PUT", RETENTION, { days: 45 });
    await stack.up(keep(30));
    await stack.up(keep(20));
    await outside(sandbox, "PUT", RETENTION, { days: 10 });
    await stack.refresh();
    await stack.destroy();
    expect(await served(sandbox, RETENTION)).toMatchObject({ days: 45 });
  });

  test("can be turned on later, and leaves other fields as others have set them", async () => {
    const { sandbox, stack } = await start();
    await stack.up(actions({ allowedActions: "local_only" }));
    await stack.up(restoring({ allowedActions: "local_only" }));
    await outside(sandbox, "PUT", ORG, { enabled_repositories: "selected", sha_pinning_required: true });
    await stack.destroy();
    expect(await served(sandbox, ORG)).toMatchObject({
      allowed_actions: "all",
      enabled_repositories: "selected",
      sha_pinning_required: true,
    });
  });

  test("restores a field that leaves the program", async () => {
    const { sandbox, stack } = await start();
    await stack.up(restoring({ allowedActions: "local_only", shaPinningRequired: true }));
    await stack.up(restoring({ allowedActions: "local_only" }));
    expect(await served(sandbox, ORG)).toMatchObject({ allowed_actions: "local_only", sha_pinning_required: false });
  });

  test("restores a list that could not be read until its policy was set", async () => {
    const { sandbox, stack } = await start();
    await stack.up(restoring({ allowedActions: "selected", patternsAllowed: ["docker/*"] }));
    await stack.up(restoring({ allowedActions: "selected" }));
    expect(await served(sandbox, `${ORG}/selected-actions`)).toMatchObject({ patterns_allowed: [] });
  });

  test("a list that left the program with its policy does not come back with it", async () => {
    const { sandbox, stack } = await start();
    await stack.up(restoring({ allowedActions: "selected", patternsAllowed: ["docker/*"] }));
    await stack.up(restoring({ allowedActions: "local_only" }));
    await stack.up(restoring({ allowedActions: "selected" }));
    expect(await served(sandbox, `${ORG}/selected-actions`)).toMatchObject({ patterns_allowed: [] });
  });

  test("brings a list back with its policy, less the repositories that are gone", async () => {
    const { sandbox, stack } = await start();
    const selected_repository_ids = ["api", "docs"].map((name) => sandbox.repository(name).id);
    await outside(sandbox, "PUT", ORG, { enabled_repositories: "selected" });
    await outside(sandbox, "PUT", `${ORG}/repositories`, { selected_repository_ids });
    await stack.up(restoring({ enabledRepositories: "selected", repositories: ["web"] }));
    await stack.up(restoring({ enabledRepositories: "all" }));
    await outside(sandbox, "PATCH", "/repos/acme/api", { name: "backend" });
    await outside(sandbox, "DELETE", "/repos/acme/docs");
    await stack.destroy();
    expect(await grantsOf(sandbox, ORG)).toEqual(["backend"]);
  });

  test("restores a field that a refresh could not see", async () => {
    const { sandbox, stack } = await start();
    await stack.up(restoring({ allowedActions: "local_only" }));
    await outside(sandbox, "PUT", ORG, { enabled_repositories: "none" });
    expect(await stack.refresh()).toEqual({ it: ["allowedActions"] });
    await outside(sandbox, "PUT", ORG, { enabled_repositories: "all" });
    await stack.destroy();
    expect(await served(sandbox, ORG)).toMatchObject({ allowed_actions: "all" });
  });

  test("does not fire for a resource that was only renamed", async () => {
    const { sandbox, stack } = await start();
    const { it } = restoring({ shaPinningRequired: true });
    await stack.up({ old: it! });
    await stack.up({ renamed: it! });
    expect(await served(sandbox, ORG)).toMatchObject({ sha_pinning_required: true });
  });

  test("any series of programs is applied in full, and undone by a destroy", async () => {
    const some = <T>(...values: T[]) => fc.constantFrom<T | undefined>(undefined, ...values);
    const inputs = fc
      .tuple(
        some<Props>(
          { enabledRepositories: "all" },
          { enabledRepositories: "selected" },
          { enabledRepositories: "selected", repositories: ["web"] },
        ),
        some<Props>(
          { allowedActions: "local_only" },
          { allowedActions: "selected", verifiedAllowed: true },
          { allowedActions: "selected", patternsAllowed: ["a/*"] },
        ),
        some<Props>({ shaPinningRequired: true }),
      )
      .map((parts): Props => Object.assign({}, ...parts));
    const program = fc.oneof({ arbitrary: inputs, weight: 4 }, fc.constant({ enabledRepositories: "none" }));
    const sandbox = await openSandbox();
    const all = () =>
      Promise.all(["", "/selected-actions", "/repositories"].map((part) => served(sandbox, ORG + part)));
    await outside(sandbox, "PUT", ORG, { enabled_repositories: "selected", allowed_actions: "selected" });
    await outside(sandbox, "PUT", `${ORG}/selected-actions`, { patterns_allowed: ["first/*"] });
    await outside(sandbox, "PUT", `${ORG}/repositories/${sandbox.repository("docs").id}`);
    const first = await all();

    const undone = fc.asyncProperty(fc.array(program, { minLength: 2, maxLength: 4 }), async (series) => {
      const stack = new Stack(sandbox);
      for (const each of series) {
        await stack.up(restoring(each));
        expect(await stack.refresh()).toEqual({});
      }
      await stack.destroy();
      expect(await all()).toEqual(first);
    });
    await fc.assert(undone, { seed: 6, numRuns: 20, endOnFailure: true });
  });
});

describe("refusals", () => {
  test.each([
    ["OrgActionsPermissions", { allowedActions: "selected" }, { allowed_actions: "local_only" }],
    ["OrgCacheStorage", { maxCacheSizeGb: 50 }, { max_cache_size_gb: 20 }],
    [
      "OrgPrivateForkWorkflows",
      { runWorkflowsFromForkPullRequests: true },
      { run_workflows_from_fork_pull_requests: false },
    ],
  ])("%s names the enterprise's policy", async (kind, inputs, limits) => {
    const { sandbox, stack } = await start();
    Object.assign(sandbox.state(enterprisePolicy), limits);
    await expect(stack.up(one(kind, inputs))).rejects.toThrow("A policy of the enterprise forbids this");
    expect(stack.resources.size).toBe(0);
  });

  test("a repository's setting names the organization's policy", async () => {
    const { sandbox, stack } = await start();
    await outside(sandbox, "PUT", `${ORG}/workflow`, { default_workflow_permissions: "read" });
    await expect(stack.up(one("RepoWorkflowPermissions", { defaultWorkflowPermissions: "write" }))).rejects.toThrow(
      /RepoWorkflowPermissions in api.*A policy of the organization or enterprise forbids this/,
    );
  });

  test("a missing permission is not blamed on a policy", async () => {
    const { sandbox, stack } = await start();
    const CHARTER_TOKEN = sandbox.addToken({
      token: "github_pat_reader",
      sort: "fine-grained",
      permissions: { organization_administration: "read" },
    });
    const failure = stack.up(actions({ shaPinningRequired: true }), { env: { CHARTER_TOKEN } });
    await expect(failure).rejects.toThrow("needs the permission organization_administration=write");
  });

  test("an archived repository is named as the cause, and can be refreshed and let go", async () => {
    const { sandbox, stack } = await start();
    await stack.up(one("RepoArtifactRetention", { days: 30 }));
    await outside(sandbox, "PATCH", "/repos/acme/api", { archived: true });
    await expect(stack.up(one("RepoArtifactRetention", { days: 20 }))).rejects.toThrow("The repository is archived");
    expect(await stack.refresh()).toEqual({});
    await stack.destroy();
    expect(await served(sandbox, RETENTION)).toMatchObject({ days: 30 });
  });

  test("a public repository has no workflow access", async () => {
    const { stack } = await start();
    const program = one("RepoWorkflowAccess", { repository: "web", accessLevel: "organization" });
    await expect(stack.up(program)).rejects.toThrow("the repository is public");
  });

  test("an edition without the setting, or without one field, says so", async () => {
    const { sandbox, stack } = await start({ edition: "server" });
    await expect(stack.up(one("OrgCacheStorage", { maxCacheSizeGb: 5 }))).rejects.toThrow(
      "only on GitHub.com and GHE.com",
    );
    await expect(stack.up(one("OrgOidcSubject", { useImmutableSubject: true }))).rejects.toThrow(
      "useImmutableSubject: exists only on GitHub.com and GHE.com",
    );
    expect(takeWrites(sandbox)).toEqual([]);
  });

  test("a setting that cannot be read stays in the state", async () => {
    const { sandbox, stack } = await start();
    await stack.up(one("RepoArtifactRetention", { days: 30 }));
    sandbox.faults.add({ kind: "status", status: 404, path: RETENTION, times: "always" });
    await expect(stack.refresh()).rejects.toThrow(/artifact-and-log-retention.*administration: read/);
    expect(stack.resources.size).toBe(1);
  });
});

test("a renamed repository is followed, also after another has taken its name", async () => {
  const { sandbox, stack } = await start();
  await stack.up(one("RepoArtifactRetention", { days: 30 }));
  await outside(sandbox, "PATCH", "/repos/acme/api", { name: "backend" });
  sandbox.addRepository("api");
  expect(await stack.refresh()).toEqual({});
  sandbox.clearLog();
  const renamed = one("RepoArtifactRetention", { repository: "backend", days: 20 });
  expect(await stack.up(renamed)).toEqual({ it: "update" });
  expect(sent(sandbox)).toEqual([[RETENTION.replace("/api/", "/backend/"), { days: 20 }]]);
});

test("a claim that the enterprise includes is never deleted", async () => {
  const { sandbox, stack } = await start();
  sandbox.state(propertyClaims)[orgId(sandbox)] = [{ custom_property_name: "tier", inclusion_source: "enterprise" }];
  await stack.up(one("OrgOidcPropertyClaim", { customPropertyName: "tier", adopt: true }));
  await stack.destroy();
  expect(takeWrites(sandbox)).toEqual([]);
  expect(stack.announced.join()).toContain("inherited");
});

describe("at preview", () => {
  test.each<[string, Props, string]>([
    ["OrgArtifactRetention", { days: 0 }, "days: must be a whole number from 1 to 400"],
    ["RepoArtifactRetention", { days: 401 }, "from 1 to 400"],
    ["OrgCacheRetention", { maxCacheRetentionDays: 1.5 }, "from 1 to 365"],
    ["RepoCacheStorage", { maxCacheSizeGb: 10_001 }, "from 1 to 10000"],
    ["OrgActionsPermissions", { enabledRepositories: "all", repositories: ["web"] }, 'enabledRepositories "selected"'],
    ["OrgActionsPermissions", { enabledRepositories: "none", allowedActions: "all" }, "allowedActions: can be given"],
    ["OrgActionsPermissions", { patternsAllowed: ["a/*"] }, "patternsAllowed: can be given only with allowedActions"],
    ["RepoActionsPermissions", { allowedActions: "selected", patternsAllowed: ["a/*, b/*"] }, "one pattern"],
    ["OrgSelfHostedRunnerPolicy", { repositories: [] }, 'enabledRepositories "selected"'],
    ["RepoOidcSubject", { useDefault: true, includeClaimKeys: ["repo"] }, "only with useDefault false"],
    ["OrgOidcSubject", { includeClaimKeys: ["repo", "repo"] }, "twice"],
    ["OrgOidcPropertyClaim", { customPropertyName: ".." }, "customPropertyName: must be"],
  ])("%s refuses %j", async (kind, inputs, reason) => {
    const { sandbox, stack } = await start();
    await expect(stack.preview(one(kind, inputs))).rejects.toThrow(reason);
    expect(sandbox.requests).toEqual([]);
  });

  test("a policy or a list may be unknown", async () => {
    const { stack } = await start();
    const program = actions({ enabledRepositories: UNKNOWN, repositories: [UNKNOWN] });
    expect(await stack.preview(program)).toEqual({ it: "create" });
  });
});
