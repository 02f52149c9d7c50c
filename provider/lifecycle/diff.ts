import { isDeepStrictEqual } from "node:util";
import { CharterError, hasStatus } from "../../api/errors";
import { differing, hasUnknown, identityFields } from "../compare";
import { LOCATION_INPUTS } from "../fields";
import { withIgnoredFrom } from "../ignored";
import { isRenamedTo } from "../locate";
import { hasMoved, requireSameOrMoved, sameName } from "../location";
import { parentFields } from "../references";
import { UnknownRepositoryError } from "../repositories";
import type { State } from "../state";
import { ResourceHandle } from "../handle";
import type { OwnershipRegistry } from "./ownership";
import { stuckBy } from "./stuck";

export interface DiffResult {
  changes: boolean;
  replaces: string[];
}

export async function diff(handle: ResourceHandle, ownership: OwnershipRegistry, stored: State): Promise<DiffResult> {
  const { kind } = handle;
  const inputs = withIgnoredFrom(kind, handle.options, handle.inputs, ({ name }) => stored.inputs[name]);
  // `adopt` matters only to a create, so removing it afterwards is no change.
  const changed = differing(
    kind.fields.filter(({ creationOnly }) => !creationOnly),
    stored.inputs,
    inputs,
  ).filter((name) => name !== "adopt");
  const isOpen = (name: string): boolean => !followsUpdate(handle, stored, name);
  const unknown = LOCATION_INPUTS.filter((name) => hasUnknown(inputs[name]) && isOpen(name));
  const moves = unknown.length > 0 ? unknown : await relocations(handle, stored);
  const replaces = moves.length > 0 ? moves : await reidentifications(handle, stored, changed.filter(isOpen));
  if (replaces.length > 0 && kind.neverReplaced !== undefined) {
    // A value that a preview does not know may turn out to be the old one.
    if (replaces.some((name) => hasUnknown(inputs[name]))) return { changes: true, replaces: [] };
    throw new CharterError(
      `a change of ${replaces.join(" and ")} would replace it, which is never done because ${kind.neverReplaced}. ` +
        "Declare the other one as a new resource.",
    );
  }
  if (replaces.length > 0) return { changes: true, replaces };

  ownership.hold(handle, stored);
  await ownership.names.requireUnambiguous(handle, stored);
  const { server, org } = handle.location;
  const rebound = server !== stored.location.server || !sameName(org, stored.location.org);
  const unsettled =
    stored.drifted.length > 0 ||
    stored.records.unfinished === true ||
    !isDeepStrictEqual(stored.options, handle.options);
  const changes = changed.length > 0 || rebound || unsettled;
  if (changes && stored.records.id) handle.session.upcoming.note(kind, stored.records.id, inputs);
  return { changes, replaces };
}

/** Whether the input names the same parent as before, by the outputs of an update that is still to be made. */
function followsUpdate(handle: ResourceHandle, stored: State, name: string): boolean {
  const referent = handle.kind.fields.find((field) => field.name === name)?.refersTo;
  const before = stored.inputs[name];
  if (!referent) return false;
  const pinned = (): number | undefined =>
    typeof before === "number" ? before : handle.pinsFrom(stored).idOf(referent, String(before));
  const id = name === "repository" ? stored.records.repositoryId : pinned();
  const org = stored.location.org ?? String(stored.inputs.repository).split("/")[0];
  return handle.session.upcoming.willMean(referent, id, handle.inputs[name], org);
}

/** An input that points elsewhere replaces the object. A setting that does is a mistake, unless it follows a rename. */
async function relocations(handle: ResourceHandle, stored: State): Promise<string[]> {
  const { settings, inputs } = handle;
  const { server, org, orgFromSettings } = handle.location;
  if (inputs.connection === stored.inputs.connection)
    requireSameOrMoved("server", stored.location.server, server, settings);
  else if (server !== stored.location.server && !hasMoved(stored.location.server, settings)) return ["connection"];

  if (!org || !stored.location.org || sameName(org, stored.location.org) || hasMoved(stored.location.org, settings))
    return [];
  if (inputs.connection !== stored.inputs.connection) return ["connection"];
  if (await isRenamedTo(handle, stored, org)) return [];
  if (orgFromSettings) requireSameOrMoved("organization", stored.location.org, org, settings);
  return ["org"];
}

/** The changed inputs that make it another object. Another name for the same object replaces nothing. */
async function reidentifications(handle: ResourceHandle, stored: State, changed: string[]): Promise<string[]> {
  const { session, kind, inputs } = handle;
  const fixed = identityFields(kind).filter((field) => field.identity === "fixed");
  const suspects = ["repository", ...fixed.map((field) => field.name)].filter((name) => changed.includes(name));
  const parents = parentFields(kind).map((field) => field.name);
  const isNamed = (name: string): boolean =>
    name === "repository" || (parents.includes(name) && !hasUnknown(inputs[name]));
  const serverCanTell = kind.identify ? !hasUnknown(inputs) : suspects.every(isNamed);
  if (suspects.length === 0 || !serverCanTell) return suspects;
  try {
    const now = await handle.open(handle.location, suspects.includes("repository") ? undefined : stored);
    if (kind.scope === "repository" && now.repository.id !== stored.records.repositoryId) return suspects;
    if (!kind.identify && parents.length === 0) return [];
    const old = new ResourceHandle(session, kind, stored.inputs, stored.options);
    const before = await old.reopen(stored);
    return (await old.identity(before)).key === (await handle.identity(now)).key ? [] : suspects;
  } catch (error) {
    if (error instanceof UnknownRepositoryError || hasStatus(error, 404) || stuckBy(error)) return suspects;
    throw error;
  }
}
