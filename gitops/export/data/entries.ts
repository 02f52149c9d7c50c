// From exported objects to their places in the data files.
import { EXPOSED_NAMESPACE, FromConfig, IdOf, locate, type DataLocation } from "../../../datafiles";
import { credentialSign, holdsCredential } from "../../../provider/credential-like";
import type { Props } from "../../../provider/fields";
import { ownName, referencesIn } from "../../../provider/references";
import { entriesOf, isRecord, type Path } from "../../../provider/schema";
import { ItemIndex } from "../../item-index";
import type { Named } from "../names";

export interface DataEntry {
  resource: Named;
  /** With placeholders, as reading the files gives them. */
  inputs: Props;
  location: DataLocation;
  /** All to write in `location.file`, each value at its keys. */
  values: DataLocation["values"];
  /** The texts that it takes from secret config, by key. */
  config: Map<string, string>;
}

/** A kind without a desired state has no place, and gives no entry. */
export function dataEntries(resources: Named[]): DataEntry[] {
  const index = new ItemIndex(resources.map(({ item }) => item));
  return resources.flatMap((resource) => {
    const config = new Map<string, string>();
    const inputs = { ...dataInputs(resource, index, config), ...(resource.protect && { protect: true }) };
    const location = locate(resource.item.kind, inputs);
    if (!location) return [];
    const isBare = location.values.length === 0;
    return {
      resource,
      inputs,
      location,
      config,
      values: isBare ? [{ path: location.path, value: {} }] : location.values,
    };
  });
}

/** With names in place of ids, and config keys in place of what looks like a credential. */
function dataInputs(resource: Named, index: ItemIndex, config: Map<string, string>): Props {
  const { item, hidden, identifier } = resource;
  const inputs = { ...resource.inputs, repository: item.repository?.name };
  const named = new Map<string, IdOf>();
  for (const reference of referencesIn(item.kind, inputs)) {
    const { referent, ref, path, isKey } = reference;
    const target = typeof ref === "number" && !isKey && index.find(reference, item.location.org, item.repository?.id);
    const name = target && ownName(target.kind, target.inputs);
    // Digits alone would be read as an id.
    if (name && !/^\d+$/.test(name)) named.set(JSON.stringify(path), new IdOf(referent, name));
  }

  const fromConfig = (text: string, [input]: Path, isWhole: boolean): FromConfig => {
    const key = `${EXPOSED_NAMESPACE}:${identifier}-${String(input)}${isWhole ? "" : `-${config.size + 1}`}`;
    config.set(key, text);
    return new FromConfig(key);
  };
  const converted = (value: unknown, path: Path): unknown => {
    const inner = entriesOf(value).map(([step, each]) => [step, converted(each, [...path, step])] as const);
    if (Array.isArray(value)) return inner.map(([, each]) => each);
    if (isRecord(value)) return Object.fromEntries(inner);
    if (typeof value !== "string" || !hidden.includes(String(path[0]))) return named.get(JSON.stringify(path)) ?? value;
    const isWhole = path.length === 1;
    return isWhole || holdsCredential(value) || credentialSign(value) ? fromConfig(value, path, isWhole) : value;
  };
  return converted(inputs, []) as Props;
}
