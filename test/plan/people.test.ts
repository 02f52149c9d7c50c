import { describe, expect, test } from "vitest";
import { FORMATS, type Report, statusOf } from "../../gitops/report";
import { fromJson } from "../../gitops/report/json";
import { UNKNOWN } from "../../provider/compare";
import type { SandboxOptions } from "../../sandbox";
import { addExternalGroup } from "../../sandbox/routes/teams/external-groups";
import { assign } from "../areas/roles/support";
import { inEveryFormat, plaintext } from "../drift/support";
import { openSandbox, outside, sessionOn } from "../support/sandbox";
import { type Program, type Props, Stack } from "../support/stack";
import { type Previewed, reportOn } from "./support";

/** Deploys `before`. `plan` reports on another program, and holds that this sends no write. */
async function deployed(before: Program, options?: SandboxOptions) {
  const sandbox = await openSandbox(options);
  for (const login of ["ana", "bo", "cy", "dee"]) sandbox.addMember(login);
  for (const login of ["finch", "robin"]) sandbox.addUser(login);
  const stack = new Stack(sandbox);
  await stack.up(before);
  async function plan(after: Program, more: Record<string, Partial<Previewed>> = {}, maxRemovals?: string) {
    const resources = Object.keys({ ...before, ...after }).map((name) => {
      const [kind, inputs, { dependsOn } = {}] = after[name] ?? [before[name]![0]];
      const stored = stack.resources.get(name);
      const oldState = stored && { outputs: stored.outputs };
      return [name, { kind, before: stored?.inputs, after: inputs, oldState, dependsOn, ...more[name] }];
    });
    sandbox.clearLog();
    const report = await reportOn(sessionOn(sandbox), Object.fromEntries(resources), maxRemovals);
    expect(sandbox.writes()).toEqual([]);
    return report;
  }
  return { sandbox, stack, plan };
}

/** What the JSON report says of people, one line for each change. */
function people(report: Report): string[] {
  const { findings, rules = [], notChecked } = JSON.parse(FORMATS.json(report));
  expect(notChecked).toEqual([]);
  return findings
    .filter(({ ruleIndex }: Props) => rules[ruleIndex].countsEntries)
    .flatMap(({ rule, changes }: Props) =>
      changes.map(
        ({ field, note, added, removed }: Props) =>
          `${rule}: ${field}${note ? ` (${note})` : ""}: ${[...added, ...removed]}`,
      ),
    );
}

const one =
  (kind: string) =>
  (inputs: Props, dependsOn?: string[]): Program => ({ [kind]: [kind, inputs, { dependsOn }] });
const members = one("OrgMembers");
const settings = one("OrgSettings");
const assignments = one("OrgRoleAssignments");
const access = (inputs: Props, dependsOn?: string[]) => one("RepoAccess")({ repository: "api", ...inputs }, dependsOn);

