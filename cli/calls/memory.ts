import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

/** Keeps a download small. These settings hold for a whole process, so only the command makes them. */
export function spareMemory(): void {
  // To optimize the WebAssembly HTTP parser takes 35 MB.
  setFlagsFromString("--no-wasm-dynamic-tiering --no-wasm-tier-up --expose-gc");
  globalThis.gc ??= runInNewContext("gc") as typeof gc;
}
