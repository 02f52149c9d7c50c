import { z } from "zod";
import type { KindAudit } from "../../provider/audit";
import { field, repositoriesField, type RepositoryRef } from "../../provider/fields";
import type { CommonInputs, Constraint } from "../../provider/kind";
import { environmentName, environments } from "../environments/environments";

export const MAX_VALUE_BYTES = 48 * 1024;

export type Noun = "secrets" | "variables";
export type Family = z.output<typeof familyFields.secrets>;
export type Visibility = z.output<typeof visibility>;

/** The inputs that secrets and variables have in common, at any scope. */
export type EntryInputs = CommonInputs & {
  name: string;
  family?: Family;
  environment?: string;
  visibility?: Visibility;
  repositories?: RepositoryRef[];
};

const facts = {
  createdAt: z.string().optional().describe("When it was created."),
  updatedAt: z.string().optional().describe("When it last changed."),
};
export type EntryFacts = z.output<z.ZodObject<typeof facts>>;

export const entryAudit: KindAudit<EntryInputs, EntryFacts> = {
  facts,
  factsAfter({ changed, isNew, now }) {
    const stamp = new Date(now).toISOString();
    if (isNew) return { createdAt: stamp, updatedAt: stamp };
    return changed.has("value") || changed.has("encryptedValue") ? { updatedAt: stamp } : {};
  },
};

export const visibility = z.enum(["all", "private", "selected"]);

export const entryName = z
  .string()
  .regex(/^[A-Za-z_]\w*$/, "must have only letters, digits and _, and not start with a digit")
  .refine((name) => !/^GITHUB_/i.test(name), "must not start with GITHUB_, which is reserved");

// An unset variable in a pipeline reads as empty, and writing that would wipe the value.
export const entryValue = z
  .string()
  .min(1, "must not be empty")
  .refine((value) => Buffer.byteLength(value) <= MAX_VALUE_BYTES, "must be at most 48 KB");

/** Dependabot and Codespaces have secrets, but no variables. */
export const FAMILIES = {
  secrets: ["actions", "agents", "dependabot", "codespaces"],
  variables: ["actions", "agents"],
} as const;

export const familyFields = {
  secrets: field(
    z.enum(FAMILIES.secrets).default("actions"),
    "Whether Actions workflows, agents, Dependabot or codespaces can use it.",
    { identity: "fixed" },
  ),
  variables: field(z.enum(FAMILIES.variables).default("actions"), "Whether Actions workflows or agents can use it.", {
    identity: "fixed",
  }),
};
export type FamilyField = (typeof familyFields)[Noun];

export const environmentField = field(
  environmentName,
  "The name of an environment that exists, or of a `RepoEnvironment`.",
  {
    identity: "fixed",
    caseless: true,
    refersTo: environments,
  },
);

export const sharingFields = {
  visibility: field(
    visibility.default("private"),
    "Which repositories get it: all, those that are not public, or those selected.",
  ),
  repositories: repositoriesField(
    'The repositories that get it, with `visibility: "selected"`. Left out, grants are not managed, and survive.',
  ),
};

export const selectedOnly: Constraint<EntryInputs> = (inputs) =>
  inputs.repositories !== undefined &&
  inputs.visibility !== "selected" && { field: "repositories", reason: 'can be given only with visibility "selected"' };
