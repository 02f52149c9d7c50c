import pLimit from "p-limit";
import type { Clock } from "./clock";
import { Credentials } from "./credentials";
import { ApiError, CharterError, hasStatus, messageOf, type ApiFailure } from "./errors";
import { GraphqlEndpoint } from "./graphql/endpoint";
import { withRestStatus } from "./graphql/failures";
import { TimeBudget } from "./graphql/time-budget";
import { redact } from "./masking";
import { Pacer, type Ticket } from "./pacer";
import { withQuery } from "./path";
import { QuotaGauge } from "./quota";
import { requireSameOwner } from "./redirects";
import { adviceOf, rateLimitOf, reasonOf } from "./refusal";
import { isWrite, USER_AGENT, type Headers, type Reply, type Request } from "./request";
import { ConditionalRead } from "./reuse/conditional";
import { OwnJournal } from "./reuse/journal";
import type { Journal, ReplyCache, StoreKeys } from "./reuse/stores";
import { settingName, type Environment, type Settings } from "./settings";
import { brandedHeader, dialectOfReply, dialectOfUrl, protocolHeaders, type Dialect } from "./dialect";
import { printable } from "./text";
import { ListingLock } from "./listing-lock";
import { stringifyBody, Wire } from "./wire";

const MAX_REDIRECTS = 10;
const MAX_FAULTS = 4;
const MAX_REFUSALS = 8;
/** Error codes which prove that the request was never sent. */
const NOT_SENT = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$|CERT|SSL|TLS|UNABLE_TO_VERIFY/;

/** The client's dependencies on its process. */
export interface Runtime {
  env: Environment;
  clock: Clock;
  announce: (message: string) => void;
  cache?: ReplyCache;
  journal?: Journal;
  /** Called before each API request. Throws to block it. */
  admit?: (settings: Settings) => void;
  /** Shows the progress of a long download. */
  progress?: { start(label: string, total?: number): void; tick(steps: number): void };
}

/** One connection's requests: credentials, pacing, retries, redirects and ETags. */
export class Transport {
  readonly credentials: Credentials;
  readonly graphql: GraphqlEndpoint;
  readonly graphqlTime: TimeBudget;
  readonly listingLock = new ListingLock();
  readonly quota = new QuotaGauge();
  /** Unset until the settings, the URL or a response reveal it. */
  dialect: Dialect | undefined;
  /** The version of GitHub Enterprise Server, known after the first response. */
  serverVersion: string | undefined;
  answered = false;
  /** How many writes have ended, in success or failure. What was read before one may be out of date. */
  writesEnded = 0;
  private readonly wire: Wire;
  private readonly pacer: Pacer;
  private readonly consoleQueue = pLimit(1);
  private readonly underWay = new Map<string, Promise<Reply>>();
  private consoleRefusal: ApiError | undefined;
  private gaveUp: ApiError | undefined;

  constructor(
    readonly settings: Settings,
    readonly runtime: Runtime,
  ) {
    this.credentials = new Credentials(settings, runtime.clock, (request) => this.send(request));
    this.dialect = settings.dialect ?? dialectOfUrl(settings.baseUrl);
    this.graphql = new GraphqlEndpoint(settings.baseUrl);
    this.graphqlTime = new TimeBudget(runtime, settings.maxWait * 1000);
    this.wire = new Wire(runtime.env, settings.timeout * 1000);
    this.pacer = new Pacer(settings, runtime.clock, runtime.announce);
  }

  send(request: Request): Promise<Reply> {
    if (request.auth === "manage") return this.consoleQueue(() => this.sendToConsole(request));
    const reply = this.followRedirects(request);
    return changesObjects(request) ? reply.finally(() => this.writesEnded++) : reply;
  }

  /** Why a request was given up that would succeed later: the rate limit, or a server that went out of reach. */
  get interruption(): CharterError | undefined {
    return this.pacer.stoppedBy ?? this.gaveUp;
  }

  /** In a read that can be resumed: the journal of the credential for `org`. */
  async journal(org: string | undefined): Promise<OwnJournal | undefined> {
    return this.runtime.journal && this.journalOf(await this.credentials.storeKeys("token", org));
  }

  /** In a read that can be resumed: waits until the replies that are under way have been stored. */
  async drain(): Promise<void> {
    while (this.underWay.size > 0) await Promise.allSettled(this.underWay.values());
  }

  private journalOf(keys: StoreKeys | undefined): OwnJournal | undefined {
    const { journal } = this.runtime;
    return journal && keys && new OwnJournal(journal, keys, this.credentials.secrets);
  }

