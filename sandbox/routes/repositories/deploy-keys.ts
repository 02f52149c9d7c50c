import { z } from "zod";
import {
  type Context,
  type Json,
  type Route,
  DERIVED,
  defineSwitch,
  found,
  intake,
  invalid,
  reply,
  repositoryById,
  route,
  slice,
} from "../../kit";
import { orgSettingsOf } from "../../model/org-settings";

const ALL = "/repos/{owner}/{repo}/keys";
const ONE = `${ALL}/{key_id}`;
const access = { permission: "administration", hides: true };

const KEY_LINE = /^\s*((?:ssh|ecdsa|sk)-\S+)\s+([A-Za-z0-9+/]{40,}={0,2})(?:\s+(.*?))?\s*$/;
const creation = z.object({ key: z.string(), title: z.string().optional(), read_only: z.boolean().default(false) });

const stored = z.object({
  id: z.number(),
  key: z.string(),
  title: z.string(),
  read_only: z.boolean(),
  created_at: z.string(),
  added_by: z.string().nullable().default(null),
  last_used: z.string().nullable().default(null),
});
type DeployKey = z.infer<typeof stored>;

/** By repository id. */
export const deployKeys = slice<Record<number, DeployKey[]>>("deployKeys", () => ({}));

const hiddenFromOthers = defineSwitch(
  "deployKeysHiddenFromOthers",
  "Only the account that added a deploy key sees it.",
);

const areAllowed = (ctx: Context): boolean => orgSettingsOf(ctx, ctx.org.id).deploy_keys_enabled_for_repositories;
const keysOf = (ctx: Context): DeployKey[] => ctx.state(deployKeys)[ctx.repo.id] ?? [];
const visibleKeys = (ctx: Context): DeployKey[] =>
  keysOf(ctx).filter(
    ({ added_by }) => !ctx.isOn(hiddenFromOthers) || ctx.caller.outside === true || added_by === ctx.caller.login,
  );
const keyOf = (ctx: Context): DeployKey => found(visibleKeys(ctx).find(({ id }) => id === ctx.id("key_id")));

function store(ctx: Context, keys: DeployKey[]): void {
  ctx.state(deployKeys)[ctx.repo.id] = keys;
}

/** A key can be used once on the whole server. */
function isInUse(ctx: Context, key: string): boolean {
  return Object.entries(ctx.state(deployKeys)).some(
    ([id, keys]) => repositoryById(ctx, Number(id)) && keys.some((other) => other.key === key),
  );
}

function format(ctx: Context, key: DeployKey): Json {
  const url = ctx.url(`/repos/${ctx.org.login}/${ctx.repo.name}/keys/${key.id}`);
  return { ...key, url, verified: true, enabled: areAllowed(ctx) };
}

export const deployKeyRoutes: Route[] = [
  route(
    `GET ${ALL}`,
    access,
    (ctx) => ctx.page(visibleKeys(ctx)).map((key) => format(ctx, key)),
    intake(z.array(stored), store),
  ),

  route(`POST ${ALL}`, access, (ctx) => {
    if (!areAllowed(ctx)) throw invalid("key", "Deploy keys are disabled for this repository", "custom");
    const body = ctx.body(creation);
    const [, type, blob = "", comment = ""] = KEY_LINE.exec(body.key) ?? [];
    if (!type) throw invalid("key", "key is invalid. You must supply a key in OpenSSH public key format", "custom");
    const key = `${type} ${blob}`;
    if (isInUse(ctx, key)) throw invalid("key", "key is already in use", "custom");
    const usage = { created_at: ctx.timestamp(), added_by: ctx.caller.login, last_used: null };
    const created = { id: ctx.nextId(), key, title: body.title ?? comment, read_only: body.read_only, ...usage };
    store(ctx, [...keysOf(ctx), created]);
    return reply(201, format(ctx, created));
  }),

  route(`GET ${ONE}`, access, (ctx) => format(ctx, keyOf(ctx)), DERIVED),

  route(`DELETE ${ONE}`, access, (ctx) => {
    const doomed = keyOf(ctx);
    store(
      ctx,
      keysOf(ctx).filter((key) => key !== doomed),
    );
  }),
];
