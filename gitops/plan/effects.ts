import { CharterError } from "../../api/errors";
import { MASK } from "../../api/text";
import type { EntryEdits, SetTraits } from "../../provider/builders/set/definition";
import { hasUnknown } from "../../provider/compare";
import { Context } from "../../provider/context";
import type { Effect, Transition } from "../../provider/effects";
import type { Props } from "../../provider/fields";
import type { ResourceHandle } from "../../provider/handle";
import type { Kind } from "../../provider/kind";
import type { Forecast, Prospect } from "../../provider/lifecycle/forecast";
import { UnknownRepositoryError } from "../../provider/repositories";
import { fieldChange, UNKNOWN_TEXT } from "../report/masking";
import { groupBy, type Finding, type Rule } from "../report/model";
import { survives } from "./lookup";
import { handleAt, type Plan } from "./plan";
import { withNewNames } from "./renames";
import { RULES } from "./rules";
import type { Step } from "./steps";

export interface Effects {
  effects: Effect[];
  /** Why the list of effects may be incomplete. */
  untold?: string;
}

const RULE_OF: Record<Effect["is"], Rule> = {
  leaves: RULES.leaves,
  loses: RULES.losesAccess,
  public: RULES.becomesPublic,
  uncovered: RULES.leavesRuleset,
  covered: RULES.entersRuleset,
  invited: RULES.invited,
  gains: RULES.gainsAccess,
};

/** Asks the kind who gains or loses access. A step that would fail, or is stuck, changes nothing. */
export async function effectsOn(plan: Plan, step: Step, forecast: Forecast = {}): Promise<Effects> {
  const { write, removal } = forecast;
  const isIdle = ({ doubt, decision }: Prospect = {}): boolean =>
    doubt?.is === "failure" || doubt?.is === "conflict" || decision?.is === "stuck";
  if (!step.kind?.effects || isIdle(write) || isIdle(removal)) return { effects: [] };
  const removes = (step.op === "delete" || step.op === "replace") && !survives(step, forecast);
  const old = removes ? handleAt(plan, step, step.before) : undefined;
  const next = step.op === "delete" ? undefined : handleAt(plan, step, step.after);
  const renamed = (values: Props | undefined): Props | undefined => values && next && withNewNames(plan, next, values);
  const previous = step.op === "update" ? renamed(handleAt(plan, step, step.before)?.inputs) : undefined;
  const parts = await Promise.all([
    old && ask(old, { isDelete: true, before: old.inputs, edits: editsOf(old.kind, removal, old.inputs, {}) }),
    next &&
      ask(next, {
        isDelete: false,
        before: renamed(liveValuesIn(write)) ?? previous,
        dropped: Object.keys(previous ?? {}).filter((name) => step.after?.inputs[name] === undefined),
        edits: editsOf(next.kind, write, previous ?? {}, next.inputs),
      }),
  ]);
  const effects = parts.flatMap((part) => part?.effects ?? []);
  // An effect's text can quote part of an input, or the server's name for it.
  const isSecret = step.secret.some((name) => !step.kind?.fields.find((field) => field.name === name)?.holdsSecret);
  return {
    effects: isSecret ? effects.map(({ is }) => ({ is, who: MASK, what: MASK })) : effects,
    untold: parts.find((part) => part?.untold)?.untold,
  };
}

function liveValuesIn({ decision }: Prospect = {}): Props | undefined {
  return decision && "change" in decision ? decision.change.live.values : undefined;
}

/**
 * If a set's repository or team does not exist yet, its effects come from the declared lists alone. So do those of an
 * input that is not wholly known, as the forecast has left it out.
 */
function editsOf({ set }: Kind, prospect: Prospect = {}, before: Props, after: Props): EntryEdits["edits"] {
  if (!set) return [];
  const declared = declaredEdits(set, before, after);
  if (!prospect.entries && prospect.doubt) return declared;
  const open = set.inputs.filter((input) => hasUnknown(after[input]));
  const isOpen = (edit: EntryEdits["edits"][number]): boolean =>
    open.includes((edit.after ?? edit.before)?.input ?? "");
  // A list is forecast with the entries that are known, and may remove some that were never declared.
  const isForecast = (edit: EntryEdits["edits"][number]): boolean =>
    !isOpen(edit) || (!edit.after && Array.isArray(after[edit.before?.input ?? ""]));
  return [...(prospect.entries?.edits ?? []).filter(isForecast), ...declared.filter(isOpen)];
}

function declaredEdits(set: SetTraits, before: Props, after: Props): EntryEdits["edits"] {
  const entriesIn = (inputs: Props): Map<string, EntryEdits["edits"][number]["before"]> =>
    new Map(
      set
        .entriesIn(inputs)
        .map((entry) => ({ ...entry, name: hasUnknown(entry.name) ? UNKNOWN_TEXT : entry.name }))
        .map((entry) => [`${entry.input} ${String(entry.name).toLowerCase()}`, entry]),
    );
  const [old, next] = [entriesIn(before), entriesIn(after)];
  return [...new Set([...old.keys(), ...next.keys()])]
    .map((key) => ({ before: old.get(key), after: next.get(key) }))
    .filter((edit) => !edit.before || !edit.after || edit.before.value !== edit.after.value);
}

async function ask(handle: ResourceHandle, transition: Omit<Transition, "inputs">): Promise<Effects> {
  const { kind } = handle;
  const isKnown = ([name, value]: [string, unknown]): boolean =>
    !hasUnknown(value) || !!kind.set?.inputs.includes(name);
  const inputs = Object.fromEntries(Object.entries(handle.inputs).filter(isKnown));
  try {
    return { effects: (await kind.effects?.({ ...transition, inputs }, await contextFor(handle))) ?? [] };
  } catch (error) {
    if (!(error instanceof CharterError)) throw error;
    return { effects: [], untold: await handle.reasonFor("read", error) };
  }
}

/** The context has no repository if that has not been created yet. */
async function contextFor(handle: ResourceHandle): Promise<Context> {
  const { session, connection, inputs, settings } = handle;
  if (hasUnknown([inputs.org, connection])) throw new CharterError("its organization is known only after apply.");
  try {
    if (!hasUnknown(inputs.repository)) return await handle.open();
  } catch (error) {
    if (!(error instanceof UnknownRepositoryError)) throw error;
  }
  return new Context(session, { connection, inputs, org: (inputs.org as string | undefined) ?? settings.org });
}

/** One finding for each type of effect, listing the people who gain or lose each thing. */
export function findingsOnPeople(effects: Effect[]): Omit<Finding, "subject">[] {
  return [...groupBy(effects, ({ is }) => is)].map(([is, group]) => ({
    rule: RULE_OF[is],
    changes: [...groupBy(group, ({ what }) => what)].map(([what, alike]) => {
      const people = [...new Set(alike.map(({ who }) => who))].sort();
      const isLoss = is === "leaves" || is === "loses" || is === "uncovered";
      return fieldChange(what, isLoss ? people : [], isLoss ? [] : people, false);
    }),
  }));
}
