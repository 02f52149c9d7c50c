import { unless } from "../../api/errors";
import { lacksEdition } from "../../provider/access";
import type { Entry } from "../../provider/builders/set";
import type { Context } from "../../provider/context";
import { holderName, type Effect, type Transition } from "../../provider/effects";
import { memberOf, whyMembersHidden } from "../members/roster";
import { userRef, users } from "../members/users";
import { roleChange } from "../roles/role-change";
import { roleName } from "./grant";

/** Nothing if the credential cannot tell who is a member. GitHub Enterprise Server adds an outsider at once. */
async function isInvited({ input, name }: Entry, context: Context): Promise<boolean | undefined> {
  if (input !== "users") return false;
  const user = userRef.safeParse(name).success ? await context.refs(users).find(name) : undefined;
  if (lacksEdition(context.api, "cloud")) return false;
  if (!user || (await whyMembersHidden(context))) return undefined;
  return !(await memberOf(context, user.id));
}

export async function effects({ inputs, edits }: Transition, context: Context): Promise<Effect[]> {
  const { repository } = context.where;
  const place = typeof inputs.repository === "string" ? inputs.repository : (repository?.name ?? "a new repository");
  const roleOf = ({ value }: Entry): string => roleName(value as string);
  const about = (entry: Entry): Omit<Effect, "is"> => ({
    who: holderName(entry),
    what: `${roleOf(entry)} on ${place}`,
  });

  const told = edits.map(async ({ before, after }): Promise<Effect[]> => {
    if (before?.invitation) {
      return [
        after
          ? { is: "invited", ...about(after), note: `in place of an invitation to ${roleOf(before)}` }
          : { is: "loses", ...about(before), note: "the invitation is cancelled" },
      ];
    }
    if (before && after) return roleChange(holderName(after), place, roleOf(before), roleOf(after));
    if (before) {
      const losesFork = before.input === "users" && repository?.visibility !== "public";
      return [{ is: "loses", ...about(before), note: losesFork ? "any fork of theirs is deleted" : undefined }];
    }
    if (!after) return [];
    const invited = await unless([403, 404], isInvited(after, context));
    const note = invited
      ? "as an outside collaborator"
      : invited === false
        ? undefined
        : "by invitation, if not a member";
    return [{ is: invited ? "invited" : "gains", ...about(after), note }];
  });
  return (await Promise.all(told)).flat();
}
