import { type Context, DERIVED, type Route, findUser, found, refuse } from "../../kit";
import { orgRoleOf } from "../../model/people";
import { type Team, directMembersOf, findTeam, teamsIn } from "../../model/teams";

export const TEAM = "/orgs/{org}/teams/{team_slug}";

/** The caller's id if a team's own rules limit them. Apps and owners are not limited, nor is a login without a role. */
function limitedCaller(ctx: Context, orgId: number): number | undefined {
  if (ctx.caller.outside || ctx.caller.sort === "installation") return undefined;
  const user = findUser(ctx, ctx.caller.login);
  return user && orgRoleOf(ctx, orgId, user.id) === "member" ? user.id : undefined;
}

/** Only owners and its own members see a secret team. */
export function canSeeTeam(ctx: Context, team: Team): boolean {
  const callerId = team.privacy === "secret" ? limitedCaller(ctx, team.orgId) : undefined;
  return callerId === undefined || callerId in directMembersOf(ctx, team);
}

export function visibleTeams(ctx: Context, orgId = ctx.org.id): Team[] {
  return teamsIn(ctx, orgId).filter((team) => canSeeTeam(ctx, team));
}

/** The team that the path names, or a 404. */
export function teamOf(ctx: Context): Team {
  const team = findTeam(ctx, ctx.org.id, ctx.visit.match.params.team_slug ?? ctx.id("team_id"));
  return found(team && canSeeTeam(ctx, team) ? team : undefined);
}

export function requireMaintainer(ctx: Context, team: Team): Team {
  if (team.type === "enterprise") throw refuse(422, "This operation is not supported for enterprise teams.");
  const callerId = limitedCaller(ctx, team.orgId);
  if (callerId === undefined || directMembersOf(ctx, team)[callerId] === "maintainer") return team;
  throw refuse(403, "You must be an organization owner or team maintainer to do that.");
}

export function requireInviter(ctx: Context): void {
  if (limitedCaller(ctx, ctx.org.id) === undefined) return;
  throw refuse(403, "You must be an organization owner to add someone who is not a member of the organization.");
}

/** Adds, for each route of a team, the one that takes the ids of the organization and the team. */
export function alsoById(routes: Route[]): Route[] {
  const ofTeam = routes.filter(({ path }) => path.startsWith(TEAM));
  const byId = ofTeam.map((each) => ({
    ...each,
    path: each.path.replace(TEAM, "/organizations/{org}/team/{team_id}"),
    intake: each.intake && DERIVED,
  }));
  return [...routes, ...byId];
}
