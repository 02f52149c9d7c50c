import { z } from "zod";
import {
  type Access,
  CLASSIC,
  type Context,
  type Json,
  type Repository,
  type Route,
  accounts,
  formatInstallation,
  found,
  intake,
  notFound,
  onRepositoryLeaving,
  refuse,
  repositoryById,
  repositoryPage,
  route,
  sameName,
} from "../../kit";
import { type AppInstallation, allInstallations, appOf, apps, formatApp, installationsIn } from "../../model/apps";
import { NOT_COPIED } from "../../model/copy";

const REPOSITORIES = "/user/installations/{installation_id}/repositories";
const asPerson: Access = { takes: CLASSIC, scopes: ["repo"] };

const recorded = z.object({
  id: z.number(),
  app_id: z.number(),
  app_slug: z.string(),
  repository_selection: z.string().optional(),
  permissions: z.record(z.string(), z.enum(["read", "write"]).catch("write")).optional(),
});

function format(ctx: Context, installation: AppInstallation): Json {
  const { id, slug } = appOf(installation);
  return { ...formatInstallation(ctx, installation), app_id: id, app_slug: slug };
}

function installationNamed(ctx: Context): AppInstallation {
  return found(allInstallations(ctx).find(({ id }) => id === ctx.id("installation_id")));
}

function readInstallation(ctx: Context): AppInstallation {
  const installation = installationNamed(ctx);
  if (installation.unread) throw refuse(403, `${NOT_COPIED}: the repositories of this App were not read.`);
  return installation;
}

function repositoryOf(ctx: Context, { orgId }: AppInstallation): Repository {
  const [repo] = ctx.repositories([ctx.id("repository_id")]);
  if (repo?.orgId !== orgId) throw notFound();
  return repo;
}

export const installationRoutes: Route[] = [
  route(
    "GET /apps/{app_slug}",
    {},
    (ctx) => formatApp(ctx, found(ctx.state(apps).published.find(({ slug }) => sameName(slug, ctx.param("app_slug"))))),
    intake(z.object({ id: z.number(), slug: z.string() }), (ctx, app) => void ctx.state(apps).published.push(app)),
  ),

  route(
    "GET /orgs/{org}/installations",
    { permission: "organization_administration", scopes: ["read:org", "write:org", "admin:org"] },
    (ctx) => ctx.counted("installations", installationsIn(ctx, ctx.org.id), (each) => format(ctx, each)),
    intake(z.object({ installations: z.array(recorded) }), (ctx, listed) => {
      const { installations, copied } = ctx.state(apps);
      copied.push(ctx.org.id);
      for (const { id, app_id, app_slug, repository_selection, permissions } of listed.installations) {
        const selection = repository_selection === "selected" && { repositoryIds: [], unread: true };
        installations.push({ id, orgId: ctx.org.id, app: { id: app_id, slug: app_slug }, permissions, ...selection });
      }
    }),
  ),

  route(
    `GET ${REPOSITORIES}`,
    { ...asPerson, takes: [...CLASSIC, "user-app"] },
    (ctx) => {
      const { orgId, repositoryIds } = readInstallation(ctx);
      const all = Object.values(ctx.state(accounts).repositories).filter((repo) => repo.orgId === orgId);
      const page = repositoryPage(ctx, repositoryIds ?? all.map(({ id }) => id));
      return { ...page, repository_selection: repositoryIds ? "selected" : "all" };
    },
    intake(z.object({ repositories: z.array(z.object({ id: z.number() })) }), (ctx, { repositories }) => {
      const installation = installationNamed(ctx);
      if (installation.repositoryIds) installation.repositoryIds = repositories.map(({ id }) => id);
      delete installation.unread;
    }),
  ),

  route(`PUT ${REPOSITORIES}/{repository_id}`, asPerson, (ctx) => {
    const installation = readInstallation(ctx);
    const { id } = repositoryOf(ctx, installation);
    // With all repositories, it succeeds and does nothing.
    installation.repositoryIds &&= [...new Set([...installation.repositoryIds, id])];
  }),

  route(`DELETE ${REPOSITORIES}/{repository_id}`, asPerson, (ctx) => {
    const installation = readInstallation(ctx);
    const { id } = repositoryOf(ctx, installation);
    if (!installation.repositoryIds) throw refuse(422, "The installation has access to all repositories.");
    const left = installation.repositoryIds.filter((other) => other !== id && repositoryById(ctx, other));
    if (left.length === 0) throw refuse(422, "Cannot remove the last repository from this installation.");
    installation.repositoryIds = left;
  }),
];

onRepositoryLeaving((world, repo) => {
  for (const installation of installationsIn(world, repo.orgId)) {
    installation.repositoryIds &&= installation.repositoryIds.filter((id) => id !== repo.id);
  }
});
