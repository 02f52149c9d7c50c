import { z } from "zod";
import { matchesGlob } from "../../api/text";
import { field } from "../../provider/fields";
import { sameName } from "../../provider/location";
import { oneOrMany } from "../records";
import { topic, visibility } from "./repository-inputs";

const conditions = {
  names: field(
    z.array(z.string().min(1)).optional(),
    "Its name is one of these, in any case. `*` stands for any text.",
  ),
  topics: field(z.array(topic).optional(), "It has one of these topics."),
  properties: field(
    z
      .record(
        z.string(),
        oneOrMany(z.union([z.string(), z.boolean()]), "must be a string, a boolean or a list of these"),
      )
      .optional(),
    "Each of these custom properties has the value, or one of the values.",
  ),
  visibility: field(
    oneOrMany(visibility, "must be public, private or internal, or a list of these").optional(),
    "It has this visibility, or one of these.",
  ),
  archived: field(z.boolean().optional(), "It is archived, or it is not. By default both are selected."),
};
/** Without a condition it would match every repository, and empty the selection. */
const exception = z
  .strictObject(conditions)
  .refine(
    ({ properties = {}, ...others }) =>
      [...Object.values(properties), ...Object.values<unknown>(others)].some((each) => each !== undefined),
    "must have a condition",
  );

/** Selects the repositories that meet every condition and no exception. */
export const repositorySelector = z.strictObject({
  ...conditions,
  except: field(
    z.array(z.union([z.string().min(1), exception])).optional(),
    "Leaves out those that match one of these name patterns or sets of conditions.",
  ),
});
export type RepositorySelector = z.output<typeof repositorySelector>;

/** A repository as the server lists it, or as a program or a data file declares it. */
export interface Selectable {
  name: string;
  visibility?: string;
  archived?: boolean;
  topics?: string[];
  properties?: Record<string, string | boolean | string[]>;
}

export function isSelected(selector: RepositorySelector, repository: Selectable): boolean {
  const { names, topics, properties = {}, visibility: visibilities, archived, except = [] } = selector;
  const valuesOf = (property: string): string[] =>
    Object.entries(repository.properties ?? {}).flatMap(([name, value]) =>
      sameName(name, property) ? [value].flat().map(String) : [],
    );
  return (
    (names?.some((pattern) => matchesGlob(pattern, repository.name)) ?? true) &&
    (topics?.some((each) => repository.topics?.includes(each)) ?? true) &&
    (visibilities === undefined || [visibilities].flat().some((each) => each === repository.visibility)) &&
    (archived === undefined || archived === (repository.archived ?? false)) &&
    Object.entries(properties).every(([name, wanted]) =>
      [wanted].flat().some((each) => valuesOf(name).includes(String(each))),
    ) &&
    !except.some((each) => isSelected(typeof each === "string" ? { names: [each] } : each, repository))
  );
}

/** Whether the selector needs the values of custom properties, which cost a listing of their own. */
export function usesProperties({ properties, except = [] }: RepositorySelector): boolean {
  return properties !== undefined || except.some((each) => typeof each !== "string" && usesProperties(each));
}
