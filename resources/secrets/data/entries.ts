import { z } from "zod";
import { hasStatus } from "../../../api/errors";
import { path } from "../../../api/path";
import { defineDataSource, record, type Call } from "../../../provider/call";
import { field } from "../../../provider/fields";
import { entryName, familyFields, type Noun } from "../fields";
import { ORG, REPOSITORY } from "../scopes";
import { repository, text } from "../../records";
import { holderAccess, holderArgs, holderConstraints, holderPath } from "./holders";

const AT_ANY_SCOPE =
  "of an organization, or with `repository` of a repository, or with `environment` of one of its environments";

const details = {
  createdAt: text,
  updatedAt: text,
  visibility: text.describe("`all`, `private` or `selected`. Only an organization's have one."),
  selectedRepositoriesUrl: text,
};
const repositories = z.array(repository);

/** The reads that secrets and variables have in common. */
function readsOf(Name: "Secret" | "Variable", entry: z.ZodType, perPage: number): Call[] {
  const one = Name.toLowerCase();
  const noun: Noun = Name === "Secret" ? "secrets" : "variables";
  const name = field(entryName, `The ${one}'s name.`);
  const paged = { key: noun, perPage };
  const held = {
    scope: "either" as const,
    constraints: holderConstraints,
    access: holderAccess.bind(undefined, noun),
  };
  return [
    defineDataSource({
      ...held,
      name: `list${Name}s`,
      description: `The ${noun} ${AT_ANY_SCOPE}.`,
      args: holderArgs(noun),
      paged,
      result: z.array(entry),
      path: (args, context) => `${holderPath(args, context)}/${noun}`,
    }),
    defineDataSource({
      ...held,
      name: `get${Name}`,
      description: `One ${one} ${AT_ANY_SCOPE}.`,
      args: { name, ...holderArgs(noun) },
      result: entry,
      path: (args, context) => holderPath(args, context) + path`/${noun}/${args.name}`,
    }),
    defineDataSource({
      name: `listInherited${Name}s`,
      description: `The ${noun} that a repository gets from its organization.`,
      scope: "repository",
      // Only the families that have variables too have this list.
      args: { family: familyFields.variables },
      access: (args) => REPOSITORY.access(noun, args),
      paged,
      result: z.array(entry),
      path: ({ family }, { root }) => `${root}/${family}/organization-${noun}`,
    }),
    defineDataSource({
      name: `list${Name}Repositories`,
      description: `The repositories that are selected for an organization's ${one}.`,
      scope: "org",
      args: { name, family: familyFields[noun] },
      access: (args) => ORG.access(noun, args),
      paged: true,
      result: repositories,
      async run({ family, limit, ...args }, context) {
        const address = context.root + path`/${family}/${noun}/${args.name}/repositories`;
        return context.list(address, repositories, { key: "repositories", limit }).catch((error: unknown) => {
          throw hasStatus(error, 409)
            ? error.withHint(`Only a ${one} with the visibility "selected" has a list.`)
            : error;
        });
      },
    }),
  ];
}

export const secretReads = readsOf("Secret", record("SecretSummary", { name: text }, details), 100);

// Every list of variables has pages of 30 at most.
export const variableReads = readsOf("Variable", record("Variable", { name: text, value: text }, details), 30);

export const getSecretsPublicKey = defineDataSource({
  name: "getSecretsPublicKey",
  description:
    `The public key for the secrets ${AT_ANY_SCOPE}.\n\nA value that is sealed with it can be given to a secret of ` +
    "the same scope and family as `encryptedValue`, with this `keyId`.",
  scope: "either",
  args: holderArgs("secrets"),
  constraints: holderConstraints,
  access: (args) => holderAccess("secrets", args),
  result: record("SecretsPublicKey", { keyId: z.coerce.string(), key: text.describe("In Base64.") }),
  path: (args, context) => `${holderPath(args, context)}/secrets/public-key`,
});
