// The text of the data files.
import { FORMAT_VERSION, layoutOf, ORG_FILE, PRESETS_FILE } from "../../../datafiles";
import { isRecord, type Path } from "../../../provider/schema";
import { kinds } from "../../../resources";
import type { Files } from "../../project/scaffold";
import type { Values } from "../common-values";
import type { DataEntry } from "./entries";
import { findPresets, type Layer } from "./presets";
import { yamlText } from "./yaml-text";

type Tree = Map<string | number, unknown>;

const EXTENSION = ".yaml";
const PRESETS_NOTE =
  "# Found in what the repositories have in common. You can rename them: no resource depends on that.\n";

/** By path inside the folder. */
export function dataFiles(entries: DataEntry[], { withPresets = true } = {}): Files {
  const byFile = new Map<string, Values>([[ORG_FILE + EXTENSION, new Map([['["version"]', String(FORMAT_VERSION)]])]]);
  // A file starts with its own object's inputs.
  const rank = ({ location }: DataEntry): number => Number(location.place.style !== "files");
  for (const { location, values } of entries.toSorted((a, b) => rank(a) - rank(b))) {
    const leaves = byFile.get(location.file) ?? new Map<string, string>();
    for (const { path, value } of values) addLeaves(leaves, path, value);
    byFile.set(location.file, leaves);
  }

  const folder = `${layoutOf(kinds).withPresets?.key ?? ""}/`;
  const isMember = (file: string): boolean => withPresets && file.startsWith(folder);
  const all = [...byFile].sort(([a], [b]) => (a < b ? -1 : 1));
  const { presets, members } = findPresets(
    all.flatMap(([file, values]) =>
      isMember(file) ? { name: file.slice(folder.length, -EXTENSION.length), values } : [],
    ),
  );
  const presetTexts = presets.map((preset) => yamlText(new Map([[preset.name, treeOf(preset)]])));
  return Object.fromEntries([
    ...all.flatMap(([file, values]) => (isMember(file) ? [] : [[file, textOf({ values })]])),
    ...members.map((member) => [folder + member.name + EXTENSION, textOf(member)]),
    ...(presets.length > 0 ? [[PRESETS_FILE + EXTENSION, PRESETS_NOTE + presetTexts.join("\n")]] : []),
  ]) as Files;
}

/** Maps are merged key by key, and anything else is one value. */
function addLeaves(leaves: Values, path: Path, value: unknown): void {
  const inner = isRecord(value) ? Object.entries(value) : [];
  for (const [key, each] of inner) addLeaves(leaves, [...path, key], each);
  if (inner.length === 0 && path.length > 0) leaves.set(JSON.stringify(path), JSON.stringify(value));
}

function treeOf(layer: Omit<Layer, "name">): Tree {
  const root: Tree = new Map(layer.extends === undefined ? [] : [["extends", layer.extends]]);
  const below = (tree: Tree, step: string | number): Tree => {
    if (!(tree.get(step) instanceof Map)) tree.set(step, new Map());
    return tree.get(step) as Tree;
  };
  for (const [key, json] of layer.values) {
    const path = JSON.parse(key) as Path;
    // An entry without inputs of its own may have others inside it.
    if (json === "{}") path.reduce(below, root);
    else
      path
        .slice(0, -1)
        .reduce(below, root)
        .set(path.at(-1) ?? "", JSON.parse(json));
  }
  return root;
}

function textOf(layer: Omit<Layer, "name">): string {
  const tree = treeOf(layer);
  return tree.size > 0 ? yamlText(tree) : "";
}
