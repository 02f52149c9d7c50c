// The older way to give a team the role of security manager, which terraform-provider-github 5 uses.
import { type Context, DERIVED, type Route, found, route } from "../../kit";
import { SECURITY_MANAGER, holdersOf, rolesOf, setHolding } from "../../model/roles";
import { formatTeamSummary } from "../../model/team-format";
import { findTeam, teamById } from "../../model/teams";
import { requireCopied } from "../../graphql/access";

const MANAGERS = "/orgs/{org}/security-managers";
const access = { permission: "organization_administration" };

const roleId = (ctx: Context): number =>
  found(rolesOf(ctx, ctx.org.id).orgRoles.find(({ name }) => name === SECURITY_MANAGER)).id;

function hold(ctx: Context, holds: boolean): void {
  const team = found(findTeam(ctx, ctx.org.id, ctx.param("team_slug")));
  setHolding(ctx, ctx.org.id, roleId(ctx), ["teams", team.id], holds);
}

export const securityManagerRoutes: Route[] = [
  route(
    `GET ${MANAGERS}`,
    access,
    (ctx) => {
      requireCopied(ctx, `/orgs/${ctx.org.login}/organization-roles/${roleId(ctx)}/teams`);
      const teams = holdersOf(ctx, ctx.org.id, roleId(ctx)).teams.flatMap((id) => teamById(ctx, id) ?? []);
      return teams.map((team) => formatTeamSummary(ctx, team));
    },
    DERIVED,
  ),
  route(`PUT ${MANAGERS}/teams/{team_slug}`, access, (ctx) => hold(ctx, true)),
  route(`DELETE ${MANAGERS}/teams/{team_slug}`, access, (ctx) => hold(ctx, false)),
];
