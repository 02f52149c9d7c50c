import { printable } from "../../api/text";
import type { Failure } from "../../provider/kind";
import { textsOf, type Definition, type Definitions, type Value } from "./definitions";

const CHOICES_SHOWN = 10;

/** Such as `a, b and 3 more`. */
export function someOf(names: string[]): string {
  const more = names.length - CHOICES_SHOWN;
  return printable(names.slice(0, CHOICES_SHOWN).join(", ")) + (more > 0 ? ` and ${more} more` : "");
}

/** Why a property cannot have the value. The reason quotes no input. */
export function badValue(
  field: string,
  value: Value,
  { value_type: type, allowed_values: choices }: Pick<Definition, "value_type" | "allowed_values">,
): Failure | undefined {
  if (Array.isArray(value) && type !== "multi_select")
    return { field, reason: `must be one value for a ${type} property` };
  const texts = [value].flat().map(String);
  const [only = ""] = texts;
  if (type === "true_false" && !["true", "false"].includes(only)) return { field, reason: "must be true or false" };
  if (type === "url" && !URL.canParse(only)) return { field, reason: "must be a URL" };
  const allowed = new Set(choices);
  const index = type.endsWith("_select") ? texts.findIndex((each) => !allowed.has(each)) : -1;
  if (index < 0) return undefined;
  return { field: Array.isArray(value) ? `${field}.${index}` : field, reason: "must be one of the allowed values" };
}

/** The first of a repository's values that the definitions do not allow. `input` holds the values. */
export function badValues(input: string, values: Record<string, Value>, known: Definitions): Failure | undefined {
  for (const [name, value] of Object.entries(values)) {
    const field = `${input}.${printable(name)}`;
    const definition = known.get(name.toLowerCase());
    if (!definition) return { field, reason: "the organization has no such custom property. Define it first." };
    const failure = badValue(field, value, definition);
    const choices = textsOf(definition.allowed_values);
    if (failure) return { ...failure, reason: failure.reason + (choices.length > 0 ? ` (${someOf(choices)}).` : ".") };
  }
  return undefined;
}
