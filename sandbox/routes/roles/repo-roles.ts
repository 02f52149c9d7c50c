import { z } from "zod";
import { type Context, type Json, type Route } from "../../kit";
import { DERIVED, STAMPS, formatUser, found, intake, invalid, reply, route, sameName } from "../../kit";
import { replaceRole } from "../../model/access";
import { BASE_ROLES, type CustomRepoRole, deleteRepoRole, editRoles, findRepoRole, rolesOf } from "../../model/roles";
import { guarded } from "../plans";
import { hasCustomRoles, permissionsOf, requireAmong } from "./permissions";

const ALL = "/orgs/{org}/custom-repository-roles";
const ONE = `${ALL}/{role_id}`;
const writing = { permission: "organization_custom_roles" };
const reading = { ...writing, scopes: ["admin:org", "repo"] };

const fields = z.object({
  name: z.string().min(1),
  description: z.string().nullable().optional(),
  base_role: z.enum(BASE_ROLES).exclude(["admin"]),
  permissions: z.array(z.string()),
});

function validate(ctx: Context, { name, permissions }: Partial<z.infer<typeof fields>>, own?: CustomRepoRole): void {
  const others = rolesOf(ctx, ctx.org.id).repoRoles.filter((role) => role !== own);
  const taken = [...BASE_ROLES, ...others.map((role) => role.name)];
  if (name !== undefined && taken.some((each) => sameName(each, name))) {
    throw invalid("name", "Name has already been taken", "custom");
  }
  requireAmong([...permissionsOf(ctx, "repository"), ...(own?.permissions ?? [])], permissions);
}

/** The order of the permissions is not kept. */
function format(ctx: Context, role: CustomRepoRole): Json {
  return { ...role, permissions: [...new Set(role.permissions)].sort(), organization: formatUser(ctx, ctx.org) };
}

const roleOf = (ctx: Context): CustomRepoRole => found(findRepoRole(ctx, ctx.org.id, ctx.id("role_id")));

const recorded = fields.extend({ id: z.number(), description: z.string().nullable().default(null), ...STAMPS });

export const repoRoleRoutes: Route[] = guarded(hasCustomRoles, [
  route(
    `GET ${ALL}`,
    reading,
    (ctx) => {
      const { repoRoles } = rolesOf(ctx, ctx.org.id);
      return { total_count: repoRoles.length, custom_roles: repoRoles.map((role) => format(ctx, role)) };
    },
    intake(z.object({ custom_roles: z.array(recorded) }), (ctx, { custom_roles }) => {
      editRoles(ctx, ctx.org.id).repoRoles = custom_roles;
    }),
  ),

  route(`POST ${ALL}`, writing, (ctx) => {
    const body = ctx.body(fields);
    validate(ctx, body);
    const role = { id: ctx.nextId(), ...body, description: body.description ?? null, ...ctx.stamps() };
    editRoles(ctx, ctx.org.id).repoRoles.push(role);
    return reply(201, format(ctx, role));
  }),

  route(`GET ${ONE}`, reading, (ctx) => format(ctx, roleOf(ctx)), DERIVED),

  route(`PATCH ${ONE}`, writing, (ctx) => {
    const [role, body] = [roleOf(ctx), ctx.body(fields.partial())];
    validate(ctx, body, role);
    replaceRole(ctx, ctx.org.id, role.name, body.name ?? role.name);
    return format(ctx, Object.assign(role, body, { updated_at: ctx.timestamp() }));
  }),

  route(`DELETE ${ONE}`, writing, (ctx) => deleteRepoRole(ctx, ctx.org.id, roleOf(ctx))),
]);
