import { CharterError } from "../../api/errors";
import { MASK } from "../../api/text";
import { hasUnknown, UNKNOWN } from "../../provider/compare";
import { Context } from "../../provider/context";
import type { Effect, Transition } from "../../provider/effects";
import type { Props } from "../../provider/fields";
import type { ResourceHandle } from "../../provider/handle";
import type { Kind } from "../../provider/kind";
import type { Forecast, Prospect } from "../../provider/lifecycle/forecast";
import { UnknownRepositoryError } from "../../provider/repositories";
import { decodeState } from "../../provider/state";
import { fieldChange, UNKNOWN_TEXT } from "../report/masking";
import { groupBy, type Finding, type Rule } from "../report/model";
import { editsOf, withNamesForIds } from "./effect-edits";
import { storedOutputs, survives } from "./lookup";
import { handleAt, type Plan } from "./plan";
import { newNameOf, withNewNames } from "./renames";
import { RULES } from "./rules";
import { hasUncertainEntries } from "./set-entries";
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

const MAY_STAY = "unless an entry that is not known yet keeps it";

const isLoss = (is: Effect["is"]): boolean => is === "leaves" || is === "loses" || is === "uncovered";

/** Asks the kind who gains or loses access. A step that would fail, or is stuck, changes nothing. */
export async function effectsOn(plan: Plan, step: Step, forecast: Forecast = {}): Promise<Effects> {
  const { kind, op } = step;
  const { write, removal } = forecast;
  const isIdle = ({ doubt, decision }: Prospect = {}): boolean =>
    doubt?.is === "failure" || doubt?.is === "conflict" || decision?.is === "stuck";
  if (!kind?.effects || isIdle(write) || isIdle(removal)) return { effects: [] };
  const old = (op === "delete" || op === "replace") && !survives(step, forecast) && handleAt(plan, step, step.before);
  // What a create changes depends on what exists. The report says that this could not be read.
  const isBlind = op !== "update" && write?.doubt?.is === "unreadable";
  const next = op !== "delete" && !isBlind && handleAt(plan, step, step.after);
  const parts = await Promise.all([
    old ? ofRemoval(old, step, removal) : undefined,
    next ? ofWrite(plan, next, step, write) : undefined,
  ]);
  const effects = parts.flatMap((part) => part?.effects ?? []);
  // An effect's text can quote part of an input, or the server's name for it.
  const isSecret = step.secret.some((name) => !kind.fields.find((field) => field.name === name)?.holdsSecret);
  const isReported = [write, removal].some((prospect) => prospect?.doubt?.is === "unreadable");
  return {
    effects: isSecret ? effects.map(({ is }) => ({ is, who: MASK, what: MASK })) : effects,
    untold: isReported ? undefined : parts.find((part) => part?.untold)?.untold,
  };
}

function ofRemoval(handle: ResourceHandle, step: Step, removal: Prospect | undefined): Promise<Effects> {
  const { kind, inputs } = handle;
  return ask(handle, step, { isDelete: true, before: inputs, edits: editsOf(kind, removal, [inputs, {}]) });
}

async function ofWrite(plan: Plan, handle: ResourceHandle, step: Step, write: Prospect | undefined): Promise<Effects> {
  const { kind, inputs } = handle;
  const previous = step.op === "update" ? handleAt(plan, step, step.before)?.inputs : undefined;
  const start = startingValues(inputs, previous, write);
  const edits = editsOf(kind, write, [previous ?? {}, inputs], (referent, name) =>
    newNameOf(plan, handle, referent, name),
  );
  // The forecast leaves out a list that is not known at all, and so takes each of its entries for removed.
  const opaque =
    kind.set?.inputs.filter((name) => inputs[name] === UNKNOWN || step.after?.unrevealed.includes(name)) ?? [];
  const { effects, untold } = await ask(handle, step, {
    isDelete: false,
    before: start && withNewNames(plan, handle, start),
    dropped: Object.keys(previous ?? {}).filter((name) => step.after?.inputs[name] === undefined),
    edits: edits.filter(({ before, after }) => after ?? !opaque.includes(before?.input ?? "")),
  });
  const unknown = opaque.flatMap((input): Effect[] => {
    const about = { who: UNKNOWN_TEXT, what: `the entries of ${input}` };
    const mayLose = edits.some(({ before }) => before?.input === input);
    return [...(mayLose ? [{ is: "loses", ...about } as const] : []), { is: "gains", ...about }];
  });
  const hedged = (effect: Effect): Effect =>
    isLoss(effect.is) ? { ...effect, note: [effect.note, MAY_STAY].filter(Boolean).join("; ") } : effect;
  return { effects: [...(hasUncertainEntries(step) ? effects.map(hedged) : effects), ...unknown], untold };
}

