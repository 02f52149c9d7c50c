import { describe, expect, test } from "vitest";
import { kindNamed } from "../../resources";
import type { Sandbox, SandboxOptions } from "../../sandbox";
import { expectCloned, expectNoSecrets } from "./clone";
import { DIALECTS, openSandbox, takeWrites } from "./sandbox";
import { type Setup, SETUP_NAMES, SETUPS, type Unavailable } from "./setups";
import { type Program, type Props, Stack } from "./stack";

/** `outputs` are those of the resource, with its `id`. */
type Probe<T> = (sandbox: Sandbox, outputs: Props) => T | Promise<T>;

/** A few lines that take one kind through its whole life. The first cases of all kinds fit in one organization. */
export interface KindCase {
  kind: string;
  /** Tells several cases of one kind apart. */
  title?: string;
  /** As a function, it can first arrange what the resource needs. */
  inputs: Props | ((sandbox: Sandbox) => Props | Promise<Props>);
  /** What the server has: `undefined` for nothing. */
  ask: Probe<unknown>;
  /** Matches the answer of `ask` after the create. */
  created: object;
  /** A change of inputs that is made in place, and what `ask` then matches. */
  update?: { inputs: Props; expected: object };
  /** An outside edit, and the fields that it makes drift. */
  edit?: { make: Probe<unknown>; drifted: string[] };
  /** An outside delete. */
  remove?: Probe<unknown>;
  /** What `ask` matches after a destroy, if it leaves something. */
  destroyed?: object;
  /** The writes that adopting a match takes, as for a secret. */
  adoptionWrites?: number;
  /** The plans and editions on which `up` must fail, and what it says there. */
  unavailable?: Unavailable;
}

export async function inputsFor({ inputs }: KindCase, sandbox: Sandbox): Promise<Props> {
  return typeof inputs === "function" ? inputs(sandbox) : inputs;
}

export function runLifecycle(cases: KindCase[]) {
  for (const each of cases) {
    for (const dialect of DIALECTS) {
      describe([each.kind, each.title, `in the ${dialect} dialect`].filter(Boolean).join(" "), () =>
        life(each, dialect),
      );
    }
  }
}

async function deploy(each: KindCase, options: SandboxOptions) {
  const sandbox = await openSandbox(options);
  const inputs = await inputsFor(each, sandbox);
  const program = (changes: Props = {}): Program => ({ it: [each.kind, { ...inputs, ...changes }] });
  const stack = new Stack(sandbox);
  expect(await stack.preview(program())).toEqual({ it: "create" });
  expect(takeWrites(sandbox)).toEqual([]);
  await stack.up(program());
  sandbox.clearLog();

  let last: Props;
  const outputs = () =>
    (last = stack.resources.has("it") ? { ...stack.outputs("it"), id: stack.resources.get("it")!.id } : last);
  const probe = <T>(run: Probe<T>) => run(sandbox, outputs());
  const expectSettled = async (expected: object, changes?: Props) => {
    expect(await probe(each.ask)).toMatchObject(expected);
    sandbox.clearLog();
    expect(await stack.preview(program(changes))).toEqual({ it: "same" });
    expect(await stack.refresh()).toEqual({});
    expect(await stack.up(program(changes))).toEqual({ it: "same" });
    expect(takeWrites(sandbox)).toEqual([]);
  };
  return { sandbox, stack, program, probe, expectSettled };
}

/** One test takes a case through its life on a plan or edition, or holds that it fails there for the right reason. */
export function runOnEverySetup(cases: KindCase[]) {
  describe.each(SETUP_NAMES)("on %s", (setup) => {
    for (const each of cases) {
      const name = [each.kind, each.title].filter(Boolean).join(" ");
      const reason = each.unavailable?.[setup];
      if (reason) test(`${name} is unavailable`, () => failsToDeploy(each, setup, reason));
      else test(`${name} lives its whole life`, () => wholeLife(each, setup));
    }
  });
}

async function failsToDeploy(each: KindCase, setup: Setup, reason: RegExp) {
  const sandbox = await openSandbox(SETUPS[setup]);
  const stack = new Stack(sandbox);
  const up = stack.up({ it: [each.kind, await inputsFor(each, sandbox)] });
  await expect(up).rejects.toThrow(reason);
  await expect(up).rejects.not.toThrow(/may lack/);
  // An action has nothing to read first, so the server refuses its one request. Only a management API has no URL.
  const statuses = sandbox.writes().map(({ status }) => status);
  const { nature, scope } = kindNamed(each.kind);
  expect(statuses).toEqual(nature === "action" && scope !== "instance" ? [404] : []);
  expect(stack.resources.size).toBe(0);
}

