// An export as data files, with the program that reads them.
import { existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, sep } from "node:path";
import { CharterError } from "../../../api/errors";
import { printable } from "../../../api/text";
import { DataError, readOrganization, type Problem } from "../../../datafiles";
import type { Files } from "../../project/scaffold";
import { writeProject } from "../../project/write";
import { groupBy } from "../../report/model";
import { Call, layOut, Members } from "../literal";
import type { Named } from "../names";
import type { Draft } from "../program";
import type { LeftOut } from "../select";
import { dataEntries, type DataEntry } from "./entries";
import { dataFiles } from "./files";

const FOLDER = "org";
/** Leaving one entry out can make another one wrong, which names it. */
const MAX_ROUNDS = 4;

export function dataDraft(org: string, resources: Named[]): Draft {
  const { entries, leftOut } = readableOf(resources);
  const args = new Members(Object.entries({ from: FOLDER, org, adopt: true }));
  const program =
    'import * as charter from "pulumi-charter";\n\n' +
    "// Once `pulumi up` has taken the objects over, `adopt` can be false.\n" +
    `${layOut("", new Call("new charter.Organization", [org, args]), ";")}\n`;
  return {
    files: { "index.ts": program, ...inFolder(dataFiles(entries)) },
    resources: entries.map(({ resource, location }) => ({ ...resource, name: `${org}/${location.name}` })),
    secrets: new Map(entries.flatMap(({ config }) => [...config])),
    needsConfig: true,
    hasParent: true,
    leftOut,
  };
}

/** Every data file is read, so one from an earlier export would go on declaring what the server no longer has. */
export function requireNoOtherData(out: string, files: Files): void {
  const folder = join(out, FOLDER);
  const present = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  const others = present
    .map((file) => `${FOLDER}/${file.replaceAll(sep, "/")}`)
    .filter((file) => /\.ya?ml$/i.test(file) && !file.startsWith(`${FOLDER}/files/`) && !(file in files));
  if (others.length === 0) return;
  throw new CharterError(
    `${printable(out)} has data files that this export does not write: ${printable(others.sort().join(", "))}. ` +
      "Nothing was written. Remove them, or choose another folder.",
  );
}

function inFolder(files: Files): Files {
  return Object.fromEntries(Object.entries(files).map(([file, text]) => [`${FOLDER}/${file}`, text]));
}

/** Data may say less than code, such as nothing of another organization. The reader is the judge of that. */
function readableOf(resources: Named[]): { entries: DataEntry[]; leftOut: LeftOut[] } {
  const reasons = new Map<Named, string>();
  for (let round = 1; ; round++) {
    const entries = dataEntries(resources.filter((resource) => !reasons.has(resource)));
    const refusals = [...orphansIn(entries), ...refusalsOf(entries, round === MAX_ROUNDS)];
    if (refusals.length === 0)
      return { entries, leftOut: [...reasons].map(([{ item }, reason]) => ({ item, reason })) };
    for (const [{ resource }, reason] of refusals) reasons.set(resource, reason);
  }
}

/** A file declares its object too. Where the file's name is not the object's, as with a slug, that would rename it. */
function orphansIn(entries: DataEntry[]): [DataEntry, string][] {
  const whole = new Set(entries.flatMap(({ location: { place, file } }) => (place.style === "files" ? file : [])));
  return entries.flatMap((entry): [DataEntry, string][] => {
    const { place, file } = entry.location;
    const referent = place.parent?.referent;
    if (!referent?.canonical || whole.has(file)) return [];
    return [[entry, `its ${referent.noun} is not exported. Include the kind ${referent.kind ?? ""}.`]];
  });
}

function refusalsOf(entries: DataEntry[], isLastRound: boolean): [DataEntry, string][] {
  if (entries.length === 0) return [];
  const scratch = mkdtempSync(join(tmpdir(), "charter-"));
  try {
    writeProject(scratch, inFolder(dataFiles(entries, { withPresets: false })));
    readOrganization(FOLDER, { cwd: scratch });
    return [];
  } catch (error) {
    if (!(error instanceof DataError) || isLastRound) throw error;
    const byFile = groupBy(entries, ({ location }) => join(FOLDER, location.file));
    return error.problems.map((problem) => {
      const entry = entryAt(problem, byFile.get(problem.file));
      if (!entry) throw error;
      return [entry, `a data file cannot declare it, so it belongs in code (${problem.message})`];
    });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** The entry whose keys lead furthest toward the problem. */
function entryAt({ path = [] }: Problem, inFile: DataEntry[] = []): DataEntry | undefined {
  const depthOf = ({ location, values }: DataEntry): number => {
    const starts = [
      ...values.map((value) => value.path),
      ...(location.place.style === "spread" ? [] : [location.path]),
    ];
    const fitting = starts.filter((start) => start.every((step, index) => step === path[index]));
    return Math.max(-1, ...fitting.map(({ length }) => length));
  };
  return inFile.filter((entry) => depthOf(entry) >= 0).sort((a, b) => depthOf(b) - depthOf(a))[0];
}
