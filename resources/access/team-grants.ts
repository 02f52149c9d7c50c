import { z } from "zod";
import { unless } from "../../api/errors";
import { path } from "../../api/path";
import type { Context } from "../../provider/context";
import { baseRoleNamed } from "../roles/repo-roles";
import { roleName, type Grant } from "./grant";

const listedTeam = z.object({
  id: z.number(),
  slug: z.string(),
  permission: z.string(),
  access_source: z.string().optional(),
});
export type ListedTeam = z.output<typeof listedTeam>;

const orgRole = z.object({ id: z.number(), name: z.string(), base_role: z.string().nullish() });
const holder = z.object({ id: z.number() });

export interface OrgWideRole {
  name: string;
  base: string;
  teamIds: Set<number>;
}

/** The organization roles that reach every repository. Nothing if the credential may not read them. */
export function orgWideRoles(context: Context): Promise<OrgWideRole[] | undefined> {
  const all = path`/orgs/${context.org}/organization-roles`;
  const read = async (): Promise<OrgWideRole[]> => {
    const roles = (await context.api.find(all, z.object({ roles: z.array(orgRole).optional() })))?.roles ?? [];
    const holdersOf = async (id: number, name: string, base: string): Promise<OrgWideRole> => {
      const holders = await context.api.list(`${all}/${id}/teams`, holder);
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
  if (access_source !== undefined && access_source !== "direct") return { ...grant, inherited: true };
  if (access_source === undefined) {
    // GitHub Enterprise Server lists the holders of organization roles as it does direct grants.
    const roles = await orgWideRoles(context);
    if (roles?.some(({ base, teamIds }) => base === grant.value && teamIds.has(id))) {
      const unsure = "This server does not tell a team's own role from its organization role.";
      return (await wasListed(id)) ? { ...grant, unsure, atMost: baseRoleNamed(grant.value) } : { ...grant, inherited: true };
    }
    if (!roles && !(await wasListed(id))) return { ...grant, mayBeInherited: true };
  }
  if (!context.repository.archived || grant.value !== "read") return grant;
  return { ...grant, unsure: "An archived repository may list every team as a reader.", atMost: "admin" };
}
