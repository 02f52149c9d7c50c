import { randomBytes } from "node:crypto";
import { z } from "zod";
import { type Context, type Json, type Route, refuse, route, slice, timestamp } from "../../kit";
import { nodes } from "./nodes";

const PATH = "/manage/v1/config/apply";

export interface ConfigRun {
  id: string;
  startedAt: number;
  endsAt: number;
  /** By host name. */
  failures: Record<string, string | undefined>;
}

/** `runMs` is how long a run takes. */
export const configRuns = slice<{ runs: ConfigRun[]; runMs: number }>("configRuns", () => ({ runs: [], runMs: 100 }));

function formatStatus(ctx: Context, { id, endsAt, failures }: ConfigRun): Json {
  const running = ctx.now() < endsAt;
  const results = ctx.state(nodes).map(({ hostname }) => {
    return { run_id: id, hostname, running, successful: !running && !failures[hostname] };
  });
  return { running, successful: results.every((node) => node.successful), nodes: results };
}

function eventsOf(ctx: Context, hostname: string): Json[] {
  return ctx.state(configRuns).runs.flatMap(({ id, startedAt, endsAt, failures }) => {
    const event = (time: number, severity_text: string, body: string): Json => {
      const origin = { event_name: "ConfigApply", topology: "multinode", hostname, config_run_id: id };
      return { timestamp: timestamp(time), severity_text, body, ...origin };
    };
    const failure = failures[hostname];
    const last = failure ? event(endsAt, "ERROR", failure) : event(endsAt, "INFO", "Done");
    return [event(startedAt, "INFO", "Applying the configuration"), ...(ctx.now() < endsAt ? [] : [last])];
  });
}

export const configRunRoutes: Route[] = [
  route(`POST ${PATH}`, {}, (ctx) => {
    const { run_id = randomBytes(4).toString("hex") } = ctx.body(z.object({ run_id: z.string().min(1).optional() }));
    const { runs, runMs } = ctx.state(configRuns);
    const failures = Object.fromEntries(ctx.state(nodes).map((node) => [node.hostname, node.failure]));
    runs.push({ id: run_id, startedAt: ctx.now(), endsAt: ctx.now() + runMs, failures });
    return { run_id };
  }),

  route(`GET ${PATH}`, {}, (ctx) => {
    const wanted = ctx.query.get("run_id");
    const run = ctx
      .state(configRuns)
      .runs.filter(({ id }) => id === (wanted ?? id))
      .at(-1);
    if (run) return formatStatus(ctx, run);
    if (wanted !== null) throw refuse(400, "No run has this id.");
    return { running: false, successful: true, nodes: [] };
  }),

  route(`GET ${PATH}/events`, {}, (ctx) => {
    const seen = Number(ctx.query.get("last_request_id")) || 0;
    return {
      nodes: ctx.state(nodes).map(({ hostname }) => {
        const events = eventsOf(ctx, hostname);
        return { node: hostname, last_request_id: String(events.length), events: events.slice(seen) };
      }),
    };
  }),
];
