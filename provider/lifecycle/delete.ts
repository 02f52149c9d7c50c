import { hasStatus } from "../../api/errors";
import type { Context } from "../context";
import { rebind } from "../place";
import { obstacleIn } from "../refusal";
import type { State } from "../state";
import type { Subject } from "../subject";
import type { Ledger } from "./ledger";
import { observe } from "./observe";
import { untilClear } from "./write";

export async function remove(subject: Subject, ledger: Ledger, stored: State): Promise<void> {
  const { kind, inputs } = subject;
  if (!kind.remove || kind.leaves?.(inputs)) return;
  const context = await subject.open(rebind(kind, stored.place, subject.settings), stored);

  // A resource that was renamed in the program is created anew and then deleted, and both are the same object.
  const key = await subject.key(context);
  const { id, repositoryId } = stored.records;
  if ((await ledger.holdersOf(kind, [key, id && subject.idKey(id, repositoryId)])).length > 0) {
    ledger.spared.add(key);
    context.announce("kept on the server, as the program still declares it.");
    return;
  }

  context.prepareToWrite("confirmed");
  try {
    await untilClear(subject, context, () => removeLive(subject, stored, context));
  } catch (failure) {
    const error = await subject.explain(failure, true, context);
    const obstacle = obstacleIn(error);
    if (!obstacle) throw error;
    context.announce(`warning: it leaves the state, and the server keeps whatever it has. ${obstacle}`);
  }
}

async function removeLive({ kind, inputs }: Subject, stored: State, context: Context): Promise<void> {
  try {
    const live = await observe(kind, inputs, stored, context);
    if (live?.builtIn) context.announce("kept on the server, as it is built in or inherited.");
    else if (live) await kind.remove?.(inputs, live, context);
  } catch (error) {
    // It may have gone since the listing. But a 404 is also the answer to a credential that may not delete.
    context.prepareToWrite("fresh");
    if (!hasStatus(error, 404) || (await kind.find(inputs, context))) throw error;
  }
}