async function wholeLife(each: KindCase, setup: Setup) {
  const { update, edit, remove } = each;
  const { sandbox, stack, program, probe, expectSettled } = await deploy(each, SETUPS[setup]);
  await expectSettled(each.created);
  if (edit) {
    sandbox.clock.advance(3000);
    await probe(edit.make);
    expect(await stack.refresh()).toEqual({ it: edit.drifted.toSorted() });
    expect(await stack.up(program())).toEqual({ it: "update" });
    await expectSettled(each.created);
  }
  if (remove) {
    await probe(remove);
    expect(await stack.up(program(), { refresh: true })).toEqual({ it: "create" });
    await expectSettled(each.created);
  }
  await stack.destroy();
  if (each.destroyed) expect(await probe(each.ask)).toMatchObject(each.destroyed);
  else expect(await probe(each.ask)).toBeUndefined();
  if (!update) return;

  // On another sandbox, as what a destroy leaves depends on the last update.
  const other = await deploy(each, SETUPS[setup]);
  expect(await other.stack.up(other.program(update.inputs))).toEqual({ it: "update" });
  await other.expectSettled(update.expected, update.inputs);
}

function life(each: KindCase, dialect: (typeof DIALECTS)[number]) {
  const { update, edit, remove } = each;
  const { nature = "object" } = kindNamed(each.kind);

  const deployed = () => deploy(each, { dialect });

  test("is created, has an empty diff, and is deleted, also twice", async () => {
    const { sandbox, stack, probe, expectSettled } = await deployed();
    await expectSettled(each.created);
    const stored = stack.resources.get("it")!;
    for (const round of ["first", "second"]) {
      stack.resources.set("it", stored);
      await stack.destroy();
      if (each.destroyed) expect(await probe(each.ask)).toMatchObject(each.destroyed);
      else expect(await probe(each.ask)).toBeUndefined();
      const writes = takeWrites(sandbox);
      if (round === "second") expect(writes).toEqual([]);
    }
  });

  if (update) {
    test("is updated in place", async () => {
      const { stack, program, expectSettled } = await deployed();
      expect(await stack.up(program(update.inputs))).toEqual({ it: "update" });
      await expectSettled(update.expected, update.inputs);
    });
  }

  if (edit) {
    test("remembers an outside edit until it is repaired", async () => {
      const { sandbox, stack, program, probe, expectSettled } = await deployed();
      sandbox.clock.advance(3000);
      await probe(edit.make);
      expect(await stack.refresh()).toEqual({ it: edit.drifted.toSorted() });
      expect(await stack.refresh()).toEqual({ it: edit.drifted.toSorted() });
      expect(takeWrites(sandbox)).toEqual([]);
      expect(await stack.up(program())).toEqual({ it: "update" });
      await expectSettled(each.created);
    });
  }

  if (remove) {
    test("is created again after an outside delete", async () => {
      const { stack, program, probe, expectSettled } = await deployed();
      await probe(remove);
      expect(await stack.refresh()).toEqual({ it: "gone" });
      expect(await stack.up(program())).toEqual({ it: "create" });
      await expectSettled(each.created);
    });
  }

  if (nature !== "action") {
    test("is cloned, without its secrets", async () => {
      const { sandbox, stack, program } = await deployed();
      expectNoSecrets(await expectCloned(sandbox, stack, program()), stack);
    });

    test("is adopted, and only when asked", async () => {
      const { sandbox, stack, program, expectSettled } = await deployed();
      stack.resources.clear();
      if (nature === "object") await expect(stack.up(program())).rejects.toThrow(/aliases.*adopt/);
      expect(takeWrites(sandbox)).toEqual([]);
      await stack.up(program({ adopt: true }));
      expect(takeWrites(sandbox)).toHaveLength(each.adoptionWrites ?? 0);
      await expectSettled(each.created);
    });

    test("survives a new name for its resource", async () => {
      const { sandbox, stack, program, probe } = await deployed();
      await stack.up({ renamed: program({ adopt: true }).it! });
      expect(takeWrites(sandbox)).toHaveLength(each.adoptionWrites ?? 0);
      stack.resources.set("it", stack.resources.get("renamed")!);
      expect(await probe(each.ask)).toMatchObject(each.created);
    });
  }
}
