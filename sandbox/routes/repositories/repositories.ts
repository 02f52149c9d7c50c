import { z } from "zod";
import { archivedRefusal } from "../../core/access";
import {
  ANYONE,
  type Context,
  type Json,
  type Repository,
  type Route,
  accounts,
  defineSwitch,
  notFound,
  refuse,
  findOwner,
  formatRepository,
  invalid,
  nameRepository,
  reply,
  repositoryById,
  route,
  transferRepository,
} from "../../kit";
import { codeSecurity } from "../code-security/security-store";
import { branchesOf, findBranch, isEmpty } from "../contents/git";
import { propertyValues, valuesOf } from "../properties/store";
import { basics, forksOf, visibilityIn } from "./creation";
import { repositoriesIntake, repositoryIntake } from "./intakes";
import {
  checkOrgPolicies,
  checkVisibility,
  detailsOf,
  editDetails,
  formatAttachedFeatures,
  formatMergeSettings,
  listedSettings,
  mergedWith,
  securityFeatures,
  withSecurityUpdates,
} from "./settings";

const changes = basics
  .extend({
    archived: z.boolean(),
    default_branch: z.string().min(1),
    security_and_analysis: securityFeatures.nullable(),
  })
  .partial();
const transfer = z.object({ new_owner: z.string(), new_name: basics.shape.name.optional() });
const listing = z.object({
  type: z.enum(["all", "public", "private", "internal", "forks", "sources", "member"]).default("all"),
  sort: z.enum(["created", "updated", "pushed", "full_name"]).default("created"),
  direction: z.enum(["asc", "desc"]).optional(),
});

const SETTLE_MS = 2000;
const slowRepositories = defineSwitch(
  "slow-repositories",
  "For two seconds, a new repository answers 404, and one whose visibility has changed refuses another PATCH.",
);
const sameVisibilityRefused = defineSwitch(
  "same-visibility-refused",
  "A PATCH with the visibility that a repository has gets 422.",
);

function formatFull(ctx: Context): Json {
  const { repo } = ctx;
  const [template] = ctx.repositories([detailsOf(ctx, repo).templateId ?? NaN]);
  return {
    ...formatRepository(ctx, repo),
    ...formatAttachedFeatures(ctx, repo),
    ...formatMergeSettings(ctx, repo),
    ...originsOf(ctx, repo),
    ...(template && { template_repository: formatRepository(ctx, template) }),
    custom_properties: valuesOf(ctx, repo),
  };
}

function checkSettled(ctx: Context): void {
  if (!ctx.isOn(slowRepositories) || ctx.caller.outside) return;
  if (ctx.now() < Date.parse(ctx.repo.created_at) + SETTLE_MS) throw notFound();
  if (ctx.visit.request.method !== "GET" && ctx.now() < (detailsOf(ctx, ctx.repo).settlesAt ?? 0)) {
    throw refuse(422, "Failed to update visibility. A previous visibility change is still in progress.");
  }
}

/** Its refusals come after the rest of the request has taken effect. */
function changeSecurity(ctx: Context, features: z.infer<typeof securityFeatures>): void {
  const { repo } = ctx;
  if (ctx.state(codeSecurity).attachments[repo.id]?.status.endsWith("enforced")) {
    throw refuse(422, "An enforced security configuration prevented modifying secret scanning enablement.");
  }
  if (features.advanced_security && repo.visibility === "public")
    throw refuse(422, "Advanced security is always available for public repos.");
  const next = { ...securityFeatures.parse(repo.settings?.security_and_analysis ?? {}), ...features };
  if (features.secret_scanning_push_protection?.status === "enabled" && next.secret_scanning?.status !== "enabled") {
    throw refuse(422, "Secret scanning must be enabled to enable push protection.");
  }
  repo.settings = { ...repo.settings, security_and_analysis: next };
}

/** The forks of a repository that is not public go with it. */
function remove(ctx: Context, repo: Repository): void {
  if (repo.visibility !== "public") for (const fork of forksOf(ctx, repo)) remove(ctx, fork);
  Reflect.deleteProperty(ctx.state(accounts).repositories, repo.id);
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
    (ctx) =>
      ctx
        .page(list(ctx))
        .map((repo) =>
          withSecurityUpdates(ctx, repo, { ...formatRepository(ctx, repo), ...formatAttachedFeatures(ctx, repo) }),
        ),
    repositoriesIntake,
  ),

  route(
    "GET /repos/{owner}/{repo}",
    { takes: ANYONE, permission: "metadata" },
    (ctx) => {
      checkSettled(ctx);
      return formatFull(ctx);
    },
    repositoryIntake,
  ),

  route("PATCH /repos/{owner}/{repo}", { permission: "administration", whenArchived: true }, (ctx) => {
    const { repo } = ctx;
    const body = ctx.body(changes);
    if (repo.archived && body.archived !== false) throw archivedRefusal();
    checkSettled(ctx);
    if (body.default_branch !== undefined && isEmpty(ctx, repo))
      throw invalid("default_branch", "Cannot update default branch for an empty repository.");
    if (body.default_branch !== undefined && !findBranch(branchesOf(ctx, repo), repo, body.default_branch)) {
      throw invalid("default_branch", `The branch ${body.default_branch} was not found.`);
    }
    if (repo.parentId !== undefined && (visibilityIn(body) ?? repo.visibility) !== repo.visibility) {
      throw invalid("visibility", "The visibility of a fork cannot be changed.");
    }
    const visibility = visibilityIn(body);
    if (visibility === repo.visibility && ctx.isOn(sameVisibilityRefused))
      throw invalid("visibility", `Visibility is already ${visibility}.`);
    checkVisibility(ctx, visibility);
    checkOrgPolicies(ctx, body, visibility ?? repo.visibility);
    const merge = mergedWith(detailsOf(ctx, repo).merge, body);
    if (body.name !== undefined) nameRepository(ctx, repo, body.name);
    editDetails(ctx, repo).merge = merge;
    repo.settings = { ...repo.settings, ...listedSettings.parse(body) };
    if ((visibility ?? repo.visibility) !== repo.visibility) editDetails(ctx, repo).settlesAt = ctx.now() + SETTLE_MS;
    if (body.description !== undefined) repo.description = body.description;
    repo.visibility = visibilityIn(body) ?? repo.visibility;
    repo.archived = body.archived ?? repo.archived;
    repo.default_branch = body.default_branch ?? repo.default_branch;
    repo.updated_at = ctx.timestamp();
    if (body.security_and_analysis) changeSecurity(ctx, body.security_and_analysis);
    return formatFull(ctx);
  }),

  route("POST /repos/{owner}/{repo}/transfer", { permission: "administration" }, (ctx) => {
    const { repo } = ctx;
    const { new_owner, new_name = repo.name } = ctx.body(transfer);
    const owner = findOwner(ctx, new_owner);
    if (!owner || owner.id === repo.orgId) throw invalid("new_owner", "Invalid new_owner");
    // The reply shows the repository as it was.
    const before = formatRepository(ctx, repo);
    transferRepository(ctx, repo, owner, new_name);
    // The properties belong to the old owner.
    ctx.state(propertyValues)[repo.id] = {};
    return reply(202, before);
  }),

  route(
    "DELETE /repos/{owner}/{repo}",
    { permission: "administration", scopes: ["delete_repo"], whenArchived: true },
    (ctx) => remove(ctx, ctx.repo),
  ),
];
