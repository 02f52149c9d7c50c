import { describe, expect, test } from "vitest";
import type { Sandbox, SandboxOptions } from "../../../sandbox";
import { appOf, installApp } from "../../../sandbox/model/apps";
import { rulesets } from "../../../sandbox/routes/rulesets/store";
import { scan } from "../../drift/support";
import { openSandbox, outside, served, takeWrites } from "../../support/sandbox";
import { SETUPS } from "../../support/setups";
import { type Program, type Props, Stack } from "../../support/stack";
import { API, liveRuleset, ORG, WEB } from "./live";
import { driftedPaths, editByHand, EVERYWHERE, exported, ON_DEFAULT, orgGuard, repoGuard } from "./support";

async function fresh(options?: SandboxOptions) {
  const sandbox = await openSandbox(options);
  return { sandbox, stack: new Stack(sandbox) };
}

const install = (sandbox: Sandbox, slug: string) => installApp(sandbox.world, sandbox.repository("web").orgId, slug);
const teamId = async (sandbox: Sandbox, slug: string) => (await served(sandbox, `/orgs/acme/teams/${slug}`)).id;
const tokenWith = (sandbox: Sandbox, permissions: Record<string, "read" | "write">) => ({
  CHARTER_TOKEN: sandbox.addToken({ token: "narrow", sort: "fine-grained", permissions }),
});

describe("bypass actors", () => {
  test("one that is removed is drift to a writer, and not checked for a reader", async () => {
    const { sandbox, stack } = await fresh();
    const [kept] = ["deployer", "releaser"].map((slug) => appOf(install(sandbox, slug)).id);
    await stack.up(repoGuard({ bypassActors: [{ app: "deployer" }, { app: "releaser" }] }));
    await editByHand(sandbox, WEB, (live) => (live.bypass_actors = [{ actor_type: "Integration", actor_id: kept }]));

    const env = tokenWith(sandbox, { administration: "read" });
    const report = await scan(stack, {}, { env });
    expect(report.findings).toEqual([]);
    expect(report.notChecked).toMatchObject([{ fields: ["bypassActors"], reason: expect.stringMatching(/may edit/) }]);
    await stack.refresh({ env });
    expect(stack.outputs("it").bypassActors).toHaveLength(2);
    sandbox.clearLog();
    await expect(stack.up(repoGuard({ bypassActors: [] }), { env })).rejects.toThrow(/cannot be read is not replaced/);
    expect(takeWrites(sandbox)).toEqual([]);

    expect(await stack.refresh()).toEqual({ it: ["bypassActors"] });
    expect(stack.outputs("it").bypassActors).toEqual([{ app: "deployer", mode: "always" }]);
  });

  test.each([[[]], [["rulesetOwnersHaveId"]]])("are a set, whatever id the owners have (%j)", async (switches) => {
    const { sandbox, stack } = await fresh({ switches });
    const bypassActors = [{ team: "Payments" }, { role: "write" }, { orgAdmins: true }, { deployKeys: true }];
    const program = repoGuard({ bypassActors, rules: { deletion: true, creation: true, nonFastForward: true } });
    await stack.up(program);
    const orders = new Set<string>();
    for (let round = 0; round < 4; round++) {
      await editByHand(sandbox, WEB, (live) => orders.add(JSON.stringify([live.bypass_actors, live.rules])));
      expect(await stack.refresh()).toEqual({});
    }
    expect(orders.size).toBeGreaterThan(1);
    const ids = (await liveRuleset(sandbox, WEB)).bypass_actors.map((each: Props) => [each.actor_type, each.actor_id]);
    expect(Object.fromEntries(ids)).toEqual({
      Team: await teamId(sandbox, "payments"),
      RepositoryRole: 4,
      OrganizationAdmin: switches.length > 0 ? 1 : null,
      DeployKey: null,
    });
    expect(await stack.preview(repoGuard({ ...program.it![1], bypassActors: bypassActors.toReversed() }))).toEqual({
      it: "same",
    });
  });

  test("stay when they are left out, and a team is followed through a rename", async () => {
    const { sandbox, stack } = await fresh();
    const id = await teamId(sandbox, "payments");
    await stack.up(repoGuard({ bypassActors: [{ team: "payments" }] }));
    await outside(sandbox, "PATCH", "/orgs/acme/teams/payments", { name: "Money" });
    await outside(sandbox, "POST", "/orgs/acme/teams", { name: "payments", privacy: "closed" });
    expect(await stack.refresh()).toEqual({});
    await stack.up(repoGuard({ bypassActors: [{ team: "payments", mode: "exempt" }] }));
    await stack.up(repoGuard({ rules: { deletion: true } }));
    expect((await liveRuleset(sandbox, WEB)).bypass_actors).toEqual([
      { actor_id: id, actor_type: "Team", bypass_mode: "exempt" },
    ]);
  });

  test("an added team is drift to a credential that cannot list teams", async () => {
    const { sandbox, stack } = await fresh();
    await stack.up(repoGuard({ bypassActors: [{ team: "payments" }] }));
    const actor_id = await teamId(sandbox, "interns");
    await editByHand(sandbox, WEB, (live) => live.bypass_actors.push({ actor_type: "Team", actor_id }));
    expect(await stack.refresh({ env: tokenWith(sandbox, { administration: "write" }) })).toEqual({
      it: ["bypassActors"],
    });
    expect(
      stack
        .outputs("it")
        .bypassActors.map(({ team }: Props) => team)
        .sort(),
    ).toEqual([actor_id, "payments"]);
  });
});

