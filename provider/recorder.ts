import { Client, type ClientScope, type GraphqlOptions, type ListOptions } from "../api/client";
import { ApiError } from "../api/errors";
import type { GraphqlDocument, Variables } from "../api/graphql";
import { dataOf } from "../api/graphql/connection";
import type { Pages } from "../api/paging";
import type { Query } from "../api/path";
import type { Method, Reply, RequestOptions } from "../api/request";
import type { Settings } from "../api/settings";
import { Session } from "./session";
import { SharedReads } from "./shared";

/** A read and its reply. The pages of a list are joined into one body. */
export interface RecordedRead {
  method: Method;
  path: string;
  query: Record<string, string>;
  /** The body of a GraphQL request. */
  sent?: unknown;
  status: number;
  body?: unknown;
}

/** A list of which the credential sees only a part. */
export interface PartialList {
  path: string;
  label: string;
  owner: string;
  reason: string;
}

/** Keeps the replies to all reads that are made through its sessions. */
export class Recorder {
  readonly partialLists: PartialList[] = [];
  private readonly byRequest = new Map<string, RecordedRead>();
  private readonly itemsByRequest = new Map<string, Map<unknown, unknown>>();
  private readonly pathsByUrl = new Map<string, Set<string>>();

  constructor(private readonly real: Session) {}

  get reads(): RecordedRead[] {
    return [...this.byRequest.values()];
  }

  /** Shares the connections of the real session, but none of its earlier reads, which nobody recorded. */
  openSession(): Session {
    return new RecordingSession(this.real, this, false);
  }

  /** A session that fails every read without sending it, which shows what path a reader starts with. */
  openOfflineSession(): Session {
    return new RecordingSession(this.real, this, true);
  }

  /** The paths whose reading led to this error. Its own URL may be that of a later page, or of a redirect. */
  pathsBehind(error: ApiError): string[] {
    return [...(this.pathsByUrl.get(error.url) ?? [])];
  }

  addReply(path: string, query: Query | undefined, { url, status, body }: Reply): void {
    this.link(url.origin + url.pathname, path);
    const read = readOf(path, query);
    this.byRequest.set(keyOf(read), { ...read, status, body });
  }

  /** A list that moves is read in several passes, and is complete only as the union of these. */
  addPages(path: string, { query, key }: ListOptions, { items, replies }: Pages): void {
    for (const { url } of replies) this.link(url.origin + url.pathname, path);
    const read = readOf(path, query);
    const seen = this.itemsByRequest.get(keyOf(read)) ?? new Map<unknown, unknown>();
    for (const item of items) seen.set((item as { id?: unknown } | null)?.id ?? JSON.stringify(item), item);
    this.itemsByRequest.set(keyOf(read), seen);
    const [{ status, body: firstPage }] = replies;
    const body = key === undefined ? [...seen.values()] : { ...(firstPage as object), [key]: [...seen.values()] };
    this.byRequest.set(keyOf(read), { ...read, status, body });
  }

  addQuery({ text }: GraphqlDocument, variables: Variables, body: unknown): void {
    const read = { method: "POST", path: "/graphql", query: {}, sent: { query: text, variables } } as const;
    this.byRequest.set(keyOf(read), { ...read, status: 200, body });
  }

  addFailure(path: string, query: Query | undefined, error: unknown): void {
    if (!(error instanceof ApiError)) return;
    this.link(error.url, path);
    const read = readOf(path, query);
    const { status } = error;
    if (status !== undefined && !this.byRequest.has(keyOf(read))) this.byRequest.set(keyOf(read), { ...read, status });
  }

  private link(url: string, path: string): void {
    this.pathsByUrl.set(url, (this.pathsByUrl.get(url) ?? new Set<string>()).add(path));
  }
}

/** Tells a clone, if one is being made, not to serve this list as if it were complete. */
export function markPartial(api: Client, list: PartialList): void {
  if (api instanceof RecordingClient) api.recorder.partialLists.push(list);
}

export function isRecording(api: Client): boolean {
  return api instanceof RecordingClient;
}

function readOf(path: string, query: Query = {}): Omit<RecordedRead, "status"> {
  const filters = Object.entries(query).filter(([name, value]) => name !== "per_page" && value !== undefined);
  return { method: "GET", path, query: Object.fromEntries(filters.map(([name, value]) => [name, String(value)])) };
}

function keyOf({ method, path, query, sent }: Omit<RecordedRead, "status">): string {
  return JSON.stringify([method, path, query, sent]);
}

class RecordingSession extends Session {
  private readonly ownReads = new Map<string | undefined, SharedReads>();

  constructor(
    private readonly real: Session,
    private readonly recorder: Recorder,
    private readonly isOffline: boolean,
  ) {
    super(real.runtime);
  }

  override get projectFolder(): string {
    return this.real.projectFolder;
  }

  override settings(connection?: string): Settings {
    return this.real.settings(connection);
  }

  override client(connection?: string, scope?: ClientScope): Client {
    return new RecordingClient(this.real.client(connection, scope), this.recorder, this.isOffline);
  }

  override reads(connection?: string): SharedReads {
    const reads = this.ownReads.get(connection) ?? new SharedReads(this.runtime.clock);
    this.ownReads.set(connection, reads);
    return reads;
  }
}

class RecordingClient extends Client {
  constructor(
    private readonly real: Client,
    readonly recorder: Recorder,
    private readonly isOffline: boolean,
  ) {
    super(real.transport);
  }

  override async request(method: Method, path: string, body?: unknown, options: RequestOptions = {}): Promise<Reply> {
    if (method !== "GET") throw new Error(`A clone only reads, but a kind tried to send ${method} ${path}.`);
    const reply = await this.send(path, options, () => this.real.request(method, path, body, options));
    this.recorder.addReply(path, options.query, reply);
    return reply;
  }

  override async sendGraphql(
    document: GraphqlDocument,
    variables: Variables,
    options?: GraphqlOptions,
  ): Promise<Reply> {
    if (document.operation !== "query") throw new Error("A clone only reads, but a kind tried to send a mutation.");
    if (this.isOffline) throw new ApiError("POST", "/graphql", { reason: "the request was not sent" });
    try {
      const reply = await this.real.sendGraphql(document, variables, options);
      this.recorder.addQuery(document, variables, { data: dataOf(reply) });
      return reply;
    } catch (error) {
      // The copy must lack the field too. After any other failure, it refuses the fields as unread.
      if (error instanceof ApiError && error.graphql === "unknown field") {
        this.recorder.addQuery(document, {}, { errors: [{ message: error.reason }] });
      }
      throw error;
    }
  }

  override async pages(path: string, options: ListOptions = {}): Promise<Pages> {
    const pages = await this.send(path, options, () => this.real.pages(path, options));
    this.recorder.addPages(path, options, pages);
    return pages;
  }

  private async send<T>(path: string, { query }: RequestOptions, read: () => Promise<T>): Promise<T> {
    try {
      if (this.isOffline) throw new ApiError("GET", path, { reason: "the request was not sent" });
      return await read();
    } catch (error) {
      this.recorder.addFailure(path, query, error);
      throw error;
    }
  }
}
