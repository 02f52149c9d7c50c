import { unless } from "../../api/errors";
import type { Context } from "../../provider/context";
import type { Effect } from "../../provider/effects";
import { rulesetEffects, valueMap } from "../properties/ruleset-effects";
import { valuesOfRepository } from "../properties/values";
import type { Inputs } from "./repository-inputs";

const UNREAD =
  "The organization's rulesets cannot be read, so it is not known whether one stops applying to a repository whose " +
  "name or visibility changes.";

/** A ruleset of the organization can choose repositories by name or visibility, so a change of either can end it. */
export async function rulesetsLeftAndEntered(
  before: Partial<Inputs>,
  { name = before.name, visibility = before.visibility }: Partial<Inputs>,
  context: Context,
): Promise<Effect[]> {
  if (before.name === undefined || (name === before.name && visibility === before.visibility)) return [];
  const repository = await context.repositories.find(context.id === undefined ? before.name : Number(context.id));
  if (!repository) return [];
  const becomes = { name: name ?? repository.name, visibility: visibility ?? repository.visibility };
  const values = valueMap((await unless([403, 404], valuesOfRepository(context.inRepository(repository)))) ?? {});
  // Reading them takes a write permission, which the plan of a rename must not need.
  const effects = await unless(
    [403, 404],
    rulesetEffects([{ repository, before: values, after: values, becomes }], context),
  );
  if (!effects) context.notice("name", UNREAD);
  return (effects ?? []).map((effect) => ({ ...effect, note: "unless this run also changes the ruleset" }));
}
