import { CharterError } from "../../api/errors";
import { remoteFields } from "../compare";
import type { Context } from "../context";
import type { State } from "../state";
import type { Subject } from "../subject";
import { adoption } from "./change";
import type { Ledger } from "./ledger";
import { applyChange, applyCreate, conflict, PartialWrite, settled, untilClear } from "./write";

export async function create(subject: Subject, ledger: Ledger): Promise<State> {
  const { kind, inputs } = subject;
  const context = await subject.open();
  const key = kind.nature === "action" ? undefined : await subject.key(context);
  if (key) await claim(subject, ledger, key);
  context.prepareToWrite("listed");
  let made = false;
  // Dated afterwards, as the write may have waited for a rate limit.
  const createdAt = (): number | undefined => (made ? Math.round(context.serverTime) : undefined);
  try {
    await untilClear(subject, context, async () => {
      const live = await kind.find(inputs, context);
      if (!live) {
        made = true;
        await applyCreate(subject, context);
        return;
      }
      const ours = made || ledger.spared.has(key ?? "");
      if (!ours && !subject.adopts) throw conflict();
      if (live.id) await requireSoleHolder(subject, ledger, idKeyOf(subject, context, live.id));
      await applyChange(subject, adoption(kind, inputs, live), context);
    });
  } catch (failure) {
    const error = await subject.explain(failure, true, context);
    if (context.wrote) throw new PartialWrite(error, unfinished(subject, context, createdAt()));
    ledger.claimed.delete(key ?? "");
    throw error;
  }
  if (context.id) ledger.hold(subject, idKeyOf(subject, context, context.id));
  return settled(subject, context, createdAt());
}

function idKeyOf(subject: Subject, context: Context, id: string): string {
  return subject.idKey(id, subject.kind.scope === "repository" ? context.repository.id : undefined);
}

/** Catches two resources for one object that only the server can tell to be one, such as by name and by id. */
async function claim(subject: Subject, ledger: Ledger, key: string): Promise<void> {
  await requireSoleHolder(subject, ledger, key);
  if (ledger.claimed.has(key)) throw duplicate();
  ledger.claimed.add(key);
}

async function requireSoleHolder(subject: Subject, ledger: Ledger, key: string): Promise<void> {
  const holders = await ledger.holdersOf(subject.kind, [key]);
  if (holders.some((holder) => holder !== subject.spelledKey)) throw duplicate();
}

function duplicate(): CharterError {
  return new CharterError("another resource of this program stands for the same object. Remove one of the two.");
}

/** Every field is in doubt, so the next `up` looks again and finishes the job. */
function unfinished(subject: Subject, context: Context, createdAt: number | undefined): State {
  const state = settled(subject, context, createdAt);
  const drifted = remoteFields(subject.kind)
    .filter(({ name, identity }) => !identity && subject.inputs[name] !== undefined)
    .map(({ name }) => name);
  return { ...state, drifted, records: { ...state.records, unfinished: true } };
}
