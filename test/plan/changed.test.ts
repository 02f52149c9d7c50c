import { describe, expect, test } from "vitest";
import { auditPlan, policyFor } from "../../gitops/audit/plan";
import { lookUpDetails } from "../../gitops/plan/details";
import { forecastPlan } from "../../gitops/plan/lookup";
import { planOf } from "../../gitops/plan/plan";
import { parsePreview } from "../../gitops/plan/preview";
import { refreshChanged } from "../../gitops/plan/refresh";
import { reportOf } from "../../gitops/plan/report";
import { Progress } from "../../gitops/progress";
import { parseStack } from "../../gitops/stacks";
import { loadPolicy } from "../../policy/load";
import { TYPE_PREFIX } from "../../provider/kind";
import type { Sandbox } from "../../sandbox";
import { inEveryFormat, scratchFolder } from "../drift/support";
import { openSandbox, outside, sessionOn } from "../support/sandbox";
import { type Program, type Props, Stack } from "../support/stack";

const VARIABLES = "/orgs/acme/actions/variables";
const urnOf = (kind: string, name: string) => `urn:pulumi:dev::test::${TYPE_PREFIX}${kind}::${name}`;

/** The report of `charter plan`, with the in-process stack for the engine. The log holds only the plan's own requests. */
async function planned(
  stack: Stack,
  program: Program,
  refresh: "changed" | "all",
  rules?: { all?: boolean; newOnly?: boolean },
) {
  const { sandbox } = stack;
  const state = await parseStack(JSON.stringify(stack.export()), "state.json");
  const engine = new Stack(sandbox);
  for (const entry of stack.resources) engine.resources.set(...entry);
  if (refresh === "all") await engine.refresh();
  const [steps, resourcePlans]: [Props[], Props] = [[], {}];
  for (const { op, name, kind, news, olds } of await engine.steps(program)) {
    const [urn, type] = [urnOf(kind!.name, name), TYPE_PREFIX + kind!.name];
    const oldState = olds && { urn, type, custom: true, inputs: engine.resources.get(name)!.inputs, outputs: olds };
    steps.push({ op, urn, oldState, newState: news && { urn, type, custom: true, inputs: news } });
    resourcePlans[urn] = { steps: [op] };
  }
  sandbox.clearLog();
  const session = sessionOn(sandbox, { isSparing: refresh === "changed" });
  const preview = parsePreview(JSON.stringify({ steps }), JSON.stringify({ resourcePlans }));
  const previewed = planOf({ stack: state, session }, preview, refresh === "all");
  const { plan, verdict } = refresh === "all" ? { plan: previewed, verdict: {} } : await refreshChanged(previewed);
  const forecasts = await forecastPlan(plan);
  const policy = rules && policyFor(plan, await loadPolicy(undefined, scratchFolder()), rules.all, new Progress());
  const audit = policy ? [await auditPlan(plan, forecasts, policy, rules.newOnly)] : [];
  return reportOf(plan, forecasts, await lookUpDetails(plan, forecasts), [verdict, ...audit]);
}

function edited(program: Program, name: string, inputs: Props): Program {
  const [kind, before, options] = program[name]!;
  return { ...program, [name]: [kind, { ...before, ...inputs }, options] };
}

const without = (program: Program, name: string) =>
  Object.fromEntries(Object.entries(program).filter(([key]) => key !== name));
const asked = ({ requests }: Sandbox) => requests.map(({ path, query }) => `${path}?${new URLSearchParams(query)}`);

