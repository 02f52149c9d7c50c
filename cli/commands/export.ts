import { dirname, resolve } from "node:path";
import type { Command } from "commander";
import { CharterError } from "../../api/errors";
import { takeInventory } from "../../provider/inventory";
import type { Session } from "../../provider/session";
import { secretConfig, storeSecrets } from "../../gitops/export/config";
import { withNames } from "../../gitops/export/names";
import { programFiles } from "../../gitops/export/program";
import { select } from "../../gitops/export/select";
import { exportReport, omissions } from "../../gitops/export/report";
import { requireNothingLost } from "../../gitops/export/stack";
import { withProgress, type Progress } from "../progress";
import { addProjectFlags, projectName, scaffold, type ProjectFlags } from "../../gitops/project/scaffold";
import { packageSource } from "../../gitops/project/source";
import { clashes, requireFolder, writeProject } from "../../gitops/project/write";
import { following, resolveScope } from "../../gitops/scope";
import { addScopeFlags, type ScopeFlags } from "../scope-flags";
import { findProjectFile } from "../../gitops/stacks/project";
import { sessionFor, sessionNear } from "../../gitops/stacks/session";

interface ExportFlags extends ScopeFlags, ProjectFlags {
  out: string;
  stack?: string;
  cwd?: string;
  configOnly?: boolean;
}

/** `--stack` names a stack of the project in `--out`, which has settings only if that project exists already. */
function openSession({ org, out, stack, cwd }: ExportFlags, { announce }: Progress): Promise<Session> {
  const needs = { org: org === undefined };
  const project = findProjectFile(out);
  const isExisting = stack !== undefined && project !== undefined && dirname(project) === resolve(out);
  return isExisting && cwd === undefined
    ? sessionNear({ stack, cwd: out }, needs, { announce })
    : sessionFor({ cwd }, needs, { announce });
}

async function exportOrganization(flags: ExportFlags, progress: Progress): Promise<void> {
  const { out, stack, configOnly } = flags;
  if (configOnly && stack === undefined) throw new CharterError("--config-only needs --stack.");
  requireFolder(out);
  const source = configOnly ? undefined : packageSource(flags.package);
  const session = await openSession(flags, progress);
  const scope = await resolveScope(session, flags);
  const { org } = scope;
  const inventory = await takeInventory(session, scope, { detailed: true, onProgress: following(progress, org) });
  const { adoptions, leftOut } = select(inventory.items);
  const resources = withNames(adoptions);
  const secrets = secretConfig(resources);
  const missing = omissions(inventory.unreadable, leftOut);
  if (inventory.items.length === 0 && missing.length > 0) {
    throw new CharterError(`nothing of ${org} could be read, so nothing was written.\n${missing.join("\n")}`);
  }

  if (source !== undefined) {
    const files = {
      ...scaffold({ name: projectName(`charter-${org}`), description: `The organization ${org}`, source }),
      ...(await programFiles(org, resources)),
    };
    if (stack !== undefined) await requireNothingLost(stack, out, files, resources);
    const overwrites = flags.force && clashes(out, files).length > 0;
    if (overwrites && inventory.unreadable.length > 0) {
      throw new CharterError(
        "nothing was overwritten, as `pulumi up` would delete what the old files declare and could not be read now.\n" +
          missing.join("\n"),
      );
    }
    writeProject(out, files, flags.force);
    if (overwrites) progress.announce("Files were overwritten. `pulumi up` deletes what only the old ones declared.");
  }
  if (stack !== undefined) progress.start(`Setting the config of ${stack}`);
  const stored = stack === undefined ? undefined : await storeSecrets(secrets, { stack, cwd: out });
  progress.stop();
  const keys = [...secrets.keys()];
  console.log(
    exportReport({ org, out: configOnly ? undefined : out, inventory, resources, missing, keys, stack, stored }),
  );
  if (missing.length > 0) process.exitCode = 1;
}

export function configure(command: Command): void {
  command
    .description("Write a Pulumi project that adopts what an organization has. Exits with 1 if something is left out.")
    .requiredOption("--out <folder>", "where to write it");
  addProjectFlags(addScopeFlags(command))
    .option("-s, --stack <name>", "put values that look like credentials in this stack's config; creates the stack")
    .option("-C, --cwd <folder>", "a project whose selected stack has the settings that the environment lacks")
    .option("--config-only", "with --stack: set the keys that are missing, and write no code")
    .action((flags: ExportFlags) => withProgress((progress) => exportOrganization(flags, progress)));
}
