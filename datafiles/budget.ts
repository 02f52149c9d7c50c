import { LIMITS } from "./limits";
import type { Position, Problems } from "./problems";

type Counted = "values" | "characters" | "resources" | "dependencies";

/** Aliases and presets multiply what a small folder holds, so the work is counted as it is done. */
export class Budget {
  private readonly spent: Record<Counted, number> = { values: 0, characters: 0, resources: 0, dependencies: 0 };

  constructor(private readonly problems: Problems) {}

  spend(what: Counted, amount: number, at: Position): void {
    this.spent[what] += amount;
    if (this.spent[what] <= LIMITS[what]) return;
    const limit = `${LIMITS[what].toLocaleString("en-US")} ${what}`;
    this.problems.stop(
      at,
      `with aliases and presets written out, the folder is over the limit of ${limit}. Repeat less, or split it.`,
    );
  }
}
