import { z } from "zod";
import { unless } from "../../api/errors";
import type { Context } from "../../provider/context";
import { holderList } from "../roles/holders";
import { orgRoleList } from "../roles/org-roles";
import { baseRoleNamed } from "../roles/repo-roles";
import { roleName, type Grant } from "./grant";

const listedTeam = z.object({
  id: z.number(),
  slug: z.string(),
  permission: z.string(),
  access_source: z.string().optional(),
});
export type ListedTeam = z.output<typeof listedTeam>;

export interface OrgWideRole {
  name: string;
  base: string;
  teamIds: Set<number>;
}

/** The organization roles that reach every repository. Nothing if the credential may not read them. */
export function orgWideRoles(context: Context): Promise<OrgWideRole[] | undefined> {
  const read = async (): Promise<OrgWideRole[]> => {
    // A server without organization roles answers 404 or 422.
    const roles = (await unless([404, 422], orgRoleList(context).all())) ?? [];
    const holdersOf = async (id: number, name: string, base: string): Promise<OrgWideRole> => {
      const holders = await holderList(context, id, "teams").all();
      return { name, base, teamIds: new Set(holders.map((team) => team.id)) };
    };
    return Promise.all(roles.flatMap(({ id, name, base_role }) => (base_role ? holdersOf(id, name, base_role) : [])));
  };
  return context.shared(`roles on all repositories of ${context.org}`, () => unless([403], read()));
}

export function listTeams({ api, repository }: Context): Promise<ListedTeam[]> {
  return api.list(`${repository.path}/teams`, listedTeam);
}

/** `wasListed` tells whether the program has granted a team a role before. */
export async function teamGrant(
  { id, slug, permission, access_source }: ListedTeam,
  wasListed: (id: number) => Promise<boolean>,
  context: Context,
): Promise<Grant> {
  const grant = { input: "teams", id, name: slug, value: roleName(permission) };
  // GitHub Enterprise Server lists the holders of organization roles as it does direct grants.
  const roles = access_source === undefined ? await orgWideRoles(context) : [];
  const holdsRole = roles?.some(({ base, teamIds }) => base === grant.value && teamIds.has(id));
  if (holdsRole === true || (access_source ?? "direct") !== "direct") {
    const unsure = "A team is listed with its organization role, which may hide a role of its own.";
    return (await wasListed(id))
      ? { ...grant, unsure, atMost: baseRoleNamed(grant.value) }
      : { ...grant, inherited: true };
  }
  if (!roles && !(await wasListed(id))) return { ...grant, mayBeInherited: true };
  if (!context.repository.archived || grant.value !== "read") return grant;
  return { ...grant, unsure: "An archived repository may list every team as a reader.", atMost: "admin" };
}
