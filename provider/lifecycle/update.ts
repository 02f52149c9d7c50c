import { CharterError } from "../../api/errors";
import type { Context } from "../context";
import type { Observed } from "../kind";
import { obstacleIn } from "../refusal";
import { secretFields, type State } from "../state";
import { Subject } from "../subject";
import { adoption, editedFields, isEdited, renamedFields, revision, underOldName } from "./change";
import type { Ledger } from "./ledger";
import { observe } from "./observe";
import { newNameOf } from "./rename";
import { stuckWarning } from "./stuck";
import { applyChange, applyCreate, conflict, PartialWrite, settled, untilClear } from "./write";

export async function update(subject: Subject, ledger: Ledger, stored: State): Promise<State> {
  const { kind, inputs, options, place } = subject;
  const edited = editedFields(kind, stored, inputs);
  if (edited.length === 0 && stored.drifted.length === 0 && !stored.records.unfinished) {
    return { ...stored, inputs, options, place };
  }
  const context = await subject.open(place, stored);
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
  } catch (failure) {
    const error = await subject.explain(failure, true, context);
    const obstacle = obstacleIn(error);
    if (obstacle && !isEdited(kind, stored, inputs)) {
      subject.announce(stuckWarning(obstacle));
      const records = {
        ...stored.records,
        memo: context.memo,
        declared: undefined,
        obstacle: subject.redact(obstacle),
      };
      return { ...stored, inputs, options, place, records };
    }
    if (!context.wrote) throw error;
    const records = { ...stored.records, renamedTo, createdAt: createdAt() };
    throw new PartialWrite(error, halfWay(subject, { ...stored, records }, edited, context));
  }
  return settled(subject, context, createdAt());
}

/** The object to change. Under a new name, it must not run into another one, nor be taken from another resource. */
async function locate(
  subject: Subject,
  ledger: Ledger,
  stored: State,
  context: Context,
): Promise<Observed | undefined> {
  const { session, kind, inputs } = subject;
  const before = underOldName(kind, inputs, stored.inputs);
  const source = await observe(kind, before, stored, context);
  const renamed = renamedFields(kind, inputs, stored.inputs);
  if (renamed.length === 0) return source;

  const target = await kind.find(inputs, context.sibling());
  if (target && source && (target.id === undefined || target.id !== source.id)) {
    throw new CharterError(`another object has that ${renamed.join(" and ")} already. Remove it, or choose another.`);
  }
  if (target) {
    const ours = source ?? (context.wrote || renamed.some((name) => stored.records.pending?.includes(name)));
    if (!ours && !subject.adopts) throw conflict();
    return source ?? target;
  }
  const taken = ledger.claimed.has(await new Subject(session, kind, before).key(context));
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
