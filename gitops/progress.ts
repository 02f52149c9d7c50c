import { knownSecrets } from "../api/masking";

/** How far the current phase of the work is. */
export interface ProgressEvent {
  /** Such as `Checking resources`. */
  phase: string;
  done: number;
  /** 0 if it is not known. */
  total: number;
}

export interface Callbacks {
  /** Called when a phase starts, and after each of its steps. */
  onProgress?: (event: ProgressEvent) => void;
  /** Receives what the command writes to standard error, such as a wait for the rate limit. */
  onMessage?: (message: string) => void;
}

/** Reports to the caller's callbacks, with secrets masked. */
export class Progress {
  private event: ProgressEvent = { phase: "", done: 0, total: 0 };

  constructor(private readonly callbacks: Callbacks = {}) {}

  start(phase: string, total = 0): void {
    this.report({ phase: knownSecrets().mask(phase), done: 0, total });
  }

  tick(steps = 1): void {
    this.report({ ...this.event, done: this.event.done + steps });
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
