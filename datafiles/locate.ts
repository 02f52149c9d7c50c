// The reverse of reading: from a kind and its inputs to what a file says, and where.
import { identityFields } from "../provider/compare";
import { holdsCredential } from "../provider/credential-like";
import type { Props } from "../provider/fields";
import type { Kind } from "../provider/kind";
import { canonicalName } from "../provider/referent";
import { entriesOf, isRecord, type Path } from "../provider/schema";
import { kinds as allKinds } from "../resources";
import { ORG_FILE } from "./folder";
import { takesId, type Form } from "./forms";
import { layoutOf } from "./layout";
import { resourceName } from "./names";
import { optionsKey, type Place } from "./places";
import { FromConfig, IdOf } from "./values";

export interface DataLocation {
  place: Place;
  /** Inside the folder, such as `repos/ledger.yaml`. One that exists may be spelled otherwise: see its resource. */
  file: string;
  /** The name that the resource gets. */
  name: string;
  /** The keys of the map whose presence declares the resource. For a spread set, those of the map around it. */
  path: Path;
  /** The keys of an input, or of an option such as `protect`. None if its place implies it, or data cannot give it. */
  pathOf(input: string): Path | undefined;
  /** What to write for the inputs, each at its path. An entry with only a value has the short form. */
  values: { path: Path; value: unknown }[];
}

export interface LocateOptions {
  /** The name of the file or the entry. By default it is the object's own, if that can be shown. */
  key?: string;
  kinds?: readonly Kind[];
}

const LONGEST_DEFAULT_KEY = 255;

/**
 * Nothing for a kind without a desired state. The inputs must give their repository, team or environment by its bare
 * name, and can hold a `FromConfig` or an `IdOf`.
 */
export function locate(kind: Kind, inputs: Props, options: LocateOptions = {}): DataLocation | undefined {
  const layout = layoutOf(options.kinds ?? allKinds);
  const isOfFamily = ({ variant }: Place): boolean =>
    kind.fields.every(
      (field) => !(field.name in variant) || variant[field.name] === (inputs[field.name] ?? field.default),
    );
  const place = layout.places.find((each) => each.kind.name === kind.name && isOfFamily(each));
  if (!place) return undefined;

  const { nameField, style, shorthand = "" } = place;
  const key = nameField && (options.key ?? defaultKey(place, inputs));
  const { file, name, path } = addressOf(place, inputs, key);
  const { keys } = layout.formOf(place);
  const pathOf = (input: string): Path | undefined => {
    if (!keys?.has(input) || (input === nameField?.name && keyFor(inputs[input], keys.get(input)) === key))
      return undefined;
    return style === "spread" && !kind.set?.inputs.includes(input)
      ? [...path, optionsKey(place), input]
      : [...path, input];
  };
  const values = Object.entries(inputs).flatMap(([input, value]) => {
    const at = value === undefined || value === null ? undefined : pathOf(input);
    return at ? { path: at, value: written(value, keys?.get(input)) } : [];
  });
  const [only] = values.length === 1 && values[0]?.path.at(-1) === shorthand ? values : [];
  return { place, file, name, path, pathOf, values: only ? [{ ...only, path }] : values };
}

/** A value as a file gives it, ready for a YAML writer. */
export function written(value: unknown, form: Form | undefined): unknown {
  if (value instanceof FromConfig) return { fromConfig: value.key };
  if (value instanceof IdOf) return value.name;
  if (typeof value === "number" && form && takesId(form)) return { id: value };
  if (Array.isArray(value)) return value.map((item) => written(item, form?.list));
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    entriesOf(value).map(([key, inner]) => [key, written(inner, form?.keys?.get(String(key)) ?? form?.rest)]),
  );
}

/** The key that reads back as this value, if there is one. */
function keyFor(value: unknown, form?: Form): string | undefined {
  if (value instanceof IdOf) return /^\d+$/.test(value.name) ? undefined : value.name;
  if (typeof value === "number") return form?.text ? undefined : String(value);
  return typeof value === "string" ? value : undefined;
}

function defaultKey(place: Place, inputs: Props): string {
  const { kind, nameField, referent } = place;
  const value = inputs[nameField?.name ?? ""];
  const own =
    value instanceof FromConfig ? value.key.replace(/^.*:/, "") : (keyFor(value) ?? String(written(value, {})));
  if (referent) return referent.canonical ? canonicalName(referent, own) : own;
  const isShown = own.length <= LONGEST_DEFAULT_KEY && !holdsCredential(own);
  // Objects of one name, such as a file on two branches, need a key each.
  const others = identityFields(kind).filter((field) => field !== nameField && place.inputs.has(field.name));
  const label = isShown ? own : (kind.label?.(inputs) ?? "");
  return [holdsCredential(label) ? place.key : label, ...others.flatMap(({ name }) => keyFor(inputs[name]) ?? [])].join(
    "@",
  );
}

function addressOf(place: Place, inputs: Props, key: string | undefined): Pick<DataLocation, "file" | "name" | "path"> {
  const { parent, parentInput = "", style } = place;
  if (style === "files") {
    return {
      file: `${place.key}/${(key ?? "").replace(/[/\\]/g, "-")}.yaml`,
      name: resourceName(place, undefined, key),
      path: [],
    };
  }
  const parentKey = parent && defaultKey(parent, { [parent.nameField?.name ?? ""]: inputs[parentInput] });
  const above = parent ? addressOf(parent, inputs, parentKey) : { file: `${ORG_FILE}.yaml`, name: undefined, path: [] };
  const own = style === "spread" ? [] : [place.key, ...(key === undefined ? [] : [key])];
  return { file: above.file, name: resourceName(place, above.name, key), path: [...above.path, ...own] };
}
