import { CharterError } from "../api/errors";
import { obstacleIn } from "../provider/refusal";

export type Result<Value> = { value: Value } | { unknown: string } | { unavailable: string };

/** Something that may cost requests, and is read only once a rule has asked for it. */
export class Deferred<Value = unknown> {
  result?: Result<Value>;

  constructor(private readonly read: () => Promise<Value>) {}

  async load(): Promise<void> {
    try {
      this.result = { value: await this.read() };
    } catch (error) {
      if (!(error instanceof CharterError)) throw error;
      const obstacle = obstacleIn(error);
      this.result = obstacle ? { unavailable: obstacle } : { unknown: error.message };
    }
  }
}

export function deferAll(lookups: Record<string, () => Promise<unknown>> = {}): Map<string, Deferred> {
  return new Map(Object.entries(lookups).map(([name, read]) => [name, new Deferred(read)]));
}
