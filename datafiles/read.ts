import type { Kind } from "../provider/kind";
import { kinds as allKinds } from "../resources";
import { passToParents } from "./at-creation";
import { Budget } from "./budget";
import { checkResources } from "./check";
import { Declarer, type DataResource } from "./declare";
import { Decoder } from "./decode";
import { Folder, ORG_FILE, PRESETS_FILE, type DataFile } from "./folder";
import { inspector } from "./inspect";
import { layoutOf } from "./layout";
import { FORMAT_VERSION } from "./limits";
import { inOrder, link, ResourceIndex } from "./links";
import { Presets, type Merged } from "./presets";
import { Problems, startOf } from "./problems";
import { noteRenames } from "./renames";
import { parseFile, type Syntax } from "./syntax";
import { memberOf, textsOf, type IdOf } from "./values";

export interface ReadOptions {
  /** What the folder's path is relative to. The inputs that name a local file are relative to it too. */
  cwd?: string;
  /** By default, all. */
  kinds?: readonly Kind[];
  /** Gets the files on disk, and gives those to read, so that edits can be checked before they are saved. */
  revise?: (files: DataFile[]) => DataFile[];
}

/** A repository's file, with its presets applied. */
export interface MergedFile extends Merged {
  name: string;
  resource: DataResource;
}

export interface OrganizationData {
  /** Each after those that it depends on. */
  resources: DataResource[];
  repositories: MergedFile[];
  /** All that were read. */
  files: string[];
  /** The resource whose id a placeholder in the inputs of `from` stands for. */
  targetOf(placeholder: IdOf, from: DataResource): DataResource | undefined;
}

/** Reads a folder of data files, with no network and no config. Throws a `DataError` with all that is wrong. */
export function readOrganization(path: string, options: ReadOptions = {}): OrganizationData {
  const { cwd = process.cwd(), kinds = allKinds, revise = (files: DataFile[]) => files } = options;
  const layout = layoutOf(kinds);
  const problems = new Problems();
  const budget = new Budget(problems);
  const folder = new Folder(path, cwd, problems);
  const decoder = new Decoder(folder, problems, budget);
  const declarer = new Declarer(layout, problems, budget);
  const files = revise(folder.read(layout.folders.map(({ key }) => key)));
  const parse = (file: DataFile): Syntax => parseFile(file, problems, budget);

  const [orgFile, presetsFile] = [ORG_FILE, PRESETS_FILE].map((stem) => onlyFile(files, stem, problems));
  if (orgFile) {
    const syntax = parse(orgFile);
    requireKnownVersion(syntax);
    declarer.orgFile(decoder.file(syntax, layout.orgForm), orgFile.file);
  }
  const presetSyntax = presetsFile && parse(presetsFile);
  const written = presetSyntax && decoder.file(presetSyntax, layout.presetsForm, { ofPresets: true });
  const presets = new Presets(written, presetSyntax?.type === "broken", problems, budget);

  const repositories: MergedFile[] = [];
  for (const place of layout.folders) {
    for (const file of files.filter((each) => each.folder === place.key)) {
      const own = decoder.file(parse(file), layout.formOf(place));
      if (place !== layout.withPresets) {
        declarer.objectFile(place, file.stem, own, file.file);
        continue;
      }
      const name = textsOf(memberOf(own, place.nameField?.name ?? "")?.value)[0]?.text ?? file.stem;
      const merged = presets.applyTo(name, own);
      repositories.push({ ...merged, name, resource: declarer.objectFile(place, file.stem, merged.values, file.file) });
    }
  }

  const declared = declarer.resources;
  const index = new ResourceIndex(declared);
  const inspect = inspector();
  checkResources(declared, inspect, problems);
  noteRenames(declared, index, problems, budget);
  link(declared, index, inspect, problems, budget);
  const resources = inOrder(declared, problems);
  problems.throwIfAny();
  // After the checks, which would report each bad value twice.
  passToParents(resources);
  if (resources.length === 0) {
    const example = folder.nameOf(layout.withPresets?.key ?? "", "web.yaml");
    problems.stop(
      startOf(folder.nameOf()),
      `the folder declares nothing. Add a file such as ${example}. To remove everything, run \`pulumi destroy\`.`,
    );
  }
  return { resources, repositories, files: files.map(({ file }) => file), targetOf: index.target.bind(index) };
}

function onlyFile(files: DataFile[], stem: string, problems: Problems): DataFile | undefined {
  const [first, ...others] = files.filter((file) => file.folder === "" && file.stem === stem);
  for (const { file } of others) problems.add(startOf(file), `${first?.file ?? ""} exists too. Join the two.`);
  return first;
}

/** Any other problem of a newer format would mislead, so this is the only one that is reported. */
function requireKnownVersion(syntax: Syntax): void {
  const version = syntax.type === "map" ? syntax.pairs.find(({ key }) => key === "version")?.value : undefined;
  const number = version?.type === "scalar" ? Number(version.text) : NaN;
  if (!version || (Number.isInteger(number) && number >= 1 && number <= FORMAT_VERSION)) return;
  const fix = number > FORMAT_VERSION ? "Upgrade pulumi-charter." : `Write \`version: ${FORMAT_VERSION}\`.`;
  new Problems().stop(version.at, `version: the newest format that can be read is ${FORMAT_VERSION}. ${fix}`);
}
