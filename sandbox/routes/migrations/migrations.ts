import { randomUUID } from "node:crypto";
import { z } from "zod";
import { type Access, CLASSIC, type Context, type Json, type Route } from "../../kit";
import { findRepository, formatRepository, formatUser, found, invalid, nodeId, notFound } from "../../kit";
import { refuse, reply, route, sameName, slice, task } from "../../kit";
import { listParameter } from "../filters";

const ALL = "/orgs/{org}/migrations";
const ONE = `${ALL}/{migration_id}`;
const access: Access = { takes: CLASSIC, scopes: ["admin:org"] };

const off = z.boolean().default(false);
const flags = z.object({
  lock_repositories: off,
  exclude_metadata: off,
  exclude_git_data: off,
  exclude_attachments: off,
  exclude_releases: off,
  exclude_owner_projects: off,
  org_metadata_only: off,
});
const start = flags.extend({
  repositories: z.array(z.string()),
  exclude: z.array(z.literal("repositories")).default([]),
});

export interface Migration extends z.infer<typeof flags> {
  id: number;
  guid: string;
  orgId: number;
  state: "pending" | "exporting" | "exported" | "failed";
  repositoryIds: number[];
  /** A lock is recorded, and stops no write. */
  lockedIds: number[];
  created_at: string;
  updated_at: string;
}

export interface Migrations {
  started: Migration[];
  /** How long an export takes. */
  exportMs: number;
  /** While this is set, new exports end in failure. */
  failing: boolean;
  hasBlobStorage: boolean;
}

export const migrations = slice<Migrations>("migrations", () => ({
  started: [],
  exportMs: 400,
  failing: false,
  hasBlobStorage: true,
}));

const advance = task<Pick<Migration, "id" | "state">>("advance-migration", (world, { id, state }) => {
  const migration = world.state(migrations).started.find((each) => each.id === id);
  if (migration) Object.assign(migration, { state, updated_at: world.timestamp() });
});

function ofOrg(ctx: Context): Migration[] {
  return ctx.state(migrations).started.filter(({ orgId }) => orgId === ctx.org.id);
}

function migrationOf(ctx: Context): Migration {
  return found(ofOrg(ctx).find(({ id }) => id === ctx.id("migration_id")));
}

function repositoryIdOf(ctx: Context, given: string): number {
  const [name = "", owner = ctx.org.login] = given.split("/").reverse();
  const repo = sameName(owner, ctx.org.login) && findRepository(ctx, ctx.org, name);
  if (!repo) throw invalid("repositories", `${given} is not a repository of ${ctx.org.login}.`);
  return repo.id;
}

function format(ctx: Context, migration: Migration, exclude = listParameter(ctx.query, "exclude")): Json {
  const { orgId, repositoryIds, lockedIds, ...shown } = migration;
  return {
    ...shown,
    node_id: nodeId("Migration", shown.id),
    owner: formatUser(ctx, ctx.org),
    url: ctx.url(`/orgs/${ctx.org.login}/migrations/${shown.id}`),
    repositories: ctx
      .repositories(exclude.includes("repositories") ? [] : repositoryIds)
      .map((repo) => formatRepository(ctx, repo)),
  };
}

function startMigration(ctx: Context): Json {
  const { repositories, exclude, ...options } = ctx.body(start);
  const { started, exportMs, failing, hasBlobStorage } = ctx.state(migrations);
  if (!hasBlobStorage) throw refuse(422, "Before you can start a migration, you must configure blob storage.");
  if (options.org_metadata_only === repositories.length > 0)
    throw invalid("repositories", "This must be empty with org_metadata_only, and only then.");
  const repositoryIds = [...new Set(repositories.map((name) => repositoryIdOf(ctx, name)))];
  const migration: Migration = {
    id: ctx.nextId(),
    guid: randomUUID(),
    orgId: ctx.org.id,
    state: "pending",
    repositoryIds,
    lockedIds: options.lock_repositories ? [...repositoryIds] : [],
    ...options,
    ...ctx.stamps(),
  };
  started.push(migration);
  ctx.later(exportMs / 2, advance, { id: migration.id, state: "exporting" });
  ctx.later(exportMs, advance, { id: migration.id, state: failing ? "failed" : "exported" });
  return format(ctx, migration, exclude);
}

export const migrationRoutes: Route[] = [
  route(`GET ${ALL}`, access, (ctx) => ctx.page(ofOrg(ctx).reverse()).map((each) => format(ctx, each))),

  route(`POST ${ALL}`, access, (ctx) => reply(201, startMigration(ctx))),

  route(`GET ${ONE}`, access, (ctx) => format(ctx, migrationOf(ctx))),

  route(`DELETE ${ONE}/repos/{repo_name}/lock`, access, (ctx) => {
    const migration = migrationOf(ctx);
    const { id } = found(findRepository(ctx, ctx.org, ctx.param("repo_name")));
    if (!migration.repositoryIds.includes(id)) throw notFound();
    migration.lockedIds = migration.lockedIds.filter((other) => other !== id);
  }),
];
