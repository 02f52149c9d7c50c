import { Option, type Command } from "commander";
import { formatReport, FORMATS, type Format, type Status } from "../gitops/report";
import type { AccessReport } from "../gitops/report/access";
import type { JsonReport } from "../gitops/report/json";

export const EXIT_CODES: Record<Status, number> = { clean: 0, incomplete: 1, findings: 2 };

export interface FormatFlag {
  format: Format;
}

export function addFormatFlag(command: Command): Command {
  return command.addOption(
    new Option("--format <name>", "the form of the report").choices(Object.keys(FORMATS)).default("text"),
  );
}

/** Prints the report and sets the exit code. */
export function printReport(report: JsonReport | AccessReport, format: Format): void {
  process.stdout.write(formatReport(report, format, { color: wantsColor() }));
  const hasBadInput = "rules" in report && report.rules?.some(({ isBadInput }) => isBadInput);
  process.exitCode = hasBadInput ? 1 : EXIT_CODES[report.status];
}

function wantsColor(): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR ? FORCE_COLOR !== "0" : process.stdout.isTTY && TERM !== "dumb";
}
