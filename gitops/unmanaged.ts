import { variableName } from "../api/settings";
import { takeInventory, type Inventory, type InventoryOptions, type Item, type Scope } from "../provider/inventory";
import type { Kind } from "../provider/kind";
import type { Session } from "../provider/session";
import { claimsOf, contested, UNDECRYPTED, type Claim, type Doubt, type Holder } from "./claims";
import { unmanagedEntries } from "./unmanaged-entries";

export interface UnmanagedOptions extends InventoryOptions {
  /** As `ignoring` gives it. */
  ignore?: (item: Item) => boolean;
}

export interface Sorted {
  /** Objects that exist and that no stack declares. */
  unmanaged: Item[];
  /** Those that would be unmanaged, but for a pattern. */
  ignored: Item[];
  /** While there is one, `unmanaged` may be wrong either way. */
  doubts: Doubt[];
}

export interface Unmanaged extends Inventory, Sorted {
  /** Each group stands for one object, from several stacks. */
  contested: Claim[][];
}

/** A setting exists whether or not anyone has touched it, so only the entries of a set can be unmanaged. Fit for `resolveScope`. */
export function canBeUnmanaged(kind: Kind): boolean {
  return (kind.nature ?? "object") === "object" || kind.set !== undefined;
}

/** Holds what the organization has against what the stacks declare. Writes nothing. */
export async function findUnmanaged(
  session: Session,
  scope: Scope,
  holders: Holder[],
  { ignore, ...options }: UnmanagedOptions = {},
): Promise<Unmanaged> {
  const [inventory, held] = await Promise.all([
    takeInventory(session, { ...scope, kinds: scope.kinds.filter(canBeUnmanaged) }, options),
    // Any kind can be claimed twice, but that takes two stacks.
    claimsOf(holders, (kind) => holders.length > 1 || (scope.kinds.includes(kind) && canBeUnmanaged(kind))),
  ]);
  const sets = await unmanagedEntries(inventory.items, held.claims, holders);
  const sorted = sortOut(inventory.items, { ...held, doubts: [...held.doubts, ...sets.doubts] }, ignore, sets.entries);
  return { ...inventory, ...sorted, contested: contested(held.claims) };
}

function unknownOrganization({ org = "" }: Claim): string {
  return (
    `the server has no organization ${org}. If that was renamed, give the new name and run \`pulumi up\` once with ` +
    `${variableName("movedFrom")}=${org}.`
  );
}

export function sortOut(
  items: Item[],
  held: { claims: Claim[]; doubts: Doubt[] },
  ignore: (item: Item) => boolean = () => false,
  /** Unmanaged entries of sets. A set as a whole is never unmanaged, which keeps it from prune. */
  entries: Item[] = [],
): Sorted {
  const liveIds = new Set(items.flatMap(({ idKey }) => idKey ?? []));
  const isPinned = ({ idKey }: Claim): boolean => idKey !== undefined && liveIds.has(idKey);
  // An id tells one of two objects of the same identity. Where its object is gone, the identity claims any successor.
  const claimed = new Set(held.claims.flatMap((claim) => (isPinned(claim) ? (claim.idKey ?? []) : claim.keys)));
  const loose = [
    ...items.filter(
      ({ kind, builtIn, key, idKey }) => !kind.set && !builtIn && !claimed.has(key) && !claimed.has(idKey ?? ""),
    ),
    ...entries,
  ];

  const nameless = held.claims.filter(
    (claim) => claim.keys.length === 0 && !isPinned(claim) && loose.some(({ kind }) => kind === claim.resource.kind),
  );
  // The name that such a claim gives may be a former one of this very organization.
  const unplaced = held.claims.filter(({ resolved }) => !resolved && items.some((item) => item.resolved));
  const doubts = [
    ...held.doubts,
    ...nameless.map((claim) => ({ ...claim, reason: UNDECRYPTED })),
    ...unplaced.map((claim) => ({ ...claim, reason: unknownOrganization(claim) })),
  ];
  const unknowable = new Set(
    [...doubts.filter(({ reason }) => reason === UNDECRYPTED), ...unplaced].map(({ resource }) => resource.kind),
  );
  const free = loose.filter(({ kind }) => !unknowable.has(kind));
  return { unmanaged: free.filter((item) => !ignore(item)), ignored: free.filter(ignore), doubts };
}
