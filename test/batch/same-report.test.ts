import { expect, test } from "vitest";
import { takeInventory } from "../../provider/inventory";
import { kindNamed } from "../../resources";
import type { Sandbox, TokenOptions } from "../../sandbox";
import { rulesets } from "../../sandbox/routes/rulesets/store";
import { scan } from "../drift/support";
import { repositoriesOf } from "../support/clone";
import { Random } from "../support/random";
import { openSandbox, outside, sessionOn } from "../support/sandbox";
import { type Program, type Props, Stack } from "../support/stack";
import { batchesOf, refuseBatches } from "./support";

const KINDS = ["Repository", "RepoAccess", "BranchProtection", "RepoLabels", "RepoRuleset", "TeamMembers"];
const numbered = (prefix: string, count: number) => Array.from({ length: count }, (_, n) => `${prefix}${n}`);
const [REPOSITORIES, TEAMS] = [numbered("r", 16), numbered("t", 12)];
const [MEMBERS, OUTSIDERS] = [numbered("m", 6), numbered("o", 3)];
const PERMISSIONS = ["pull", "triage", "push", "maintain", "admin"];

const RULES: Props[] = [
  { deletion: true, nonFastForward: true, update: true },
  { pullRequest: { requiredApprovingReviewCount: 2, allowedMergeMethods: ["squash"] } },
  { pullRequest: { requiredReviewers: [{ team: "t0", filePatterns: ["*.ts"], minimumApprovals: 1 }] } },
  { requiredStatusChecks: { requiredStatusChecks: [{ context: "a", app: "github-actions" }, { context: "b" }] } },
  { commitMessagePattern: { operator: "contains", pattern: "x" }, mergeQueue: { mergeMethod: "SQUASH" } },
  {
    codeScanning: { codeScanningTools: [{ tool: "CodeQL", alertsThreshold: "all", securityAlertsThreshold: "none" }] },
  },
  { codeCoverage: { minimumCoverage: 80 }, copilotCodeReview: { reviewOnPush: true } },
];
const ACTORS: Props[] = [
  { team: "t1" },
  { role: "maintain", mode: "pull_request" },
  { orgAdmins: true },
  { user: "m1" },
];

function programOf(random: Random): Program {
  const program: Program = {};
  for (const team of TEAMS) {
    program[team] = ["TeamMembers", { team, members: random.some(MEMBERS), exclusive: random.chance(0.5) }];
  }
  for (const repository of REPOSITORIES) {
    const exclusive = random.chance(0.4);
    const [one, other] = random.some(TEAMS);
    const teams = { [random.pick(PERMISSIONS)]: [one], ...(other && random.chance(0.5) && { read: [other] }) };
    const users = random.chance(0.7) ? { [random.pick(PERMISSIONS)]: random.some(OUTSIDERS) } : undefined;
    const settings = {
      allowAutoMerge: random.chance(0.5),
      vulnerabilityAlerts: true,
      securityUpdates: random.chance(0.5),
    };
    const securityAndAnalysis = { secretScanning: "enabled" };
    const conditions = { refName: { include: ["refs/heads/stable"] } };
    const ruleset = { name: "own", conditions, rules: random.pick(RULES), bypassActors: random.some(ACTORS) };
    program[repository] = ["Repository", { name: repository, ...settings, securityAndAnalysis }];
    program[`${repository} access`] = ["RepoAccess", { repository, teams, users, exclusive }];
    program[`${repository} labels`] = [
      "RepoLabels",
      { repository, labels: { bug: { color: "000000" } }, exclusive, maxRemovals: 9 },
    ];
    program[`${repository} main`] = [
      "BranchProtection",
      { repository, pattern: "main", enforceAdmins: random.chance(0.5) },
    ];
    program[`${repository} ruleset`] = ["RepoRuleset", { repository, ...ruleset }];
  }
  return program;
}

/** Some are refused, as in an archived repository. */
async function editByHand(sandbox: Sandbox, random: Random, roles: string[]) {
  const at = `/repos/acme/${random.pick(REPOSITORIES)}`;
  const team = `/orgs/acme/teams/${random.pick(TEAMS)}`;
  const ruleset = `${at}/rulesets/${(await sandbox.call<any>("GET", `${at}/rulesets`)).body?.[0]?.id}`;
  const granted = `/orgs/acme/teams/${(await sandbox.call<any>("GET", `${at}/teams`)).body?.[0]?.slug}${at}`;
  const permission = random.pick(roles);
  const [method, path, body] = random.pick<[string, string, object?]>([
    ["PATCH", at, { allow_auto_merge: random.chance(0.5), allow_rebase_merge: false }],
    [
      "PATCH",
      at,
      random.pick([{ archived: true }, { visibility: "public" }, { name: `renamed${random.between(0, 99)}` }]),
    ],
    ["DELETE", `${at}/${random.pick(["vulnerability-alerts", "automated-security-fixes"])}`],
    ["PUT", team + at, { permission }],
    ["PUT", granted, { permission }],
    ["DELETE", granted],
    ["PATCH", team, { parent_team_id: sandbox.team(random.pick(TEAMS)).id }],
    ["PUT", `${at}/collaborators/${random.pick(OUTSIDERS)}`, { permission }],
    ["DELETE", `${at}/collaborators/${random.pick(OUTSIDERS)}`],
    [
      "PUT",
      `${team}/memberships/${random.pick([...MEMBERS, "stranger"])}`,
      { role: random.pick(["member", "maintainer"]) },
    ],
    ["DELETE", `${team}/memberships/${random.pick(MEMBERS)}`],
    ["PATCH", `${at}/labels/bug`, { color: "FFFFFF", description: "Edited" }],
    ["POST", `${at}/labels`, { name: "extra" }],
    ["DELETE", `${at}/branches/main/protection`],
    [random.pick(["POST", "DELETE"]), `${at}/branches/main/protection/enforce_admins`],
    [
      "PUT",
      ruleset,
      random.pick([{ enforcement: "disabled" }, { bypass_actors: [] }, { rules: [{ type: "creation" }] }]),
    ],
    ["PUT", ruleset, { rules: [{ type: "newer" }], bypass_actors: [{ actor_type: "Newer", actor_id: 1 }] }],
    ["DELETE", ruleset],
  ]);
  await sandbox.call(method, path, body);
}

