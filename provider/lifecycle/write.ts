import { ApiError, CharterError } from "../../api/errors";
import { mismatched } from "../compare";
import type { Context } from "../context";
import { describeFailure } from "../inputs";
import type { Change } from "../kind";
import { notApplicable } from "../refusal";
import type { Records, State } from "../state";
import type { ResourceHandle } from "../handle";

const MAX_ATTEMPTS = 3;

/** A failure after which the server may hold part of the change. `state` records what is known. */
export class PartialWrite extends Error {
  constructor(
    override readonly cause: unknown,
    readonly state: State,
  ) {
    super("A write got half way");
  }
}

export async function applyChange(handle: ResourceHandle, change: Change, context: Context): Promise<void> {
  const { kind, inputs } = handle;
  handle.session.onDecision?.({ is: change.previous ? "change" : "adopt", change });
  const refusal = kind.guard?.refuse(inputs, change);
  if (refusal) throw notApplicable(describeFailure(refusal));
  context.id = change.live.id ?? context.id;
  if (change.changed.size === 0) return;
  await kind.update(inputs, change, context);
  requireAsAsked(handle, context, (name) => change.changed.has(name));
}

export async function applyCreate(handle: ResourceHandle, context: Context): Promise<void> {
  handle.session.onDecision?.({ is: "create" });
  await handle.kind.create(handle.inputs, context);
  requireAsAsked(handle, context, () => true);
}

/** A server can answer with success and still drop or replace a value. */
function requireAsAsked({ kind, inputs }: ResourceHandle, context: Context, wasSent: (name: string) => boolean): void {
  const contradicted = mismatched(kind, inputs, context.confirmed).filter(wasSent);
  if (contradicted.length === 0) return;
  const describe = (name: string): string => {
    const value = context.confirmed[name];
    // Longer values may be long indeed, or hold a credential.
    const isWord = value !== null && /^"?[\w.-]{1,20}"?$/.test(JSON.stringify(value));
    const kept = isWord && !context.isSecret(name) ? JSON.stringify(value) : "another value";
    return `${name}: the server accepted the request, but has ${kept}`;
  };
  throw new CharterError(`${contradicted.map(describe).join("; ")}. Declare a value that this server keeps.`);
}

/** Runs `step`, which looks and then writes. After a write with no clear answer it runs again, on fresh reads. */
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
  // A look can be stale: a repeat that is refused as a duplicate shows that the first try did land.
  return error.unclear || (attempt > 1 && (error.status === 409 || error.status === 422));
}

export type Birth = Pick<Records, "createdAt" | "instance">;

/** The state after a write that went through. */
export function settled(handle: ResourceHandle, context: Context, { createdAt, instance }: Birth): State {
  const { inputs, options, location } = handle;
  const records = { ...handle.idsIn(context), id: context.id, instance, createdAt, memo: context.memo };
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
