import { Option, type Command } from "commander";
import { audit, type AuditOptions } from "../../gitops/audit";
import { EXCEPTIONS_FILE } from "../../gitops/audit/draft-exceptions";
import { POLICY_FILE } from "../../policy/file-name";
import { SEVERITIES } from "../../policy/rule";
import { addLongReadFlags, addScopeFlags, addSettingsFlags, optionsOf, parseNames, type Flags } from "../flags";
import { addFormatFlag, printReport, type FormatFlag } from "../report";
import { inTerminal } from "../terminal";

async function run({ format, ...flags }: Flags<AuditOptions> & FormatFlag): Promise<void> {
  printReport(await inTerminal((callbacks) => audit({ ...optionsOf(flags), ...callbacks })), format);
}

export function configure(command: Command): void {
  command
    .description(
      "Run the policy rules on the live organization. It needs no stack, and only reads. " +
        "Exits with 2 on findings, and with 1 if there are none but something could not be checked.",
    )
    .option("--policy <file>", `the policy file (default: ${POLICY_FILE}, if there is one)`)
    .option("--rules <a,b>", "only these rules, by id", parseNames)
    .option("--write-exceptions [file]", `draft the findings as dated exceptions (default: ${EXCEPTIONS_FILE})`)
    .addOption(new Option("--fail-on <severity>", "the lowest severity that fails").choices(SEVERITIES));
  addFormatFlag(addLongReadFlags(addSettingsFlags(addScopeFlags(command)))).action(run);
}
