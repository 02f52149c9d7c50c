import { z } from "zod";
import { archivedRefusal } from "../../core/access";
import {
  ANYONE,
  type Context,
  DERIVED,
  type Json,
  type Repository,
  type Route,
  accounts,
  addRepository,
  findOwner,
  formatRepository,
  invalid,
  nameRepository,
  reply,
  repositoryById,
  route,
  transferRepository,
} from "../../kit";
import { branchesOf, findBranch } from "../contents/git";
import { repositoriesIntake } from "./intakes";

const fields = z.object({
  name: z.string().regex(/^(?!\.+$)[\w.-]{1,100}$/, "A name has up to 100 letters, digits and the signs . - _"),
  description: z.string().nullish(),
  private: z.boolean().optional(),
  visibility: z.enum(["public", "private", "internal"]).optional(),
});
const changes = fields.extend({ archived: z.boolean(), default_branch: z.string().min(1) }).partial();
const transfer = z.object({ new_owner: z.string(), new_name: fields.shape.name.optional() });
const listing = z.object({
  type: z.enum(["all", "public", "private", "internal", "forks", "sources", "member"]).default("all"),
  sort: z.enum(["created", "updated", "pushed", "full_name"]).default("created"),
  direction: z.enum(["asc", "desc"]).optional(),
});

function visibilityIn(body: z.infer<typeof changes>): Repository["visibility"] | undefined {
  return body.visibility ?? (body.private === undefined ? undefined : body.private ? "private" : "public");
}

function list(ctx: Context): Repository[] {
  const { type, sort, direction = sort === "full_name" ? "asc" : "desc" } = ctx.filters(listing);
  const repositories = ctx
    .orgRepositories()
    .filter((repo) =>
      ["all", "member", repo.parentId === undefined ? "sources" : "forks", repo.visibility].includes(type),
    );
  // They are stored in the order of creation.
  if (sort === "full_name") repositories.sort((a, b) => a.name.localeCompare(b.name, "en"));
  if (sort === "updated") repositories.sort((a, b) => a.updated_at.localeCompare(b.updated_at));
  return direction === "asc" ? repositories : repositories.reverse();
}

/** Only a single repository's reply says what it was forked from: the parent, and the first of the line. */
function originsOf(ctx: Context, fork: Repository): Json {
  const line: Repository[] = [];
  const parentOf = ({ parentId = NaN }: Repository): Repository | undefined => repositoryById(ctx, parentId);
  for (let repo = parentOf(fork); repo && ctx.canSee(repo); repo = parentOf(repo)) line.push(repo);
  const [parent, source] = [line[0], line.at(-1)];
  return parent && source ? { parent: formatRepository(ctx, parent), source: formatRepository(ctx, source) } : {};
}

export const repositoryRoutes: Route[] = [
  route(
    "GET /orgs/{org}/repos",
    { takes: ANYONE },
    (ctx) => ctx.page(list(ctx)).map((repo) => formatRepository(ctx, repo)),
    repositoriesIntake,
  ),

  route("POST /orgs/{org}/repos", { permission: "administration" }, (ctx) => {
    const body = ctx.body(fields);
    const options = {
      description: body.description,
      visibility: visibilityIn(body) ?? "public",
      created_at: ctx.timestamp(),
    };
    return reply(201, formatRepository(ctx, addRepository(ctx, ctx.org, body.name, options)));
  }),

  route(
    "GET /repos/{owner}/{repo}",
    { takes: ANYONE, permission: "metadata" },
    (ctx) => ({
      ...formatRepository(ctx, ctx.repo),
      ...originsOf(ctx, ctx.repo),
    }),
    DERIVED,
  ),

  route("PATCH /repos/{owner}/{repo}", { permission: "administration", whenArchived: true }, (ctx) => {
    const { repo } = ctx;
    const body = ctx.body(changes);
    if (repo.archived && body.archived !== false) throw archivedRefusal();
    if (body.default_branch !== undefined && !findBranch(branchesOf(ctx, repo), repo, body.default_branch)) {
      throw invalid("default_branch", `The branch ${body.default_branch} was not found.`);
    }
    if (repo.parentId !== undefined && (visibilityIn(body) ?? repo.visibility) !== repo.visibility) {
      throw invalid("visibility", "The visibility of a fork cannot be changed.");
    }
    if (body.name !== undefined) nameRepository(ctx, repo, body.name);
    if (body.description !== undefined) repo.description = body.description;
    repo.visibility = visibilityIn(body) ?? repo.visibility;
    repo.archived = body.archived ?? repo.archived;
    repo.default_branch = body.default_branch ?? repo.default_branch;
    repo.updated_at = ctx.timestamp();
    return formatRepository(ctx, repo);
  }),

  route("POST /repos/{owner}/{repo}/transfer", { permission: "administration" }, (ctx) => {
    const { repo } = ctx;
    const { new_owner, new_name = repo.name } = ctx.body(transfer);
    const owner = findOwner(ctx, new_owner);
    if (!owner || owner.id === repo.orgId) throw invalid("new_owner", "Invalid new_owner");
    // The reply shows the repository as it was.
    const before = formatRepository(ctx, repo);
    transferRepository(ctx, repo, owner, new_name);
    return reply(202, before);
  }),

  route(
    "DELETE /repos/{owner}/{repo}",
    { permission: "administration", scopes: ["delete_repo"], whenArchived: true },
    (ctx) => {
      Reflect.deleteProperty(ctx.state(accounts).repositories, ctx.repo.id);
    },
  ),
];
