import { z } from "zod";
import { unless } from "../../api/errors";
import { path } from "../../api/path";
import { fromBatch, isReadable, isShown } from "../../provider/batch";
import { defineCollection } from "../../provider/collection";
import type { Context } from "../../provider/context";
import { RULESETS_FRAGMENT } from "./batch";

export type Level = "org" | "repository";

const summaryReply = z.object({
  id: z.number(),
  name: z.string(),
  target: z.string().optional(),
  source_type: z.string().optional(),
  enforcement: z.string(),
});
export type Summary = z.output<typeof summaryReply>;

const anyObject = z.record(z.string(), z.unknown());

/** Loose, as what we do not know must be sent back. */
export const rulesetReply = summaryReply.extend({
  bypass_actors: z.array(z.looseObject({ actor_type: z.string() })).nullish(),
  conditions: anyObject.nullish(),
  rules: z.array(z.looseObject({ type: z.string(), parameters: anyObject.nullish() })).nullish(),
});
export type Reply = z.output<typeof rulesetReply>;
export type RuleReply = NonNullable<Reply["rules"]>[number];

export function rulesetsPath(context: Context, level: Level, id?: number | string): string {
  const owner = level === "org" ? path`/orgs/${context.org}` : context.repository.path;
  return `${owner}/rulesets` + (id === undefined ? "" : path`/${id}`);
}

const queryOf = (level: Level): Record<string, string> => (level === "org" ? {} : { includes_parents: "false" });

const summaries = defineCollection(summaryReply, (context, level: Level) => ({
  path: rulesetsPath(context, level),
  query: queryOf(level),
  keyOf: ({ id }) => String(id),
}));

/** An organization's list holds its enterprise's rulesets too. */
function isOwn({ source_type }: Summary, level: Level): boolean {
  return source_type === undefined || source_type === (level === "org" ? "Organization" : "Repository");
}

async function batched(context: Context, level: Level): Promise<Reply[] | undefined> {
  if (level === "org") return undefined;
  const { repository } = context;
  const told = (await fromBatch(context, RULESETS_FRAGMENT, repository))?.rulesets;
  return told && (await isReadable(context, "rulesets", repository, () => summaries(context, level).all()))
    ? told
    : undefined;
}

/** The oldest first. They lack conditions, rules and bypass actors. */
export async function ownSummaries(context: Context, level: Level): Promise<Summary[]> {
  const listed = (await batched(context, level)) ?? (await summaries(context, level).all());
  return listed.filter((each) => isOwn(each, level)).sort((a, b) => a.id - b.id);
}

/** Whether the enterprise has active rulesets for branches. Without the plan for rulesets, there are none. */
export async function hasEnterpriseRulesets(context: Context): Promise<boolean> {
  const listed = (await unless([403, 404], summaries(context, "org").all())) ?? [];
  return listed.some(
    (each) => !isOwn(each, "org") && each.enforcement === "active" && (each.target ?? "branch") === "branch",
  );
}

/** Nothing if it is gone: the list can be read, and lacks it too. */
export async function readRuleset(context: Context, level: Level, id: number | string): Promise<Reply | undefined> {
  const at = rulesetsPath(context, level, id);
  const options = { query: queryOf(level) };
  const reply = await context.shared(at, () => context.api.find(at, rulesetReply, options));
  if (reply) return isOwn(reply, level) ? reply : undefined;
  context.forget(at);
  if (!(await summaries(context, level).find(String(id)))) return undefined;
  // The listing may be older than the delete.
  context.prepareToWrite("fresh");
  const listed = await summaries(context, level).find(String(id));
  return listed && isOwn(listed, level) ? context.api.get(at, rulesetReply, options) : undefined;
}

/** As `readRuleset`, for a comparison: it may lack the rules and parameters that this version does not know. */
export async function findRuleset(context: Context, level: Level, id: number | string): Promise<Reply | undefined> {
  const read = (): Promise<Reply | undefined> => readRuleset(context, level, id);
  const told = (await batched(context, level))?.find((each) => each.id === Number(id));
  if (!told?.rules) return read();
  const shown = await isShown(
    context,
    "bypass actors",
    context.repository,
    async () => (await read())?.bypass_actors != null,
  );
  if (shown === false) return { ...told, bypass_actors: undefined };
  return shown && told.bypass_actors ? told : read();
}

/** Without a batch, one request for each, beside the list. */
export async function readRulesets(context: Context, level: Level): Promise<Reply[]> {
  const listed = await ownSummaries(context, level);
  return (await Promise.all(listed.map(({ id }) => findRuleset(context, level, id)))).flatMap((each) => each ?? []);
}

/** Takes note of the reply to our own write. */
export async function recordRuleset(context: Context, level: Level, reply: Reply): Promise<void> {
  const at = rulesetsPath(context, level, reply.id);
  context.forget(at);
  await context.shared(at, () => Promise.resolve(reply));
  await summaries(context, level).record(reply);
}

export async function forgetRuleset(context: Context, level: Level, id: string): Promise<void> {
  context.forget(rulesetsPath(context, level, id));
  await summaries(context, level).forget(id);
}
