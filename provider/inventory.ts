import { CredentialError } from "../api/app";
import type { Client } from "../api/client";
import { ApiError, CharterError, hasStatus } from "../api/errors";
import { identityFields } from "./compare";
import { Context } from "./context";
import { holdsCredential } from "./credential-like";
import type { Props } from "./fields";
import type { Identity } from "./identity";
import { readInPortions } from "./in-portions";
import type { Kind, Observed } from "./kind";
import { requireOrganization } from "./organization";
import type { Location } from "./location";
import { declarablePart } from "./live-values";
import { inputOf } from "./paths";
import { isRepository } from "./referent";
import { treeOf } from "./schema";
import { explainRefusal, knownObstacle, obstacleIn } from "./refusal";
import type { Repository } from "./repositories";
import type { Session } from "./session";
import { inputsOf } from "./state";
import { ResourceHandle } from "./handle";

/** What to enumerate. Kinds without `list` are skipped. */
export interface Scope {
  org: string;
  connection?: string;
  kinds: Kind[];
  /** Which variants of these kinds to list; by default all. */
  covers?: (kind: Kind, variant: Props) => boolean;
  /** Where the kinds of a repository are listed. */
  repositories: Repository[];
  /** Why some repositories may be missing, and whether it was to have all of them or only to list them as a kind. */
  hidden?: { reason: string; readsInside: boolean };
}

export const IN_HIDDEN_REPOSITORIES = "objects of hidden repositories";

/** Whether a hidden repository would have had objects of this kind, or source of an audit, in the scope. */
export function isHiddenIn({ hidden }: Scope, kind: { name: string; scope?: string }): boolean {
  return hidden !== undefined && (isRepository(kind) || (hidden.readsInside && kind.scope === "repository"));
}

/** One listing: a kind, or one of its variants, in the organization or in one repository. */
export interface Listing {
  kind: Kind;
  variant: Props;
  repository?: Repository;
}

/** A live object. `facts`, `id` and `builtIn` come from its kind. */
export interface Item<Facts = unknown> extends Observed<Props, Facts>, Listing, Identity {
  location: Location;
  /** Inputs that adopt the object, with defaults filled in. */
  inputs: Props;
  /** Set where the item is one entry of a set. */
  entry?: string;
  /** The input that would list that entry. */
  entryInput?: string;
  /** For display. Do not show the keys, which may hold a credential. */
  label: string;
}

/** A listing that could not be read, or does not apply. */
export interface Gap extends Listing {
  /** Such as `RepoSecret (agents) in web`. */
  label: string;
  reason: string;
}

export interface Inventory {
  /** In the order of the kinds, and then of their keys. */
  items: Item[];
  /** These may hold objects that were not seen. */
  unreadable: Gap[];
  /** These hold nothing to read: they are unavailable on this server or plan, or do not apply to their repository. */
  unavailable: Gap[];
}

export interface InventoryOptions {
  /** Also reads the fields that cost a request for each object. */
  detailed?: boolean;
  onProgress?: (done: number, total: number) => void;
}

/** A kind without variants has one, which is empty. */
export function variantsIn({ covers }: Pick<Scope, "covers">, kind: Kind): Props[] {
  return (kind.variants ?? [{}]).filter((variant) => covers?.(kind, variant) ?? true);
}

/** Each costs one request or more. */
export function listingsOf(scope: Scope): Listing[] {
  const { kinds, repositories } = scope;
  return kinds
    .filter((kind) => kind.list !== undefined)
    .flatMap((kind) =>
      (kind.scope === "repository" ? repositories : [undefined]).flatMap((repository) =>
        variantsIn(scope, kind).map((variant) => ({ kind, variant, repository })),
      ),
    );
}

/** Writes nothing. Fails only when the server cannot be used at all: a listing that fails becomes a `Gap`. */
export async function takeInventory(
  session: Session,
  scope: Scope,
  { detailed = false, onProgress }: InventoryOptions = {},
): Promise<Inventory> {
  const listings = listingsOf(scope);
  if (listings.some(({ kind }) => kind.scope !== "instance")) {
    // Missing credentials are one failure, not a gap for each kind.
    await session.client(scope.connection).transport.credentials.header("token", scope.org);
  }
  let done = 0;
  const parts = await readInPortions(
    listings,
    ({ repository }) => repository,
    async (listing) => {
      const part = await readListing(session, scope, listing, detailed);
      onProgress?.(++done, listings.length);
      return part;
    },
  );
  const items = parts.flatMap((part) => part.items ?? []);
  const unreadable = parts.flatMap((part) => part.unreadable ?? []);
  const isOwned = ({ kind }: Listing): boolean => kind.scope !== "instance";
  if (unreadable.some(isOwned) && !items.some(isOwned) && scope.repositories.length === 0) {
    await requireOrganization(session.client(scope.connection, { org: scope.org }), scope.org);
  }
  const kind = scope.kinds.find((each) => isHiddenIn(scope, each));
  if (kind && scope.hidden)
    unreadable.push({ kind, variant: {}, label: IN_HIDDEN_REPOSITORIES, reason: scope.hidden.reason });
  return { items, unreadable, unavailable: parts.flatMap((part) => part.unavailable ?? []) };
}