test.each([{}, { all: true, newOnly: true }])(
  "one changed line in a whole organization takes at most 25 requests, with the policy %j",
  async (rules) => {
    const sandbox = await openSandbox({ repositories: 1000 });
    for (let i = 0; i < 1500; i++) sandbox.addMember(`user-${i}`);
    for (let i = 0; i < 200; i++) sandbox.addTeam(`team-${i}`);
    const repository = "repo-0500";
    const tiers = Array.from({ length: 30 }, (_, i) => [
      `tier-${i}`,
      ["RepoVariable", { repository: `repo-0${100 + i}`, name: "TIER", value: "1" }],
    ]);
    // Rules judge these, so they would be read if the untouched resources were.
    const workflows = Array.from({ length: 30 }, (_, i) => [
      `workflows-${i}`,
      ["RepoWorkflowPermissions", { repository: `repo-0${100 + i}`, defaultWorkflowPermissions: "write" }],
    ]);
    const program: Program = {
      ...Object.fromEntries([...tiers, ...workflows]),
      repo: ["Repository", { name: repository, description: "Books", allowSquashMerge: true, adopt: true }],
      access: [
        "RepoAccess",
        { repository, teams: { write: ["team-1"], read: ["team-2"] }, users: { read: ["user-1"] } },
      ],
      protection: ["BranchProtection", { repository, pattern: "main", enforceAdmins: true }],
      team: ["Team", { name: "team-3", description: "Three", parent: "team-4", adopt: true }],
      mates: ["TeamMembers", { team: "team-1", maintainers: ["user-2"], members: ["user-3", "user-4"] }],
      secret: ["OrgSecret", { name: "KEY", value: "hush", visibility: "selected", repositories: ["repo-0001"] }],
    };
    const stack = new Stack(sandbox);
    await stack.up(program);
    sandbox.clock.advance(120_000);

    const changes: Record<string, Program> = {
      repo: edited(program, "repo", { description: "Ledger" }),
      access: edited(program, "access", { teams: { write: ["team-1", "team-9"], read: ["team-2"] } }),
      "access for a user": edited(program, "access", { users: { read: ["user-1", "user-9"] } }),
      protection: edited(program, "protection", { enforceAdmins: false }),
      team: edited(program, "team", { parent: "team-5" }),
      mates: edited(program, "mates", { members: ["user-3", "user-4", "user-5"] }),
      secret: edited(program, "secret", { repositories: ["repo-0001", "repo-0002"] }),
      "tier-7": edited(program, "tier-7", { value: "2" }),
      "tier-8 removed": without(program, "tier-8"),
      "tier added": { ...program, tier: ["RepoVariable", { repository, name: "TIER", value: "1" }] },
      "new repository": { ...program, new: ["Repository", { name: "brand-new" }] },
    };
    for (const [what, next] of Object.entries(changes)) {
      const report = await planned(stack, next, "changed", rules);
      const requests = asked(sandbox);
      expect
        .soft(
          report.findings.map(({ subject }) => subject.name),
          what,
        )
        .toContain(what.split(" ")[0]);
      expect
        .soft([report.notChecked, report.findings.filter(({ rule }) => rule.id === "would-fail")], what)
        .toEqual([[], []]);
      expect.soft(requests.length, `${what}: ${requests.join("\n")}`).toBeLessThanOrEqual(25);
      const listings = requests.filter((each) =>
        /^\/orgs\/acme\/(repos|teams|members)\?(?!.*role=admin).*per_page=100/.test(each),
      );
      expect.soft(listings, what).toEqual([]);
    }
  },
);

