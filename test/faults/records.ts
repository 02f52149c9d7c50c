import { decodeState } from "../../provider/state";
import { kindNamed } from "../../resources";
import type { StoredResource } from "../support/stack";
import type { Estate } from "./estate";
import { RENAMED, type Sighting } from "./species";

type Stored = Pick<StoredResource, "kind" | "outputs">;

export const recordsOf = ({ kind, outputs }: Stored) => decodeState(kindNamed(kind), outputs).records;

/** Whether this is the object that a resource of the state stands for. */
export function standsFor(stored: Stored, { species, home, key, branch, birth }: Sighting, { orgId }: Estate) {
  if (stored.kind !== species.kind) return false;
  const { id, repositoryId, memo, renamedTo } = recordsOf(stored);
  if (home !== (repositoryId ?? memo?.teamId ?? orgId)) return false;
  if (id !== undefined) return id === String(birth);
  if (branch !== undefined && branch !== (stored.outputs.branch ?? memo?.branch)) return false;
  const [field] = species.key;
  return [stored.outputs[field].split(RENAMED)[0], renamedTo?.[field]].includes(key);
}