describe("whose ruleset it is", () => {
  const body = { name: "guard", enforcement: "active", rules: [{ type: "deletion" }] };
  const refs = { ref_name: { include: ["~DEFAULT_BRANCH"] } };

  test("a repository adopts its own, and not its organization's of the same name", async () => {
    const { sandbox, stack } = await fresh(SETUPS.team);
    const inherited = await outside(sandbox, "POST", ORG, {
      ...body,
      conditions: { ...refs, repository_name: { include: ["~ALL"] } },
    });
    const own = await outside(sandbox, "POST", API, { ...body, conditions: refs });
    expect((await served(sandbox, API)).map(({ id }: Props) => id)).toEqual([inherited.id, own.id]);
    expect(Object.keys((await exported(sandbox)).program)).toEqual([
      'OrgRuleset "guard"',
      'RepoRuleset "guard" in api',
    ]);
    sandbox.clearLog();
    await stack.up({ ...repoGuard({ repository: "api", adopt: true }), other: repoGuard({ adopt: true }).it! });
    await stack.destroy();
    expect(takeWrites(sandbox).sort()).toEqual([
      `DELETE ${API}/${own.id}`,
      expect.stringMatching(`^DELETE ${WEB}`),
      `POST ${WEB}`,
    ]);
    expect(await served(sandbox, `${ORG}/${inherited.id}`)).toEqual(inherited);
  });

  test("an organization does not take its enterprise's for its own", async () => {
    const { sandbox, stack } = await fresh();
    const { id } = await outside(sandbox, "POST", ORG, { ...body, conditions: { ...refs, repository_id: {} } });
    sandbox.state(rulesets).orgs[sandbox.repository("web").orgId]![0]!.source_type = "Enterprise";
    expect((await exported(sandbox)).program).toEqual({});
    await stack.up(orgGuard({ adopt: true }));
    expect((await liveRuleset(sandbox, ORG)).id).not.toBe(id);
  });

  test("a refusal by the plan is no empty list", async () => {
    const { sandbox, stack } = await fresh(SETUPS.free);
    await expect(stack.up(repoGuard({ repository: "api" }))).rejects.toThrow(/plan does not include this/);
    expect(takeWrites(sandbox)).toEqual([]);
    await stack.up(repoGuard());
    await outside(sandbox, "PATCH", "/repos/acme/web", { visibility: "private" });
    await stack.refresh();
    expect([stack.resources.has("it"), stack.announced.at(-1)]).toEqual([
      true,
      expect.stringMatching(/plan does not include/),
    ]);
  });

  test("one that is listed and cannot be read is not gone", async () => {
    const { sandbox, stack } = await fresh();
    await stack.up(repoGuard());
    sandbox.faults.add({
      kind: "status",
      status: 404,
      path: "/repos/{owner}/{repo}/rulesets/{ruleset_id}",
      times: "always",
    });
    await expect(stack.refresh()).rejects.toThrow(/404/);
  });

  test("of two with one name, the older is exported and adopted, and a lost answer makes no third", async () => {
    const { sandbox, stack } = await fresh({ switches: ["rulesetNamesMayRepeat"] });
    sandbox.faults.add({ kind: "drop", when: "after", method: "POST", path: WEB });
    await stack.up(repoGuard());
    await outside(sandbox, "POST", WEB, { ...body, conditions: refs });
    const { program, gaps } = await exported(sandbox);
    expect(gaps).toEqual([expect.stringMatching(/has the same name/)]);
    sandbox.clearLog();
    await new Stack(sandbox).up(program);
    expect([takeWrites(sandbox), (await served(sandbox, WEB)).length]).toEqual([[], 2]);
  });
});

