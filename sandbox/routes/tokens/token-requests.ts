import { z } from "zod";
import { APPS, type Access, type Context, type Json, type Permissions, type Route, type World } from "../../kit";
import { findRepository, formatRepository, formatUser, found, getOrg, getRepository, invalid } from "../../kit";
import { reply, route, sameName, slice, userNamed } from "../../kit";
import { direction, listParameter, ordered } from "../filters";

const DAY = 86_400_000;
const ALL = "/orgs/{org}/personal-access-token-requests";
const access: Access = { permission: "organization_personal_access_token_requests", takes: APPS };

const decision = z.object({ action: z.enum(["approve", "deny"]), reason: z.string().max(1024).nullish() });
const decisions = decision.extend({ pat_request_ids: z.array(z.int()).min(1).max(100) });
const time = z.iso.datetime({ precision: 0 }).optional();
const filters = z.object({
  sort: z.literal("created_at").optional(),
  direction,
  repository: z.string().optional(),
  permission: z.string().optional(),
  last_used_before: time,
  last_used_after: time,
});

export interface TokenRequest {
  id: number;
  orgId: number;
  /** A login. */
  owner: string;
  repositoryIds: number[] | "all";
  permissions: Partial<Record<"organization" | "repository" | "other", Permissions>>;
  reason: string | null;
  created_at: string;
  token_id: number;
  token_name: string;
  token_expires_at: string | null;
  token_last_used_at: string | null;
  /** A request that has one is no longer pending. */
  review?: z.infer<typeof decision>;
}

export const tokenRequests = slice<TokenRequest[]>(
  "tokenRequests",
  () => [],
  (_, world) => {
    addTokenRequest(world, {
      owner: "platform-1",
      token_name: "docs-preview",
      reason: "Builds previews of the documentation.",
      repositoryIds: [getRepository(world, "docs").id],
    });
    addTokenRequest(world, {
      owner: "intern-1",
      token_name: "everything",
      repositoryIds: "all",
      permissions: { organization: { members: "write" }, repository: { administration: "write", metadata: "read" } },
      token_expires_at: null,
    });
  },
);

/** People ask for access on the web site, so no route does. By default it is to read no repository, for 30 days. */
export function addTokenRequest(world: World, given: Partial<TokenRequest> = {}): TokenRequest {
  const request: TokenRequest = {
    id: world.nextId(),
    orgId: given.orgId ?? getOrg(world).id,
    owner: "platform-1",
    repositoryIds: [],
    permissions: { repository: { contents: "read", metadata: "read" } },
    reason: null,
    created_at: world.timestamp(),
    token_id: world.nextId(),
    token_name: "sample",
    token_expires_at: world.timestamp(30 * DAY),
    token_last_used_at: null,
    ...given,
  };
  userNamed(world, request.owner);
  world.state(tokenRequests).push(request);
  return request;
}

function pending(ctx: Context): TokenRequest[] {
  return ctx.state(tokenRequests).filter(({ orgId, review }) => orgId === ctx.org.id && !review);
}

function requestOf(ctx: Context): TokenRequest {
  return found(pending(ctx).find(({ id }) => id === ctx.id("pat_request_id")));
}

function search(ctx: Context): TokenRequest[] {
  const { repository, permission, last_used_before, last_used_after, ...order } = ctx.filters(filters);
  const owners = listParameter(ctx.query, "owner");
  const tokenIds = listParameter(ctx.query, "token_id").map(Number);
  const repo = repository === undefined ? undefined : found(findRepository(ctx, ctx.org, repository));
  const matches = pending(ctx).filter(({ owner, token_id, repositoryIds, permissions, token_last_used_at }) => {
    const asked = Object.values(permissions).flatMap((levels) => Object.entries(levels).map((pair) => pair.join("_")));
    const used = Date.parse(token_last_used_at ?? "");
    return [
      owners.length === 0 || owners.some((login) => sameName(login, owner)),
      tokenIds.length === 0 || tokenIds.includes(token_id),
      !repo || repositoryIds === "all" || repositoryIds.includes(repo.id),
      !permission || asked.includes(permission),
      !last_used_before || used < Date.parse(last_used_before),
      !last_used_after || used > Date.parse(last_used_after),
    ].every(Boolean);
  });
  return ordered(matches, order.direction, ({ created_at }) => Date.parse(created_at));
}

function format(ctx: Context, { orgId, owner, repositoryIds, ...shown }: TokenRequest): Json {
  return {
    ...shown,
    owner: formatUser(ctx, userNamed(ctx, owner)),
    repository_selection: repositoryIds === "all" ? "all" : repositoryIds.length > 0 ? "subset" : "none",
    repositories_url: ctx.url(`/organizations/${orgId}/personal-access-token-requests/${shown.id}/repositories`),
    created_at: shown.created_at.replace("Z", ".000+00:00"),
    token_expired: Date.parse(shown.token_expires_at ?? "") <= ctx.now(),
  };
}

export const tokenRequestRoutes: Route[] = [
  route(`GET ${ALL}`, access, (ctx) => ctx.page(search(ctx)).map((request) => format(ctx, request))),

  route(`POST ${ALL}`, access, (ctx) => {
    const { pat_request_ids, ...review } = ctx.body(decisions);
    const requests = pending(ctx).filter(({ id }) => pat_request_ids.includes(id));
    const unknown = pat_request_ids.find((wanted) => !requests.some(({ id }) => id === wanted));
    if (unknown !== undefined) throw invalid("pat_request_ids", `Request ${unknown} is not pending.`);
    for (const request of requests) request.review = review;
    return reply(202, {});
  }),

  route(`POST ${ALL}/{pat_request_id}`, access, (ctx) => {
    requestOf(ctx).review = ctx.body(decision);
  }),

  route(`GET ${ALL}/{pat_request_id}/repositories`, access, (ctx) => {
    const { repositoryIds } = requestOf(ctx);
    const repositories = repositoryIds === "all" ? ctx.orgRepositories() : ctx.repositories(repositoryIds);
    return ctx.page(repositories).map((repo) => formatRepository(ctx, repo));
  }),
];