/** A field that the step does not write has no effect, even if it differs on the server. */
function startingValues(inputs: Props, previous: Props | undefined, { decision }: Prospect = {}): Props | undefined {
  if (!decision || !("change" in decision)) return previous;
  const { live, changed } = decision.change;
  const told = Object.entries(live.values).filter(([, value]) => value !== undefined);
  const unwritten = Object.entries(inputs).filter(([name, value]) => !changed.has(name) && !hasUnknown(value));
  return { ...previous, ...Object.fromEntries([...told, ...unwritten.filter(([, value]) => value !== undefined)]) };
}

function knownInputs({ set }: Kind, inputs: Props): Props {
  return Object.fromEntries(
    Object.entries(inputs).filter(([name, value]) => !hasUnknown(value) || set?.inputs.includes(name)),
  );
}

async function ask(handle: ResourceHandle, step: Step, transition: Omit<Transition, "inputs">): Promise<Effects> {
  const { kind } = handle;
  try {
    const context = await contextFor(handle, step, transition.isDelete);
    const edits = await withNamesForIds(kind, transition.edits, context);
    const inputs = knownInputs(kind, handle.inputs);
    return { effects: (await kind.effects?.({ ...transition, inputs, edits }, context)) ?? [] };
  } catch (error) {
    if (!(error instanceof CharterError)) throw error;
    return { effects: [], untold: await handle.reasonFor("read", error) };
  }
}

/** The context has what the state remembers. It has no repository if that has not been created yet. */
async function contextFor(handle: ResourceHandle, step: Step, isDelete: boolean): Promise<Context> {
  const { session, connection, kind, inputs, settings } = handle;
  if (hasUnknown([inputs.org, connection])) throw new CharterError("its organization is known only after apply.");
  const stored = isDelete || step.op === "update" ? decodeState(kind, storedOutputs(step) ?? {}) : undefined;
  try {
    if (stored && isDelete) return await handle.reopen(stored);
    if (!hasUnknown(inputs.repository)) return await handle.open(handle.location, stored, { toWrite: true });
  } catch (error) {
    if (!(error instanceof UnknownRepositoryError)) throw error;
  }
  return new Context(session, { connection, inputs, org: (inputs.org as string | undefined) ?? settings.org });
}

/** One finding for each type of effect, listing the people who gain or lose each thing. */
export function findingsOnPeople(effects: Effect[]): Omit<Finding, "subject">[] {
  const keyOf = ({ what, note }: Effect): string => JSON.stringify([what, note]);
  const ordered = effects.toSorted((a, b) => Number(keyOf(a) > keyOf(b)) - Number(keyOf(a) < keyOf(b)));
  return [...groupBy(ordered, ({ is }) => is)].map(([is, group]) => ({
    rule: RULE_OF[is],
    changes: [...groupBy(group, keyOf).values()].map((alike) => {
      const [{ what, note }] = alike as [Effect];
      const people = [...new Set(alike.map(({ who }) => who))].sort();
      return { ...fieldChange(what, isLoss(is) ? people : [], isLoss(is) ? [] : people, false), note };
    }),
  }));
}
