import type { Sample } from "./measure";

function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2;
}

const row = (cells: (string | number)[]): string => `| ${cells.join(" | ")} |`;
const table = (titles: string[], rows: string[]): string =>
  [row(titles), row(titles.map(() => "---")), ...rows].join("\n");

/** Collects the figures of a benchmark, and prints them as Markdown. */
export class Results {
  private readonly figures: string[] = [];
  private readonly verdicts: string[] = [];

  constructor(private readonly runs: number) {}

  /** The medians of each contestant. They take turns, so that a busy minute of the machine hits them all. */
  async race<Name extends string>(
    work: string,
    contestants: Record<Name, () => Promise<Sample>>,
    runs = this.runs,
  ): Promise<Record<Name, Sample>> {
    const entries = Object.entries<() => Promise<Sample>>(contestants);
    const samples = new Map(entries.map(([name]): [string, Sample[]] => [name, []]));
    for (let round = 1; round <= runs; round++) {
      for (const [name, sample] of entries) {
        const taken = await sample();
        console.error(`${work}, ${name}, run ${round} of ${runs}: ${taken.seconds.toFixed(2)} s`);
        samples.get(name)?.push(taken);
      }
    }
    const medians = [...samples].map(([name, taken]) => [name, this.record(work, name, taken)]);
    return Object.fromEntries(medians) as Record<Name, Sample>;
  }

  atLeast(what: string, measured: number, target: number): void {
    this.judge(what, measured, `at least ${target}`, measured >= target);
  }

  atMost(what: string, measured: number, target: number): void {
    this.judge(what, measured, `at most ${target}`, measured <= target);
  }

  /** Ten times the work may take eleven times as much. */
  tenTimes(what: string, tenth: Sample, whole: Sample): void {
    const names = { seconds: "time", megabytes: "memory", requests: "requests" };
    for (const figure of ["seconds", "megabytes", "requests"] as const) {
      this.atMost(`${what}, times the ${names[figure]}`, whole[figure] / tenth[figure], 11);
    }
  }

  toString(): string {
    return [
      table(["Work", "Who", "Median", "Least to most", "Requests", "Quota", "Peak memory"], this.figures),
      table(["Target", "Wanted", "Measured", "Met"], this.verdicts),
    ].join("\n\n");
  }

  private judge(what: string, measured: number, wanted: string, met: boolean): void {
    this.verdicts.push(row([what, wanted, Number(measured.toFixed(2)), met ? "yes" : "**no**"]));
  }

  private record(work: string, name: string, samples: Sample[]): Sample {
    const of = (figure: keyof Sample): number => median(samples.map((sample) => sample[figure]));
    const typical = {
      seconds: of("seconds"),
      requests: of("requests"),
      quota: of("quota"),
      megabytes: of("megabytes"),
    };
    const times = samples.map(({ seconds }) => seconds);
    const spread =
      times.length > 1 ? `${Math.min(...times).toFixed(2)} to ${Math.max(...times).toFixed(2)}` : "one run";
    const { seconds, requests, quota, megabytes } = typical;
    this.figures.push(
      row([work, name, `${seconds.toFixed(2)} s`, spread, requests, quota, `${megabytes.toFixed(0)} MB`]),
    );
    return typical;
  }
}
