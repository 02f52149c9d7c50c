import { access, type AccessOptions } from "../../gitops";
import type { Sandbox, SandboxOptions } from "../../sandbox";
import { BASE_ROLES, editGrants, grantTeam, grantUser } from "../../sandbox/model/access";
import { accounts, getOrg } from "../../sandbox/model/accounts";
import { changeOrgSettings } from "../../sandbox/model/org-settings";
import { rolesOf, setHolding } from "../../sandbox/model/roles";
import { addTeam, directMembersOf, type Team } from "../../sandbox/model/teams";
import { REPO_ROLES } from "../areas/roles/support";
import { Random } from "../support/random";
import { openSandbox, outside } from "../support/sandbox";

export const review = (sandbox: Sandbox, options: AccessOptions = {}) =>
  access({ cache: false, ...options, env: { ...sandbox.env, ...options.env } });

export const repositoriesIn = (sandbox: Sandbox) =>
  Object.values(sandbox.state(accounts).repositories).filter(({ orgId }) => orgId === getOrg(sandbox.world).id);

export const addRole = (sandbox: Sandbox, name: string, base_role: string) =>
  outside(sandbox, "POST", REPO_ROLES, { name, base_role, permissions: [] });

export function giveOrgRole(sandbox: Sandbox, name: string, holder: ["teams" | "users", number]) {
  const { id: orgId } = getOrg(sandbox.world);
  const role = rolesOf(sandbox.world, orgId).orgRoles.find((each) => each.name === name)!;
  setHolding(sandbox.world, orgId, role.id, holder, true);
}

export function teamOf(sandbox: Sandbox, name: string, people: { id: number }[], parent?: Team) {
  const team = addTeam(sandbox.world, getOrg(sandbox.world).id, name, { parentId: parent?.id });
  for (const { id } of people) directMembersOf(sandbox.world, team)[id] = "member";
  return team;
}

/** Large enough for batches, with nested teams, custom roles, organization roles, outsiders and invitations. */
export async function randomOrganization(seed: number, options: SandboxOptions) {
  const random = new Random(seed);
  const sandbox = await openSandbox(options);
  const { world } = sandbox;
  const times = <T>(count: number, make: (n: number) => T) => Array.from({ length: count }, (_, n) => make(n));
  const few = <T>(all: T[], share: number) => all.filter(() => random.chance(share));
  const custom = seed % 2 === 0 ? { Keeper: "write", Sorter: "read" } : {};
  for (const [name, base] of Object.entries(custom)) await addRole(sandbox, name, base);
  const roles = [...BASE_ROLES, ...Object.keys(custom)];
  const base = random.pick(["none", "none", "read", "write"] as const);
  changeOrgSettings(world, getOrg(world).id, { default_repository_permission: base });

  const members = times(14, (n) => sandbox.addMember(`Member-${n}`, random.chance(0.15) ? "owner" : "member"));
  const outsiders = times(3, (n) => sandbox.addUser(`guest-${n}`));
  const teams: Team[] = [];
  times(11, (n) =>
    teams.push(teamOf(sandbox, `t${n}`, few(members, 0.2), random.chance(0.4) ? random.pick(teams) : undefined)),
  );
  for (const name of few(["all_repo_triage", "all_repo_maintain", "security_manager", "ci_cd_admin"], 0.4)) {
    giveOrgRole(
      sandbox,
      name,
      random.chance(0.5) ? ["teams", random.pick(teams).id] : ["users", random.pick(members).id],
    );
  }
  times(11, (n) => {
    const visibility = random.pick(["private", "private", "internal", "public"] as const);
    const repo = sandbox.addRepository(`r${n}`, { visibility, archived: random.chance(0.1) });
    for (const { id } of few(teams, 0.2)) grantTeam(world, repo, id, random.pick(roles));
    for (const { id } of few(outsiders, 0.2)) {
      const invitation = { id: world.nextId(), userId: id, inviterId: members[0]!.id, created_at: world.timestamp() };
      editGrants(world, repo).invitations.push({
        ...invitation,
        role: random.pick(BASE_ROLES),
        expired: random.chance(0.3),
      });
    }
    for (const { id } of few([...members, ...outsiders], 0.15)) grantUser(world, repo, id, random.pick(roles));
  });
  return { sandbox, someone: random.pick(seed % 3 === 0 ? outsiders : members) };
}
