import { z } from "zod";
import {
  type Context,
  type Json,
  type Route,
  defineSwitch,
  environmentsOf,
  found,
  intake,
  invalid,
  refuse,
  reply,
  route,
  sameName,
  slice,
} from "../../kit";
import { NOT_COPIED } from "../../model/copy";
import { branchesOf, findBranch } from "../contents/git";
import { isPrivateOnFree } from "../plans";

const PAGES = "/repos/{owner}/{repo}/pages";
const access = { permission: "pages", hides: true };
const ENVIRONMENT = "github-pages";

const putClearsDomain = defineSwitch(
  "pagesPutClearsDomain",
  "A PUT of a Pages site without `cname` removes its domain.",
);
const startsPrivate = defineSwitch("pagesStartPrivate", "A new Pages site is private wherever it can be.");

const buildType = z.enum(["legacy", "workflow"]);
const folder = z.enum(["/", "/docs"]);
const stored = z.object({
  build_type: buildType.nullable().default("legacy"),
  source: z.object({ branch: z.string(), path: z.string() }).optional(),
  cname: z.string().nullable(),
  https_enforced: z.boolean().default(false),
  public: z.boolean(),
  protected_domain_state: z.string().nullable().default(null),
});
type Site = z.infer<typeof stored> & { certifiedAt?: number };

interface Pages {
  /** By repository id. */
  sites: Record<number, Site>;
  /** How long a new domain waits for its certificate. */
  certificateMs: number;
  /** Domains whose DNS points elsewhere, and which get no certificate. */
  misdirected: string[];
}

export const pages = slice<Pages>("pages", () => ({ sites: {}, certificateMs: 30_000, misdirected: [] }));

const creation = z
  .object({ build_type: buildType, source: z.object({ branch: z.string(), path: folder.default("/") }) })
  .partial();
const change = z
  .object({
    build_type: buildType,
    source: z.object({ branch: z.string(), path: folder }),
    cname: z.string().toLowerCase().nullable(),
    https_enforced: z.boolean(),
    public: z.boolean(),
  })
  .partial();

function findSite(ctx: Context): Site | undefined {
  const site = ctx.state(pages).sites[ctx.repo.id];
  if (!site && ctx.repo.settings?.has_pages) throw refuse(403, `${NOT_COPIED}: the Pages site was not read.`);
  return site;
}

function canBePrivate({ settings, repo }: Context): boolean {
  return settings.plan === "enterprise" && settings.edition !== "server" && repo.visibility !== "public";
}

function requireBranch(ctx: Context, source?: { branch: string }): void {
  if (source && !findBranch(branchesOf(ctx, ctx.repo), ctx.repo, source.branch))
    throw invalid("source", `The ${source.branch} branch must exist before GitHub Pages can be built.`);
}

/** For the first half of the wait, there is no certificate to show. */
function certificateState(ctx: Context, { cname, certifiedAt = 0 }: Site): string | undefined {
  const { certificateMs, misdirected } = ctx.state(pages);
  const left = certifiedAt - ctx.now();
  if (cname === null || left > certificateMs / 2) return undefined;
  if (left > 0) return "authorization_pending";
  return misdirected.includes(cname) ? "bad_authz" : "approved";
}

function format(ctx: Context, site: Site): Json {
  const { certifiedAt, ...shown } = site;
  const name = `${ctx.org.login}/${ctx.repo.name}`;
  const state = certificateState(ctx, site);
  return {
    ...shown,
    url: ctx.url(`/repos/${name}/pages`),
    html_url: site.cname ? `http${site.https_enforced ? "s" : ""}://${site.cname}/` : ctx.webUrl(`/pages/${name}/`),
    status: site.build_type === "workflow" ? null : "built",
    custom_404: false,
    ...(state && { https_certificate: { state, description: state, domains: [site.cname] } }),
  };
}

function store(ctx: Context, site: Site | undefined): void {
  const { sites } = ctx.state(pages);
  if (site) sites[ctx.repo.id] = site;
  else Reflect.deleteProperty(sites, ctx.repo.id);
  ctx.repo.settings = { ...ctx.repo.settings, has_pages: site !== undefined };
}

function addEnvironment(ctx: Context): void {
  const all = environmentsOf(ctx);
  if (all.some(({ name }) => sameName(name, ENVIRONMENT))) return;
  all.push({ id: ctx.nextId(), name: ENVIRONMENT, wait_timer: 0, deployment_branch_policy: null, ...ctx.stamps() });
}

function withDomain(ctx: Context, site: Site, cname: string | null): Site {
  if (cname === site.cname) return site;
  const { sites, certificateMs } = ctx.state(pages);
  if (cname !== null && Object.values(sites).some((other) => other.cname === cname))
    throw refuse(400, "The custom domain is already taken.");
  return { ...site, cname, https_enforced: cname === null, certifiedAt: ctx.now() + certificateMs };
}

export const pagesRoutes: Route[] = [
  route(
    `GET ${PAGES}`,
    access,
    (ctx) => format(ctx, found(findSite(ctx))),
    // The listing of repositories says which ones have a site.
    intake(stored, store, { detail: true }),
  ),

  route(`POST ${PAGES}`, access, (ctx) => {
    const { build_type = "legacy", source } = ctx.body(creation);
    if (isPrivateOnFree(ctx)) throw refuse(422, "Your current plan does not support GitHub Pages for this repository.");
    if (findSite(ctx)) throw refuse(409, "GitHub Pages is already enabled.");
    if (build_type === "legacy" && !source) throw invalid("source", "A source is required.", "missing_field");
    requireBranch(ctx, source);
    const site = stored.parse({
      build_type,
      source: source ?? { branch: ctx.repo.default_branch, path: "/" },
      cname: null,
      https_enforced: true,
      public: !(ctx.isOn(startsPrivate) && canBePrivate(ctx)),
    });
    store(ctx, site);
    addEnvironment(ctx);
    return reply(201, format(ctx, site));
  }),

  route(`PUT ${PAGES}`, access, (ctx) => {
    const before = found(findSite(ctx));
    const { cname, ...rest } = ctx.body(change);
    if (cname !== undefined && ctx.settings.edition === "server")
      throw refuse(400, "Custom domains are not available for GitHub Enterprise Server.");
    if (rest.public !== undefined && !canBePrivate(ctx))
      throw refuse(400, "Private pages is not enabled for this repository. All Pages will be public.");
    requireBranch(ctx, rest.source);
    const kept = ctx.isOn(putClearsDomain) ? null : before.cname;
    const site = withDomain(ctx, before, cname === undefined ? kept : cname);
    if (rest.https_enforced !== undefined && site.cname !== null && certificateState(ctx, site) !== "approved")
      throw refuse(404, "The certificate does not exist yet");
    store(ctx, { ...site, ...rest });
  }),

  route(`DELETE ${PAGES}`, access, (ctx) => {
    found(findSite(ctx));
    store(ctx, undefined);
  }),
];
