import pLimit from "p-limit";
import type { Client } from "../api/client";
import type { Clock } from "../api/clock";
import { CharterError } from "../api/errors";
import { settingName } from "../api/settings";
import type { EntryEdits } from "./builders/set/definition";
import type { DeclaredInputs } from "./declared-program";
import type { Kind } from "./kind";
import type { Props } from "./fields";
import { Pins } from "./pins";
import type { Referent, Referred } from "./referent";
import { Repositories, type Repository } from "./repositories";
import { Resolver } from "./resolver";
import type { Session } from "./session";
import { MAX_AGE_BEFORE_WRITE, type SharedReads } from "./shared";
import { isAmongFew } from "./sparing";

/**
 * How hard to look. `listed` believes the listing, as a create may. `confirmed` has a GET agree before it calls an
 * object absent. `fresh` does so too, and uses nothing read earlier.
 */
export type Look = "listed" | "confirmed" | "fresh";

export interface ContextOptions {
  connection?: string;
  org?: string;
  repository?: Repository;
  ownerId?: number;
  inputs?: Props;
  pins?: Pins;
  id?: string;
  memo?: Props;
  asDeclared?: Props;
  outputs?: Props;
  secrets?: string[];
  announce?: (message: string) => void;
  notice?: (input: string, message: string) => void;
}

/** What a kind works with, for one object and one step of the lifecycle. */
export class Context {
  readonly api: Client;
  readonly clock: Clock;
  readonly announce: (message: string) => void;
  readonly repositories: Repositories;
  readonly pins: Pins;
  /** The server's id of the object, where it has one. */
  id: string | undefined;
  /** The kind's notes, kept in the state as plain text: never a value of an input. */
  readonly memo: Props;
  readonly outputs: Props;
  look: Look = "confirmed";
  /** Whether a write has taken effect, or may have. */
  wrote = false;
  /** What the server says that it has after a write, in the terms of the inputs. */
  readonly confirmed: Props = {};
  /** The paths that the server leaves out of `confirmed`, as in `Observed.unchecked`. */
  readonly unconfirmed: Record<string, string> = {};
  /** A read that started earlier is too old for this step. */
  notBefore = -Infinity;
  private readonly reads: SharedReads;

  constructor(
    private readonly session: Session,
    private readonly options: ContextOptions = {},
  ) {
    const org = options.org ?? options.repository?.owner;
    this.api = session.client(options.connection, { org, onWrite: () => (this.wrote = true) });
    this.reads = session.reads(options.connection);
    this.pins = options.pins ?? new Pins();
    this.repositories = new Repositories(this.api, this.reads, org, this.pins);
    this.clock = session.runtime.clock;
    this.announce = options.announce ?? session.runtime.announce;
    this.id = options.id;
    this.memo = { ...options.memo };
    this.outputs = { ...options.outputs };
  }

  get org(): string {
    const org = this.options.org ?? this.options.repository?.owner;
    if (org) return org;
    throw new CharterError(
      `No organization is given. Give org, or set ${settingName("org", this.options.connection)}.`,
    );
  }

  get repository(): Repository {
    if (!this.options.repository) throw new CharterError("No repository is given.");
    return this.options.repository;
  }

  /** The organization and the repository, as far as there are any. */
  get where(): { org?: string; ownerId?: number; repository?: Repository } {
    const { repository, ownerId, org = repository?.owner } = this.options;
    return { org, ownerId, repository };
  }

  /** The inputs that `memo` belongs to, without the drift that a refresh found. Nothing where there is no state. */
  get asDeclared(): Props | undefined {
    return this.options.asDeclared;
  }

  /** The resources of a kind that the running program declares. Only their `notedInputs` are sure to be there. */
  declared(kind: Kind): DeclaredInputs[] {
    return this.session.program.of(kind);
  }

  /** Tells a plan what is about to happen to the entries of a set. */
  foresee(entries: EntryEdits): void {
    this.session.onEntries?.(entries);
  }

