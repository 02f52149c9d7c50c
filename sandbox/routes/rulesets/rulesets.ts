import { z } from "zod";
import {
  ANYONE,
  APP,
  type Access,
  type Context,
  DERIVED,
  type Json,
  type Route,
  enterpriseNamed,
  found,
  fullName,
  hasPermission,
  intake,
  nodeId,
  refuse,
  reply,
  route,
} from "../../kit";
import { guarded, hasProtection } from "../plans";
import { accept } from "./accept";
import { bypassOf, inheritedBy, rulesetsOnBranch } from "./reach";
import {
  type Ruleset,
  type Version,
  actor,
  conditions,
  orgRulesetsOf,
  repoRulesetsOf,
  rule,
  rulesets,
  stored,
} from "./store";

const edits = z
  .object({
    name: z.string().min(1),
    target: z.enum(["branch", "tag", "push", "repository"]),
    enforcement: z.enum(["disabled", "active", "evaluate"]),
    bypass_actors: z.array(actor),
    conditions,
    rules: z.array(rule),
  })
  .partial();
const creation = edits.required({ name: true, enforcement: true });

const filters = z.object({ includes_parents: z.stringbool().default(true), targets: z.string().optional() });
const version = z.object({
  version_id: z.number(),
  actor: z.object({ id: z.number().optional(), type: z.string().optional() }),
  updated_at: z.string(),
});

/** Those that are kept under the path's repository, or else its organization. */
function held(ctx: Context): Ruleset[] {
  return ctx.parents.repo ? repoRulesetsOf(ctx, ctx.repo) : orgRulesetsOf(ctx, ctx.org.id);
}

function hold(ctx: Context, all: Ruleset[]): void {
  const { orgs, repositories } = ctx.state(rulesets);
  if (ctx.parents.repo) repositories[ctx.repo.id] = all;
  else orgs[ctx.org.id] = all;
}

const ownType = (ctx: Context): Ruleset["source_type"] => (ctx.parents.repo ? "Repository" : "Organization");
const isOwn = (ctx: Context, { source_type }: Ruleset): boolean => (source_type ?? ownType(ctx)) === ownType(ctx);
const own = (ctx: Context): Ruleset[] => held(ctx).filter((each) => isOwn(ctx, each));
const idsOf = (ctx: Context): string[] => own(ctx).map(({ id }) => String(id));
const named = (ctx: Context, among: Ruleset[]): Ruleset => found(among.find(({ id }) => id === ctx.id("ruleset_id")));

/** The inherited ones come first, so that a client that goes by name meets them. */
function shown(ctx: Context): Ruleset[] {
  const { includes_parents, targets } = ctx.filters(filters);
  const inherited = ctx.parents.repo && includes_parents ? inheritedBy(ctx, ctx.repo) : [];
  return [...inherited, ...held(ctx)].filter(({ target }) => targets?.split(",").includes(target) ?? true);
}

function sourceOf(ctx: Context, { source_type }: Ruleset): string {
  if (source_type === "Enterprise") return enterpriseNamed(ctx).slug;
  return source_type === "Repository" ? fullName(ctx, ctx.repo) : ctx.org.login;
}

function summarize(ctx: Context, ruleset: Ruleset): Json {
  const { id, name, target, source_type, enforcement, created_at, updated_at } = ruleset;
  const source = sourceOf(ctx, ruleset);
  const href = ctx.url(`/${source_type === "Repository" ? "repos" : "orgs"}/${source}/rulesets/${id}`);
  const links = { node_id: nodeId("RepositoryRuleset", id), _links: { self: { href } } };
  return { id, name, target, source_type, source, enforcement, ...links, created_at, updated_at };
}

function mayEdit(ctx: Context, { source_type }: Ruleset): boolean {
  const { caller } = ctx;
  const [permission, scope] =
    source_type === "Repository" ? ["administration", "repo"] : ["organization_administration", "admin:org"];
  const isReached = !ctx.parents.repo || ctx.isGranted(ctx.repo);
  return isReached && hasPermission(caller, permission, "write") && (caller.scopes?.includes(scope) ?? true);
}

function format(ctx: Context, ruleset: Ruleset): Json {
  return {
    ...summarize(ctx, ruleset),
    ...(mayEdit(ctx, ruleset) && { bypass_actors: ruleset.bypass_actors }),
    ...(ctx.parents.repo && { current_user_can_bypass: bypassOf(ctx, ruleset) }),
    conditions: ruleset.conditions ?? null,
    rules: ruleset.rules,
  };
}

