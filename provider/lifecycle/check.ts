import { CharterError } from "../../api/errors";
import { differing, hasUnknown } from "../compare";
import { SERIAL_INPUT } from "../declarations";
import { derive } from "../derived";
import { defersFailures, FAILURES_INPUT } from "../deferral";
import type { Props } from "../fields";
import { isIgnored, withIgnoredFrom } from "../ignored";
import { describeFailure, parseInputs } from "../inputs";
import type { Failure, Kind } from "../kind";
import type { Session } from "../session";
import { compact, inputsOf, optionsOf, type Options } from "../state";
import { ResourceHandle, textsIn } from "../handle";
import { adoption, revision, underOldName } from "./change";
import type { OwnershipRegistry } from "./ownership";

/** The hidden input in which a refresh names the inputs that it has replaced by live values. */
export const DRIFTED_INPUT = "__drifted";

export interface CheckResult {
  inputs: Props;
  failures: { property: string; reason: string }[];
}

export async function check(
  session: Session,
  ownership: OwnershipRegistry,
  kind: Kind,
  olds: Props,
  news: Props,
): Promise<CheckResult> {
  const options = optionsOf(news);
  const { inputs: parsed, failures } = parseInputs(kind.fields, kind.constraints ?? [], news);
  const inputs = withOldIgnored(kind, options, parsed, olds);
  for (const { name, setByIgnoring } of kind.fields) {
    if (setByIgnoring?.some((other) => isIgnored(options, other))) inputs[name] = true;
  }
  if (failures.length === 0) failures.push(...(await derive(kind, inputs, olds, options, session)));
  const handle = new ResourceHandle(session, kind, inputs, options);
  if (failures.length === 0) {
    ownership.declare(handle);
    if (Object.keys(olds).length === 0 && handle.declaredKey !== undefined) ownership.names.note(handle, "new");
    const serial = news[SERIAL_INPUT];
    if (typeof serial === "number" && handle.declaredKey !== undefined) ownership.checked.add(serial);
    if (kind.crossCheck && handle.declaredKey !== undefined) {
      const { server, org } = handle.location;
      failures.push(...session.program.crossCheck(kind, [server, org], inputs));
    }
    failures.push(...(await refusals(handle, olds)));
  }
  if (failures.length > 0 && defersFailures(session.runtime.env)) {
    return { inputs: { [FAILURES_INPUT]: failures.map(describeFailure) }, failures: [] };
  }
  return {
    inputs: compact({ ...inputs, ...options }),
    // The engine prints the value of a property that a failure names, and a misplaced value may be a secret.
    failures: failures.map((failure) => ({ property: "", reason: describeFailure(failure) })),
  };
}

/** Does for paths inside an input what the engine does for whole inputs in `ignoreChanges`. */
function withOldIgnored(kind: Kind, options: Options, inputs: Props, olds: Props): Props {
  // The engine marks the result secret by the new inputs, so an old value that the user masked could become plain text.
  const { __masked = [] } = optionsOf(olds);
  const fields = kind.fields.filter(({ name, holdsSecret }) => holdsSecret || !__masked.includes(name));
  return withIgnoredFrom({ fields }, options, inputs, ({ name }) => olds[name]);
}

/** Asks the kind's guard early, so that a change that would lose something fails at preview. */
async function refusals(handle: ResourceHandle, olds: Props): Promise<Failure[]> {
  const { kind, inputs } = handle;
  const { guard } = kind;
  if (!guard || hasUnknown(inputs)) return [];
  // Drift is no change that the program makes. Where it cannot be repaired, the update says so and the run goes on.
  const repaired = Object.fromEntries(textsIn(olds[DRIFTED_INPUT]).map((name) => [name, inputs[name]]));
  const previous = Object.keys(olds).length > 0 ? inputsOf(kind, { ...olds, ...repaired }) : undefined;
  const changes = previous ? differing(kind.fields, previous, inputs) : [];
  if (!(previous ? guard.fields.some((name) => changes.includes(name)) : handle.adopts)) return [];
  try {
    const context = await handle.open();
    context.look = "listed";
    const live = await kind.find(previous ? underOldName(kind, inputs, previous) : inputs, context);
    if (!live) return [];
    const stored = previous && { inputs: previous, records: {}, drifted: [] };
    const change = stored ? revision(kind, stored, inputs, live) : adoption(kind, inputs, live);
    return [guard.refuse(inputs, change) || []].flat();
  } catch (error) {
    // A preview may run with a credential that cannot read. The guard is asked again before the write.
    if (error instanceof CharterError) return [];
    throw error;
  }
}
