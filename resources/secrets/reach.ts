import { planOf } from "../../provider/plans";
import type { Context } from "../../provider/context";
import type { Repository } from "../../provider/repositories";
import type { EntryInputs, Family } from "./fields";

const LIMIT = "On the Free plan, private repositories do not get the organization's secrets and variables";
const REMEDY = "Declare it on each repository that needs it, or upgrade the plan.";

/** The write is done by now, so a plan that cannot be read costs only the warning. */
async function isLimited(family: Family | undefined, { api, org }: Context): Promise<boolean> {
  // GitHub's docs state no such limit for Dependabot.
  if (family === "dependabot" || api.transport.serverVersion !== undefined) return false;
  return (await planOf(api, org).catch(() => undefined)) === "free";
}

/** The server accepts such a grant, and the workflow then reads an empty text. */
export async function warnOfPrivateGrants(
  family: Family | undefined,
  granted: Repository[],
  context: Context,
): Promise<void> {
  const names = granted.filter(({ visibility }) => visibility !== "public").map(({ name }) => name);
  if (names.length === 0 || !(await isLimited(family, context))) return;
  context.announce(`${LIMIT}, so this does not reach ${names.sort().join(", ")}. ${REMEDY}`);
}

/** After a write of an organization's secret or variable, says if the plan keeps it from those it is shared with. */
export async function warnIfOutOfReach(
  { family, visibility, repositories }: EntryInputs,
  context: Context,
): Promise<void> {
  if (repositories) {
    // The write may have left the list alone, and so not have needed all that it names.
    const found = await Promise.all(repositories.map((ref) => context.repositories.find(ref)));
    await warnOfPrivateGrants(
      family,
      found.filter((repository) => repository !== undefined),
      context,
    );
  } else if (visibility === "private" && (await isLimited(family, context))) {
    context.announce(`${LIMIT}, so with visibility "private" this reaches no repository. ${REMEDY}`);
  }
}
