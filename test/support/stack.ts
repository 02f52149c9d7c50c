import type { Environment } from "../../api/settings";
import { hasUnknown, UNKNOWN } from "../../provider/compare";
import { type Declaration as Declared, SERIAL_INPUT, storedIdsIn } from "../../provider/declarations";
import { notedInputs } from "../../provider/declared-program";
import { TYPE_PREFIX } from "../../provider/kind";
import { Lifecycle } from "../../provider/lifecycle";
import { forecast, type ForecastStep } from "../../provider/lifecycle/forecast";
import { decodeState } from "../../provider/state";
import { kindNamed } from "../../resources";
import type { Sandbox } from "../../sandbox";
import { sessionOn } from "./sandbox";

export type Props = Record<string, any>;

export interface ResourceOptions {
  ignoreChanges?: string[];
  /** Inputs given as Pulumi secrets. */
  masked?: string[];
  dependsOn?: string[];
  deleteBeforeReplace?: boolean;
}

/** Inputs may be a function of the outputs of the resources in `dependsOn`. */
export type Declaration = [
  kind: string,
  inputs: Props | ((outputs: Record<string, Props>) => Props),
  options?: ResourceOptions,
];
export type Program = Record<string, Declaration>;
export type Step = "same" | "create" | "update" | "replace" | "delete";

export interface StoredResource {
  kind: string;
  id: string;
  inputs: Props;
  outputs: Props;
  dependsOn: string[];
  /** The last write was partially completed, so the engine updates it again. */
  unfinished?: boolean;
}

export interface RunOptions {
  env?: Environment;
  refresh?: boolean;
  /** Only these resources get a step, whether the program has them or has dropped them. */
  target?: string[];
  exclude?: string[];
  /** Resources that wait for another provider's resource, which fails. They are never checked. */
  blocked?: string[];
  /** The deletes go ahead after a failed step. */
  continueOnError?: boolean;
}

/** A failure that ends the run even under `continueOnError`, as the engine meets it before it has a step to take. */
class PlanningError extends Error {}

/** Drives the lifecycle in process, in the order that the engine does. Each command is a new run. */
export class Stack {
  readonly resources = new Map<string, StoredResource>();
  /** All that the provider has announced. */
  readonly announced: string[] = [];
  /** Replaced resources whose delete is still due. */
  private replaced: (StoredResource & { name: string })[] = [];

  constructor(
    readonly sandbox: Sandbox,
    private readonly env: Environment = {},
    private readonly config: Environment = {},
  ) {}

  outputs(name: string): Props {
    return this.resources.get(name)!.outputs;
  }

  preview(program: Program, options?: RunOptions) {
    return this.deploy(program, false, options);
  }

  /** What `charter plan` works out for the steps of a preview. */
  async forecast(program: Program, options?: RunOptions) {
    const steps = await this.steps(program, options);
    const results = await forecast(this.run(options).session, steps);
    return steps.map((step, index) => ({ ...step, ...results[index] }));
  }

  /** The steps of a preview, with their inputs. */
  async steps(program: Program, options?: RunOptions) {
    const checked = new Map<string, Props>();
    const ops = Object.entries(await this.deploy(program, false, options, checked));
    const steps = ops.map(([name, op]): ForecastStep => {
      const stored = this.resources.get(name);
      const [kind = stored!.kind, , { dependsOn, deleteBeforeReplace } = {}] = program[name] ?? [];
      const sides = { news: checked.get(name), olds: stored?.outputs };
      const deletesFirst = op === "replace" && deleteBeforeReplace;
      return { op, key: name, name, kind: kindNamed(kind), ...sides, dependsOn, deletesFirst };
    });
    for (const { name, kind, outputs } of this.replaced) {
      steps.push({ op: "delete", key: `replaced ${name}`, name, kind: kindNamed(kind), olds: outputs });
    }
    return steps;
  }

  async up(program: Program, options: RunOptions = {}) {
    if (options.refresh) await this.refresh(options);
    return this.deploy(program, true, options);
  }

  /** Returns the drifted fields of each resource that has some, and "gone" for one that has left the state. */
  async refresh(options?: RunOptions) {
    const lifecycle = this.run(options);
    const found: Record<string, string[] | "gone"> = {};
    await all(
      [...this.resources].map(async ([name, stored]) => {
        const { id, props, inputs } = overTheWire(
          await lifecycle.read(kindNamed(stored.kind), stored.id, stored.outputs),
        );
        if (id === "") this.resources.delete(name);
        else this.resources.set(name, { ...stored, id, inputs, outputs: props, unfinished: false });
        if (id === "" || props.drifted.length > 0) found[name] = id === "" ? "gone" : props.drifted;
      }),
    );
    return found;
  }

