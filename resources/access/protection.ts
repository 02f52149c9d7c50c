import { z } from "zod";
import { unless } from "../../api/errors";
import { path } from "../../api/path";
import type { Entry } from "../../provider/builders/set";
import type { Context } from "../../provider/context";
import type { Referred } from "../../provider/referent";
import { membershipPath } from "../members/memberships";
import { callerOf } from "../members/roster";
import { users } from "../members/users";
import { teamPath, teams } from "../teams/teams";
import { roleName, type Grant } from "./grant";
import { orgWideRoles } from "./team-grants";

const membership = z.object({ role: z.string(), state: z.string() });

/** The role of an active membership: `null` if there is none, and nothing if the credential may not ask. */
function roleAt(address: string, context: Context): Promise<string | null | undefined> {
  const read = async (): Promise<string | null> => {
    const found = await context.api.find(address, membership);
    return found?.state === "active" ? found.role : null;
  };
  return context.shared(`the caller's role at ${address}`, () => unless([403], read()));
}

/** Nothing if the credential cannot tell. A team's membership includes its child teams. */
async function reaches({ input, name }: Entry, caller: Referred, context: Context): Promise<boolean | undefined> {
  if (input === "users") return (await context.refs(users).find(name))?.id === caller.id;
  const team = await context.refs(teams).find(name);
  const role = team && (await roleAt(teamPath(context, team.name) + path`/memberships/${caller.name}`, context));
  return role === undefined ? undefined : role !== null;
}

const isAdmin = ({ value }: Entry<string>): boolean => roleName(value) === "admin";

/** An App and an owner of the organization need no grant. */
async function isOnlyControl(live: Grant, others: Entry<string>[], context: Context): Promise<boolean> {
  const caller = context.api.credentialType === "app" ? undefined : await callerOf(context);
  if (!caller || (await reaches({ ...live, name: live.id }, caller, context)) === false) return false;
  if ((await roleAt(membershipPath(context.org, caller.name), context)) === "admin") return false;
  for (const other of others.filter(isAdmin)) if (await reaches(other, caller, context)) return false;
  return true;
}

export async function protects(
  live: Grant,
  step: { next?: Entry<string>; others: Entry<string>[] },
  context: Context,
): Promise<string | false> {
  if (!step.next && live.input === "teams") {
    if (live.mayBeInherited) return "its access may come from an organization role";
    const managers = (await orgWideRoles(context))?.find(({ name }) => name === "security_manager");
    if (managers?.teamIds.has(live.id)) return "it is a security manager team";
  }
  if (live.invitation || !isAdmin(live) || (step.next && isAdmin(step.next))) return false;
  return (await isOnlyControl(live, step.others, context)) && "it is the caller's only admin access to the repository";
}