async function editedOrganization(seed: number, switches: string[]) {
  const random = new Random(seed);
  const sandbox = await openSandbox({ users: [...OUTSIDERS, "stranger"], switches });
  sandbox.state(rulesets).newerTypes.push("newer", "Newer");
  for (const login of MEMBERS) sandbox.addMember(login, login === "m0" ? "owner" : "member");
  for (const [n, team] of TEAMS.entries()) sandbox.addTeam(team, { parent: n % 4 === 3 ? `t${n - 1}` : undefined });
  for (const name of REPOSITORIES) sandbox.addRepository(name);
  const stack = new Stack(sandbox, { CHARTER_ADOPT: "true" });
  await stack.up(programOf(random));
  for (const login of OUTSIDERS.slice(1)) {
    const headers = { authorization: `Bearer ${sandbox.addToken({ token: login, sort: "classic", login })}` };
    const invitations = `${sandbox.url}/user/repository_invitations`;
    for (const { id } of (await (await fetch(invitations, { headers })).json()) as Props[]) {
      await fetch(`${invitations}/${id}`, { method: "PATCH", headers });
    }
  }
  const roles = [...PERMISSIONS];
  if (seed % 2 === 0) {
    const role = { name: "Releaser", base_role: "write", permissions: ["create_tag"] };
    roles.push((await outside(sandbox, "POST", "/orgs/acme/custom-repository-roles", role)).name, role.name);
  }
  if (seed % 3 !== 0) await outside(sandbox, "PUT", `/orgs/acme/organization-roles/teams/t${seed + 4}/8133`);
  for (let n = 0; n < 40; n++) await editByHand(sandbox, random, roles);
  sandbox.clock.advance(120_000);
  return { sandbox, stack };
}

/** What drift reports, and what export and audit are given. */
async function readings(stack: Stack, env: Props) {
  const { sandbox } = stack;
  sandbox.clearLog();
  const { findings, notChecked, checked } = await scan(stack, {}, { env });
  const scope = { org: "acme", kinds: KINDS.map(kindNamed), repositories: await repositoriesOf(sandbox) };
  const { items, unreadable, unavailable } = await takeInventory(sessionOn(sandbox, { env }), scope, {
    detailed: true,
  });
  const listed = items.map(({ label, inputs }) => ({ label, inputs }));
  const gaps = [...unreadable, ...unavailable].map(({ label, reason }) => `${label}: ${reason}`);
  const text = JSON.stringify({ findings, notChecked, checked, listed, gaps }).replace(/request id [^)]*/g, "");
  return { read: JSON.parse(text), requests: sandbox.requests.length, batches: batchesOf(sandbox).length };
}

const READER = { metadata: "read", members: "read", administration: "read" } as const;
const CREDENTIALS: Record<string, Omit<TokenOptions, "token">> = {
  "an owner": { sort: "classic" },
  "an App that only reads": { sort: "installation", permissions: READER },
  "an App without administration": { sort: "installation", permissions: { members: "read", issues: "read" } },
  "a member": { sort: "classic", login: "m1" },
};

test.each<[number, string[], string[]]>([
  [1, ["an owner", "an App that only reads"], []],
  [2, ["an owner", "a member"], ["teamListsOwnGrants", "plain-team-members"]],
  [3, ["an App without administration"], []],
])("seed %i: batches tell %j what a read of each object does", async (seed, callers, switches) => {
  const { sandbox, stack } = await editedOrganization(seed, switches);
  for (const [n, who] of callers.entries()) {
    const env = {
      CHARTER_TOKEN: sandbox.addToken({
        token: `${who.includes("App") ? "ghs" : "ghp"}_reader${n}`,
        ...CREDENTIALS[who]!,
      }),
    };
    sandbox.faults.clear();
    const batched = await readings(stack, env);
    refuseBatches(sandbox);
    const plain = await readings(stack, env);
    expect(batched.read, who).toEqual(plain.read);
    expect(batched.read.findings.length).toBeGreaterThan(3);
    expect(batched.batches).toBeGreaterThan(0);
    expect(batched.requests).toBeLessThan(plain.requests * (who === "an owner" ? 0.7 : 1));
  }
});

test("without GraphQL, REST gives the same report", async () => {
  const { sandbox, stack } = await editedOrganization(6, []);
  const report = async () => {
    const { findings, notChecked, checked } = await scan(stack, { unmanaged: true, kinds: KINDS, repositories: true });
    return { findings, notChecked, checked };
  };
  const batched = await report();
  sandbox.faults.add({ kind: "status", status: 404, path: "/graphql", times: "always" });
  expect(await report()).toEqual(batched);
  expect(new Set(batched.findings.map(({ subject }) => subject.kind))).toEqual(new Set(KINDS));
});
