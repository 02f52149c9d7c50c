import type { Command } from "commander";
import { doctor, type DoctorOptions } from "../../gitops/doctor";
import type { Purpose } from "../../gitops/doctor/permissions";
import { doctorReport, exitCodeOf } from "../../gitops/doctor/report";
import { addCacheFlags, addScopeFlags, addStackFlags, stackOptionsOf, type StackFlags } from "../flags";
import { inTerminal } from "../terminal";

async function run({ readOnly, ...flags }: StackFlags<DoctorOptions> & { readOnly?: boolean }): Promise<void> {
  const purposes: Purpose[] = readOnly ? ["read"] : ["read", "apply"];
  const examinations = await inTerminal((callbacks) => doctor({ ...stackOptionsOf(flags), ...callbacks }));
  console.log(examinations.map((examination) => doctorReport(examination, purposes)).join("\n\n"));
  process.exitCode = exitCodeOf(examinations, purposes);
}

export function configure(command: Command): void {
  command.description(
    "Check the URL, the credential, the edition and the quota, and print the least permissions for a stack or, " +
      "without one, for the kinds of an organization. Changes nothing. Exits with 2 if the credential lacks something.",
  );
  addCacheFlags(addScopeFlags(addStackFlags(command)))
    .option("--read-only", "ask only that the credential can read")
    .action(run);
}
