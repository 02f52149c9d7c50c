import {
  ADMIN,
  ANYONE,
  type Context,
  type Json,
  type Repository,
  type Route,
  type World,
  formatUser,
  fullName,
  getOwner,
  getRepository,
  repositoryById,
  route,
  slice,
  userNamed,
} from "../../kit";
import type { Commit } from "../contents/git";

export const POLL_INTERVAL = { "x-poll-interval": "60" };
const MAX_EVENTS = 300;
const MAX_AGE_MS = 30 * 24 * 3_600_000;

interface Event {
  id: number;
  type: "PushEvent" | "WatchEvent";
  login: string;
  repositoryId: number;
  payload: Json;
  created_at: string;
}

/** Oldest first. */
export const events = slice<Event[]>(
  "events",
  () => [],
  (_data, world) => record(world, getRepository(world, "web"), ADMIN, "WatchEvent", { action: "started" }),
);

function record(world: World, repo: Repository, login: string, type: Event["type"], payload: Json): void {
  world
    .state(events)
    .push({ id: world.nextId(), type, login, repositoryId: repo.id, payload, created_at: world.timestamp() });
}

export function recordPush(ctx: Context, branch: string, { sha, parent, message, author }: Commit): void {
  const commit = { sha, message, distinct: true, author: { name: author.name, email: author.email } };
  record(ctx, ctx.repo, ctx.caller.login, "PushEvent", {
    repository_id: ctx.repo.id,
    push_id: ctx.nextId(),
    size: 1,
    distinct_size: 1,
    ref: `refs/heads/${branch}`,
    head: sha,
    before: parent ?? "0".repeat(40),
    commits: [{ ...commit, url: ctx.url(`/repos/${fullName(ctx, ctx.repo)}/commits/${sha}`) }],
  });
}

function formatEvent(ctx: Context, repo: Repository, event: Event): Json {
  const actor = ({ id, login, gravatar_id, url, avatar_url }: Json): Json => ({
    id,
    login,
    gravatar_id,
    url,
    avatar_url,
  });
  const name = fullName(ctx, repo);
  return {
    id: String(event.id),
    type: event.type,
    actor: { ...actor(formatUser(ctx, userNamed(ctx, event.login))), display_login: event.login },
    repo: { id: repo.id, name, url: ctx.url(`/repos/${name}`) },
    org: actor(formatUser(ctx, getOwner(ctx, repo.orgId))),
    payload: event.payload,
    public: repo.visibility === "public",
    created_at: event.created_at,
  };
}

function timeline(ctx: Context, covers: (repo: Repository) => boolean, size?: number): Json[] {
  const recent = ctx.state(events).flatMap((event) => {
    const repo = repositoryById(ctx, event.repositoryId);
    return repo && covers(repo) && ctx.now() - Date.parse(event.created_at) <= MAX_AGE_MS ? { repo, event } : [];
  });
  Object.assign(ctx.replyHeaders, POLL_INTERVAL);
  return ctx
    .page(recent.slice(-MAX_EVENTS).reverse(), { size })
    .map(({ repo, event }) => formatEvent(ctx, repo, event));
}

const isPublic = (repo: Repository): boolean => repo.visibility === "public";

export const eventRoutes: Route[] = [
  route("GET /events", { takes: ANYONE }, (ctx) => timeline(ctx, isPublic, 15)),

  // There are no forks, so a network is its one repository.
  route("GET /networks/{owner}/{repo}/events", { takes: ANYONE }, (ctx) =>
    timeline(ctx, (repo) => isPublic(repo) && repo.id === ctx.repo.id),
  ),

  route("GET /orgs/{org}/events", { takes: ANYONE }, (ctx) =>
    timeline(ctx, (repo) => isPublic(repo) && repo.orgId === ctx.org.id),
  ),

  route("GET /repos/{owner}/{repo}/events", { takes: ANYONE, permission: "metadata" }, (ctx) =>
    timeline(ctx, (repo) => repo.id === ctx.repo.id),
  ),
];
