import { CharterError } from "../api/errors";
import type { Props } from "./fields";
import type { Kind, Remarks } from "./kind";
import type { Location } from "./location";

export const STATE_FORMAT = 1;

/** Resource options that the engine does not pass to a provider, so the class passes them as hidden inputs. */
export interface Options {
  /** Inputs that the user marked secret. */
  __masked?: string[];
  /** The `ignoreChanges` option. */
  __ignored?: string[];
}

/** Our own records, kept in the output `__charter`. They never hold a secret or masked value. */
export interface Records {
  format: number;
  server: string;
  orgFromSettings?: boolean;
  /** The id of the organization, or of the owner of the repository. */
  ownerId?: number;
  repositoryId?: number;
  /** The ids of the repositories that lists in the inputs name, by those names in lower case. */
  pins?: Record<string, number>;
  /** Distinguishes two resources of one state that have the same object, and so the same id. */
  instance?: string;
  /** The server's id of the object. */
  id?: string;
  /** When we created the object or gave it its name, by the server's clock. */
  createdAt?: number;
  /** When a create or an update last ended, by the server's clock. Older states lack it. */
  writtenAt?: number;
  /** The kind's own notes, such as the time of its last write. */
  memo?: Props;
  /** The declared values of drifted fields, which a refresh has replaced by live ones. */
  declared?: Props;
  /** Fields that a failed write may or may not have changed. */
  pending?: string[];
  /** The new name of a rename that may or may not have taken effect. */
  renamedTo?: Props;
  /** Set after a partially completed create. */
  unfinished?: boolean;
  /** Why the object cannot be read, or its drift not repaired. */
  obstacle?: string;
  /** Set while it cannot be read: the fields that are in `drifted` for that reason alone. */
  unread?: string[];
}

/** A resource's outputs, decoded. */
export interface State {
  inputs: Props;
  options: Options;
  location: Location;
  records: Omit<Records, "format" | "server" | "orgFromSettings">;
  drifted: string[];
  outputs: Props;
  /** From the read that produced this state. They are not stored. */
  remarks?: Remarks;
}

export function optionsOf(props: Props): Options {
  const { __masked, __ignored } = props as Options;
  return definedIn([
    ["__masked", __masked],
    ["__ignored", __ignored],
  ]);
}

/** The inputs whose values must never be shown or copied. */
export function secretFields(kind: Kind, { __masked = [] }: Options): string[] {
  return [...kind.fields.filter((field) => field.holdsSecret).map((field) => field.name), ...__masked];
}

/** Fills in defaults, as a state may predate an input. */
export function inputsOf(kind: Kind, props: Props): Props {
  return definedIn(kind.fields.map((field) => [field.name, pickValue(props[field.name], field)]));
}

/** `null` is a value that a refresh found unset, so it does not get the default. */
function pickValue(value: unknown, field: { default?: unknown }): unknown {
  return value === undefined ? field.default : value;
}

export function decodeState(kind: Kind, props: Props): State {
  const stored = props.__charter as Records | undefined;
  if (typeof stored?.format !== "number") throw new CharterError("its state was not written by pulumi-charter.");
  const { format, server, orgFromSettings = false, ...records } = stored;
  if (format > STATE_FORMAT) throw new CharterError("its state was written by a newer pulumi-charter. Upgrade.");
  return {
    inputs: inputsOf(kind, orgFromSettings ? { ...props, org: undefined } : props),
    options: optionsOf(props),
    location: { server, org: props.org as string | undefined, orgFromSettings },
    records,
    drifted: (props.drifted as string[] | undefined) ?? [],
    outputs: definedIn(Object.keys(kind.outputs ?? {}).map((name) => [name, props[name]])),
  };
}

export function encodeState(kind: Kind, { inputs, options, location, records, drifted, outputs }: State): Props {
  const stored: Records = {
    format: STATE_FORMAT,
    server: location.server,
    orgFromSettings: location.orgFromSettings || undefined,
    ...records,
    pins: unlessEmpty(records.pins),
    memo: unlessEmpty(records.memo),
    declared: unlessEmpty(records.declared),
    pending: unlessEmpty(records.pending),
  };
  const id = kind.idOutput && records.id ? { [kind.idOutput]: Number(records.id) } : {};
  return compact({
    ...inputs,
    ...options,
    ...outputs,
    ...id,
    org: location.org ?? inputs.org,
    drifted,
    __charter: stored,
  });
}

function unlessEmpty<T extends object>(value: T | undefined): T | undefined {
  return value && Object.keys(value).length > 0 ? value : undefined;
}

/** Like `compact`, but faster for scalars: this runs several times for each resource of a scan. */
function definedIn(entries: [string, unknown][]): Props {
  const props: Props = {};
  for (const [name, value] of entries) {
    if (value !== undefined) props[name] = typeof value === "object" && value !== null ? compact(value) : value;
  }
  return props;
}

/** Drops `undefined` at every depth: the engine's encoding has no place for it. */
export function compact<T extends object>(value: T): T {
  return JSON.parse(JSON.stringify(value)) as T;
}
