// An object that was renamed by hand gets its new name in the files, and so does all that refers to it.
import { IdOf, layoutOf, locate, type DataResource } from "../../datafiles";
import { PRESETS_FILE } from "../../datafiles/folder";
import { written } from "../../datafiles/locate";
import { memberOf, plain, type Value } from "../../datafiles/values";
import type { Props } from "../../provider/fields";
import type { Kind } from "../../provider/kind";
import { referencesIn } from "../../provider/references";
import { canonicalName, type Referent } from "../../provider/referent";
import { entriesOf, isRecord, type Path } from "../../provider/schema";
import { kinds } from "../../resources";
import type { Pass } from "./converge";
import { fileOf, pathOf, type Target } from "./targets";
import { isDraftList, isDraftMap, type Draft, type Slot } from "./yaml/draft";

/** A name in a resource's inputs that is out of date. */
interface Stale {
  path: Path;
  name: string;
  isKey?: boolean;
}

/** The new names of the organization's objects, by their old ones. */
export class NewNames {
  private readonly renames: { kind: Kind; from: string; to: string }[] = [];
  private readonly byReferent = new Map<Referent, Map<string, string>>();

  add(kind: Kind, from: unknown, to: unknown): void {
    if (kind.scope === "repository" || typeof from !== "string" || typeof to !== "string" || from === to) return;
    this.renames.push({ kind, from, to });
    this.byReferent.clear();
  }

  staleIn(kind: Kind, inputs: Props): Stale[] {
    if (this.renames.length === 0) return [];
    const names = [
      ...referencesIn(kind, inputs).filter(({ path }) => !isInPlaceholder(inputs, path)),
      ...idsIn(inputs, []),
    ];
    return names.flatMap(({ referent, ref, ...where }) => {
      const name = typeof ref === "string" ? this.namesOf(referent).get(canonicalName(referent, ref)) : undefined;
      return name === undefined ? [] : { ...where, name };
    });
  }

  respell(kind: Kind, inputs: Props): Props {
    const stale = new Map(
      this.staleIn(kind, inputs).map(({ path, isKey = false, name }) => [JSON.stringify([isKey, path]), name]),
    );
    const copy = (value: unknown, path: Path): unknown => {
      const name = stale.get(JSON.stringify([false, path]));
      if (name !== undefined) return value instanceof IdOf ? new IdOf(value.referent, name) : name;
      if (Array.isArray(value)) return value.map((item, index) => copy(item, [...path, index]));
      if (!isPlainRecord(value)) return value;
      const keyOf = (key: string): string => stale.get(JSON.stringify([true, [...path, key]])) ?? key;
      return Object.fromEntries(Object.entries(value).map(([key, inner]) => [keyOf(key), copy(inner, [...path, key])]));
    };
    return stale.size > 0 ? (copy(inputs, []) as Props) : inputs;
  }

  private namesOf(referent: Referent): Map<string, string> {
    const names =
      this.byReferent.get(referent) ??
      new Map(
        this.renames
          .filter(
            ({ kind, from, to }) =>
              kind.name === referent.kind && canonicalName(referent, from) !== canonicalName(referent, to),
          )
          .map(({ from, to }) => [canonicalName(referent, from), referent.canonical?.(to) ?? to]),
      );
    this.byReferent.set(referent, names);
    return names;
  }
}

function isPlainRecord(value: unknown): value is Props {
  return isRecord(value) && Object.getPrototypeOf(value) === Object.prototype;
}

function isInPlaceholder(inputs: Props, path: Path): boolean {
  let value: unknown = inputs;
  for (const step of path) {
    if (!Array.isArray(value) && !isPlainRecord(value)) return true;
    value = Reflect.get(value, step);
  }
  return false;
}

function idsIn(value: unknown, path: Path): { referent: Referent; ref: string; path: Path }[] {
  if (value instanceof IdOf) return [{ referent: value.referent, ref: value.name, path }];
  const isOpen = Array.isArray(value) || isPlainRecord(value);
  return isOpen ? entriesOf(value).flatMap(([step, inner]) => idsIn(inner, [...path, step])) : [];
}

