// Takes each kind's case through its life, with runs that meet faults before each one that must succeed.
import { expect, test } from "vitest";
import { kindNamed } from "../../resources";
import { allCases, firstCases } from "../support/cases";
import { inputsFor, type KindCase } from "../support/lifecycle";
import { Random } from "../support/random";
import { DIALECTS, openSandbox, takeWrites } from "../support/sandbox";
import { type Props, Stack, type StoredResource } from "../support/stack";
import { Storm } from "./storm";
import { IS_SOAK } from "./soak";

async function play(each: KindCase, seed: number) {
  const random = new Random(`${each.kind} ${seed}`);
  const sandbox = await openSandbox({ dialect: random.pick(DIALECTS) });
  const inputs = await inputsFor(each, sandbox);
  const stack = new Stack(sandbox);
  const storm = new Storm(`${each.kind}-${seed}`, stack);
  let outputs: Props = {};
  // A create without an answer gives the engine an id of ours, which no later step can change.
  const idOf = ({ id, outputs }: StoredResource) => outputs.__charter.id ?? id;
  const remember = () => (outputs = { ...stack.outputs("it"), id: idOf(stack.resources.get("it")!) });

  async function converge(expected: object, changes: Props = {}, refresh = false) {
    const program = { it: [each.kind, { ...inputs, ...changes }] as [string, Props] };
    await storm.outlast((env) => stack.up(program, { env, refresh }));
    expect(await each.ask(sandbox, remember())).toMatchObject(expected);
    sandbox.clearLog();
    expect(await stack.up(program, { refresh: true })).toEqual({ it: "same" });
    expect(takeWrites(sandbox)).toEqual([]);
  }

  await converge(each.created);
  const disturb = random.pick([each.edit?.make, each.remove]);
  if (disturb) {
    await disturb(sandbox, outputs);
    await converge(each.created, {}, true);
  }
  if (each.update && random.chance(0.5)) return converge(each.update.expected, each.update.inputs);
  await storm.outlast((env) => stack.destroy({ env }));
  if (each.destroyed) expect(await each.ask(sandbox, outputs)).toMatchObject(each.destroyed);
  else expect(await each.ask(sandbox, outputs)).toBeUndefined();
}

// An action whose answer is lost cannot be told from one that never ran, so it waits for a person.
const cases = (IS_SOAK ? allCases : firstCases).filter(({ kind }) => kindNamed(kind).nature !== "action");
for (const each of cases) {
  const seeds = Array.from({ length: IS_SOAK ? 5 : 1 }, (_, index) => index + 1);
  const name = [each.kind, each.title].filter(Boolean).join(" ");
  test.each(seeds)(`${name} outlasts the faults of seed %i`, (seed) => play(each, seed));
}
