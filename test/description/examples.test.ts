import { describe, expect, test } from "vitest";
import type { Sandbox } from "../../sandbox";
import { examplesOf } from "../support/examples";
import { allCases } from "../support/cases";
import { call, calls } from "../support/calls";
import { inputsFor } from "../support/lifecycle";
import { openSandbox } from "../support/sandbox";
import { Stack } from "../support/stack";
import { descriptions } from "./description";
import { faultyExamples } from "./exceptions";

const published = descriptions();
const UNREADABLE = /the reply is not what the API describes|a fault in pulumi-charter/;

/** Gets a sandbox ready, and returns the work to do on it. */
type Scene = () => Promise<{ sandbox: Sandbox; act: () => Promise<unknown> }>;

/**
 * Plays the scene once to see which operations it uses, and then once for each published example of their replies,
 * with that example in place of the sandbox's reply. The example is about other objects, so the work may well fail:
 * but never because the reply could not be read.
 */
async function unreadableExamples(scene: Scene) {
  const { sandbox, act } = await scene();
  sandbox.clearLog();
  await act();
  const used = new Set(
    sandbox.requests.filter(({ status }) => status < 300).map(({ method, route }) => `${method} ${route}`),
  );
  expect(used.size).toBeGreaterThan(0);

  const failures: string[] = [];
  for (const operation of used) {
    const [method, route] = operation.split(" ") as [string, string];
    const examples = published.flatMap((description) => description.exampleReplies(method, route));
    for (const { status, body } of new Map(examples.map((each) => [JSON.stringify(each), each])).values()) {
      const { sandbox, act } = await scene();
      sandbox.faults.add({ kind: "status", when: "after", method, path: route, status, body, times: "always" });
      await act().catch((error: Error) => {
        if (error instanceof TypeError || UNREADABLE.test(error.message))
          failures.push(`${operation}: ${error.message}`);
      });
      await sandbox.close();
    }
  }
  return failures.filter((failure) => !faultyExamples.some(({ match }) => match.test(failure)));
}

describe("the published example replies can be read", () => {
  test.each(calls.map(({ name }) => name))("by %s", async (name) => {
    for (const example of examplesOf(name)) {
      const failures = await unreadableExamples(async () => {
        const sandbox = await openSandbox(example.sandbox);
        const args = typeof example.args === "function" ? await example.args(sandbox) : example.args;
        return {
          sandbox,
          act: () => call(sandbox, name, args, { CHARTER_MAX_WAIT: "120", ...example.env?.(sandbox) }),
        };
      });
      expect(failures).toEqual([]);
    }
  });

  test.each(allCases)("by $kind, case %#", async (each) => {
    const failures = await unreadableExamples(async () => {
      const sandbox = await openSandbox();
      const inputs = await inputsFor(each, sandbox);
      const stack = new Stack(sandbox, { CHARTER_MAX_WAIT: "120" });
      const act = async () => {
        await stack.up({ it: [each.kind, inputs] });
        await stack.up({ it: [each.kind, { ...inputs, ...each.update?.inputs }] }, { refresh: true });
        await stack.destroy();
      };
      return { sandbox, act };
    });
    expect(failures).toEqual([]);
  });
});
