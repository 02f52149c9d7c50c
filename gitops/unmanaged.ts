import { variableName } from "../api/settings";
import { takeInventory, type Inventory, type InventoryOptions, type Item, type Scope } from "../provider/inventory";
import type { Kind } from "../provider/kind";
import type { Session } from "../provider/session";
import { claimsOf, contested, UNDECRYPTED, type Claim, type Doubt, type Holder } from "./claims";
import { unmanagedEntries } from "./unmanaged-entries";

export interface UnmanagedOptions extends InventoryOptions {
  /** The result of `ignoring`. */
  ignore?: (item: Item) => boolean;
}

export interface Classified {
  /** Objects that exist and that no stack declares. */
  unmanaged: Item[];
  /** Unmanaged objects that match an ignore pattern. */
  ignored: Item[];
  /** If there are any, `unmanaged` may list too much or too little. */
  doubts: Doubt[];
}

export interface Unmanaged extends Inventory, Classified {
  /** Each group holds the resources of several stacks that manage one object. */
  contested: Claim[][];
}

/** A setting exists whether or not anyone has touched it, so only the entries of a set can be unmanaged. */
export function canBeUnmanaged(kind: Kind): boolean {
  return (kind.nature ?? "object") === "object" || kind.set !== undefined;
}

/** Compares live objects with declared ones. Writes nothing. */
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
  const sorted = classify(inventory.items, { ...held, doubts: [...held.doubts, ...sets.doubts] }, ignore, sets.entries);
  return { ...inventory, ...sorted, contested: contested(held.claims) };
}

function unknownOrganization({ org = "" }: Claim): string {
  return (
    `the server has no organization ${org}. If that was renamed, give the new name and run \`pulumi up\` once with ` +
    `${variableName("movedFrom")}=${org}.`
  );
}

export function classify(
  items: Item[],
  held: { claims: Claim[]; doubts: Doubt[] },
  ignore: (item: Item) => boolean = () => false,
  /** Unmanaged entries of sets. A set as a whole is never unmanaged, which keeps it from prune. */
  entries: Item[] = [],
): Classified {
  const liveIds = new Set(items.flatMap(({ idKey }) => idKey ?? []));
  const isPinned = ({ idKey }: Claim): boolean => idKey !== undefined && liveIds.has(idKey);
  // The id distinguishes objects with the same identity. If its object is gone, the claim covers any with that identity.
  const claimed = new Set(held.claims.flatMap((claim) => (isPinned(claim) ? (claim.idKey ?? []) : claim.keys)));
  const undeclared = [
    ...items.filter(
      ({ kind, builtIn, key, idKey }) => !kind.set && !builtIn && !claimed.has(key) && !claimed.has(idKey ?? ""),
    ),
    ...entries,
  ];

  const nameless = held.claims.filter(
    (claim) =>
      claim.keys.length === 0 && !isPinned(claim) && undeclared.some(({ kind }) => kind === claim.resource.kind),
  );
  // The unknown organization of such a claim may be a former name of this one.
  const unplaced = held.claims.filter(({ resolved }) => !resolved && items.some((item) => item.resolved));
  const doubts = [
    ...held.doubts,
    ...nameless.map((claim) => ({ ...claim, reason: UNDECRYPTED })),
    ...unplaced.map((claim) => ({ ...claim, reason: unknownOrganization(claim) })),
  ];
  const unknowable = new Set(
    [...doubts.filter(({ reason }) => reason === UNDECRYPTED), ...unplaced].map(({ resource }) => resource.kind),
  );
  const free = undeclared.filter(({ kind }) => !unknowable.has(kind));
  return { unmanaged: free.filter((item) => !ignore(item)), ignored: free.filter(ignore), doubts };
}
