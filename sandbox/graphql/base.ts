import { timestamp } from "../core/clock";
import type { Context } from "../core/context";
import { type Org, type Repository, type User, accounts, findOrg, findUser, getOwner } from "../model/accounts";
import { fullName, repositoryAt, repositoryById } from "../model/accounts";
import { requireSignOn } from "./access";
import { unresolved } from "./errors";
import { PAGE_ARGS, connectionTypes, field, graph, typed } from "./graph";

const types = `
  scalar DateTime
  interface Node { id: ID! }
  interface RepositoryOwner { id: ID!, login: String! }
  enum RepositoryVisibility { INTERNAL, PRIVATE, PUBLIC }
  type PageInfo { endCursor: String, hasNextPage: Boolean!, hasPreviousPage: Boolean!, startCursor: String }
  type RateLimit { cost: Int!, limit: Int!, nodeCount: Int!, remaining: Int!, resetAt: DateTime!, used: Int! }
  type User implements Node & RepositoryOwner { id: ID!, databaseId: Int, login: String!, name: String }
  type Organization implements Node & RepositoryOwner {
    id: ID!
    databaseId: Int
    login: String!
    repositories(${PAGE_ARGS}): RepositoryConnection!
    repository(name: String!): Repository
  }
  type Repository implements Node {
    id: ID!
    databaseId: Int
    name: String!
    nameWithOwner: String!
    owner: RepositoryOwner!
    description: String
    isArchived: Boolean!
    isPrivate: Boolean!
    visibility: RepositoryVisibility!
  }
  ${connectionTypes("Repository", "Repository")}
  type Query {
    node(id: ID!): Node
    nodes(ids: [ID!]!): [Node]!
    organization(login: String!): Organization
    rateLimit: RateLimit
    repository(owner: String!, name: String!): Repository
    user(login: String!): User
    viewer: User!
  }`;

/** Without the `repo` scope a classic token cannot tell that a private repository exists. */
function isInSight(ctx: Context, repo: Repository): boolean {
  return ctx.canSee(repo) && (repo.visibility === "public" || (ctx.caller.scopes?.includes("repo") ?? true));
}

/** By its id, if the caller can see it. */
export function visibleRepository(ctx: Context, id: number | undefined): Repository | undefined {
  const repo = id === undefined ? undefined : repositoryById(ctx, id);
  if (repo) requireSignOn(ctx, repo.orgId);
  return repo && isInSight(ctx, repo) ? repo : undefined;
}

/** A former name leads to the repository without a redirect. */
function repositoryNamed(ctx: Context, owner: string, name: string): Repository {
  const repo = visibleRepository(ctx, repositoryAt(ctx, owner, name)?.id);
  if (!repo) throw unresolved(`a Repository with the name '${owner}/${name}'`);
  return repo;
}

function visibleOrg(ctx: Context, key: string | number): Org | undefined {
  const org = findOrg(ctx, key);
  // Only REST takes an id in place of a login.
  if (!org || (typeof key === "string" && org.login.toLowerCase() !== key.toLowerCase())) return undefined;
  requireSignOn(ctx, org.id);
  return org;
}

function rateLimit({ visit }: Context): object | undefined {
  const quota = visit.quotas()?.graphql;
  if (!quota || !visit.cost) return undefined;
  const { points: cost, nodeCount } = visit.cost;
  const { limit, used, remaining, reset } = quota;
  const resetAt = timestamp(reset * 1000);
  return { cost, nodeCount, limit, used: used + cost, remaining: Math.max(0, remaining - cost), resetAt };
}

/** The types that the areas extend. `Query.node` and `nodes` are served by the schema, which knows every area's nodes. */
export const baseGraph = graph("base", {
  types,
  nodes: { Organization: visibleOrg, Repository: visibleRepository, User: findUser },
  fields: {
    Query: {
      organization: field((ctx, _, { login }: { login: string }): Org => {
        const org = visibleOrg(ctx, login);
        if (!org) throw unresolved(`an Organization with the login of '${login}'`);
        return org;
      }),
      rateLimit: field(rateLimit),
      repository: field((ctx, _, { owner, name }: { owner: string; name: string }) =>
        repositoryNamed(ctx, owner, name),
      ),
      user: field((ctx, _, { login }: { login: string }): User => {
        const user = findUser(ctx, login);
        if (!user) throw unresolved(`a User with the login of '${login}'`);
        return user;
      }),
      viewer: field((ctx) => ctx.user),
    },
    Organization: {
      repositories: field((ctx, { id }: Org) =>
        Object.values(ctx.state(accounts).repositories).filter((repo) => repo.orgId === id && isInSight(ctx, repo)),
      ),
      repository: field((ctx, { login }: Org, { name }: { name: string }) => repositoryNamed(ctx, login, name)),
    },
    Repository: {
      nameWithOwner: field((ctx, repo: Repository) => fullName(ctx, repo)),
      owner: field((ctx, { orgId }: Repository) => {
        const owner = getOwner(ctx, orgId);
        return typed(owner.isPersonal ? "User" : "Organization", owner);
      }),
      isArchived: field((_, { archived }: Repository) => archived),
      isPrivate: field((_, { visibility }: Repository) => visibility !== "public"),
      visibility: field((_, { visibility }: Repository) => visibility.toUpperCase()),
    },
  },
});
