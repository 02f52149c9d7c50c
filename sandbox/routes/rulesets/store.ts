import { z } from "zod";
import { type Repository, type World, slice } from "../../kit";
import { onTeamDeleted } from "../../model/teams";

const strings = z.array(z.string());
const patterns = z.looseObject({ include: strings.default([]), exclude: strings.default([]) });
const properties = z
  .array(
    z.looseObject({
      name: z.string(),
      property_values: strings,
      source: z.enum(["custom", "system"]).default("custom"),
    }),
  )
  .default([]);

export const conditions = z.looseObject({
  ref_name: patterns.optional(),
  repository_name: patterns.extend({ protected: z.boolean().optional() }).optional(),
  repository_id: z.looseObject({ repository_ids: z.array(z.int()).default([]) }).optional(),
  repository_property: z.looseObject({ include: properties, exclude: properties }).optional(),
});

export const actor = z.looseObject({
  actor_id: z.int().nullish(),
  actor_type: z.string(),
  bypass_mode: z.string().default("always"),
});
export type Actor = z.infer<typeof actor>;

export const rule = z.looseObject({ type: z.string(), parameters: z.record(z.string(), z.unknown()).optional() });
export type Rule = z.infer<typeof rule>;

export const stored = z.object({
  id: z.number(),
  name: z.string(),
  target: z.string().default("branch"),
  source_type: z.enum(["Repository", "Organization", "Enterprise"]).optional(),
  enforcement: z.string(),
  /** A copy lacks them if the credential that made it was not told them. */
  bypass_actors: z.array(actor).optional(),
  conditions: conditions.nullish(),
  rules: z.array(rule).default([]),
  created_at: z.string().optional(),
  updated_at: z.string().optional(),
});
export type Ruleset = z.infer<typeof stored>;

export interface Version {
  version_id: number;
  actor: { id?: number; type?: string };
  updated_at: string;
  state?: Ruleset;
}

interface Rulesets {
  /** By the organization's id. Those of its enterprise are among them. */
  orgs: Record<number, Ruleset[]>;
  repositories: Record<number, Ruleset[]>;
  /** By the ruleset's id, the newest first. */
  history: Record<number, Version[]>;
  /** Types of rules and actors that this server has beyond the published ones. */
  newerTypes: string[];
}

export const rulesets = slice<Rulesets>("rulesets", () => ({
  orgs: {},
  repositories: {},
  history: {},
  newerTypes: [],
}));

export function orgRulesetsOf(world: World, orgId: number): Ruleset[] {
  return world.state(rulesets).orgs[orgId] ?? [];
}

export function repoRulesetsOf(world: World, repo: Repository): Ruleset[] {
  return world.state(rulesets).repositories[repo.id] ?? [];
}

onTeamDeleted((world, team) => {
  const { orgs, repositories } = world.state(rulesets);
  for (const ruleset of [...Object.values(orgs), ...Object.values(repositories)].flat()) {
    ruleset.bypass_actors &&= ruleset.bypass_actors.filter(
      (each) => each.actor_type !== "Team" || each.actor_id !== team.id,
    );
  }
});
