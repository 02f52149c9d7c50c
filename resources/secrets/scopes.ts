import type { z } from "zod";
import { path } from "../../api/path";
import type { Access } from "../../provider/access";
import type { Context } from "../../provider/context";
import { environmentPath } from "../environments/environments";
import { environmentField, FAMILIES, familyFields, sharingFields, type EntryInputs, type Noun } from "./fields";

export type Holder = Pick<EntryInputs, "family" | "environment">;

/** What differs between the secrets or variables of an organization, a repository and an environment. */
export interface Scope {
  prefix: "Org" | "Repo" | "Environment";
  level: "org" | "repository";
  /** Ends the sentence "A secret of …". */
  owner: string;
  inputs(noun: Noun): z.ZodRawShape;
  variants?(noun: Noun): Holder[];
  parent(holder: Holder, context: Context): string;
  access(noun: Noun, holder: Holder): Access;
}

const variants = (noun: Noun): Holder[] => FAMILIES[noun].map((family) => ({ family }));

function permissionFor(noun: Noun, family: Holder["family"]): string {
  if (family === "agents") return `agent_${noun}`;
  if (family === "dependabot" || family === "codespaces") return `${family}_secrets`;
  return noun === "secrets" ? "secrets" : "actions_variables";
}

function familyAccess(prefix: string, scope: string): Scope["access"] {
  return (noun, { family }) => ({
    permissions: [prefix + permissionFor(noun, family)],
    scope,
    edition: family === "agents" || family === "codespaces" ? "cloud" : undefined,
    // A repository's permission for Codespaces secrets has no level for reading.
    ...(family === "codespaces" && prefix === "" && { readNeedsWrite: true }),
  });
}

export const ORG: Scope = {
  prefix: "Org",
  level: "org",
  owner: "an organization",
  inputs: (noun) => ({ ...sharingFields, family: familyFields[noun] }),
  variants,
  parent: ({ family = "actions" }, { org }) => path`/orgs/${org}/${family}`,
  access: familyAccess("organization_", "admin:org"),
};

export const REPOSITORY: Scope = {
  prefix: "Repo",
  level: "repository",
  owner: "a repository",
  inputs: (noun) => ({ family: familyFields[noun] }),
  variants,
  parent: ({ family = "actions" }, { repository }) => repository.path + path`/${family}`,
  access: familyAccess("", "repo"),
};

export const ENVIRONMENT: Scope = {
  prefix: "Environment",
  level: "repository",
  owner: "a repository's environment",
  inputs: () => ({ environment: environmentField }),
  parent: ({ environment = "" }, context) => environmentPath(context, environment),
  access: (_noun, { environment }) => ({
    permissions: ["environments"],
    // Without a name the environments are listed first, which belongs to another permission.
    readPermissions: environment === undefined ? ["environments", "actions"] : undefined,
    scope: "repo",
    planIfPrivate: "team",
  }),
};
