import { format } from "node:util";
import type { Secrets } from "../api/masking";

/** Masks secrets in everything written through `console`. A result that is meant to hold a secret is written to the stream itself. */
export function maskConsole(secrets: Secrets): void {
  for (const method of ["log", "info", "warn", "error", "debug"] as const) {
    const print = console[method].bind(console);
    console[method] = (...parts: unknown[]) => print(secrets.mask(format(...parts)));
  }
}
