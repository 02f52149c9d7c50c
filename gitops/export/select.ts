import { mismatched, same } from "../../provider/compare";
import { credentialSign, holdsCredential } from "../../provider/credential-like";
import { LOCATION_INPUTS, type Props } from "../../provider/fields";
import { isSet } from "../../provider/fingerprint";
import { describeFailure, parseInputs } from "../../provider/inputs";
import type { Item } from "../../provider/inventory";
import type { Field } from "../../provider/kind";
import { childAt, entriesOf, nodeFor, treeOf, type SchemaNode } from "../../provider/schema";
import { textsIn } from "../../provider/handle";

/** An object, as the program declares it. */
export interface Adoption {
  item: Item;
  /** Without defaults, and without the inputs that locate the object. */
  inputs: Props;
  /** The inputs that go to secret config. */
  hidden: string[];
  protect: boolean;
}

export interface LeftOut {
  item: Item;
  reason: string;
}

/** The program gives these itself. */
const COMMON_INPUTS = [...LOCATION_INPUTS, "adopt"];

/** Leaves out what a program could not adopt without a failure or a write. */
export function select(items: Item[]): { adoptions: Adoption[]; leftOut: LeftOut[] } {
  const adoptions = new Map<string, Adoption>();
  const leftOut: LeftOut[] = [];
  for (const item of items.filter((each) => !isBuiltInOrInherited(each)).map(withOwnInputs)) {
    const duplicate = adoptions.get(item.key)?.item;
    const reason = duplicate ? duplicateReason(duplicate) : obstacle(item);
    if (reason) leftOut.push({ item, reason });
    else adoptions.set(item.key, adoptionOf(item));
  }
  return { adoptions: [...adoptions.values()], leftOut };
}

/** It is built in, or all of its values are inherited. */
export function isBuiltInOrInherited({ builtIn, inherited = [], values }: Item): boolean {
  const own = Object.keys(values).filter((name) => values[name] != null && !inherited.includes(name));
  return builtIn === true || (inherited.length > 0 && own.length === 0);
}

/** Declared, an inherited value would be frozen, and fail when the higher level changes. */
function withOwnInputs(item: Item): Item {
  const { inputs, values, inherited, ownValues } = item;
  const own = Object.entries({ ...inputs, ...ownValues }).filter(
    ([name]) => name in inputs && !inherited?.includes(name),
  );
  return { ...item, inputs: Object.fromEntries(own), values: { ...values, ...ownValues } };
}

function duplicateReason({ kind, id }: Item): string {
  const names = kind.fields.filter((field) => field.identity).map((field) => field.name);
  return `another one${id ? ` (id ${id})` : ""} has the same ${names.join(" and ")}, and a program can declare only one.`;
}

function obstacle({ kind, inputs, values, id }: Item): string | undefined {
  const parsed = parseInputs(kind.fields, kind.constraints ?? [], inputs);
  if (parsed.failures.length > 0) {
    return `the class would refuse it (${parsed.failures.map(describeFailure).join("; ")}).`;
  }
  const changed = mismatched(kind, parsed.inputs, values);
  if (changed.length > 0) return `adopting it would change its ${changed.join(" and ")}.`;
  const sensitive = kind.fields.find(({ name, identity }) => identity && textsIn(inputs[name]).some(holdsCredential));
  // Without an id, the code would have no other way to name it.
  return sensitive && !id ? `its ${sensitive.name} looks like a credential.` : undefined;
}

function adoptionOf(item: Item): Adoption {
  const fields = item.kind.fields.filter((field) => {
    const value = item.inputs[field.name];
    return !COMMON_INPUTS.includes(field.name) && value !== undefined && !isDefault(field, value);
  });
  return {
    item,
    inputs: Object.fromEntries(
      fields.map((field) => [field.name, inOrder(treeOf(field.schema), item.inputs[field.name])]),
    ),
    hidden: fields.filter((field) => isCredential(field, item)).map((field) => field.name),
    // The server never returns a secret, so a deleted one could not be restored.
    protect: !item.lacksSecret && item.kind.fields.some((field) => field.holdsSecret),
  };
}

function isDefault(field: Field, value: unknown): boolean {
  return field.default !== undefined && same(field, value, field.default);
}

/** Sorts the sets at any depth, so that the server's order does not change the program. */
function inOrder(declared: SchemaNode | undefined, value: unknown): unknown {
  if (!declared || typeof value !== "object" || value === null) return value;
  const node = nodeFor(declared, value);
  const parts = entriesOf(value).map(([step, inner]) => [step, inOrder(childAt(node, step), inner)] as const);
  if (!Array.isArray(value)) return Object.fromEntries(parts);
  const entries = parts.map(([, entry]) => entry);
  return isSet(node) ? entries.sort((a, b) => (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1)) : entries;
}

function isCredential({ name, identity, refersTo }: Field, { kind, inputs }: Item): boolean {
  const texts = textsIn(inputs[name]);
  if (identity || refersTo) return texts.some(holdsCredential);
  const keptUnder = name === kind.valueField && typeof inputs.name === "string" ? inputs.name : undefined;
  return texts.some((text) => credentialSign(text, keptUnder));
}
