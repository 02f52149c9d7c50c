import { describe, expect, test } from "vitest";
import * as doctor from "../../../cli/commands/doctor";
import { kindNamed } from "../../../resources";
import type { Sandbox } from "../../../sandbox";
import { scan } from "../../drift/support";
import { client } from "../../sandbox/support";
import { expectCloned, inventoryOf } from "../../support/clone";
import { runCommand } from "../../support/command";
import { openSandbox, outside, served, takeWrites } from "../../support/sandbox";
import { SETUPS } from "../../support/setups";
import { type Props, Stack } from "../../support/stack";
import { APIS, editRule, grant, MAIN, NOTHING, open, rule, storedRules } from "./support";

const FULL = {
  requiredPullRequestReviews: {
    requiredApprovingReviewCount: 3,
    dismissStaleReviews: true,
    requireCodeOwnerReviews: true,
    requireLastPushApproval: true,
    dismissalRestrictions: { users: ["ANA"], teams: ["Payments"] },
    bypassPullRequestAllowances: { apps: ["sandbox-app"] },
  },
  requiredStatusChecks: {
    strict: true,
    checks: [
      { context: "build", app: "sandbox-app" },
      { context: "lint", app: false },
    ],
  },
  restrictions: { users: ["bo"], teams: ["platform"], apps: ["sandbox-app"] },
  blockCreations: true,
  enforceAdmins: true,
  requiredSignatures: true,
  requiredLinearHistory: true,
  requiredConversationResolution: true,
  lockBranch: true,
  allowForkSyncing: true,
  allowDeletions: true,
  allowForcePushes: true,
};

async function addBranch(sandbox: Sandbox, name: string) {
  const { commit } = await served(sandbox, "/repos/acme/web/branches/main");
  await outside(sandbox, "POST", "/repos/acme/web/git/refs", { ref: `refs/heads/${name}`, sha: commit.sha });
}

async function renameMain(sandbox: Sandbox) {
  await outside(sandbox, "POST", "/repos/acme/web/branches/main/rename", { new_name: "trunk" });
  sandbox.clock.advance(120_000);
  await served(sandbox, "/repos/acme/web");
}

const patterns = (sandbox: Sandbox) => storedRules(sandbox).map(({ pattern }) => pattern);
const listed = async (sandbox: Sandbox) => inventoryOf(sandbox, [kindNamed("BranchProtection")]);

