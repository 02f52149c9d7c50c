import { CharterError } from "../../api/errors";
import type { Context } from "../context";
import { identify, type Identity } from "../identity";
import type { Observed } from "../kind";
import { rememberedOwner } from "../locate";
import { secretFields, type State } from "../state";
import type { ResourceHandle } from "../handle";
import { adoption, editedFields, isEdited, renamedFields, revision, underOldName } from "./change";
import type { OwnershipRegistry } from "./ownership";
import { observe } from "./observe";
import { newNameOf, respelledPins, withNewNames } from "./rename";
import { stuckBy, stuckWarning } from "./stuck";
import { applyChange, applyCreate, conflict, ConflictError, PartialWrite, settled, untilClear } from "./write";

export async function update(handle: ResourceHandle, ownership: OwnershipRegistry, stored: State): Promise<State> {
  const { kind, inputs, options, location } = handle;
  const isSettled = stored.drifted.length === 0 && !stored.records.unfinished;
  if (isSettled && editedFields(kind, stored, inputs).length === 0) {
    const records = {
      ...stored.records,
      ownerId: rememberedOwner(handle, stored),
      pins: respelledPins(handle, stored),
    };
    return { ...stored, inputs, options, location, records };
  }
  let context: Context | undefined;
  try {
    const opened = (context = await handle.open(location, stored, { toWrite: true }));
    const names = await namesInvolved(handle, stored, opened);
    return await ownership.exclusively(names, () => write(handle, ownership, stored, opened));
  } catch (failure) {
    const partial = failure instanceof PartialWrite ? failure : undefined;
    const error = await handle.explain(partial?.cause ?? failure, true, context);
    const obstacle = stuckBy(error);
    if (!obstacle || isEdited(kind, stored, inputs)) throw partial ? new PartialWrite(error, partial.state) : error;
    handle.session.onDecision?.({ is: "stuck", reason: handle.redact(obstacle) });
    handle.announce(stuckWarning(obstacle));
    const { memo = stored.records.memo } = context ?? {};
    const records = { ...stored.records, memo, declared: undefined, obstacle: handle.redact(obstacle) };
    return { ...stored, inputs, options, location, records };
  }
}

/** The old and the new identity of a rename. No create may look at either while it is under way. */
async function namesInvolved(handle: ResourceHandle, stored: State, context: Context): Promise<Identity[]> {
  const { kind, inputs } = handle;
  if (renamedFields(kind, inputs, stored.inputs).length === 0) return [];
  return Promise.all([underOldName(kind, inputs, stored.inputs), inputs].map((each) => identify(kind, each, context)));
}

async function write(
  handle: ResourceHandle,
  ownership: OwnershipRegistry,
  stored: State,
  context: Context,
): Promise<State> {
  const { kind, inputs } = handle;
  context.prepareToWrite("confirmed");
  const renamedTo = newNameOf(handle, stored, context);
  // Under a new name an object can be missing from reads, just as a new one can.
  let isNew = renamedTo !== undefined;
  const createdAt = (): number | undefined => (isNew ? Math.round(context.serverTime) : stored.records.createdAt);
  try {
    await untilClear(handle, context, async () => {
      const live = await findTarget(handle, ownership, stored, context);
      if (live) {
        await applyChange(handle, revision(kind, await withNewNames(handle, stored, context), inputs, live), context);
        return;
      }
      // Other resources have been given the old id, and a new one cannot reach them in this run.
      if (kind.idOutput && stored.records.id) throw new CharterError("it is gone. Run `pulumi up --refresh`.");
      // Someone may have recreated it, with another id.
      const successor = context.id && (await kind.find(inputs, context.sibling()));
      if (successor && !handle.adopts) throw conflict();
      if (successor) return applyChange(handle, adoption(kind, inputs, successor), context);
      context.id = undefined;
      isNew = true;
      await applyCreate(handle, context);
    });
  } catch (error) {
    if (!context.wrote) throw error;
    const records = { ...stored.records, renamedTo, createdAt: createdAt() };
    const edited = editedFields(kind, stored, inputs);
    throw new PartialWrite(error, partiallyUpdated(handle, { ...stored, records }, edited, context));
  }
  return settled(handle, context, { createdAt: createdAt(), instance: stored.records.instance });
}

/** The object to change. Under a new name, it must not run into another one, nor be taken from another resource. */
async function findTarget(
  handle: ResourceHandle,
  ownership: OwnershipRegistry,
  stored: State,
  context: Context,
): Promise<Observed | undefined> {
  const { kind, inputs } = handle;
  const before = underOldName(kind, inputs, stored.inputs);
  const source = await observe(kind, before, stored, context);
  const renamed = renamedFields(kind, inputs, stored.inputs);
  if (renamed.length === 0) return source;

  const target = await kind.find(inputs, context.sibling());
  if (target && source && (target.id === undefined || target.id !== source.id)) {
    throw new ConflictError(`another object has that ${renamed.join(" and ")} already. Remove it, or choose another.`);
  }
  if (target) {
    const ours = source ?? (context.wrote || renamed.some((name) => stored.records.pending?.includes(name)));
    if (!ours && !handle.adopts) throw conflict();
    return source ?? target;
  }
  const taken = ownership.isClaimed(await identify(kind, before, context));
  return taken ? undefined : source;
}

/** The old state, with the fields in doubt noted, so that the next `up` writes them whatever the program says by then. */
function partiallyUpdated(handle: ResourceHandle, stored: State, edited: string[], context: Context): State {
  // The engine marks outputs secret by the new inputs, so an old secret that those lack would be stored as plain text.
  const secrets = secretFields(handle.kind, stored.options).filter((name) => handle.inputs[name] === undefined);
  const inputs = Object.fromEntries(Object.entries(stored.inputs).filter(([name]) => !secrets.includes(name)));
  const pending = [...new Set(edited)];
  return {
    ...stored,
    inputs,
    drifted: [...new Set([...stored.drifted, ...pending])].sort(),
    records: {
      ...stored.records,
      id: context.id,
      writtenAt: Math.round(context.serverTime),
      memo: context.memo,
      pending,
    },
    outputs: context.outputs,
  };
}
