// A listing of the organization pays off for a whole stack. A run that looks at a few objects asks for each directly.
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Environment } from "../api/settings";
import { defersFailures } from "./deferral";
import type { SharedReads } from "./shared";

/** Tells the provider, in the preview of `charter plan --refresh changed`. */
export const SPARING_VARIABLE = "CHARTER_SPARE_READS";

/** With more objects of one sort, their listing is likely to cost less. */
const FEW = 10;

/** Only a run that cannot write may spare reads, as it is the listings that keep track of a run's own writes. */
export function sparesReads(env: Environment): boolean {
  return env[SPARING_VARIABLE] === "true" && defersFailures(env);
}

/** Whether to read an object by itself, in place of its listing. It waits for the others that ask at the same time. */
export async function isAmongFew(reads: SharedReads, listing: string, key: string | number): Promise<boolean> {
  if (!reads.isSparing) return false;
  const asked = await reads.read(`asked of ${listing}`.toLowerCase(), () => Promise.resolve(new Set<string>()));
  asked.add(String(key).toLowerCase());
  await nextTurn();
  return asked.size <= FEW;
}
