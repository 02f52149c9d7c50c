import { z } from "zod";
import type { Context } from "../../provider/context";
import type { Effect, Transition } from "../../provider/effects";
import { field } from "../../provider/fields";
import { defineKind, type InputsOf, type Observed } from "../../provider/kind";
import { requireUnnamed } from "../still-named";
import { deleteRole, editEffects, findRole, patchRole, roleFields, valuesOf } from "./custom-role";
import { offeredPermissions, requireOffered } from "./permissions";
import { BASE_ROLES, baseRoleNamed, REPO_ROLE_ACCESS, repoRoleList, repoRoles, type CustomRole } from "./repo-roles";

const inputs = {
  ...roleFields,
  baseRole: field(z.enum(BASE_ROLES).exclude(["admin"]), "The role that it builds on."),
};
type Inputs = InputsOf<typeof inputs>;

function observe(role: CustomRole): Observed<Inputs, undefined> {
  return { id: String(role.id), values: { ...valuesOf(role), baseRole: role.base_role as Inputs["baseRole"] } };
}

async function requireKnown(permissions: string[], context: Context): Promise<void> {
  if (permissions.length > 0) requireOffered(permissions, await offeredPermissions("repository", context));
}

/** Only a read of every repository could name the holders. */
function effects({ inputs: declared, before, isDelete }: Transition<Inputs>): Effect[] {
  if (!before) return [];
  const [who, name] = ["everyone with this role", before.name ?? ""];
  if (!isDelete) return editEffects(who, "their repositories", before, declared);
  return [
    { is: "loses", who, what: `${name} on their repositories`, note: `down to ${before.baseRole ?? "its base"}` },
  ];
}

export const repoRole = defineKind({
  name: "RepoRole",
  description:
    "A custom repository role, which `RepoAccess` can grant by its name.\n\n**Deleting it leaves its holders with its " +
    "base role.** So the delete fails while a `RepoAccess` or a ruleset of the program names it. A field that is left out keeps its value.",
  scope: "org",
  inputs,
  idOutput: "roleId",
  keepsOmitted: "all",
  constraints: [({ name }) => baseRoleNamed(name) && { field: "name", reason: "is the name of a built-in role" }],
  access: () => REPO_ROLE_ACCESS,
  effects,

  async find({ name }, context) {
    const role = await findRole(repoRoleList(context), name, context);
    return role && observe(role);
  },
  list: async (context) => (await repoRoleList(context).all()).map(observe),
  async create({ name, description, baseRole, permissions = [] }, context) {
    await requireKnown(permissions, context);
    const role = await repoRoleList(context).create({ name, description, base_role: baseRole, permissions });
    context.id = String(role.id);
    context.confirm(observe(role).values);
  },
  async update(declared, { changed, live }, context) {
    const held = new Set(live.values.permissions);
    await requireKnown(declared.permissions?.filter((name) => !held.has(name)) ?? [], context);
    const role = await patchRole(repoRoleList(context), declared, changed, context);
    if (role) context.confirm(observe(role).values);
  },
  async remove(declared, { id = "", values }, context) {
    await requireUnnamed(repoRoles, [id, declared.name, values.name], declared, context);
    await deleteRole(repoRoleList(context), id, context);
  },
});
