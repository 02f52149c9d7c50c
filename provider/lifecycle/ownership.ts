import pLimit, { type Limit } from "p-limit";
import { hasStatus } from "../../api/errors";
import type { Identity } from "../identity";
import type { Kind } from "../kind";
import type { Remembered } from "../locate";
import type { Location } from "../location";
import { obstacleIn } from "../refusal";
import { UnknownRepositoryError } from "../repositories";
import type { State } from "../state";
import type { ResourceHandle } from "../handle";
import { DeclaredNames } from "./namesakes";

/**
 * A resource of the program. Its object is the one in `stored` if that is set, and otherwise the one that its inputs
 * name.
 */
interface Entry {
  handle: ResourceHandle;
  declaredKey: string;
  stored?: State;
}

interface Holder {
  declaredKey: string;
  server: string;
}

/** What the program declares in this run, so that no step deletes or duplicates another resource's object. */
export class OwnershipRegistry {
  /** Objects whose delete was skipped: the create that replaces the resource adopts them. */
  readonly spared = new Set<string>();
  /** The serial numbers of the declarations that `check` has seen. */
  readonly checked = new Set<number>();
  readonly names = new DeclaredNames();
  /** Whether a create or an update has failed, which `--continue-on-error` follows with deletes. */
  hasFailedWrite = false;
  private readonly claimed = new Set<string>();
  private readonly declaredKeys = new Set<string>();
  /** Declared under a name that the server does not know, so that only the declared keys can be compared. */
  private readonly unknownToServer = new Set<string>();
  /** Declared, but with no object so far. */
  private readonly uncreated = new Map<string, ResourceHandle>();
  private readonly unresolved = new Map<Kind, Entry[]>();
  private readonly resolving = new Map<Kind, Promise<void>>();
  private readonly holders = new Map<string, Holder[]>();
  private readonly queues = new Map<string, Limit>();

  declare(handle: ResourceHandle): void {
    const { declaredKey, kind } = handle;
    handle.session.program.note(kind, handle.inputs);
    if (declaredKey === undefined || this.declaredKeys.has(declaredKey)) return;
    this.declaredKeys.add(declaredKey);
    this.uncreated.set(declaredKey, handle);
    this.queue(kind).push({ handle, declaredKey });
  }

  /**
   * Notes that a declared resource has this object. A refresh also diffs resources that were removed from the program,
   * so a resource that `check` has not seen is ignored.
   */
  hold(handle: ResourceHandle, stored: State): void {
    const { declaredKey, kind } = handle;
    if (declaredKey === undefined || !this.declaredKeys.has(declaredKey)) return;
    this.uncreated.delete(declaredKey);
    if (stored.records.id) this.names.note(handle, Number(stored.records.id));
    this.queue(kind).push({ handle, declaredKey, stored });
  }

  /** Whether the program declares the object. The host name is not compared, because one server can have several. */
  async declares({ kind, declaredKey = "" }: ResourceHandle, identity: Identity): Promise<boolean> {
    return (await this.holdersOf(kind, identity)).length > 0 || this.unknownToServer.has(declaredKey);
  }

  withoutObject(kind: Kind): ResourceHandle[] {
    return [...this.uncreated.values()].filter((handle) => handle.kind === kind);
  }

  /** Whether another resource certainly manages the same object. */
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

  /** Runs `work` with a lock on each of these objects. The locks have no timeout, as a rate limit can delay a step. */
  exclusively<T>(identities: Identity[], work: () => Promise<T>): Promise<T> {
    // Always in one order, to avoid deadlock.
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
    if (!stored && !identity?.resolved) this.unknownToServer.add(declaredKey);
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
  return `The ${kind.name} resources "${first}" and "${second}" manage the same object. Remove one.`;
}

function onServer({ server, key }: Identity): string {
  return `${server} ${key}`;
}

/**
 * Undefined if the resource's organization or repository does not exist: it then has no object that a step could harm.
 */
export async function identityIfPlaced(
  handle: ResourceHandle,
  stored?: Remembered,
  location?: Location,
): Promise<Identity | undefined> {
  try {
    return await handle.identity(await handle.open(location, stored));
  } catch (error) {
    const isMissing = error instanceof UnknownRepositoryError || hasStatus(error, 404);
    if (isMissing || obstacleIn(await handle.explain(error, false))) return undefined;
    throw error;
  }
}
