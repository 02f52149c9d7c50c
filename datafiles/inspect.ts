// What a kind says of a resource's inputs. Presets give many resources the same ones, so each set is looked at once.
import { hasUnknown, identityFields, UNKNOWN } from "../provider/compare";
import { holdsCredential } from "../provider/credential-like";
import type { Props } from "../provider/fields";
import { declaredNames } from "../provider/identity";
import { parseInputs } from "../provider/inputs";
import type { Failure } from "../provider/kind";
import { referencesIn, type Reference } from "../provider/references";
import type { DataResource } from "./declare";
import type { Place } from "./places";
import { filledIn } from "./values";

export interface Inspection {
  /** As a preview would have them before config and ids are known. The parent's name is unknown too. */
  inputs: Props;
  failures: Failure[];
  references: Reference[];
  /** The names and values that look like a credential, by input. */
  exposing: string[];
  /** Equal for two resources of one parent that manage one object. Absent if it is not known. */
  identity?: string;
}

export type Inspect = (resource: DataResource) => Inspection;

export function inspector(): Inspect {
  const byInputs = new Map<string, Inspection>();
  const byResource = new Map<DataResource, Inspection>();
  const lookUp = ({ kind, place, inputs: given }: DataResource): Inspection => {
    const inputs = filledIn(given, () => UNKNOWN) as Props;
    for (let inner = place; inner.parent; inner = inner.parent) inputs[inner.parentInput ?? ""] = UNKNOWN;
    const key = kind.name + JSON.stringify(inputs);
    const inspection = byInputs.get(key) ?? inspect(place, inputs);
    byInputs.set(key, inspection);
    return inspection;
  };
  return (resource) => {
    const inspection = byResource.get(resource) ?? lookUp(resource);
    byResource.set(resource, inspection);
    return inspection;
  };
}

function inspect({ kind, parentInput, nameField, referent }: Place, inputs: Props): Inspection {
  const naming = identityFields(kind).flatMap(({ name }) => (name === parentInput ? [] : name));
  const isKnown = naming.every((input) => typeof inputs[input] !== "object" && !hasUnknown(inputs[input]));
  const name = inputs[nameField?.name ?? ""];
  const canonical = typeof name === "string" ? referent?.canonical?.(name) : undefined;
  return {
    inputs,
    failures: parseInputs(kind.fields, kind.constraints ?? [], inputs).failures,
    references: referencesIn(kind, inputs),
    exposing: [...naming, kind.valueField ?? ""].filter((input) => {
      const value = inputs[input];
      return typeof value === "string" && holdsCredential(value);
    }),
    identity: isKnown ? (canonical ?? JSON.stringify(declaredNames(kind, inputs))) : undefined,
  };
}
