import type { Props } from "./fields";
import { inputOf, type Reference } from "./references";
import { canonicalName, repositories, type Ref, type Referent } from "./referent";

export interface PinsOptions {
  /** As the state has them. */
  stored?: Record<string, number>;
  /** The inputs that `stored` belongs to. */
  storedInputs?: Props;
  /** All that the inputs refer to now. */
  references?: Reference[];
  /** The inputs that are secret. */
  secrets?: string[];
  /** Tells the user that what an input names was renamed. */
  notice?: (input: string, message: string) => void;
}

/** Which id each name in a resource's inputs stands for, so that a rename is followed and a namesake is left alone. */
export class Pins {
  private readonly stored = new Map<string, number>();
  private readonly resolved = new Map<string, number>();

  constructor(private readonly options: PinsOptions = {}) {
    const { stored = {}, storedInputs = {}, references = [] } = options;
    for (const [key, id] of Object.entries(stored)) this.stored.set(key, id);
    for (const reference of references) {
      const [id, name] = [this.stored.get(secretKey(reference)), storedInputs[inputOf(reference)]];
      if (id !== undefined && typeof name === "string") this.stored.set(keyOf(reference.referent, name), id);
    }
  }

  /** What the name meant when the resource was last written or read. */
  idOf(referent: Referent, name: string): number | undefined {
    return this.stored.get(keyOf(referent, name));
  }

  declared(referent: Referent): Ref[] {
    return (this.options.references ?? []).flatMap((each) => (each.referent === referent ? each.ref : []));
  }

  note(referent: Referent, name: string, id: number): void {
    this.resolved.set(keyOf(referent, name), id);
  }

  /** `from` is the name as the message should give it. */
  noteRename(referent: Referent, name: string, to: string, from = name): void {
    const reference = this.options.references?.find((each) => each.referent === referent && each.ref === name);
    if (reference) this.options.notice?.(inputOf(reference), renamed(referent.noun, from, to));
  }

  /** The state keeps these as plain text. So a secret name is known by its input, and one in a secret list not at all. */
  toStore(references: Reference[]): Record<string, number> {
    const entries = references.flatMap((reference): [string, number][] => {
      const { referent, ref, path } = reference;
      if (typeof ref === "number") return [];
      const key = keyOf(referent, ref);
      const id = this.resolved.get(key) ?? this.stored.get(key);
      if (id === undefined) return [];
      if (!this.options.secrets?.includes(inputOf(reference))) return [[key, id]];
      return path.length === 1 ? [[secretKey(reference), id]] : [];
    });
    return Object.fromEntries(entries);
  }
}

function keyOf(referent: Referent, name: string): string {
  return (referent === repositories ? "" : `${referent.noun}:`) + canonicalName(referent, name);
}

function secretKey(reference: Reference): string {
  return `=${inputOf(reference)}`;
}

export function renamed(noun: string, from: Ref, to: string): string {
  return `The ${noun} ${from} is now called ${to}, and is followed there. Give that name.`;
}