test("a reviewer reads removals first, and counts of people, in every format", async () => {
  const { plan } = await deployed({
    ...members({ members: ["ana", "bo", "cy"] }),
    ...access({ teams: { admin: ["platform"] }, users: { triage: ["ana"] } }),
    ...one("Repository")({ name: "docs", visibility: "private", adopt: true }),
  });
  const report = await plan({
    ...members({ members: ["ana", "finch"] }),
    ...access({ teams: { write: ["platform"] }, users: { maintain: ["ana"] } }),
    ...one("Repository")({ name: "docs", visibility: "public", allowVisibilityChange: true, adopt: true }),
  });
  const text = FORMATS.text(report);
  expect(text.slice(text.indexOf("Leaves"), text.indexOf("Update ("))).toBe(`Leaves the organization (2)
  - OrgMembers  (OrgMembers)
      member of acme (with all their teams, grants and private forks)
        - bo
        - cy

Loses access (1)
  - RepoAccess in api  (RepoAccess)
      admin on api (down to write)
        - team platform

Becomes public (1)
  ! Repository "docs"  (Repository)
      read on docs
        + anyone on the internet

Invited (1)
  + OrgMembers  (OrgMembers)
      member of acme
        + finch

Gains access (1)
  + RepoAccess in api  (RepoAccess)
      maintain on api (up from triage)
        + ana

`);
  const markdown = FORMATS.markdown(report);
  expect(markdown).toContain("**Leaves the organization: 2. Loses access: 1. Becomes public: 1. Invited: 1.");
  expect(markdown.match(/^### .*/m)![0]).toBe("### Leaves the organization (2)");
  expect(markdown).toContain("  - `admin on api`: `- team platform` (down to write)\n");
  expect(FORMATS.html(report)).toContain("Leaves the organization (2)");
  const json = JSON.parse(FORMATS.json(report));
  expect(json.findings[0]).toMatchObject({
    rule: "leaves-organization",
    fails: false,
    changes: [{ removed: ["bo", "cy"] }],
  });
  expect(FORMATS.text(fromJson(json))).toBe(text);
  expect(statusOf(report)).toBe("clean");
});

const DAY = 24 * 3600 * 1000;
const FORK = "any fork of theirs is deleted";
const auditor = (more: Props) => one("OrgRole")({ name: "Auditor", ...more });
const keeper = (more: Props) => one("RepoRole")({ name: "Keeper", baseRole: "write", ...more });
const base = (defaultRepositoryPermission?: string, more = {}) => settings({ defaultRepositoryPermission, ...more });
const restore = { onDelete: "restore" };

const SCENES: Record<string, [before: Program, after: Program, says: string[], options?: SandboxOptions]> = {
  "owners come and go": [
    members({ owners: ["ana", "cy"], members: ["bo"] }),
    members({ owners: ["bo", "finch"], members: ["ana"] }),
    [
      "leaves-organization: owner of acme (with all their teams, grants and private forks): cy",
      "loses-access: owner of acme (down to member): ana",
      "invited: owner of acme: finch",
      "gains-access: owner of acme (up from member): bo",
    ],
  ],
  "an invitee neither leaves nor gains": [
    members({ members: ["finch", "robin"] }),
    members({ owners: ["robin"], members: [] }),
    [
      "loses-access: member of acme (the invitation is cancelled): finch",
      "invited: owner of acme (in place of an invitation as member): robin",
    ],
  ],
  "a server invites nobody": [
    {},
    { ...members({ members: ["finch"] }), ...access({ users: { read: ["robin"] } }) },
    ["gains-access: member of acme: finch", "gains-access: read on api: robin"],
    { edition: "server" },
  ],
  "exclusive removes those who were never listed": [
    {},
    members({ members: ["ana", "bo", "cy"], exclusive: true }),
    ["leaves-organization: member of acme (with all their teams, grants and private forks): dee"],
  ],
  "an adoption of what exists changes nothing": [{}, { ...members({ members: ["ana"] }), ...base("read") }, []],
  "a delete that keeps the entries changes nothing": [{ ...members({ members: ["ana"] }), ...base("write") }, {}, []],
  "a step that would fail changes nothing": [members({ members: ["ana"] }), members({ members: ["nobody"] }), []],
  "grants to a member, a team and an outsider": [
    {},
    access({ teams: { push: ["payments"] }, users: { write: ["ana"], pull: ["finch"] } }),
    ["invited: read on api (as an outside collaborator): finch", "gains-access: write on api: ana,team payments"],
  ],
  "invitations to a repository": [
    access({ users: { read: ["finch", "robin"] } }),
    access({ users: { admin: ["robin"] } }),
    [
      "loses-access: read on api (the invitation is cancelled): finch",
      "invited: admin on api (in place of an invitation to read): robin",
    ],
  ],
  "a delete that removes the grants": [
    access({ teams: { push: ["payments"] }, users: { write: ["ana"] }, onDelete: "remove" }),
    {},
    [`loses-access: write on api (${FORK}): ana`, "loses-access: write on api: team payments"],
  ],
  "a custom role has no rank": [
    { ...keeper({}), ...access({ teams: { maintain: ["payments"] } }) },
    { ...keeper({}), ...access({ teams: { Keeper: ["payments"] } }) },
    [
      "loses-access: maintain on api (changed to Keeper): team payments",
      "gains-access: Keeper on api (changed from maintain): team payments",
    ],
  ],
  "a renamed role changes nobody's access": [
    { ...keeper({}), ...access({ teams: { Keeper: ["payments"] } }, ["RepoRole"]) },
    { ...keeper({ name: "Warden" }), ...access({ teams: { Warden: ["payments"] } }, ["RepoRole"]) },
    [],
  ],
  "a renamed team changes nobody's access": [
    { ...one("Team")({ name: "North Crew" }), ...access({ teams: { push: ["North Crew"] } }, ["Team"]) },
    { ...one("Team")({ name: "South Crew" }), ...access({ teams: { push: ["South Crew"] } }, ["Team"]) },
    [],
  ],
  "grants on a new repository": [
    {},
    {
      ...one("Repository")({ name: "ledger" }),
      ...access({ repository: "ledger", teams: { write: ["payments"] } }, ["Repository"]),
    },
    ["gains-access: write on ledger: team payments"],
  ],
  "an entry that is not known yet costs the others nothing": [
    access({ teams: { write: ["payments", "billing"] } }),
    access({ teams: { write: ["payments", UNKNOWN] } }),
    [
      "loses-access: write on api (unless an entry that is not known yet keeps it): team billing",
      "gains-access: write on api: team [known after apply]",
    ],
  ],
  "a list that is not known yet names nobody": [
    members({ members: ["ana", "bo"] }),
    members({ members: UNKNOWN }),
    [
      "loses-access: the entries of members: [known after apply]",
      "gains-access: the entries of members: [known after apply]",
    ],
  ],
  "an assignment says how far its role reaches": [
    assignments({ role: "all_repo_admin", teams: ["payments"] }),
    assignments({ role: "all_repo_admin", teams: [], users: ["ana"] }),
    [
      "loses-access: the organization role all_repo_admin (admin on every repository): team payments",
      "gains-access: the organization role all_repo_admin (admin on every repository): ana",
    ],
  ],
  "an assignment of a new role": [
    {},
    { ...auditor({}), ...assignments({ role: "Auditor", users: ["ana"] }, ["OrgRole"]) },
    ["gains-access: the organization role Auditor: ana"],
  ],
  "an edit of an organization role reaches its holders": [
    {
      ...auditor({ permissions: ["read_audit_logs"] }),
      ...assignments({ role: "Auditor", users: ["ana"] }, ["OrgRole"]),
    },
    {
      ...auditor({ baseRole: "write", permissions: [] }),
      ...assignments({ role: "Auditor", users: ["ana"] }, ["OrgRole"]),
    },
    ["loses-access: the permission read_audit_logs: ana", "gains-access: write on every repository: ana"],
  ],
  "deleted roles": [
    { ...auditor({}), ...keeper({}), ...assignments({ role: "Auditor", teams: ["payments"] }, ["OrgRole"]) },
    {},
    [
      "loses-access: the organization role Auditor: team payments",
      "loses-access: Keeper on their repositories (down to write): everyone with this role",
    ],
  ],
  "a higher base permission": [
    {},
    base("write"),
    ["gains-access: write on every repository (up from read): all members"],
  ],
  "no base permission": [base("write"), base("none"), ["loses-access: write on every repository: all members"]],
  "a base permission that is no longer managed": [base("write"), base(), []],
  "a base permission that a delete restores": [
    base("none", restore),
    {},
    ["gains-access: read on every repository: all members"],
  ],
  "a base permission that is restored as it leaves the program": [
    base("admin", restore),
    base(undefined, restore),
    ["loses-access: admin on every repository (down to read): all members"],
  ],
};

test.each(Object.entries(SCENES))("%s", async (_, [before, after, says, options]) => {
  const { plan } = await deployed(before, options);
  expect(people(await plan(after))).toEqual(says);
});

describe("a plan", () => {
  test("names those who are given by id", async () => {
    const { sandbox, plan } = await deployed({});
    const idAt = async (path: string) => (await outside(sandbox, "GET", path)).id;
    const [team, user] = [await idAt("/orgs/acme/teams/payments"), await idAt("/users/ana")];
    const report = await plan(
      access({ repository: sandbox.repository("api").id, teams: { write: [team] }, users: { write: [user] } }),
    );
    expect(people(report)).toEqual(["gains-access: write on api: ana,team payments"]);
  });

  test("shows what exclusive removes, although the step waits for another", async () => {
    const { sandbox, plan } = await deployed({});
    await outside(sandbox, "PUT", "/orgs/acme/teams/billing/repos/acme/api", { permission: "admin" });
    const program = { ...keeper({}), ...access({ teams: { Keeper: ["payments"] }, exclusive: true }, ["RepoRole"]) };
    const report = await plan(program, {}, "0");
    expect(people(report)).toEqual([
      "loses-access: admin on api: team billing",
      "gains-access: Keeper on api: team payments",
    ]);
    expect(report.findings[0]!.rule.id).toBe("too-many-removals");
  });

  test("shows what a repair of drift gives and takes", async () => {
    const program = {
      ...members({ members: ["finch"] }),
      ...assignments({ role: "ci_cd_admin", teams: [], exclusive: true }),
    };
    const { sandbox, stack, plan } = await deployed(program);
    await assign(sandbox, "ci_cd_admin", "teams/interns");
    sandbox.clock.advance(8 * DAY);
    await stack.refresh();
    expect(people(await plan(program))).toEqual([
      "loses-access: the organization role ci_cd_admin: team interns",
      "invited: member of acme: finch",
    ]);
  });

  test("is silent about an outside edit that the step does not repair", async () => {
    const { sandbox, plan } = await deployed(base("read"));
    await outside(sandbox, "PATCH", "/orgs/acme", { default_repository_permission: "write" });
    expect(people(await plan(base("read", { description: "Ours" })))).toEqual([]);
  });

  test("names nobody of a secret list", async () => {
    const { plan } = await deployed(members({ members: ["dee"] }));
    const report = await plan(members({ members: "[secret]" }), {
      OrgMembers: { written: { members: plaintext(["robin"]) } },
    });
    expect(people(report)).toEqual(["leaves-organization: [secret]: [secret]", "invited: [secret]: [secret]"]);
    expect(inEveryFormat(report)).not.toMatch(/\b(dee|robin)\b/);
  });
});

test("a link to an external group names the group's members", async () => {
  const link = (group: string) => one("ExternalGroupLink")({ team: "payments", group });
  const { sandbox, stack, plan } = await deployed({});
  addExternalGroup(sandbox.world, { name: "Old", members: ["ana", "bo"] });
  addExternalGroup(sandbox.world, { name: "New", members: ["bo", "cy"] });
  expect(people(await plan(link("Old")))).toEqual(["gains-access: member of the team payments: ana,bo"]);

  await stack.up(link("Old"));
  const { inputs, outputs } = stack.resources.get("ExternalGroupLink")!;
  const planned = async (after?: Props) =>
    people(
      await reportOn(sessionOn(sandbox), {
        it: { kind: "ExternalGroupLink", before: inputs, after, oldState: { outputs } },
      }),
    );
  const loss =
    "loses-access: member of the team payments (whoever is in the organization only through this team leaves it)";
  expect(await planned({ ...inputs, group: "New" })).toEqual([
    `${loss}: ana`,
    "gains-access: member of the team payments: cy",
  ]);
  expect(await planned()).toEqual([`${loss}: ana,bo`]);
});
