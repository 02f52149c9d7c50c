import { STATUS_CODES, type ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { isWrite } from "../graphql/operation";
import { type Caller, revokeToken } from "../model/tokens";
import { ANONYMOUS, Authenticator } from "./authenticate";
import type { ApiRequest } from "./context";
import type { Fault, Faults } from "./faults";
import { type Exchange, type LoggedRequest, Waits, parseIfJson } from "./log";
import { checkHeaders, commonHeaders, conditional } from "./protocol";
import { accountOf, quotaHeaders, quotaRefusal } from "./quota";
import { Reply, found, raw, refuse, replyForError } from "./reply";
import type { Match } from "./router";
import type { Service } from "./service";
import { Throttle, throttleRefusal } from "./throttle";
import { type WireReply, decode, encode, send, withholdsReply } from "./wire";

/** One request on its way through the gateway. */
interface Passage {
  request: ApiRequest;
  match: Match | undefined;
  entry: LoggedRequest;
  caller: Caller;
  account: string;
  bucket: string;
  /** Why its credentials were refused. */
  rejection?: Reply;
  /** How many of its account's requests were open when it came, itself included. */
  concurrent: number;
  fault?: Fault;
  /** Whether it got past the limits. */
  admitted?: boolean;
  /** What it takes from the quota, if not one point. */
  points?: number;
  /** The sandbox time that it takes to compute. */
  milliseconds?: number;
}

/** What stands between the network and the routes: the log, credentials, limits and faults. */
export class Gateway {
  readonly requests: LoggedRequest[] = [];
  readonly listeners = new Set<(exchange: Exchange) => void>();
  readonly authenticator: Authenticator;
  private readonly throttle: Throttle;
  private readonly waits = new Waits();
  private readonly open = new Map<string, number>();

  constructor(
    private readonly service: Service,
    private readonly faults: Faults,
  ) {
    this.authenticator = new Authenticator(service.world);
    this.throttle = new Throttle(service.world);
  }

  async serve(request: ApiRequest, match: Match | undefined, response: ServerResponse): Promise<void> {
    const passage = this.receive(request, match);
    const { entry, account, fault } = passage;
    passage.concurrent = this.countOpen(account, 1);
    response.once("close", () => this.countOpen(account, -1));
    if (this.service.settings.latencyMs > 0) await sleep(this.service.settings.latencyMs);

    const reply = this.finish(passage, this.answer(passage));
    if (passage.milliseconds) {
      this.throttle.noteComputing(account, passage.milliseconds);
      await sleep(passage.milliseconds / this.service.settings.clockScale);
    }
    if (!withholdsReply(fault)) {
      entry.status = reply.status;
      for (const listener of this.listeners) {
        listener({ request: entry, reply: { status: reply.status, headers: reply.headers, body: decode(reply) } });
      }
    }
    send(response, reply, fault);
  }

  reset(): void {
    this.requests.length = 0;
    this.throttle.reset();
    this.waits.reset();
    this.faults.clear();
  }

  private countOpen(account: string, change: number): number {
    const count = (this.open.get(account) ?? 0) + change;
    this.open.set(account, count);
    return count;
  }

  private receive(request: ApiRequest, match: Match | undefined): Passage {
    const { method, path, headers } = request;
    const at = this.service.world.now();
    const query = Object.fromEntries(request.query);
    const body = parseIfJson(request.text);
    const entry: LoggedRequest = {
      method,
      path,
      query,
      route: match?.pattern,
      headers,
      body,
      isWrite: isWrite({ method, path, body }),
      status: 0,
      at,
      cost: 0,
    };
    this.requests.push(entry);

    const { caller, rejection } = this.identify(request);
    const account = accountOf(caller);
    const bucket = match?.route.bucket ?? "core";
    const sinceTold = this.waits.sinceTold(account, at) ?? this.waits.sinceTold(`${account} ${bucket}`, at);
    if (sinceTold !== undefined) entry.sinceToldToWaitMs = sinceTold;
    const fault = this.faults.choose(entry);
    if (fault) entry.fault = fault.kind;
    return { request, match, entry, caller, rejection, account, bucket, fault, concurrent: 0 };
  }

  private identify(request: ApiRequest): Pick<Passage, "caller" | "rejection"> {
    try {
      checkHeaders(request, this.service.settings);
      return { caller: this.authenticator.identify(request) };
    } catch (error) {
      return { caller: ANONYMOUS, rejection: replyForError(error) };
    }
  }

  private answer(passage: Passage): Reply {
    const { fault } = passage;
    const substitute = fault && this.substituteFor(fault, passage);
    if (!substitute) return this.pass(passage);
    if ("when" in fault && fault.when === "after") this.pass(passage);
    return substitute;
  }

  /** The reply that takes the place of the true one, for the faults that have one. */
  private substituteFor(fault: Fault, { caller, bucket }: Passage): Reply | undefined {
    switch (fault.kind) {
      case "status":
        return new Reply(
          fault.status,
          fault.body ?? refuse(fault.status, STATUS_CODES[fault.status] ?? "Error").toReply().body,
          fault.headers,
        );
      case "html":
        return raw(
          "<!DOCTYPE html><html><body><h1>Something went wrong</h1></body></html>",
          "text/html",
          fault.status ?? 502,
        );
      case "drop":
      case "hang":
        return new Reply(0);
      case "secondary-limit":
        return throttleRefusal(fault.seconds === undefined ? 1 : fault.seconds, fault.status).toReply();
      case "primary-limit": {
        const { limit } = this.service.quota.usage(caller, bucket);
        const reset = Math.floor(this.service.world.now() / 1000) + (fault.seconds ?? 1);
        return quotaRefusal({ limit, used: limit, remaining: 0, reset }, bucket, fault.status);
      }
      case "expired-token":
        // Only an installation token can be renewed, so only that one is lost for good.
        if (caller.sort === "installation") revokeToken(this.service.world, caller.token);
        return refuse(401, "Bad credentials").toReply();
      default:
        return undefined;
    }
  }

  private pass(passage: Passage): Reply {
    const { request, match, caller, fault, rejection } = passage;
    if (rejection) return rejection;
    try {
      const refusal = this.checkLimits(passage);
      if (refusal) return refusal;
      passage.admitted = true;
      const visit = this.service.visit(request, found(match), caller);
      if (fault?.kind === "page-shift") visit.pageShift = fault.by ?? 1;
      const reply = fault?.kind === "stale" ? this.service.runStale(visit) : this.service.run(visit);
      passage.points = visit.cost?.points;
      passage.milliseconds = visit.cost?.milliseconds;
      return reply;
    } catch (error) {
      return replyForError(error);
    }
  }

  private checkLimits({ caller, account, bucket, entry, concurrent }: Passage): Reply | undefined {
    const { quota } = this.service;
    if (caller.sort === "manage") return undefined;
    if (quota.enabled && bucket !== "none" && quota.usage(caller, bucket).remaining <= 0) {
      return quotaRefusal(quota.usage(caller, bucket), bucket);
    }
    this.throttle.spend(account, entry, concurrent);
    return undefined;
  }

  private finish(passage: Passage, answer: Reply): WireReply {
    const { request, caller, entry, bucket } = passage;
    const { quota, world } = this.service;
    const reply = conditional(world, request, encode(answer));
    const isFree = bucket === "none" || (reply.status === 304 && caller.sort !== "anonymous");
    if (passage.admitted && !isFree) {
      entry.cost = passage.points ?? 1;
      quota.charge(caller, bucket, entry.cost);
    }
    const shown = bucket === "none" ? "core" : bucket;
    const usage = quota.enabled && caller.sort !== "manage" ? quotaHeaders(quota.usage(caller, shown), shown) : {};
    this.noteWait(passage, answer);
    return { ...reply, headers: { ...commonHeaders(world, caller), ...usage, ...reply.headers } };
  }

  private noteWait({ account, bucket, fault }: Passage, { headers }: Reply): void {
    const now = this.service.world.now();
    const seconds = headers["retry-after"] ?? (fault?.kind === "secondary-limit" ? 60 : undefined);
    const reset = headers["x-ratelimit-reset"];
    if (seconds !== undefined) this.waits.tell(account, now, now + Number(seconds) * 1000);
    else if (reset !== undefined) this.waits.tell(`${account} ${bucket}`, now, Number(reset) * 1000);
  }
}
