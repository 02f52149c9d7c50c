import { CharterError, unless } from "../../api/errors";
import { path } from "../../api/path";
import { parseReply } from "../../api/reply";
import { lacksEdition } from "../../provider/access";
import type { Context } from "../../provider/context";
import { DependantsError } from "../../provider/referent";
import { requireUnnested, requireUsableParent, slugsOf } from "./nesting";
import { prepareDelegation } from "./review-delegation";
import { standingOf } from "./team-lookup";
import { setOutputs, valuesOf, type Inputs } from "./team-values";
import { teamList, teamPath, teamReply, teams, type Team } from "./teams";

function childrenOf(team: Team, context: Context): Promise<Team[]> {
  return context.api.list(`${teamPath(context, team.slug)}/teams`, teamReply);
}

async function parentFor({ parent }: Inputs, child: Team | undefined, context: Context): Promise<Team | undefined> {
  if (parent === undefined) return undefined;
  const { team } = await context.refs(teams).get(parent);
  await requireUsableParent(team, child, context);
  return team;
}

function requireLdap({ ldapDn }: Inputs, { api }: Context): void {
  if (ldapDn === undefined || !lacksEdition(api, "server")) return;
  throw new CharterError("ldapDn: only GitHub Enterprise Server has LDAP.", { refusal: "unavailable" });
}

async function believe(team: Team, context: Context): Promise<Team> {
  context.id = String(team.id);
  setOutputs(team, context);
  await teamList(context).record(team);
  context.confirm(await valuesOf(team, context));
  return team;
}

async function patch(address: string, body: object, context: Context): Promise<Team> {
  return believe(parseReply(await context.api.patch(address, body), teamReply), context);
}

/** GitHub makes the creating user a maintainer. An owner needs no such place, and nobody declared it. */
async function dismissCreator(team: Team, context: Context): Promise<void> {
  if (context.memo.creator === undefined) return;
  const { caller } = await standingOf(context);
  if (caller && caller.id === context.memo.creator) {
    // A team that follows LDAP refuses this, and sets its members itself.
    const refusals = team.ldap_dn ? [403, 404] : [404];
    await unless(refusals, context.api.delete(teamPath(context, team.slug) + path`/memberships/${caller.name}`));
  }
  delete context.memo.creator;
}

export async function createTeam(declared: Inputs, context: Context): Promise<void> {
  const { name, description, privacy = "closed", notificationSetting, permission, ldapDn } = declared;
  requireLdap(declared, context);
  const parent = await parentFor(declared, undefined, context);
  const delegate = declared.reviewDelegation && (await prepareDelegation(declared.reviewDelegation, context));
  const { caller, role } = await standingOf(context);
  if (caller && role === "admin") context.memo.creator = caller.id;

  const created = await teamList(context).create({
    name,
    description,
    privacy,
    notification_setting: notificationSetting,
    permission: permission === "admin" ? undefined : permission,
    parent_team_id: parent?.id,
    ldap_dn: ldapDn,
  });
  let team = await believe(created, context);
  // A team that an App creates may come without its parent, and only a PATCH takes `admin`.
  if (team.parent?.id !== parent?.id || permission === "admin") {
    team = await patch(teamPath(context, team.slug), { parent_team_id: parent?.id, permission }, context);
  }
  await dismissCreator(team, context);
  await delegate?.(team);
}

/** `current` is fresh, so what it has already is not sent: a new name for the same parent writes nothing. */
export async function updateTeam(
  declared: Inputs,
  changed: ReadonlySet<string>,
  current: Team,
  context: Context,
): Promise<void> {
  const due = <Name extends keyof Inputs>(input: Name, live?: unknown): Inputs[Name] | undefined =>
    changed.has(input) && declared[input] !== live ? declared[input] : undefined;
  const [ldapDn, delegation] = [due("ldapDn", current.ldap_dn), due("reviewDelegation")];
  if (ldapDn) requireLdap(declared, context);
  const parent = changed.has("parent") ? await parentFor(declared, current, context) : current.parent;
  const isMoved = parent?.id !== current.parent?.id;
  const body = {
    name: due("name", current.name),
    description: due("description", current.description ?? ""),
    privacy: due("privacy", current.privacy),
    notification_setting: due("notificationSetting", current.notification_setting),
    permission: due("permission", current.permission),
    // Only a null detaches.
    parent_team_id: isMoved ? (parent?.id ?? null) : undefined,
  };
  if (body.privacy === "secret" || (isMoved && (body.privacy ?? current.privacy) === "secret")) {
    requireUnnested(Boolean(parent), await childrenOf(current, context));
  }
  const delegate = delegation && (await prepareDelegation(delegation, context));

  let team = current;
  if (Object.values(body).some((value) => value !== undefined))
    team = await patch(teamPath(context, team.slug), body, context);
  if (isMoved && !parent && team.parent)
    throw new CharterError("parent: the server accepted the request, but has kept the parent.");
  if (ldapDn) team = await patch(path`/admin/ldap/teams/${team.id}/mapping`, { ldap_dn: ldapDn }, context);
  await dismissCreator(team, context);
  await delegate?.(team);
}

export async function deleteTeam(team: Team, context: Context): Promise<void> {
  const children = await childrenOf(team, context);
  if (children.length > 0) {
    throw new DependantsError(
      `its child teams would be deleted with it: ${slugsOf(children)}. Delete those first, or give them another parent.`,
      { kind: "Team", ids: children.map(({ id }) => String(id)), input: "parent" },
    );
  }
  await context.api.delete(teamPath(context, team.slug));
  await teamList(context).forget(String(team.id));
}
