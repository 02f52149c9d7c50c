import { describe, expect, test } from "vitest";
import { shippedRules } from "../../policy";
import { UNKNOWN } from "../../provider/compare";
import { getOrg } from "../../sandbox/model/accounts";
import { orgRulesetsOf } from "../../sandbox/routes/rulesets/store";
import { openSandbox, outside } from "../support/sandbox";
import type { Program, Props } from "../support/stack";
import { addRuleset, auditOnly, protect, STRICT_RULES, uncheckedRules } from "./full-support";
import { deployed, judged } from "./plan-support";
import { found } from "./support";

const IDS = shippedRules.filter(({ kinds }) => kinds.includes("DefaultBranch")).map(({ id }) => id);
const UNPROTECTED = "default-branch-unprotected";
const rulesBroken = async (sandbox: Parameters<typeof auditOnly>[0], env = {}) => {
  const report = await auditOnly(sandbox, IDS, env, ["api"]);
  return [...Object.keys(report.counts).sort(), ...uncheckedRules(report).map((id) => `? ${id}`)];
};

describe("an audit", () => {
  test("gives an unprotected branch one finding", async () => {
    expect(found(await auditOnly(await openSandbox(), IDS))).toEqual([
      `${UNPROTECTED} DefaultBranch "main" in api`,
      `${UNPROTECTED} DefaultBranch "main" in web`,
      `${UNPROTECTED} DefaultBranch "master" in docs`,
    ]);
  });

  test.each([
    ["only evaluates", STRICT_RULES, { enforcement: "evaluate" }],
    ["has no rules", [], {}],
    [
      "is for other branches",
      STRICT_RULES,
      { conditions: { ref_name: { include: ["refs/heads/release/*"], exclude: [] } } },
    ],
    [
      "excludes the repository",
      STRICT_RULES,
      { conditions: { repository_name: { include: ["~ALL"], exclude: ["api"] } } },
    ],
  ])("does not count a ruleset that %s", async (_, rules, settings) => {
    const sandbox = await openSandbox();
    await addRuleset(sandbox, rules, settings);
    expect(await rulesBroken(sandbox)).toEqual([UNPROTECTED]);
  });

  test.each([true, false])("adds up classic protection and rulesets, with GraphQL: %s", async (graphql) => {
    const sandbox = await openSandbox({ graphql });
    await protect(sandbox, "api", {
      enforce_admins: true,
      required_linear_history: true,
      restrictions: { users: [], teams: [] },
    });
    await addRuleset(
      sandbox,
      STRICT_RULES.filter(({ type }) => type === "pull_request"),
    );
    expect(await rulesBroken(sandbox)).toEqual(["checks-not-required", "unsigned-commits-allowed"]);
    await addRuleset(
      sandbox,
      STRICT_RULES.filter(({ type }) => /signatures|checks/.test(type)),
      { repository: "api" },
    );
    expect(await rulesBroken(sandbox)).toEqual([]);
  });

  test("calls admins exempt only from what nothing else holds them to", async () => {
    const sandbox = await openSandbox();
    await protect(sandbox, "api", { enforce_admins: false });
    const { id } = await addRuleset(sandbox, STRICT_RULES);
    expect(await rulesBroken(sandbox)).toEqual([]);
    const bypass_actors = [{ actor_type: "RepositoryRole", actor_id: 5, bypass_mode: "always" }];
    await outside(sandbox, "PUT", `/orgs/acme/rulesets/${id}`, { bypass_actors });
    expect(await rulesBroken(sandbox)).toEqual(["admins-exempt"]);
  });

  test("follows a custom property and its default, without asking each branch", async () => {
    const sandbox = await openSandbox();
    await outside(sandbox, "PUT", "/orgs/acme/properties/schema/tier", {
      value_type: "string",
      required: true,
      default_value: "gold",
    });
    await outside(sandbox, "PATCH", "/repos/acme/docs/properties/values", {
      properties: [{ property_name: "tier", value: "tin" }],
    });
    const repository_property = { include: [{ name: "tier", property_values: ["gold"] }], exclude: [] };
    await addRuleset(sandbox, STRICT_RULES, { conditions: { repository_property } });
    sandbox.clearLog();
    expect(found(await auditOnly(sandbox, IDS))).toEqual([`${UNPROTECTED} DefaultBranch "master" in docs`]);
    const asked = (part: RegExp) => sandbox.requests.filter(({ path }) => part.test(path)).length;
    expect([asked(/rules\/branches/), asked(/^\/orgs\/acme\/rulesets/), asked(/properties\/values/)]).toEqual([
      0, 2, 1,
    ]);
  });

  test.each(["a read-only credential", "a ruleset of the enterprise"])("asks the branch, given %s", async (cause) => {
    const sandbox = await openSandbox();
    await addRuleset(sandbox, STRICT_RULES);
    const permissions = { administration: "read", metadata: "read", organization_administration: "read" } as const;
    const CHARTER_TOKEN = sandbox.addToken({ token: "github_pat_reader", sort: "fine-grained", permissions });
    if (cause.includes("enterprise"))
      orgRulesetsOf(sandbox.world, getOrg(sandbox.world).id)[0]!.source_type = "Enterprise";
    expect(await rulesBroken(sandbox, cause.includes("enterprise") ? {} : { CHARTER_TOKEN })).toEqual([
      "? admins-exempt",
    ]);
  });

  test("passes what a ruleset gives, and leaves open what a hidden classic rule might", async () => {
    const sandbox = await openSandbox();
    await addRuleset(sandbox, [{ type: "deletion" }]);
    const CHARTER_TOKEN = sandbox.addToken({
      token: "github_pat_narrow",
      sort: "fine-grained",
      permissions: { metadata: "read" },
    });
    const open = IDS.filter((id) => ![UNPROTECTED, "default-branch-deletable"].includes(id));
    expect(await rulesBroken(sandbox, { CHARTER_TOKEN })).toEqual(open.sort().map((id) => `? ${id}`));
  });
});

