import { evaluate, type Evaluation, type Violation } from "../../policy/evaluate";
import { observePlanned, type PlannedResource } from "../../policy/planned";
import type { Policy } from "../../policy/policy";
import { rulesLeftOut, withNewerRules } from "../../policy/scope";
import { onlyNew } from "../../policy/worsening";
import { UNKNOWN } from "../../provider/compare";
import { Context } from "../../provider/context";
import type { Props } from "../../provider/fields";
import type { Kind } from "../../provider/kind";
import type { Forecast } from "../../provider/lifecycle/forecast";
import { inputsOf } from "../../provider/state";
import { survives, type Forecasts } from "../plan/lookup";
import type { Plan } from "../plan/plan";
import type { Verdict } from "../plan/report";
import type { Step, Version } from "../plan/steps";
import type { Progress } from "../progress";
import { groupBy } from "../report/model";
import { announceLeftOut } from "../selection";
import { policyFindings } from "./findings";
import { unavailableNotes } from "./organization";

/** Turns on the newer rules about the newer kinds that the stack declares, and announces the rules that stay off. */
export function policyFor({ steps }: Plan, loaded: Policy, all: boolean | undefined, { announce }: Progress): Policy {
  const kinds = steps.flatMap(({ kind }) => kind?.name ?? []);
  const policy = withNewerRules(loaded, { all, kinds });
  announceLeftOut(announce, [], rulesLeftOut(policy, kinds));
  return policy;
}

/** Runs the rules on the objects of a stack as they would be after the plan. It only reads. */
export async function auditPlan(plan: Plan, forecasts: Forecasts, policy: Policy, newOnly = false): Promise<Verdict> {
  const valid = plan.steps.filter(({ failures }) => failures.length === 0);
  const resources = valid.flatMap((step) => resourcesOf(plan, step, survives(step, forecasts.get(step))));
  const now = new Context(plan.session).serverTime;
  const observation = await observePlanned(plan.session, policy, resources, now);
  const whole = evaluate(policy, observation, now);
  const earlier = async (): Promise<Evaluation> => {
    const unchanged = valid.flatMap((step) => resourcesBefore(plan, step, forecasts.get(step)));
    return evaluate(policy, await observePlanned(plan.session, policy, unchanged, now, observation.targets), now);
  };
  const { evaluation, old } =
    newOnly && whole.violations.length > 0 ? onlyNew(whole, await earlier()) : { evaluation: whole, old: [] };
  const { findings, notChecked, notes } = policyFindings(policy, evaluation, now);
  const scope = `Objects that the rules judged: ${evaluation.checked}. For what ${plan.readsChangedOnly ? "the change does not touch" : "the stack does not declare"}, run \`charter audit\`.`;
  return {
    findings,
    notChecked,
    notes: [...notes, ...oldNotes(old), ...unavailableNotes(observation.unavailable), scope],
  };
}

function oldNotes(old: Violation[]): string[] {
  const rules = [...groupBy(old, ({ rule }) => rule.id)].map(([id, { length }]) => `\`${id}\` (${length})`);
  return old.length === 0 ? [] : [`Findings that are older than this change do not fail it: ${rules.join(", ")}.`];
}

function baseOf({ stack, readsChangedOnly }: Plan, { op, name, urn, secret }: Step, kind: Kind): PlannedResource {
  const isUnread = readsChangedOnly && op === "same";
  return { kind, origin: { name, urn, stack: stack.name }, options: { __masked: secret }, isUnread };
}

/** The step's objects as they are now. One that it adopts exists already, with the values that the server has. */
function resourcesBefore(plan: Plan, step: Step, { write: { decision } = {} }: Forecast = {}): PlannedResource[] {
  const { kind, before, after, stored } = step;
  if (!kind) return [];
  const base = baseOf(plan, step, kind);
  if (decision?.is === "adopt" && after) {
    const declared = revealed(kind, after);
    const live = kind.fields.map(({ name, identity, local }) => [
      name,
      ((identity ?? local) ? declared : decision.change.live.values)[name] ?? undefined,
    ]);
    return [{ ...base, inputs: { ...Object.fromEntries(live), adopt: true } as Props }];
  }
  if (!before || !stored || step.restores) return [];
  const inputs = revealed(kind, before);
  // A replacement is another object, whose findings are all new.
  const origin = step.op === "replace" ? undefined : base.origin;
  return [{ ...base, origin, inputs, prior: { ...stored.state, inputs } }];
}

function resourcesOf(plan: Plan, step: Step, stays: boolean): PlannedResource[] {
  const { op, kind, before, after, stored } = step;
  if (!kind) return [];
  const base = baseOf(plan, step, kind);
  const inputs = after && revealed(kind, after);
  const prior = before && stored && { ...stored.state, inputs: revealed(kind, before) };
  if (op === "same" || op === "update") return [{ ...base, inputs, prior }];
  return [...(prior && !stays ? [{ ...base, prior }] : []), ...(inputs ? [{ ...base, inputs }] : [])];
}

/** Turns masked values into unknowns. A field that is always secret keeps its mask, as rules only check that it is set. */
function revealed(kind: Kind, { inputs, unrevealed }: Version): Props {
  const hidden = kind.fields.filter(({ name, secret }) => !secret && unrevealed.includes(name));
  return { ...inputsOf(kind, inputs), ...Object.fromEntries(hidden.map(({ name }) => [name, UNKNOWN])) };
}
