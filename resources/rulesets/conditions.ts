import { z } from "zod";
import { field, repositoriesField } from "../../provider/fields";
import { properties as customProperties } from "../properties/definitions";

const text = z.string().min(1, "must not be empty");

const patterns = (description: string, caseless = false): z.ZodDefault<z.ZodArray<z.ZodString>> =>
  field(z.array(text).default([]), description, { unordered: true, ...(caseless && { caseless }) });

const refName = field(
  z
    .strictObject({
      include: patterns("`~DEFAULT_BRANCH`, `~ALL`, or patterns such as `refs/heads/release/*`. One must match."),
      exclude: patterns("Patterns of which none may match."),
    })
    .optional(),
  "The branches or tags. In a pattern `*` stops at a slash, and `**/*` does not.",
);

const property = z.strictObject({
  name: field(text, "The name of the property.", { refersTo: customProperties, caseless: true }),
  propertyValues: field(z.array(z.string()), "The repository must have one of these.", { unordered: true }),
  source: field(
    z.enum(["custom", "system"]).default("custom"),
    "The `system` properties are `visibility`, `fork` and `language`.",
  ),
});

const properties = (description: string): z.ZodDefault<z.ZodArray<typeof property>> =>
  field(z.array(property).default([]), description, { unordered: true });

export const repoConditions = z.strictObject({ refName });

export const orgConditions = z.strictObject({
  refName,
  repositoryName: field(
    z
      .strictObject({
        include: patterns("`~ALL`, names or patterns. One must match.", true),
        exclude: patterns("Names or patterns of which none may match.", true),
        protected: field(z.boolean().optional(), "Only bypass actors can rename a matching repository."),
      })
      .optional(),
    "The repositories, by the names that they have at any time.",
  ),
  repositories: repositoriesField(
    "The repositories, by name or id. GitHub keeps their ids, so a rename changes nothing.",
  ),
  repositoryProperty: field(
    z
      .strictObject({
        include: properties("All of these must match."),
        exclude: properties("None of these may match."),
      })
      .optional(),
    "The repositories, by their properties.",
  ),
});
export type Conditions = z.output<typeof orgConditions>;

export const REPOSITORY_CONDITIONS = ["repositoryName", "repositories", "repositoryProperty"] as const;