describe.each(APIS)("through %s", (_, options) => {
  test("every field is written, listed, adopted with no write, and cloned", async () => {
    const { sandbox, stack } = await open(options);
    await stack.up(rule(FULL));
    const on = { enabled: true };
    const reply = await served(sandbox, MAIN);
    expect(reply).toMatchObject({
      required_pull_request_reviews: {
        required_approving_review_count: 3,
        dismiss_stale_reviews: true,
        require_code_owner_reviews: true,
        require_last_push_approval: true,
        dismissal_restrictions: { users: [{ login: "ana" }], teams: [{ slug: "payments" }], apps: [] },
        bypass_pull_request_allowances: { users: [], teams: [], apps: [{ slug: "sandbox-app" }] },
      },
      restrictions: { users: [{ login: "bo" }], teams: [{ slug: "platform" }], apps: [{ slug: "sandbox-app" }] },
      ...{ block_creations: on, enforce_admins: on, required_signatures: on, required_linear_history: on },
      ...{ required_conversation_resolution: on, lock_branch: on, allow_fork_syncing: on },
      ...{ allow_deletions: on, allow_force_pushes: on },
    });
    const checks = reply.required_status_checks.checks.map(({ context, app_id }: Props) => [context, app_id]);
    expect(Object.fromEntries(checks)).toEqual({ build: 4242, lint: null });
    expect(await stack.refresh()).toEqual({});

    const inventory = await listed(sandbox);
    expect(inventory).toMatchObject({ listed: [{ values: { pattern: "main" } }], unreadable: [], unavailable: [] });
    sandbox.clearLog();
    await new Stack(sandbox).up(rule({ ...inventory.listed[0].values, adopt: true }));
    expect(takeWrites(sandbox)).toEqual([]);
  });

  test("what is left out keeps its value, and a check keeps its App", async () => {
    const { sandbox, stack } = await open(options);
    await stack.up(rule(FULL));
    const before = structuredClone(storedRules(sandbox)[0]!);
    const checks = [{ context: "lint" }, { context: "build" }, { context: "new" }];
    await stack.up(
      rule({ requiredPullRequestReviews: { dismissStaleReviews: false }, requiredStatusChecks: { checks } }),
    );
    const sorted = ({ revision, ...rest }: Props) =>
      Object.entries(rest).map(([key, value]) => [key, Array.isArray(value) ? new Set(value) : value]);
    const added = { context: "new", appId: 15368 };
    expect(sorted(storedRules(sandbox)[0]!)).toEqual(
      sorted({ ...before, dismissesStaleReviews: false, checks: [...before.checks, added] }),
    );
  });

  test("after each request of a change, the branch has its old settings or its new ones", async () => {
    const { sandbox, stack } = await open(options);
    const kept = { requiredPullRequestReviews: {}, restrictions: {} };
    await stack.up(rule({ ...kept, requiredSignatures: true, lockBranch: false }));
    const states = new Set<string>();
    sandbox.onExchange(() => {
      const [{ requiresApprovingReviews, restrictsPushes, requiresCommitSignatures, lockBranch } = {} as Props] =
        storedRules(sandbox);
      states.add(String([requiresApprovingReviews && restrictsPushes, requiresCommitSignatures || lockBranch]));
    });
    await stack.up(rule({ ...kept, requiredSignatures: false, lockBranch: true }));
    await stack.up(rule({ ...kept, requiredSignatures: true, lockBranch: false }));
    expect([...states]).toEqual(["true,true"]);
    expect(storedRules(sandbox)).toMatchObject([{ requiresCommitSignatures: true, lockBranch: false }]);
  });

  test("a team that can only read is dropped with 200: the step says why, and converges once it can write", async () => {
    const { sandbox, stack } = await open(options);
    sandbox.addTeam("keepers");
    await grant(sandbox, "keepers", "pull");
    const program = rule({ restrictions: { teams: ["keepers"] } });
    for (const step of ["create", "update"]) {
      await expect(stack.up(program)).rejects.toThrow(/restrictions: the server dropped team keepers\..*write access/);
      expect((await served(sandbox, MAIN)).restrictions.teams, step).toEqual([]);
    }
    await grant(sandbox, "keepers");
    await stack.up(program);
    expect((await served(sandbox, MAIN)).restrictions.teams).toMatchObject([{ slug: "keepers" }]);
    expect(await stack.up(program, { refresh: true })).toEqual({ it: "same" });
  });

  test("an unknown actor fails in the plan and in up, before any write", async () => {
    const { sandbox, stack } = await open(options);
    const program = rule({ restrictions: { users: ["nobody"], teams: ["none"], apps: ["no-app"] } });
    expect(JSON.stringify(await stack.forecast(program))).toMatch(/unknown user .{1,3}nobody/);
    await expect(stack.up(program)).rejects.toThrow(/unknown user "nobody".*unknown team "none".*unknown app "no-app"/);
    expect(takeWrites(sandbox)).toEqual([]);
  });

  test("an archived repository has no false drift and gets no write", async () => {
    const { sandbox, stack } = await open(options);
    await stack.up(rule(FULL));
    await outside(sandbox, "PATCH", "/repos/acme/web", { archived: true });
    expect((await served(sandbox, MAIN)).required_status_checks).toMatchObject({ contexts: [], checks: [{}, {}] });
    sandbox.clearLog();
    expect(await stack.refresh()).toEqual({});
    await expect(stack.up(rule({ ...FULL, enforceAdmins: false }))).rejects.toThrow("The repository is archived");
    await stack.destroy();
    expect([takeWrites(sandbox), patterns(sandbox), stack.resources.size]).toEqual([[], ["main"], 0]);
  });

  test("a renamed branch is followed, and giving its new name writes nothing", async () => {
    const { sandbox, stack } = await open(options);
    await stack.up(rule({ enforceAdmins: true }));
    await renameMain(sandbox);
    expect(patterns(sandbox)).toEqual(["trunk"]);
    expect(await stack.refresh()).toEqual({});
    expect(stack.announced.join()).toContain("main is now called trunk");
    await stack.up(rule({ enforceAdmins: false }));
    expect(storedRules(sandbox)).toMatchObject([{ pattern: "trunk", isAdminEnforced: false }]);
    sandbox.clearLog();
    expect(await stack.up(rule({ pattern: "trunk", enforceAdmins: false }))).toEqual({ it: "update" });
    expect(takeWrites(sandbox)).toEqual([]);
    await stack.destroy();
    expect(patterns(sandbox)).toEqual([]);
  });

  test("a resource under a branch's old name never deletes the rule that another has adopted", async () => {
    const { sandbox, stack } = await open(options);
    await stack.up(rule());
    await renameMain(sandbox);
    await stack.up({ other: rule({ pattern: "trunk", adopt: true }).it! });
    expect([patterns(sandbox), [...stack.resources.keys()]]).toEqual([["trunk"], ["other"]]);
  });

  test("a new pattern takes the whole rule along, and does not overwrite another", async () => {
    const { sandbox, stack } = await open(options);
    for (const name of ["release/#1%", "taken"]) await addBranch(sandbox, name);
    await outside(sandbox, "PUT", "/repos/acme/web/branches/taken/protection", NOTHING);
    await stack.up(rule({ enforceAdmins: true, requiredSignatures: true }));
    await expect(stack.up(rule({ pattern: "taken" }))).rejects.toThrow("another object has that pattern");
    await stack.up(rule({ pattern: "release/#1%" }));
    expect(patterns(sandbox).sort()).toEqual(["release/#1%", "taken"]);
    const moved = storedRules(sandbox).find(({ pattern }) => pattern !== "taken");
    expect(moved).toMatchObject({ isAdminEnforced: true, requiresCommitSignatures: true });
    expect(await stack.refresh()).toEqual({});
  });

  test("someone who is no admin is refused, and does not see the rule as gone", async () => {
    const { sandbox, stack } = await open(options);
    await stack.up(rule());
    const env = { CHARTER_TOKEN: sandbox.addToken({ token: "anas", sort: "classic", login: "ana" }) };
    await expect(stack.refresh({ env })).rejects.toThrow(/administration: read/);
    expect(stack.resources.has("it")).toBe(true);
  });

  test("a private repository on Free says that the plan lacks it", async () => {
    const { sandbox, stack } = await open({ ...options, ...SETUPS.free });
    await expect(stack.up(rule({ repository: "api" }))).rejects.toThrow("plan does not include this");
    expect(takeWrites(sandbox)).toEqual([]);
  });

  test("a write whose answer is lost makes one rule", async () => {
    const { sandbox, stack } = await open(options);
    sandbox.faults.add(({ isWrite }) =>
      isWrite && patterns(sandbox).length === 0 ? { kind: "status", status: 502, when: "after" } : undefined,
    );
    await stack.up(rule({ requiredSignatures: true }));
    expect(sandbox.requests.map(({ status }) => status)).toContain(502);
    expect(storedRules(sandbox)).toMatchObject([{ requiresCommitSignatures: true }]);
  });
});