  get readsAhead(): boolean {
    return this.session.readsAhead;
  }

  /** Whether the step may base a write on what it reads. */
  get mayWrite(): boolean {
    return this.notBefore > -Infinity;
  }

  get projectFolder(): string {
    return this.session.projectFolder;
  }

  /** Tells the user, once a run, of a rename of what an input names. */
  notice(input: string, message: string): void {
    this.options.notice?.(input, message);
  }

  /** Takes note of a write's reply, or of a read after it. The step fails if that contradicts the program. */
  confirm(values: Props, unchecked?: Record<string, string>): void {
    Object.assign(this.confirmed, values);
    Object.assign(this.unconfirmed, unchecked);
  }

  /** Whether the value of this input must be kept out of `memo` and `outputs`. */
  isSecret(input: string): boolean {
    return this.options.secrets?.includes(input) ?? false;
  }

  get hasSecrets(): boolean {
    return (this.options.secrets?.length ?? 0) > 0;
  }

  /** The server's time, as far as its replies have told. */
  get serverTime(): number {
    return this.clock.now() + this.api.transport.credentials.skew;
  }

  /** From here on, trusts only reads that are recent enough to base a write on, or with `fresh` only new ones. */
  prepareToWrite(look: Look): void {
    this.look = look;
    this.notBefore = this.clock.now() + (look === "fresh" ? 1 : -MAX_AGE_BEFORE_WRITE);
  }

  /** A context for looking up another object of the same place. */
  sibling(): Context {
    const other = new Context(this.session, {
      ...this.options,
      id: undefined,
      memo: undefined,
      asDeclared: undefined,
      outputs: undefined,
    });
    other.look = "listed";
    other.notBefore = this.notBefore;
    return other;
  }

  /** For work inside a repository that the step has found or made itself. */
  inRepository(repository: Repository): Context {
    return new Context(this.session, { ...this.options, repository });
  }

  /** Looks up the teams, users or other objects that the inputs name. */
  refs<Item extends Referred>(referent: Referent<Item>): Resolver<Item> {
    return new Resolver(referent, this, this.pins, this.options.inputs ?? {});
  }

  /** A read that the run shares for as long as it is recent enough. */
  shared<T>(key: string, load: () => Promise<T>): Promise<T> {
    return this.reads.read(key, load, this.notBefore);
  }

  /** A read that holds for the whole run, such as a public key. */
  once<T>(key: string, load: () => Promise<T>): Promise<T> {
    return this.reads.read(key, load);
  }

  get isSparing(): boolean {
    return this.reads.isSparing;
  }

  /** Whether to read one of the organization's teams or members by itself, in place of their listing. */
  isAmongFew(sort: string, key: string | number): Promise<boolean> {
    return isAmongFew(this.reads, `${sort} of ${this.org}`, key);
  }

  forget(key: string): void {
    this.reads.forget(key);
  }

  /** Does `work` once all that this run has queued under the same name is done. */
  async inTurn<T>(name: string, work: () => Promise<T>): Promise<T> {
    const queue = await this.once(`queue of ${name}`, () => Promise.resolve(pLimit(1)));
    return queue(work);
  }

  /** Asks until `probe` gives a result, at growing intervals, for `maxWait` at most. */
  async waitFor<T>(what: string, probe: () => Promise<T | undefined | false>): Promise<T> {
    const { maxWait, connection } = this.api.settings;
    const start = this.clock.now();
    for (let round = 0; ; round++) {
      const result = await probe();
      if (result !== undefined && result !== false) return result;
      if (this.clock.now() - start > maxWait * 1000) {
        throw new CharterError(
          `gave up waiting for ${what} after ${maxWait} s. Run again, or raise ${settingName("maxWait", connection)}.`,
        );
      }
      if (round === 5) this.announce(`Waiting for ${what}.`);
      await this.clock.sleep(Math.min(200 * 2 ** round, 10_000));
    }
  }
}
