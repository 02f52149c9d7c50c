import { z } from "zod";
import { type Context, type Json, type Route, accounts, defineSwitch, findUser, repositoryAt } from "../../kit";
import { DERIVED, found, intake, invalid, reply, route } from "../../kit";
import { grantTeam, teamRoleOn } from "../../model/access";
import { orgRoleOf } from "../../model/people";
import { formatTeam } from "../../model/team-format";
import { type Team, addTeam, ancestorsOf, childrenOf, deleteTeam, directMembersOf } from "../../model/teams";
import { findTeam, freeSlug, parentOf, teamById, teams } from "../../model/teams";
import { formatOrgInFull } from "../organization";
import { TEAM, alsoById, requireMaintainer, teamOf, visibleTeams } from "./access";

const access = { permission: "members" };
const reading = { ...access, scopes: ["read:org", "write:org", "admin:org"] };

const appsLoseParent = defineSwitch("app-team-loses-parent", "A team that an App creates comes without its parent.");
const slugsRedirect = defineSwitch("old-team-slug-answers", "A GET of a team's former slug gives the renamed team.");

const privacy = z.enum(["secret", "closed"]);
const notifications = z.enum(["notifications_enabled", "notifications_disabled"]);
const changes = z
  .object({
    name: z.string().regex(/[a-z0-9]/i, "A team's name needs a letter or a digit."),
    description: z.string().nullable(),
    privacy,
    notification_setting: notifications,
    permission: z.enum(["pull", "push", "admin"]),
    parent_team_id: z.int().nullable(),
    parent_team_slug: z.string().nullable(),
  })
  .partial();
const creation = changes.required({ name: true }).extend({
  maintainers: z.array(z.string()).default([]),
  repo_names: z.array(z.string()).default([]),
  ldap_dn: z.string().optional(),
});

function formatInFull(ctx: Context, team: Team): Json {
  const repositories = Object.values(ctx.state(accounts).repositories).filter(({ orgId }) => orgId === team.orgId);
  return {
    ...formatTeam(ctx, team),
    members_count: Object.keys(directMembersOf(ctx, team)).length,
    repos_count: repositories.filter((repo) => teamRoleOn(ctx, repo, team.id) !== undefined).length,
    created_at: team.created_at,
    updated_at: team.updated_at,
    organization: formatOrgInFull(ctx),
  };
}

function parentNamed(ctx: Context, key: string | number | null): Team | undefined {
  if (key === null) return undefined;
  const parent = findTeam(ctx, ctx.org.id, key);
  if (!parent) throw invalid("parent_team_id", "The parent team does not exist.");
  return parent;
}

function checkNesting(ctx: Context, visibility: Team["privacy"], parent: Team | undefined, team?: Team): void {
  if (parent?.privacy === "secret") throw invalid("parent_team_id", "Parent team can't be a secret team");
  if (team && parent && [parent, ...ancestorsOf(ctx, parent)].includes(team))
    throw invalid("parent_team_id", "Parent team can't be the team itself or one of its descendants");
  if (visibility === "secret" && (parent !== undefined || (team && childrenOf(ctx, team).length > 0)))
    throw invalid("privacy", "Visibility can't be secret for a parent or child team");
}

function create(ctx: Context): Team {
  const { name, maintainers, repo_names, parent_team_id, parent_team_slug, ldap_dn, ...options } = ctx.body(creation);
  const parent = parentNamed(ctx, parent_team_id ?? parent_team_slug ?? null);
  const visibility = options.privacy ?? (parent ? "closed" : "secret");
  checkNesting(ctx, visibility, parent);
  const repositories = repo_names.map((fullName) => {
    const [owner = "", repoName = ""] = fullName.split("/");
    const repo = repositoryAt(ctx, owner, repoName);
    if (repo?.orgId !== ctx.org.id) throw invalid("repo_names", `${fullName} is not in ${ctx.org.login}.`);
    return repo;
  });
  const isApp = ctx.caller.sort === "installation";
  const team = addTeam(ctx, ctx.org.id, name, {
    ...options,
    privacy: visibility,
    parentId: isApp && ctx.isOn(appsLoseParent) ? null : (parent?.id ?? null),
    ...(["all", "server"].includes(ctx.settings.edition) && { ldap_dn }),
    manualMembers: maintainers,
  });
  const creator = isApp ? undefined : findUser(ctx, ctx.caller.login);
  if (creator && orgRoleOf(ctx, ctx.org.id, creator.id)) {
    directMembersOf(ctx, team)[creator.id] = "maintainer";
    team.creatorId = creator.id;
  }
  for (const repo of repositories) grantTeam(ctx, repo, team.id, options.permission === "push" ? "write" : "read");
  return team;
}

