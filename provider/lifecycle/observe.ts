import type { Context } from "../context";
import type { Props } from "../fields";
import type { Kind, Observed } from "../kind";
import type { State } from "../state";

const GRACE_PERIOD = 60_000;
const RETRY_PAUSES = [500, 1500];

/** Finds a stored object. A new one can be missing from reads for a while, so its absence is not believed at once. */
export async function observe(
  kind: Kind,
  inputs: Props,
  stored: State,
  context: Context,
): Promise<Observed | undefined> {
  let live = await kind.find(inputs, context);
  for (const pause of RETRY_PAUSES) {
    if (live || context.serverTime - (stored.records.createdAt ?? 0) > GRACE_PERIOD) break;
    await context.clock.sleep(pause);
    context.prepareToWrite("fresh");
    live = await kind.find(inputs, context);
  }
  context.id = live?.id ?? context.id;
  return live;
}
