import { knownSecrets } from "../api/masking";
import { printable } from "../api/text";

const REDRAW_EVERY = 100;
const CLEAR_LINE = "\r\x1b[2K";

type Terminal = Pick<NodeJS.WriteStream, "isTTY" | "columns"> & { write(text: string): unknown };

/** One line on a terminal that says how far the work is. In a pipe it prints nothing. */
export class Progress {
  private label = "";
  private total = 0;
  private count = 0;
  private drawnAt = 0;
  private visible = false;

  constructor(private readonly stream: Terminal = process.stderr) {}

  /** Begins a phase. Without a `total`, it shows the label and what is done. */
  start(label: string, total = 0): void {
    this.label = knownSecrets().mask(label);
    this.total = total;
    this.count = 0;
    this.draw();
  }

  tick(steps = 1): void {
    this.count += steps;
    if (Date.now() - this.drawnAt >= REDRAW_EVERY) this.draw();
  }

  /** A message that stays, and that a pipe gets too. Fit for a session's `announce`. */
  readonly announce = (message: string): void => {
    const { visible } = this;
    this.stop();
    this.stream.write(`${knownSecrets().mask(message)}\n`);
    if (visible) this.draw();
  };

  stop(): void {
    if (this.visible) this.stream.write(CLEAR_LINE);
    this.visible = false;
  }

  private draw(): void {
    if (!this.stream.isTTY || process.env.TERM === "dumb") return;
    const done = this.total > 0 ? ` ${this.count}/${this.total}` : this.count > 0 ? ` ${this.count}` : "";
    // A line that wraps cannot be cleared.
    this.stream.write(CLEAR_LINE + printable(`${this.label}...${done}`).slice(0, (this.stream.columns || 80) - 1));
    this.drawnAt = Date.now();
    this.visible = true;
  }
}

/** Runs `work`, and clears the line however it ends. */
export async function withProgress<T>(work: (progress: Progress) => Promise<T>): Promise<T> {
  const progress = new Progress();
  try {
    return await work(progress);
  } finally {
    progress.stop();
  }
}
