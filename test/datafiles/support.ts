import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { DataError, filledIn, formatPosition, FromConfig, readOrganization } from "../../datafiles";
import type { OrganizationData } from "../../datafiles";
import { temporaryFolder } from "../support/command";

export type Files = Record<string, string | Buffer>;

/** Writes the files into `org` of a project's folder, and returns that project's folder. */
export function writeOrg(files: Files, project = temporaryFolder()) {
  mkdirSync(join(project, "org"), { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(project, "org", name)), { recursive: true });
    writeFileSync(join(project, "org", name), content);
  }
  return project;
}

export const read = (files: Files) => readOrganization("org", { cwd: writeOrg(files) });

export const named = ({ resources }: OrganizationData, name: string) => resources.find((each) => each.name === name)!;

export const withMarkers = (inputs: unknown): any =>
  filledIn(inputs, (each) => (each instanceof FromConfig ? `<config ${each.key}>` : `<id of ${each.name}>`));

/** The inputs of each resource, by its name. */
export function inputsIn(files: Files): Record<string, any> {
  return Object.fromEntries(read(files).resources.map(({ name, inputs }) => [name, withMarkers(inputs)]));
}

/** As `file:line:column: message`, without the folder. */
export function problemsAt(cwd: string, folder = "org") {
  try {
    readOrganization(folder, { cwd });
    return [];
  } catch (error) {
    if (!(error instanceof DataError)) throw error;
    return error.problems.map((problem) => `${formatPosition(problem).replace(/^org\//, "")}: ${problem.message}`);
  }
}

export const problemsIn = (files: Files) => problemsAt(writeOrg(files));
