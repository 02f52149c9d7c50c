import { CharterError } from "../../api/errors";
import { printable } from "../../api/text";
import { identityInputs } from "../compare";
import type { Declaration, DeclarationSource } from "../declarations";
import { inputsOf } from "../state";
import { ResourceHandle } from "../handle";
import { identityIfPlaced, type OwnershipRegistry } from "./ownership";
import { meansByOldName, type Doomed } from "./outdated";

/**
 * Whether a resource that `check` has not seen declares the object. Such a resource is left out by `--target` or
 * `--exclude`, or waits for a dependency that has failed or not finished. Throws if that cannot be determined. `id` is
 * the engine's id of the resource that is deleted.
 */
export async function isDeclaredUnseen(
  doomed: Doomed,
  id: string,
  ownership: OwnershipRegistry,
  source: DeclarationSource,
): Promise<boolean> {
  const { handle, stored } = doomed;
  const all = source();
  if (!all && ownership.checked.size > 0) {
    throw new CharterError(
      "the provider cannot read what the program declares, so nothing was deleted. Give both the same TMPDIR.",
    );
  }
  const naming = identityInputs(handle.kind);
  const unseen = (all ?? [])
    .filter(({ kind, serial }) => kind === handle.kind.name && !ownership.checked.has(serial))
    .map((each) => ({ ...each, unknown: each.unknown.filter((name) => naming.includes(name)) }));
  const holders = unseen.filter((each) => each.stored?.id === id);
  // Only `destroy --run-program` deletes the very resource that the program declares, without a check.
  if (holders.some((each) => each.stored?.records.instance === stored.records.instance)) {
    handle.session.program.isBeingDestroyed = ownership.checked.size === 0;
    return false;
  }
  if (holders.length > 0) return true;

  const matches = await Promise.all(unseen.map((each) => mayReferTo(each, doomed)));
  const candidates = unseen.filter((_, index) => matches[index]);
  if (candidates.some(({ unknown }) => unknown.length === 0)) return true;
  const [uncertain] = candidates;
  if (!uncertain) return false;
  throw new CharterError(
    `the resource "${printable(uncertain.name)}" may manage the same object, as its ${uncertain.unknown.join(" and ")} is ` +
      "secret or not known yet, so nothing was deleted. Run `pulumi up` so that it reaches that resource first: " +
      "without --target, --exclude, a failed dependency or `deleteBeforeReplace`.",
  );
}

/** Whether the declaration may refer to the object. Its unknown inputs are assumed to match. */
async function mayReferTo({ inputs, unknown, stored }: Declaration, doomed: Doomed): Promise<boolean> {
  const { handle, identity } = doomed;
  const assumed = Object.fromEntries(unknown.map((name) => [name, handle.inputs[name]]));
  const other = new ResourceHandle(handle.session, handle.kind, inputsOf(handle.kind, { ...inputs, ...assumed }));
  if (stored) {
    // Its names may be out of date, or be about to change.
    const remembered = { location: other.location, records: stored.records, outputs: {} };
    const held = await identityIfPlaced(other, remembered);
    if (held?.key === identity.key || (held?.idKey !== undefined && held.idKey === identity.idKey)) return true;
  }
  return (await identityIfPlaced(other))?.key === identity.key || meansByOldName(other, doomed);
}
