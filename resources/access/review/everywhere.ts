// The ways that reach every repository at once.
import { unless } from "../../../api/errors";
import type { Context } from "../../../provider/context";
import { readOrganization } from "../../../provider/organization";
import type { Person } from "../../members/roster";
import { orgSettings } from "../../organization/org-settings";
import { holdersOf } from "../../roles/holders";
import { orgRoleAssignments } from "../../roles/org-role-assignments";
import { orgRoleList } from "../../roles/org-roles";
import type { Gaps } from "./gaps";
import { EVERY_REPOSITORY as repository, type AccessEntry } from "./model";
import type { Teams } from "./people";

const BASE = "the base permission";

export async function membershipEntries(context: Context, gaps: Gaps, people: Person[]): Promise<AccessEntry[]> {
  const settings = await gaps.attempt(BASE, orgSettings, context, readOrganization(context));
  const base = settings?.default_repository_permission;
  if (settings && typeof base !== "string") {
    gaps.add(BASE, "The server tells it only to an owner, or to an App with organization_administration: read.");
  }
  return people.flatMap(({ name, role, isInvited }) => {
    const held = { person: name, repository, pending: isInvited || undefined };
    const entries: AccessEntry[] = role === "owner" ? [{ ...held, role: "admin", way: "owner" }] : [];
    if (typeof base === "string" && base !== "none") entries.push({ ...held, role: base, way: "base permission" });
    return entries;
  });
}

export async function orgRoleEntries(context: Context, gaps: Gaps, teams: Teams): Promise<AccessEntry[]> {
  const attempt = <T>(label: string, read: Promise<T>): Promise<T | undefined> =>
    gaps.attempt(label, orgRoleAssignments, context, read);
  // An organization without the feature answers 422. A 404 may be a missing permission.
  const roles = (await attempt("the organization roles", unless([422], orgRoleList(context).all()))) ?? [];
  const entries = roles.map(async ({ id, name: orgRole, base_role: role }): Promise<AccessEntry[]> => {
    if (!role) return [];
    const holders = (await attempt(`the holders of the organization role ${orgRole}`, holdersOf(id, context))) ?? [];
    const grant = { repository, role, way: "organization role", orgRole } as const;
    const lists = holders.map(async (holder): Promise<AccessEntry[]> => {
      if (holder.inherited) return [];
      if (holder.input === "users") return [{ ...grant, person: holder.name }];
      const { holders: people, isWhole } = await teams.reachOf(holder);
      const whom = [...people, ...(isWhole ? [] : [{ group: "team members" } as const])];
      return whom.map((each) => ({ ...grant, team: holder.name, ...each }));
    });
    return (await Promise.all(lists)).flat();
  });
  return (await Promise.all(entries)).flat();
}
