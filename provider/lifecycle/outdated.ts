import type { Identity } from "../identity";
import { TakenNameError } from "../locate";
import { sameName } from "../location";
import type { State } from "../state";
import { ResourceHandle } from "../handle";
import { identityIfPlaced } from "./ownership";

/** An object that is about to be deleted. */
export interface Doomed {
  handle: ResourceHandle;
  stored: State;
  identity: Identity;
  /** The login that its owner has now. */
  org?: string;
}

/**
 * Whether `other` refers to the object that is about to be deleted, under an outdated name. A resource that has not
 * been created yet has no stored ids, so an outdated name resolves to another object or to none. This resolves its
 * names as the deleted resource did instead.
 */
export async function meansByOldName(
  other: ResourceHandle,
  { handle, stored, identity, org }: Doomed,
): Promise<boolean> {
  const { session, kind, connection, location } = handle;
  if (other.declaredKey === handle.declaredKey) return true;
  if (!sameName(other.location.org, location.org)) return false;
  if (new ResourceHandle(session, kind, { ...other.inputs, connection }).declaredKey === handle.declaredKey) {
    try {
      return (await identityIfPlaced(other, stored))?.key === identity.key;
    } catch (error) {
      // Its connection is to another server, where that name has another id.
      if (error instanceof TakenNameError) return false;
      throw error;
    }
  }
  const isOwnerRenamed = location.org !== undefined && !sameName(location.org, org);
  return isOwnerRenamed && (await identityIfPlaced(other, undefined, { ...other.location, org }))?.key === identity.key;
}