async function readListing(
  session: Session,
  scope: Scope,
  listing: Listing,
  detailed: boolean,
): Promise<Partial<Inventory>> {
  const { kind, variant, repository } = listing;
  const { org, connection } = scope;
  const context = new Context(session, { connection, org, repository });
  const { api } = context;
  const attempt = { api, access: kind.access(variant), org, repository };
  const gap = (reason: string): Gap[] => [{ ...listing, label: labelOf(listing), reason }];

  const known = knownObstacle(attempt);
  if (known) return { unavailable: gap(known) };
  try {
    const observed = (await kind.list?.(context, variant, detailed)) ?? [];
    const items = await Promise.all(
      observed.map((each) => itemOf(session, scope, listing, detailed ? wholeFields(each) : each, context)),
    );
    // A detailed listing reports a partially read field as a gap, so that it is not mistaken for the complete value.
    const reasons = detailed ? observed.flatMap(({ unchecked = {} }) => Object.entries(unchecked)) : [];
    const gaps = new Set(reasons.map(([field, reason]) => `${field}: ${reason}`));
    return { items: items.sort(byKey), unreadable: [...gaps].flatMap(gap) };
  } catch (error) {
    if (!(error instanceof CharterError) || (!attempt.access.credential && isFatal(error, api))) throw error;
    const explained = await explainRefusal(error, attempt);
    const obstacle = obstacleIn(explained);
    return obstacle ? { unavailable: gap(obstacle) } : { unreadable: gap(explained.message) };
  }
}

function wholeFields(observed: Observed): Observed {
  const { values, unchecked = {} } = observed;
  const partial = Object.keys(unchecked).map(inputOf);
  return {
    ...observed,
    values: Object.fromEntries(Object.entries(values).filter(([name]) => !partial.includes(name))),
  };
}

/** The credential is refused, or the server has never answered. */
function isFatal(error: CharterError, api: Client): boolean {
  if (error instanceof CredentialError) return true;
  return hasStatus(error, 401) || (error instanceof ApiError && error.status === undefined && !api.transport.answered);
}

async function itemOf(
  session: Session,
  { org, connection }: Scope,
  listing: Listing,
  observed: Observed,
  context: Context,
): Promise<Item> {
  const { kind, variant, repository } = listing;
  const present = Object.fromEntries(
    kind.fields
      .map(({ name, schema }) => [name, declarablePart(treeOf(schema), observed.values[name])] as const)
      .filter(([, value]) => value != null),
  );
  const inputs = inputsOf(kind, {
    ...variant,
    ...present,
    org: present.enterprise === undefined ? org : undefined,
    repository: repository && context.repositories.refOf(repository),
    connection,
  });
  const handle = new ResourceHandle(session, kind, inputs);
  const __masked = identityFields(kind).map(({ name }) => name);
  return {
    ...observed,
    ...listing,
    inputs,
    location: handle.location,
    ...(await handle.identity(context, observed.id)),
    label: (holdsCredential(handle.label) ? new ResourceHandle(session, kind, inputs, { __masked }) : handle).label,
  };
}

/** The values of an object's identity fields. They may hold a credential. */
export function namesOf({ kind, inputs }: Item): string[] {
  return identityFields(kind)
    .filter((field) => inputs[field.name] !== field.default)
    .flatMap(({ name }) => [inputs[name] ?? []].flat().map(String));
}

function labelOf({ kind, variant, repository }: Listing): string {
  const parts = Object.values(variant).join(", ");
  return [kind.name, parts && `(${parts})`, repository && `in ${repository.name}`].filter(Boolean).join(" ");
}

/** Of two objects with one identity, the older comes first. */
function byKey(a: Item, b: Item): number {
  if (a.key !== b.key) return a.key < b.key ? -1 : 1;
  return Number(a.id) - Number(b.id) || 0;
}
