import { z } from "zod";
import {
  ANYONE,
  type Context,
  type Owner,
  type Repository,
  type RepositoryOptions,
  type Route,
  type World,
  accounts,
  addRepository,
  findOwner,
  findRepository,
  formatRepository,
  found,
  invalid,
  refuse,
  reply,
  repositoryById,
  route,
  sameName,
  task,
} from "../../kit";
import { branchesOf, git, isEmpty } from "../contents/git";
import { propertyValues, value } from "../properties/store";
import { valuesAtCreation } from "../properties/values";
import {
  checkVisibility,
  editDetails,
  formatMergeSettings,
  listedSettings,
  mergeSettings,
  mergedWith,
} from "./settings";

const COPY_MS = 1000;

export const basics = z.object({
  name: z.string().regex(/^(?!\.+$)[\w.-]{1,100}$/, "A name has up to 100 letters, digits and the signs . - _"),
  description: z.string().max(350).nullish(),
  private: z.boolean().optional(),
  visibility: z.enum(["public", "private", "internal"]).optional(),
  ...listedSettings.shape,
  ...mergeSettings.shape,
});
const creation = basics.extend({
  auto_init: z.boolean().optional(),
  license_template: z.string().optional(),
  gitignore_template: z.string().optional(),
  custom_properties: z.record(z.string(), value).default({}),
});
const generation = basics
  .pick({ name: true, description: true, private: true })
  .extend({ owner: z.string().optional(), include_all_branches: z.boolean().default(false) });
const forking = z.object({
  organization: z.string().optional(),
  name: basics.shape.name.optional(),
  default_branch_only: z.boolean().default(false),
});

export function visibilityIn(
  body: Pick<z.infer<typeof basics>, "visibility" | "private">,
): Repository["visibility"] | undefined {
  return body.visibility ?? (body.private === undefined ? undefined : body.private ? "private" : "public");
}

const copyContent = task<{ from: number; to: number; all: boolean }>(
  "copy a repository",
  (world, { from, to, all }) => {
    const source = repositoryById(world, from);
    if (!source) return;
    world.state(git).branches[to] = branchesOf(world, source)
      .filter(({ name }) => all || name === source.default_branch)
      .map(({ name, head }) => ({ name, head, protected: false, formerNames: [] }));
  },
);

/** The copy is empty at first. */
function copyOf(ctx: Context, owner: Owner, name: string, all: boolean, options: RepositoryOptions): Repository {
  const repo = addRepository(ctx, owner, name, {
    default_branch: ctx.repo.default_branch,
    created_at: ctx.timestamp(),
    ...options,
  });
  ctx.state(git).branches[repo.id] = [];
  ctx.later(COPY_MS, copyContent, { from: ctx.repo.id, to: repo.id, all });
  return repo;
}

export function forksOf(world: World, { id }: Repository): Repository[] {
  return Object.values(world.state(accounts).repositories).filter(({ parentId }) => parentId === id);
}

export const creationRoutes: Route[] = [
  route("POST /orgs/{org}/repos", { permission: "administration" }, (ctx) => {
    const body = ctx.body(creation);
    const visibility = visibilityIn(body) ?? "public";
    checkVisibility(ctx, visibility);
    const values = valuesAtCreation(ctx, body.custom_properties);
    const merge = mergedWith({}, body);
    const repo = addRepository(ctx, ctx.org, body.name, {
      description: body.description,
      visibility,
      created_at: ctx.timestamp(),
    });
    repo.settings = listedSettings.parse(body);
    editDetails(ctx, repo).merge = merge;
    ctx.state(propertyValues)[repo.id] = values;
    // GitHub also leaves it empty when `auto_init` is left out. Users of the sandbox rely on a first commit then.
    if (body.auto_init === false && !body.license_template && !body.gitignore_template)
      ctx.state(git).branches[repo.id] = [];
    return reply(201, { ...formatRepository(ctx, repo), ...formatMergeSettings(ctx, repo) });
  }),

  route("POST /repos/{owner}/{repo}/generate", { permission: "contents:read", whenArchived: true }, (ctx) => {
    const body = ctx.body(generation);
    if (!ctx.repo.settings?.is_template) throw refuse(422, `${ctx.repo.name} is not a template repository.`);
    const owner = findOwner(ctx, body.owner ?? ctx.caller.login);
    if (!owner) throw invalid("owner", "Invalid owner selected.");
    const repo = copyOf(ctx, owner, body.name, body.include_all_branches, {
      description: body.description,
      visibility: body.private ? "private" : "public",
    });
    editDetails(ctx, repo).templateId = ctx.repo.id;
    return reply(201, formatRepository(ctx, repo));
  }),

  route("GET /repos/{owner}/{repo}/forks", { takes: ANYONE, permission: "metadata" }, (ctx) =>
    ctx.page(forksOf(ctx, ctx.repo)).map((fork) => formatRepository(ctx, fork)),
  ),

  route("POST /repos/{owner}/{repo}/forks", { permission: "contents:read", whenArchived: true }, (ctx) => {
    const { repo } = ctx;
    const { organization = ctx.caller.login, name = repo.name, default_branch_only } = ctx.body(forking);
    const owner = found(findOwner(ctx, organization));
    if (isEmpty(ctx, repo))
      throw refuse(403, "The repository exists, but it contains no Git content. Empty repositories cannot be forked.");
    const isTaken = sameName(findRepository(ctx, owner, name)?.name ?? "", name);
    const options = {
      parentId: repo.id,
      description: repo.description,
      visibility: repo.visibility === "public" ? "public" : "private",
    } as const;
    const fork =
      forksOf(ctx, repo).find(({ orgId }) => orgId === owner.id) ??
      copyOf(ctx, owner, isTaken ? `${name}-1` : name, !default_branch_only, options);
    return reply(202, formatRepository(ctx, fork));
  }),
];