function change(ctx: Context, team: Team): Team {
  const { parent_team_id, parent_team_slug, ...body } = ctx.body(changes);
  // Only a null detaches the team.
  const [key] = [parent_team_id, parent_team_slug].filter((each) => each !== undefined);
  const parent = key === undefined ? parentOf(ctx, team) : parentNamed(ctx, key);
  checkNesting(ctx, body.privacy ?? team.privacy, parent, team);
  const slug = body.name === undefined ? team.slug : freeSlug(ctx, team.orgId, body.name, team);
  if (slug !== team.slug) team.formerSlug = team.slug;
  return Object.assign(team, body, { slug, parentId: parent?.id ?? null, updated_at: ctx.timestamp() });
}

function renamedTeam(ctx: Context): Team | undefined {
  const slug = ctx.visit.match.params.team_slug;
  if (!ctx.isOn(slugsRedirect) || slug === undefined || findTeam(ctx, ctx.org.id, slug)) return undefined;
  return visibleTeams(ctx).find(({ formerSlug }) => formerSlug === slug);
}

const recorded = z.object({
  id: z.number(),
  name: z.string(),
  slug: z.string(),
  description: z.string().nullable().default(null),
  privacy: privacy.catch("closed"),
  notification_setting: notifications.optional(),
  permission: z.string().optional(),
  ldap_dn: z.string().optional().catch(undefined),
  type: z.enum(["organization", "enterprise"]).catch("organization"),
  parent: z.object({ id: z.number() }).nullish(),
});

const teamsIntake = intake(z.array(recorded), (ctx, listed) => {
  for (const { parent, ...team } of listed) {
    const links = { orgId: ctx.org.id, parentId: parent?.id ?? null, groupId: null };
    ctx.state(teams).push({ ...team, ...links, manualMembers: [], ...ctx.stamps() });
  }
});

function page(ctx: Context, listed: Team[]): Json[] {
  return ctx.page(listed).map((team) => formatTeam(ctx, team));
}

export const teamRoutes: Route[] = alsoById([
  route("GET /orgs/{org}/teams", reading, (ctx) => page(ctx, visibleTeams(ctx)), teamsIntake),

  route("POST /orgs/{org}/teams", access, (ctx) => reply(201, formatInFull(ctx, create(ctx)))),

  route(`GET ${TEAM}`, reading, (ctx) => formatInFull(ctx, renamedTeam(ctx) ?? teamOf(ctx)), DERIVED),

  route(`GET ${TEAM}/teams`, reading, (ctx) => page(ctx, childrenOf(ctx, teamOf(ctx))), DERIVED),

  route(`PATCH ${TEAM}`, access, (ctx) => formatInFull(ctx, change(ctx, requireMaintainer(ctx, teamOf(ctx))))),

  route(`DELETE ${TEAM}`, access, (ctx) => {
    deleteTeam(ctx, requireMaintainer(ctx, teamOf(ctx)));
  }),

  route("PATCH /admin/ldap/teams/{team_id}/mapping", { only: "server", scopes: ["site_admin"] }, (ctx) => {
    const team = found(teamById(ctx, ctx.id("team_id")));
    return formatTeam(ctx, Object.assign(team, ctx.body(z.object({ ldap_dn: z.string() }))));
  }),
]);
