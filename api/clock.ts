import { setTimeout as delay } from "node:timers/promises";

export interface Clock {
  now(): number;
  sleep(milliseconds: number, signal?: AbortSignal): Promise<void>;
}

/** The system's clock, or one that runs `scale` times faster to keep up with a sandbox that does. */
export function createClock(scale = 1): Clock {
  const start = Date.now();
  return {
    now: () => start + (Date.now() - start) * scale,
    sleep: (milliseconds, signal) => delay(Math.ceil(milliseconds / scale), undefined, { signal }),
  };
}
