import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Edition } from "../../sandbox";
import { filesUnder, ROOT } from "../../scripts/files";

export const RECORDINGS = join(ROOT, ".reports", "exchanges");

export interface Recording {
  edition: Edition;
  method: string;
  /** Absent when the sandbox has no such route. */
  route?: string;
  path: string;
  /** Absent when a test, and not the product, sent the request. */
  sent?: { query: Record<string, string>; body?: unknown };
  status: number;
  reply?: unknown;
}

export function isDocument(body: unknown) {
  return Array.isArray(body) || (typeof body === "object" && body?.constructor === Object);
}

export function* recordings(): Generator<Recording> {
  for (const file of filesUnder(RECORDINGS)) {
    for (const line of readFileSync(join(RECORDINGS, file), "utf8").split("\n")) if (line) yield JSON.parse(line);
  }
}

/** A global set-up: each run of the tests starts a new record. */
export function setup() {
  rmSync(RECORDINGS, { recursive: true, force: true, maxRetries: 3 });
}
