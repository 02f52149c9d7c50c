import { z } from "zod";
import { CharterError, messageOf } from "../api/errors";
import { redact } from "../api/masking";
import { MASK, printable } from "../api/text";
import { holdsCredential } from "../provider/credential-like";
import type { Props } from "../provider/fields";
import type { Deferred } from "./deferred";
import type { Target } from "./objects";
import type { ActiveRule } from "./policy";
import { Reading } from "./reading";

export type Outcome =
  | { status: "passed" }
  | { status: "broken"; message?: string; read: Props; extent?: Record<string, number> }
  /** With `pending`, the rule has asked for something that is not loaded yet. */
  | { status: "not checked"; reason: string; pending?: Deferred[] }
  /** It neither passes nor fails. There is a `reason` where the edition or plan lacks what the rule asks for. */
  | { status: "not applicable"; reason?: string };

const EXTENT = z.record(z.string(), z.number()).optional();

/** Runs one rule on one object. If the rule reads an unknown value, its result is ignored, even if it catches the error. */
export function checkOne(rule: ActiveRule, target: Target, now: number): Outcome {
  const settled = target.outcomes?.get(rule);
  if (settled) return settled;
  if (rule.applies && !rule.sparesNothing) {
    const { verdict, reading } = call(rule, rule.applies, target, now);
    const interrupted = interruptionOf(reading);
    if (interrupted) return interrupted;
    // An object of which it cannot be told is not spared.
    if (!verdict && reading.doubt === undefined) return { status: "not applicable" };
  }

  const { verdict, reading } = call(rule, rule.check, target, now);
  const interrupted = interruptionOf(reading);
  if (interrupted) return interrupted;
  if (target.onlyFor?.every((name) => !reading.read.has(name))) return { status: "not applicable" };
  if (reading.doubt !== undefined) return { status: "not checked", reason: reading.doubt };
  if (verdict === undefined || verdict === null || verdict === false || verdict === "") return { status: "passed" };
  if (verdict === true || typeof verdict === "string") {
    const said = verdict === true ? undefined : verdict;
    const fields = { ...target.fields, ...reading.lookedUp };
    const read = Object.fromEntries([...reading.read].map((name) => [name, fields[name]]));
    const extent = rule.extent && call(rule, rule.extent, target, now).verdict;
    return {
      status: "broken",
      message: said && rule.custom ? withoutSecrets(said, reading) : said,
      read,
      extent: typeof extent === "number" ? { whole: extent } : EXTENT.safeParse(extent).data,
    };
  }
  const what = `its check must return a sentence, true, false or nothing, not a value of type ${typeof verdict}.`;
  throw ruleError(rule, target, what);
}

function interruptionOf({ pending, unavailable, isWithheld, doubt = "" }: Reading): Outcome | undefined {
  if (isWithheld) return { status: "not applicable" };
  if (pending.size > 0) return { status: "not checked", reason: doubt, pending: [...pending] };
  return unavailable === undefined ? undefined : { status: "not applicable", reason: unavailable };
}

function call(
  rule: ActiveRule,
  code: (object: never, context: never) => unknown,
  target: Target,
  now: number,
): { verdict: unknown; reading: Reading } {
  const reading = new Reading(target);
  const { known, related, repositoryNamed } = reading;
  const context = { now, options: rule.options, known, related, repositoryNamed };
  let verdict: unknown;
  try {
    verdict = code.call(rule, reading.objectOf(target), context as never);
  } catch (error) {
    const isCutShort = reading.isWithheld || (reading.doubt ?? reading.unavailable) !== undefined;
    if (!isCutShort) throw ruleError(rule, target, withoutSecrets(messageOf(error), reading));
  }
  if (verdict instanceof Promise) {
    verdict.catch(() => undefined);
    throw ruleError(rule, target, "its check must not be async.");
  }
  return { verdict, reading };
}

function ruleError({ id }: ActiveRule, { label }: Target, what: string): CharterError {
  return new CharterError(printable(`the rule ${id} failed on ${label}: ${what}`));
}

function withoutSecrets(text: string, { secrets }: Reading): string {
  const rest = redact(text, secrets);
  return holdsCredential(rest) ? `${MASK} (masked, as the text holds a credential)` : rest;
}
