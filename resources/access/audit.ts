// Who holds the higher roles on a repository, for rules.
import { CharterError } from "../../api/errors";
import type { Entry } from "../../provider/builders/set";
import type { Ref } from "../../provider/referent";
import type { OrgView, ViewedRepository } from "../../provider/view";
import { orgMembers } from "../members/org-members";
import { memberOf, membersOf, whyMembersHidden } from "../members/roster";
import { users } from "../members/users";
import { BASE_ROLES, baseRoleNamed, repoRoles, type BaseRole } from "../roles/repo-roles";
import { peopleIn } from "./planned-teams";
import { repoAccess } from "./repo-access";

export interface OutsideCollaborator {
  login: string;
  /** For a custom role, the role that it builds on. */
  role: BaseRole;
}

async function loginOf(view: OrgView, ref: Ref): Promise<string> {
  const user = typeof ref === "number" ? await view.context().refs(users).find(ref) : undefined;
  return (user?.name ?? String(ref)).toLowerCase();
}

const loginsIn = (view: OrgView, entries: { name: Ref }[]): Promise<string[]> =>
  Promise.all(entries.map(({ name }) => loginOf(view, name)));

function grantsOn(view: OrgView, repository: ViewedRepository, input: "teams" | "users"): Promise<Entry[]> {
  return view.entries(repoAccess, repository).then((entries) => entries.filter((entry) => entry.input === input));
}

/** Those who are granted `admin`, directly or through a team. An owner counts only with such a grant. */
export async function adminsOf(view: OrgView, repository: ViewedRepository): Promise<string[]> {
  const admins = async (input: "teams" | "users"): Promise<Entry[]> =>
    (await grantsOn(view, repository, input)).filter(({ value }) => baseRoleNamed(String(value)) === "admin");
  const inTeams = (await admins("teams")).map(async ({ name }) => loginsIn(view, await peopleIn(view, name)));
  return [
    ...new Set((await Promise.all([...inTeams, admins("users").then((own) => loginsIn(view, own))])).flat()),
  ].sort();
}

function isMember(view: OrgView, login: string): Promise<boolean> {
  return view.attempt(orgMembers.access({}), undefined, async (context) => {
    const isAmong = async (people: () => Promise<{ name: Ref }[]>): Promise<boolean> =>
      (await view.once("logins of members", async () => new Set(await loginsIn(view, await people())))).has(login);
    if (view.judged(orgMembers).length > 0) return isAmong(() => view.entries(orgMembers));
    const hidden = await whyMembersHidden(context);
    if (hidden) throw new CharterError(hidden);
    if (!(await context.isAmongFew("collaborators", login))) return isAmong(() => membersOf(context));
    const user = await context.refs(users).find(login);
    return user !== undefined && (await memberOf(context, user.id)) !== undefined;
  });
}

async function baseOf(view: OrgView, role: string): Promise<BaseRole> {
  const declared = view.planned({ name: repoRoles.kind ?? "" }).map(({ inputs }) => inputs);
  const planned = declared.find((inputs) => String(inputs?.name).toLowerCase() === role.toLowerCase())?.baseRole;
  const base = BASE_ROLES.find((each) => each === planned) ?? (await view.context().refs(repoRoles).find(role))?.base;
  if (base) return base;
  throw new CharterError("The base of a custom role cannot be read without organization_custom_roles: read.");
}

/** Those who are invited count too. */
export async function outsideCollaboratorsOf(
  view: OrgView,
  repository: ViewedRepository,
): Promise<OutsideCollaborator[]> {
  const outsiders = (await grantsOn(view, repository, "users")).map(async ({ name, value }) => {
    const login = await loginOf(view, name);
    return (await isMember(view, login)) ? [] : [{ login, role: await baseOf(view, String(value)) }];
  });
  return (await Promise.all(outsiders)).flat();
}
