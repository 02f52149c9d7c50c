import { Readable } from "node:stream";
import { GRAPHQL, isWrite } from "../graphql/operation";
import { ADMIN, findOwner, userNamed } from "../model/accounts";
import { refusalOfGap } from "../model/copy";
import type { Caller } from "../model/tokens";
import { admit } from "./access";
import { type ApiRequest, Context, type Visit } from "./context";
import { respell } from "./dialect";
import { parseIfJson } from "./log";
import { type Settings, isCloud } from "./options";
import { Quota } from "./quota";
import { Reply, found, replyForError } from "./reply";
import type { Match, Router } from "./router";
import { Store, World } from "./state";
import { runHandler } from "./writes";

const OUTSIDER: Caller = { sort: "classic", login: ADMIN, outside: true };
const CHEAP_COPY_LENGTH = 512 * 1024;

/** Runs routes against the state. It knows nothing of connections, limits or faults. */
export class Service {
  readonly store: Store;
  readonly world: World;
  readonly quota: Quota;
  private beforeLastWrite: string | undefined;
  private copyLength = 0;

  constructor(
    readonly settings: Settings,
    private readonly router: Router,
    /** Whether a stale read may be asked for, which is then worth a copy of even a large state on each write. */
    private readonly expectsFaults: () => boolean,
  ) {
    this.store = new Store(settings);
    this.world = new World(this.store);
    this.quota = new Quota(this.world);
    this.addUsers();
  }

  match({ method, path }: ApiRequest): Match | undefined {
    if (path === GRAPHQL && !this.settings.graphql) return undefined;
    const match = this.router(method, path);
    const edition = isCloud(this.settings) ? "cloud" : this.settings.edition;
    return edition === "all" || (match?.route.only ?? edition) === edition ? match : undefined;
  }

  visit(request: ApiRequest, match: Match, caller: Caller = OUTSIDER): Visit {
    return { request, match, caller, quotas: () => this.quota.report(caller) };
  }

  run(visit: Visit): Reply {
    this.store.runDueSteps();
    const { method, path, text } = visit.request;
    if (!isWrite({ method, path, body: path === GRAPHQL && parseIfJson(text) })) return this.handle(visit);
    const before = this.copyState();
    const reply = this.handle(visit);
    if (reply.status < 300) this.beforeLastWrite = before;
    return reply;
  }

  /** Answers from the state as it was before the last write. */
  runStale(visit: Visit): Reply {
    const current = this.store.data;
    if (this.beforeLastWrite) this.store.data = JSON.parse(this.beforeLastWrite) as typeof current;
    try {
      return this.handle(visit);
    } finally {
      this.store.data = current;
    }
  }

  runAsOutsider(request: ApiRequest): Reply {
    try {
      return this.run(this.visit(request, found(this.match(request))));
    } catch (error) {
      return replyForError(error);
    }
  }

  /** The outsider's view of a path, with its parents found. */
  contextFor(request: ApiRequest): Context {
    const ctx = new Context(this.store, this.visit(request, found(this.match(request))));
    admit(ctx);
    return ctx;
  }

  reset(): void {
    this.store.reset();
    this.addUsers();
    this.quota.reset();
    this.beforeLastWrite = undefined;
    this.copyLength = 0;
  }

  /** After the seed, whose ids then stay the same, and also on top of a snapshot. */
  private addUsers(): void {
    for (const login of this.settings.users) if (!findOwner(this.world, login)) userNamed(this.world, login);
  }

  private copyState(): string | undefined {
    if (this.copyLength > CHEAP_COPY_LENGTH && !this.expectsFaults()) return undefined;
    const copy = JSON.stringify(this.store.data);
    this.copyLength = copy.length;
    return copy;
  }

  private handle(visit: Visit): Reply {
    const ctx = new Context(this.store, visit);
    try {
      const result = admit(ctx) ?? refusalOfGap(ctx) ?? runHandler(ctx);
      const { status, body, headers } =
        result instanceof Reply ? result : new Reply(result === undefined ? 204 : 200, result);
      return new Reply(status, isJson(body) ? respell(body, this.settings.dialect) : body, {
        ...ctx.replyHeaders,
        ...headers,
      });
    } catch (error) {
      return replyForError(error);
    }
  }
}

export function isJson(body: unknown): boolean {
  return body !== undefined && !Buffer.isBuffer(body) && !(body instanceof Readable);
}
