import { hasStatus } from "../../api/errors";
import type { Context } from "../context";
import type { State } from "../state";
import type { ResourceHandle } from "../handle";
import type { OwnershipRegistry } from "./ownership";
import { requireSoundRun } from "./irreplaceable";
import { observe } from "./observe";
import { meansByOldName, type Doomed } from "./outdated";
import { stuckBy } from "./stuck";
import { untilClear } from "./write";

export async function remove(
  handle: ResourceHandle,
  ownership: OwnershipRegistry,
  stored: State,
  isDeclaredUnseen?: (doomed: Doomed) => Promise<boolean>,
): Promise<void> {
  const { kind, inputs } = handle;
  if (!kind.remove || kind.leaves?.(inputs)) {
    const reason = kind.set
      ? "taking out a whole set keeps its entries. To remove them, empty its lists."
      : "a delete leaves it as it is.";
    handle.session.onDecision?.({ is: "keep", reason });
    return;
  }
  let context: Context | undefined;
  try {
    const opened = (context = await handle.reopen(stored, { toWrite: true }));
    // A resource that was renamed in the program is created under its new name and deleted under its old one, and both
    // refer to the same object.
    const spares = async (foundId?: string): Promise<boolean> => {
      const identity = await handle.identity(opened, foundId);
      const doomed = { handle, stored, identity, org: opened.where.org };
      const isWanted =
        (await isDeclared(doomed, ownership)) ||
        (await isDeclaredUnseen?.(doomed)) === true ||
        (await kind.isListed?.(inputs, opened)) === true;
      if (!isWanted) return false;
      ownership.spared.add(identity.key);
      keep(handle, "the program still declares it.");
      return true;
    };
    if (await spares()) return;
    await requireSoundRun(handle, ownership);
    opened.prepareToWrite("confirmed");
    await untilClear(handle, opened, () => removeLive(handle, stored, opened, spares));
  } catch (failure) {
    const error = await handle.explain(failure, true, context);
    const obstacle = stuckBy(error);
    if (!obstacle) throw error;
    handle.session.onDecision?.({ is: "release", reason: handle.redact(obstacle) });
    handle.announce(`warning: it leaves the state, and the server keeps whatever it has. ${obstacle}`);
  }
}

async function isDeclared(doomed: Doomed, ownership: OwnershipRegistry): Promise<boolean> {
  const { handle, identity } = doomed;
  // A create may end while this waits for the server.
  const uncreated = ownership.withoutObject(handle.kind);
  if (await ownership.declares(handle, identity)) return true;
  return (await Promise.all(uncreated.map((other) => meansByOldName(other, doomed)))).includes(true);
}

function keep(handle: ResourceHandle, reason: string): void {
  handle.session.onDecision?.({ is: "keep", reason });
  handle.announce(`kept on the server, as ${reason}`);
}

async function removeLive(
  handle: ResourceHandle,
  stored: State,
  context: Context,
  spares: (foundId: string) => Promise<boolean>,
): Promise<void> {
  const { kind, inputs } = handle;
  try {
    const live = await observe(kind, inputs, stored, context);
    // A create without an answer has left no id, and another resource may have the object under a new name.
    if (live?.id !== undefined && live.id !== stored.records.id && (await spares(live.id))) return;
    if (live?.builtIn) keep(handle, "it is built in or inherited.");
    else if (live) {
      handle.session.onDecision?.({ is: "delete" });
      await kind.remove?.(inputs, live, context);
    }
  } catch (error) {
    // The object may have been deleted since the listing. But GitHub also returns 404 to a credential that may not
    // delete.
    context.prepareToWrite("fresh");
    if (!hasStatus(error, 404) || (await kind.find(inputs, context))) throw error;
  }
}
