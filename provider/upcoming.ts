import { hasUnknown } from "./compare";
import type { Props } from "./fields";
import type { Kind } from "./kind";
import { comparableName, ownName } from "./references";
import type { Referent } from "./referent";

/**
 * The updates that a run has announced. A preview makes none of them, so a resource that refers to such an object gets a
 * name that the server does not know yet, or an unknown output. Neither is a reason to replace it.
 */
export class UpcomingUpdates {
  private readonly names = new Map<string, string | undefined>();

  note(kind: Kind, id: string, inputs: Props): void {
    this.names.set(keyOf(kind.name, id), ownName(kind, inputs));
  }

  nameOf(referent: Referent, id: number): string | undefined {
    return this.names.get(keyOf(referent.kind, id));
  }

  /** Whether `ref` is taken to mean the object with this id, once that is updated. */
  willMean(referent: Referent, id: number | undefined, ref: unknown, org: string | undefined): boolean {
    const key = keyOf(referent.kind, id);
    if (!this.names.has(key)) return false;
    const name = this.names.get(key);
    if (hasUnknown(ref)) return true;
    if (name === undefined || typeof ref !== "string") return false;
    return comparableName(referent, ref, org) === comparableName(referent, name, org);
  }
}

function keyOf(kind = "", id: string | number = ""): string {
  return `${kind} ${id}`;
}
