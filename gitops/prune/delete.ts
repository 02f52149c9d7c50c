import pLimit from "p-limit";
import { holdsCredential } from "../../provider/credential-like";
import { identityFields } from "../../provider/compare";
import { namesOf, type Item } from "../../provider/inventory";
import { remove } from "../../provider/lifecycle/delete";
import { OwnershipRegistry } from "../../provider/lifecycle/ownership";
import { inDependencyOrder } from "../../provider/references";
import type { Session } from "../../provider/session";
import { ResourceHandle } from "../../provider/handle";

/** Few, so that little more goes once the user has pressed Ctrl-C. */
const AT_ONCE = 4;

/** Tells of each object as it goes, with the reason where that failed. One failure does not stop the others. */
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
