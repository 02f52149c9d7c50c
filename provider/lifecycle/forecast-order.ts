import { printable } from "../../api/text";
import { renamedFields } from "./change";
import type { Doubt, ForecastStep } from "./forecast-step";
import { identityIfPlaced } from "./ownership";
import type { State } from "../state";
import type { ResourceHandle } from "../handle";

/** A step that gives up the name that its object has now. */
export interface Departure {
  step: ForecastStep;
  /** The handle for its old inputs. */
  handle: ResourceHandle;
  stored: State;
}

/** What the engine promises about the order of a run: dependencies first, deletes last, and the rest at any time. */
export class RunOrder {
  private readonly byKey: Map<string, ForecastStep>;
  private readonly departures: Departure[] = [];
  private readonly keys = new Map<Departure, Promise<string | undefined>>();

  constructor(private readonly steps: ForecastStep[]) {
    this.byKey = new Map(steps.filter(({ op }) => op !== "delete").map((step) => [step.key, step]));
  }

  /** The steps that are done before this one starts. */
  before(step: ForecastStep): Set<ForecastStep> {
    const found = new Set([step]);
    for (const { dependsOn = [] } of found) {
      for (const other of dependsOn.flatMap((key) => this.byKey.get(key) ?? [])) found.add(other);
    }
    found.delete(step);
    return found;
  }

  waitsForChange(step: ForecastStep): boolean {
    return [...this.before(step)].some(({ op }) => op !== "same");
  }

  get othersCreate(): boolean {
    return this.steps.some(({ kind, op }) => !kind && op === "create");
  }

  changesMoreThan(step: ForecastStep): boolean {
    return this.steps.some((other) => other !== step && other.op !== "same" && other.op !== "delete");
  }

  note(departure: Departure, planned: ResourceHandle | undefined): void {
    const { step, handle, stored } = departure;
    const renames = planned && renamedFields(handle.kind, planned.inputs, stored.inputs).length > 0;
    if (step.op === "update" ? renames : step.op !== "same" && !step.retained) this.departures.push(departure);
  }

  /**
   * A forecast changes nothing, so it still finds an object under a name that another step gives up during the run.
   * This judges a step that wants such a name by the order of the two steps. Undefined if no step gives it up.
   */
  async contest(step: ForecastStep, handle: ResourceHandle): Promise<Doubt | undefined> {
    const other = await this.holder(step, handle, ({ op, deletesFirst }) => op === "update" || deletesFirst === true);
    if (!other) return undefined;
    const name = `"${printable(other.name)}"`;
    const isRename = other.op === "update";
    // The delete spares an object that the program declares, and a create then takes it over.
    const takesOver = !isRename && step.op !== "update";
    if (this.before(step).has(other)) {
      if (takesOver) return undefined;
      if (isRename) return { is: "pending", reason: `it takes the name that ${name} gives up first.` };
    }
    if (takesOver ? handle.adopts : isRename && this.before(other).has(step)) return undefined;
    const canWait = !this.before(other).has(step) && (isRename || takesOver);
    const advice = canWait ? `Give ${name} in this resource's \`dependsOn\`.` : "Free the name in a run of its own.";
    const swap = step.op === "update" ? " To swap two names, go through a third, in two runs." : "";
    return {
      is: "conflict",
      reason: `The resource ${name} gives that name up, but may not go first. ${advice}${swap}`,
    };
  }

  /** Advice for a rename whose new name belongs to an object that the same run deletes. */
  async adviceOnConflict(step: ForecastStep, handle: ResourceHandle): Promise<string> {
    const other = await this.holder(step, handle, ({ op }) => op !== "update");
    if (!other) return "";
    return ` The resource "${printable(other.name)}" has it, and deletes come last: remove that in a run of its own.`;
  }

  /** The step that renames this step's object first, so that the delete no longer finds it. */
  renamerOf(step: ForecastStep, handle: ResourceHandle, stored: State): Promise<ForecastStep | undefined> {
    return this.holder(step, handle, ({ op }) => op === "update" && !step.deletesFirst, stored);
  }

  private async holder(
    step: ForecastStep,
    handle: ResourceHandle,
    counts: (other: ForecastStep) => boolean,
    stored?: State,
  ): Promise<ForecastStep | undefined> {
    const rivals = this.departures.filter(
      (each) => each.step !== step && each.step.kind === step.kind && counts(each.step),
    );
    const wanted = rivals.length > 0 && (await identityIfPlaced(handle, stored));
    if (!wanted) return undefined;
    const keys = await Promise.all(rivals.map((each) => this.keyOf(each)));
    return rivals[keys.indexOf(wanted.key)]?.step;
  }

  private keyOf(departure: Departure): Promise<string | undefined> {
    const key =
      this.keys.get(departure) ?? identityIfPlaced(departure.handle, departure.stored).then((found) => found?.key);
    this.keys.set(departure, key);
    return key;
  }
}
