import { z } from "zod";
import {
  type Context,
  type Json,
  type Repository,
  type Route,
  DERIVED,
  Refusal,
  found,
  intake,
  nodeId,
  reply,
  route,
  sameName,
  slice,
} from "../../kit";

const ALL = "/repos/{owner}/{repo}/labels";
const ONE = `${ALL}/{name}`;
const access = { permission: "issues" };

const DEFAULT_LABELS = [
  ["bug", "d73a4a", "Something isn't working"],
  ["documentation", "0075ca", "Improvements or additions to documentation"],
  ["duplicate", "cfd3d7", "This issue or pull request already exists"],
  ["enhancement", "a2eeef", "New feature or request"],
  ["good first issue", "7057ff", "Good for newcomers"],
  ["help wanted", "008672", "Extra attention is needed"],
  ["invalid", "e4e669", "This doesn't seem right"],
  ["question", "d876e3", "Further information is requested"],
  ["wontfix", "ffffff", "This will not be worked on"],
] as const;

const stored = z.object({
  id: z.number(),
  name: z.string(),
  color: z.string(),
  description: z.string().nullable().default(null),
  default: z.boolean().default(false),
});
type Label = z.infer<typeof stored>;

const labelName = z.string().trim().min(1).max(50);
const fields = {
  color: z
    .string()
    .regex(/^[\da-f]{6}$/i)
    .optional(),
  description: z.string().max(100).nullish(),
};

/** By repository id. A repository has no entry until its default labels have arrived. */
const labels = slice<Record<number, Label[]>>("labels", () => ({}));

/** With `lateLabels`, a listing comes too early for the default labels, and any other request too late. */
export function labelsOf(ctx: Context, isListing = false, { id }: Repository = ctx.repo): Label[] {
  const all = ctx.state(labels);
  if (isListing && ctx.settings.lateLabels) return all[id] ?? [];
  return (all[id] ??= DEFAULT_LABELS.map(([name, color, description]) => {
    return { id: ctx.nextId(), name, color, description, default: true };
  }));
}

function labelOf(ctx: Context): Label {
  return found(labelsOf(ctx).find(({ name }) => sameName(name, ctx.param("name"))));
}

function requireFree(ctx: Context, name: string, own?: Label): void {
  if (!labelsOf(ctx).some((other) => other !== own && sameName(other.name, name))) return;
  throw new Refusal(422, "Validation Failed", [{ resource: "Label", code: "already_exists", field: "name" }]);
}

function format(ctx: Context, label: Label): Json {
  const url = ctx.url(`/repos/${ctx.org.login}/${ctx.repo.name}/labels/${encodeURIComponent(label.name)}`);
  return { ...label, node_id: nodeId("Label", label.id), url, archived_at: null, archived_by: null };
}

export const labelRoutes: Route[] = [
  route(
    `GET ${ALL}`,
    access,
    (ctx) => ctx.page(labelsOf(ctx, true)).map((label) => format(ctx, label)),
    intake(z.array(stored), (ctx, listed) => void (ctx.state(labels)[ctx.repo.id] = listed)),
  ),

  route(`POST ${ALL}`, access, (ctx) => {
    const { name, color = "ededed", description = null } = ctx.body(z.object({ name: labelName, ...fields }));
    requireFree(ctx, name);
    const label = { id: ctx.nextId(), name, color, description, default: false };
    labelsOf(ctx).push(label);
    return reply(201, format(ctx, label));
  }),

  route(`GET ${ONE}`, access, (ctx) => format(ctx, labelOf(ctx)), DERIVED),

  route(`PATCH ${ONE}`, access, (ctx) => {
    const label = labelOf(ctx);
    const { new_name: name = label.name, ...rest } = ctx.body(z.object({ new_name: labelName.optional(), ...fields }));
    requireFree(ctx, name, label);
    return format(ctx, Object.assign(label, rest, { name }));
  }),

  route(`DELETE ${ONE}`, access, (ctx) => {
    labelsOf(ctx).splice(labelsOf(ctx).indexOf(labelOf(ctx)), 1);
  }),
];
