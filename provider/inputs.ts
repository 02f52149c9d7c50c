import { closest, distance } from "fastest-levenshtein";
import type { z } from "zod";
import { printable } from "../api/text";
import { hasUnknown, UNKNOWN } from "./compare";
import type { Props } from "./fields";
import type { Constraint, Failure, Field } from "./kind";

export interface Parsed {
  /** With defaults filled in. Unknown values stay as they came. */
  inputs: Props;
  failures: Failure[];
}

/** Checks what is known of `given`. Keys that start with `__` are the engine's or ours, and are left out. */
export function parseInputs(fields: Field[], constraints: Constraint<Props>[], given: Props): Parsed {
  const inputs: Props = {};
  const failures = strayKeys(fields, given);
  for (const { name, schema } of fields) {
    const value = given[name] ?? undefined;
    const result = schema.safeParse(value);
    const parsed = result.success && !hasUnknown(value) ? result.data : value;
    if (parsed !== undefined) inputs[name] = parsed;
    for (const issue of result.error?.issues ?? []) {
      if (concernsUnknown(value, issue)) continue;
      const reason = value === undefined ? "is required" : printable(issue.message);
      failures.push({ field: printable([name, ...issue.path].map(String).join(".")), reason });
    }
  }
  return { inputs, failures: failures.length > 0 ? failures : violations(constraints, inputs) };
}

export function describeFailure({ field, reason }: Failure): string {
  return `${field}: ${reason}`;
}

function strayKeys(fields: Field[], given: Props): Failure[] {
  const names = fields.map((field) => field.name);
  return Object.keys(given)
    .filter((key) => !key.startsWith("__") && !names.includes(key) && given[key] !== undefined)
    .map((key) => {
      const guess = closest(key, names);
      const hint = distance(key, guess) <= 3 ? `Did you mean "${guess}"?` : `The inputs are ${names.join(", ")}.`;
      return { field: printable(key), reason: `is not an input. ${hint}` };
    });
}

function concernsUnknown(value: unknown, issue: z.core.$ZodIssue): boolean {
  let part = value;
  for (const step of issue.path) {
    if (part === UNKNOWN) return true;
    part = (part as Record<PropertyKey, unknown> | undefined)?.[step];
  }
  return issue.code !== "unrecognized_keys" && hasUnknown(part);
}

class NotKnownYet extends Error {}

function violations(constraints: Constraint<Props>[], inputs: Props): Failure[] {
  const known = new Proxy(inputs, {
    get(target, name: string): unknown {
      if (hasUnknown(target[name])) throw new NotKnownYet();
      return target[name];
    },
  });
  return constraints.flatMap((constraint) => {
    try {
      return constraint(known) || [];
    } catch (error) {
      if (error instanceof NotKnownYet) return [];
      throw error;
    }
  });
}
