// The engine ends a preview at the first failed check. So that `charter plan` can report them all, it asks for failures to
// be handed back among the inputs. A provider that is asked so writes nothing at all.
import { CharterError } from "../api/errors";
import type { Environment } from "../api/settings";

export const DEFER_VARIABLE = "CHARTER_DEFER_FAILURES";

/** The hidden input that holds the reasons, in place of all other inputs. */
export const FAILURES_INPUT = "__failures";

export function defersFailures(env: Environment): boolean {
  return env[DEFER_VARIABLE] === "true";
}

export function requireNoDeferral(env: Environment): void {
  if (!defersFailures(env)) return;
  throw new CharterError(`${DEFER_VARIABLE} is only for the preview of \`charter plan\`. Unset it.`);
}
