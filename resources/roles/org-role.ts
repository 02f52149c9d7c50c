import { z } from "zod";
import { CharterError, unless } from "../../api/errors";
import type { Context } from "../../provider/context";
import { holderName, type Effect, type Transition } from "../../provider/effects";
import { field } from "../../provider/fields";
import { defineKind, type InputsOf, type Observed } from "../../provider/kind";
import { requireUnnamed } from "../still-named";
import { deleteRole, editEffects, findRole, patchRole, roleFields, valuesOf } from "./custom-role";
import { holdersOf } from "./holders";
import { describeOrgRole, isBuiltIn, orgRoleList, orgRoles, type OrgRoleReply } from "./org-roles";
import { offeredPermissions, quotedList, requireOffered } from "./permissions";
import { BASE_ROLES } from "./repo-roles";

const inputs = {
  ...roleFields,
  baseRole: field(
    z.enum(["none", ...BASE_ROLES]).optional(),
    "What its holders have on every repository. Repository permissions need one. A new role has `none` when this is left out.",
  ),
};
type Inputs = InputsOf<typeof inputs>;

function observe(role: OrgRoleReply): Observed<Inputs, undefined> {
  const baseRole = (role.base_role ?? "none") as Inputs["baseRole"];
  return { id: String(role.id), values: { ...valuesOf(role), baseRole }, builtIn: isBuiltIn(role) };
}

/** The list of repository permissions takes another permission. Without that, the server alone judges. */
async function requireValid(
  { permissions = [], baseRole = "none" }: Pick<Inputs, "permissions" | "baseRole">,
  held: string[],
  context: Context,
): Promise<void> {
  const own = await offeredPermissions("organization", context);
  const others = permissions.filter((name) => !own.includes(name));
  const ofRepositories = others.length > 0 && (await unless([403, 404], offeredPermissions("repository", context)));
  if (!ofRepositories) return;
  requireOffered(others, [...new Set([...own, ...ofRepositories, ...held])]);
  const baseless = baseRole === "none" ? others.filter((name) => ofRepositories.includes(name)) : [];
  if (baseless.length > 0) {
    throw new CharterError(`baseRole: the repository permission ${quotedList(baseless)} needs a base role.`);
  }
}

async function effects(
  { inputs: declared, before, isDelete }: Transition<Inputs>,
  context: Context,
): Promise<Effect[]> {
  const role = before?.name === undefined ? undefined : await findRole(orgRoleList(context), before.name, context);
  if (!before || !role) return [];
  const effectsOn = (who: string): Effect[] =>
    isDelete
      ? [{ is: "loses", who, ...describeOrgRole(role) }]
      : editEffects(who, "every repository", before, declared);
  const anonymous = effectsOn("everyone with this role");
  // Listing the holders takes a permission that this kind does not need otherwise.
  const holders = anonymous.length > 0 ? await unless([403, 404], holdersOf(role.id, context)) : [];
  return holders?.flatMap((holder) => (holder.inherited ? [] : effectsOn(holderName(holder)))) ?? anonymous;
}

export const orgRole = defineKind({
  name: "OrgRole",
  description:
    "A custom organization role, which `OrgRoleAssignments` gives to teams and members.\n\n**Deleting it takes it from " +
    "all its holders.** So the delete fails while an `OrgRoleAssignments` of the program names it. Predefined roles and " +
    "those of the enterprise need no resource: they can be assigned, but not changed. A field that is left out keeps its value.",
  scope: "org",
  inputs,
  idOutput: "roleId",
  keepsOmitted: "all",
  access: () => ({ permissions: ["organization_custom_org_roles"], scope: "admin:org", plan: "enterprise" }),
  effects,

  async find({ name }, context) {
    const role = await findRole(orgRoleList(context), name, context);
    if (!role || !isBuiltIn(role)) return role && observe(role);
    throw new CharterError(
      "name: a predefined role or one of the enterprise has that name. To assign it, use OrgRoleAssignments alone.",
    );
  },
  list: async (context) => (await orgRoleList(context).all()).map(observe),
  async create(declared, context) {
    const { name, description, baseRole, permissions = [] } = declared;
    await requireValid(declared, [], context);
    // Only an update knows `none`.
    const base = baseRole === "none" ? undefined : baseRole;
    const role = await orgRoleList(context).create({ name, description, base_role: base, permissions });
    context.id = String(role.id);
    context.confirm(observe(role).values);
  },
  async update(declared, { changed, live }, context) {
    const held = live.values.permissions ?? [];
    const { permissions = held, baseRole = live.values.baseRole ?? "none" } = declared;
    if (changed.has("permissions") || changed.has("baseRole"))
      await requireValid({ permissions, baseRole }, held, context);
    const role = await patchRole(orgRoleList(context), declared, changed, context);
    if (role) context.confirm(observe(role).values);
  },
  async remove(declared, { id = "", values }, context) {
    await requireUnnamed(orgRoles, [id, declared.name, values.name], declared, context);
    await deleteRole(orgRoleList(context), id, context);
  },
});
