import { readFileSync } from "node:fs";
import { childrenOf } from "../scripts/process";

const INTERVAL_MS = 40;

/** Follows a process and its descendants through /proc. Returns a function that stops and gives the peak in MB. */
export function watchMemory(root: number): () => number {
  let peak = 0;
  const timer = setInterval(() => (peak = Math.max(peak, kilobytesUnder(root))), INTERVAL_MS);
  return () => {
    clearInterval(timer);
    return peak / 1024;
  };
}

/** The sum of the high-water marks of the processes that are alive. */
function kilobytesUnder(pid: number): number {
  try {
    const own = /^VmHWM:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0;
    return childrenOf(pid).reduce((sum, child) => sum + kilobytesUnder(child), Number(own));
  } catch {
    // It has just ended, or the system has no /proc.
    return 0;
  }
}
