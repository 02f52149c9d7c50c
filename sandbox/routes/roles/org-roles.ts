import { z } from "zod";
import { type Context, type Json, type Route } from "../../kit";
import { DERIVED, STAMPS, formatUser, found, intake, invalid, refuse, reply, route, sameName } from "../../kit";
import { BASE_ROLES, type OrganizationRole, editRoles, rolesOf } from "../../model/roles";
import { hasCustomRoles, permissionsOf, requireAmong } from "./permissions";

export const ORG_ROLES = "/orgs/{org}/organization-roles";
const ONE = `${ORG_ROLES}/{role_id}`;
const access = { permission: "organization_custom_org_roles" };

// Only an update knows `none`, and neither takes a null.
const creation = z.object({
  name: z.string().min(1),
  description: z.string().optional(),
  base_role: z.enum(BASE_ROLES).optional(),
  permissions: z.array(z.string()),
});
const changes = creation.extend({ base_role: z.enum(["none", ...BASE_ROLES]) }).partial();

function validate(ctx: Context, { id, name, base_role, permissions }: OrganizationRole, had: string[] = []): void {
  if (rolesOf(ctx, ctx.org.id).orgRoles.some((other) => other.id !== id && sameName(other.name, name))) {
    throw refuse(409, "Name has already been taken");
  }
  const ofRepositories = permissionsOf(ctx, "repository");
  requireAmong([...permissionsOf(ctx, "organization"), ...ofRepositories, ...had], permissions);
  if (base_role === null && permissions.some((each) => ofRepositories.includes(each))) {
    throw invalid("base_role", "A base role is required for repository permissions", "custom");
  }
}

/** The order of the permissions is not kept. */
function format(ctx: Context, role: OrganizationRole): Json {
  const organization = role.source === "Organization" ? formatUser(ctx, ctx.org) : null;
  return { ...role, permissions: [...new Set(role.permissions)].sort(), organization };
}

export function orgRoleAt(ctx: Context): OrganizationRole {
  return found(rolesOf(ctx, ctx.org.id).orgRoles.find(({ id }) => id === ctx.id("role_id")));
}

function customRoleAt(ctx: Context): OrganizationRole {
  hasCustomRoles(ctx);
  const role = orgRoleAt(ctx);
  return found(role.source === "Organization" ? role : undefined);
}

const recorded = z.object({
  id: z.number(),
  name: z.string(),
  description: z.string().nullable().default(null),
  base_role: z.enum(BASE_ROLES).nullable().default(null),
  source: z.enum(["Organization", "Enterprise", "Predefined"]).nullish(),
  permissions: z.array(z.string()),
  organization: z.object({}).nullish(),
  ...STAMPS,
});

export const orgRoleRoutes: Route[] = [
  route(
    `GET ${ORG_ROLES}`,
    access,
    (ctx) => {
      const { orgRoles } = rolesOf(ctx, ctx.org.id);
      return { total_count: orgRoles.length, roles: orgRoles.map((role) => format(ctx, role)) };
    },
    intake(z.object({ roles: z.array(recorded) }), (ctx, { roles }) => {
      editRoles(ctx, ctx.org.id).orgRoles = roles.map(({ organization, source, ...role }) => ({
        ...role,
        source: source ?? (organization === null ? "Predefined" : "Organization"),
      }));
    }),
  ),

  route(`POST ${ORG_ROLES}`, access, (ctx) => {
    hasCustomRoles(ctx);
    const { description = null, base_role = null, ...body } = ctx.body(creation);
    const role = {
      id: ctx.nextId(),
      ...body,
      description,
      base_role,
      source: "Organization" as const,
      ...ctx.stamps(),
    };
    validate(ctx, role);
    editRoles(ctx, ctx.org.id).orgRoles.push(role);
    return reply(201, format(ctx, role));
  }),

  route(`GET ${ONE}`, access, (ctx) => format(ctx, orgRoleAt(ctx)), DERIVED),

  route(`PATCH ${ONE}`, access, (ctx) => {
    const role = customRoleAt(ctx);
    const { base_role = role.base_role, ...body } = ctx.body(changes);
    const next = { ...role, ...body, base_role: base_role === "none" ? null : base_role, updated_at: ctx.timestamp() };
    validate(ctx, next, role.permissions);
    return format(ctx, Object.assign(role, next));
  }),

  // Its holders lose it without a word.
  route(`DELETE ${ONE}`, access, (ctx) => {
    const role = customRoleAt(ctx);
    const own = editRoles(ctx, ctx.org.id);
    own.orgRoles = own.orgRoles.filter((other) => other !== role);
    Reflect.deleteProperty(own.holders, role.id);
  }),
];
