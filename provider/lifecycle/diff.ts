import { isDeepStrictEqual } from "node:util";
import { hasStatus } from "../../api/errors";
import { differing, hasUnknown, identityFields } from "../compare";
import { isRenamedTo } from "../locate";
import { hasMoved, requireSameOrMoved, sameName } from "../place";
import { UnknownRepositoryError } from "../repositories";
import type { State } from "../state";
import { Subject } from "../subject";
import type { Ledger } from "./ledger";
import { stuckBy } from "./stuck";

export interface DiffResult {
  changes: boolean;
  replaces: string[];
}

export async function diff(subject: Subject, ledger: Ledger, stored: State): Promise<DiffResult> {
  const { kind, inputs } = subject;
  // `adopt` matters to a create alone, so taking it out afterwards is no change.
  const changed = differing(kind.fields, stored.inputs, inputs).filter((name) => name !== "adopt");
  const unknown = ["connection", "org", "repository"].filter((name) => hasUnknown(inputs[name]));
  const moves = unknown.length > 0 ? unknown : await relocations(subject, stored);
  const replaces = moves.length > 0 ? moves : await reidentifications(subject, stored, changed);
  if (replaces.length > 0) return { changes: true, replaces };

  ledger.hold(subject, stored);
  const { server, org } = subject.place;
  const rebound = server !== stored.place.server || !sameName(org, stored.place.org);
  const unsettled =
    stored.drifted.length > 0 ||
    stored.records.unfinished === true ||
    !isDeepStrictEqual(stored.options, subject.options);
  return { changes: changed.length > 0 || rebound || unsettled, replaces };
}

/** An input that points elsewhere replaces the object. A setting that does is a mistake, unless it follows a rename. */
async function relocations(subject: Subject, stored: State): Promise<string[]> {
  const { settings, inputs } = subject;
  const { server, org, orgFromSettings } = subject.place;
  if (inputs.connection === stored.inputs.connection)
    requireSameOrMoved("server", stored.place.server, server, settings);
  else if (server !== stored.place.server && !hasMoved(stored.place.server, settings)) return ["connection"];

  if (!org || !stored.place.org || sameName(org, stored.place.org) || hasMoved(stored.place.org, settings)) return [];
  if (inputs.connection !== stored.inputs.connection) return ["connection"];
  if (await isRenamedTo(subject, stored, org)) return [];
  if (orgFromSettings) requireSameOrMoved("organization", stored.place.org, org, settings);
  return ["org"];
}

/** The changed inputs that make it another object. A new spelling of the same one replaces nothing. */
async function reidentifications(subject: Subject, stored: State, changed: string[]): Promise<string[]> {
  const { session, kind, inputs } = subject;
  const fixed = identityFields(kind).filter((field) => field.identity === "fixed");
  const suspects = ["repository", ...fixed.map((field) => field.name)].filter((name) => changed.includes(name));
  const serverCanTell = kind.identify ? !hasUnknown(inputs) : suspects.every((name) => name === "repository");
  if (suspects.length === 0 || !serverCanTell) return suspects;
  try {
    const now = await subject.open(subject.place, suspects.includes("repository") ? undefined : stored);
    if (kind.scope === "repository" && now.repository.id !== stored.records.repositoryId) return suspects;
    if (!kind.identify) return [];
    const old = new Subject(session, kind, stored.inputs, stored.options);
    const before = await old.reopen(stored);
    return (await old.identity(before)).key === (await subject.identity(now)).key ? [] : suspects;
  } catch (error) {
    if (error instanceof UnknownRepositoryError || hasStatus(error, 404) || stuckBy(error)) return suspects;
    throw error;
  }
}
