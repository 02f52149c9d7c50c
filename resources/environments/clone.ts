import type { CloneRead, DeclaredResource } from "../../provider/clone";
import type { Context } from "../../provider/context";
import { referencesIn } from "../../provider/references";
import { users } from "../members/users";
import { teams } from "../teams/teams";
import { repoEnvironment } from "./repo-environment";
import { lacksAccess } from "./reviewers";
import { Entries } from "../secrets/entries";
import { ENVIRONMENT } from "../secrets/scopes";

/** The copy must know whether each declared reviewer exists and has access. */
async function readReviewers(declared: DeclaredResource[], context: Context): Promise<void> {
  const references = declared.flatMap(({ inputs }) => referencesIn(repoEnvironment, inputs));
  const reads = references.map(async ({ referent, ref }) => {
    const type = referent === teams ? "Team" : referent === users ? "User" : undefined;
    const found = type && (await context.refs(referent).find(ref));
    if (type && found) await lacksAccess({ ...found, type }, context);
  });
  await Promise.all(reads);
}

export const cloneReads: CloneRead[] = [
  { kinds: [repoEnvironment], read: (context, { declared }) => readReviewers(declared, context) },
  // A delete looks at what the environment holds.
  { kinds: [repoEnvironment], read: (context) => Entries.list(ENVIRONMENT, "secrets", context, {}, false) },
  { kinds: [repoEnvironment], read: (context) => Entries.list(ENVIRONMENT, "variables", context, {}, false) },
];