describe("a plan", () => {
  const refName = { include: ["~DEFAULT_BRANCH"] };
  const rules = { deletion: true, nonFastForward: true, pullRequest: { requiredApprovingReviewCount: 1 } };
  const house = (conditions: Props = { repositoryName: { include: ["~ALL"] } }): Program => ({
    house: ["OrgRuleset", { name: "House", conditions: { refName, ...conditions }, rules }],
  });
  const HIGH = [UNPROTECTED, "force-pushes-allowed", "review-not-required"];
  const high = async (...args: Parameters<typeof judged>) =>
    (await judged(...args))
      .filter((line) => HIGH.some((id) => line.split(/[ ,]/).includes(id)))
      .map((line) => line.replace(/ DefaultBranch "\w+" in/, ""));

  test("stops a new repository that nothing would protect", async () => {
    const { stack } = await deployed();
    const ledger: [string, Props] = ["Repository", { name: "ledger" }];
    const classic = (inputs: Props): [string, Props] => [
      "BranchProtection",
      { repository: "ledger", pattern: "ma*", ...inputs },
    ];
    expect(await high(stack, { ledger })).toEqual([`${UNPROTECTED} ledger`]);
    expect(await high(stack, { ledger, rule: classic({}) })).toEqual(["review-not-required ledger"]);
    expect(await high(stack, { ledger, rule: classic({ requiredPullRequestReviews: {} }) })).toEqual([]);
    expect(await high(stack, { ledger, ...(house() as object) })).toEqual([]);
    for (const unknown of [{ repository: UNKNOWN }, { allowForcePushes: UNKNOWN }])
      expect(await high(stack, { ledger, rule: classic(unknown) })).toEqual([
        expect.stringMatching(/^\? .*unprotected.* ledger/),
      ]);
  });

  test("leaves nothing unchecked about a new repository", async () => {
    const { stack } = await deployed(house());
    const lines = await judged(stack, { ledger: ["Repository", { name: "ledger", deleteBranchOnMerge: true }] });
    expect(lines.filter((line) => !line.includes("DefaultBranch"))).toEqual([]);
    expect(lines.filter((line) => line.startsWith("?"))).toEqual([]);
  });

  test("stops the removal or the weakening of a classic rule, unless a ruleset makes up for it", async () => {
    const { sandbox, stack } = await deployed({
      rule: [
        "BranchProtection",
        { repository: "api", pattern: "main", requiredPullRequestReviews: { requiredApprovingReviewCount: 1 } },
      ],
    });
    expect(await high(stack, {})).toEqual([]);
    expect(await high(stack, { rule: { allowForcePushes: true } })).toEqual(["force-pushes-allowed api"]);
    expect(await high(stack, { rule: { requiredPullRequestReviews: undefined } })).toEqual([]);
    expect(await high(stack, { rule: { pattern: "develop" } })).toEqual([`${UNPROTECTED} api`]);
    expect(await high(stack, { rule: null })).toEqual([`${UNPROTECTED} api`]);
    await addRuleset(sandbox, STRICT_RULES);
    expect(await judged(stack, { rule: null })).toEqual([]);
  });

  test("judges undeclared repositories only by what the organization's ruleset stops giving them", async () => {
    const { sandbox, stack } = await deployed(house());
    await protect(sandbox, "web");
    const all = (changes: Parameters<typeof judged>[1]) =>
      judged(stack, changes).then((lines) => lines.map((line) => line.replace(/ DefaultBranch "\w+" in/, "")).sort());
    expect(await all({})).toEqual([]);
    expect(await all({ house: { rules: { ...rules, nonFastForward: false } } })).toEqual([
      "force-pushes-allowed api",
      "force-pushes-allowed docs",
    ]);
    expect(
      await all({ house: { conditions: { refName, repositoryName: { include: ["~ALL"], exclude: ["api"] } } } }),
    ).toEqual([`${UNPROTECTED} api`]);
    expect(await all({ house: null })).toEqual([
      `${UNPROTECTED} api`,
      `${UNPROTECTED} docs`,
      "review-not-required web",
    ]);
    expect(await all({ house: { bypassActors: [{ orgAdmins: true, mode: "always" }] } })).toEqual([
      "admins-exempt api",
      "admins-exempt docs",
      "admins-exempt web",
      "ruleset-can-be-bypassed house",
    ]);
  });

  test("sees a repository leave a ruleset by a rename or by a property", async () => {
    const named = await deployed({
      ...house({ repositoryName: { include: ["api*"] } }),
      api: ["Repository", { name: "api" }],
    });
    expect(await high(named.stack, { api: { name: "api-v2" } })).toEqual([]);
    expect(await high(named.stack, { api: { name: "gateway" } })).toEqual([`${UNPROTECTED} gateway`]);
    expect(await high(named.stack, { api: { name: "gateway", archived: true } })).toEqual([]);

    const { stack } = await deployed({ tier: ["OrgProperty", { name: "tier", valueType: "string" }] });
    await stack.up({
      tier: ["OrgProperty", { name: "tier", valueType: "string" }],
      ...house({ repositoryProperty: { include: [{ name: "tier", propertyValues: ["gold"] }] } }),
      values: ["RepoProperties", { repository: "api", properties: { tier: "gold" } }],
    });
    expect(await high(stack, {})).toEqual([]);
    expect(await high(stack, { values: { properties: { tier: "tin" } } })).toEqual([`${UNPROTECTED} api`]);
    expect(await high(stack, { values: { properties: {} } })).toEqual([`${UNPROTECTED} api`]);
  });
});