describe("with GraphQL", () => {
  test("a wildcard has deployments and force-pushers, and is apart from a branch's own rule", async () => {
    const { sandbox, stack } = await open();
    await outside(sandbox, "PUT", "/repos/acme/web/environments/Staging");
    const wild = { pattern: "ma*", requiredDeployments: ["staging"], bypassForcePushAllowances: { users: ["ana"] } };
    await stack.up({ wild: rule({ ...wild, enforceAdmins: true }).it! });
    expect(await served(sandbox, MAIN)).toMatchObject({ enforce_admins: { enabled: true } });
    const program = { wild: rule(wild).it!, ...rule(FULL), unborn: rule({ pattern: "later" }).it! };
    await stack.up(program);
    expect(storedRules(sandbox)[0]).toMatchObject({ environments: ["Staging"], bypassForcePush: [{ type: "User" }] });
    expect(patterns(sandbox).sort()).toEqual(["later", "ma*", "main"]);
    sandbox.clearLog();
    expect(await stack.refresh()).toEqual({});
    expect(sandbox.requests.filter(({ path }) => /graphql|protection/.test(path))).toHaveLength(1);
    await expectCloned(sandbox, stack, program);
    await stack.up({ wild: program.wild });
    expect(patterns(sandbox)).toEqual(["ma*"]);
  });

  test("an environment that the server drops is named", async () => {
    const { stack } = await open();
    await expect(stack.up(rule({ requiredDeployments: ["qa"] }))).rejects.toThrow(/dropped "qa".*environments/);
  });

  test("its environment can be made in the same run", async () => {
    const { sandbox, stack } = await open();
    const [kind, inputs] = rule({ requiredDeployments: ["qa"] }).it!;
    await stack.up({
      qa: ["RepoEnvironment", { repository: "web", name: "qa" }],
      it: [kind, inputs, { dependsOn: ["qa"] }],
    });
    expect(storedRules(sandbox)).toMatchObject([{ environments: ["qa"] }]);
  });

  test("what the server kept from an earlier time does not come back with its setting", async () => {
    const { sandbox, stack } = await open();
    await stack.up(rule(FULL));
    await editRule(sandbox, { requiresApprovingReviews: false });
    await stack.up(rule({ requiredPullRequestReviews: {} }), { refresh: true });
    expect(storedRules(sandbox)).toMatchObject([{ requiresApprovingReviews: true, bypassPullRequest: [] }]);
  });

  test("a list with a hidden team is not checked, and is not replaced", async () => {
    const { sandbox, stack } = await open();
    sandbox.addTeam("quiet", { privacy: "secret" });
    await grant(sandbox, "quiet");
    await outside(sandbox, "PUT", "/repos/acme/web/collaborators/ana", { permission: "admin" });
    await outside(sandbox, "PUT", MAIN, { ...NOTHING, restrictions: { users: ["bo"], teams: ["quiet"] } });
    const env = { CHARTER_TOKEN: sandbox.addToken({ token: "anas", sort: "classic", login: "ana" }) };
    await stack.up(rule({ restrictions: { users: ["bo"] }, enforceAdmins: true, adopt: true }), { env });
    await expect(stack.up(rule({ restrictions: { users: ["ana"] } }), { env })).rejects.toThrow(/cannot see/);
    expect(storedRules(sandbox)).toMatchObject([{ isAdminEnforced: true, push: [{ type: "User" }, { type: "Team" }] }]);
  });
});

