import { printable } from "../api/text";
import { describeDuration, type ProgressEvent } from "../gitops/progress";

const REDRAW_EVERY = 100;
const CLEAR_LINE = "\r\x1b[2K";

/** One line on a terminal that says how far the work is. In a pipe it prints nothing. */
export class ProgressLine {
  private shown: ProgressEvent | undefined;
  private drawnAt = 0;

  update(event: ProgressEvent): void {
    if (event.done === 0 || Date.now() - this.drawnAt >= REDRAW_EVERY) this.draw(event);
  }

  /** Prints a permanent line, also when standard error is a pipe. */
  print(message: string): void {
    const { shown } = this;
    this.clear();
    process.stderr.write(`${message}\n`);
    if (shown) this.draw(shown);
  }

  clear(): void {
    if (this.shown) process.stderr.write(CLEAR_LINE);
    this.shown = undefined;
  }

  private draw(event: ProgressEvent): void {
    const { stderr, env } = process;
    if (!stderr.isTTY || env.TERM === "dumb") return;
    const { phase, done, total, secondsLeft } = event;
    const count = total > 0 ? ` ${done}/${total}` : done > 0 ? ` ${done}` : "";
    const left = secondsLeft ? `, about ${describeDuration(secondsLeft)} left` : "";
    // A line that wraps cannot be cleared.
    stderr.write(CLEAR_LINE + printable(`${phase}...${count}${left}`).slice(0, (stderr.columns || 80) - 1));
    this.drawnAt = Date.now();
    this.shown = event;
  }
}
