import { createHash } from "node:crypto";
import { z } from "zod";
import { CharterError, hasStatus } from "../../api/errors";
import { path } from "../../api/path";
import { printable } from "../../api/text";
import type { Access } from "../../provider/access";
import { defineCollection } from "../../provider/collection";
import type { Context } from "../../provider/context";
import type { Ref, Referent, Referred } from "../../provider/referent";
import { explainRefusal, obstacleIn } from "../../provider/refusal";

/** From the lowest to the highest. */
export const BASE_ROLES = ["read", "triage", "write", "maintain", "admin"] as const;
export type BaseRole = (typeof BASE_ROLES)[number];

/** As rulesets give them. No document has them: other clients agree on 2, 4 and 5, and 1 and 3 are unverified. */
const BASE_IDS: Record<BaseRole, number> = { read: 1, maintain: 2, triage: 3, write: 4, admin: 5 };

const OLDER_NAMES = new Map([
  ["pull", "read"],
  ["push", "write"],
]);

export const roleName = z.string().regex(/^(?!\s)[^\p{C}]{1,255}(?<!\s)$/u, "must be a role's name");
export const roleRef = z.union([roleName, z.int().positive()], "must be a role's name or id");

export function canonicalRole(name: string): string {
  return OLDER_NAMES.get(name.toLowerCase()) ?? name.toLowerCase();
}

export function baseRoleNamed(name: string): BaseRole | undefined {
  return BASE_ROLES.find((role) => role === canonicalRole(name));
}

export const customRoleReply = z.object({
  id: z.number(),
  name: z.string(),
  description: z.string().nullish(),
  base_role: z.string().nullish(),
  permissions: z.array(z.string()),
});
export type CustomRole = z.output<typeof customRoleReply>;

export const REPO_ROLE_ACCESS: Access = {
  permissions: ["organization_custom_roles"],
  scope: "admin:org",
  plan: "enterprise",
};

export const repoRoleList = defineCollection(customRoleReply, ({ org }) => ({
  path: path`/orgs/${org}/custom-repository-roles`,
  key: "custom_roles",
  keyOf: ({ id }) => String(id),
  aliasOf: ({ name }) => name.toLowerCase(),
  itemPath: (id) => path`/orgs/${org}/custom-repository-roles/${id}`,
}));

/** `name` is as `role_name` gives it. */
export interface RepoRoleReference extends Referred {
  /** What a grant must send: `pull` for read, `push` for write, and a custom name in its exact case. */
  permission: string;
  /** The role itself, or the one that a custom role builds on. Absent where that cannot be told. */
  base?: BaseRole;
  isCustom: boolean;
  /** The credential cannot list custom roles, so this one is taken on trust. Get its id with `bypassIdOf`. */
  isUnlisted?: boolean;
}

function baseReference(name: BaseRole): RepoRoleReference {
  const permission = [...OLDER_NAMES].find(([, newer]) => newer === name)?.[0] ?? name;
  return { id: BASE_IDS[name], name, permission, base: name, isCustom: false };
}

/** Asked once a run, as a collection would ask again after each refusal. */
function sightOfRoles(context: Context): Promise<"listed" | "none" | "hidden"> {
  const { api, org } = context;
  return context.once(`sight of the repository roles of ${org.toLowerCase()}`, async () => {
    try {
      await repoRoleList(context).seen();
      return "listed";
    } catch (error) {
      if (!hasStatus(error, 403, 404) || error.needsSignOn) throw error;
      return obstacleIn(await explainRefusal(error, { api, org, access: REPO_ROLE_ACCESS })) ? "none" : "hidden";
    }
  });
}

/** The base roles that a custom role may build on. That is every one if the credential cannot list them. */
export async function customRoleBases(context: Context): Promise<Set<BaseRole | undefined>> {
  const sight = await sightOfRoles(context);
  if (sight !== "listed") return new Set(sight === "hidden" ? BASE_ROLES : []);
  const bases = new Set((await repoRoleList(context).all()).map(({ base_role }) => baseRoleNamed(base_role ?? "")));
  return bases.has(undefined) ? new Set(BASE_ROLES) : bases;
}

/** A name without a known id gets a negative one, which tells it from other names and is never sent. */
function onTrust(ref: Ref, { pins }: Context): RepoRoleReference {
  const isPinned = (name: Ref): boolean => typeof name === "string" && pins.idOf(repoRoles, name) === ref;
  const name = String(pins.declared(repoRoles).find(isPinned) ?? ref);
  const id =
    typeof ref === "number" ? ref : -1 - createHash("sha256").update(ref.toLowerCase()).digest().readUInt32BE();
  return { id, name, permission: name, isCustom: true, isUnlisted: true };
}

/** The five base roles, which cost no request, and the organization's custom ones. */
export const repoRoles: Referent<RepoRoleReference> = {
  noun: "repository role",
  kind: "RepoRole",
  namesake: "succeeds",
  canonical: canonicalRole,
  hint: "Give read, triage, write, maintain, admin, or a custom role, which needs the Enterprise plan.",
  async find(ref, context) {
    const base = typeof ref === "string" ? baseRoleNamed(ref) : BASE_ROLES.find((role) => BASE_IDS[role] === ref);
    if (base) return baseReference(base);
    if (typeof ref === "number" && ref < 0) return undefined;
    const sight = await sightOfRoles(context);
    if (sight !== "listed") return sight === "hidden" ? onTrust(ref, context) : undefined;
    const list = repoRoleList(context);
    const role = await (typeof ref === "number" ? list.find(String(ref)) : list.seenByAlias(ref.toLowerCase()));
    if (!role) return undefined;
    const { id, name } = role;
    return { id, name, permission: name, base: baseRoleNamed(role.base_role ?? ""), isCustom: true };
  },
};

/** The `actor_id` of a role among a ruleset's bypass actors. */
export function bypassIdOf({ id, name }: RepoRoleReference): number {
  if (id > 0) return id;
  throw new CharterError(
    `the id of the repository role "${printable(name)}" cannot be looked up, as the credential cannot list custom ` +
      "roles. Give its id, or grant the permission organization_custom_roles: read.",
    { refusal: "not permitted" },
  );
}
