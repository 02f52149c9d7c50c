import type { Context } from "../../provider/context";
import type { Props } from "../../provider/fields";
import type { Kind, Observed } from "../../provider/kind";
import { replyOf } from "../../provider/repositories";
import { isRecord } from "../../provider/schema";
import type { Inputs, InputShape, Ruleset } from "./inputs";
import { withNames } from "./names";
import type { Reply } from "./replies";
import { fromApi } from "./translate";

export const HIDDEN_ACTORS = "GitHub shows the bypass actors only to a credential that may edit the ruleset.";

/** Without `declared`, as in a listing, all of it is named. Otherwise only the inputs that are managed cost look-ups. */
export async function observe(
  kind: Kind,
  shape: InputShape,
  reply: Reply,
  declared: Ruleset | undefined,
  context: Context,
): Promise<Observed<Inputs>> {
  const live = fromApi(shape, reply);
  const isManaged = (input: keyof Ruleset): boolean => !declared || declared[input] !== undefined;
  const { bypassActors, rules } = live;
  const managed = {
    ...live,
    bypassActors: isManaged("bypassActors") ? bypassActors : undefined,
    rules: isManaged("rules") ? rules : undefined,
  };
  const named = await withNames(kind, managed, declared ?? {}, context);
  const values = { ...named, bypassActors: named.bypassActors ?? bypassActors, rules: named.rules ?? rules };
  if (values.rules?.update === true && isRecord(declared?.rules?.update)) {
    const updateAllowsFetchAndMerge =
      isUpdateParameterMoot(reply, context) && declared.rules.update.updateAllowsFetchAndMerge;
    values.rules.update = { updateAllowsFetchAndMerge };
  }
  for (const input of ["conditions", "rules"] as const) fillOff(values[input] ?? {}, declared?.[input]);
  const isHidden = !bypassActors && isManaged("bypassActors");
  return { id: String(reply.id), values, ...(isHidden && { unchecked: { bypassActors: HIDDEN_ACTORS } }) };
}

/** The parameter of the rule `update` means something only in a fork, and elsewhere the server may drop it. */
function isUpdateParameterMoot({ rules }: Reply, { where: { repository } }: Context): boolean {
  const isDropped = rules?.find(({ type }) => type === "update")?.parameters?.update_allows_fetch_and_merge == null;
  return isDropped && !(repository && replyOf(repository).fork === true);
}

/** The server leaves out some flags that are off. */
function fillOff(live: Props, declared: unknown): void {
  for (const [key, value] of Object.entries(isRecord(declared) ? declared : {})) {
    const held = live[key];
    if (isRecord(held)) fillOff(held, value);
    else if (value === false) live[key] ??= false;
  }
}
