import { CharterError } from "../api/errors";
import { MASK, printable } from "../api/text";
import { holdsCredential } from "../provider/credential-like";
import { formatPath } from "../provider/paths";
import type { Path } from "../provider/schema";
import { LIMITS } from "./limits";

export interface Position {
  /** The folder as the caller gave it, and then the path inside it. */
  file: string;
  /** Both count from 1. */
  line: number;
  column: number;
}

export interface Problem extends Position {
  /** Never quotes a value, which may be a misplaced secret. */
  message: string;
  /** The keys that lead to it in the file, if it is about a value. They are not masked. */
  path?: Path;
}

const LONGEST_NAME = 100;

export function startOf(file: string): Position {
  return { file, line: 1, column: 1 };
}

export function formatPosition({ file, line, column }: Position): string {
  return `${printable(file)}:${line}:${column}`;
}

/** A key or a name, as a message may quote it. */
export function shown(name: string): string {
  const start = name.slice(0, 10 * LONGEST_NAME);
  if (holdsCredential(start)) return MASK;
  return name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME)}...` : name;
}

/** All that is wrong with a folder of data files. */
export class DataError extends CharterError {
  constructor(readonly problems: Problem[]) {
    const lines = problems.map((problem) => `${formatPosition(problem)}: ${problem.message}`);
    super([`the data files have ${lines.length} ${lines.length === 1 ? "problem" : "problems"}:`, ...lines].join("\n"));
  }
}

/** The inverse of a `DataError`'s message, for one that comes back in the output of a program. */
export function problemsQuotedIn(output: string): Problem[] {
  const heading = /the data files have (\d+) problems?:\n/.exec(output);
  if (!heading) return [];
  const lines = output.slice(heading.index + heading[0].length).split("\n", Number(heading[1]));
  const problems = lines.flatMap((text) => {
    const [, file = "", line, column, message] = /^(.*?):(\d+):(\d+): (.*)$/.exec(text) ?? [];
    return message ? { file, line: Number(line), column: Number(column), message } : [];
  });
  return problems.length === Number(heading[1]) ? problems : [];
}

/** Collects problems. One in a preset counts once, however many repositories have the preset. */
export class Problems {
  private readonly found = new Map<string, Problem>();

  add({ file, line, column, path = [] }: Position & { path?: Path }, reason: string): void {
    const key = formatPath(path.map((step) => (typeof step === "string" ? shown(step) : step)));
    const problem = { file, line, column, message: printable(key ? `${key}: ${reason}` : reason) };
    this.found.set(JSON.stringify(problem), { ...problem, path });
    if (this.found.size !== LIMITS.problems) return;
    this.stop(problem, `reading stops at the limit of ${LIMITS.problems} problems. Fix these, and run it again.`);
  }

  /** For a problem after which nothing more can be read. */
  stop({ file, line, column }: Position, message: string): never {
    throw new DataError([...this.sorted(), { file, line, column, message: printable(message) }]);
  }

  throwIfAny(): void {
    if (this.found.size > 0) throw new DataError(this.sorted());
  }

  private sorted(): Problem[] {
    return [...this.found.values()].sort(
      (a, b) => Number(a.file > b.file) - Number(a.file < b.file) || a.line - b.line || a.column - b.column,
    );
  }
}
