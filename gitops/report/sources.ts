// Points findings to the data files, which are read as they are now: a line in the state would be out of date.
import { dirname } from "node:path";
import type { DataResource, Position } from "../../datafiles";
import { parsePath } from "../../provider/paths";
import { referencesIn } from "../../provider/references";
import type { CommonOptions } from "../options";
import type { DataFolder } from "../stacks/data-folders";
import { findProjectFile } from "../stacks/project";
import { sourceMaker } from "./anchor";
import type { FieldChange, Finding, Report, ReportSubject, Source } from "./model";
import { isOneSided } from "./wording";

type SourceOf = (at: Position) => Source;

const keyOf = ({ stack, kind, name }: Omit<ReportSubject, "label">): string => JSON.stringify([stack, kind, name]);

/** What the files do not declare, such as a resource that was removed from them, gets no source. */
export async function withSources(report: Report, folders: DataFolder[], options: CommonOptions): Promise<Report> {
  const isDue = folders.length > 0 && report.findings.length + report.notChecked.length > 0;
  const projectFile = isDue && findProjectFile(options.cwd);
  if (!projectFile) return report;
  const cwd = dirname(projectFile);
  const { declared, notes } = await readFolders(folders, cwd);
  const sourceOf = sourceMaker(cwd, options);
  return {
    ...report,
    findings: report.findings.map((finding) => {
      const resource = declared.get(keyOf(finding.subject));
      return resource ? placed(finding, resource, sourceOf) : finding;
    }),
    notChecked: report.notChecked.map((gap) => {
      const resource = declared.get(keyOf(gap.subject));
      return resource ? { ...gap, subject: { ...gap.subject, source: sourceOf(resource.origin) } } : gap;
    }),
    notes: [...report.notes, ...notes],
  };
}

async function readFolders(
  folders: DataFolder[],
  cwd: string,
): Promise<{ declared: Map<string, DataResource>; notes: Set<string> }> {
  // On demand, as the reader loads every kind.
  const { DataError, readOrganization } = await import("../../datafiles/index.js");
  const declared = new Map<string, DataResource>();
  const notes = new Set<string>();
  for (const { stack, name, from } of folders) {
    try {
      for (const resource of readOrganization(from, { cwd }).resources) {
        // The state has a former name until the rename is deployed.
        for (const own of [...resource.aliases, resource.name]) {
          declared.set(keyOf({ stack, kind: resource.kind.name, name: `${name}/${own}` }), resource);
        }
      }
    } catch (error) {
      if (!(error instanceof DataError)) throw error;
      notes.add(
        `No lines are given for the data files in \`${from}\`, as they cannot be read. Run \`charter validate\`.`,
      );
    }
  }
  return { declared, notes };
}

function placed(finding: Finding, resource: DataResource, sourceOf: SourceOf): Finding {
  const sourceAt = (path: string): Source | undefined => {
    const steps = parsePath(path);
    return Object.hasOwn(resource.inputs, steps[0] ?? "") ? sourceOf(resource.originOf(steps)) : undefined;
  };
  const changes = finding.changes?.map((change): FieldChange => {
    const paths = change.paths?.map((each) => ({ ...each, source: sourceAt(each.path) }));
    return { ...change, paths, source: paths?.[0]?.source ?? sourceAt(change.field) };
  });
  const changed = isOneSided(finding.rule) ? undefined : changes?.find(({ source }) => source)?.source;
  const source = changed ?? sourceOf(quotedReference(finding, resource) ?? resource.origin);
  return { ...finding, subject: { ...finding.subject, source }, changes };
}

/** Most failures are a misspelled name, which the message quotes. */
function quotedReference({ message = "" }: Finding, resource: DataResource): Position | undefined {
  const quoted = new Set(message.match(/"[^"]*"/g));
  if (quoted.size === 0) return undefined;
  const { kind, inputs, place } = resource;
  const reference = referencesIn(kind, inputs).find(
    ({ ref, path }) => path[0] !== place.parentInput && quoted.has(JSON.stringify(ref)),
  );
  return reference && resource.originOf(reference.path);
}