describe("nothing is unprotected during a change", () => {
  test("a new name, target and rules are one request", async () => {
    const { sandbox, stack } = await fresh();
    await stack.up(repoGuard({ repository: "api", rules: { deletion: true } }));
    const { id } = await liveRuleset(sandbox, API);
    sandbox.clearLog();
    const rules = { maxFileSize: { maxFileSize: 5 } };
    await stack.up(repoGuard({ repository: "api", name: "small", target: "push", conditions: undefined, rules }));
    expect(takeWrites(sandbox)).toEqual([`PUT ${API}/${id}`]);
    expect(await liveRuleset(sandbox, API, "small")).toMatchObject({
      id,
      target: "push",
      rules: [{ type: "max_file_size" }],
    });
    expect(await stack.refresh()).toEqual({});
  });

  test("a move to another repository creates first", async () => {
    const { sandbox, stack } = await fresh();
    await stack.up(repoGuard());
    const { id } = await liveRuleset(sandbox, WEB);
    sandbox.clearLog();
    expect(await stack.up(repoGuard({ repository: "api" }))).toEqual({ it: "replace" });
    expect(takeWrites(sandbox)).toEqual([`POST ${API}`, `DELETE ${WEB}/${id}`]);
  });

  test.each([
    ["RepoRuleset", repoGuard().it![1], `${WEB}/{id}`],
    ["BranchProtection", { repository: "web", pattern: "main" }, "/repos/acme/web/branches/main/protection"],
  ])("a %s outlasts a successor that fails, even if the run goes on", async (kind, inputs, path) => {
    const { sandbox, stack } = await fresh();
    await stack.up({ old: [kind, inputs] });
    const url = path.replace("{id}", (await liveRuleset(sandbox, WEB))?.id);
    const up = stack.up(orgGuard({ bypassActors: [{ team: "nowhere" }] }), { continueOnError: true });
    await expect(up).rejects.toThrow(/it was kept/);
    expect(await served(sandbox, url)).toBeDefined();
    await stack.up(orgGuard());
    expect(await served(sandbox, url)).toBeUndefined();
  });
});

describe("what the program does not say", () => {
  test("unknown rules, parameters, conditions and actors are no drift, and survive writes", async () => {
    const { sandbox, stack } = await fresh();
    sandbox.state(rulesets).newerTypes.push("secret_scanning", "Robot");
    const declared = (count: number, more: Props = {}) =>
      repoGuard({
        bypassActors: [],
        rules: { deletion: true, pullRequest: { requiredApprovingReviewCount: count } },
        ...more,
      });
    await stack.up(declared(1));
    const robot = { actor_type: "Robot", actor_id: 9, bypass_mode: "always" };
    const reviewer = { file_patterns: ["*"], minimum_approvals: 1, reviewer: { id: 9, type: "Robot" } };
    const newer = {
      newer_2fa: { app: "x", ipRange: null },
      require_code_owner_review: true,
      required_reviewers: [reviewer],
    };
    await editByHand(sandbox, WEB, (live) => {
      Object.assign(live.byType.pull_request, newer);
      live.rules.find(({ type }: Props) => type === "deletion").parameters = { newer_days: 3 };
      live.rules.push({ type: "secret_scanning", parameters: { newer_level: 2 } });
      live.bypass_actors.push(robot);
      live.conditions.newer_condition = { include: ["monday"] };
    });
    expect(await stack.refresh()).toEqual({});
    expect((await exported(sandbox)).gaps).toEqual([]);

    await stack.up(declared(2, { bypassActors: [{ role: "admin" }], conditions: { refName: { include: ["~ALL"] } } }));
    const live = await liveRuleset(sandbox, WEB);
    expect(live.byType).toMatchObject({
      secret_scanning: { newer_level: 2 },
      deletion: { newer_days: 3 },
      pull_request: { ...newer, required_approving_review_count: 2 },
    });
    expect(live.bypass_actors).toEqual(expect.arrayContaining([robot, expect.objectContaining({ actor_id: 5 })]));
    expect(live.conditions).toEqual({
      ref_name: { include: ["~ALL"], exclude: [] },
      newer_condition: { include: ["monday"] },
    });
  });

  test("a check without an App takes any source, and an ignored path keeps its value", async () => {
    const { sandbox, stack } = await fresh();
    const ignoreChanges = ["rules.pullRequest.requiredApprovingReviewCount"];
    const withCheck = (check: Props) =>
      repoGuard(
        {
          rules: {
            pullRequest: { requiredApprovingReviewCount: 1 },
            requiredStatusChecks: { requiredStatusChecks: [check] },
          },
        },
        { ignoreChanges },
      );
    await stack.up(withCheck({ context: "ci", app: "github-actions" }));
    await editByHand(sandbox, WEB, ({ byType }) => (byType.pull_request.required_approving_review_count = 3));
    await stack.up(withCheck({ context: "ci" }));
    const { byType } = await liveRuleset(sandbox, WEB);
    expect(byType.required_status_checks.required_status_checks).toEqual([{ context: "ci" }]);
    expect(byType.pull_request.required_approving_review_count).toBe(3);
  });

  test.each([[[]], [["rulesetKeepsUpdateParameter"]]])(
    "the parameter of update counts in a fork (%j)",
    async (switches) => {
      const { sandbox, stack } = await fresh({ switches });
      sandbox.addRepository("copy", { forkOf: "web" });
      const rules = { update: { updateAllowsFetchAndMerge: true } };
      await stack.up({ ...repoGuard({ rules }), fork: repoGuard({ repository: "copy", rules }).it! });
      expect(await stack.refresh()).toEqual({});
      await editByHand(sandbox, "/repos/acme/copy/rulesets", (live) => (live.rules = [{ type: "update" }]));
      expect(await driftedPaths(stack)).toEqual(["rules.update.updateAllowsFetchAndMerge"]);
    },
  );
});

