import type { Props } from "../../provider/fields";
import type { Item } from "../../provider/inventory";
import type { Kind } from "../../provider/kind";
import type { Claim } from "../claims";

export interface Needed {
  item: Item;
  /** The label of a resource that refers to it. */
  by: string;
}

/** The unmanaged objects that a resource refers to, such as the group of its runner. Deleting one would break that. */
export function neededBy(claims: Claim[], unmanaged: Item[]): Needed[] {
  const referrers = new Map(
    claims.flatMap(({ resource: { kind, state }, label }) =>
      [state.inputs, state.records.declared ?? {}]
        .flatMap((inputs) => referencesOf(kind, inputs))
        .map((reference): [string, string] => [reference, label]),
    ),
  );
  return unmanaged.flatMap((item) => {
    const by = referrers.get(referenceTo(item.kind.name, item.id ?? item.inputs.name));
    return by === undefined ? [] : { item, by };
  });
}

function referencesOf(kind: Kind, inputs: Props): string[] {
  return kind.fields.flatMap(({ name, references }) =>
    references ? [inputs[name] ?? []].flat().map((id) => referenceTo(references, id)) : [],
  );
}

function referenceTo(kind: string, idOrName: unknown): string {
  return `${kind} ${String(idOrName).toLowerCase()}`;
}
