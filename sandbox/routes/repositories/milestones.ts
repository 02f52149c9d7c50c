import { z } from "zod";
import {
  type Context,
  type Json,
  type Route,
  DERIVED,
  Refusal,
  STAMPS,
  defineSwitch,
  formatUser,
  found,
  intake,
  nodeId,
  reply,
  route,
  sameName,
  slice,
} from "../../kit";

const ALL = "/repos/{owner}/{repo}/milestones";
const ONE = `${ALL}/{milestone_number}`;
const access = { permission: "issues" };

const exactTitles = defineSwitch("milestoneTitlesKeepCase", "Two milestones can have titles that differ only in case.");

const state = z.enum(["open", "closed"]);
const stored = z.object({
  id: z.number(),
  number: z.number(),
  title: z.string(),
  state,
  description: z.string().nullable().default(null),
  due_on: z.string().nullable().default(null),
  ...STAMPS,
});
type Milestone = z.infer<typeof stored>;

const HOUR = 3_600_000;

/** The start of that moment's day in California. The sandbox knows no summer time. */
function startOfDay(time: string): string {
  return `${new Date(Date.parse(time) - 8 * HOUR).toISOString().slice(0, 10)}T08:00:00Z`;
}

const fields = z.object({
  title: z.string().trim().min(1).max(255),
  state: state.optional(),
  description: z.string().nullish(),
  due_on: z.iso.datetime({ offset: true }).transform(startOfDay).nullish(),
});

/** By repository id. A number is never used twice. */
const milestones = slice<Record<number, { lastNumber: number; all: Milestone[] }>>("milestones", () => ({}));

function milestonesOf(ctx: Context): Milestone[] {
  return ctx.state(milestones)[ctx.repo.id]?.all ?? [];
}

function milestoneOf(ctx: Context): Milestone {
  return found(milestonesOf(ctx).find(({ number }) => number === ctx.id("milestone_number")));
}

function requireFree(ctx: Context, title: string, own?: Milestone): void {
  const isSame = (other: string): boolean => (ctx.isOn(exactTitles) ? other === title : sameName(other, title));
  if (!milestonesOf(ctx).some((other) => other !== own && isSame(other.title))) return;
  throw new Refusal(422, "Validation Failed", [{ resource: "Milestone", code: "already_exists", field: "title" }]);
}

function format(ctx: Context, milestone: Milestone): Json {
  const name = `${ctx.org.login}/${ctx.repo.name}`;
  const url = ctx.url(`/repos/${name}/milestones/${milestone.number}`);
  return {
    ...milestone,
    node_id: nodeId("Milestone", milestone.id),
    url,
    labels_url: `${url}/labels`,
    html_url: ctx.webUrl(`/${name}/milestone/${milestone.number}`),
    creator: formatUser(ctx, ctx.org),
    open_issues: 0,
    closed_issues: 0,
    closed_at: milestone.state === "closed" ? milestone.updated_at : null,
  };
}

export const milestoneRoutes: Route[] = [
  route(
    `GET ${ALL}`,
    access,
    (ctx) => {
      const wanted = ctx.filters(z.object({ state: state.or(z.literal("all")).default("open") })).state;
      const listed = milestonesOf(ctx).filter((each) => wanted === "all" || each.state === wanted);
      listed.sort((a, b) => (a.due_on ?? "").localeCompare(b.due_on ?? ""));
      return ctx.page(listed).map((each) => format(ctx, each));
    },
    intake(z.array(stored), (ctx, all) => {
      const lastNumber = all.reduce((most, { number }) => Math.max(most, number), 0);
      ctx.state(milestones)[ctx.repo.id] = { lastNumber, all };
    }),
  ),

  route(`POST ${ALL}`, access, (ctx) => {
    const body = ctx.body(fields);
    requireFree(ctx, body.title);
    const own = (ctx.state(milestones)[ctx.repo.id] ??= { lastNumber: 0, all: [] });
    const milestone = stored.parse({
      id: ctx.nextId(),
      number: ++own.lastNumber,
      state: "open",
      ...body,
      ...ctx.stamps(),
    });
    own.all.push(milestone);
    return reply(201, format(ctx, milestone));
  }),

  route(`GET ${ONE}`, access, (ctx) => format(ctx, milestoneOf(ctx)), DERIVED),

  route(`PATCH ${ONE}`, access, (ctx) => {
    const milestone = milestoneOf(ctx);
    const body = ctx.body(fields.partial());
    requireFree(ctx, body.title ?? milestone.title, milestone);
    return format(ctx, Object.assign(milestone, body, { updated_at: ctx.timestamp() }));
  }),

  route(`DELETE ${ONE}`, access, (ctx) => {
    milestonesOf(ctx).splice(milestonesOf(ctx).indexOf(milestoneOf(ctx)), 1);
  }),
];
