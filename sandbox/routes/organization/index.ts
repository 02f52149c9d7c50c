import {
  ANYONE,
  CLASSIC,
  type Context,
  DERIVED,
  type Json,
  type Route,
  accounts,
  formatOrg,
  hasPermission,
  notFound,
  route,
} from "../../kit";
import { mayAdminister } from "../members/standing";
import { orgIntake } from "./intakes";
import { changeSettings, formatSettings } from "./settings";

/** The private part of an organization takes the scope `admin:org`, or this permission. */
function mayRead({ caller, org }: Context, permission: string): boolean {
  if (caller.sort === "anonymous" || (caller.orgId ?? org.id) !== org.id) return false;
  if (CLASSIC.includes(caller.sort)) return caller.scopes?.includes("admin:org") ?? true;
  return hasPermission(caller, permission, "read");
}

export function formatOrgInFull(ctx: Context): Json {
  const { login, created_at, updated_at } = ctx.org;
  // The counts include repositories that the caller cannot see.
  const repositories = Object.values(ctx.state(accounts).repositories).filter(({ orgId }) => orgId === ctx.org.id);
  const publicCount = repositories.filter((repo) => repo.visibility === "public").length;
  const privateCount = repositories.length - publicCount;
  const showsPlan = ctx.settings.edition !== "server" && mayRead(ctx, "organization_plan");
  return {
    ...formatOrg(ctx, ctx.org),
    public_gists: 0,
    followers: 0,
    following: 0,
    type: "Organization",
    html_url: ctx.webUrl(`/${login}`),
    ...formatSettings(ctx, mayRead(ctx, "organization_administration") && mayAdminister(ctx)),
    public_repos: publicCount,
    ...(mayRead(ctx, "organization_administration") && {
      total_private_repos: privateCount,
      owned_private_repos: privateCount,
    }),
    created_at,
    updated_at,
    archived_at: null,
    ...(showsPlan && { plan: { name: ctx.settings.plan, space: 976_562_499, private_repos: 999_999 } }),
  };
}

export const orgRoutes: Route[] = [
  route("GET /orgs/{org}", { takes: ANYONE }, formatOrgInFull, orgIntake),

  route(
    "PATCH /orgs/{org}",
    { permission: "organization_administration" },
    (ctx) => changeSettings(ctx) ?? formatOrgInFull(ctx),
  ),

  // GitHub serves this route, though its description leaves it out.
  route(
    "GET /organizations/{org}",
    { takes: ANYONE },
    (ctx) => {
      if (ctx.id("org") !== ctx.org.id) throw notFound();
      return formatOrgInFull(ctx);
    },
    DERIVED,
  ),
];
