import { randomInt } from "node:crypto";
import { Clock, timestamp } from "./clock";
import type { Dialect, Edition, Plan, Settings } from "./options";
import type { Switch } from "./switches";

/** One area's part of the state. Its data must survive `JSON.stringify`. */
export interface Slice<T> {
  name: string;
  empty(world: World): T;
  seed?(data: T, world: World): void;
}

/** Work that finishes in the background. Only its name and payload are stored, so it survives a snapshot. */
export interface Task<Payload> {
  name: string;
  run(world: World, payload: Payload): void;
}

export interface Snapshot {
  version: 1;
  /** Sandbox time when it was taken. */
  now: number;
  /** The defaults of a sandbox that starts from it. */
  dialect?: Dialect;
  edition?: Edition;
  plan?: Plan;
  /** Left out if it is the dialect's default. */
  graphql?: boolean;
  /** A slice that is left out starts empty. */
  slices: Record<string, unknown>;
}

const slices = new Map<string, Slice<unknown>>();
const tasks = new Map<string, Task<unknown>>();

function register<T extends { name: string }>(registry: Map<string, T>, item: T): void {
  if (registry.has(item.name)) throw new Error(`The sandbox declares "${item.name}" twice.`);
  registry.set(item.name, item);
}

/** `seed` adds sample data. It is skipped when starting from a snapshot, so that a copy holds nothing made up. */
export function slice<T>(name: string, empty: (world: World) => T, seed?: (data: T, world: World) => void): Slice<T> {
  const declared = { name, empty, seed };
  register(slices, declared);
  return declared;
}

export function task<Payload>(name: string, run: (world: World, payload: Payload) => void): Task<Payload> {
  const declared = { name, run };
  register(tasks, declared);
  return declared;
}

interface Step {
  dueAt: number;
  task: string;
  payload: unknown;
}

interface Bookkeeping {
  lastId: number;
  steps: Step[];
  roundedWrites?: number;
}

export const bookkeeping = slice<Bookkeeping>("bookkeeping", () => ({ lastId: 1000, steps: [] }));

const YEAR_SECONDS = 365 * 24 * 3600;

export class Store {
  readonly clock: Clock;
  /** Every sandbox counts its ids from the same number, so only the age of its accounts tells it from another. */
  readonly foundedAt = timestamp(Date.now() - randomInt(YEAR_SECONDS, 10 * YEAR_SECONDS) * 1000);
  data: Record<string, unknown> = {};
  /** Set while an overdue step runs, so that it acts at the time when it was due. */
  stepTime: number | undefined;
  private seeding = false;

  constructor(readonly settings: Settings) {
    this.clock = new Clock(settings.clockScale);
    this.reset();
  }

  reset(): void {
    const { snapshot } = this.settings;
    const given: { version: unknown; slices: unknown } | undefined = snapshot;
    if (given && (given.version !== 1 || typeof given.slices !== "object" || given.slices === null)) {
      throw new Error("This is not a sandbox snapshot of version 1.");
    }
    this.data = structuredClone(snapshot?.slices ?? {});
    if (snapshot && snapshot.now > this.clock.now()) this.clock.advance(snapshot.now - this.clock.now());
    this.seeding = !snapshot;
    for (const declared of slices.values()) this.get(declared);
    this.seeding = false;
  }

  get<T>(declared: Slice<T>): T {
    if (!(declared.name in this.data)) {
      const world = new World(this);
      const data = declared.empty(world);
      this.data[declared.name] = data;
      if (this.seeding) declared.seed?.(data, world);
    }
    return this.data[declared.name] as T;
  }

  runDueSteps(): void {
    const { steps } = this.get(bookkeeping);
    for (let step = steps[0]; step && step.dueAt <= this.clock.now(); step = steps[0]) {
      steps.shift();
      this.stepTime = step.dueAt;
      try {
        tasks.get(step.task)?.run(new World(this), step.payload);
      } finally {
        this.stepTime = undefined;
      }
    }
  }

  snapshot(): Snapshot {
    this.runDueSteps();
    const { dialect, edition, plan, graphql } = this.settings;
    const unusual = graphql !== (dialect === "github") && { graphql };
    const slices = JSON.parse(JSON.stringify(this.data)) as Snapshot["slices"];
    return { version: 1, now: this.clock.now(), dialect, edition, plan, ...unusual, slices };
  }
}

/** What seeds, tasks and routes can reach. */
export class World {
  constructor(private readonly store: Store) {}

  get settings(): Settings {
    return this.store.settings;
  }

  isOn({ name }: Switch): boolean {
    return this.settings.switches.includes(name);
  }

  /** The live data of a slice: change it in place. */
  state<T>(declared: Slice<T>): T {
    return this.store.get(declared);
  }

  now(): number {
    return this.store.stepTime ?? this.store.clock.now();
  }

  /** Now, or that many milliseconds from now, as the API writes it. */
  timestamp(offsetMs = 0): string {
    return timestamp(this.now() + offsetMs);
  }

  /** `created_at` and `updated_at` for a new object. */
  stamps(): { created_at: string; updated_at: string } {
    const now = this.timestamp();
    return { created_at: now, updated_at: now };
  }

  /** Stamps for an account or a repository that is arranged, as if it had been there all along. */
  oldStamps(): { created_at: string; updated_at: string } {
    return { created_at: this.store.foundedAt, updated_at: this.timestamp() };
  }

  nextId(): number {
    return ++this.state(bookkeeping).lastId;
  }

  /** Runs the task once that much sandbox time has passed. */
  later<Payload>(delayMs: number, work: Task<Payload>, payload: Payload): void {
    const { steps } = this.state(bookkeeping);
    steps.push({ dueAt: this.now() + delayMs, task: work.name, payload });
    steps.sort((a, b) => a.dueAt - b.dueAt);
  }
}
