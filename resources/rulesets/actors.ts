import { z } from "zod";
import { unless } from "../../api/errors";
import type { Context } from "../../provider/context";
import { field } from "../../provider/fields";
import type { Referent } from "../../provider/referent";
import { appRef, apps, installations, type Installation } from "../apps/apps";
import { userRef, users } from "../members/users";
import { baseRoleNamed, repoRoles, roleRef } from "../roles/repo-roles";
import { teamRef, teams } from "../teams/teams";

/** Nothing if the credential cannot list them. */
export function visibleInstallations(context: Context): Promise<Installation[] | undefined> {
  return unless([403, 404], installations(context).all());
}

/** Those who may dismiss reviews hold an App by the id of its installation. */
const installedApps: Referent = {
  noun: "installed app",
  namesake: "succeeds",
  hint: "Check the slug, and that the credential can list installations (organization_administration: read).",
  async find(ref, context) {
    const isMeant = ({ id, app_slug }: Installation): boolean =>
      typeof ref === "number" ? id === ref : app_slug.toLowerCase() === ref.toLowerCase();
    const found = (await visibleInstallations(context))?.find(isMeant);
    if (found) return { id: found.id, name: found.app_slug };
    return typeof ref === "number" ? { id: ref, name: String(ref) } : undefined;
  },
};

export const team = field(teamRef, "A team's name, slug or id.", { refersTo: teams, caseless: true });
const user = field(userRef, "A user's login or id.", { refersTo: users, caseless: true });
const roleMarks = { refersTo: repoRoles, caseless: true };

const WHEN = "When it may bypass. With `exempt` the rules are not run, and no bypass is logged.";
const mode = field(z.enum(["always", "pull_request", "exempt"]).default("always"), WHEN);

const bypassRole = roleRef.refine(
  (role) => !["read", "triage"].includes(baseRoleNamed(String(role)) ?? ""),
  "cannot bypass a ruleset, as it cannot push. Give write, maintain, admin or a custom role",
);

export const bypassActor = z.union([
  z.strictObject({ team, mode }),
  z.strictObject({ app: field(appRef, "An installed App's slug or id.", { refersTo: apps, caseless: true }), mode }),
  z.strictObject({ role: field(bypassRole, "`write`, `maintain`, `admin` or a custom role.", roleMarks), mode }),
  z.strictObject({ user, mode }),
  z.strictObject({ orgAdmins: field(z.literal(true), "The organization's owners."), mode }),
  z.strictObject({
    deployKeys: field(z.literal(true), "Every deploy key that can push."),
    mode: field(
      z
        .enum(["always", "exempt"], 'must be "always" or "exempt": a deploy key opens no pull request')
        .default("always"),
      WHEN,
    ),
  }),
  z.strictObject({ enterpriseOwners: field(z.literal(true), "The enterprise's owners."), mode }),
  z.strictObject({ enterpriseRole: field(z.int().positive(), "The id of an enterprise role."), mode }),
]);
export type BypassActor = z.output<typeof bypassActor>;

export const dismissingActor = z.union([
  z.strictObject({ team }),
  z.strictObject({ user }),
  z.strictObject({
    app: field(appRef, "An App's slug, or the id of its installation.", { refersTo: installedApps, caseless: true }),
  }),
  z.strictObject({ role: field(roleRef, "A repository role.", roleMarks) }),
]);

/** Such as `team payments`, or a user's bare login. */
export function describeActor(actor: BypassActor): string {
  if ("team" in actor) return `team ${actor.team}`;
  if ("app" in actor) return `app ${actor.app}`;
  if ("role" in actor) return `role ${actor.role}`;
  if ("user" in actor) return String(actor.user);
  if ("enterpriseRole" in actor) return `enterprise role ${actor.enterpriseRole}`;
  if ("orgAdmins" in actor) return "all owners";
  return "deployKeys" in actor ? "all deploy keys" : "all enterprise owners";
}
