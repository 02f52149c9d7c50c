import { CharterError } from "../api/errors";
import { hasUnknown, UNKNOWN } from "./compare";
import type { Props } from "./fields";
import { isIgnored } from "./ignored";
import type { Failure, Kind } from "./kind";
import type { Session } from "./session";
import type { Options } from "./state";

/** Fills in the inputs that are computed from others. */
export async function derive(
  kind: Kind,
  inputs: Props,
  olds: Props,
  options: Options,
  session: Session,
): Promise<Failure[]> {
  const failures: Failure[] = [];
  for (const { name, derived } of kind.fields) {
    if (!derived) continue;
    const origin = inputs[derived.from];
    const keepsOldValue = olds[name] !== undefined && [name, derived.from].some((each) => isIgnored(options, each));
    try {
      if (origin === undefined) Reflect.deleteProperty(inputs, name);
      else if (hasUnknown(origin)) inputs[name] = UNKNOWN;
      else inputs[name] = keepsOldValue ? olds[name] : await derived.compute(origin as never, session.projectFolder);
    } catch (error) {
      if (!(error instanceof CharterError)) throw error;
      failures.push({ field: derived.from, reason: error.message });
    }
  }
  return failures;
}
