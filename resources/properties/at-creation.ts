import { unless } from "../../api/errors";
import type { Context } from "../../provider/context";
import { describeFailure } from "../../provider/inputs";
import type { Failure } from "../../provider/kind";
import { MissingReferenceError } from "../../provider/referent";
import { readDefinitions, toApi, type Definitions, type Value } from "./definitions";
import { badValues, someOf } from "./validation";
import { valueIn, type Values } from "./values";

interface NewRepository {
  customProperties?: Record<string, Value>;
  template?: unknown;
  fork?: unknown;
}

/** Creating a repository does not need the permission to read them. Without it, the server's answer must tell. */
export function definitionsIfShown(context: Context): Promise<Definitions | undefined> {
  return unless([403, 404], readDefinitions(context));
}

/** A template or a fork takes no values, so whether the server insists on one there is left to it. */
export function badAtCreation(
  { customProperties = {}, template, fork }: NewRepository,
  known: Definitions,
): Failure | undefined {
  const missing = [...known.values()]
    .filter((each) => each.require_explicit_values && valueIn(customProperties, each.property_name) === undefined)
    .map(({ property_name }) => property_name);
  if (missing.length > 0 && (template ?? fork) === undefined)
    return { field: "customProperties", reason: `the organization requires a value for ${someOf(missing)}.` };
  return badValues("customProperties", customProperties, known);
}

/** The `custom_properties` of the request that creates a repository. */
export async function valuesAtCreation(inputs: NewRepository, context: Context): Promise<Values | undefined> {
  const known = await definitionsIfShown(context);
  const failure = known && badAtCreation(inputs, known);
  if (failure) throw new MissingReferenceError(describeFailure(failure));
  const entries = Object.entries(inputs.customProperties ?? {}).map(([name, value]): [string, Values[string]] => {
    const definition = known?.get(name.toLowerCase());
    return [definition?.property_name ?? name, toApi(value, definition?.value_type)];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