  destroy(options: RunOptions = {}) {
    return this.deleteAll(this.run(options), [...this.resources.keys()].filter(chosenBy(options)), options);
  }

  /** In the shape of `pulumi stack export --show-secrets`, without the marks on secrets. */
  export() {
    const resources = [...this.resources].map(([name, { kind, id, inputs, outputs }]) => {
      const type = TYPE_PREFIX + kind;
      return {
        urn: `urn:pulumi:dev::test::${type}::${name}`,
        custom: true,
        type,
        id,
        inputs,
        outputs,
        ignoreChanges: inputs.__ignored,
      };
    });
    return JSON.parse(JSON.stringify({ version: 3, deployment: { resources } }));
  }

  private run({ env }: RunOptions = {}, declarations?: Declared[]) {
    const announce = (message: string) => void this.announced.push(message);
    const session = sessionOn(this.sandbox, { env: { ...this.env, ...env }, config: this.config, announce });
    return new Lifecycle(session, () => declarations);
  }

  private async deploy(program: Program, apply: boolean, options: RunOptions = {}, checked?: Map<string, Props>) {
    const declarations = declarationsOf(program);
    const lifecycle = this.run(options, declarations);
    const steps: Record<string, Step> = {};
    const started = new Map<string, Promise<Props>>();
    const isChosen = chosenBy(options);
    const register = async (name: string): Promise<Props> => {
      const [kind, inputs, resourceOptions = {}] = program[name]!;
      const needed = await Promise.all(
        (resourceOptions.dependsOn ?? []).map(async (other) => [other, await start(other)]),
      );
      if (options.blocked?.includes(name)) throw new Error(`${name}: a resource that it depends on has failed.`);
      if (!isChosen(name)) return this.resources.has(name) ? registered(name) : {};
      const lacking = resourceOptions.dependsOn?.find((other) => !isChosen(other) && !this.resources.has(other));
      if (lacking) throw new PlanningError(`${name} depends on ${lacking}, which is left out and does not exist yet.`);
      const given = typeof inputs === "function" ? inputs(Object.fromEntries(needed)) : inputs;
      const { serial } = declarations.find((each) => each.name === name)!;
      const { step, news } = await this.plan(
        lifecycle,
        name,
        kind,
        { ...given, [SERIAL_INPUT]: serial },
        resourceOptions,
      ).catch((error: Error) => Promise.reject(new PlanningError(error.message, { cause: error })));
      steps[name] = step;
      checked?.set(name, news);
      if (!apply) return foreseen(step, news, this.resources.get(name));
      await this.apply(
        lifecycle,
        name,
        step,
        { kind, inputs: news, dependsOn: resourceOptions.dependsOn ?? [] },
        resourceOptions,
      );
      return registered(name);
    };
    const registered = (name: string): Props => {
      const { kind, id, outputs } = this.resources.get(name)!;
      const records = storedIdsIn(decodeState(kindNamed(kind), outputs).records);
      declarations.find((each) => each.name === name)!.stored = { id, records };
      return { ...outputs, id };
    };
    const start = (name: string) => started.get(name) ?? started.set(name, register(name)).get(name)!;
    const registrations = Object.keys(program).map(start);
    const failures = await failuresOf(registrations);
    if (!options.continueOnError || failures.some((error) => error instanceof PlanningError)) await all(registrations);

    const dropped = [...this.resources.keys()].filter((name) => !(name in program) && isChosen(name));
    for (const name of dropped) steps[name] = "delete";
    if (apply) await all([...registrations, this.deleteAll(lifecycle, dropped, options)]);
    else await all(registrations);
    return steps;
  }

  private async plan(lifecycle: Lifecycle, name: string, kindName: string, given: Props, options: ResourceOptions) {
    const kind = kindNamed(kindName);
    const stored = this.resources.get(name);
    const declared = { ...given, __masked: options.masked, __ignored: options.ignoreChanges };
    const held = Object.fromEntries(
      (stored ? (options.ignoreChanges ?? []) : []).map((key) => [key, stored!.inputs[key]]),
    );
    const check = async (olds: Props, news: Props) => {
      const { inputs, failures } = overTheWire(await lifecycle.check(kind, olds, JSON.parse(JSON.stringify(news))));
      if (failures.length > 0) throw new Error(`${name}: ${failures.map(({ reason }: Props) => reason).join("; ")}`);
      return inputs as Props;
    };
    const news = await check(stored?.inputs ?? {}, { ...declared, ...held });
    if (!stored) return { step: "create" as Step, news };
    const { changes, replaces } = overTheWire(await lifecycle.diff(kind, stored.outputs, news));
    if (replaces.length > 0) return { step: "replace" as Step, news: await check({}, declared) };
    return { step: (changes || stored.unfinished ? "update" : "same") as Step, news };
  }