test("names become ids, and an export gives them back", async () => {
  const { sandbox, stack } = await fresh();
  const bot = install(sandbox, "bot");
  const rules = {
    pullRequest: {
      requiredReviewers: [{ team: "billing", filePatterns: ["b/*", "!a"], minimumApprovals: 1 }],
      dismissalRestriction: { enabled: true, allowedActors: [{ app: "bot" }] },
    },
    requiredStatusChecks: { requiredStatusChecks: [{ context: "ci", app: "bot" }] },
    workflows: { workflows: [{ repository: "docs", path: ".github/workflows/ci.yml" }] },
  };
  const inputs = {
    conditions: { ...ON_DEFAULT, repositories: ["api"] },
    bypassActors: [{ user: "sandbox-admin" }],
    rules,
  };
  await stack.up(orgGuard(inputs));
  expect(await liveRuleset(sandbox, ORG)).toMatchObject({
    conditions: { repository_id: { repository_ids: [sandbox.repository("api").id] } },
    byType: {
      pull_request: {
        required_reviewers: [
          { file_patterns: ["b/*", "!a"], reviewer: { id: await teamId(sandbox, "billing"), type: "Team" } },
        ],
        dismissal_restriction: { allowed_actors: [{ id: bot.id, type: "IntegrationInstallation" }] },
      },
      required_status_checks: { required_status_checks: [{ integration_id: appOf(bot).id }] },
      workflows: { workflows: [{ repository_id: sandbox.repository("docs").id }] },
    },
  });
  expect(Object.values((await exported(sandbox)).program)).toMatchObject([["OrgRuleset", inputs]]);
  await outside(sandbox, "PATCH", "/repos/acme/docs", { name: "manual" });
  expect(await stack.refresh()).toEqual({});
});

test("a refresh costs one request for each ruleset, and names them from shared lists", async () => {
  const { sandbox, stack } = await fresh();
  const names = ["a", "b", "c"];
  await stack.up(
    Object.fromEntries(names.map((name) => [name, repoGuard({ name, bypassActors: [{ team: "payments" }] }).it!])),
  );
  sandbox.clearLog();
  await stack.refresh();
  expect(sandbox.requests.filter(({ path }) => /rulesets|teams/.test(path))).toHaveLength(names.length);
});

