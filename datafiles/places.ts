// Where each kind is written, worked out from its definition.
import { identityFields } from "../provider/compare";
import type { Props } from "../provider/fields";
import type { Field, Kind } from "../provider/kind";
import { repositories, type Referent } from "../provider/referent";
import { treeOf } from "../provider/schema";
import { FOLDERS, NESTED_BY } from "../resources/data-layout";

export interface Place {
  kind: Kind;
  /** Its key in the parent's map, or the name of its folder. */
  key: string;
  /**
   * - `files`: a file for each object, named after it.
   * - `entries`: a map with an entry for each object, under its name.
   * - `single`: one map of inputs.
   * - `spread`: a set whose entries stand in the parent's map itself. Its other inputs are under `optionsKey`.
   */
  style: "files" | "entries" | "single" | "spread";
  /** Absent for a folder, and for a place in the organization's file. */
  parent?: Place;
  /** The input that takes the parent's name. */
  parentInput?: string;
  /** The input that takes the name of the file or the entry, unless that gives it. */
  nameField?: Field;
  /** What refers to the objects of a folder. */
  referent?: Referent;
  /** The inputs that the key stands for, such as a family. */
  variant: Props;
  /** The inputs that a file may give. */
  inputs: Map<string, Field>;
  /** The input that an entry can give in place of a map. */
  shorthand?: string;
  children: Place[];
}

/** The inputs that would lead out of the organization. */
export function foreignInputs({ scope }: Kind): string[] {
  return ["connection", "org", ...(scope === "owner" ? ["enterprise"] : [])];
}

export function optionsKey({ key }: Place): string {
  return `${key}Options`;
}

/** The keys that a place takes in its parent's map. */
export function keysOf(place: Place): string[] {
  return place.style === "spread" ? [...(place.kind.set?.inputs ?? []), optionsKey(place)] : [place.key];
}

/** An action has no desired state, so it has no place. Parents come before their children. */
export function placesOf(kinds: readonly Kind[]): Place[] {
  const placed = new Map<Kind, Place[]>();
  const place = (kind: Kind): Place[] => {
    const known = placed.get(kind);
    if (known) return known;
    const owner = ownerOf(kind, kinds);
    const [parent] = owner ? place(owner.kind) : [];
    const places = placesFor(kind, parent, owner?.input);
    parent?.children.push(...places);
    placed.set(kind, places);
    return places;
  };
  for (const kind of kinds) if (kind.nature !== "action") place(kind);
  return [...placed.values()].flat();
}

function folderOf(name: string | undefined): [key: string, referent: Referent] | undefined {
  return Object.entries(FOLDERS).find(([, referent]) => referent.kind === name);
}

/** The kind in whose file or entry this one is written. */
function ownerOf(kind: Kind, kinds: readonly Kind[]): { kind: Kind; input: string } | undefined {
  const candidates = identityFields(kind)
    .filter(({ identity, schema }) => identity === "fixed" && !treeOf(schema).optional)
    .map(({ name, refersTo }) => ({
      input: name,
      owner: NESTED_BY[name] ?? (kind.scope === "repository" ? undefined : folderOf(refersTo?.kind)?.[1].kind),
    }));
  if (kind.scope === "repository") candidates.push({ input: "repository", owner: repositories.kind });
  return candidates.flatMap(({ input, owner }) =>
    kinds.filter((other) => other.name === owner && other !== kind).map((other) => ({ kind: other, input })),
  )[0];
}

/** The values of an identity input that has a few to choose from, and a default. */
function choicesOf(field: Field): unknown[] {
  const node = treeOf(field.schema);
  return field.default !== undefined && "values" in node ? (node.values ?? []) : [];
}

function placesFor(kind: Kind, parent: Place | undefined, parentInput: string | undefined): Place[] {
  const identity = identityFields(kind).filter(({ name }) => name !== parentInput);
  const family = identity.find((field) => choicesOf(field).length > 0);
  const nameField = identity.find((field) => field !== family);
  const implied = [...foreignInputs(kind), "repository", parentInput, family?.name];
  const fields = kind.fields.filter(({ name, derived }) => !derived && !implied.includes(name));
  const common = { kind, parent, parentInput, nameField, inputs: new Map(fields.map((field) => [field.name, field])) };

  const [folder, referent] = folderOf(kind.name) ?? [];
  if (folder) return [{ ...common, key: folder, referent, style: "files", variant: {}, children: [] }];
  const key = kind.dataKey ?? derivedKey(kind, parent, nameField !== undefined);
  const first = fields.find(({ identity: isName }) => !isName);
  const shorthand = kind.valueField ?? (first?.secret ? first.name : undefined);
  const unnamed = kind.set?.inputs.includes(key) ? "spread" : "single";
  return (family ? choicesOf(family) : [undefined]).map((choice) => ({
    ...common,
    key: choice === family?.default ? key : String(choice) + key.replace(/^./, (letter) => letter.toUpperCase()),
    style: nameField ? "entries" : unnamed,
    variant: family ? { [family.name]: choice } : {},
    shorthand,
    children: [],
  }));
}

/** The kind's name without the word for where it stands, and in the plural if there can be many. */
function derivedKey({ name }: Kind, parent: Place | undefined, isMany: boolean): string {
  const [word = "", ...rest] = name.split(/(?=[A-Z])/);
  const isSaid = rest.length > 0 && (parent ? parent.kind.name.includes(word) : word === "Org");
  const key = (isSaid ? rest.join("") : name).replace(/^./, (letter) => letter.toLowerCase());
  if (!isMany || /[^s]s$/.test(key)) return key;
  return key.replace(/(?<=[^aeiou])y$/, "ie").replace(/(?<=ss|x|ch|sh)$/, "e") + "s";
}
