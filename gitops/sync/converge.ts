// Edits the files until they read back as the targets. One pass is not enough where an edit changes what selectors see.
import { isDeepStrictEqual } from "node:util";
import { CharterError } from "../../api/errors";
import { printable } from "../../api/text";
import { layoutOf, type DataResource, type OrganizationData } from "../../datafiles";
import { written } from "../../datafiles/locate";
import type { MergedFile } from "../../datafiles/read";
import { emptyMap, merge } from "../../datafiles/values";
import type { Props } from "../../provider/fields";
import { kinds } from "../../resources";
import { listed } from "../report/wording";
import type { DataFiles } from "./files";
import { Overrides } from "./overrides";
import { fileOf, idOf, isGone, nameOf, pathOf, pathOfInput, rootOf, type Address, type Target } from "./targets";
import { dataOf, newDraft } from "./yaml/draft";

const MOST_PASSES = 6;
const layout = layoutOf(kinds);

/** The files as they were read last, ready to be edited. */
export class Pass {
  private readonly merged: Map<string, MergedFile>;
  private readonly opened = new Map<string, Overrides>();

  constructor(
    readonly files: DataFiles,
    readonly data: OrganizationData,
  ) {
    this.merged = new Map(data.repositories.map((file) => [file.resource.name, file]));
  }

  mergedOf(address: Address): MergedFile | undefined {
    return this.merged.get(nameOf(rootOf(address)));
  }

  /** The whole file in which something stands. */
  open(address: Address): Overrides {
    const { place } = rootOf(address);
    const name = fileOf(address);
    const { layers, values } = this.mergedOf(address) ?? {};
    const overrides =
      this.opened.get(this.files.pathOf(name)) ??
      new Overrides(
        this.files.draft(name),
        place.style === "files" ? layout.formOf(place) : layout.orgForm,
        layers && values && merge(layers, emptyMap(values.origin)),
      );
    this.opened.set(this.files.pathOf(name), overrides);
    return overrides;
  }
}

/** Starts from `data`, which is what the files say now. Returns notes on presets that came or went. */
export function converge(files: DataFiles, data: OrganizationData, targets: Target[]): string[] {
  const wanted = new Map(targets.filter((target) => !isGone(target)).map((target) => [idOf(target), target]));
  const first = new Pass(files, files.data);
  const roots = [...wanted.values()].filter(({ place }) => place === layout.withPresets);
  const presetsBefore = ({ declared }: Target): string[] => (declared && first.mergedOf(declared)?.presets) ?? [];
  const notes: string[] = [];
  let off: Address[] = [];
  for (let count = 0, pass = new Pass(files, data); count < MOST_PASSES; count++) {
    const extended = roots.filter((root) => extendLost(pass, root, presetsBefore(root), notes));
    off = extended.length > 0 ? extended : correct(pass, wanted);
    if (off.length === 0) return [...notes, ...roots.flatMap((root) => gainNote(pass, root, presetsBefore(root)))];
    pass = new Pass(files, files.readBack());
  }
  throw new CharterError(
    printable(`nothing was written, as these would not read back right: ${listed(off.map(nameOf))}.`),
  );
}

/** A repository that a preset no longer selects still has that preset's values, so it names it. */
function extendLost(pass: Pass, root: Target, before: string[], notes: string[]): boolean {
  const now = pass.mergedOf(root)?.presets ?? before;
  const lost = before.filter((preset) => !now.includes(preset));
  if (lost.length === 0) return false;
  const given = dataOf(pass.files.draft(fileOf(root)).pairs.get("extends")?.value ?? newDraft([]));
  const names = [given].flat().map(String);
  pass.open(root).change(["extends"], names, [...lost, ...names]);
  notes.push(`${pass.files.pathOf(fileOf(root))} extends ${listed(lost)}, which no longer selects it.`);
  return true;
}

function gainNote(pass: Pass, root: Target, before: string[]): string[] {
  const gained = pass.mergedOf(root)?.presets.filter((preset) => !before.includes(preset)) ?? [];
  if (gained.length === 0) return [];
  return [
    `${pass.files.pathOf(fileOf(root))} is now selected by ${listed(gained)}, and overrides what that would change. ` +
      "Remove those lines to apply it.",
  ];
}

/** Returns what was not as wanted. */
function correct(pass: Pass, wanted: Map<string, Target>): Address[] {
  const present = new Map(pass.data.resources.map((resource) => [idOf(resource), resource]));
  const surplus = pass.data.resources.filter(
    (resource) => !wanted.has(idOf(resource)) && (!resource.parent || wanted.has(idOf(resource.parent))),
  );
  for (const resource of surplus) remove(pass, resource);
  const edited = [...wanted].flatMap(([id, target]) => {
    const resource = present.get(id);
    if (!resource) add(pass, target);
    return !resource || update(pass, resource, target) ? target : [];
  });
  return [...surplus, ...edited];
}

/** Without `adopt`, which a resource also takes from the maps around it. */
function valuesOf({ place, inputs }: Pick<Target, "place" | "inputs">): Props {
  const { keys } = layout.formOf(place);
  const given = Object.entries(inputs).filter(([input]) => place.inputs.has(input) && input !== "adopt");
  return Object.fromEntries(given.map(([input, value]) => [input, written(value, keys?.get(input))]));
}

function update(pass: Pass, resource: DataResource, target: Target): boolean {
  const [before, after] = [valuesOf(resource), valuesOf(target)];
  const inputs = Object.keys({ ...before, ...after }).filter((each) => !isDeepStrictEqual(before[each], after[each]));
  for (const input of inputs) pass.open(resource).change(pathOfInput(resource, input), before[input], after[input]);
  return inputs.length > 0;
}

function add(pass: Pass, target: Target): void {
  const { place, key, options } = target;
  const map = pass.open(target);
  map.at(pathOf(target));
  for (const [input, value] of Object.entries({ ...valuesOf(target), ...options })) {
    const isKey = input === place.nameField?.name && String(value) === key;
    if (!isKey) map.change(pathOfInput(target, input), undefined, value);
  }
}

function remove(pass: Pass, resource: DataResource): void {
  const { place, inputs, kind } = resource;
  if (place.style === "files") {
    pass.files.remove(fileOf(resource));
    return;
  }
  const map = pass.open(resource);
  if (place.style !== "spread") map.change(pathOf(resource), inputs, undefined);
  else for (const input of kind.set?.inputs ?? []) map.change(pathOfInput(resource, input), inputs[input], undefined);
}
