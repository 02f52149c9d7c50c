import { z } from "zod";
import { type Context, type Repository, type Route, accounts, findUser, formatUser, intake } from "../../kit";
import { refuse, reply, route, slice } from "../../kit";
import { accessOf, grantUser, grantsOn, revokeEverywhere } from "../../model/access";
import { type Membership, orgRoleOf, removeMember } from "../../model/people";
import { userInPath } from "./members";
import { READ, WRITE, requireOtherOwner, requireOwner, standingOf, twoFactorFilter } from "./standing";

/** How those who are no members sign in, by user id. The default is `secure`. */
export const outsiderTwoFactor = slice<Record<number, Membership["twoFactor"]>>("outsiderTwoFactor", () => ({}));

function repositoriesOf(ctx: Context): Repository[] {
  return Object.values(ctx.state(accounts).repositories).filter(({ orgId }) => orgId === ctx.org.id);
}

/** The person keeps only what came through teams, as direct grants. */
function convert(ctx: Context): unknown {
  requireOwner(ctx, "convert a member to an outside collaborator");
  const { async } = ctx.body(z.object({ async: z.boolean().default(false) }));
  const user = userInPath(ctx);
  if (!orgRoleOf(ctx, ctx.org.id, user.id)) throw refuse(403, `${user.login} is not a member of the organization.`);
  requireOtherOwner(ctx, user, "Cannot convert the last owner to an outside collaborator");
  const kept = repositoriesOf(ctx).map((repo) => ({
    repo,
    way: accessOf(ctx, repo, user.id).ways.find(({ by }) => by === "team" || by === "parent team"),
  }));
  removeMember(ctx, ctx.org.id, user.id);
  for (const { repo, way } of kept) if (way) grantUser(ctx, repo, user.id, way.role);
  return async ? reply(202, {}) : undefined;
}

export const outsideCollaboratorRoutes: Route[] = [
  route(
    "GET /orgs/{org}/outside_collaborators",
    READ,
    (ctx) => {
      if (!standingOf(ctx))
        throw refuse(403, "You must be a member of this organization to list outside collaborators.");
      const isWanted = twoFactorFilter(ctx);
      const ids = new Set(repositoriesOf(ctx).flatMap((repo) => Object.keys(grantsOn(ctx, repo).users).map(Number)));
      const outsiders = [...ids]
        .filter((id) => !orgRoleOf(ctx, ctx.org.id, id) && isWanted({ twoFactor: ctx.state(outsiderTwoFactor)[id] }))
        .flatMap((id) => findUser(ctx, id) ?? []);
      return ctx.page(outsiders).map((user) => formatUser(ctx, user));
    },
    intake(z.unknown(), () => undefined, { whyUnread: "it follows from the access to every repository." }),
  ),

  route("PUT /orgs/{org}/outside_collaborators/{username}", WRITE, convert),

  route("DELETE /orgs/{org}/outside_collaborators/{username}", WRITE, (ctx) => {
    requireOwner(ctx, "remove an outside collaborator");
    const { id } = userInPath(ctx);
    if (orgRoleOf(ctx, ctx.org.id, id))
      throw refuse(422, "You cannot specify an organization member to remove as an outside collaborator.");
    revokeEverywhere(ctx, ctx.org.id, id);
  }),
];
