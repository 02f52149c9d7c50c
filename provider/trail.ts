import type { AuditEvent } from "./audit-log";
import type { Context } from "./context";
import type { Props } from "./fields";
import { sameName } from "./location";
import type { Repository } from "./repositories";

export type EventTest = (event: AuditEvent) => boolean;

/** The actions that concern one entry of a set. Inputs that share their entries share this object. */
export interface EntryTrail {
  added: string[];
  changed: string[];
  removed: string[];
  about(name: string | number, context: Context): EventTest | Promise<EventTest>;
}

/** What changes to a kind's objects leave in the audit log. An area exports its own from `trail.ts`. */
export interface Trail {
  kind: { name: string };
  /** Which events are about the object. Without it, all of its organization or repository are. */
  about?(inputs: Props, context: Context): EventTest | Promise<EventTest>;
  created?: string[];
  removed?: string[];
  /** The actions that can change an input, by its path. `input.*` stands for it and all inside it. */
  fields?: Record<string, string[]>;
  /** Rules out an event whose details show that it changed something else. `live` is the input's value now. */
  fits?(event: AuditEvent, path: string, live: unknown): boolean;
  /** Of a set, by input. */
  entries?: Record<string, EntryTrail>;
  /** The object's edits since a time, in the form of events, for where there is no audit log. */
  history?(context: Context, since: number): Promise<AuditEvent[]>;
}

/** The same actions for each of these paths. */
export function actionsFor(paths: string[], ...actions: string[]): Record<string, string[]> {
  return Object.fromEntries(paths.map((path) => [path, actions]));
}

export function hasName(event: AuditEvent, field: string, name: unknown): boolean {
  const value = event[field];
  return typeof value === "string" && typeof name === "string" && sameName(value, name);
}

export function hasId(field: string): NonNullable<Trail["about"]> {
  return (_inputs, { id }) =>
    (event) =>
      id !== undefined && event[field] === Number(id);
}

/** An event keeps the name that its repository had at the time, so the id decides where there is one. */
export function isInRepository(event: AuditEvent, { id, fullName }: Pick<Repository, "id" | "fullName">): boolean {
  return typeof event.repo_id === "number" ? event.repo_id === id : hasName(event, "repo", fullName);
}
