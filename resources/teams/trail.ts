import type { Context } from "../../provider/context";
import type { Ref } from "../../provider/referent";
import { hasName, type EntryTrail, type EventTest, type Trail } from "../../provider/trail";
import { aboutUser } from "../members/trail";
import { team } from "./team";
import { teamMembers } from "./team-members";
import { slugOf, teams } from "./teams";

/** Events name a team by its slug. Only today's is used, as a former one may be another team's by now. */
export async function aboutTeam(ref: Ref, context: Context): Promise<EventTest> {
  const slug = (await context.refs(teams).findParent(ref))?.name ?? slugOf(String(ref));
  return (event) => hasName(event, "team", `${context.org}/${slug}`);
}

const membership: EntryTrail = {
  added: ["team.add_member"],
  changed: ["team.promote_maintainer", "team.demote_maintainer"],
  removed: ["team.remove_member"],
  about: aboutUser,
};

export const trails: Trail[] = [
  {
    kind: team,
    about: ({ name }, context) => aboutTeam(name as string, context),
    created: ["team.create"],
    removed: ["team.destroy"],
    fields: { name: ["team.rename"], privacy: ["team.change_privacy"], parent: ["team.change_parent_team"] },
  },
  {
    kind: teamMembers,
    about: ({ team: ref }, context) => aboutTeam(ref as Ref, context),
    removed: ["team.destroy"],
    entries: { maintainers: membership, members: membership },
  },
];
