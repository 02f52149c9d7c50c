import { ANYONE, type Route, TOKENS, formatOrg, formatUser, route } from "../kit";

const NO_FOLLOWING = { public_gists: 0, followers: 0, following: 0 };

export const orgRoutes: Route[] = [
  route("GET /orgs/{org}", { takes: ANYONE }, (ctx) => {
    const { login, created_at, updated_at } = ctx.org;
    const repositories = ctx.orgRepositories();
    const publicCount = repositories.filter((repo) => repo.visibility === "public").length;
    return {
      ...formatOrg(ctx, ctx.org),
      ...NO_FOLLOWING,
      name: login,
      type: "Organization",
      html_url: ctx.webUrl(`/${login}`),
      has_organization_projects: true,
      has_repository_projects: true,
      public_repos: publicCount,
      total_private_repos: repositories.length - publicCount,
      created_at,
      updated_at,
      archived_at: null,
    };
  }),

  route("GET /user", { takes: TOKENS.filter((sort) => sort !== "installation") }, (ctx) => ({
    ...formatUser(ctx, ctx.user),
    ...NO_FOLLOWING,
    user_view_type: "public",
    name: null,
    company: null,
    blog: null,
    location: null,
    email: null,
    hireable: null,
    bio: null,
    public_repos: 0,
    created_at: ctx.user.created_at,
    updated_at: ctx.user.updated_at,
  })),
];
