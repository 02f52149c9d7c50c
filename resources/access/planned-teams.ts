// Teams as a plan would leave them, for rules about who reaches a repository.
import { z } from "zod";
import { CharterError, unless } from "../../api/errors";
import type { PlannedObject } from "../../provider/audit";
import { hasUnknown } from "../../provider/compare";
import type { Ref } from "../../provider/referent";
import { NOT_YET, type OrgView } from "../../provider/view";
import { isChanged } from "../../provider/view/planned-values";
import { directMembersOf } from "../teams/direct-members";
import { teamMembers } from "../teams/team-members";
import { slugOf, teamList, teamPath, teams, type Team } from "../teams/teams";

const TEAM = { name: teams.kind ?? "" };

interface PlannedTeam {
  /** Absent if the plan creates it. */
  live?: Team;
  declared?: PlannedObject;
  members?: PlannedObject;
  children: PlannedTeam[];
}

interface TeamTree {
  /** By the name that it will have, by a name that it has had, or by its id. */
  find(ref: unknown): Promise<PlannedTeam | undefined>;
  /** Something gives the id of a team that the plan creates. */
  hasUnplaced: boolean;
}

function parentOf({ live, declared }: PlannedTeam): unknown {
  const isDeclared = (declared?.inputs?.parent ?? declared?.prior?.inputs.parent) !== undefined;
  return isDeclared ? declared?.inputs?.parent : live?.parent?.id;
}

async function treeOf(view: OrgView): Promise<TeamTree> {
  const context = view.context();
  const listed = (await teamList(context).all()).map((live): PlannedTeam => ({ live, children: [] }));
  const all = new Set(listed);
  const byId = new Map(listed.map((team) => [team.live?.id, team]));
  const bySlug = new Map(listed.map((team) => [team.live?.slug, team]));
  for (const declared of view.planned(TEAM)) {
    const { inputs, prior } = declared;
    const slug = slugOf(String(inputs?.name));
    const team = (prior ? byId.get(Number(prior.records.id)) : bySlug.get(slug)) ?? { children: [] };
    if (inputs) bySlug.set(slug, Object.assign(team, { declared }));
    if (inputs) all.add(team);
    else all.delete(team);
  }

  const tree: TeamTree = {
    hasUnplaced: false,
    async find(ref) {
      if (ref === undefined || ref === null || hasUnknown(ref)) return undefined;
      const named = typeof ref === "number" ? byId.get(ref) : bySlug.get(slugOf(ref as string));
      const team = named ?? byId.get((await context.refs(teams).find(ref as Ref))?.id);
      return team && all.has(team) ? team : undefined;
    },
  };
  for (const team of all) {
    tree.hasUnplaced ||= hasUnknown(parentOf(team));
    (await tree.find(parentOf(team)))?.children.push(team);
  }
  for (const members of view.planned(teamMembers)) {
    const { team: ref } = members.inputs ?? members.prior?.inputs ?? {};
    tree.hasUnplaced ||= hasUnknown(ref);
    const team = await tree.find(ref);
    if (team && !team.members?.inputs) team.members = members;
  }
  return tree;
}

/** With those of its child teams, who have its access too. */
export function peopleIn(view: OrgView, ref: Ref): Promise<{ name: Ref }[]> {
  return view.once(`people in ${JSON.stringify(ref)}`, () =>
    view.attempt(teamMembers.access({}), undefined, async (context) => {
      const tree = await view.once("tree of teams", () => treeOf(view));
      const top = await tree.find(ref);
      // A set visits what is added to it, and ends even on a cycle.
      const family = new Set(top ? [top] : []);
      for (const { children } of family) for (const child of children) family.add(child);
      if (tree.hasUnplaced && [...family].some(({ live }) => !live)) {
        throw new CharterError(`Who is in a new team ${NOT_YET} Give its name in place of its id.`);
      }
      const direct = [...family].map(async ({ live, members }): Promise<{ name: Ref }[]> => {
        if (members) return view.entriesAfter(members);
        return live ? view.once(`members of ${live.id}`, () => directMembersOf(live, context)) : [];
      });
      return (await Promise.all(direct)).flat();
    }),
  );
}

/** The teams through which the plan gives someone access, or takes it away. */
function changedTeams(view: OrgView): unknown[] {
  const ofMembers = view.planned(teamMembers).filter(isChanged);
  const moved = view
    .planned(TEAM)
    .filter(({ inputs, prior }) => ["name", "parent"].some((input) => inputs?.[input] !== prior?.inputs[input]));
  return [
    ...ofMembers.map(({ inputs, prior }) => (prior?.inputs ?? inputs)?.team),
    ...moved.flatMap(({ inputs, prior }) => [prior ? Number(prior.records.id) : inputs?.name, inputs?.parent]),
  ];
}

const reachedReply = z.object({ id: z.number(), permissions: z.object({ admin: z.boolean() }) });

/** The ids of the repositories whose admins the plan may change through a team. A team's listing includes its parents'. */
export function administeredThroughChanges(view: OrgView): Promise<number[]> {
  return view.attempt(teamMembers.access({}), undefined, async (context) => {
    const refs = changedTeams(view).filter((ref) => ref !== undefined && ref !== null && !hasUnknown(ref));
    const found = await Promise.all(refs.map((ref) => context.refs(teams).find(ref as Ref)));
    const listings = [...new Set(found.flatMap((team) => team?.name ?? []))].map(
      async (slug) => (await unless([404], context.api.list(`${teamPath(context, slug)}/repos`, reachedReply))) ?? [],
    );
    return [
      ...new Set((await Promise.all(listings)).flat().flatMap(({ id, permissions }) => (permissions.admin ? id : []))),
    ];
  });
}
