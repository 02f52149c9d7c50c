import pLimit, { type Limit } from "p-limit";
import { hasStatus } from "../../api/errors";
import type { Identity } from "../identity";
import type { Kind } from "../kind";
import type { Location } from "../location";
import { obstacleIn } from "../refusal";
import { UnknownRepositoryError } from "../repositories";
import type { State } from "../state";
import type { ResourceHandle } from "../handle";

/** A resource of the program. With `stored`, the object that it has, else the one that its inputs name. */
interface Entry {
  handle: ResourceHandle;
  declaredKey: string;
  stored?: State;
}

interface Holder {
  declaredKey: string;
  server: string;
}

/** What the program declares in this run, so that no step deletes or doubles an object that another resource holds. */
export class OwnershipRegistry {
  /** Objects whose delete was skipped: the create that replaces the resource takes them over. */
  readonly spared = new Set<string>();
  /** The serial numbers of the declarations that `check` has seen. */
  readonly checked = new Set<number>();
  private readonly claimed = new Set<string>();
  private readonly spelled = new Set<string>();
  /** Declared under a name that the server does not know, so that only the spelling can be compared. */
  private readonly unplaced = new Set<string>();
  /** Declared, but with no object so far. */
  private readonly emptyHanded = new Map<string, ResourceHandle>();
  private readonly unresolved = new Map<Kind, Entry[]>();
  private readonly resolving = new Map<Kind, Promise<void>>();
  private readonly holders = new Map<string, Holder[]>();
  private readonly queues = new Map<string, Limit>();

  declare(handle: ResourceHandle): void {
    const { declaredKey, kind } = handle;
    if (declaredKey === undefined || this.spelled.has(declaredKey)) return;
    this.spelled.add(declaredKey);
    this.emptyHanded.set(declaredKey, handle);
    this.queue(kind).push({ handle, declaredKey });
  }

  /**
   * Notes that a declared resource has this object. A refresh compares resources that the program has dropped too, so one
   * that `check` has not seen holds nothing.
   */
  hold(handle: ResourceHandle, stored: State): void {
    const { declaredKey, kind } = handle;
    if (declaredKey === undefined || !this.spelled.has(declaredKey)) return;
    this.emptyHanded.delete(declaredKey);
    this.queue(kind).push({ handle, declaredKey, stored });
  }

  /** Whether the program declares the object. In doubt about the server it does, as one can have several host names. */
  async declares({ kind, declaredKey = "" }: ResourceHandle, identity: Identity): Promise<boolean> {
    return (await this.holdersOf(kind, identity)).length > 0 || this.unplaced.has(declaredKey);
  }

  withoutObject(kind: Kind): ResourceHandle[] {
    return [...this.emptyHanded.values()].filter((handle) => handle.kind === kind);
  }

  /** Whether another resource surely stands for the same object. */
  async hasRival({ kind, declaredKey }: ResourceHandle, identity: Identity): Promise<boolean> {
    const holders = await this.holdersOf(kind, identity);
    return holders.some((holder) => holder.server === identity.server && holder.declaredKey !== declaredKey);
  }

  /** Takes the object for a create of this run. False if another create has taken it. */
  claim(identity: Identity): boolean {
    return !this.isClaimed(identity) && Boolean(this.claimed.add(onServer(identity)));
  }

  isClaimed(identity: Identity): boolean {
    return this.claimed.has(onServer(identity));
  }

  unclaim(identity: Identity): void {
    this.claimed.delete(onServer(identity));
  }

  /** Does `work` while no other step is busy with any of these objects, however long a rate limit holds it up. */
  exclusively<T>(identities: Identity[], work: () => Promise<T>): Promise<T> {
    // Always in one order, so that two steps cannot wait for each other.
    const keys = [...new Set(identities.map(({ key }) => key))].sort();
    const locked = keys.reduce((inner, key) => {
      const queue = this.queues.get(key) ?? pLimit(1);
      this.queues.set(key, queue);
      return () => queue(inner);
    }, work);
    return locked();
  }

  private async holdersOf(kind: Kind, { key, idKey = "" }: Identity): Promise<Holder[]> {
    const resolved = (this.resolving.get(kind) ?? Promise.resolve()).then(() => this.resolve(kind));
    this.resolving.set(
      kind,
      resolved.catch(() => undefined),
    );
    await resolved;
    return [key, idKey].flatMap((each) => this.holders.get(each) ?? []);
  }

  /** Names are turned into ids only now, as a preview needs none. */
  private async resolve(kind: Kind): Promise<void> {
    const batch = this.queue(kind).splice(0);
    try {
      await Promise.all(batch.map((entry) => this.index(entry)));
    } catch (error) {
      this.queue(kind).push(...batch);
      throw error;
    }
  }

  private async index({ handle, declaredKey, stored }: Entry): Promise<void> {
    const identity = await identityIfPlaced(handle, stored);
    if (!stored && !identity?.resolved) this.unplaced.add(declaredKey);
    if (!identity) return;
    const holder = { declaredKey, server: identity.server };
    for (const key of [identity.key, identity.idKey ?? []].flat()) {
      this.holders.set(key, [...(this.holders.get(key) ?? []), holder]);
    }
  }

  private queue(kind: Kind): Entry[] {
    const queue = this.unresolved.get(kind) ?? [];
    this.unresolved.set(kind, queue);
    return queue;
  }
}

export function sameObjectMessage(kind: Kind, first: string, second: string): string {
  return `The ${kind.name} resources "${first}" and "${second}" stand for the same object. Remove one.`;
}

function onServer({ server, key }: Identity): string {
  return `${server} ${key}`;
}

/** Nothing for what lies in a place that does not exist: that is no object which another step could harm. */
export async function identityIfPlaced(
  handle: ResourceHandle,
  stored?: State,
  location?: Location,
): Promise<Identity | undefined> {
  try {
    return await handle.identity(await handle.open(location, stored));
  } catch (error) {
    const isNowhere = error instanceof UnknownRepositoryError || hasStatus(error, 404);
    if (isNowhere || obstacleIn(await handle.explain(error, false))) return undefined;
    throw error;
  }
}
