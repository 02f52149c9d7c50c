import { CharterError } from "../../api/errors";
import type { EntryEdits } from "../builders/set/definition";
import { hasUnknown, identityInputs } from "../compare";
import type { Props } from "../fields";
import type { Kind } from "../kind";
import type { Session } from "../session";
import { inputsOf, optionsOf } from "../state";
import { ResourceHandle } from "../handle";
import type { Decision } from "./decision";

/** What the engine would do with one resource. */
export interface ForecastStep {
  op: "same" | "create" | "update" | "replace" | "delete";
  /** What the `dependsOn` of other steps call it. */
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
}

/** Why a step may not go through. `pending`: only the run can tell. `unreadable`: this credential cannot. */
export interface Doubt {
  is: "conflict" | "failure" | "pending" | "unreadable";
  reason: string;
}

/** Without a doubt, it succeeds, unless the server refuses the write. Without a decision, there is nothing to do. */
export interface Prospect {
  decision?: Decision;
  doubt?: Doubt;
  /** Of a set, once the step has come as far as working them out. */
  entries?: EntryEdits;
}

export interface Forecast {
  /** Of the object that the resource is to have. */
  write?: Prospect;
  /** Of the object that it gives up, in a delete or a replacement. */
  removal?: Prospect;
}

export function requireRevealed(kind: Kind, hidden: string[] = []): void {
  if (identityInputs(kind).some((name) => hidden.includes(name))) {
    throw new CharterError("its name is secret, and not available in a preview.");
  }
}

/** The inputs for which the step has only a stand-in. No decision turns on the value of a kind's own secrets. */
export function uncertainInputs(kind: Kind, { news = {}, hidden }: ForecastStep): string[] {
  return kind.fields
    .filter(({ name, secret }) => !secret && (hasUnknown(news[name]) || hidden?.news?.includes(name)))
    .map(({ name }) => name);
}

/** A kind takes each input at its word, so a stand-in must not reach it where it can be left out. */
export function plannedHandle(session: Session, kind: Kind, step: ForecastStep): ResourceHandle {
  const { news = {} } = step;
  const inputs = inputsOf(kind, news);
  const uncertain = uncertainInputs(kind, step).filter((name) => !identityInputs(kind).includes(name));
  for (const { name, schema } of kind.fields.filter((field) => uncertain.includes(field.name))) {
    const value = inputs[name];
    const rest = schema.safeParse(Array.isArray(value) ? value.filter((entry) => !hasUnknown(entry)) : undefined);
    if (rest.success) inputs[name] = rest.data;
  }
  return new ResourceHandle(session, kind, inputs, optionsOf(news));
}
