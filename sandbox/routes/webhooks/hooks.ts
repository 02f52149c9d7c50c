import { z } from "zod";
import {
  type Access,
  type Context,
  DERIVED,
  type Json,
  type Route,
  STAMPS,
  WITHHELD,
  found,
  fullName,
  intake,
  invalid,
  reply,
  route,
  slice,
} from "../../kit";

const MASK = "********";

export const hookAccess: Access = { permission: "organization_hooks", hides: true };
const repositoryAccess: Access = { permission: "repository_hooks", scopes: ["repo", "admin:repo_hook"], hides: true };

const configFields = {
  url: z.url({ protocol: /^https?$/ }),
  content_type: z.enum(["json", "form"]),
  // terraform-provider-github sends a boolean, which is let in and not understood.
  insecure_ssl: z
    .literal(["0", "1", 0, 1, true, false])
    .transform((flag): string => (String(flag) === "1" ? "1" : "0")),
  secret: z.string().optional(),
};
const config = z.object({
  ...configFields,
  content_type: configFields.content_type.default("form"),
  insecure_ssl: configFields.insecure_ssl.default("0"),
});
// An update applies these defaults too, so a field that it leaves out is reset.
const subscription = {
  events: z
    .array(z.string().regex(/^(\*|[a-z][a-z0-9_]*)$/, "This is not the name of an event."))
    .transform((events) => (events.includes("*") ? ["*"] : [...new Set(events)].sort()))
    .default(["push"]),
  active: z.boolean().default(true),
};
const creation = z.object({
  name: z.literal("web"),
  config: config.extend({ username: z.string().optional(), password: z.string().optional() }),
  ...subscription,
});
const repositoryCreation = z.object({ name: z.literal("web").optional(), config, ...subscription });
const update = z.object({ config: config.optional(), ...subscription });
const configUpdate = z.object(configFields).partial();

export interface Hook extends Omit<z.infer<typeof creation>, "name"> {
  id: number;
  /** It has one of these two. A repository's hooks travel with it in a transfer. */
  orgId?: number;
  repoId?: number;
  /** An organization's hooks that an OAuth app made and all its other hooks are hidden from each other's makers. */
  byOAuthApp: boolean;
  created_at: string;
  updated_at: string;
}

export const hooks = slice<Hook[]>("hooks", () => []);

function ownerOf(ctx: Context): Pick<Hook, "orgId" | "repoId"> {
  return ctx.parents.repo ? { repoId: ctx.repo.id } : { orgId: ctx.org.id };
}

function ownHooks(ctx: Context): Hook[] {
  const { orgId, repoId } = ownerOf(ctx);
  return ctx.state(hooks).filter((hook) => hook.orgId === orgId && hook.repoId === repoId);
}

function visibleHooks(ctx: Context): Hook[] {
  const { outside, sort } = ctx.caller;
  if (outside || ctx.parents.repo) return ownHooks(ctx);
  return ownHooks(ctx).filter((hook) => hook.byOAuthApp === (sort === "oauth"));
}

/** The hook that the path names, or a 404. */
export function hookOf(ctx: Context): Hook {
  return found(visibleHooks(ctx).find((hook) => hook.id === ctx.id("hook_id")));
}

function checkAgainstOthers(ctx: Context, hook: Hook): void {
  const others = ownHooks(ctx).filter((other) => other.id !== hook.id);
  const limit = ctx.settings.edition === "server" ? 250 : 20;
  const overlaps = (other: Hook): boolean => hook.events.some((event) => event === "*" || listens(other, event));
  if (others.some((other) => other.config.url === hook.config.url && overlaps(other))) {
    throw invalid(
      "config.url",
      `Hook already exists on this ${ctx.parents.repo ? "repository" : "organization"}`,
      "custom",
    );
  }
  const events = hook.events.includes("*") ? new Set(others.flatMap((other) => other.events)) : hook.events;
  for (const event of events) {
    if (others.filter((other) => listens(other, event)).length >= limit) {
      throw invalid("events", `The "${event}" event cannot have more than ${limit} hooks`, "custom");
    }
  }
}

export function listens({ events }: Hook, event: string): boolean {
  return events.includes(event) || events.includes("*");
}

