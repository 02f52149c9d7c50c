import type { Command } from "commander";
import { printable } from "../../api/text";
import { validate, writeSchemas } from "../../gitops/validate";

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

function run(folder: string, flags: { show?: string; writeSchemas?: string }): void {
  // First, as an editor helps most while the files have problems.
  if (flags.writeSchemas !== undefined)
    console.error(printable(`Wrote ${writeSchemas(flags.writeSchemas).join(", ")}.`));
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
    .option("--write-schemas <folder>", "also write JSON Schemas for editors there")
    .action(run);
}
