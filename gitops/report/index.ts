import { Option, type Command } from "commander";
import { anchorOf, type Sources } from "./anchor";
import { renderHtml } from "./html";
import { renderJson } from "./json";
import { renderMarkdown } from "./markdown";
import { scrub } from "./masking";
import { exitCodeOf, type Report } from "./model";
import { renderSarif } from "./sarif";
import { renderText } from "./text";

export { fieldChange, scrub } from "./masking";
export * from "./model";

export const FORMATS = {
  text: (report: Report): string => renderText(report, { colour: wantsColour() }),
  json: renderJson,
  markdown: (report: Report): string => renderMarkdown(report),
  sarif: (report: Report, sources: Sources = {}): string => renderSarif(report, anchorOf(sources)),
  html: renderHtml,
};
export type Format = keyof typeof FORMATS;

export interface FormatOptions {
  format: Format;
}

export function addFormatOption(command: Command): Command {
  return command.addOption(
    new Option("--format <name>", "the form of the report").choices(Object.keys(FORMATS)).default("text"),
  );
}

/** Prints the report and sets the exit code. */
export function deliver(report: Report, { format, ...sources }: FormatOptions & Sources): void {
  process.stdout.write(FORMATS[format](scrub(report), sources));
  process.exitCode = exitCodeOf(report);
}

function wantsColour(): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR ? FORCE_COLOR !== "0" : process.stdout.isTTY && TERM !== "dumb";
}
