import { dirname, resolve } from "node:path";
import { CharterError } from "../../api/errors";
import { listingsOf, takeInventory } from "../../provider/inventory";
import type { Session } from "../../provider/session";
import { storeSecrets } from "./config";
import { dataDraft, requireNoOtherData } from "./data";
import { withNames } from "./names";
import { programDraft } from "./program";
import { select } from "./select";
import { exportReport, omissions } from "./report";
import { readFutureStack, requireNothingLost } from "./stack";
import { withLongRead, type LongRead } from "../long-read";
import { Progress } from "../progress";
import { projectName, scaffold, type ProjectOptions } from "../project/scaffold";
import { packageSource } from "../project/source";
import { clashes, requireFolder, writeProject } from "../project/write";
import { inventoryProgress, orgOf, resolveScope } from "../scope";
import { declaredIn } from "../selection";
import { option, type CommonOptions, type LongReadOptions, type ScopeOptions } from "../options";
import type { Status } from "../report/model";
import { findProjectFile } from "../stacks/project";
import { sessionFor, sessionNear } from "../stacks/session";

export const EXPORT_FORMATS = { typescript: programDraft, yaml: dataDraft };

export interface ExportOptions extends CommonOptions, LongReadOptions, ScopeOptions, ProjectOptions {
  out: string;
  stack?: string;
  configOnly?: boolean;
  format?: keyof typeof EXPORT_FORMATS;
}

interface Outcome {
  text: string;
  status: Status;
}

/** `stack` names a stack of the project in `out`, which has settings only if that project exists already. */
function openSession({ org, out, stack, cwd }: ExportOptions, { runtime }: LongRead): Promise<Session> {
  const needs = { org: org === undefined };
  const project = findProjectFile(out);
  const isExisting = stack !== undefined && project !== undefined && dirname(project) === resolve(out);
  return isExisting && cwd === undefined
    ? sessionNear({ stack, cwd: out }, needs, runtime)
    : sessionFor({ cwd }, needs, runtime);
}

/** Writes a project that adopts what an organization has, and describes what it wrote. */
export function exportOrganization(options: ExportOptions): Promise<Outcome> {
  const progress = new Progress(options);
  return withLongRead("export", options, progress, (read) => readAndWrite(options, progress, read));
}

async function readAndWrite(options: ExportOptions, progress: Progress, read: LongRead): Promise<Outcome> {
  const { out, stack, configOnly } = options;
  if (configOnly && stack === undefined) throw new CharterError(`${option("configOnly")} needs ${option("stack")}.`);
  requireFolder(out);
  const source = configOnly ? undefined : packageSource(options.package);
  const session = await openSession(options, read);
  const org = orgOf(session, options);
  const project =
    source === undefined
      ? undefined
      : scaffold({ name: projectName(`charter-${org}`), description: `The organization ${org}`, source });
  const held = project && stack !== undefined ? await readFutureStack(stack, out, project) : undefined;
  const scope = await resolveScope(session, options, { requests: declaredIn(held ? [held] : []) });
  read.begin(session, scope, listingsOf(scope).length);
  const inventory = await takeInventory(session, scope, {
    detailed: true,
    onProgress: inventoryProgress(progress, org),
  });
  read.requireUninterrupted();
  read.end().forEach(progress.announce);
  const { adoptions, leftOut } = select(inventory.items);
  const draft = EXPORT_FORMATS[options.format ?? "typescript"](org, withNames(adoptions));
  const { resources, secrets, needsConfig } = draft;
  const missing = omissions(inventory.unreadable, [...leftOut, ...draft.leftOut]);
  if (inventory.items.length === 0 && missing.length > 0) {
    throw new CharterError(`nothing of ${org} could be read, so nothing was written.\n${missing.join("\n")}`);
  }

  if (project) {
    const files = { ...project, ...draft.files };
    if (options.format === "yaml") requireNoOtherData(out, files);
    if (held) requireNothingLost(held, draft);
    const overwrites = options.force && clashes(out, files).length > 0;
    if (overwrites && inventory.unreadable.length > 0) {
      throw new CharterError(
        "nothing was overwritten, as `pulumi up` would delete what the old files declare and could not be read now.\n" +
          missing.join("\n"),
      );
    }
    writeProject(out, files, options.force);
    if (overwrites) progress.announce("Files were overwritten. `pulumi up` deletes what only the old ones declared.");
  }
  if (stack !== undefined) progress.start(`Setting the config of ${stack}`);
  const stored = stack === undefined ? undefined : await storeSecrets(secrets, { stack, cwd: out, env: options.env });
  const keys = [...secrets.keys()];
  const text = exportReport({
    org,
    out: configOnly ? undefined : out,
    inventory,
    resources,
    missing,
    keys,
    needsConfig,
    stack,
    stored,
  });
  return { text, status: missing.length > 0 ? "incomplete" : "clean" };
}
