import { randomBytes } from "node:crypto";
import { z } from "zod";
import { ApiError, CharterError, unless } from "../../api/errors";
import { printable } from "../../api/text";
import type { Context } from "../../provider/context";
import { field } from "../../provider/fields";
import { defineKind } from "../../provider/kind";
import { CONSOLE, consoleAccess } from "./console";

const APPLY = "/manage/v1/config/apply";

const inputs = {
  triggers: field(
    z.union([z.record(z.string(), z.unknown()), z.array(z.unknown())], "must be an object or a list"),
    "Any values. A run starts when the resource is created, and again whenever they change.",
  ),
};

const progress = { running: z.boolean(), successful: z.boolean().nullish() };
const nodeReply = z.object({ ...progress, hostname: z.string(), run_id: z.string().nullish() });
const statusReply = z.object({ ...progress, nodes: z.array(nodeReply).default([]) });
type Status = z.output<typeof statusReply>;

const eventReply = z.object({ severity_text: z.string(), body: z.string(), config_run_id: z.string() }).partial();
const eventsReply = z.object({ nodes: z.array(z.object({ node: z.string(), events: z.array(eventReply) })) });

/** Nothing for a run that the server does not know. */
async function statusOf(runId: string, context: Context): Promise<Status | undefined> {
  const status = await unless(
    [400, 404],
    context.api.get(APPLY, statusReply, { ...CONSOLE, query: { run_id: runId } }),
  );
  const isAnother = status?.nodes.length && status.nodes.every(({ run_id }) => run_id && run_id !== runId);
  return isAnother ? undefined : status;
}

/** A run restarts the very services that answer, so their silence is no failure. */
async function unlessRestarting<T>(request: Promise<T>): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    if (error instanceof ApiError && (error.status ?? 500) >= 500) return undefined;
    throw error;
  }
}

function outcomeOf(runId: string, context: Context): Promise<Status> {
  return context.waitFor(`the configuration run ${runId}`, async () => {
    const status = await unlessRestarting(statusOf(runId, context));
    return status && ![status, ...status.nodes].some(({ running }) => running) && status;
  });
}

async function wasStarted(runId: string, context: Context): Promise<boolean> {
  const ask = async (): Promise<{ status?: Status }> => ({ status: await statusOf(runId, context) });
  return (await context.waitFor("the management API", () => unlessRestarting(ask()))).status !== undefined;
}

function succeeded(status: Status): boolean {
  return [status, ...status.nodes].every(({ successful }) => successful);
}

async function failure(runId: string, { nodes }: Status, context: Context): Promise<CharterError> {
  // The log only adds detail: the failure is reported without it too.
  const log = await context.api.get(`${APPLY}/events`, eventsReply, CONSOLE).catch(() => undefined);
  const describe = (hostname: string): string => {
    const events = log?.nodes.find(({ node }) => node === hostname)?.events ?? [];
    const errors = events.filter(
      (event) => event.config_run_id === runId && /ERROR|FATAL/.test(event.severity_text ?? ""),
    );
    const reason = errors.at(-1)?.body;
    return printable(reason ? `${hostname} (${reason})` : hostname);
  };
  const where = nodes.flatMap(({ hostname, successful }) => (successful ? [] : describe(hostname))).join(", ");
  return new CharterError(`the run ${runId} failed${where && ` on ${where}`}. The next \`pulumi up\` starts another.`);
}

/** We choose the id, so that a start with no clear answer can be looked up. */
async function start(context: Context): Promise<string> {
  const runId = randomBytes(8).toString("hex");
  context.outputs.runId = runId;
  context.memo.awaited = runId;
  try {
    await context.api.post(APPLY, { run_id: runId }, CONSOLE);
  } catch (error) {
    if (!(error instanceof ApiError && error.unclear && (await wasStarted(runId, context)))) throw error;
  }
  return runId;
}

/** Sees through a run that an earlier `up` left unfinished. It will do if it succeeded and `mayReuse`. */
function run(context: Context, mayReuse: boolean): Promise<void> {
  return context.inTurn("configuration runs", async () => {
    const { awaited } = context.memo;
    const earlier = typeof awaited === "string" && (await wasStarted(awaited, context)) && awaited;
    const isDone = earlier && succeeded(await outcomeOf(earlier, context)) && mayReuse;
    if (!isDone) {
      const runId = await start(context);
      const status = await outcomeOf(runId, context);
      if (!succeeded(status)) throw await failure(runId, status, context);
    }
    delete context.memo.awaited;
  });
}

export const manageConfigRun = defineKind({
  name: "ManageConfigRun",
  description:
    "A configuration run on GitHub Enterprise Server, which applies its settings and restarts services.\n\nIt waits " +
    "for the run, for `maxWait` at most, and fails unless every node succeeded. If the wait times out, the next " +
    "`up` first waits for that run. It never drifts, and deleting it does nothing on the server.",
  scope: "instance",
  nature: "action",
  inputs,
  outputs: { runId: z.string().describe("The id of the latest run.") },
  access: consoleAccess,
  find: (_declared, { outputs }) => Promise.resolve(outputs.runId === undefined ? undefined : { values: {} }),
  create: (_declared, context) => run(context, false),
  update: (_declared, { edited }, context) => run(context, edited.size === 0),
});
