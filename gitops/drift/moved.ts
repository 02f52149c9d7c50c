import type { Props } from "../../provider/fields";
import type { Session } from "../../provider/session";
import { handleOf } from "../report/subjects";
import type { StackResource } from "../stacks";

/**
 * The live values of the inputs that a listed entry has moved to, and that are not among the `drifted` ones. A refresh
 * shows such an entry only as gone, so a promotion would pass for a departure.
 */
export async function movedOut(session: Session, resource: StackResource, drifted: string[]): Promise<Props> {
  const { kind, state } = resource;
  const { set } = kind;
  const inputs = { ...state.inputs, ...state.records.declared };
  const unreported = set?.inputs.filter((input) => !drifted.includes(input)) ?? [];
  if (!set || unreported.length === 0 || set.inputs.some((input) => resource.undecrypted.includes(input))) return {};
  const context = await handleOf(session, resource).reopen(state);
  const live = await kind.find(inputs, context);
  const edits = live ? set.editsIn({ live, changed: new Set(set.inputs), edited: new Set() }).edits : [];
  const moved = edits.flatMap(({ before, after }) => (before && after && before.input !== after.input ? before : []));
  // Once an input is given, `exclusive` removes all that it does not list.
  const others = moved.length > 0 && inputs.exclusive === true ? await set.unmanaged(inputs, context) : [];
  const used = unreported.filter((input) => moved.some((entry) => entry.input === input));
  const entries = [...set.entriesIn(inputs), ...moved, ...others];
  return Object.fromEntries(used.map((input) => [input, set.valueOf(input, entries)]));
}
