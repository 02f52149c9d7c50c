import type { Callbacks } from "../gitops/progress";
import { withFlagNames } from "./flags";
import { ProgressLine } from "./progress";

/** Calls the library for a command: progress and messages go to standard error, and messages name flags. */
export async function inTerminal<T>(work: (callbacks: Callbacks, line: ProgressLine) => Promise<T>): Promise<T> {
  const line = new ProgressLine();
  const callbacks: Callbacks = { onProgress: (event) => line.update(event), onMessage: (text) => line.print(text) };
  try {
    return await withFlagNames(() => work(callbacks, line));
  } finally {
    line.clear();
  }
}
