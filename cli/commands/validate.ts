import type { Command } from "commander";
import { CharterError } from "../../api/errors";
import { printable } from "../../api/text";
import { validate, validationReport, writeSchemas } from "../../gitops/validate";
import { addFormatFlag, printReport, type FormatFlag } from "../report";

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

function run(folder: string, flags: FormatFlag & { show?: string; writeSchemas?: string }): void {
  const { format } = flags;
  if (format !== "text" && flags.show !== undefined) throw new CharterError("--show prints YAML. Leave out --format.");
  // First, as an editor helps most while the files have problems.
  if (flags.writeSchemas !== undefined)
    console.error(printable(`Wrote ${writeSchemas(flags.writeSchemas).join(", ")}.`));
  if (format !== "text") {
    printReport(validationReport(folder), format);
    return;
  }
  const { files, resources, shown } = validate(folder, flags.show);
  console.log(
    shown ?? `${printable(folder)} is valid: ${counted(resources, "resource")} in ${counted(files, "file")}.`,
  );
}

export function configure(command: Command): void {
  command
    .description(
      "Check a folder of data files, with no network and no credentials. Lists every problem with its file, line " +
        "and column, and then exits with 1.",
    )
    .argument("[folder]", "the folder of the data files", "org")
    .option("--show <repository>", "print its values, merged with its presets")
    .option("--write-schemas <folder>", "also write JSON Schemas for editors there");
  addFormatFlag(command).action(run);
}
