import type { Access } from "./access";
import type { Context } from "./context";
import type { Props } from "./fields";
import type { Kind, Observed } from "./kind";

/** A resource of the program that is being rehearsed. Its inputs may still be unknown. */
export interface DeclaredResource {
  inputs: Props;
  /** The kind's notes, if the resource has a state. */
  memo?: Props;
}

/** Reads that follow the `list` of some kinds. If one fails, that kind is reported as unread. */
export interface KindRead {
  kinds: Kind[];
  /** Tells the two types of read apart. */
  scope?: undefined;
  read(
    context: Context,
    /** `declared` holds the resources of this kind in the context's organization or repository. */
    found: { variant: Props; listed: Observed[]; declared: DeclaredResource[] },
  ): Promise<unknown>;
}

/** Reads that belong to no kind's `list`. They are made once for each organization or enterprise. */
export interface OwnerRead {
  /** Completes "Could not read … of acme". */
  label: string;
  scope: "org" | "enterprise";
  access: Access;
  read(context: Context, owner: string): Promise<unknown>;
}

/**
 * What a clone reads besides the kinds' own lists. An area exports these as `cloneReads` from its `clone.ts`. A read
 * only makes requests: the replies are recorded, and the intakes of the sandbox's routes store them.
 */
export type CloneRead = KindRead | OwnerRead;
