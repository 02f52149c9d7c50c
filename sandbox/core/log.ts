import type { Headers } from "./reply";

export interface LoggedRequest {
  method: string;
  /** As it was sent, without prefix or query. */
  path: string;
  query: Record<string, string>;
  /** The pattern that matched, as OpenAPI writes it. */
  route: string | undefined;
  headers: Headers;
  /** Parsed if it is JSON. */
  body: unknown;
  /** False for a GET and for a GraphQL query. */
  isWrite: boolean;
  /** 0 while there is no reply, and for good if a fault withheld it. */
  status: number;
  /** The sandbox time of its arrival. */
  at: number;
  /** What it took from the primary rate limit. */
  cost: number;
  /** The kind of fault that hit it. */
  fault?: string;
  /** Set if it arrived while its caller had to wait: the real milliseconds since the caller was told. */
  sinceToldToWaitMs?: number;
}

export interface Exchange {
  request: LoggedRequest;
  reply: { status: number; headers: Headers; body: unknown };
}

export function parseIfJson(text: string): unknown {
  try {
    return text === "" ? undefined : JSON.parse(text);
  } catch {
    return text;
  }
}

/** Remembers who was told to wait, so that the log can show who did not. */
export class Waits {
  private readonly waits = new Map<string, { toldAt: number; until: number }>();

  tell(who: string, now: number, until: number): void {
    const running = this.running(who, now);
    this.waits.set(who, { toldAt: running?.toldAt ?? performance.now(), until: Math.max(until, running?.until ?? 0) });
  }

  sinceTold(who: string, now: number): number | undefined {
    const running = this.running(who, now);
    return running && performance.now() - running.toldAt;
  }

  reset(): void {
    this.waits.clear();
  }

  private running(who: string, now: number): { toldAt: number; until: number } | undefined {
    const wait = this.waits.get(who);
    return wait && now < wait.until ? wait : undefined;
  }
}
