// Prints the values and calls of an exported program, laid out as Prettier does with its default options.
import { isRecord } from "../../provider/compare";

const WIDTH = 80;
const INDENT = "  ";
/** A long value stays on the line of a key this short, because moving it down would gain almost nothing. */
const SHORT_KEY = 4;
/** Characters that a reviewer could not see, or that could control a terminal. */
export const INVISIBLE = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;

/** Text that goes into the program as it is. */
export class Code {
  constructor(readonly text: string) {}
}

/** An object literal that keeps the order of its members. `Code` is a member as it is, such as a spread. */
export class Members {
  constructor(
    readonly entries: ([key: string, value: unknown] | Code)[],
    /** Gives each member a line even if all would fit on one. */
    readonly expanded = false,
  ) {}
}

export class Call {
  constructor(
    readonly callee: string,
    readonly args: unknown[],
  ) {}
}

/** TypeScript for a JSON value, on one line. Whatever a string contains, it stays a string. */
export function literal(value: unknown): string {
  if (value instanceof Code) return value.text;
  if (value instanceof Call) return `${value.callee}(${value.args.map(literal).join(", ")})`;
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (!isObject(value)) return typeof value === "string" ? quoted(value) : JSON.stringify(value);
  const members = membersOf(value).map(([key, each]) => (key ? `${key}: ${literal(each)}` : literal(each)));
  return members.length > 0 ? `{ ${members.join(", ")} }` : "{}";
}

/** The value between `before` and `after`, on as many lines as it needs. */
export function layOut(before: string, value: unknown, after: string, indent = ""): string {
  const line = indent + before + literal(value) + after;
  if (line.length <= WIDTH && !mustExpand(value)) return line;
  const inner = indent + INDENT;
  const block = (open: string, lines: string[], close: string): string =>
    lines.length > 0 ? [indent + before + open, ...lines, indent + close + after].join("\n") : line;
  const itemsOf = (items: unknown[]): string[] => items.map((item) => layOut("", item, ",", inner));

  if (value instanceof Call) {
    if (before && `${indent}${before}${value.callee}(`.length > WIDTH) {
      return `${indent}${before.trimEnd()}\n${layOut("", value, after, inner)}`;
    }
    const head = `${before}${value.callee}(${value.args.slice(0, -1).map(literal).concat("").join(", ")}`;
    const last = value.args.at(-1);
    const opensOnFirstLine = isObject(last) && !isObject(value.args.at(-2)) && `${indent}${head}{`.length <= WIDTH;
    return opensOnFirstLine
      ? layOut(head, last, `)${after}`, indent)
      : block(`${value.callee}(`, itemsOf(value.args), ")");
  }
  if (Array.isArray(value)) {
    return block("[", value.every((item) => typeof item === "number") ? filled(value, inner) : itemsOf(value), "]");
  }
  if (!isObject(value)) return line;
  return block(
    "{",
    membersOf(value).map(([key, each]) => member(key, each, inner)),
    "}",
  );
}

function member(key: string, value: unknown, indent: string): string {
  const text = layOut(key && `${key}: `, value, ",", indent);
  const movesDown =
    (typeof value === "string" || value instanceof Code) && key.length > SHORT_KEY && text.length > WIDTH;
  return movesDown ? `${indent}${key}:\n${layOut("", value, ",", indent + INDENT)}` : text;
}

/** As many numbers on each line as fit. */
function filled(numbers: number[], indent: string): string[] {
  const lines: string[] = [];
  for (const number of numbers) {
    const longer = `${lines.at(-1) ?? ""} ${number},`;
    if (lines.length > 0 && longer.length <= WIDTH) lines.splice(-1, 1, longer);
    else lines.push(`${indent}${number},`);
  }
  return lines;
}

function isObject(value: unknown): value is object {
  return isRecord(value) && !(value instanceof Code) && !(value instanceof Call);
}

/** Each value with its key as it is printed. The key of a spread is empty. */
function membersOf(object: object): [key: string, value: unknown][] {
  const entries =
    object instanceof Members ? object.entries : Object.entries(object).sort(([a], [b]) => (a < b ? -1 : 1));
  return entries
    .map((entry): [string, unknown] => (entry instanceof Code ? ["", entry] : [keyOf(entry[0]), entry[1]]))
    .filter(([, value]) => value !== undefined);
}

function partsOf(value: unknown): unknown[] {
  if (value instanceof Call) return value.args;
  if (Array.isArray(value)) return value;
  return isObject(value) ? membersOf(value).map(([, each]) => each) : [];
}

function mustExpand(value: unknown): boolean {
  const parts = partsOf(value);
  const isRow = (part: unknown): boolean => (isObject(part) || Array.isArray(part)) && partsOf(part).length > 1;
  const isTable = Array.isArray(value) && parts.length > 1 && parts.every(isRow);
  return isTable || (value instanceof Members && value.expanded) || parts.some(mustExpand);
}

function keyOf(name: string): string {
  // Unless it is computed, this key sets the object's prototype.
  if (name === "__proto__") return `[${quoted(name)}]`;
  return /^[A-Za-z_$][\w$]*$/.test(name) ? name : quoted(name);
}

/** Uses the quotes that need fewer escapes. */
function quoted(text: string): string {
  const json = JSON.stringify(text).replace(INVISIBLE, (each) => `\\u{${(each.codePointAt(0) ?? 0).toString(16)}}`);
  if (text.split('"').length <= text.split("'").length) return json;
  const requoted: Partial<Record<string, string>> = { '\\"': '"', "'": "\\'" };
  return `'${json.slice(1, -1).replace(/\\.|'/g, (match) => requoted[match] ?? match)}'`;
}
