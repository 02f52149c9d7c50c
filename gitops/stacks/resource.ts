import { z } from "zod";
import { CharterError } from "../../api/errors";
import { MASK } from "../../api/text";
import { isRecord } from "../../provider/compare";
import { LOCATION_INPUTS, type Props } from "../../provider/fields";
import { TYPE_PREFIX, type Kind } from "../../provider/kind";
import { decodeState, optionsOf, secretFields, type State } from "../../provider/state";
import { reveal, secretKeys } from "./secrets";

/** A resource as the engine writes it. */
export interface RawResource {
  urn: string;
  type: string;
  custom?: unknown;
  inputs?: unknown;
  outputs?: unknown;
  ignoreChanges?: unknown;
  delete?: unknown;
  protect?: unknown;
  retainOnDelete?: unknown;
  modified?: unknown;
}

export interface StackResource {
  kind: Kind;
  /** Its name in the program. */
  name: string;
  urn: string;
  /** The outputs, as the lifecycle takes them. Every secret field is in `__masked` or secret by its kind. */
  props: Props;
  state: State;
  /** The fields whose values must be shown nowhere. */
  secret: string[];
  /** Those of `secret` that the state holds as ciphertext. Each is left out of the inputs, or replaced by a mask. */
  undecrypted: string[];
  /** False when ciphertext hides which object this is, so that any object of its kind may be its own. */
  identified: boolean;
  /** Replaced already; the next `up` deletes it. */
  pendingDelete: boolean;
  /** When the engine last changed its state, in epoch milliseconds. */
  modifiedAt?: number;
}

const names = z.array(z.string()).optional();
const text = z.string().nullish();
const record = z.record(z.string(), z.unknown()).optional();

/** Validates the outputs that other code relies on, as a state file can be edited by hand. */
const bookkeeping = z.object({
  org: text,
  connection: text,
  drifted: names,
  __masked: names,
  __ignored: names,
  __charter: z.object({
    server: z.string(),
    id: text,
    writtenAt: z.number().min(0).max(8e15).optional(),
    memo: record,
    declared: record,
    pending: names,
  }),
});

export function isOurs({ type }: Pick<RawResource, "type">): boolean {
  return type.startsWith(TYPE_PREFIX);
}

export function kindNameOf({ type }: Pick<RawResource, "type">): string {
  return type.slice(TYPE_PREFIX.length);
}

/** A URN is `urn:pulumi:stack::project::type::name`, and only the name may hold `::`. */
export function nameOf(urn: string): string {
  return urn.split("::").slice(3).join("::");
}

/** As `project/stack`. */
export function stackNameIn(urn = ""): string | undefined {
  const [, stack, project = ""] = /^urn:pulumi:(.*?)::(.*?)::/.exec(urn) ?? [];
  return stack ? `${project}/${stack}` : undefined;
}

export function propsIn(value: unknown): Props {
  return isRecord(value) ? value : {};
}

export function decodeResource(kind: Kind, raw: RawResource): StackResource {
  const { values: props, ...marks } = reveal(propsIn(raw.outputs));
  const options = optionsOf(props);
  const marked = new Set([...secretFields(kind, options), ...marks.secret, ...secretKeys(propsIn(raw.inputs))]);
  const secret = kind.fields.filter(({ name }) => marked.has(name));
  const undecrypted = kind.fields.filter(({ name }) => marks.undecrypted.includes(name));
  for (const field of undecrypted) {
    // That a secret is declared matters, though its value does not.
    if (field.secret || !field.schema.safeParse(undefined).success) props[field.name] = MASK;
  }
  const masked = secret.filter((field) => !field.secret).map(({ name }) => name);
  if (masked.length > 0) props.__masked = masked;
  if (Array.isArray(raw.ignoreChanges))
    props.__ignored = [...new Set([options.__ignored ?? [], raw.ignoreChanges].flat())];

  const state = decodeState(kind, props);
  const damage = bookkeeping.safeParse(props).error?.issues[0];
  if (damage) throw new CharterError(`its state is damaged at ${damage.path.join(".")}.`);
  const identified = !undecrypted.some(
    ({ name, identity }) =>
      LOCATION_INPUTS.includes(name) || identity === "fixed" || (identity === "renamable" && !state.records.id),
  );
  return {
    kind,
    name: nameOf(raw.urn),
    urn: raw.urn,
    props,
    state,
    secret: secret.map(({ name }) => name),
    undecrypted: undecrypted.map(({ name }) => name),
    identified,
    pendingDelete: raw.delete === true,
    modifiedAt: (typeof raw.modified === "string" && Date.parse(raw.modified)) || undefined,
  };
}

/** Whether the user made a field secret that the API returns in plain text. */
export function isMasked({ state }: StackResource): boolean {
  return state.options.__masked !== undefined;
}
