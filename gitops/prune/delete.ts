import pLimit from "p-limit";
import { holdsCredential } from "../../provider/credential-like";
import { identityFields } from "../../provider/compare";
import { namesOf, type Item } from "../../provider/inventory";
import { remove } from "../../provider/lifecycle/delete";
import { OwnershipRegistry } from "../../provider/lifecycle/ownership";
import { inDependencyOrder } from "../../provider/references";
import type { Session } from "../../provider/session";
import { ResourceHandle } from "../../provider/handle";

/** Kept low, so that few deletes are still under way when the user presses Ctrl-C. */
const AT_ONCE = 4;

/** Reports each object as it is deleted, with the reason if that failed. One failure does not stop the others. */
export async function deleteAll(
  session: Session,
  items: Item[],
  tell: (item: Item, failure?: string) => void,
): Promise<void> {
  const limit = pLimit(AT_ONCE);
  const kinds = inDependencyOrder([...new Set(items.map(({ kind }) => kind))]).reverse();
  for (const kind of kinds) {
    const ofKind = items.filter((item) => item.kind === kind);
    await Promise.all(ofKind.map((item) => limit(async () => tell(item, await failureOfDeleting(session, item)))));
  }
}

async function failureOfDeleting(session: Session, item: Item): Promise<string | undefined> {
  const { kind, inputs, location, id, repository } = item;
  if (kind.neverPruned !== undefined) return `it is never pruned, because ${kind.neverPruned}.`;
  const options = { __masked: namesOf(item).some(holdsCredential) ? identityFields(kind).map(({ name }) => name) : [] };
  const subject = new ResourceHandle(session, kind, inputs, options);
  const records = { id, repositoryId: repository?.id };
  try {
    await remove(subject, new OwnershipRegistry(), { inputs, options, location, records, drifted: [], outputs: {} });
    return undefined;
  } catch (error) {
    return subject.reasonFor("delete", error);
  }
}
