import { evaluate } from "../../policy/evaluate";
import { observePlanned, type PlannedResource } from "../../policy/planned";
import type { Policy } from "../../policy/policy";
import { rulesLeftOut, withNewerRules } from "../../policy/scope";
import { UNKNOWN } from "../../provider/compare";
import { Context } from "../../provider/context";
import type { Props } from "../../provider/fields";
import type { Kind } from "../../provider/kind";
import { inputsOf } from "../../provider/state";
import { survives, type Forecasts } from "../plan/lookup";
import type { Plan } from "../plan/plan";
import type { Verdict } from "../plan/report";
import type { Step, Version } from "../plan/steps";
import type { Progress } from "../progress";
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
export async function auditPlan(plan: Plan, forecasts: Forecasts, policy: Policy): Promise<Verdict> {
  const valid = plan.steps.filter(({ failures }) => failures.length === 0);
  const resources = valid.flatMap((step) => resourcesOf(step, plan.stack.name, survives(step, forecasts.get(step))));
  const now = new Context(plan.session).serverTime;
  const observation = await observePlanned(plan.session, policy, resources, now);
  const evaluation = evaluate(policy, observation, now);
  const { notes, ...found } = policyFindings(policy, evaluation, now);
  const scope = `Objects that the rules judged: ${evaluation.checked}. For what the stack does not declare, run \`charter audit\`.`;
  return { ...found, notes: [...notes, ...unavailableNotes(observation.unavailable), scope] };
}

function resourcesOf(
  { op, kind, name, urn, secret, before, after, stored }: Step,
  stack: string,
  stays: boolean,
): PlannedResource[] {
  if (!kind) return [];
  const base = { kind, origin: { name, urn, stack }, options: { __masked: secret } };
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
