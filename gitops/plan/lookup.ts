import type { Props } from "../../provider/fields";
import { forecast, type Forecast, type ForecastStep } from "../../provider/lifecycle/forecast";
import { LOST_REPOSITORY } from "../../provider/locate";
import type { Progress } from "../progress";
import { bystandersIn } from "./bystanders";
import type { Plan } from "./plan";
import type { Step } from "./steps";

export type Forecasts = Map<Step, Forecast>;

/** A preview never calls `create`, `update` or `delete`. This runs them as far as their first write. */
export async function forecastPlan(plan: Plan, progress?: Progress): Promise<Forecasts> {
  const { session, steps, refreshed } = plan;
  progress?.start(
    "Looking up what changes",
    steps.filter(({ kind, op, failures }) => kind && op !== "same" && failures.length === 0).length,
  );
  const bystanders = plan.readsChangedOnly ? await bystandersIn(plan) : undefined;
  const foreseen = steps.map((step) => ({ ...forecastStepOf(step), isBystander: bystanders?.has(step) }));
  const results = await forecast(session, foreseen, () => progress?.tick());
  return new Map(
    steps.map((step, index) => [step, refreshed ? { ...results[index] } : doubtingLosses(step, { ...results[index] })]),
  );
}

/** The outputs in the state, with the values of secret inputs in place of their masks. */
export function storedOutputs({ before, outputs, secret }: Step): Props | undefined {
  return before && { ...outputs, ...Object.fromEntries(secret.map((field) => [field, before.inputs[field]])) };
}

function forecastStepOf(step: Step): ForecastStep {
  const { op, urn, name, kind, before, after, dependencies, deletesFirst, retained } = step;
  return {
    op,
    key: urn,
    name,
    kind,
    news: after?.inputs,
    olds: storedOutputs(step),
    hidden: { news: after?.unrevealed, olds: before?.unrevealed },
    dependsOn: dependencies,
    deletesFirst,
    retained,
  };
}

/** Without a refresh, the credential may not see every repository, so one that is not found may still exist. */
function doubtingLosses({ op }: Step, { write, removal }: Forecast): Forecast {
  const judged = (prospect: Forecast["write"]): Forecast["write"] => {
    const { decision, doubt } = prospect ?? {};
    const reason = doubt?.reason ?? (decision && "reason" in decision ? decision.reason : "");
    return reason.includes(LOST_REPOSITORY) ? { doubt: { is: "unreadable", reason: LOST_REPOSITORY } } : prospect;
  };
  return { write: op === "update" ? judged(write) : write, removal: judged(removal) };
}

/** Whether a delete or a replacement leaves its old object on the server. False if that is not known. */
export function survives({ retained }: Step, { removal }: Forecast = {}): boolean {
  return retained || removal?.decision?.is === "keep" || removal?.decision?.is === "release";
}
