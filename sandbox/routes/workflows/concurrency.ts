import { z } from "zod";
import { type Access, type Context, type Json, type Route, invalid, notFound, route, timestamp } from "../../kit";
import { apiUrl, pageUrl } from "./format";
import { type Run, latest, membersOf } from "./model";
import { ACTIONS, RUN, here, read, runOf, withId } from "./store";

const access: Access = { ...read, only: "cloud" };
const ahead = z.object({ ahead_of_run: z.string(), ahead_of_job: z.string() }).partial();

function groupUrl(ctx: Context, name: string): string {
  return apiUrl(ctx, `/actions/concurrency_groups/${encodeURIComponent(name)}`);
}

function formatGroup(ctx: Context, name: string): Json {
  return { group_name: name, group_url: groupUrl(ctx, name) };
}

function formatMember(ctx: Context, run: Run, position: number): Json {
  return {
    run_id: BigInt(run.id),
    run_name: withId(here(ctx).workflows, run.workflowId).name,
    run_url: apiUrl(ctx, `/actions/runs/${run.id}`),
    run_html_url: pageUrl(ctx, `/actions/runs/${run.id}`),
    status: position === 0 ? "in_progress" : "pending",
  };
}

/** Only whole runs hold a group here, so no job is ever a member. */
function membersAsked(ctx: Context, members: Run[]): Run[] {
  const { ahead_of_run, ahead_of_job } = ctx.filters(ahead);
  if (ahead_of_job !== undefined) throw invalid("ahead_of_job", "The job is not in this concurrency group.");
  if (ahead_of_run === undefined) return members;
  const position = members.findIndex(({ id }) => id === ahead_of_run);
  if (position < 0) throw invalid("ahead_of_run", "The run is not in this concurrency group.");
  return members.slice(0, position + 1);
}

export const concurrencyRoutes: Route[] = [
  route(`GET ${ACTIONS}/concurrency_groups`, access, (ctx) => {
    const names = new Set(here(ctx).runs.flatMap((run) => run.concurrencyGroup ?? []));
    const active = [...names].flatMap((name) => {
      const [holder] = membersOf(here(ctx), name);
      return holder ? { ...formatGroup(ctx, name), last_acquired_at: timestamp(latest(holder).startedAt) } : [];
    });
    return ctx.counted("concurrency_groups", active, (group) => group, { cursor: "after" });
  }),

  route(`GET ${ACTIONS}/concurrency_groups/{concurrency_group_name}`, access, (ctx) => {
    const name = ctx.param("concurrency_group_name");
    const members = membersOf(here(ctx), name);
    if (members.length === 0) throw notFound();
    const group_members = membersAsked(ctx, members).map((run, position) => formatMember(ctx, run, position));
    return { ...formatGroup(ctx, name), total_count: group_members.length, group_members };
  }),

  route(`GET ${RUN}/concurrency_groups`, access, (ctx) => {
    const run = runOf(ctx);
    const format = (name: string): Json => {
      const position = membersOf(here(ctx), name).indexOf(run);
      const position_url = `${groupUrl(ctx, name)}?ahead_of_run=${run.id}`;
      const group_members = position < 0 ? [] : [{ ...formatMember(ctx, run, position), position, position_url }];
      return { ...formatGroup(ctx, name), group_members };
    };
    return ctx.counted("concurrency_groups", [run.concurrencyGroup ?? []].flat(), format, { cursor: true });
  }),
];