describe("for what it touches, it says what a full refresh says", () => {
  const program: Program = {
    edited: ["OrgVariable", { name: "EDITED", value: "1", visibility: "private" }],
    gone: ["OrgVariable", { name: "GONE", value: "1" }],
    dropped: ["OrgVariable", { name: "DROPPED", value: "1" }],
    ignoring: ["OrgVariable", { name: "IGNORING", value: "1", visibility: "private" }, { ignoreChanges: ["value"] }],
    masked: ["OrgVariable", { name: "MASKED", value: "hush-old", visibility: "private" }, { masked: ["value"] }],
    mates: ["TeamMembers", { team: "core", members: ["ana"], exclusive: true }],
    tier: ["RepoVariable", { repository: "web", name: "TIER", value: "1" }],
    aside: ["OrgVariable", { name: "ASIDE", value: "1" }],
  };

  async function deployed() {
    const sandbox = await openSandbox();
    for (const login of ["ana", "bo", "cy"]) sandbox.addMember(login);
    sandbox.addTeam("core");
    const stack = new Stack(sandbox);
    await stack.up(program);
    sandbox.clock.advance(120_000);
    return { sandbox, stack };
  }

  test("of edits, deletions, ignored paths, secrets and sets", async () => {
    const { sandbox, stack } = await deployed();
    for (const name of ["EDITED", "IGNORING", "MASKED", "ASIDE"])
      await outside(sandbox, "PATCH", `${VARIABLES}/${name}`, { value: name === "MASKED" ? "hush-live" : "theirs" });
    for (const name of ["GONE", "DROPPED"]) await outside(sandbox, "DELETE", `${VARIABLES}/${name}`);
    await outside(sandbox, "PUT", "/orgs/acme/teams/core/memberships/cy", {});
    let next = without(edited(program, "mates", { members: ["ana", "bo"] }), "dropped");
    for (const name of ["edited", "gone", "ignoring", "masked"]) next = edited(next, name, { visibility: "all" });

    const full = await planned(stack, next, "all");
    const report = await planned(stack, next, "changed");
    const unmasked = ({ findings }: typeof full) =>
      findings.filter(({ subject }) => !["aside", "masked"].includes(subject.name!));
    expect(unmasked(report)).toEqual(unmasked(full));
    const of = (name: string) => report.findings.find(({ subject }) => subject.name === name);
    expect(of("edited")!.changes).toContainEqual(
      expect.objectContaining({ before: "theirs", after: "1", reverts: true }),
    );
    expect(of("masked")!.changes).toContainEqual(
      expect.objectContaining({ field: "value", secret: true, reverts: true }),
    );
    expect(of("gone")).toMatchObject({ rule: { id: "create" }, details: { reverts: true } });
    expect([of("aside"), of("dropped")]).toEqual([undefined, undefined]);
    expect(report.notes.join()).toContain("2 of 8 were not");
    expect(inEveryFormat(report)).not.toContain("hush-");
  });

  test("of the policy's findings", async () => {
    const { sandbox, stack } = await deployed();
    await outside(sandbox, "PUT", "/repos/acme/web/collaborators/ana", { permission: "admin" });
    await outside(sandbox, "POST", "/orgs/acme/rulesets", {
      name: "elsewhere",
      enforcement: "active",
      conditions: {
        ref_name: { include: ["~DEFAULT_BRANCH"], exclude: [] },
        repository_id: { repository_ids: [sandbox.addRepository("guarded").id] },
      },
      rules: [{ type: "deletion" }, { type: "non_fast_forward" }],
    });
    sandbox.addUser("guest");
    const next: Program = {
      ...program,
      fresh: ["Repository", { name: "fresh", visibility: "public" }],
      guarded: ["Repository", { name: "guarded", adopt: true }],
      access: ["RepoAccess", { repository: "web", users: { admin: ["bo", "guest"] } }],
      protection: ["BranchProtection", { repository: "web", pattern: "main", allowForcePushes: true }],
    };
    const violations = async (refresh: "all" | "changed") =>
      (await planned(stack, next, refresh, { all: true, newOnly: false })).findings
        .map(({ rule, subject, message }) => `${rule.id} ${subject.label}: ${message}`)
        .sort();
    const full = await violations("all");
    expect(full.join("\n")).toMatch(/default-branch-unprotected .*fresh/);
    expect(full.filter((line) => /outside/.test(line)).join()).toMatch(/^(?!.*\b(bo|ana)\b).*guest/);
    expect(await violations("changed")).toEqual(full);
  });

  test("of a branch whose other ruleset was changed by hand, and of a repository whose team grows", async () => {
    const { sandbox, stack } = await deployed();
    sandbox.addMember("di");
    const conditions = { refName: { include: ["~DEFAULT_BRANCH"] } };
    const before: Program = {
      ...edited(program, "mates", { members: ["ana", "bo", "cy"] }),
      docs: ["Repository", { name: "docs", adopt: true }],
      access: ["RepoAccess", { repository: "docs", teams: { admin: ["core"] } }],
      classic: ["BranchProtection", { repository: "web", pattern: "main" }],
      trial: [
        "RepoRuleset",
        { repository: "web", name: "t", enforcement: "evaluate", conditions, rules: { deletion: true } },
      ],
    };
    await stack.up(before);
    await outside(sandbox, "PUT", `/repos/acme/web/rulesets/${stack.resources.get("trial")!.id}`, {
      enforcement: "active",
    });
    const next = without(edited(before, "mates", { members: ["ana", "bo", "cy", "di"] }), "classic");
    const { findings } = await planned(stack, next, "changed", { all: true, newOnly: true });
    expect(findings.map(({ rule, subject }) => `${rule.id} ${subject.label}`)).toEqual(
      expect.arrayContaining([
        'default-branch-unprotected DefaultBranch "main" in web',
        'too-many-repository-admins Repository "docs"',
      ]),
    );
  });

  test("of a second resource for an object, under its repository's new name", async () => {
    const { sandbox, stack } = await deployed();
    await outside(sandbox, "PATCH", "/repos/acme/web", { name: "site" });
    const twin: Program = { twin: ["RepoVariable", { repository: "site", name: "TIER", value: "2", adopt: true }] };
    const { findings } = await planned(stack, { ...program, ...twin }, "changed");
    expect(findings).toMatchObject([{ rule: { id: "would-fail" }, message: expect.stringContaining("same object") }]);
  });

  test("and what it cannot read is not checked", async () => {
    const { sandbox, stack } = await deployed();
    sandbox.faults.add({ kind: "status", status: 403, path: /\/repos\/acme\/web\/actions/, times: "always" });
    const { notChecked } = await planned(stack, edited(program, "tier", { value: "2" }), "changed");
    expect(notChecked.map(({ reason }) => reason)).toContainEqual(
      expect.stringContaining("An outside edit of it would not show"),
    );
  });
});
