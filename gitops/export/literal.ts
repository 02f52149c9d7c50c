import { isRecord } from "../../provider/compare";

/** Text that goes into the program as it is. */
export class Code {
  constructor(readonly text: string) {}
}

/** TypeScript for a JSON value. Whatever a string holds, it stays a string. */
export function literal(value: unknown): string {
  if (value instanceof Code) return value.text;
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (isRecord(value)) {
    const entries = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
    return `{ ${members(entries).join(", ")} }`;
  }
  return JSON.stringify(value).replace(
    INVISIBLE,
    (character) => `\\u{${(character.codePointAt(0) ?? 0).toString(16)}}`,
  );
}

/** What would hide from a reviewer, or steer a terminal. */
const INVISIBLE = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;

export function members(entries: [string, unknown][]): string[] {
  return entries
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key === "__proto__" ? `[${literal(key)}]` : literal(key)}: ${literal(value)}`);
}
