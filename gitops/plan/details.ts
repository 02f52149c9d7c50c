import type { Props } from "../../provider/fields";
import type { Forecast } from "../../provider/lifecycle/forecast";
import { inputsOf } from "../../provider/state";
import { effectsOn, type Effects } from "./effects";
import { lapsingLists } from "./lists";
import type { Forecasts } from "./lookup";
import { namesIn, type Names } from "./names";
import { handleAt, type Plan } from "./plan";
import type { Step } from "./steps";

/** Details of a step that must be read from the server. */
export interface Details extends Effects {
  /** The values that an update or an adoption starts from. */
  before?: Props;
  /** Lists that the step does not declare and still empties, such as grants when a visibility changes. */
  lapsing: Props;
  /** Why those lists could not be read. */
  unread?: string;
  names: Names;
}

export const NO_DETAILS: Details = { lapsing: {}, names: {}, effects: [] };

export async function lookUpDetails(plan: Plan, forecasts: Forecasts): Promise<Map<Step, Details>> {
  const changing = plan.steps.filter(({ op, failures }) => op !== "same" && failures.length === 0);
  return new Map(
    await Promise.all(changing.map(async (step) => [step, await detailsOf(plan, step, forecasts.get(step))] as const)),
  );
}

async function detailsOf(plan: Plan, step: Step, forecast: Forecast | undefined): Promise<Details> {
  const decision = forecast?.write?.decision;
  const handle = handleAt(plan, step, step.op === "update" ? step.before : step.after);
  const live = decision && "change" in decision ? told(decision.change.live.values) : undefined;
  const adopted = decision?.is === "adopt" ? live : undefined;
  // The program may declare the list, or the field that enables it, for the first time.
  const before = step.op === "update" ? { ...live, ...handle?.inputs } : adopted && { ...handle?.inputs, ...adopted };
  let lapsing: Props = {};
  let unread: string | undefined;
  if (handle && before && step.after) {
    try {
      lapsing = await lapsingLists(handle, before, inputsOf(handle.kind, step.after.inputs));
    } catch (error) {
      unread = await handle.reasonFor("read", error);
    }
  }
  const known = adopted ?? (handle && before);
  const names = await namesIn(plan, step, known && { ...known, ...lapsing });
  return { before: known, lapsing, unread, names, ...(await effectsOn(plan, step, forecast)) };
}

function told(values: Props): Props {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined));
}
