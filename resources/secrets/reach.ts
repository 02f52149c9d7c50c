import { planOf } from "../../provider/plans";
import type { Context } from "../../provider/context";
import type { Repository } from "../../provider/repositories";
import type { EntryInputs } from "./fields";

const LIMIT = "On the Free plan, private repositories do not get the organization's secrets and variables";
const REMEDY = "Declare it on each repository that needs it, or upgrade the plan.";

/** The write is done by now, so a plan that cannot be read costs only the warning. */
async function isOnFree({ api, org }: Context): Promise<boolean> {
  if (api.transport.serverVersion !== undefined) return false;
  return (await planOf(api, org).catch(() => undefined)) === "free";
}

/** The server accepts such a grant, and the workflow then reads an empty text. */
export async function warnOfPrivateGrants(granted: Repository[], context: Context): Promise<void> {
  const names = granted.filter(({ visibility }) => visibility !== "public").map(({ name }) => name);
  if (names.length === 0 || !(await isOnFree(context))) return;
  context.announce(`${LIMIT}, so this does not reach ${names.sort().join(", ")}. ${REMEDY}`);
}

/** After a write of an organization's secret or variable, says if the plan keeps it from those it is shared with. */
export async function warnIfOutOfReach({ visibility, repositories }: EntryInputs, context: Context): Promise<void> {
  if (repositories) {
    // The write may have left the list alone, and so not have needed all that it names.
    const found = await Promise.all(repositories.map((ref) => context.repositories.find(ref)));
    await warnOfPrivateGrants(
      found.filter((repository) => repository !== undefined),
      context,
    );
  } else if (visibility === "private" && (await isOnFree(context))) {
    context.announce(`${LIMIT}, so with visibility "private" this reaches no repository. ${REMEDY}`);
  }
}
