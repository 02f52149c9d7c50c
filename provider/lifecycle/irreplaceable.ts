import { CharterError } from "../../api/errors";
import type { ResourceHandle } from "../handle";
import { identityIfPlaced, type OwnershipRegistry } from "./ownership";

/**
 * Refuses to delete a safeguard, or what cannot be made again, in a run that has failed or is bound to. Its
 * successor may have a typo in its name, or wait inside an `apply` that never runs.
 */
export async function requireSoundRun({ kind, inputs }: ResourceHandle, ownership: OwnershipRegistry): Promise<void> {
  if (kind.isSafeguard && ownership.hasFailedWrite) {
    throw new CharterError(
      "it was kept, as a step of this run has failed that may be meant to take its place. Correct that first.",
    );
  }
  if (!kind.irreplaceable?.(inputs)) return;
  const refusal = (why: string): CharterError =>
    new CharterError(`it could not be made again, and ${why}, so nothing was deleted. Correct that first.`);
  if (ownership.hasFailedWrite) throw refusal("another step of this run has failed");
  for (const other of ownership.withoutObject(kind)) {
    if (!kind.irreplaceable(other.inputs)) continue;
    const exists = (await identityIfPlaced(other)) && (await kind.find(other.inputs, await other.open()));
    if (!exists) throw refusal(`the program adopts ${other.label}, which does not exist`);
  }
}
