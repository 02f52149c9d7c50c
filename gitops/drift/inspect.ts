import type { Props } from "../../provider/fields";
import type { Field } from "../../provider/kind";
import { Lifecycle } from "../../provider/lifecycle";
import { LOST_REPOSITORY } from "../../provider/locate";
import { isIgnored, keepIgnored } from "../../provider/ignored";
import { inputOf } from "../../provider/paths";
import type { State } from "../../provider/state";
import { textsIn } from "../../provider/handle";
import { UNDECRYPTED, type Holder } from "../claims";
import { fieldChange } from "../report/masking";
import type { FieldChange, Finding, NotChecked, ReportSubject } from "../report/model";
import { pathChanges } from "../report/paths";
import { describeResource, reasonOf, handleOf } from "../report/subjects";
import type { StackResource } from "../stacks";
import { movedOut } from "./moved";
import { RULES } from "./rules";

const CIPHERTEXT =
  "the state holds the value as ciphertext. Read the stack with its key, or export it with --show-secrets.";
const PARTIAL_WRITE = "The last `pulumi up` completed its write only partially.";

export interface Inspection {
  /** False when nothing is known of the object. */
  checked: boolean;
  /** What a refresh would store. Absent if the object is gone, or cannot be compared. */
  live?: State;
  /** As `movedOut` gives them. */
  moved?: Props;
  findings?: Finding[];
  notChecked?: NotChecked[];
  /** The resource, if an overwrite of its secret value would go unnoticed. */
  unwatched?: ReportSubject;
  /** The live values of its secret fields. */
  secrets?: string[];
}

/** Reads one resource as a refresh would, and saves nothing. */
export async function inspect({ stack, session }: Holder, resource: StackResource): Promise<Inspection> {
  const describe = (): ReportSubject => describeResource(session, stack, resource);
  const unchecked = (reason: string): Inspection => ({ checked: false, notChecked: [{ subject: describe(), reason }] });
  if (!resource.identified) return unchecked(UNDECRYPTED);
  let live: State | undefined;
  let moved: Props = {};
  try {
    live = await new Lifecycle(session).inspect(resource.kind, resource.props);
    if (live?.drifted.length && !live.records.obstacle) moved = await movedOut(session, resource, live.drifted);
  } catch (error) {
    return unchecked(reasonOf(error, handleOf(session, resource)));
  }
  if (!live) return { checked: true, findings: [{ rule: RULES.missing, subject: describe() }] };
  const { obstacle: message } = live.records;
  // The credential may just lack access to the repository, which is not drift.
  if (message === LOST_REPOSITORY) return unchecked(message);
  if (message) return { checked: true, findings: [{ rule: RULES.unmanageable, subject: describe(), message }] };
  return { ...compare(resource, live, moved, describe), moved };
}

function compare(resource: StackResource, live: State, moved: Props, describe: () => ReportSubject): Inspection {
  const { kind, state, undecrypted, secret } = resource;
  // The API never returns fields that are always secret, so those need no decryption to be compared.
  const encrypted = kind.fields
    .filter(({ name, secret }) => !secret && undecrypted.includes(name) && !isIgnored(state.options, name))
    .map(({ name }) => name)
    .filter((name) => !state.drifted.includes(name));
  const drifted = kind.fields.filter(({ name }) => live.drifted.includes(name) && !encrypted.includes(name));
  const stuck =
    state.records.obstacle && `The last \`pulumi up\` could not repair it, and said then: ${state.records.obstacle}`;
  const message = state.records.unfinished || state.records.pending?.length ? PARTIAL_WRITE : stuck;
  const findings = [RULES.overwritten, RULES.changed].flatMap((rule) => {
    const fields = drifted.filter((field) => Boolean(field.secret) === (rule === RULES.overwritten));
    const changes = fields.map((field) => changeOf(field, resource, live));
    if (rule === RULES.changed) changes.push(...arrivalsIn(resource, moved));
    return changes.length > 0 ? { rule, subject: describe(), message, changes } : [];
  });
  const { unchecked = {}, unwatched } = live.remarks ?? {};
  const gaps = Object.entries(unchecked)
    .filter(([path]) => !encrypted.includes(inputOf(path)) && !isIgnored(state.options, path))
    .map(([path, reason]) => ({ fields: [path], reason }));
  if (encrypted.length > 0) gaps.push({ fields: encrypted, reason: CIPHERTEXT });
  return {
    checked: true,
    live,
    findings,
    unwatched: unwatched ? describe() : undefined,
    notChecked: gaps.map((gap) => ({ subject: describe(), ...gap })),
    secrets: textsIn(drifted.filter(({ name }) => secret.includes(name)).map(({ name }) => live.inputs[name])),
  };
}

function arrivalsIn({ kind, state, secret }: StackResource, moved: Props): FieldChange[] {
  const isSecret = kind.set?.inputs.some((input) => secret.includes(input)) ?? false;
  const declared = { ...state.inputs, ...state.records.declared };
  return Object.entries(moved)
    .filter(([input]) => !isIgnored(state.options, input))
    .map(([input, value]) => fieldChange(input, declared[input], value, isSecret));
}

function changeOf(field: Field, { secret, state }: StackResource, live: State): FieldChange {
  const { name, secret: unreadable } = field;
  if (unreadable) return { field: name, secret: true, note: "overwritten or removed since the last `pulumi up`" };
  const value = live.inputs[name];
  const pathsFrom = (declared: unknown): FieldChange["paths"] =>
    pathChanges(field, keepIgnored(field, state.options, declared, value), value, secret.includes(name));
  if (secret.includes(name)) {
    // Once a refresh has seen the drift, the state no longer has the declared value.
    const paths = state.drifted.includes(name) ? undefined : pathsFrom(state.inputs[name]);
    return { ...fieldChange(name, true, value, true), paths };
  }
  const note = live.remarks?.reasons?.[name];
  if (note) return { field: name, note };
  const declared = live.records.declared?.[name];
  if (declared !== undefined) return { ...fieldChange(name, declared, value, false), paths: pathsFrom(declared) };
  // The kind knows that the value differs, for example from a digest, but cannot read it.
  return {
    field: name,
    note: state.inputs[name] === undefined ? "set outside Pulumi" : "differs from what was declared",
  };
}
