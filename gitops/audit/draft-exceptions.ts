import { existsSync } from "node:fs";
import { z } from "zod";
import { CharterError } from "../../api/errors";
import { MB, readText } from "../../api/input";
import { printable } from "../../api/text";
import type { Exception } from "../../policy/format";
import { DAY } from "../../policy/rule";
import { toJson, type JsonReport } from "../report/json";
import { count } from "../report/wording";
import { writeFiles } from "../write-files";

export const EXCEPTIONS_FILE = "charter.exceptions.json";
const VALID_DAYS = 90;
const MAX_BYTES = 16 * MB;

const drafted = z.array(z.record(z.string(), z.unknown()));

/** The exceptions that the file has. Call it before the audit, so that a wrong file costs no reads. */
export async function exceptionsIn(file: string): Promise<z.output<typeof drafted>> {
  if (!existsSync(file)) return [];
  const text = await readText(file, "the exceptions", MAX_BYTES);
  try {
    return drafted.parse(JSON.parse(text));
  } catch {
    throw new CharterError(
      `${printable(file)} is no JSON list of exceptions, and was left as it is. Give another file.`,
    );
  }
}

const keyOf = ({ rule, kind, name, repository, org }: Record<string, unknown>): string =>
  JSON.stringify([rule, kind, name, repository, org]);

/**
 * Adds an exception for each finding that fails, and says what it did. It takes the published report, in which secrets
 * are masked. One that has expired is not renewed, as that is for a person to decide.
 */
export function draftExceptions(report: JsonReport, file: string, present: z.output<typeof drafted>): string {
  const now = Date.parse(report.generatedAt ?? "");
  const day = (time: number): string => new Date(time).toISOString().slice(0, 10);
  const terms = {
    reason: `It was found on ${day(now)}, and is yet to be fixed.`,
    expires: day(now + VALID_DAYS * DAY),
  };
  const known = new Set(present.map(keyOf));
  const added = report.findings
    .filter(({ fails }) => fails)
    .map(({ rule, kind, object, label, repository }): Exception => ({
      rule,
      kind,
      // A name with a star would be a pattern.
      name: object?.includes("*") ? label : object,
      repository,
      org: report.targets[0],
      ...terms,
    }))
    .filter((exception) => !known.has(keyOf(exception)) && known.add(keyOf(exception)));
  if (added.length === 0) return `There is no finding to add to ${printable(file)}.`;
  writeFiles({ [file]: toJson([...present, ...added]) });
  return (
    `Added ${count(added.length, "exception")} to ${printable(file)}, valid until ${terms.expires}. Review them. ` +
    "They count once the policy file imports that file and gives it as `exceptions`."
  );
}
