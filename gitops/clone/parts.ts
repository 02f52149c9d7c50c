import { ApiError, CharterError } from "../../api/errors";
import type { Access } from "../../provider/access";
import type { CloneRead, DeclaredResource, KindRead, OwnerRead } from "../../provider/clone";
import { hasUnknown } from "../../provider/fingerprint";
import type { Context } from "../../provider/context";
import type { Props } from "../../provider/fields";
import type { Kind } from "../../provider/kind";
import type { Repository } from "../../provider/repositories";
import { cloneReadsByArea } from "../../resources/registry/clone";

/** A resource of the program. What it names is copied too, where copying everything of its kind would cost too much. */
export interface Declared extends DeclaredResource {
  kind: string;
  repository?: Repository;
}

/** Whether a kind, or one variant of it, is copied even if no resource declares it. */
export type Covers = (kind: Kind, variant: Props) => boolean;

/** Reads that are reported together if one of them fails. */
export interface Part {
  label: string;
  access: Access;
  read(context: Context): Promise<unknown>;
}

export async function loadCloneReads(): Promise<CloneRead[]> {
  return (await Promise.all(Object.values(cloneReadsByArea).map((load): Promise<CloneRead[]> => load()))).flat();
}

/** What the areas read for an organization or an enterprise, apart from any kind. */
export function ownerParts(reads: CloneRead[], scope: OwnerRead["scope"], owner: string): Part[] {
  return reads.flatMap((each) =>
    each.scope === scope ? { ...each, read: (context: Context) => each.read(context, owner) } : [],
  );
}

/**
 * One part for each variant of a kind that is covered or declared. `resources` are those of one organization or
 * repository.
 */
export function kindParts(reads: CloneRead[], kind: Kind, resources: Declared[], covers: Covers): Part[] {
  const declared = resources.filter((each) => each.kind === kind.name);
  const followers = reads.filter((each): each is KindRead => "kinds" in each && each.kinds.includes(kind));
  if (!kind.list && (declared.length === 0 || kind.nature === "action")) return [];
  const isWanted = (variant: Props): boolean =>
    covers(kind, variant) ||
    declared.some(({ inputs }) => Object.entries(variant).every(([name, value]) => inputs[name] === value));
  const variants: Props[] = (kind.list && kind.variants) ?? [{}];
  return variants.filter(isWanted).map((variant) => ({
    label: [kind.name, ...Object.values(variant).map((value) => `(${String(value)})`)].join(" "),
    access: kind.access(variant),
    async read(context) {
      const listed = (await kind.list?.(context, variant, true)) ?? [];
      await Promise.all(followers.map((each) => each.read(context, { variant, listed, declared })));
      if (kind.list || followers.length > 0) return;
      await Promise.all(declared.map(({ inputs }) => findOne(kind, inputs, context.sibling())));
    },
  }));
}

/** A kind that cannot be listed is copied as far as the program declares it. */
async function findOne(kind: Kind, inputs: Props, context: Context): Promise<void> {
  if (hasUnknown(inputs)) return;
  try {
    await kind.find(inputs, context);
  } catch (error) {
    // The kind objects to what it has read, and will say so again on the copy.
    if (error instanceof ApiError || !(error instanceof CharterError)) throw error;
  }
}
