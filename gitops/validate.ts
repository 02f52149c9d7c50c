import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { CharterError } from "../api/errors";
import { noSuch } from "../api/suggest";
import { DataError, formatMerged, jsonSchemas, readOrganization, type Problem } from "../datafiles";
import { sameName } from "../provider/location";
import { sourceMaker } from "./report/anchor";
import { publish, type JsonReport } from "./report/json";
import { problemReport } from "./report/problems";
import { writeFiles } from "./write-files";

export interface Validation {
  files: number;
  resources: number;
  /** The merged values of the repository that was asked for, as YAML. */
  shown?: string;
}

/** Checks a folder of data files, with no network and no credentials. Throws a `DataError` with all that is wrong. */
export function validate(folder: string, show?: string): Validation {
  const { files, resources, repositories } = readOrganization(folder);
  const counts = { files: files.length, resources: resources.length };
  if (show === undefined) return counts;
  const repository = repositories.find(({ name }) => sameName(name, show));
  if (repository) return { ...counts, shown: formatMerged(repository) };
  const names = repositories.map(({ name }) => name);
  throw new CharterError(noSuch("file for the repository", show, names));
}

/** The same check, with each problem as a finding. */
export function validationReport(folder: string): JsonReport {
  const reportOf = (problems: Problem[], checked: number): JsonReport =>
    publish({ ...problemReport(problems, sourceMaker(".")), targets: [folder], checked }, {});
  try {
    return reportOf([], validate(folder).resources);
  } catch (error) {
    if (!(error instanceof DataError)) throw error;
    return reportOf(error.problems, 0);
  }
}

/** Writes the JSON Schemas of the data files, and returns their paths. */
export function writeSchemas(folder: string): string[] {
  const texts = Object.entries(jsonSchemas()).map(
    ([name, schema]) => [join(folder, `${name}.schema.json`), `${JSON.stringify(schema)}\n`] as const,
  );
  mkdirSync(folder, { recursive: true });
  writeFiles(Object.fromEntries(texts));
  return texts.map(([path]) => path);
}
