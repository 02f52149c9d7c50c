import { z } from "zod";
import { type Context, type Route, DERIVED, found, intake, invalid, refuse, reply, route, slice } from "../../kit";
import { guarded } from "../plans";

const ALL = "/repos/{owner}/{repo}/autolinks";
const ONE = `${ALL}/{autolink_id}`;
const access = { permission: "administration", hides: true };

const stored = z.object({
  id: z.number(),
  key_prefix: z.string(),
  url_template: z.string(),
  is_alphanumeric: z.boolean(),
});
type Autolink = z.infer<typeof stored>;

const fields = z.object({
  key_prefix: z
    .string()
    .regex(/^[\w.+=:/#-]+$/, "key_prefix must only contain letters, numbers, or .-_+=:/#")
    .regex(/\D$/, "key_prefix must not end with a number"),
  url_template: z.string().includes("<num>", "url_template is missing a <num> token"),
  is_alphanumeric: z.boolean().default(true),
});

/** By repository id. */
const autolinks = slice<Record<number, Autolink[]>>("autolinks", () => ({}));

function autolinksOf(ctx: Context): Autolink[] {
  return ctx.state(autolinks)[ctx.repo.id] ?? [];
}

function autolinkOf(ctx: Context): Autolink {
  return found(autolinksOf(ctx).find(({ id }) => id === ctx.id("autolink_id")));
}

function requireFree(ctx: Context, prefix: string): void {
  const wanted = prefix.toLowerCase();
  const taken = autolinksOf(ctx).map(({ key_prefix }) => key_prefix.toLowerCase());
  if (taken.includes(wanted)) throw invalid("key_prefix", "key_prefix is taken", "already_exists");
  if (taken.some((other) => other.startsWith(wanted) || wanted.startsWith(other)))
    throw invalid("key_prefix", "key_prefix overlaps with another prefix", "custom");
}

function hasAutolinks({ settings }: Context): void {
  if (settings.plan === "free") throw refuse(403, "Upgrade to GitHub Team to enable this feature.");
}

export const autolinkRoutes: Route[] = guarded(hasAutolinks, [
  // The list has no pages.
  route(
    `GET ${ALL}`,
    access,
    autolinksOf,
    intake(z.array(stored), (ctx, listed) => void (ctx.state(autolinks)[ctx.repo.id] = listed)),
  ),

  route(`POST ${ALL}`, access, (ctx) => {
    const body = ctx.body(fields);
    requireFree(ctx, body.key_prefix);
    const autolink = { id: ctx.nextId(), ...body };
    (ctx.state(autolinks)[ctx.repo.id] ??= []).push(autolink);
    return reply(201, autolink);
  }),

  route(`GET ${ONE}`, access, autolinkOf, DERIVED),

  route(`DELETE ${ONE}`, access, (ctx) => {
    autolinksOf(ctx).splice(autolinksOf(ctx).indexOf(autolinkOf(ctx)), 1);
  }),
]);
