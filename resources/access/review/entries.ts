// Turns grants into entries for people, without any request.
import type { Grant } from "../grant";
import type { AccessEntry, TeamMember } from "./model";
import type { TeamReach } from "./people";
import type { Granted } from "./repository";

/** Teams are spelled out person by person for as long as that takes no more entries than this. */
export const MOST_TEAM_ENTRIES = 20_000;

export interface Survey {
  everywhere: AccessEntry[];
  granted: Granted[];
  /** By slug. */
  teams: Map<string, TeamReach>;
  rankOf: (role: string) => number;
  /** Every way could be read. */
  isWhole: boolean;
}

/** The teams to give as a group, so that the rest fits. Those that save the most come first. */
export function teamsToFold({ granted, teams }: Survey): Set<string> {
  const grants = new Map<string, number>();
  for (const { name } of granted.flatMap((each) => each.teams)) {
    grants.set(name, (grants.get(name) ?? 0) + 1);
  }
  const sizes = [...grants].map(([team, repositories]) => {
    const people = teams.get(team)?.holders.length ?? 0;
    return { team, spelled: people * repositories, saved: people * repositories - people - repositories };
  });
  let total = sizes.reduce((sum, { spelled }) => sum + spelled, 0);
  const folded = new Set<string>();
  for (const { team, spelled, saved } of sizes.sort((a, b) => b.saved - a.saved || (a.team < b.team ? -1 : 1))) {
    if (total <= MOST_TEAM_ENTRIES || saved <= 0) break;
    folded.add(team);
    total -= spelled;
  }
  return folded;
}

export function membersOfTeams({ teams }: Survey, folded: Set<string>): TeamMember[] {
  return [...folded].flatMap((team) => teams.get(team)?.holders.map((holder) => ({ team, ...holder })) ?? []);
}

export function entriesOf(survey: Survey, folded: Set<string>): AccessEntry[] {
  const { everywhere, granted, teams, rankOf, isWhole } = survey;
  const highest = (roles: (string | undefined)[]): string | undefined =>
    roles.reduce((best, role) => (role && (!best || rankOf(role) > rankOf(best)) ? role : best), undefined);
  const highestByPerson = (entries: AccessEntry[]): Map<string | undefined, string | undefined> => {
    const best = new Map<string | undefined, string | undefined>();
    for (const { person, role, pending } of entries) if (!pending) best.set(person, highest([best.get(person), role]));
    return best;
  };
  const withHighest = (entries: AccessEntry[], roleOf: (person: string) => string | undefined): AccessEntry[] =>
    entries.map((entry) => (entry.person && !entry.pending ? { ...entry, highestRole: roleOf(entry.person) } : entry));

  const onAll = highestByPerson(everywhere);
  const inFolded = new Map(
    [...folded].map((team) => [
      team,
      new Set(teams.get(team)?.holders.flatMap((each) => (each.pending ? [] : each.person))),
    ]),
  );

  const ofTeam = (repository: string, { name: team, value: role, unsure }: Grant): AccessEntry[] => {
    const reach = teams.get(team);
    const asGroup: AccessEntry = { group: "team members", repository, role, way: "team", team, unsure };
    if (folded.has(team) || !reach) return [asGroup];
    const people = reach.holders.map((holder): AccessEntry => {
      const way = holder.through ? "parent team" : "team";
      return { ...holder, repository, role, way, team, unsure: unsure ?? holder.unsure };
    });
    return reach.isWhole ? people : [...people, asGroup];
  };

  const ofRepository = ({ repository: { name: repository }, ...held }: Granted): AccessEntry[] => {
    const throughTeams = held.teams.flatMap((grant) => ofTeam(repository, grant));
    const byTeams = highestByPerson(throughTeams);
    const groups = held.teams.filter(({ name }) => folded.has(name));
    const indirect = (person: string): string | undefined =>
      highest([
        onAll.get(person),
        byTeams.get(person),
        ...groups.map(({ name, value }) => (inFolded.get(name)?.has(person) ? value : undefined)),
      ]);
    const knowsOtherWays = isWhole && held.teams.every(({ unsure }) => !unsure);
    const direct = held.users.map(({ name: person, value: role, unsure }): AccessEntry => {
      // Where the server tells only the highest role, one that no other way explains is the direct one.
      const other = indirect(person);
      const isSettled = knowsOtherWays && (!other || rankOf(role) > rankOf(other));
      return { person, repository, role, way: "direct", unsure: isSettled ? undefined : unsure };
    });
    const byGrant = highestByPerson(direct);
    const roleOf = (person: string): string | undefined => highest([byGrant.get(person), indirect(person)]);
    return withHighest([...direct, ...throughTeams, ...held.invitations], roleOf);
  };

  return [...withHighest(everywhere, (person) => onAll.get(person)), ...granted.flatMap(ofRepository)];
}
