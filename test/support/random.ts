import { createHash } from "node:crypto";

/** Choices that depend on the seed alone. */
export class Random {
  private drawn = 0;

  constructor(private readonly seed: string | number) {}

  /** From 0 up to, but not, 1. */
  fraction() {
    return createHash("sha256").update(`${this.seed}:${this.drawn++}`).digest().readUInt32BE() / 2 ** 32;
  }

  chance(probability: number) {
    return this.fraction() < probability;
  }

  /** Both ends included. */
  between(least: number, most: number) {
    return least + Math.floor(this.fraction() * (most - least + 1));
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.between(0, choices.length - 1)]!;
  }

  /** At least one of the choices, in their order. */
  some<T>(choices: readonly T[]): T[] {
    const sure = this.pick(choices);
    return choices.filter((choice) => choice === sure || this.chance(0.4));
  }
}
