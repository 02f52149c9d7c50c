import type { Context } from "../../../provider/context";
import { orgMembers } from "../../members/org-members";
import { countOtherInvitations, inviteesOf, membersOf, whyInvitationsHidden } from "../../members/roster";
import { whyMembersHidden, type Person } from "../../members/roster";
import { directMembersOf } from "../../teams/direct-members";
import { whyTeamsHidden } from "../../teams/team-lookup";
import { teamMembers } from "../../teams/team-members";
import { teamList, type Team } from "../../teams/teams";
import type { Gaps } from "./gaps";
import type { Holder } from "./model";

export interface Roster {
  /** With those who are invited. */
  people: Person[];
  /** Whoever is not among them is surely no member. */
  isWhole: boolean;
}

export async function readPeople(context: Context, gaps: Gaps): Promise<Roster> {
  const [ofMembers, ofInvitations] = ["the members and owners", "the invitations to the organization"];
  const read = Promise.all([membersOf(context), whyMembersHidden(context)]);
  const [members, hidden] = (await gaps.attempt(ofMembers, orgMembers, context, read)) ?? [];
  gaps.add(ofMembers, hidden);
  const invitations = Promise.all([inviteesOf(context), whyInvitationsHidden(context), countOtherInvitations(context)]);
  const [invitees = [], unseen, others] = (await gaps.attempt(ofInvitations, orgMembers, context, invitations)) ?? [];
  gaps.add(ofInvitations, unseen);
  if (others) {
    gaps.notes.add(
      `Pending invitations to the organization that name no account or no role, and are not listed: ${others}.`,
    );
  }
  return { people: [...(members ?? []), ...invitees], isWhole: members !== undefined && hidden === undefined };
}

/** Those whom a team's grants reach: its own members and those of the teams below it. */
export interface TeamReach {
  holders: Holder[];
  isWhole: boolean;
}

export interface Teams {
  all: Team[];
  /** Reads the members of each team once, and only when it is asked for. */
  reachOf(team: { id: number; name: string }): Promise<TeamReach>;
}

export async function readTeams(context: Context, gaps: Gaps, isWanted: (login: string) => boolean): Promise<Teams> {
  const listing = Promise.all([teamList(context).all(), whyTeamsHidden(context)]);
  const [all = [], hidden] = (await gaps.attempt("the teams", teamMembers, context, listing)) ?? [];
  gaps.add("the teams", hidden);
  const byId = new Map(all.map((team) => [team.id, team]));
  const children = new Map(all.map(({ id }): [number, Team[]] => [id, []]));
  for (const team of all) if (team.parent) children.get(team.parent.id)?.push(team);

  const membersIn = (team: Team): Promise<Holder[] | undefined> =>
    context.once(`reviewed members of the team ${team.id}`, async () => {
      const label = `the members of the team ${team.slug}`;
      const found = await gaps.attempt(label, teamMembers, context, directMembersOf(team, context));
      return found
        ?.filter(({ name }) => isWanted(name))
        .map(({ name, isInvited, unsure }) => ({
          person: name,
          pending: isInvited || undefined,
          unsure: unsure?.trim(),
        }));
    });

  const reach = async (top: Team): Promise<TeamReach> => {
    // A set visits what is added to it, and ends even on a cycle.
    const family = new Set([top]);
    for (const { id } of family) for (const child of children.get(id) ?? []) family.add(child);
    const lists = await Promise.all(
      [...family].map(async (team) =>
        (await membersIn(team))?.map((holder) => (team === top ? holder : { ...holder, through: team.slug })),
      ),
    );
    return { holders: lists.flatMap((list) => list ?? []), isWhole: !lists.includes(undefined) };
  };

  return {
    all,
    reachOf: ({ id, name }) =>
      context.once(`reach of the team ${id}`, () => reach(byId.get(id) ?? { id, name, slug: name })),
  };
}
