import type { Item } from "../provider/inventory";
import { comparableName, ownName, type Reference } from "../provider/references";
import type { Referent } from "../provider/referent";

/** Finds the listed object that a reference means, without a request. */
export class ItemIndex {
  private readonly byReferent = new Map<Referent, Map<string, Item>>();

  constructor(private readonly items: readonly Item[]) {}

  /** An object of a repository is found only from that repository. */
  find({ referent, ref }: Pick<Reference, "referent" | "ref">, org?: string, repositoryId?: number): Item | undefined {
    const key = typeof ref === "number" ? `id ${ref}` : `name ${comparableName(referent, ref, org)}`;
    const index = this.indexOf(referent);
    return index.get(` ${key}`) ?? index.get(`${repositoryId ?? ""} ${key}`);
  }

  private indexOf(referent: Referent): Map<string, Item> {
    const known = this.byReferent.get(referent);
    if (known) return known;
    const index = new Map<string, Item>();
    for (const item of this.items.filter(({ kind }) => kind.name === referent.kind)) {
      const [within, name] = [item.repository?.id ?? "", ownName(item.kind, item.inputs)];
      if (item.id !== undefined) index.set(`${within} id ${item.id}`, item);
      if (name !== undefined) index.set(`${within} name ${comparableName(referent, name, item.location.org)}`, item);
    }
    this.byReferent.set(referent, index);
    return index;
  }
}
