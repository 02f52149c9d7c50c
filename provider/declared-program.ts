import { hasUnknown, identityInputs } from "./compare";
import type { Declaration } from "./declarations";
import type { Props } from "./fields";
import type { Kind } from "./kind";

/** The inputs of a resource, and those of them that are secret or have no value yet. */
export type DeclaredInputs = Pick<Declaration, "inputs" | "unknown">;

/** The inputs that a constructor notes for the provider: those that name the object, and lists that others need. */
export function notedInputs(kind: Kind): string[] {
  return [...identityInputs(kind), ...(kind.set?.inputs ?? []), ...(kind.sharedLists ?? [])];
}

/** What the resources of the running program list, so that one does not remove what another one needs. */
export class DeclaredProgram {
  /** The resources that the engine has not come to, or leaves out. */
  unchecked: () => Declaration[] = () => [];
  private readonly checked = new Map<Kind, DeclaredInputs[]>();

  note(kind: Kind, inputs: Props): void {
    if (!kind.set && !kind.sharedLists) return;
    const unknown = notedInputs(kind).filter((name) => hasUnknown(inputs[name]));
    const noted = this.checked.get(kind) ?? [];
    noted.push({ inputs, unknown });
    this.checked.set(kind, noted);
  }

  of(kind: Kind): DeclaredInputs[] {
    return [...(this.checked.get(kind) ?? []), ...this.unchecked().filter((each) => each.kind === kind.name)];
  }
}
