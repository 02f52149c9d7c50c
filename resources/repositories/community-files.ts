// Whether a repository has code owners and a security policy, for rules.
import { z } from "zod";
import { CharterError } from "../../api/errors";
import { gql, orUnchecked } from "../../api/graphql";
import { defineFragment, fromBatch, isReadable } from "../../provider/batch";
import type { Context } from "../../provider/context";
import { requireReadable } from "../contents/branches";
import { findEntry } from "../contents/entries";
import { REPOSITORIES } from "./node-type";

const FIELDS = gql`isSecurityPolicyEnabled codeowners { errors { kind line } }`;
const FILES = gql`query ($owner: String!, $name: String!) { repository(owner: $owner, name: $name) { ${FIELDS} } }`;
const filesReply = z.object({
  isSecurityPolicyEnabled: z.boolean().nullable(),
  codeowners: z.object({ errors: z.array(z.object({ kind: z.string(), line: z.number() })) }).nullable(),
});
type Files = z.output<typeof filesReply>;
export type CodeOwnersError = NonNullable<Files["codeowners"]>["errors"][number];

const FILES_FRAGMENT = defineFragment({ on: REPOSITORIES, fields: FIELDS, reply: filesReply });

/** Nothing on a server without GraphQL. */
function filesOf(context: Context): Promise<Files | undefined> {
  const { api, repository } = context;
  return context.once(`community files of ${repository.id}`, async () => {
    const batched = await fromBatch(context, FILES_FRAGMENT, repository);
    if (batched && (await isReadable(context, "contents", repository, () => requireReadable(context)))) return batched;
    const variables = { owner: repository.owner, name: repository.name };
    const told = (await orUnchecked(api.graphql(FILES, variables, z.object({ repository: filesReply })))).value
      ?.repository;
    // A file that the credential may not read can look absent.
    if (told && !(told.codeowners && told.isSecurityPolicyEnabled)) await requireReadable(context);
    return told;
  });
}

async function hasFile(context: Context, name: string): Promise<boolean> {
  context.look = "listed";
  const found = await Promise.all(
    [".github/", "", "docs/"].map((folder) => findEntry(context, { path: folder + name })),
  );
  return found.some((entry) => entry !== undefined);
}

export async function hasCodeOwners(context: Context): Promise<boolean> {
  const told = await filesOf(context);
  return told ? told.codeowners !== null : hasFile(context, "CODEOWNERS");
}

export async function codeOwnersErrors(context: Context): Promise<CodeOwnersError[]> {
  const told = await filesOf(context);
  if (told) return told.codeowners?.errors ?? [];
  throw new CharterError("Errors in CODEOWNERS are read through GraphQL.", { refusal: "unavailable" });
}

/** The policy of the organization's public `.github` repository counts for all that have none. */
export async function hasSecurityPolicy(context: Context): Promise<boolean> {
  const told = await filesOf(context);
  if (told) return told.isSecurityPolicyEnabled === true;
  if (await hasFile(context, "SECURITY.md")) return true;
  const shared = (await context.repositories.all()).find(({ name }) => name === ".github");
  return shared?.visibility === "public" && hasFile(context.inRepository(shared), "SECURITY.md");
}