  private async apply(
    lifecycle: Lifecycle,
    name: string,
    step: Step,
    next: Omit<StoredResource, "id" | "outputs">,
    options: ResourceOptions,
  ) {
    const kind = kindNamed(next.kind);
    const stored = this.resources.get(name)!;
    if (step === "same") return void this.resources.set(name, { ...stored, ...next });
    if (step === "replace" && options.deleteBeforeReplace) {
      await lifecycle.delete(kind, stored.id, stored.outputs);
      this.resources.delete(name);
    }
    const record = (id: string, outputs: Props, unfinished = false) => {
      if (step === "replace" && !options.deleteBeforeReplace) this.replaced.push({ ...stored, name });
      this.resources.set(name, { ...next, id, outputs: overTheWire(outputs), unfinished });
    };
    try {
      const result =
        step === "update"
          ? { id: stored.id, ...(await lifecycle.update(kind, stored.id, stored.outputs, next.inputs)) }
          : await lifecycle.create(kind, next.inputs);
      record(result.id, result.outs);
    } catch (error: any) {
      if (error.id) record(error.id, error.properties, true);
      throw error;
    }
  }

  /** Dependants go first. */
  private async deleteAll(lifecycle: Lifecycle, names: string[], options: RunOptions) {
    const remove = (stored: StoredResource) => lifecycle.delete(kindNamed(stored.kind), stored.id, stored.outputs);
    await all(
      this.replaced
        .filter(({ name }) => chosenBy(options)(name))
        .map(async (stored) => {
          await remove(stored);
          this.replaced = this.replaced.filter((other) => other !== stored);
        }),
    );
    for (let left = names; left.length > 0; left = left.filter((name) => this.resources.has(name))) {
      const needed = new Set(left.flatMap((name) => this.resources.get(name)!.dependsOn));
      await all(
        left
          .filter((name) => !needed.has(name))
          .map(async (name) => {
            await remove(this.resources.get(name)!);
            this.resources.delete(name);
          }),
      );
    }
  }
}

function chosenBy({ target, exclude }: RunOptions) {
  return (name: string) => (target?.includes(name) ?? true) && !exclude?.includes(name);
}

/** What the constructors tell the provider's host. An input that is made from another resource's output is not known yet. */
function declarationsOf(program: Program): Declared[] {
  const unresolved = new Proxy({}, { get: () => new Proxy({}, { get: () => UNKNOWN }) });
  return Object.entries(program).map(([name, [kind, inputs, { masked = [] } = {}]], serial) => {
    // A function without a parameter only arranges something at its turn, so it is not called early.
    const given: Props | undefined =
      typeof inputs !== "function" ? inputs : inputs.length > 0 ? inputs(unresolved) : undefined;
    const names = notedInputs(kindNamed(kind)).filter((input) => !given || given[input] !== undefined);
    const unknown = names.filter((input) => !given || masked.includes(input) || hasUnknown(given[input]));
    const known = names.filter((input) => !unknown.includes(input)).map((input) => [input, given![input]]);
    return { serial, kind, name, inputs: Object.fromEntries(known), unknown };
  });
}

/** The outputs that a preview knows. */
function foreseen(step: Step, news: Props, stored: StoredResource | undefined): Props {
  if (step === "same") return { ...stored!.outputs, id: stored!.id };
  const idOutput = stored && kindNamed(stored.kind).idOutput;
  const ids = step === "update" && { id: stored!.id, ...(idOutput && { [idOutput]: Number(stored!.id) }) };
  return new Proxy({ ...news, ...ids } as Props, {
    get: (known, key: string) => (key === "then" ? undefined : (known[key] ?? UNKNOWN)),
  });
}

async function failuresOf(steps: Promise<unknown>[]): Promise<Error[]> {
  return (await Promise.allSettled(steps)).flatMap((result) => (result.status === "rejected" ? [result.reason] : []));
}

/** Lets every step end, as the engine does, and then fails with the messages of all that failed. */
async function all(steps: Promise<unknown>[]) {
  const failures = await failuresOf(steps);
  if (failures.length > 0)
    throw new AggregateError(failures, [...new Set(failures.map((error) => error.message))].join("\n"));
}

/** The engine's encoding has no place for `undefined`. */
function overTheWire(value: unknown): any {
  return JSON.parse(
    JSON.stringify(value, (key, item) => {
      if (item === undefined) throw new Error(`The provider returned undefined as "${key}".`);
      return item;
    }),
  );
}
