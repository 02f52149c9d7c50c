import { Client, type ClientScope, type GraphqlOptions } from "../api/client";
import { ApiError } from "../api/errors";
import type { GraphqlDocument, Variables } from "../api/graphql";
import type { Method, Reply, RequestOptions } from "../api/request";
import type { Settings } from "../api/settings";
import type { Transport } from "../api/transport";
import type { Decision } from "./lifecycle/decision";
import { Repositories } from "./repositories";
import { Session } from "./session";
import { SharedReads } from "./shared";

/** Thrown in place of sending a write. It is not a `CharterError`, so no kind mistakes it for the server's response. */
export class WithheldWrite extends Error {}

const readFailures = new WeakSet<object>();

/** Whether a read-only session got this error from a read, for example because a credential is missing. */
export function isReadFailure(error: unknown): boolean {
  return error instanceof Error && readFailures.has(error);
}

async function noteFailure(read: Promise<Reply>): Promise<Reply> {
  try {
    return await read;
  } catch (error) {
    if (error instanceof Error) readFailures.add(error);
    throw error;
  }
}

class ReadOnlyClient extends Client {
  constructor(
    transport: Transport,
    private readonly caller: ClientScope,
    private readonly reads: SharedReads,
    private readonly asPlanned: Session["asPlanned"],
  ) {
    super(transport, caller);
  }

  override async request(method: Method, path: string, body?: unknown, options?: RequestOptions): Promise<Reply> {
    if (method !== "GET") throw await this.withhold(method, path);
    return noteFailure(super.request(method, path, body, options));
  }

  override async sendGraphql(
    document: GraphqlDocument,
    variables: Variables,
    options?: GraphqlOptions,
  ): Promise<Reply> {
    if (document.operation === "mutation") {
      this.transport.graphql.requireNotAbsent();
      throw await this.withhold("POST", "/graphql");
    }
    return noteFailure(super.sendGraphql(document, variables, options));
  }

  /**
   * An archived repository refuses every write, and the lifecycle handles that error specially, so it is simulated
   * here.
   */
  private async withhold(method: Method, path: string): Promise<Error> {
    const [, name, id] = /^\/(?:repos\/([^/]+\/[^/]+)|repositories\/(\d+))\//.exec(path) ?? [];
    const ref = id ? Number(id) : name && decodeURIComponent(name);
    const repository = ref ? await new Repositories(this, this.reads, this.caller.org).find(ref) : undefined;
    if (repository && (this.asPlanned?.(repository) ?? repository).archived) {
      const reason = "Repository was archived so is read-only.";
      return new ApiError(method, this.settings.baseUrl + path, { status: 403, reason });
    }
    // The step keeps its claim on the object, as it would after the write.
    this.caller.onWrite?.();
    return new WithheldWrite(`${method} was not sent`);
  }
}

/**
 * A session that cannot write. It shares the settings and connections of `source`, but not its cached reads, which can
 * hold contexts whose clients write.
 */
export class ReadOnlySession extends Session {
  private readonly shared: Map<string | undefined, SharedReads>;

  constructor(
    private readonly source: Session,
    override readonly onDecision?: (decision: Decision) => void,
  ) {
    super({ ...source.runtime, isSparing: source.isSparing, announce: () => undefined });
    if (source instanceof ReadOnlySession) this.program = source.program;
    this.shared = source instanceof ReadOnlySession ? source.shared : new Map<string | undefined, SharedReads>();
  }

  /** Notices are collected in the `notices` of the first read-only session, and not printed. */
  override notice(message: string): void {
    if (this.source instanceof ReadOnlySession) this.source.notice(message);
    else super.notice(message);
  }

  override get projectFolder(): string {
    return this.source.projectFolder;
  }

  override learnSecretName(secret: unknown, name: string | undefined): void {
    this.source.learnSecretName(secret, name);
  }

  override secretNamesOf(secret: unknown): string[] {
    return this.source.secretNamesOf(secret);
  }

  override settings(connection?: string): Settings {
    return this.source.settings(connection);
  }

  override client(connection?: string, scope: ClientScope = {}): Client {
    return new ReadOnlyClient(this.source.client(connection).transport, scope, this.reads(connection), this.asPlanned);
  }

  override reads(connection?: string): SharedReads {
    const reads = this.shared.get(connection) ?? new SharedReads(this.runtime.clock, this.isSparing);
    this.shared.set(connection, reads);
    return reads;
  }
}
