import { printable } from "../../api/text";
import type { Props } from "../fields";
import type { Doubt, ForecastStep } from "./forecast-step";

/** Finds the creates that will fail because another resource of the run has the same `uniqueKey`. */
export class UniqueKeys {
  /** The step whose object has the key while creates run. Deletes come last, unless a replacement deletes first. */
  private readonly holders = new Map<string, ForecastStep>();

  constructor(steps: ForecastStep[]) {
    const hold = (step: ForecastStep, inputs: Props | undefined): void => {
      const key = keyOf(step, inputs);
      if (key && !this.holders.has(key)) this.holders.set(key, step);
    };
    for (const step of steps) if (!step.deletesFirst) hold(step, step.olds);
    for (const step of steps) hold(step, step.news);
  }

  /** For a step that is about to create its object. */
  doubtAbout(step: ForecastStep): Doubt | undefined {
    const key = keyOf(step, step.news);
    const holder = key && this.holders.get(key);
    if (!holder) return undefined;
    const failure = (reason: string): Doubt => ({
      is: "failure",
      reason: `cannot create: it can be used only once on the server, and ${reason}`,
    });
    if (holder !== step) return failure(`the resource "${printable(holder.name)}" has it too.`);
    const moves = step.op === "replace" && !step.deletesFirst && keyOf(step, step.olds) === key;
    return moves ? failure("the old one is deleted last. Set the option `deleteBeforeReplace`.") : undefined;
  }
}

function keyOf({ kind }: ForecastStep, inputs: Props | undefined): string | undefined {
  const key = inputs && kind?.uniqueKey?.(inputs);
  return key && JSON.stringify([kind?.name, inputs.connection, key]);
}
