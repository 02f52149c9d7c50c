import { randomBytes } from "node:crypto";
import { CharterError } from "../../api/errors";
import { remoteFields } from "../compare";
import type { Context } from "../context";
import type { Identity } from "../identity";
import type { State } from "../state";
import type { Subject } from "../subject";
import { adoption } from "./change";
import type { Ledger } from "./ledger";
import { applyChange, applyCreate, conflict, PartialWrite, settled, untilClear, type Birth } from "./write";

export async function create(subject: Subject, ledger: Ledger): Promise<State> {
  const context = await subject.open(subject.place, undefined, { toWrite: true });
  if (subject.kind.nature === "action") return createOrAdopt(subject, ledger, context);
  // This catches two resources for one object that only the server can tell to be one, such as by name and by id.
  const identity = await subject.identity(context);
  if ((await ledger.hasRival(subject, identity)) || !ledger.claim(identity)) throw duplicate();
  try {
    // A rename that is under way may be about to take the object away.
    return await ledger.exclusively([identity], () => createOrAdopt(subject, ledger, context, identity));
  } catch (error) {
    if (!context.wrote) ledger.unclaim(identity);
    throw error;
  }
}

async function createOrAdopt(subject: Subject, ledger: Ledger, context: Context, identity?: Identity): Promise<State> {
  const { kind, inputs } = subject;
  context.prepareToWrite("listed");
  let made = false;
  const birth = (): Birth => ({
    // Dated afterwards, as the write may have waited for a rate limit.
    createdAt: made ? Math.round(context.serverTime) : undefined,
    instance: context.id && randomBytes(4).toString("hex"),
  });
  try {
    await untilClear(subject, context, async () => {
      const live = await kind.find(inputs, context);
      if (!live) {
        made = true;
        await applyCreate(subject, context);
        return;
      }
      const ours = made || ledger.spared.has(identity?.key ?? "");
      if (!ours && !subject.adopts) throw conflict();
      if (live.id && (await ledger.hasRival(subject, await subject.identity(context, live.id)))) throw duplicate();
      await applyChange(subject, adoption(kind, inputs, live), context);
    });
  } catch (failure) {
    const error = await subject.explain(failure, true, context);
    throw context.wrote ? new PartialWrite(error, unfinished(subject, context, birth())) : error;
  }
  const state = settled(subject, context, birth());
  ledger.hold(subject, state);
  return state;
}

export class DuplicateError extends CharterError {}

function duplicate(): CharterError {
  return new DuplicateError("another resource of this program stands for the same object. Remove one of the two.");
}

/** Every field is in doubt, so the next `up` looks again and finishes the job. */
function unfinished(subject: Subject, context: Context, birth: Birth): State {
  const state = settled(subject, context, birth);
  const drifted = remoteFields(subject.kind)
    .filter(({ name, identity }) => !identity && subject.inputs[name] !== undefined)
    .map(({ name }) => name);
  return { ...state, drifted, records: { ...state.records, unfinished: true } };
}
