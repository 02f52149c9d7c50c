// An access review as people read it: a section for each role, and in it a line for each person and repository.
import { EVERY_REPOSITORY, type AccessEntry, type Holder } from "../../resources/access-review";
import type { AccessReport } from "./access";
import { groupBy, type Finding, type Report, type Rule } from "./model";
import { capitalized, withCommas } from "./wording";

const section = (id: string, title: string, description: string, symbol: Rule["symbol"] = "+"): Rule => ({
  id: `access/${id}`,
  title,
  description,
  level: "note",
  fails: false,
  symbol,
});

const INVITED = section("invited", "Invited", "They get the role once they accept an invitation.", "?");
const TEAMS = section("teams", "Large teams", "The people of the teams that are given as a group.");

export function accessAsFindings(report: AccessReport): Report {
  const { command, targets, generatedAt, server, toolVersion, user } = report;
  const rules = new Map(
    report.roles.map((role) => [
      role,
      section(`role/${role}`, capitalized(role), `Their highest role there is ${role}.`),
    ]),
  );
  const otherWays = otherWaysIn(report);
  const findingOf = (entries: AccessEntry[], who: string, more = ""): Finding => {
    const [first] = entries as [AccessEntry];
    const { repository, pending, role, highestRole = role, standing, group } = first;
    const ways = [...entries, ...otherWays(first)].map(describeWay);
    const doubts = new Set(entries.flatMap(({ unsure }) => unsure ?? []));
    return {
      rule: (pending ? undefined : rules.get(highestRole)) ?? INVITED,
      subject: {
        label: `${who} on ${repository === EVERY_REPOSITORY ? "every repository" : repository}`,
        kind: standing ?? group,
      },
      message: [`${capitalized(ways.join("; "))}.`, ...doubts, more].join(" ").trim(),
    };
  };

  const groups = [...groupBy(report.access, keyOf).values()];
  const isPlainMember = (entries: AccessEntry[]): boolean =>
    user === undefined && entries.every(({ way, pending }) => way === "base permission" && !pending);
  const members = report.access.filter(({ way, pending }) => way === "base permission" && !pending);
  const findings = [
    ...groups
      .filter(isPlainMember)
      .slice(0, 1)
      .map((entries) => findingOf(entries, "every member", `They are: ${namesOf(members)}.`)),
    ...groups.flatMap((entries) =>
      isPlainMember(entries) ? [] : findingOf(entries, whoIs(entries[0] as AccessEntry)),
    ),
    ...[...groupBy(report.teamMembers, ({ team }) => team)].map(([team, people]) => ({
      rule: TEAMS,
      subject: { label: `the team ${team}`, kind: "team members" },
      message: `${namesOf(people)}.`,
    })),
  ];
  const byRule = groupBy(findings, ({ rule }): Rule => rule);
  return {
    command,
    targets: user === undefined ? targets : targets.map((org) => `${user} in ${org}`),
    clean: "No access",
    checked: report.repositories.length,
    findings: [...rules.values(), INVITED, TEAMS].flatMap((rule) => byRule.get(rule) ?? []),
    notChecked: report.notChecked.map(({ label, reason }) => ({ subject: { label }, reason })),
    notes: report.notes,
    provenance: { generatedAt, server, toolVersion },
  };
}

/** The entries of one person are one line. Each entry of a group is its own. */
function keyOf(entry: AccessEntry): unknown {
  return entry.person === undefined ? entry : [entry.person, entry.repository, entry.pending].join(" ");
}

/** The ways of an entry's person that the report gives elsewhere: on every repository, or for a whole team. */
function otherWaysIn({ access, teamMembers }: AccessReport): (entry: AccessEntry) => AccessEntry[] {
  const onAll = access.filter(({ repository, pending }) => repository === EVERY_REPOSITORY && !pending);
  const everywhere = groupBy(onAll, ({ person }) => person);
  const ofGroups = groupBy(
    access.filter(({ group }) => group === "team members"),
    ({ repository }) => repository,
  );
  const memberships = groupBy(
    teamMembers.filter(({ pending }) => !pending),
    ({ team, person }) => `${team} ${person}`,
  );
  return ({ person, repository, pending }) => {
    if (person === undefined || pending || repository === EVERY_REPOSITORY) return [];
    const inTeams = (ofGroups.get(repository) ?? []).flatMap((grant) =>
      (memberships.get(`${grant.team ?? ""} ${person}`) ?? []).map(({ through }): AccessEntry => ({
        ...grant,
        through,
        way: through ? "parent team" : "team",
      })),
    );
    return [...inTeams, ...(everywhere.get(person) ?? [])];
  };
}

function whoIs({ person, standing, group, team = "" }: AccessEntry): string {
  if (person === undefined) return group === "team members" ? `the team ${team}` : (group ?? "");
  return standing === "outside collaborator" ? `${person} (${standing})` : person;
}

function namesOf(people: Partial<Holder>[]): string {
  const names = new Set(people.map(({ person = "", pending }) => (pending ? `${person} (invited)` : person)));
  return `${[...names].join(", ")} (${withCommas(names.size)} in all)`;
}

/** Such as `parent team platform, through payments (write)`. */
function describeWay({ way, role, team, through, orgRole, unsure }: AccessEntry): string {
  const source = [way, orgRole, orgRole && team && "of the team", team].filter(Boolean).join(" ");
  return `${source}${through ? `, through ${through}` : ""} (${role}${unsure ? ", in doubt" : ""})`;
}
