import type { Effect, Transition } from "../../provider/effects";
import { declarablePart } from "../../provider/live-values";
import type { Context } from "../../provider/context";
import { treeOf } from "../../provider/schema";
import { describeActor, type BypassActor } from "./actors";
import { orgInputs, type Inputs } from "./inputs";

/** Who comes to bypass the ruleset, and who no longer does. */
export function bypassEffects({ inputs, before, isDelete }: Transition<Inputs>, { where }: Context): Effect[] {
  if (isDelete || !inputs.bypassActors || (before && !before.bypassActors)) return [];
  const repository = where.repository?.name ?? inputs.repository;
  const ruleset = `the ruleset ${inputs.name ?? before?.name ?? ""}${repository === undefined ? "" : ` in ${repository}`}`;
  const had = declarablePart(treeOf(orgInputs.bypassActors), before?.bypassActors ?? []) as BypassActor[];
  const keyOf = (actor: BypassActor): string => `${describeActor(actor).toLowerCase()} ${actor.mode}`;
  const onlyIn = (is: Effect["is"], actors: BypassActor[], others: BypassActor[]): Effect[] => {
    const shared = new Set(others.map(keyOf));
    return actors
      .filter((actor) => !shared.has(keyOf(actor)))
      .map((actor) => ({ is, who: describeActor(actor), what: `bypass (${actor.mode}) of ${ruleset}` }));
  };
  return [...onlyIn("gains", inputs.bypassActors, had), ...onlyIn("loses", had, inputs.bypassActors)];
}
