import type { Sandbox } from "../../../sandbox";
import { grantsOn } from "../../../sandbox/model/access";
import { accounts, findUser, getOrg } from "../../../sandbox/model/accounts";
import { environments } from "../../../sandbox/model/environments";
import { membersOf } from "../../../sandbox/model/people";
import { directMembersOf, parentOf, teamById, teamsIn } from "../../../sandbox/model/teams";
import { ruleNamed } from "../../../sandbox/routes/protection/store";
import { repoRulesetsOf } from "../../../sandbox/routes/rulesets/store";
import { keyOf, RANKS } from "./blueprint";

const repositoriesOn = (sandbox: Sandbox) => Object.values(sandbox.state(accounts).repositories);

/** The rank of every membership, grant and protection on the server. */
export function standingsOn(sandbox: Sandbox) {
  const { world } = sandbox;
  const orgId = getOrg(world).id;
  const ranks = new Map<string, number>();
  const login = (id: string) => findUser(world, Number(id))!.login;
  for (const { user, role } of membersOf(world, orgId)) ranks.set(`org ${user.login}`, role === "admin" ? 2 : 1);
  for (const team of teamsIn(world, orgId)) {
    for (const [id, role] of Object.entries(directMembersOf(world, team)))
      ranks.set(`${keyOf(team.name)} ${login(id)}`, RANKS[role]!);
  }
  for (const repository of repositoriesOn(sandbox)) {
    const note = (what: string, rank: unknown) => rank && ranks.set(`${keyOf(repository.name)} ${what}`, Number(rank));
    const { users, teams } = grantsOn(world, repository);
    for (const [id, role] of Object.entries(users)) note(login(id), RANKS[role]);
    for (const [id, role] of Object.entries(teams)) note(keyOf(teamById(world, Number(id))!.name), RANKS[role]);
    const [ruleset] = repoRulesetsOf(world, repository).filter(({ enforcement }) => enforcement === "active");
    const [environment] = world.state(environments)[repository.id] ?? [];
    note("protection", ruleNamed(world, repository, "main")?.reviewCount);
    note("ruleset", ruleset?.rules[0]?.parameters?.required_approving_review_count);
    note("timer", environment?.wait_timer);
  }
  return ranks;
}

/** The repositories and teams, by key. A key with two of them has a duplicate. */
export function objectsOn(sandbox: Sandbox) {
  const { world } = sandbox;
  const teams = teamsIn(world, getOrg(world).id).map((team) => {
    const parent = parentOf(world, team);
    return { id: team.id, name: team.name, parent: parent && keyOf(parent.name), visibility: undefined };
  });
  const repositories = repositoriesOn(sandbox).map(({ id, name, visibility }) => ({ id, name, visibility }));
  return [...teams, ...repositories].map((each) => ({ ...each, key: keyOf(each.name) }));
}
