// What the two sorts of custom role have in common.
import { z } from "zod";
import { parseReply } from "../../api/reply";
import type { Collection } from "../../provider/collection";
import type { Context } from "../../provider/context";
import type { Effect } from "../../provider/effects";
import { field } from "../../provider/fields";
import { roleChange } from "./role-change";
import { roleName, type CustomRole } from "./repo-roles";

export const roleFields = {
  name: field(roleName, "Its name. A change renames the role, and its holders keep it.", { identity: "renamable" }),
  description: field(z.string().optional(), "What the role is for."),
  permissions: field(
    z.array(z.string().regex(/^\w{1,100}$/, "must be a permission's name, such as manage_webhooks")).optional(),
    "The fine-grained permissions that it adds to its base role. A new role has none when this is left out.",
    { unordered: true },
  ),
};

export interface RoleValues {
  name: string;
  description?: string;
  baseRole?: string;
  permissions?: string[];
}

export function valuesOf({ name, description, permissions }: CustomRole): Omit<RoleValues, "baseRole"> {
  return { name, description: description ?? "", permissions };
}

export function findRole<Role>(list: Collection<Role>, name: string, { id }: Context): Promise<Role | undefined> {
  return id ? list.find(id) : list.seenByAlias(name.toLowerCase());
}

/** A field that is left out keeps its value. */
export async function patchRole<Role>(
  list: Collection<Role>,
  declared: RoleValues,
  changed: ReadonlySet<string>,
  context: Context,
): Promise<Role | undefined> {
  const sent = <Name extends keyof RoleValues>(name: Name): RoleValues[Name] | undefined =>
    changed.has(name) ? declared[name] : undefined;
  const body = {
    name: sent("name"),
    description: sent("description"),
    base_role: sent("baseRole"),
    permissions: sent("permissions"),
  };
  if (Object.values(body).every((value) => value === undefined)) return undefined;
  const role = parseReply(await context.api.patch(`${list.spec.path}/${context.id ?? ""}`, body), list.spec.schema);
  await list.record(role);
  return role;
}

export async function deleteRole<Role>(list: Collection<Role>, id: string, context: Context): Promise<void> {
  await context.api.delete(`${list.spec.path}/${id}`);
  await list.forget(id);
}

/** What an edit of a role means for one holder. `place` is where the base role applies. */
export function editEffects(
  who: string,
  place: string,
  before: Partial<RoleValues>,
  after: Partial<RoleValues>,
): Effect[] {
  const [old, next = old] = [before.permissions, after.permissions].map((list) => list && new Set(list));
  const only = (is: Effect["is"], side = new Set<string>(), other = side): Effect[] =>
    [...side].flatMap((name) => (other.has(name) ? [] : { is, who, what: `the permission ${name}` }));
  const base = before.baseRole && after.baseRole ? roleChange(who, place, before.baseRole, after.baseRole) : [];
  return [...base, ...only("loses", old, next), ...only("gains", next, old)];
}
