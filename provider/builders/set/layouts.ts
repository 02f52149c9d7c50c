import { isRecord } from "../../schema";

/** An entry as the program lists it. */
export interface Entry<Value = unknown> {
  /** The input that lists it. */
  input: string;
  /** A reference may be given by its id. */
  name: string | number;
  value: Value;
  formerNames?: string[];
}

export type Listed<Value = unknown> = Omit<Entry<Value>, "input">;

/** How one input holds entries. `read` is also given values that are absent or not known yet, which hold none. */
export interface Layout<Value = unknown> {
  read(input: unknown): Listed<Value>[];
  write(entries: Listed<Value>[]): unknown;
}

function namesIn(list: unknown): Entry["name"][] {
  return Array.isArray(list) ? (list as Entry["name"][]) : [];
}

/** `members: ["ana", "bo"]`. The input is all that there is to say about an entry. */
export const asList: Layout<undefined> = {
  read: (input) => namesIn(input).map((name) => ({ name, value: undefined })),
  write: (entries) => entries.map(({ name }) => name),
};

/** `teams: { write: ["payments"] }`. An entry's value is its role. */
export const byRole: Layout<string> = {
  read: (input) =>
    Object.entries(isRecord(input) ? input : {}).flatMap(([value, list]) =>
      namesIn(list).map((name) => ({ name, value })),
    ),
  write(entries) {
    const roles = [...new Set(entries.map(({ value }) => value))].sort();
    return Object.fromEntries(roles.map((role) => [role, entries.flatMap((e) => (e.value === role ? e.name : []))]));
  },
};

/** `labels: { bug: { color: "d73a4a" } }`. A value that is an object may hold `formerNames`. */
export function byName<Value>(): Layout<Value> {
  return {
    read: (input) =>
      Object.entries(isRecord(input) ? input : {}).map(([name, given]) => {
        if (!isRecord(given)) return { name, value: given as Value };
        const { formerNames, ...value } = given;
        return { name, value: value as Value, formerNames: Array.isArray(formerNames) ? formerNames : undefined };
      }),
    write: (entries) =>
      Object.fromEntries(
        entries.map(({ name, value, formerNames }) => [name, formerNames ? { ...value, formerNames } : value]),
      ),
  };
}