describe("bad input", () => {
  const tags = { target: "tag", conditions: { refName: { include: ["~ALL"] } } };

  test.each<[Program, RegExp]>([
    [repoGuard({ ...tags, rules: { pullRequest: {} } }), /rules\.pullRequest: does not fit the target tag.*branch/],
    [repoGuard({ rules: { maxFileSize: { maxFileSize: 1 } } }), /rules\.maxFileSize: does not fit.*push/],
    [repoGuard({ target: "push" }), /conditions\.refName: does not fit/],
    [repoGuard({ conditions: undefined }), /conditions\.refName: is required/],
    [
      repoGuard({ conditions: { refName: { include: ["~ALL", "main"] } } }),
      /refName\.include\.1: must start with refs\/heads/,
    ],
    [repoGuard({ target: "tag" }), /refName\.include\.0: must start with refs\/tags/],
    [repoGuard({ conditions: EVERYWHERE }), /conditions\.repositoryName: is not a known key/],
    [repoGuard({ rules: { pullRequests: {} } }), /rules\.pullRequests: is not a known key.*pullRequest/],
    [
      repoGuard({ rules: { pullRequest: { requiredApprovingReviewCount: 11 } } }),
      /rules\.pullRequest\.requiredApprovingReviewCount:/,
    ],
    [repoGuard({ ...tags, bypassActors: [{ team: "a", mode: "pull_request" }] }), /bypassActors\.0\.mode: can be/],
    [repoGuard({ bypassActors: [{ deployKeys: true, mode: "pull_request" }] }), /bypassActors\.0\.mode: .*deploy key/],
    [repoGuard({ bypassActors: [{ team: "a" }, { role: "triage" }] }), /bypassActors\.1\.role: cannot bypass/],
    [repoGuard({ bypassActors: [{ team: "a" }, { team: "A", mode: "exempt" }] }), /bypassActors\.1: is the same actor/],
    [repoGuard({ bypassActors: [{ team: "a", app: "b" }] }), /bypassActors\.0\.(app|team): is not a known key/],
    [orgGuard({ conditions: ON_DEFAULT }), /conditions: needs exactly one of/],
    [orgGuard({ conditions: { ...EVERYWHERE, repositories: ["web"] } }), /conditions: needs exactly one of/],
    [orgGuard({ rules: { mergeQueue: {} } }), /rules\.mergeQueue: is not a known key/],
  ])("%# fails at preview, with its path", async (program, reason) => {
    const { sandbox, stack } = await fresh();
    await expect(stack.preview(program)).rejects.toThrow(reason);
    expect(sandbox.requests).toEqual([]);
  });

  const byProperty = (name: string) =>
    orgGuard({ conditions: { ...ON_DEFAULT, repositoryProperty: { include: [{ name, propertyValues: ["gold"] }] } } });

  test.each<[Program, RegExp]>([
    [
      repoGuard({ bypassActors: [{ role: "admin" }, { app: "github-actions" }] }),
      /bypassActors\.1: only an App that is installed/,
    ],
    [repoGuard({ bypassActors: [{ team: "hidden" }] }), /bypassActors\.0: a secret team/],
    [repoGuard({ bypassActors: [{ team: "nowhere" }] }), /bypassActors: unknown team "nowhere"/],
    [
      repoGuard({ rules: { requiredStatusChecks: { requiredStatusChecks: [{ context: "a", app: "no" }] } } }),
      /unknown app "no"/,
    ],
    [repoGuard({ target: "push", conditions: undefined }), /target: only a private or internal/],
    [orgGuard({ conditions: { ...ON_DEFAULT, repositories: ["nowhere"] } }), /unknown repository "nowhere"/],
    [byProperty("teir"), /repositoryProperty\.include\.0\.name: the organization has no such/],
  ])("%# fails in a plan, and before any write", async (program, reason) => {
    const { sandbox, stack } = await fresh();
    await outside(sandbox, "POST", "/orgs/acme/teams", { name: "hidden", privacy: "secret" });
    sandbox.clearLog();
    expect(await stack.forecast(program)).toMatchObject([
      { write: { doubt: { is: "failure", reason: expect.stringMatching(reason) } } },
    ]);
    await expect(stack.up(program)).rejects.toThrow(reason);
    expect(takeWrites(sandbox)).toEqual([]);
  });

  test("a property that the run defines first is no failure", async () => {
    const { stack } = await fresh();
    const program: Program = {
      tier: ["OrgProperty", { name: "tier", valueType: "string" }],
      it: ["OrgRuleset", byProperty("tier").it![1], { dependsOn: ["tier"] }],
    };
    expect((await stack.forecast(program)).map(({ write }) => write?.doubt?.is)).toEqual([undefined, "pending"]);
    expect(await stack.up(program)).toEqual({ tier: "create", it: "create" });
  });

  test.each([
    [{ enforcement: "evaluate" }, /Enterprise plan to have enforcement "evaluate"/],
    [
      { rules: { branchNamePattern: { operator: "contains", pattern: "a" } } },
      /Enterprise plan to have rules\.branchNamePattern/,
    ],
  ])("%j says which plan it needs", async (inputs, reason) => {
    await expect((await fresh(SETUPS.team)).stack.up(repoGuard(inputs))).rejects.toThrow(reason);
  });

  test("what only the cloud has says so on a server", async () => {
    const { stack } = await fresh(SETUPS.server);
    const up = stack.up(repoGuard({ bypassActors: [{ role: "admin", mode: "exempt" }], rules: { codeCoverage: {} } }));
    await expect(up).rejects.toThrow(/may lack rules\.codeCoverage and bypassActors\.0\.mode "exempt"/);
  });
});
