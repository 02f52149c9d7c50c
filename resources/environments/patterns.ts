import { z } from "zod";
import { parseReply } from "../../api/reply";
import type { Context } from "../../provider/context";
import { environmentPath } from "./environments";
import type { Inputs } from "./inputs";

// Older servers have no patterns for tags, and give no type.
const patternReply = z.object({ id: z.number(), name: z.string(), type: z.string().default("branch") });
export type Pattern = z.output<typeof patternReply>;
type Wanted = Omit<Pattern, "id">;

const pathOf = (environment: string, context: Context): string =>
  `${environmentPath(context, environment)}/deployment-branch-policies`;

/** The server answers 404 unless the environment is set to patterns. */
export function readPatterns(environment: string, context: Context): Promise<Pattern[]> {
  return context.api.list(pathOf(environment, context), patternReply, { key: "branch_policies" });
}

export function namesOf(patterns: Wanted[], type: "branch" | "tag"): string[] {
  return patterns.flatMap((pattern) => (pattern.type === type ? pattern.name : []));
}

/** The declared patterns, and the live ones of any type that is not declared. */
export function wantedPatterns({ branches, tags }: Inputs, live: Pattern[]): Wanted[] {
  const declared = Object.entries({ branch: branches, tag: tags }).filter((entry): entry is [string, string[]] =>
    Array.isArray(entry[1]),
  );
  return [
    ...declared.flatMap(([type, names]) => [...new Set(names)].map((name) => ({ type, name }))),
    ...live.filter((pattern) => !declared.some(([type]) => type === pattern.type)),
  ];
}

export function lacking<Item extends Wanted>(patterns: Item[], among: Wanted[]): Item[] {
  const held = new Set(among.map(({ type, name }) => `${type} ${name}`));
  return patterns.filter(({ type, name }) => !held.has(`${type} ${name}`));
}

/** Adds before it removes, because an empty list lets everything deploy. Returns what the server has then. */
export async function writePatterns(
  environment: string,
  live: Pattern[],
  wanted: Wanted[],
  context: Context,
): Promise<Pattern[]> {
  const all = pathOf(environment, context);
  const held = new Map(live.map((pattern) => [pattern.id, pattern]));
  for (const { name, type } of lacking(wanted, live)) {
    // One that exists already is answered with a redirect to it.
    const added = parseReply(await context.api.post(all, { name, type }), patternReply);
    held.set(added.id, added);
  }
  if (lacking(wanted, [...held.values()]).length > 0) return [...held.values()];
  for (const { id } of lacking(live, wanted)) {
    await context.api.delete(`${all}/${id}`);
    held.delete(id);
  }
  return [...held.values()];
}
