import type { Identity } from "../identity";
import { TakenNameError } from "../locate";
import { sameName } from "../place";
import type { State } from "../state";
import { Subject } from "../subject";
import { identityIfPlaced } from "./ledger";

/** An object that is about to be deleted. */
export interface Doomed {
  subject: Subject;
  stored: State;
  identity: Identity;
  /** The login that its owner has today. */
  org?: string;
}

/**
 * A resource without an object has no ids, so a name of it that is out of date leads elsewhere or nowhere. This tells
 * whether it stands for the doomed object if its names mean what they meant to the resource that is deleted.
 */
export async function meansByOldName(other: Subject, { subject, stored, identity, org }: Doomed): Promise<boolean> {
  const { session, kind, connection, place } = subject;
  if (other.spelledKey === subject.spelledKey) return true;
  if (!sameName(other.place.org, place.org)) return false;
  if (new Subject(session, kind, { ...other.inputs, connection }).spelledKey === subject.spelledKey) {
    try {
      return (await identityIfPlaced(other, stored))?.key === identity.key;
    } catch (error) {
      // Its connection is to another server, where that name has another id.
      if (error instanceof TakenNameError) return false;
      throw error;
    }
  }
  const isOwnerRenamed = place.org !== undefined && !sameName(place.org, org);
  return isOwnerRenamed && (await identityIfPlaced(other, undefined, { ...other.place, org }))?.key === identity.key;
}