describe("without GraphQL", () => {
  test.each([
    [{ pattern: "release/*" }, /pattern: REST cannot manage a wildcard.*GraphQL/],
    [{ pattern: "later" }, /pattern: there is no such branch/],
    [{ requiredDeployments: ["qa"] }, /requiredDeployments: .*GraphQL/],
    [{ bypassForcePushAllowances: { users: ["ana"] } }, /bypassForcePushAllowances: .*GraphQL/],
    [{ restrictions: { apps: [77] } }, /restrictions.apps: .*Give the slug/],
  ])("%j is refused before any write", async (inputs, reason) => {
    const { sandbox, stack } = await open({ graphql: false });
    await expect(stack.up(rule(inputs))).rejects.toThrow(reason);
    expect(takeWrites(sandbox)).toEqual([]);
  });

  test("what only GraphQL has is not checked, and is no drift", async () => {
    const { sandbox, stack } = await open();
    await stack.up(rule({ requiredDeployments: false }));
    sandbox.faults.add({ kind: "status", status: 404, path: "/graphql", times: "always" });
    const notChecked = [{ fields: ["requiredDeployments"], reason: expect.stringContaining("GraphQL") }];
    expect(await scan(stack)).toMatchObject({ findings: [], notChecked });
  });

  test("a copy that has the rules still refuses to show files", async () => {
    const { sandbox, stack } = await open({ graphql: false });
    await stack.up(rule(FULL));
    const copy = await openSandbox({ snapshot: await expectCloned(sandbox, stack, rule(FULL)) });
    const reply = await client(copy)("GET", "/repos/acme/web/contents/README.md");
    expect(reply).toMatchObject({ status: 403, body: { message: expect.stringContaining("not in the copy") } });
  });

  test("an adoption does not pass over a field that it cannot read", async () => {
    const { sandbox, stack } = await open({ graphql: false });
    await outside(sandbox, "PUT", MAIN, NOTHING);
    await expect(stack.up(rule({ requiredDeployments: ["qa"], adopt: true }))).rejects.toThrow(/needs the GraphQL/);
  });

  test.each([[[]], [["protectionResetsSignatures", "protectionKeepsOmitted", "restHidesWildcards"]]])(
    "a change is made in place, with the switches %j",
    async (switches) => {
      const { sandbox, stack } = await open({ graphql: false, switches });
      await stack.up(rule(FULL));
      sandbox.clearLog();
      await stack.up(rule({ ...FULL, allowDeletions: false }));
      expect(takeWrites(sandbox).filter((write) => !write.startsWith("POST"))).toEqual([`PUT ${MAIN}`]);
      expect(await stack.refresh()).toEqual({});
    },
  );
});

test.each([
  [{ pattern: "refs/heads/main" }, /pattern.*name alone/],
  [{ pattern: "a..b" }, /pattern.*branch name/],
  [{ requiredPullRequestReviews: { requiredApprovingReviewCount: 7 } }, /requiredApprovingReviewCount/],
  [{ requiredPullRequestReviews: { count: 1 } }, /requiredPullRequestReviews.*count/],
  [{ requiredStatusChecks: { checks: [{ context: "a" }, { context: "a" }] } }, /requiredStatusChecks\.checks/],
  [{ restrictions: { users: Array.from({ length: 101 }, (_, n) => `u${n}`) } }, /restrictions.*at most 100/],
  [{ restrictions: false, blockCreations: true }, /blockCreations.*needs restrictions/],
  [{ lockBranch: false, allowForkSyncing: true }, /allowForkSyncing.*needs lockBranch/],
  [{ allowForcePushes: true, bypassForcePushAllowances: { users: ["ana"] } }, /bypassForcePushAllowances.*no effect/],
])("bad input %# fails at preview", async (inputs, reason) => {
  const { stack } = await open();
  await expect(stack.preview(rule(inputs))).rejects.toThrow(reason);
});

test("doctor asks a classic token for the scope that GraphQL needs", async () => {
  const sandbox = await openSandbox();
  const env = {
    ...sandbox.env,
    CHARTER_TOKEN: sandbox.addToken({ token: "narrow", sort: "classic", scopes: ["repo"] }),
  };
  const { stdout } = await runCommand(doctor.configure, ["--kinds", "BranchProtection", "--repos", "api"], env);
  expect(stdout).toMatch(/lacks:\s+the scope read:org +\(BranchProtection\)/);
});
