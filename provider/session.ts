import { Client, type ClientScope } from "../api/client";
import { createClock } from "../api/clock";
import { knownSecrets } from "../api/masking";
import { resolveSettings, type Environment, type Settings } from "../api/settings";
import { Transport, type Runtime } from "../api/transport";
import type { EntryEdits } from "./builders/set/definition";
import { DeclaredProgram } from "./declared-program";
import { projectFolderOf } from "./project";
import type { Decision } from "./lifecycle/decision";
import type { Repository } from "./repositories";
import { SharedReads } from "./shared";
import { UpcomingUpdates } from "./upcoming";

export interface SessionOptions extends Partial<Runtime> {
  /** Stack config by full key. */
  config?: Environment;
  /** A folder of the Pulumi project, if the process does not run in one. */
  cwd?: string;
  /** For the engine, which asks about a few resources at a time: a batch also takes objects that may come next. */
  readsAhead?: boolean;
  /** For a run that only reads, and only a few objects. See `isAmongFew`. */
  isSparing?: boolean;
}

interface Connection {
  transport: Transport;
  reads: SharedReads;
}

/** What one run shares: settings, connections and reads. */
export class Session {
  readonly runtime: Runtime;
  readonly readsAhead: boolean;
  readonly isSparing: boolean;
  /** Messages that are shown once, however many resources they concern. */
  readonly notices = new Set<string>();
  readonly upcoming = new UpcomingUpdates();
  private readonly secretNames = new Map<unknown, Set<string>>();
  /** Set in a forecast, to record what a step would do. */
  readonly onDecision?: (decision: Decision) => void;
  onEntries?: (entries: EntryEdits) => void;
  /** Set in a forecast: a repository as the earlier steps of the run would leave it. */
  asPlanned?: (repository: Repository) => Repository;
  program = new DeclaredProgram();
  private readonly config: Environment | undefined;
  private readonly cwd: string;
  private readonly connections = new Map<string | undefined, Connection>();

  constructor({
    config,
    cwd = ".",
    readsAhead = false,
    isSparing = false,
    env = process.env,
    ...runtime
  }: SessionOptions = {}) {
    this.config = config;
    this.cwd = cwd;
    this.readsAhead = readsAhead;
    this.isSparing = isSparing;
    this.runtime = {
      env,
      clock: createClock(Number(env.CHARTER_CLOCK_SCALE) > 0 ? Number(env.CHARTER_CLOCK_SCALE) : 1),
      announce: (message) => void process.stderr.write(`${knownSecrets().mask(message)}\n`),
      ...runtime,
    };
  }

  /** The base of relative paths in inputs. */
  get projectFolder(): string {
    return projectFolderOf(this.cwd);
  }

  notice(message: string): void {
    if (this.notices.has(message)) return;
    this.notices.add(message);
    this.runtime.announce(message);
  }

  /**
   * A secret input may refer to an object by its id or a former name. This marks the object's current name as secret
   * too.
   */
  learnSecretName(secret: unknown, name: string | undefined): void {
    if (secret === undefined || name === undefined) return;
    this.secretNames.set(secret, new Set([...this.secretNamesOf(secret), name]));
    knownSecrets().add(name);
  }

  secretNamesOf(secret: unknown): string[] {
    return [...(this.secretNames.get(secret) ?? [])];
  }

  settings(connection?: string): Settings {
    return this.connection(connection).transport.settings;
  }

  client(connection?: string, scope?: ClientScope): Client {
    return new Client(this.connection(connection).transport, scope);
  }

  reads(connection?: string): SharedReads {
    return this.connection(connection).reads;
  }

  private connection(name: string | undefined): Connection {
    let connection = this.connections.get(name);
    if (!connection) {
      const settings = resolveSettings({ env: this.runtime.env, config: this.config }, name);
      connection = {
        transport: new Transport(settings, this.runtime),
        reads: new SharedReads(this.runtime.clock, this.isSparing),
      };
      this.connections.set(name, connection);
    }
    return connection;
  }
}
