import { z } from "zod";
import { type Context, type Json, type Route } from "../../kit";
import { DERIVED, formatOrg, found, intake, nodeId, reply, route, sameName } from "../../kit";
import { type Team, addTeam, deleteTeam, freeSlug, teams } from "../../model/teams";

export const TEAM = "/orgs/{org}/teams/{team_slug}";

const access = { permission: "members" };
const creation = z.object({
  name: z.string().regex(/[a-z0-9]/i, "A team's name needs a letter or a digit."),
  description: z.string().nullable().default(null),
  privacy: z.enum(["secret", "closed"]).default("secret"),
  maintainers: z.array(z.string()).default([]),
});

const changes = z
  .object({ name: creation.shape.name, description: z.string().nullable(), privacy: z.enum(["secret", "closed"]) })
  .partial();

export function orgTeams(ctx: Context): Team[] {
  return ctx.state(teams).filter((team) => team.orgId === ctx.org.id);
}

/** The team that the path names, or a 404. */
export function teamOf(ctx: Context): Team {
  return found(orgTeams(ctx).find((team) => sameName(team.slug, ctx.param("team_slug"))));
}

function format(ctx: Context, { id, name, slug, description, privacy, type }: Team): Json {
  const path = `/orgs/${ctx.org.login}/teams/${slug}`;
  const url = ctx.url(path);
  return {
    id,
    node_id: nodeId("Team", id),
    name,
    slug,
    description,
    privacy,
    type,
    permission: "pull",
    parent: null,
    url,
    html_url: ctx.webUrl(path),
    members_url: `${url}/members{/member}`,
    repositories_url: `${url}/repos`,
  };
}

function formatInFull(ctx: Context, team: Team): Json {
  const { created_at, updated_at, manualMembers } = team;
  const counts = { members_count: manualMembers.length, repos_count: 0 };
  return { ...format(ctx, team), ...counts, created_at, updated_at, organization: formatOrg(ctx, ctx.org) };
}

const recorded = z.object({
  id: z.number(),
  name: z.string(),
  slug: z.string(),
  description: z.string().nullable().default(null),
  privacy: z.enum(["secret", "closed"]).catch("closed"),
  type: z.enum(["organization", "enterprise"]).catch("organization"),
});

const teamsIntake = intake(z.array(recorded), (ctx, listed) => {
  for (const team of listed) {
    ctx.state(teams).push({ ...team, orgId: ctx.org.id, manualMembers: [], groupId: null, ...ctx.stamps() });
  }
});

export const teamRoutes: Route[] = [
  route(
    "GET /orgs/{org}/teams",
    access,
    (ctx) => ctx.page(orgTeams(ctx)).map((team) => format(ctx, team)),
    teamsIntake,
  ),

  route("POST /orgs/{org}/teams", access, (ctx) => {
    const { name, maintainers, ...options } = ctx.body(creation);
    return reply(201, formatInFull(ctx, addTeam(ctx, ctx.org.id, name, { ...options, manualMembers: maintainers })));
  }),

  route(`GET ${TEAM}`, access, (ctx) => formatInFull(ctx, teamOf(ctx)), DERIVED),

  // The slug follows the name, and the old one leads nowhere.
  route(`PATCH ${TEAM}`, access, (ctx) => {
    const team = teamOf(ctx);
    const body = ctx.body(changes);
    const slug = body.name === undefined ? team.slug : freeSlug(ctx, team.orgId, body.name, team);
    return formatInFull(ctx, Object.assign(team, body, { slug, updated_at: ctx.timestamp() }));
  }),

  route(`DELETE ${TEAM}`, access, (ctx) => {
    deleteTeam(ctx, teamOf(ctx));
  }),
];
