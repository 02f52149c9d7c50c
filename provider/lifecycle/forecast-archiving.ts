import type { State } from "../state";
import type { RunOrder } from "./forecast-order";
import type { ForecastStep } from "./forecast-step";

export const ARCHIVED_FIRST = " It is this run that archives it, so make this change in an earlier one.";

/** The repositories that a run archives or unarchives, which decides whether its other steps can write to them. */
export class RunArchiving {
  private readonly byRepository = new Map<number, { step: ForecastStep; archived: boolean }>();

  constructor(private readonly order: RunOrder) {}

  note(step: ForecastStep, { records }: State): void {
    const archived = step.op === "update" && step.news ? step.kind?.archives?.(step.news) : undefined;
    if (typeof archived === "boolean") this.byRepository.set(Number(records.id), { step, archived });
  }

  /** Whether the repository is archived when the step writes, or undefined if it is as now. In a race, it is. */
  atWrite(step: ForecastStep, repositoryId: number): boolean | undefined {
    const other = this.byRepository.get(repositoryId);
    if (!other) return undefined;
    const mayGoFirst = other.archived
      ? !this.order.before(other.step).has(step)
      : this.order.before(step).has(other.step);
    return mayGoFirst ? other.archived : undefined;
  }

  atRemoval(step: ForecastStep, repositoryId: number): boolean | undefined {
    return step.deletesFirst ? this.atWrite(step, repositoryId) : this.byRepository.get(repositoryId)?.archived;
  }
}
