// These settings hold for a whole process, so only the command makes them.
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

/** The HTTP parser is WebAssembly. Optimizing it takes 35 MB, and more time than a command wins back. */
export function skipWasmOptimizer(): void {
  setFlagsFromString("--no-wasm-dynamic-tiering --no-wasm-tier-up");
}

/** Lets a download collect its spent buffers as it goes. */
export function exposeCollector(): void {
  setFlagsFromString("--expose-gc");
  globalThis.gc ??= runInNewContext("gc") as typeof gc;
}
