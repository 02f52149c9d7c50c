import { randomBytes } from "node:crypto";
import { CharterError } from "../../api/errors";
import { remoteFields } from "../compare";
import type { Context } from "../context";
import type { Identity } from "../identity";
import type { State } from "../state";
import type { ResourceHandle } from "../handle";
import { adoption } from "./change";
import type { OwnershipRegistry } from "./ownership";
import { applyChange, applyCreate, conflict, PartialWrite, settled, untilClear, type Birth } from "./write";

export async function create(handle: ResourceHandle, ownership: OwnershipRegistry): Promise<State> {
  const context = await handle.open(handle.location, undefined, { toWrite: true });
  if (handle.kind.nature === "action") return createOrAdopt(handle, ownership, context);
  // Catches duplicates that only the server can reveal, such as one resource that uses a name and another that uses the
  // id.
  const identity = await handle.identity(context);
  if ((await ownership.hasRival(handle, identity)) || !ownership.claim(identity)) throw duplicate();
  try {
    // A concurrent rename may be about to free this name.
    return await ownership.exclusively([identity], () => createOrAdopt(handle, ownership, context, identity));
  } catch (error) {
    if (!context.wrote) ownership.unclaim(identity);
    throw error;
  }
}

async function createOrAdopt(
  handle: ResourceHandle,
  ownership: OwnershipRegistry,
  context: Context,
  identity?: Identity,
): Promise<State> {
  const { kind, inputs } = handle;
  context.prepareToWrite("listed");
  let made = false;
  const creation = (): Birth => ({
    // Dated afterwards, as the write may have waited for a rate limit.
    createdAt: made ? Math.round(context.serverTime) : undefined,
    instance: context.id && randomBytes(4).toString("hex"),
  });
  try {
    await untilClear(handle, context, async () => {
      const live = await kind.find(inputs, context);
      if (!live) {
        made = true;
        await applyCreate(handle, context);
        return;
      }
      const ours = made || ownership.spared.has(identity?.key ?? "");
      if (!ours && !handle.adopts) throw conflict();
      if (live.id && (await ownership.hasRival(handle, await handle.identity(context, live.id)))) throw duplicate();
      await applyChange(handle, adoption(kind, inputs, live), context);
    });
  } catch (failure) {
    const error = await handle.explain(failure, true, context);
    throw context.wrote ? new PartialWrite(error, unfinished(handle, context, creation())) : error;
  }
  const state = settled(handle, context, creation());
  ownership.hold(handle, state);
  return state;
}

export class DuplicateError extends CharterError {}

function duplicate(): CharterError {
  return new DuplicateError("another resource of this program manages the same object. Remove one of the two.");
}

/** The state of a partially completed create. Every field counts as drifted, so the next `up` finishes it. */
function unfinished(handle: ResourceHandle, context: Context, creation: Birth): State {
  const state = settled(handle, context, creation);
  const drifted = remoteFields(handle.kind)
    .filter(({ name, identity }) => !identity && handle.inputs[name] !== undefined)
    .map(({ name }) => name);
  return { ...state, drifted, records: { ...state.records, unfinished: true } };
}
