// The engine ends a preview at the first failed check. To report all failures, `charter plan` has the provider return
// them among the inputs instead. In that mode the provider refuses every write.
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
