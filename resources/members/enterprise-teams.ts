// An enterprise team makes its members members of the organization. Only each one's own membership tells whether that
// is the only way.
import { unless } from "../../api/errors";
import type { Context } from "../../provider/context";
import { teamList, teamPath } from "../teams/teams";
import { membershipPath, membershipReply } from "./memberships";
import type { Person } from "./roster";
import { userReply } from "./users";

/** Costs a request. */
export async function isIndirect({ name, isInvited }: Person, context: Context): Promise<boolean> {
  if (isInvited) return false;
  const address = membershipPath(context.org, name);
  const membership = await context.shared(address, () => context.api.find(address, membershipReply));
  return membership?.direct_membership === false;
}

/** The ids of those in the organization's enterprise teams, or nothing if such a team does not list them. */
function candidatesIn(context: Context): Promise<Set<number> | undefined> {
  return context.shared(`members of the enterprise teams of ${context.org.toLowerCase()}`, async () => {
    const teams = ((await unless([403, 404], teamList(context).all())) ?? []).filter(
      ({ type }) => type === "enterprise",
    );
    const lists = await Promise.all(
      teams.map(({ slug }) =>
        unless([403, 404, 422], context.api.list(`${teamPath(context, slug)}/members`, userReply)),
      ),
    );
    return lists.includes(undefined) ? undefined : new Set(lists.flatMap((list = []) => list.map(({ id }) => id)));
  });
}

/** As `isIndirect`, for asking about every member: it costs a request only for someone in such a team. */
export async function isOnlyInEnterpriseTeam(person: Person, context: Context): Promise<boolean> {
  return ((await candidatesIn(context))?.has(person.id) ?? true) && isIndirect(person, context);
}
