import { printable } from "../api/text";
import { hasUnknown } from "./compare";
import type { Props } from "./fields";
import { duplicatesIn, explainIssue, hintFor } from "./input-issues";
import type { Constraint, Failure, Field } from "./kind";
import { treeOf } from "./schema";

export interface Parsed {
  /** With defaults filled in. Unknown values stay as they came. */
  inputs: Props;
  failures: Failure[];
}

/** Validates the values of `given` that are known. Keys that start with `__` are the engine's or ours, and are left out. */
export function parseInputs(fields: Field[], constraints: Constraint<Props>[], given: Props): Parsed {
  const inputs: Props = {};
  const failures = unknownInputs(fields, given);
  for (const { name, schema } of fields) {
    const value = given[name] ?? undefined;
    if (value === undefined && schema.def.type === "optional" && treeOf(schema).default === undefined) continue;
    const result = schema.safeParse(value);
    const parsed = result.success && !hasUnknown(value) ? result.data : value;
    if (parsed !== undefined) inputs[name] = parsed;
    const node = treeOf(schema);
    const issues =
      result.error?.issues.flatMap((issue) => explainIssue(node, value, issue)) ?? duplicatesIn(node, parsed);
    for (const { path, reason } of issues) {
      failures.push({
        field: printable([name, ...path].join(".")),
        reason: value === undefined ? "is required" : printable(reason),
      });
    }
  }
  return { inputs, failures: failures.length > 0 ? failures : violations(constraints, inputs) };
}

export function describeFailure({ field, reason }: Failure): string {
  return `${field}: ${reason}`;
}

function unknownInputs(fields: Field[], given: Props): Failure[] {
  const names = fields.map((field) => field.name);
  return Object.keys(given)
    .filter((key) => !key.startsWith("__") && !names.includes(key) && given[key] !== undefined)
    .map((key) => ({ field: printable(key), reason: `is not an input. ${hintFor(key, names, "inputs")}` }));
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
