import { ApiError, CharterError } from "../../api/errors";
import { printable } from "../../api/text";
import { managedValue, mismatched, nodeOf } from "../compare";
import type { Context } from "../context";
import { differences, type Difference } from "../differences";
import type { Props } from "../fields";
import { withIgnoredFrom } from "../ignored";
import { describeFailure } from "../inputs";
import type { Change } from "../kind";
import { formatPath } from "../paths";
import { notApplicable } from "../refusal";
import { requireReferences } from "../resolver";
import type { Records, State } from "../state";
import type { ResourceHandle } from "../handle";

const MAX_ATTEMPTS = 3;

/** A failure after which the server may hold part of the change. `state` records what is known. */
export class PartialWrite extends Error {
  constructor(
    override readonly cause: unknown,
    readonly state: State,
  ) {
    super("A write was partially completed");
  }
}

export async function applyChange(handle: ResourceHandle, change: Change, context: Context): Promise<void> {
  const { kind } = handle;
  const inputs = change.previous ? withLiveIgnored(handle, change) : handle.inputs;
  handle.session.onDecision?.({ is: change.previous ? "change" : "adopt", change });
  const refusal = kind.guard?.refuse(inputs, change);
  if (refusal) throw notApplicable(describeFailure(refusal));
  context.id = change.live.id ?? context.id;
  if (change.changed.size === 0) return;
  await requireReferences(kind, inputs, context, (name) => change.changed.has(name));
  await kind.update(inputs, change, context);
  requireConfirmed(handle, inputs, context, (name) => change.changed.has(name));
}

/** An update writes a field as a whole, so the ignored paths inside it get the values that the server has now. */
function withLiveIgnored({ kind, inputs, options }: ResourceHandle, { live }: Change): Props {
  return withIgnoredFrom(kind, options, inputs, (field) =>
    managedValue(field, inputs[field.name], live.values[field.name], live.unchecked),
  );
}

export async function applyCreate(handle: ResourceHandle, context: Context): Promise<void> {
  handle.session.onDecision?.({ is: "create" });
  await requireReferences(handle.kind, handle.inputs, context, () => true);
  await handle.kind.create(handle.inputs, context);
  requireConfirmed(handle, handle.inputs, context, () => true);
}

/** A server can answer with success and still drop or replace a value. */
function requireConfirmed(
  { kind }: ResourceHandle,
  sent: Props,
  context: Context,
  wasSent: (name: string) => boolean,
): void {
  const { confirmed, unconfirmed } = context;
  const contradicted = mismatched(kind, sent, confirmed, unconfirmed).filter(wasSent);
  if (contradicted.length === 0) return;
  const problems = kind.fields
    .filter(({ name }) => contradicted.includes(name))
    .flatMap((field) => {
      const { name } = field;
      const secret = context.isSecret(name);
      const kept = managedValue(field, sent[name], confirmed[name], unconfirmed);
      const found = differences(nodeOf(field), sent[name], kept, { path: [name], secret });
      return found.map((difference) => describeContradiction(difference, secret));
    });
  throw new CharterError(`${problems.join("; ")}. Declare a value that this server keeps.`);
}

function describeContradiction({ path, after }: Difference, secret: boolean): string {
  const text = after === undefined || after === null ? "" : JSON.stringify(after);
  // Anything but a short word may be very long, or hold a credential.
  const kept = !secret && /^"?[\w.-]{1,20}"?$/.test(text) ? text : "another value";
  const told = after === undefined ? "no value" : kept;
  return `${printable(formatPath(path))}: the server accepted the request, but has ${told}`;
}

/** Runs `step`, which reads and then writes. After a write with no clear answer it runs again, on fresh reads. */
export async function untilClear(handle: ResourceHandle, context: Context, step: () => Promise<void>): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      await step();
      return;
    } catch (error) {
      if (attempt === MAX_ATTEMPTS || handle.kind.nature === "action" || !mayHaveLanded(error, attempt)) throw error;
    }
    await context.clock.sleep(1000 * attempt);
    context.prepareToWrite("fresh");
  }
}

function mayHaveLanded(error: unknown, attempt: number): boolean {
  if (!(error instanceof ApiError)) return false;
  // A read can be stale: a retry that is refused as a duplicate shows that the first attempt took effect.
  return error.unclear || (attempt > 1 && (error.status === 409 || error.status === 422));
}

export type Birth = Pick<Records, "createdAt" | "instance">;

/** The state after a write that went through. */
export function settled(handle: ResourceHandle, context: Context, { createdAt, instance }: Birth): State {
  const { inputs, options, location } = handle;
  const writtenAt = Math.round(context.serverTime);
  const records = { ...handle.idsIn(context), id: context.id, instance, createdAt, writtenAt, memo: context.memo };
  return { inputs, options, location, records, drifted: [], outputs: context.outputs };
}

/** Another object has the name that the resource wants. */
export class ConflictError extends CharterError {}

export function conflict(): CharterError {
  return new ConflictError(
    "it exists already, and was left as it is. If you renamed this resource in the program, give its old name in the " +
      "`aliases` option. To take over an existing object, set `adopt: true`.",
  );
}
