import { existsSync } from "node:fs";
import type { Command } from "commander";
import { CharterError } from "../../api/errors";
import { Session } from "../../provider/session";
import { examineScope, examineStack, type Examination } from "../../gitops/doctor/examine";
import type { Purpose } from "../../gitops/doctor/permissions";
import { doctorReport, exitCodeOf } from "../../gitops/doctor/report";
import { withProgress, type Progress } from "../progress";
import { addScopeFlags, type ScopeFlags } from "../scope-flags";
import { addStackOptions, loadStacks, type Stack, type StackOptions } from "../../gitops/stacks";
import { holdersOf } from "../../gitops/stacks/holders";

interface DoctorFlags extends ScopeFlags, StackOptions {
  readOnly?: boolean;
}

/** In a project that has no stack yet, there are still the settings to check. */
async function stacksOf(flags: DoctorFlags, progress: Progress): Promise<Stack[]> {
  if (flags.stack ?? flags.state ?? flags.cwd) return loadStacks(flags, { allowEmpty: true });
  if (!["Pulumi.yaml", "Pulumi.yml"].some((name) => existsSync(name))) return [];
  try {
    return await loadStacks(flags, { allowEmpty: true });
  } catch (error) {
    if (!(error instanceof CharterError)) throw error;
    progress.announce(`Going on without a stack: ${error.message}`);
    return [];
  }
}

async function examine(flags: DoctorFlags, progress: Progress): Promise<Examination[]> {
  progress.start("Checking");
  const { announce } = progress;
  const holders = holdersOf(await stacksOf(flags, progress), { announce });
  if (holders.length === 0) return [await examineScope(new Session({ announce }), flags)];
  const byFlags = flags.kinds !== undefined || flags.repos !== undefined;
  const examinations = holders.map(async ({ stack, session }) =>
    !byFlags && stack.resources.length + stack.unreadable.length > 0
      ? examineStack({ stack, session }, flags)
      : examineScope(session, flags),
  );
  return (await Promise.all(examinations)).flat();
}

export function configure(command: Command): void {
  command.description(
    "Check the URL, the credential, the edition and the quota, and print the least permissions for a stack or, " +
      "without one, for the kinds of an organization. Changes nothing. Exits with 2 if the credential lacks something.",
  );
  addScopeFlags(addStackOptions(command))
    .option("--read-only", "ask only that the credential can read")
    .action(async (flags: DoctorFlags) => {
      const purposes: Purpose[] = flags.readOnly ? ["read"] : ["read", "apply"];
      const examinations = await withProgress((progress) => examine(flags, progress));
      console.log(examinations.map((examination) => doctorReport(examination, purposes)).join("\n\n"));
      process.exitCode = exitCodeOf(examinations, purposes);
    });
}
