import { knownSecrets } from "../api/masking";

/** How far the current phase of the work is. */
export interface ProgressEvent {
  /** Such as `Checking resources`. */
  phase: string;
  done: number;
  /** 0 if it is not known. */
  total: number;
  /** In a long read, once it can be estimated. It includes waits for the quota. */
  secondsLeft?: number;
}

export interface Callbacks {
  /** Called when a phase starts, and after each of its steps. */
  onProgress?: (event: ProgressEvent) => void;
  /** Receives what the command writes to standard error, such as a wait for the rate limit. */
  onMessage?: (message: string) => void;
}

export function describeDuration(seconds: number): string {
  if (seconds < 60) return `${Math.ceil(seconds)} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** Reports to the caller's callbacks, with secrets masked. */
export class Progress {
  /** Gives the seconds that are left after a step. */
  estimate: ((event: ProgressEvent) => number | undefined) | undefined;
  private event: ProgressEvent = { phase: "", done: 0, total: 0 };

  constructor(private readonly callbacks: Callbacks = {}) {}

  start(phase: string, total = 0): void {
    this.report({ phase: knownSecrets().mask(phase), done: 0, total });
  }

  tick(steps = 1): void {
    const { phase, done, total } = this.event;
    const event = { phase, done: done + steps, total };
    const secondsLeft = this.estimate?.(event);
    this.report(secondsLeft === undefined ? event : { ...event, secondsLeft });
  }

  /** Can be passed as a session's `announce`. */
  readonly announce = (message: string): void => {
    this.callbacks.onMessage?.(knownSecrets().mask(message));
  };

  private report(event: ProgressEvent): void {
    this.event = event;
    this.callbacks.onProgress?.(event);
  }
}
