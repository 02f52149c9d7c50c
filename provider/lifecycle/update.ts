import { CharterError } from "../../api/errors";
import type { Context } from "../context";
import { identify, type Identity } from "../identity";
import type { Observed } from "../kind";
import { rememberedOwner } from "../locate";
import { secretFields, type State } from "../state";
import type { Subject } from "../subject";
import { adoption, editedFields, isEdited, renamedFields, revision, underOldName } from "./change";
import type { Ledger } from "./ledger";
import { observe } from "./observe";
import { newNameOf } from "./rename";
import { stuckBy, stuckWarning } from "./stuck";
import { applyChange, applyCreate, conflict, ConflictError, PartialWrite, settled, untilClear } from "./write";

export async function update(subject: Subject, ledger: Ledger, stored: State): Promise<State> {
  const { kind, inputs, options, place } = subject;
  const isSettled = stored.drifted.length === 0 && !stored.records.unfinished;
  if (isSettled && editedFields(kind, stored, inputs).length === 0) {
    const records = { ...stored.records, ownerId: rememberedOwner(subject, stored) };
    return { ...stored, inputs, options, place, records };
  }
  let context: Context | undefined;
  try {
    const opened = (context = await subject.open(place, stored, { toWrite: true }));
    const names = await namesInvolved(subject, stored, opened);
    return await ledger.exclusively(names, () => write(subject, ledger, stored, opened));
  } catch (failure) {
    const partial = failure instanceof PartialWrite ? failure : undefined;
    const error = await subject.explain(partial?.cause ?? failure, true, context);
    const obstacle = stuckBy(error);
    if (!obstacle || isEdited(kind, stored, inputs)) throw partial ? new PartialWrite(error, partial.state) : error;
    subject.session.onDecision?.({ is: "stuck", reason: subject.redact(obstacle) });
    subject.announce(stuckWarning(obstacle));
    const { memo = stored.records.memo } = context ?? {};
    const records = { ...stored.records, memo, declared: undefined, obstacle: subject.redact(obstacle) };
    return { ...stored, inputs, options, place, records };
  }
}

/** The old and the new identity of a rename. No create may look at either while it is under way. */
async function namesInvolved(subject: Subject, stored: State, context: Context): Promise<Identity[]> {
  const { kind, inputs } = subject;
  if (renamedFields(kind, inputs, stored.inputs).length === 0) return [];
  return Promise.all([underOldName(kind, inputs, stored.inputs), inputs].map((each) => identify(kind, each, context)));
}

async function write(subject: Subject, ledger: Ledger, stored: State, context: Context): Promise<State> {
  const { kind, inputs } = subject;
  context.prepareToWrite("confirmed");
  const renamedTo = newNameOf(subject, stored, context);
  // Under a new name an object can be missing from reads, just as a new one can.
  let isNew = renamedTo !== undefined;
  const createdAt = (): number | undefined => (isNew ? Math.round(context.serverTime) : stored.records.createdAt);
  try {
    await untilClear(subject, context, async () => {
      const live = await locate(subject, ledger, stored, context);
      if (live) {
        await applyChange(subject, revision(kind, stored, inputs, live), context);
        return;
      }
      // Other resources have been given the old id, and a new one cannot reach them in this run.
      if (kind.idOutput && stored.records.id) throw new CharterError("it is gone. Run `pulumi up --refresh`.");
      // Someone may have made it anew, under another id.
      const successor = context.id && (await kind.find(inputs, context.sibling()));
      if (successor && !subject.adopts) throw conflict();
      if (successor) return applyChange(subject, adoption(kind, inputs, successor), context);
      context.id = undefined;
      isNew = true;
      await applyCreate(subject, context);
    });
  } catch (error) {
    if (!context.wrote) throw error;
    const records = { ...stored.records, renamedTo, createdAt: createdAt() };
    const edited = editedFields(kind, stored, inputs);
    throw new PartialWrite(error, halfWay(subject, { ...stored, records }, edited, context));
  }
  return settled(subject, context, { createdAt: createdAt(), instance: stored.records.instance });
}

/** The object to change. Under a new name, it must not run into another one, nor be taken from another resource. */
async function locate(
  subject: Subject,
  ledger: Ledger,
  stored: State,
  context: Context,
): Promise<Observed | undefined> {
  const { kind, inputs } = subject;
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
    if (!ours && !subject.adopts) throw conflict();
    return source ?? target;
  }
  const taken = ledger.isClaimed(await identify(kind, before, context));
  return taken ? undefined : source;
}

/** The old state, with the fields in doubt noted, so that the next `up` writes them whatever the program says by then. */
function halfWay(subject: Subject, stored: State, edited: string[], context: Context): State {
  // The engine marks outputs secret by the new inputs, so an old secret that those lack would be stored as plain text.
  const secrets = secretFields(subject.kind, stored.options).filter((name) => subject.inputs[name] === undefined);
  const inputs = Object.fromEntries(Object.entries(stored.inputs).filter(([name]) => !secrets.includes(name)));
  const pending = [...new Set(edited)];
  return {
    ...stored,
    inputs,
    drifted: [...new Set([...stored.drifted, ...pending])].sort(),
    records: { ...stored.records, id: context.id, memo: context.memo, pending },
    outputs: context.outputs,
  };
}
