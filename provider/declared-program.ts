import { hasUnknown, identityInputs } from "./compare";
import type { Declaration } from "./declarations";
import type { Props } from "./fields";
import type { Constraint, Failure, Kind } from "./kind";
import { referringFields } from "./references";

/** The inputs of a resource, and those of them that are secret or have no value yet. */
export type DeclaredInputs = Pick<Declaration, "inputs" | "unknown">;

/** The inputs that a constructor notes for the provider: those that name its object or others, and lists that others need. */
export function notedInputs(kind: Kind): string[] {
  const referring = referringFields(kind).flatMap(({ name, holdsSecret }) => (holdsSecret ? [] : name));
  return [
    ...new Set([...identityInputs(kind), ...(kind.set?.inputs ?? []), ...(kind.sharedLists ?? []), ...referring]),
  ];
}

/** What the resources of the running program list, so that one does not remove what another one needs. */
export class DeclaredProgram {
  /** The resources that the engine has not come to, or leaves out. */
  unchecked: () => Declaration[] = () => [];
  /** The program runs only so that its resources can be destroyed, so none of them needs anything. */
  isBeingDestroyed = false;
  private readonly checked = new Map<Kind, DeclaredInputs[]>();
  private readonly crossChecks = new Map<string, Constraint<Props>>();

  /** What is wrong with a resource, given those of its kind and `place` that came before. */
  crossCheck(kind: Kind, place: unknown[], inputs: Props): Failure[] {
    if (!kind.crossCheck) return [];
    const key = JSON.stringify([kind.name, place]).toLowerCase();
    const check = this.crossChecks.get(key) ?? kind.crossCheck();
    this.crossChecks.set(key, check);
    return [check(inputs) || []].flat();
  }

  note(kind: Kind, inputs: Props): void {
    const unknown = notedInputs(kind).filter((name) => hasUnknown(inputs[name]));
    const noted = this.checked.get(kind) ?? [];
    noted.push({ inputs, unknown });
    this.checked.set(kind, noted);
  }

  of(kind: Kind): DeclaredInputs[] {
    if (this.isBeingDestroyed) return [];
    return [...(this.checked.get(kind) ?? []), ...this.unchecked().filter((each) => each.kind === kind.name)];
  }
}
