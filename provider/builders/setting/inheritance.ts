import { fingerprint } from "../../compare";
import type { Props } from "../../fields";
import { fieldsOf } from "../../kind";
import type { Repository } from "../../repositories";
import { dependants, holds, isSet, type Setting } from "./definition";

/** The values that a repository has when it has none of its own. `org` names selected repositories by id. */
export function handedDown({ inherits = {} }: Setting, org: Props, repository: Repository): Props {
  const { mostIfPublic = Infinity, derive } = inherits;
  const most = repository.visibility === "public" ? mostIfPublic : Infinity;
  const capped = Object.entries(org).map(([name, value]): [string, unknown] => [
    name,
    typeof value === "number" ? Math.min(value, most) : value,
  ]);
  return { ...Object.fromEntries(capped), ...derive?.(org, repository) };
}

/**
 * The API does not say where a value comes from, so one that equals the organization's counts as inherited. A list
 * is inherited as a whole, when the organization has the policy that brings it into effect.
 */
export function inheritedFields(setting: Setting, values: Props, above: Props): string[] {
  const lists = setting.conditions?.filter(({ path }) => path) ?? [];
  const equal = fieldsOf(setting.inputs)
    .filter((field) => isSet(values[field.name]))
    .filter((field) => {
      const list = lists.find(({ fields }) => fields.includes(field.name));
      return list
        ? holds(list, above)
        : fingerprint(field, values[field.name]) === fingerprint(field, above[field.name]);
    });
  return equal.map(({ name }) => name);
}

/** The fields of `wanted` that are looser than `above` allows. */
export function forbiddenFields({ inherits }: Setting, wanted: Props, above: Props): string[] {
  const looseness = (name: string, value: unknown): number =>
    typeof value === "number" ? value : (inherits?.strictFirst?.[name]?.indexOf(value) ?? 0);
  return Object.keys(wanted).filter(
    (name) => isSet(above[name]) && looseness(name, wanted[name]) > looseness(name, above[name]),
  );
}

/** The values, without `names` and the fields that depend on them. */
export function without(setting: Setting, values: Props, names: string[]): Props {
  const dropped = [...names, ...dependants(setting, names)];
  return Object.fromEntries(Object.entries(values).filter(([name]) => !dropped.includes(name)));
}
