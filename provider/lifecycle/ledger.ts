import { hasStatus } from "../../api/errors";
import type { Kind } from "../kind";
import { UnknownRepositoryError } from "../repositories";
import type { Subject } from "../subject";

interface Declaration {
  subject: Subject;
  spelledKey: string;
}

/** What the program declares in this run, so that no step deletes or doubles an object that another resource holds. */
export class Ledger {
  /** Objects that a create of this run has taken. */
  readonly claimed = new Set<string>();
  /** Objects whose delete was skipped: the create that replaces the resource takes them over. */
  readonly spared = new Set<string>();
  private readonly spelled = new Set<string>();
  private readonly unresolved = new Map<Kind, Declaration[]>();
  private readonly resolving = new Map<Kind, Promise<void>>();
  /** The spellings under which each object is declared. */
  private readonly holders = new Map<string, Set<string>>();

  declare(subject: Subject): void {
    const { spelledKey, kind } = subject;
    if (spelledKey === undefined || this.spelled.has(spelledKey)) return;
    this.spelled.add(spelledKey);
    this.queue(kind).push({ subject, spelledKey });
  }

  /**
   * Notes that a declared resource has the object with this id. A refresh compares resources that the program has
   * dropped too, so one that `check` has not seen holds nothing.
   */
  hold(subject: Subject, idKey: string): void {
    const { spelledKey } = subject;
    if (spelledKey !== undefined && this.spelled.has(spelledKey)) this.add(idKey, spelledKey);
  }

  /** The spellings under which the program declares the object known by any of `keys`. */
  async holdersOf(kind: Kind, keys: (string | undefined)[]): Promise<string[]> {
    const resolved = (this.resolving.get(kind) ?? Promise.resolve()).then(() => this.resolve(kind));
    this.resolving.set(
      kind,
      resolved.catch(() => undefined),
    );
    await resolved;
    return keys.flatMap((key) => [...(this.holders.get(key ?? "") ?? [])]);
  }

  /** Names are turned into ids only now, as a preview needs none. */
  private async resolve(kind: Kind): Promise<void> {
    const batch = this.queue(kind).splice(0);
    try {
      await Promise.all(batch.map((declaration) => this.index(declaration)));
    } catch (error) {
      this.queue(kind).push(...batch);
      throw error;
    }
  }

  private async index({ subject, spelledKey }: Declaration): Promise<void> {
    try {
      this.add(await subject.key(await subject.open()), spelledKey);
    } catch (error) {
      // What lies in a place that does not exist is no object that another step could harm.
      if (!(error instanceof UnknownRepositoryError || hasStatus(error, 404))) throw error;
    }
  }

  private queue(kind: Kind): Declaration[] {
    const queue = this.unresolved.get(kind) ?? [];
    this.unresolved.set(kind, queue);
    return queue;
  }

  private add(key: string, spelledKey: string): void {
    this.holders.set(key, (this.holders.get(key) ?? new Set<string>()).add(spelledKey));
  }
}
