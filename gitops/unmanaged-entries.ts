import { printable } from "../api/text";
import type { LiveEntry } from "../provider/builders/set";
import { ResourceHandle } from "../provider/handle";
import type { Item } from "../provider/inventory";
import type { Claim, Doubt, Holder } from "./claims";

const CIPHERTEXT = "its entries are a secret that could not be decrypted, so the unmanaged ones cannot be told.";

/** One item for each entry of a set that no stack lists. These are only reported: prune never gets them. */
export async function unmanagedEntries(
  items: Item[],
  claims: Claim[],
  holders: Holder[],
): Promise<{ entries: Item[]; doubts: Doubt[] }> {
  const doubts: Doubt[] = [];
  const unlistedBy = async (claim: Claim): Promise<LiveEntry[]> => {
    const { kind, state, undecrypted } = claim.resource;
    const session = holders.find(({ stack }) => stack === claim.stack)?.session;
    if (!session || !kind.set || kind.set.inputs.some((input) => undecrypted.includes(input))) {
      doubts.push({ ...claim, reason: CIPHERTEXT });
      return [];
    }
    const handle = new ResourceHandle(session, kind, state.inputs, state.options);
    try {
      const context = await handle.reopen(state);
      return await kind.set.unmanaged(context.asDeclared ?? state.inputs, context);
    } catch (error) {
      doubts.push({ ...claim, reason: await handle.reasonFor("read", error) });
      return [];
    }
  };
  const entriesOf = async (item: Item): Promise<Item[]> => {
    const views = await Promise.all(claims.filter(({ keys }) => keys.includes(item.key)).map(unlistedBy));
    const { entries } = item.facts as { entries: LiveEntry[] };
    return entries
      .filter(({ builtIn }) => !builtIn)
      .filter(({ input, name }) => views.every((view) => view.some((e) => e.input === input && e.name === name)))
      .map(({ input, name }) => ({
        ...item,
        entry: name,
        entryInput: input,
        label: `${item.label}: ${input} "${printable(name)}"`,
      }));
  };
  const entries = await Promise.all(items.filter(({ kind }) => kind.set).map(entriesOf));
  return { entries: entries.flat(), doubts };
}
