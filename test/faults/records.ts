import { decodeState } from "../../provider/state";
import { kindNamed } from "../../resources";
import type { StoredResource } from "../support/stack";
import type { Estate } from "./estate";
import { RENAMED, type Sighting } from "./models";

type Stored = Pick<StoredResource, "kind" | "outputs">;

export const recordsOf = ({ kind, outputs }: Stored) => decodeState(kindNamed(kind), outputs).records;

/** Whether this is the object that a resource of the state stands for. */
export function standsFor(stored: Stored, { model, home, key, branch, birth }: Sighting, { orgId }: Estate) {
  if (stored.kind !== model.kind) return false;
  const { id, repositoryId, memo, renamedTo, pins = {} } = recordsOf(stored);
  if (home !== (repositoryId ?? pins[`team:${stored.outputs.team}`] ?? orgId)) return false;
  if (id !== undefined) return id === String(birth);
  if (branch !== undefined && branch !== (stored.outputs.branch ?? memo?.branch)) return false;
  const [field] = model.key;
  return [stored.outputs[field].split(RENAMED)[0], renamedTo?.[field]].includes(key);
}
