import { CharterError } from "../../api/errors";
import { printable } from "../../api/text";
import { isAccessReport, renderAccessCsv, type AccessReport } from "./access";
import { accessAsFindings } from "./access-findings";
import { renderCsv } from "./csv";
import { renderHtml } from "./html";
import { fromJson, renderJson, toJson, type JsonReport } from "./json";
import { renderMarkdown } from "./markdown";
import type { Report } from "./model";
import { renderSarif } from "./sarif";
import { renderText } from "./text";

export { fieldChange, scrub } from "./masking";
export * from "./model";

export interface FormatOptions {
  /** Use a terminal's colors in the `text` format. */
  color?: boolean;
}

export type Format = "text" | "json" | "markdown" | "sarif" | "html" | "csv";

export const FORMATS: Record<Format, (report: Report, options?: FormatOptions & { file?: string }) => string> = {
  text: (report, { color } = {}) => renderText(report, { color }),
  json: (report) => renderJson(report),
  markdown: (report) => renderMarkdown(report),
  sarif: (report, { file } = {}) => renderSarif(report, file),
  html: (report) => renderHtml(report),
  csv: (report) => renderCsv(report),
};

/** Renders what `drift`, `plan`, `audit` or `access` returned, or what their commands printed with `--format json`. */
export function formatReport(
  report: JsonReport | AccessReport,
  format: Format = "text",
  options: FormatOptions = {},
): string {
  if (!Object.hasOwn(FORMATS, format)) {
    const known = Object.keys(FORMATS).join(", ");
    throw new CharterError(printable(`there is no format "${format}". The formats are: ${known}.`));
  }
  if (isAccessReport(report) && format === "csv") return renderAccessCsv(report);
  const model = isAccessReport(report) ? accessAsFindings(report) : fromJson(report);
  return format === "json" ? toJson(report) : FORMATS[format](model, { ...options, file: report.file });
}