  /** Failed logins lock the Management Console, so its calls run one at a time and stop at the first 401. */
  private async sendToConsole(request: Request): Promise<Reply> {
    if (this.consoleRefusal) throw this.consoleRefusal;
    try {
      return await this.followRedirects(request);
    } catch (error) {
      if (hasStatus(error, 401)) this.consoleRefusal = error;
      throw error;
    }
  }

  private root(request: Request): string {
    const { baseUrl, manageUrl, connection } = this.settings;
    if (request.auth !== "manage") return baseUrl;
    if (manageUrl) return manageUrl;
    throw new CharterError(`The management API has its own URL: set ${settingName("manageUrl", connection)}.`);
  }

  private isSameOrigin(request: Request, url: URL): boolean {
    return url.origin === new URL(this.root(request)).origin;
  }

  private async followRedirects(request: Request): Promise<Reply> {
    if (request.auth !== "manage") this.runtime.admit?.(this.settings);
    let url = withQuery(request.path.startsWith("/") ? this.root(request) + request.path : request.path, request.query);
    if (!this.isSameOrigin(request, url)) throw this.crossOriginError(request, url);
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const reply = await this.recallOrSend(request, url);
      if (reply.status < 300 || reply.status === 304) return reply;
      const { location } = reply.headers;
      if (reply.status >= 400 || !location || !URL.canParse(location, url.href)) throw this.refusal(request, reply);
      url = new URL(location, url);
      // Only a download may leave the origin, and it goes without credentials.
      if (!this.isSameOrigin(request, url) && !request.receive) throw this.crossOriginError(request, url);
      if (reply.status === 303) request = { ...request, method: "GET", body: undefined };
      await requireSameOwner(request, url, this.settings, (look) => this.send(look));
    }
    throw this.failure(request, url, { reason: `more than ${MAX_REDIRECTS} redirects` });
  }

  private async recallOrSend(request: Request, url: URL): Promise<Reply> {
    const isStorable = !isWrite(request) && !request.receive && !request.media && !request.headers;
    if (!isStorable || !this.runtime.cache) return this.sendWithRetries(request, url);
    const keys = await this.credentials.storeKeys(request.auth ?? "token", request.org);
    const journal = this.journalOf(keys);
    const send = (): Promise<Reply> => this.sendWithRetries(request, url, keys);
    if (!journal) return send();
    // Two kinds may ask the same at once, before either reply is stored.
    const name = JSON.stringify([request.org, url.href, request.body]);
    const reply = journal.recallReply(request, url) ?? this.underWay.get(name);
    if (reply) return reply;
    const sent = send().finally(() => this.underWay.delete(name));
    this.underWay.set(name, sent);
    return sent;
  }

  /** Repeats a request for as long as that is safe and may help. With `keys`, its reply is stored. */
  private async sendWithRetries(request: Request, url: URL, keys?: StoreKeys): Promise<Reply> {
    const auth = request.auth ?? "token";
    const sameOrigin = this.isSameOrigin(request, url);
    const write = changesObjects(request);
    const ticket: Ticket = {
      write,
      bucket: request.graphql ? "graphql" : bucketOf(url, this.settings),
      mintsToken: auth === "app",
      signal: request.signal,
    };
    const tries = { faults: 0, refusals: 0, renewals: 0 };
    let unclear = false;
    for (;;) {
      const { outcome, credential, sentAt } = await this.pacer.run(
        ticket,
        async () => (sameOrigin ? this.credentials.header(auth, request.org) : undefined),
        async (credential, sentAt) => ({
          credential,
          sentAt,
          outcome: await this.attempt(request, url, credential, keys),
        }),
      );
      if (outcome instanceof Error || outcome.status >= 500) {
        const sent = !(outcome instanceof Error && NOT_SENT.test(codeOf(outcome)));
        unclear ||= write && sent;
        if (unclear) request.onUnclear?.();
        const repeatable = !sent || (request.repeatable ?? (request.method !== "POST" || !isWrite(request)));
        if (!repeatable || ++tries.faults >= MAX_FAULTS) {
          const fault = this.fault(request, url, outcome, unclear);
          if (!sent && this.answered && auth !== "manage") this.gaveUp ??= fault;
          throw fault;
        }
        await this.runtime.clock.sleep(250 * 2 ** tries.faults * (0.5 + Math.random() / 2), request.signal);
        continue;
      }
      const limit = rateLimitOf(outcome, ticket, tries.refusals);
      if (limit) this.pacer.refused(ticket, sentAt, limit.pause, limit.bucket);
      if (limit && ++tries.refusals < MAX_REFUSALS) continue;
      if (outcome.status === 401 && sameOrigin && this.credentials.renew(auth, credential) && ++tries.renewals < 2)
        continue;
      if (limit) this.gaveUp ??= this.refusal(request, outcome);
      else this.journalOf(keys)?.keepReply(request, outcome);
      // A repeat may be refused just because the first try took effect.
      if (outcome.status >= 400) throw this.refusal(request, outcome, unclear);
      return outcome;
    }
  }

  /** One exchange. A network error is returned, not thrown, so that the caller can decide whether to retry. */
  private async attempt(
    request: Request,
    url: URL,
    credential: string | undefined,
    keys: StoreKeys | undefined,
  ): Promise<Reply | Error> {
    const { method, receive, signal } = request;
    const body = await stringifyBody(request.body);
    const headers: Headers = {
      "user-agent": USER_AGENT,
      ...(this.isSameOrigin(request, url) &&
        protocolHeaders(request.auth === "manage" ? undefined : this.dialect, request.media)),
      "content-type": body && "application/json",
      ...request.headers,
      authorization: credential,
    };
    const { cache } = this.runtime;
    const conditional =
      cache && keys && method === "GET"
        ? new ConditionalRead(cache, keys, url, headers, request.firstPageOnly)
        : undefined;
    if (conditional) headers["if-none-match"] = conditional.etag;
    try {
      const sentAt = this.runtime.clock.now();
      const { text, ...incoming } = await this.wire.exchange({ method, url, headers, body, receive, signal });
      const reply = { ...incoming, method, url, date: Date.parse(incoming.headers.date ?? "") || Date.now() };
      if (this.isSameOrigin(request, url) && request.auth !== "manage") this.detectServer(reply);
      if (credential && (request.auth ?? "token") === "token") this.quota.observe(reply);
      const took = this.runtime.clock.now() - sentAt;
      if (request.graphql) return withRestStatus({ ...reply, took, graphql: request.graphql }, request);
      return conditional ? await conditional.settle(reply, text, this.credentials.secrets) : reply;
    } catch (error) {
      if (error instanceof CharterError || signal?.aborted || !(error instanceof Error)) throw error;
      return error;
    }
  }

  private detectServer(reply: Reply): void {
    if (reply.status >= 500) return;
    this.answered = true;
    this.dialect ??= dialectOfReply(reply.headers);
    // Enterprise Cloud on ghe.com sends this header too, with its domain in place of a version.
    const version = brandedHeader(reply.headers, "x-*-enterprise-version");
    if (version && /\d+\.\d+/.test(version)) this.serverVersion ??= version;
    this.credentials.skew = reply.date - this.runtime.clock.now();
  }

  private fault(request: Request, url: URL, outcome: Reply | Error, unclear: boolean): ApiError {
    if (!(outcome instanceof Error)) return this.refusal(request, outcome, unclear);
    const setting = settingName(request.auth === "manage" ? "manageUrl" : "baseUrl", this.settings.connection);
    const hint = `Check ${setting}, the network and any proxy, then run again.`;
    return this.failure(request, url, { reason: messageOf(outcome) || codeOf(outcome), unclear, hint });
  }

  private refusal(request: Request, reply: Reply, unclear = false): ApiError {
    return this.failure(request, reply.url, {
      status: reply.status,
      reason: reasonOf(reply),
      requestId: brandedHeader(reply.headers, "x-*-request-id"),
      ...adviceOf(reply, this.credentials.settingFor(request.auth ?? "token")),
      ...reply.failure,
      unclear,
    });
  }

  private crossOriginError(request: Request, url: URL): ApiError {
    return this.failure(request, url, {
      reason: `the server points to another origin than ${new URL(this.root(request)).origin}, so nothing was sent there`,
      hint: "If that is the right server, give its URL, with the port, in the settings.",
    });
  }

  /** The query is left out, as that of a download holds a signature. */
  private failure(request: Request, url: URL, failure: ApiFailure): ApiError {
    const reason = printable(redact(failure.reason, this.credentials.secrets));
    return new ApiError(request.method, url.origin + url.pathname, { ...failure, reason });
  }
}

/** Getting an App's token changes no object. */
function changesObjects(request: Request): boolean {
  return isWrite(request) && request.auth !== "app";
}

function bucketOf(url: URL, { baseUrl }: Settings): Ticket["bucket"] {
  if (/\/orgs\/[^/]+\/audit-log$/.test(url.pathname)) return "audit_log";
  const match = /^\/?search\/(code)?/.exec(url.pathname.slice(new URL(baseUrl).pathname.length));
  if (!match) return "core";
  return match[1] ? "code_search" : "search";
}

function codeOf(error: Error): string {
  return "code" in error ? String(error.code) : "";
}
