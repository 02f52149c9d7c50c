// Only owners and its own members see a secret team, and writes go by a slug that can pass to another team.
import { CharterError, unless } from "../../api/errors";
import type { Context } from "../../provider/context";
import type { Ref, Referred } from "../../provider/referent";
import { membershipPath, membershipReply } from "../members/memberships";
import { callerOf } from "../members/roster";
import { fetchTeam, slugOf, teamById, teamList, teams, type Team } from "./teams";

/** The user whose credential this is, with their role in the organization if they have one. An App has neither. */
export function standingOf(context: Context): Promise<{ caller?: Referred; role?: string }> {
  return context.once(`the caller's standing in ${context.org.toLowerCase()}`, async () => {
    const caller = await callerOf(context);
    const address = caller && membershipPath(context.org, caller.name);
    const membership = address && (await unless([403], context.api.find(address, membershipReply)));
    return { caller, role: membership ? membership.role : undefined };
  });
}

/** Why the list of teams may lack some, if it may. */
export async function whyTeamsHidden(context: Context): Promise<string | undefined> {
  if ((await standingOf(context)).role !== "member") return undefined;
  return "The credential is no owner's, so it sees only the secret teams that its user is in.";
}

async function requireFullSight(subject: string, context: Context): Promise<void> {
  const why = await whyTeamsHidden(context);
  if (!why) return;
  throw new CharterError(
    `${subject} cannot be found, but may only be hidden. ${why} Use an owner's credential, or if the team was ` +
      "deleted, run `pulumi state delete` on the resource.",
    { refusal: "not found" },
  );
}

/** The team that a resource has had, or nothing if it is surely gone. A new team can be missing from the list. */
export async function teamWithId(id: number, name: string, context: Context): Promise<Team | undefined> {
  const team = (await teamById(id, context)) ?? (await fetchTeam(slugOf(name), context));
  if (team?.id === id) return team;
  // After our own write, such as a delete whose answer was lost, the credential is known to have seen it.
  if (!context.wrote) await requireFullSight("it", context);
  return undefined;
}

/** The team that a resource belongs to. For a resource with a state, nothing means that it is surely gone. */
export async function owningTeam(ref: Ref, context: Context): Promise<Team | undefined> {
  const found = await context.refs(teams).findParent(ref);
  if (!found && context.asDeclared) await requireFullSight("its team", context);
  return found?.team;
}

/** The team as it is now, for a write. */
export async function currentTeam({ id, slug }: Team, context: Context): Promise<Team> {
  const direct = await fetchTeam(slug, context);
  if (direct?.id === id) return direct;
  context.prepareToWrite("fresh");
  const listed = await teamList(context).find(String(id));
  if (listed) return listed;
  throw new CharterError("the team was deleted while the run was under way. Run `pulumi up --refresh`.");
}