/** The key of a file or an entry after a rename. A label stays. */
export function keyAfter({ kind, place, key = "", inputs }: DataResource, name: string): string {
  const { nameField, referent } = place;
  const input = nameField?.name ?? "";
  const comparable = (text: string): string => (referent ? canonicalName(referent, text) : text);
  if (comparable(key) !== comparable(String(inputs[input])) || comparable(key) === comparable(name)) return key;
  return place.style === "files" ? (locate(kind, { [input]: name })?.file.replace(/^.*\/|\.yaml$/g, "") ?? key) : name;
}

/** Rewrites each reference where it is written, also in a preset: the name is wrong for all repositories alike. */
export function rewriteReferences(pass: Pass, targets: Iterable<Target>, names: NewNames): void {
  const keys: { maps: (Draft | undefined)[]; from: string; to: string }[] = [];
  for (const target of targets) {
    const { declared, place } = target;
    if (!declared) continue;
    for (const { path, name, isKey } of names.staleIn(declared.kind, declared.inputs)) {
      if (!place.inputs.has(String(path[0]))) continue;
      const { preset, path: steps } = declared.originOf(path);
      const layer = (each: string | undefined, inner: Path): Slot | undefined =>
        each === undefined
          ? slotAt(pass.files.draft(fileOf(declared)), inner)
          : slotAt(pass.files.draft({ folder: "", stem: PRESETS_FILE }), [each, ...inner]);
      const inner = steps.slice(preset === undefined ? 0 : 1);
      const isEntryKey = path[0] === place.nameField?.name && inner.length === pathOf(declared).length;
      if (isEntryKey) target.key = name;
      if (isKey || isEntryKey) {
        const layers = [undefined, ...(pass.mergedOf(declared)?.presets ?? [])];
        keys.push({
          maps: layers.map((each) => layer(each, inner.slice(0, -1))?.value),
          from: String(inner.at(-1)),
          to: name,
        });
      } else Object.assign(layer(preset, inner) ?? {}, { value: name });
    }
  }
  // Last, as the paths above go by the old keys.
  for (const { maps, from, to } of keys) {
    for (const { pairs } of maps.filter(isDraftMap)) {
      const slot = pairs.get(from);
      if (slot && pairs.delete(from)) pairs.set(to, slot);
    }
  }
}

function slotAt(root: Draft, path: Path): Slot | undefined {
  return path.reduce<Slot | undefined>(
    (slot, step) => {
      const value = slot?.value;
      if (isDraftList(value)) return value.items[Number(step)];
      return isDraftMap(value) ? value.pairs.get(String(step)) : undefined;
    },
    { value: root },
  );
}

/** Gives a file or an entry the key and the name of its target. Files keep their old names until `moveFile`. */
export function rename(pass: Pass, target: Target, declared: DataResource): void {
  const { place, key = "", formerNames, inputs } = declared;
  const input = place.nameField?.name ?? "";
  const [newKey = key, name] = [target.key, target.inputs[input]];
  const file = pass.open(declared);
  const oldPath = pathOf(declared);
  const path = place.style === "files" ? [] : [...oldPath.slice(0, -1), newKey];
  if (newKey !== key && place.style !== "files") {
    const isInherited = file.inherits(oldPath);
    const entries = file.at(oldPath.slice(0, -1));
    if (isInherited) {
      const values = pass.mergedOf(declared)?.values;
      const entry = oldPath.reduce<Value | undefined>((map, step) => memberOf(map, String(step))?.value, values);
      entries.remove(key);
      entries.change([newKey], undefined, written(entry && plain(entry), layoutOf(kinds).formOf(place)));
    } else entries.rename(key, newKey);
  }
  if (newKey !== key) {
    const former = formerNames.map(({ text }) => text);
    const others = former.filter((text) => text.toLowerCase() !== newKey.toLowerCase());
    file.change([...path, "formerNames"], former, [...others, key]);
  }
  const isGiven = declared.originOf([input]).path.length > declared.origin.path.length;
  if (isGiven || name !== newKey) file.change([...path, input], inputs[input], name);
}

export function moveFile({ files }: Pass, target: Target, declared: DataResource): void {
  if (target.place.style === "files" && target.key !== declared.key) files.rename(fileOf(declared), fileOf(target));
}
