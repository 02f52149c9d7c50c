import { CharterError } from "../api/errors";
import { printable } from "../api/text";
import type { Context } from "./context";
import type { Props } from "./fields";
import type { Kind } from "./kind";
import type { Pins } from "./pins";
import { inputOf, referencesIn, type Reference } from "./references";
import { canonicalName, MissingReferenceError, type Ref, type Referent, type Referred } from "./referent";

/** Turns the names in one resource's inputs into objects, and live objects back into those names. */
export class Resolver<Item extends Referred> {
  constructor(
    private readonly referent: Referent<Item>,
    private readonly context: Context,
    private readonly pins: Pins,
    private readonly inputs: Props,
  ) {}

  /** A name keeps meaning the object that it meant before, whatever that is called by now. */
  find(ref: Ref): Promise<Item | undefined> {
    return this.resolve(ref, true);
  }

  /** For what an object belongs to: once that is gone the object is too, even if another has taken its name. */
  findParent(ref: Ref): Promise<Item | undefined> {
    return this.resolve(ref, false);
  }

  /** As `findParent`, for a write. */
  async getParent(ref: Ref): Promise<Item> {
    const parent = await this.findParent(ref);
    if (parent) return parent;
    if (typeof ref === "number" || this.pinOf(ref) === undefined) throw missingError(this.referent, [ref]);
    throw new CharterError(`its ${this.referent.noun} is gone. Run \`pulumi up --refresh\`.`);
  }

  /** The id alone, which needs no request where the state remembers it. */
  async idOf(ref: Ref): Promise<number | undefined> {
    return typeof ref === "number" ? ref : (this.pinOf(ref) ?? (await this.find(ref))?.id);
  }

  async get(ref: Ref): Promise<Item> {
    const [item] = await this.getAll([ref]);
    return item as Item;
  }

  /** Fails naming all that are unknown. */
  async getAll(refs: readonly Ref[]): Promise<Item[]> {
    const found = await Promise.all(refs.map((ref) => this.find(ref)));
    const unknown = refs.filter((_, index) => !found[index]);
    if (unknown.length > 0) throw missingError(this.referent, unknown);
    return found as Item[];
  }

  /**
   * Live objects, in their order, each as `declared` gives it, so that only real differences show. Any other is given by
   * its name. Pass the name along with the id where the reply has it: that needs no request.
   */
  async spell(
    live: readonly (Referred | number)[],
    declared: readonly Ref[] = this.pins.declared(this.referent),
  ): Promise<Ref[]> {
    const { referent, context } = this;
    const named = live.filter((each) => typeof each !== "number");
    for (const each of named) referent.learn?.(each, context);
    const byName = new Map(named.map((each) => [this.canonical(each.name), each]));
    const byId = new Map(named.map((each) => [each.id, each]));
    const liveIds = new Set(live.map(idIn));
    const idOf = async (ref: Ref): Promise<number | undefined> => {
      if (typeof ref === "number") return ref;
      const [pin, bearer] = [this.pinOf(ref), byName.get(this.canonical(ref))];
      const meant = pin === undefined ? bearer : byId.get(pin);
      if (meant && !this.isGivenAnew(ref, meant)) return this.note(ref, meant).id;
      if (!meant && pin !== undefined && liveIds.has(pin)) return pin;
      const mayBeLive = bearer !== undefined || named.length < live.length;
      return mayBeLive ? (await this.find(ref).catch(unlessStranger))?.id : undefined;
    };
    const ids = await Promise.all(declared.map(idOf));
    const spellings = new Map(ids.map((id, index) => [id, declared[index]]));
    const names = new Set(declared.map((ref) => this.canonical(String(ref))));
    const undeclared = async (id: number): Promise<Ref> => {
      const name = (byId.get(id) ?? (await referent.find?.(id, context, this.inputs)))?.name;
      // Under its name, the namesake of a declared object would pass for that.
      return name === undefined || name === String(id) || names.has(this.canonical(name)) ? id : name;
    };
    return Promise.all(live.map(idIn).map(async (id) => spellings.get(id) ?? undeclared(id)));
  }