function change(ctx: Context, hook: Hook, changes: Partial<Hook>): Hook {
  checkAgainstOthers(ctx, { ...hook, ...changes });
  return Object.assign(hook, changes, { updated_at: ctx.timestamp() });
}

function formatConfig(ctx: Context, { config: { secret, username, password, ...shown } }: Hook): Json {
  // GitHub never returns the Basic credentials; the other dialect's documents say that they come back.
  const basic = ctx.settings.dialect === "service" && { username, password: password && MASK };
  return { ...shown, secret: secret ? MASK : undefined, ...basic };
}

function format(ctx: Context, hook: Hook): Json {
  const { id, events, active, created_at, updated_at } = hook;
  const { repo } = ctx.parents;
  const url = ctx.url(`${repo ? `/repos/${fullName(ctx, repo)}` : `/orgs/${ctx.org.login}`}/hooks/${id}`);
  const links = { url, ping_url: `${url}/pings`, deliveries_url: `${url}/deliveries` };
  return {
    id,
    type: repo ? "Repository" : "Organization",
    name: "web",
    events,
    active,
    config: formatConfig(ctx, hook),
    ...links,
    ...(repo && { test_url: `${url}/test`, last_response: { code: null, status: "unused", message: null } }),
    created_at,
    updated_at,
  };
}

const withheld = z
  .string()
  .nullish()
  .transform((value) => (value ? WITHHELD : undefined));

const recorded = z.object({
  id: z.number(),
  events: z.array(z.string()),
  active: z.boolean(),
  config: z.object({
    url: z.string().default(""),
    content_type: z.enum(["json", "form"]).catch("form"),
    insecure_ssl: z.coerce.string().default("0"),
    username: z.string().optional().catch(undefined),
    secret: withheld,
    password: withheld,
  }),
  ...STAMPS,
});

const hooksIntake = intake(z.array(recorded), (ctx, listed) =>
  ctx.state(hooks).push(...listed.map((hook) => ({ ...hook, ...ownerOf(ctx), byOAuthApp: false }))),
);

const routesAt = (
  all: `/${string}`,
  access: Access,
  body: z.ZodType<Pick<Hook, "config" | "events" | "active">>,
): Route[] => [
  route(`GET ${all}`, access, (ctx) => ctx.page(visibleHooks(ctx)).map((hook) => format(ctx, hook)), hooksIntake),

  route(`POST ${all}`, access, (ctx) => {
    const { config, events, active } = ctx.body(body);
    const byOAuthApp = ctx.caller.sort === "oauth";
    const hook = {
      id: ctx.nextId(),
      ...ownerOf(ctx),
      byOAuthApp,
      config,
      events: [...events],
      active,
      ...ctx.stamps(),
    };
    checkAgainstOthers(ctx, hook);
    ctx.state(hooks).push(hook);
    return reply(201, format(ctx, hook));
  }),

  route(`GET ${all}/{hook_id}`, access, (ctx) => format(ctx, hookOf(ctx)), DERIVED),

  route(`PATCH ${all}/{hook_id}`, access, (ctx) => {
    const hook = hookOf(ctx);
    const sent = ctx.body(update);
    return format(ctx, change(ctx, hook, { ...sent, config: { ...hook.config, secret: undefined, ...sent.config } }));
  }),

  route(`DELETE ${all}/{hook_id}`, access, (ctx) => {
    ctx.state(hooks).splice(ctx.state(hooks).indexOf(hookOf(ctx)), 1);
  }),

  route(`GET ${all}/{hook_id}/config`, access, (ctx) => formatConfig(ctx, hookOf(ctx))),

  route(`PATCH ${all}/{hook_id}/config`, access, (ctx) => {
    const hook = hookOf(ctx);
    return formatConfig(ctx, change(ctx, hook, { config: { ...hook.config, ...ctx.body(configUpdate) } }));
  }),
];

export const hookRoutes: Route[] = [
  ...routesAt("/orgs/{org}/hooks", hookAccess, creation),
  ...routesAt("/repos/{owner}/{repo}/hooks", repositoryAccess, repositoryCreation),
];
