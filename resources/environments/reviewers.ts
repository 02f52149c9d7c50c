import { CharterError, hasStatus } from "../../api/errors";
import { path } from "../../api/path";
import { printable } from "../../api/text";
import type { Context } from "../../provider/context";
import { MissingReferenceError, type Referred } from "../../provider/referent";
import { users } from "../members/users";
import { teamPath, teams } from "../teams/teams";
import type { Inputs } from "./inputs";
import type { Reviewer } from "./protection";

type Declared = NonNullable<Inputs["reviewers"]>;

export function describeReviewers(reviewers: Reviewer[]): string {
  return reviewers.map(({ type, name }) => `the ${type.toLowerCase()} "${printable(name)}"`).join(", ");
}

export async function resolveReviewers(declared: Partial<Declared>, context: Context): Promise<Reviewer[]> {
  const found = await Promise.all([
    context.refs(teams).getAll(declared.teams ?? []),
    context.refs(users).getAll(declared.users ?? []),
  ]);
  const typed = (type: Reviewer["type"], all: Referred[]): Reviewer[] =>
    all.map(({ id, name }) => ({ type, id, name }));
  const reviewers = [...typed("Team", found[0]), ...typed("User", found[1])];
  const repeated = reviewers.filter(
    (each, index) => reviewers.findIndex(({ type, id }) => type === each.type && id === each.id) < index,
  );
  if (repeated.length > 0) throw new CharterError(`reviewers: ${describeReviewers(repeated)} is given twice.`);
  return reviewers;
}

/** As the program names them. */
export async function spellReviewers(reviewers: Reviewer[], context: Context): Promise<Declared> {
  const ofType = (type: Reviewer["type"]): Referred[] =>
    reviewers.flatMap(({ id, name, ...each }) => (each.type === type ? { id, name } : []));
  return {
    teams: await context.refs(teams).spell(ofType("Team")),
    users: await context.refs(users).spell(ofType("User")),
  };
}

/** False also where the credential cannot tell. */
export async function lacksAccess({ type, name }: Reviewer, context: Context): Promise<boolean> {
  const { api, repository } = context;
  const check =
    type === "User"
      ? repository.path + path`/collaborators/${name}`
      : teamPath(context, name) + path`/repos/${repository.owner}/${repository.name}`;
  try {
    await api.request("GET", check);
    return false;
  } catch (error) {
    if (!hasStatus(error, 403, 404)) throw error;
    return error.status === 404;
  }
}

/** The server would answer 200, drop such a reviewer, and with the last one drop the need for an approval. */
export async function requireAccess(reviewers: Reviewer[], context: Context): Promise<void> {
  const lacks = await Promise.all(reviewers.map((reviewer) => lacksAccess(reviewer, context)));
  const outsiders = reviewers.filter((_, index) => lacks[index]);
  if (outsiders.length === 0) return;
  throw new MissingReferenceError(
    `reviewers: GitHub would drop ${describeReviewers(outsiders)}, for lack of access to ${context.repository.fullName}. ` +
      "Give read access first, as with `RepoAccess`.",
  );
}