  private async resolve(ref: Ref, allowSuccessor: boolean): Promise<Item | undefined> {
    const { referent, context, inputs } = this;
    if (typeof ref === "number") return referent.find?.(ref, context, inputs);
    const pin = this.pinOf(ref);
    const pinned = pin === undefined ? undefined : await referent.find?.(pin, context, inputs);
    if (pinned && !this.isGivenAnew(ref, pinned)) return this.note(ref, pinned);
    const isGone = pin !== undefined && !pinned;
    if (isGone && !allowSuccessor) return undefined;
    const bearer = await referent.find?.(ref, context, inputs);
    if (bearer && isGone && bearer.id !== pin && referent.namesake === "refused") {
      throw new StrangerError(
        `the ${referent.noun} "${printable(ref)}" is no longer the one with the id ${pin}: that name now belongs to ` +
          `the id ${bearer.id}. Nothing was changed. Take it out of the program, or give the new id to mean that one.`,
      );
    }
    return bearer && this.note(ref, bearer);
  }

  private pinOf(name: string): number | undefined {
    return this.referent.namesake && this.pins.idOf(this.referent, name);
  }

  /** A program that gives an object's new name beside its old one means something else by the old one. */
  private isGivenAnew(name: string, item: Referred): boolean {
    if (this.referent.namesake === "refused" || this.isCalled(name, item)) return false;
    const declared = this.pins.declared(this.referent);
    const givesNew = declared.some((ref) => (typeof ref === "number" ? ref === item.id : this.isCalled(ref, item)));
    return givesNew && declared.includes(name);
  }

  private note<Found extends Referred>(name: string, item: Found): Found {
    if (!this.referent.namesake) return item;
    const wasPinned = this.pinOf(name) === item.id;
    this.pins.note(this.referent, name, item.id);
    const hasName = item.name !== String(item.id);
    if (wasPinned && hasName && !this.isCalled(name, item)) this.pins.noteRename(this.referent, name, item.name);
    return item;
  }

  private isCalled(name: string, item: Referred): boolean {
    return this.canonical(name) === this.canonical(item.name);
  }

  private canonical(name: string): string {
    return canonicalName(this.referent, name);
  }
}

/** A name has passed to an object that must not get what was meant for the original. */
export class StrangerError extends CharterError {}

function unlessStranger(error: unknown): undefined {
  if (error instanceof StrangerError) return undefined;
  throw error;
}

function idIn(live: Referred | number): number {
  return typeof live === "number" ? live : live.id;
}

function describeMissing({ noun, hint }: Referent, refs: Ref[]): string {
  const names = [...new Set(refs)].map((ref) => `"${printable(String(ref))}"`).join(", ");
  return `unknown ${noun} ${names}. ${hint ?? "Check the name, and that the credential can see it."}`;
}

function missingError(referent: Referent, refs: Ref[]): MissingReferenceError {
  return new MissingReferenceError(describeMissing(referent, refs));
}

/** Those that mean nothing on the server today. */
export async function missingAmong(references: Reference[], context: Context): Promise<Reference[]> {
  const found = await Promise.all(references.map(({ referent, ref }) => context.refs(referent).find(ref)));
  return references.filter((_, index) => !found[index]);
}

/** One sentence for each input and type of object. */
export function describeReferences(missing: Reference[]): string {
  const groups = new Map<string, [Reference, ...Reference[]]>();
  for (const reference of missing) {
    const key = `${inputOf(reference)} ${reference.referent.noun}`;
    groups.set(key, [...(groups.get(key) ?? []), reference] as [Reference, ...Reference[]]);
  }
  const describe = (group: [Reference, ...Reference[]]): string =>
    `${inputOf(group[0])}: ${describeMissing(
      group[0].referent,
      group.map(({ ref }) => ref),
    )}`;
  return [...groups.values()].map(describe).join(" ");
}

/** Fails if an input that is about to be written names something unknown, so that no part of the change is made. */
export async function requireReferences(
  kind: Kind,
  inputs: Props,
  context: Context,
  isWritten: (input: string) => boolean,
): Promise<void> {
  const due = referencesIn(kind, inputs).filter((each) => !each.referent.checkedByKind && isWritten(inputOf(each)));
  const missing = await missingAmong(due, context);
  if (missing.length > 0) throw new MissingReferenceError(describeReferences(missing));
}
