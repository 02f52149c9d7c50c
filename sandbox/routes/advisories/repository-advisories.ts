import { z } from "zod";
import { ADMIN, ANYONE, type Access, type Context, type Json, type Route } from "../../kit";
import {
  findRepository,
  formatUser,
  found,
  fullName,
  getRepository,
  hasPermission,
  intake,
  route,
  sameName,
  userNamed,
} from "../../kit";
import { type RepositoryAdvisory, addRepositoryAdvisory, advisories, formatAdvisory } from "./advisory-store";
import { allows, direction, ordered } from "../filters";

const PERMISSION = "repository_advisories";
const toList: Access = { permission: `${PERMISSION}:write`, scopes: ["repo", `${PERMISSION}:write`], only: "cloud" };
const toGet: Access = { permission: PERMISSION, scopes: ["repo", `${PERMISSION}:read`], takes: ANYONE, only: "cloud" };

const filters = z.object({
  state: z.enum(["triage", "draft", "published", "closed"]).optional(),
  sort: z.enum(["created", "updated", "published"]).default("created"),
  direction,
});

function format(ctx: Context, advisory: RepositoryAdvisory): Json {
  const { ghsa_id, state, created_at, severity } = advisory;
  const name = fullName(ctx, getRepository(ctx, advisory.repositoryId));
  const author = formatUser(ctx, userNamed(ctx, ADMIN));
  const wasPublished = state === "published" || state === "withdrawn";
  return {
    ...formatAdvisory(ctx, advisory, "patched_versions"),
    url: ctx.url(`/repos/${name}/security-advisories/${ghsa_id}`),
    html_url: ctx.webUrl(`/${name}/security/advisories/${ghsa_id}`),
    state,
    severity: severity === "unknown" ? null : severity,
    author,
    publisher: wasPublished ? author : null,
    created_at,
    published_at: wasPublished ? advisory.published_at : null,
    closed_at: state === "closed" ? advisory.updated_at : null,
    submission: state === "triage" ? { accepted: false } : null,
    cwe_ids: advisory.cwes.map((number) => `CWE-${number}`),
    credits_detailed: [],
    collaborating_users: [],
    collaborating_teams: [],
    private_fork: null,
  };
}

const recorded = z.object({
  ghsa_id: z.string(),
  url: z.string(),
  state: z.enum(["triage", "draft", "published", "closed", "withdrawn"]),
  severity: z.enum(["critical", "high", "medium", "low", "unknown"]).catch("unknown"),
  created_at: z.string().nullish(),
});

/** Keeps only what the audit checks. An open advisory is not public yet, so its text stays on the server. */
const advisoriesIntake = intake(z.array(recorded), (ctx, listed) => {
  for (const { url, created_at, ...fields } of listed) {
    const repo = findRepository(ctx, ctx.org, url.split("/").at(-3) ?? "");
    const advisory = { ...fields, summary: "Not copied", created_at: created_at ?? ctx.timestamp() };
    if (repo) addRepositoryAdvisory(ctx, repo.id, advisory);
  }
});

export const repositoryAdvisoryRoutes: Route[] = [
  route(
    "GET /orgs/{org}/security-advisories",
    toList,
    (ctx) => {
      const wanted = ctx.filters(filters);
      const matches = ctx
        .state(advisories)
        .ofRepositories.filter((each) => ctx.orgRepository(each.repositoryId) && allows(wanted.state, each.state));
      const sorted = ordered(matches, wanted.direction, (each) => Date.parse(each[`${wanted.sort}_at`]));
      return ctx.page(sorted, { cursor: true }).map((each) => format(ctx, each));
    },
    advisoriesIntake,
  ),

  route("GET /repos/{owner}/{repo}/security-advisories/{ghsa_id}", toGet, (ctx) => {
    const seesAll = ctx.isGranted(ctx.repo) && hasPermission(ctx.caller, PERMISSION, "read");
    const visible = ctx
      .state(advisories)
      .ofRepositories.filter((each) => each.repositoryId === ctx.repo.id && (seesAll || each.state === "published"));
    return format(ctx, found(visible.find((each) => sameName(each.ghsa_id, ctx.param("ghsa_id")))));
  }),
];
