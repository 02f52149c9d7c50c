import { z } from "zod";
import { path } from "../../api/path";
import { defineCollection } from "../../provider/collection";
import type { Context } from "../../provider/context";
import type { Effect } from "../../provider/effects";
import type { Referent, Referred } from "../../provider/referent";
import { customRoleReply } from "./repo-roles";

export const orgRoleReply = customRoleReply.extend({
  source: z.string().nullish(),
  organization: z.object({}).nullish(),
});
export type OrgRoleReply = z.output<typeof orgRoleReply>;

export const orgRolesPath = ({ org }: Pick<Context, "org">): string => path`/orgs/${org}/organization-roles`;

export const orgRoleList = defineCollection(orgRoleReply, (context) => ({
  path: orgRolesPath(context),
  key: "roles",
  keyOf: ({ id }) => String(id),
  aliasOf: ({ name }) => name.toLowerCase(),
  itemPath: (id) => orgRolesPath(context) + path`/${id}`,
}));

/** Predefined, or defined by the enterprise. Where `source` is not told, such a role has no organization. */
export function isBuiltIn({ source, organization }: OrgRoleReply): boolean {
  return source ? source !== "Organization" : organization === null;
}

/** For a plan. The name of a role does not tell how far it reaches. */
export function describeOrgRole({
  name,
  base_role,
}: Pick<OrgRoleReply, "name" | "base_role">): Pick<Effect, "what" | "note"> {
  return { what: `the organization role ${name}`, note: base_role ? `${base_role} on every repository` : undefined };
}

export interface OrgRoleReference extends Referred {
  role: OrgRoleReply;
}

/** Predefined roles are looked up like custom ones, as their ids may differ between servers. */
export const orgRoles: Referent<OrgRoleReference> = {
  noun: "organization role",
  kind: "OrgRole",
  namesake: "succeeds",
  hint: "Give a custom role, or a predefined one by its name in the API, such as all_repo_read or security_manager.",
  async find(ref, context) {
    const list = orgRoleList(context);
    const role = await (typeof ref === "number" ? list.find(String(ref)) : list.seenByAlias(ref.toLowerCase()));
    return role && { id: role.id, name: role.name, role };
  },
};
