import { randomBytes } from "node:crypto";
import { z } from "zod";
import {
  APP,
  type Access,
  type Context,
  DERIVED,
  type Installation,
  type Json,
  type Route,
  type Token,
  accounts,
  credentials,
  findOwner,
  findRepository,
  formatGrant,
  formatInstallation,
  found,
  getOwner,
  hasPermission,
  invalid,
  notFound,
  reply,
  repositoryById,
  repositoryPage,
  revokeToken,
  route,
  timestamp,
} from "../../kit";
import { formatApp } from "../../model/apps";

const asApp: Access = { takes: ["app"] };
const asInstallation: Access = { takes: ["installation"] };

const tokenRequest = z
  .object({
    repositories: z.array(z.string()).max(500).optional(),
    repository_ids: z.array(z.int()).max(500).optional(),
    permissions: z.record(z.string(), z.enum(["read", "write"])).optional(),
  })
  .nullable();
type TokenRequest = NonNullable<z.infer<typeof tokenRequest>>;

function installations(ctx: Context): Installation[] {
  return ctx.state(credentials).installations;
}

function installationById(ctx: Context): Installation {
  return found(installations(ctx).find(({ id }) => id === ctx.id("installation_id")));
}

function installationOf(ctx: Context, owner = ctx.org): Installation {
  return found(installations(ctx).find(({ orgId }) => orgId === owner.id));
}

function covers({ orgId, repositoryIds }: Partial<Installation>, repo: { id: number; orgId: number }): boolean {
  return (orgId ?? repo.orgId) === repo.orgId && (repositoryIds?.includes(repo.id) ?? true);
}

function requestedRepositories(ctx: Context, installation: Installation, body: TokenRequest): number[] | undefined {
  const org = getOwner(ctx, installation.orgId);
  const requested = [
    ...(body.repositories ?? []).map((name) => findRepository(ctx, org, name)),
    ...(body.repository_ids ?? []).map((id) => repositoryById(ctx, id)),
  ];
  if (requested.length === 0) return installation.repositoryIds;
  return requested.map((repo) => {
    if (repo && covers(installation, repo)) return repo.id;
    throw invalid("repositories", "A repository does not exist or is not accessible to the installation.");
  });
}

function issueToken(ctx: Context): Json {
  const installation = installationById(ctx);
  const body = ctx.body(tokenRequest) ?? {};
  for (const [name, level] of Object.entries(body.permissions ?? {})) {
    if (!hasPermission(installation, name, level))
      throw invalid("permissions", `The installation lacks ${name}=${level}.`);
  }
  const expiresAt = ctx.now() + ctx.settings.appTokenLifetimeSeconds * 1000;
  const token: Token = {
    token: `ghs_${APP.id}_${randomBytes(24).toString("hex")}`,
    sort: "installation",
    login: APP.login,
    installationId: installation.id,
    orgId: installation.orgId,
    permissions: body.permissions ?? installation.permissions,
    repositoryIds: requestedRepositories(ctx, installation, body),
    expiresAt,
  };
  ctx.state(credentials).tokens.push(token);
  return { token: token.token, expires_at: timestamp(expiresAt), ...formatGrant(token) };
}

export const appRoutes: Route[] = [
  route("GET /app", asApp, (ctx) => ({ ...formatApp(ctx, APP), client_id: APP.clientId, name: "Sandbox App" })),

  route("GET /app/installations", asApp, (ctx) =>
    ctx.page(installations(ctx)).map((each) => formatInstallation(ctx, each)),
  ),

  route("GET /app/installations/{installation_id}", asApp, (ctx) => formatInstallation(ctx, installationById(ctx))),

  route("POST /app/installations/{installation_id}/access_tokens", asApp, (ctx) => reply(201, issueToken(ctx))),

  route("GET /orgs/{org}/installation", asApp, (ctx) => formatInstallation(ctx, installationOf(ctx))),

  route("GET /users/{username}/installation", asApp, (ctx) => {
    const owner = found(findOwner(ctx, ctx.param("username")));
    if (!owner.isPersonal) throw notFound();
    return formatInstallation(ctx, installationOf(ctx, owner));
  }),

  route("GET /repos/{owner}/{repo}/installation", asApp, (ctx) => {
    const installation = installationOf(ctx);
    if (!covers(installation, ctx.repo)) throw notFound();
    return formatInstallation(ctx, installation);
  }),

  route(
    "GET /installation/repositories",
    asInstallation,
    (ctx) => {
      const granted = Object.values(ctx.state(accounts).repositories).filter((repo) => ctx.isGranted(repo));
      const ids = granted.map(({ id }) => id);
      return { ...repositoryPage(ctx, ids), repository_selection: ctx.caller.repositoryIds ? "selected" : "all" };
    },
    DERIVED,
  ),

  route("DELETE /installation/token", asInstallation, (ctx) => revokeToken(ctx, ctx.caller.token)),

  route("GET /user/installations", { takes: ["user-app"] }, (ctx) =>
    ctx.counted("installations", installations(ctx), (each) => formatInstallation(ctx, each)),
  ),
];
