import { join } from "node:path";
import { expect, onTestFailed } from "vitest";
import { replaceFile, ROOT } from "../../scripts/files";
import type { FaultChooser } from "../../sandbox";
import { Random } from "../support/random";
import { outside } from "../support/sandbox";
import type { Props, Stack } from "../support/stack";
import { faultSchedule } from "./schedule";

type Command = (env: Props) => Promise<unknown>;

/** Runs commands with and without faults, and keeps the evidence if the test fails. */
export class Storm {
  private readonly random: Random;
  private readonly faults: FaultChooser;
  private readonly diary: string[] = [];

  constructor(
    seed: string,
    private readonly stack: Stack,
  ) {
    this.random = new Random(`storm ${seed}`);
    this.faults = faultSchedule(this.random, stack.sandbox);
    onTestFailed(() => replaceFile(join(ROOT, ".reports", `seed-${seed}.log`), this.diary.join("\n")));
  }

  note(text: string) {
    this.diary.push(`\n${text}`);
  }

  /** The command may fail. */
  async hit(command: Command) {
    const { sandbox } = this.stack;
    // A stale read shows the state before the last write, which must not be older than what the test has arranged.
    await outside(sandbox, "PATCH", "/repos/acme/docs", {});
    sandbox.faults.add(this.faults);
    await this.run("With faults", () => command({ CHARTER_TIMEOUT: "0.3" }));
    sandbox.faults.clear();
  }

  /** The command must succeed. */
  async calm(command: Command) {
    this.stack.sandbox.clock.advance(200_000);
    expect(await this.run("Without faults", () => command({}))).toBeUndefined();
  }

  async outlast(command: Command) {
    for (let runs = this.random.between(1, 2); runs > 0; runs--) await this.hit(command);
    await this.calm(command);
  }

  private async run(title: string, command: () => Promise<unknown>) {
    const { sandbox, announced, resources } = this.stack;
    const [sent, said] = [sandbox.requests.length, announced.length];
    const failure = await command().then(
      () => undefined,
      (error: Error) => error.message,
    );
    this.note(title);
    this.diary.push(
      ...sandbox.requests
        .slice(sent)
        .map(({ method, path, status, fault = "" }) => `  ${method} ${path} ${status} ${fault}`),
      ...announced.slice(said),
      failure ?? "It succeeded.",
      ...[...resources].map(([name, { outputs }]) => `${name} ${JSON.stringify(outputs)}`),
    );
    expect(failure ?? "").not.toContain("a fault in pulumi-charter");
    return failure;
  }
}
