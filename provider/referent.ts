import { CharterError } from "../api/errors";
import type { Context } from "./context";
import type { Props } from "./fields";
import type { Kind } from "./kind";

/** The name or the id of another object. */
export type Ref = string | number;

export interface Referred {
  id: number;
  name: string;
}

/** A type of object that inputs refer to, through the mark `refersTo`. */
export interface Referent<Item extends Referred = Referred> {
  /** Such as `team`. It is part of the keys that a state stores, so it must not change. */
  noun: string;
  /** The kind that manages such objects, if there is one. */
  kind?: string;
  /** Maps the names of one object to one form. The default is lower case. */
  canonical?(name: string): string;
  /** What the name or id means on the server today. `inputs` are those of the referring resource. Needless for objects without ids. */
  find?(ref: Ref, context: Context, inputs: Props): Promise<Item | undefined>;
  /** Takes note of an object that a listing showed, so that `find` needs no request for it. */
  learn?(item: Referred, context: Context): void;
  /**
   * With this, the state remembers which id each name meant. It says what happens once that object is gone and another
   * has its name: a team that was made again `succeeds` it, and a stranger who took a login is `refused`.
   */
  namesake?: "succeeds" | "refused";
  /** The kind says itself what a missing object means, so the lifecycle does not look it up before a write. */
  checkedByKind?: boolean;
  /** A literal name waits for the earlier resource that declares it. That is the default without `checkedByKind`. */
  isAwaited?: boolean;
  /** A plan allows that another provider's resource creates it. That is the default without `checkedByKind`. */
  isOftenMadeElsewhere?: boolean;
  /** A sentence for the error about a missing object. */
  hint?: string;
}

/** Something that an input names does not exist. A kind throws it before its first write, so that a plan can tell. */
export class MissingReferenceError extends CharterError {}

/** An object of a repository, by its identity inputs. */
export interface NamedObject {
  kind: Kind;
  repositoryId: number | undefined;
  inputs: Props;
}

/** A delete would take other objects with it. A plan allows for those that the run deletes or moves first. */
export class DependantsError extends CharterError {
  constructor(
    message: string,
    /** Their kind, their ids, and the input by which they refer to the object. Those without ids are `named`. */
    readonly dependants: { kind: string; ids: string[]; input: string } | { named: NamedObject[] },
  ) {
    super(message);
  }
}

export function canonicalName(referent: Referent, name: string): string {
  return referent.canonical?.(name) ?? name.toLowerCase();
}

/** `context.repositories` does the work, as a repository's former name redirects and it can change its owner. */
export const repositories: Referent = {
  noun: "repository",
  kind: "Repository",
  checkedByKind: true,
  isAwaited: true,
  isOftenMadeElsewhere: true,
  async find(ref, context) {
    const found = await context.repositories.find(ref);
    return found && { id: found.id, name: context.repositories.refOf(found) };
  },
};

export function isRepository({ name }: Pick<Kind, "name">): boolean {
  return name === repositories.kind;
}
