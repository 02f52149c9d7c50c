import { z } from "zod";
import { DERIVED, ANYONE, type Context, type Json, type Route, STAMPS, TOKENS, type User } from "../../kit";
import { accounts, findOwner, formatUser, found, intake, route } from "../../kit";

function formatProfile(ctx: Context, user: User): Json {
  return {
    ...formatUser(ctx, user),
    public_gists: 0,
    followers: 0,
    following: 0,
    user_view_type: "public",
    name: null,
    company: null,
    blog: null,
    location: null,
    email: null,
    hireable: null,
    bio: null,
    public_repos: 0,
    created_at: user.created_at,
    updated_at: user.updated_at,
  };
}

const userIntake = intake(
  z.object({ id: z.number(), login: z.string(), type: z.string(), ...STAMPS }),
  (ctx, reply) => {
    const { type, ...user } = reply;
    if (type !== "Organization" && !findOwner(ctx, user.login)) ctx.state(accounts).users.push(user);
  },
);

export const userRoutes: Route[] = [
  // A copy has credentials of its own.
  route(
    "GET /user",
    { takes: TOKENS.filter((sort) => sort !== "installation") },
    (ctx) => formatProfile(ctx, ctx.user),
    DERIVED,
  ),

  route(
    "GET /user/{account_id}",
    { takes: ANYONE },
    (ctx) => formatProfile(ctx, found(findOwner(ctx, ctx.id("account_id")))),
    userIntake,
  ),

  // This route knows organizations too.
  route(
    "GET /users/{username}",
    { takes: ANYONE },
    (ctx) => formatProfile(ctx, found(findOwner(ctx, ctx.param("username")))),
    userIntake,
  ),
];
