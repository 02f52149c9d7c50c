/** Sandbox time, in epoch milliseconds. It starts at the real time and only moves forward. */
export class Clock {
  private readonly started = Date.now();
  private ahead = 0;

  constructor(private readonly scale: number) {}

  now(): number {
    return Math.floor(this.started + (Date.now() - this.started) * this.scale + this.ahead);
  }

  advance(ms: number): void {
    if (!Number.isFinite(ms) || ms < 0) throw new Error(`The sandbox clock cannot advance by ${ms} ms.`);
    this.ahead += ms;
  }
}

/** The API's stamps have a resolution of one second. */
export function timestamp(ms: number): string {
  return new Date(ms).toISOString().replace(/\.\d+Z$/, "Z");
}
