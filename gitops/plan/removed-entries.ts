import { hasUnknown } from "../../provider/compare";
import type { Props } from "../../provider/fields";
import type { ResourceHandle } from "../../provider/handle";
import { isKeptWhenOmitted, type Field } from "../../provider/kind";
import type { Forecast } from "../../provider/lifecycle/forecast";
import type { NotChecked } from "../report/model";
import { count } from "../report/wording";
import type { Details } from "./details";
import { paired } from "./effect-edits";
import { entriesOf, listFields, positionsIn } from "./lists";
import type { Forecasts } from "./lookup";
import { describeStep, handleAt, type Plan } from "./plan";
import { allows, formatLimit } from "./removals";
import { newNameOf, withNewNames } from "./renames";
import type { Verdict } from "./report";
import { RULES } from "./rules";
import { hasUncertainEntries } from "./set-entries";
import type { Step } from "./steps";
import { optionName, type Limit } from "../options";

const HIDDEN = "the list is secret, and not available in a preview.";

interface Tally {
  existing: number;
  removed: number;
  /** A value that is known only after apply may keep some of them. */
  uncertain: boolean;
}

/** Counts the entries removed from lists of objects that remain. `maxDeletes` counts whole objects. */
export function checkRemovalLimit(
  plan: Plan,
  forecasts: Forecasts,
  details: Map<Step, Details>,
  limit: Limit,
): Verdict {
  const tallies = plan.steps.flatMap((step) =>
    step.kind?.set
      ? setTallies(plan, step, forecasts.get(step))
      : (step.kind ? listFields(step.kind) : []).map((field) => tallyOf(plan, step, field, details.get(step))),
  );
  const notChecked = plan.steps.flatMap((step) => gapIn(plan, step, details.get(step)));
  const sum = (key: "existing" | "removed"): number => tallies.reduce((total, tally) => total + tally[key], 0);
  const [existing, removed] = [sum("existing"), sum("removed")];
  if (allows(limit, removed, existing)) return { notChecked };
  const upTo = tallies.some((tally) => tally.uncertain && tally.removed > 0) ? "up to " : "";
  const finding = {
    rule: RULES.tooManyRemovals,
    subject: { label: plan.stack.name, stack: plan.stack.name },
    message:
      `The plan takes ${upTo}${removed} of ${count(existing, "item")} out of lists, ` +
      `and \`${optionName("maxRemovals")}\` allows ${formatLimit(limit)}.`,
    details: { removed, existing, limit: formatLimit(limit) },
  };
  return { findings: [finding], notChecked };
}

/** The forecast knows what `exclusive` and `onDelete` remove, and what the set must keep. */
function setTallies(plan: Plan, step: Step, { write, removal }: Forecast = {}): Tally[] {
  const next = updatedHandle(plan, step);
  const known = [write, removal].flatMap((prospect) => prospect?.entries ?? []);
  const uncertain = hasUncertainEntries(step);
  if (known.length > 0) {
    return known.map(({ size, edits }) => ({
      existing: size,
      removed: (next
        ? paired(next.kind, edits, (referent, name) => newNameOf(plan, next, referent, name))
        : edits
      ).filter(({ after }) => !after).length,
      uncertain,
    }));
  }
  const namesIn = (inputs: Props = {}): string[] =>
    (step.kind?.set?.entriesIn(inputs) ?? []).map(({ name }) => String(name).toLowerCase());
  const old = step.before?.inputs ?? {};
  const before = namesIn(next ? withNewNames(plan, next, old) : old);
  const after = new Set(step.op === "update" ? namesIn(step.after?.inputs) : []);
  // If the step was not looked up, assume that it removes every entry that leaves its lists.
  const mayRemove = step.op === "update" ? write?.doubt : removal?.doubt;
  return [
    {
      existing: before.length,
      removed: mayRemove ? before.filter((name) => !after.has(name)).length : 0,
      uncertain: true,
    },
  ];
}

/** An entry that the run renames is not removed. Only an update has such entries. */
function updatedHandle(plan: Plan, step: Step): ResourceHandle | undefined {
  return step.op === "update" ? handleAt(plan, step, step.after) : undefined;
}

function tallyOf(plan: Plan, step: Step, field: Field, details: Details | undefined): Tally {
  const { name } = field;
  const lapsing = details?.lapsing[name];
  const old = lapsing ?? (details?.before ?? step.before?.inputs)?.[name];
  const next = updatedHandle(plan, step);
  const before = next ? withNewNames(plan, next, { [name]: old })[name] : old;
  const after = step.after?.inputs[name];
  // A list that leaves the program stays on the server, unless it is one of those that a kind resets.
  const isReset = step.op === "update" && !Array.isArray(before) && !(step.kind && isKeptWhenOmitted(step.kind, name));
  const isWritten = details?.before !== undefined && (after !== undefined || lapsing !== undefined || isReset);
  return {
    existing: entriesOf(field, before).length,
    removed: isWritten && !isHidden(step, name) ? positionsIn(field, before, after, details.names).removed.length : 0,
    uncertain: hasUnknown(after),
  };
}

function isHidden({ before, after }: Step, name: string): boolean {
  return [before, after].some((version) => version?.unrevealed.includes(name));
}

function gapIn(plan: Plan, step: Step, details: Details | undefined): NotChecked[] {
  if (!step.kind || !details?.before) return [];
  const hides = listFields(step.kind).some(({ name }) => isHidden(step, name) && step.touched.includes(name));
  const why = details.unread ?? (hides ? HIDDEN : undefined);
  return why ? [{ subject: describeStep(plan, step), reason: `It may lose entries of a list: ${why}` }] : [];
}