function save(ctx: Context, next: Ruleset, before?: Ruleset): Json {
  const updated_at = ctx.timestamp();
  const saved = accept(ctx, { ...next, updated_at }, own(ctx), before);
  hold(ctx, before ? held(ctx).map((each) => (each === before ? saved : each)) : [...held(ctx), saved]);
  const by =
    ctx.caller.sort === "installation" ? { id: APP.id, type: "Integration" } : { id: ctx.user.id, type: "User" };
  const versions = (ctx.state(rulesets).history[saved.id] ??= []);
  versions.unshift({ version_id: ctx.nextId(), actor: by, updated_at, state: structuredClone(saved) });
  return format(ctx, saved);
}

const versionsOf = (ctx: Context): Version[] => ctx.state(rulesets).history[named(ctx, own(ctx)).id] ?? [];

function routesBelow(owner: `/${string}`, reading: Access, writing: Access): Route[] {
  const [all, one] = [`${owner}/rulesets`, `${owner}/rulesets/{ruleset_id}`] as const;
  return [
    route(
      `GET ${all}`,
      reading,
      (ctx) => ctx.page(shown(ctx)).map((each) => summarize(ctx, each)),
      intake(
        z.array(stored),
        (ctx, listed) => {
          const kept = listed.filter((each) => !ctx.parents.repo || isOwn(ctx, each));
          hold(
            ctx,
            kept.map((each) => ({ ...each, source_type: each.source_type ?? ownType(ctx) })),
          );
        },
        { covers: owner.startsWith("/repos") ? ["/rules/branches"] : [] },
      ),
    ),

    route(`POST ${all}`, writing, (ctx) => {
      const given = { target: "branch", bypass_actors: [], rules: [], ...ctx.body(creation) };
      return reply(201, save(ctx, { id: ctx.nextId(), source_type: ownType(ctx), ...given, ...ctx.stamps() }));
    }),

    route(
      `GET ${one}`,
      reading,
      (ctx) => format(ctx, named(ctx, shown(ctx))),
      intake(stored, (ctx, whole) => Object.assign(held(ctx).find(({ id }) => id === whole.id) ?? {}, whole), {
        each: idsOf,
      }),
    ),

    // What is left out stays, and each list that is given is replaced whole.
    route(`PUT ${one}`, writing, (ctx) => {
      const before = named(ctx, own(ctx));
      return save(ctx, { ...before, ...ctx.body(edits) }, before);
    }),

    route(`DELETE ${one}`, writing, (ctx) => {
      const doomed = named(ctx, own(ctx));
      hold(
        ctx,
        held(ctx).filter((each) => each !== doomed),
      );
      Reflect.deleteProperty(ctx.state(rulesets).history, doomed.id);
    }),

    route(
      `GET ${one}/history`,
      writing,
      (ctx) => ctx.page(versionsOf(ctx)).map((each) => version.parse(each)),
      intake(z.array(version), (ctx, listed) => (ctx.state(rulesets).history[ctx.id("ruleset_id")] = listed), {
        each: idsOf,
      }),
    ),

    route(`GET ${one}/history/{version_id}`, writing, (ctx) => {
      const { state, ...rest } = found(versionsOf(ctx).find(({ version_id }) => version_id === ctx.id("version_id")));
      return { ...rest, state: { ...found(state), source: sourceOf(ctx, found(state)) } };
    }),
  ];
}

function hasOrgRulesets({ settings }: Context): void {
  if (settings.plan === "free") throw refuse(403, "Upgrade to GitHub Team to enable this feature.");
}

const asOwner: Access = { permission: "organization_administration:write", hides: true };
const asReader: Access = { permission: "metadata", takes: ANYONE };

export const rulesetRoutes: Route[] = [
  ...guarded(hasOrgRulesets, routesBelow("/orgs/{org}", asOwner, asOwner)),

  ...guarded(hasProtection, [
    ...routesBelow("/repos/{owner}/{repo}", asReader, { permission: "administration:write" }),

    // The branch need not exist. The rules about the repository itself are listed too, though they protect no branch.
    route(
      "GET /repos/{owner}/{repo}/rules/branches/{branch*}",
      asReader,
      (ctx) =>
        ctx.page(
          rulesetsOnBranch(ctx, ctx.repo, ctx.param("branch")).flatMap((ruleset) => {
            const source = { ruleset_source_type: ruleset.source_type, ruleset_source: sourceOf(ctx, ruleset) };
            return ruleset.rules.map((each) => ({ ...each, ...source, ruleset_id: ruleset.id }));
          }),
        ),
      DERIVED,
    ),
  ]),
];
