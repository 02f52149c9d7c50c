import { CharterError } from "../../api/errors";
import type { EntryEdits } from "../builders/set/definition";
import { hasUnknown, identityInputs } from "../compare";
import type { Props } from "../fields";
import type { Kind } from "../kind";
import { isRecord } from "../schema";
import type { Session } from "../session";
import { inputsOf, optionsOf } from "../state";
import { ResourceHandle } from "../handle";
import type { Decision } from "./decision";

/** What the engine would do with one resource. */
export interface ForecastStep {
  op: "same" | "create" | "update" | "replace" | "delete";
  /** Identifies the step in the `dependsOn` of other steps. */
  key: string;
  /** Its name in the program, for messages. */
  name: string;
  /** Absent for a resource of another provider. */
  kind?: Kind;
  /** The inputs as `check` gave them. Values that are not known yet are `UNKNOWN`. */
  news?: Props;
  /** The outputs in the state, after any refresh. */
  olds?: Props;
  /** The inputs of each side that are secret and not available. */
  hidden?: { news?: string[]; olds?: string[] };
  dependsOn?: string[];
  /** A replacement that deletes before it creates. */
  deletesFirst?: boolean;
  /** The engine does not ask for the old object to be deleted. */
  retained?: boolean;
  /** It is unchanged, and its object cannot be that of a step that changes. */
  isBystander?: boolean;
}

/** Why a step may not go through. `pending`: only the run can tell. `unreadable`: this credential cannot. */
export interface Doubt {
  is: "conflict" | "failure" | "pending" | "unreadable";
  reason: string;
}

/** With no `doubt`, the step succeeds unless the server refuses the write. With no `decision`, it does nothing. */
export interface Prospect {
  decision?: Decision;
  doubt?: Doubt;
  /** A set's edits, if the step got far enough to compute them. */
  entries?: EntryEdits;
}

export interface Forecast {
  /** The outcome of the create or update. */
  write?: Prospect;
  /** The outcome for the old object of a delete or a replacement. */
  removal?: Prospect;
}

export function requireRevealed(kind: Kind, hidden: string[] = []): void {
  if (identityInputs(kind).some((name) => hidden.includes(name))) {
    throw new CharterError("its name is secret, and not available in a preview.");
  }
}

/** The inputs that hold a placeholder. Inputs marked `secret` do not count, as no decision depends on their values. */
export function uncertainInputs(kind: Kind, { news = {}, hidden }: ForecastStep): string[] {
  return kind.fields
    .filter(({ name, secret }) => !secret && (hasUnknown(news[name]) || hidden?.news?.includes(name)))
    .map(({ name }) => name);
}

/** A set may hold its entries in several lists, such as one for each role. */
function knownPart(value: unknown, holdsEntries = false): unknown {
  if (Array.isArray(value)) return value.filter((entry) => !hasUnknown(entry));
  if (!holdsEntries || !isRecord(value) || !Object.values(value).every(Array.isArray)) return undefined;
  return Object.fromEntries(Object.entries(value).map(([key, list]) => [key, knownPart(list)]));
}

/** Drops placeholders where the schema allows it, because a kind would treat them as real values. */
export function plannedHandle(session: Session, kind: Kind, step: ForecastStep): ResourceHandle {
  const { news = {} } = step;
  const inputs = inputsOf(kind, news);
  const uncertain = uncertainInputs(kind, step).filter((name) => !identityInputs(kind).includes(name));
  for (const { name, schema } of kind.fields.filter((field) => uncertain.includes(field.name))) {
    const rest = schema.safeParse(knownPart(inputs[name], kind.set?.inputs.includes(name)));
    if (rest.success) inputs[name] = rest.data;
  }
  return new ResourceHandle(session, kind, inputs, optionsOf(news));
}
