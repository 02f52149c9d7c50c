import { z } from "zod";
import { path } from "../../api/path";
import type { Context } from "../../provider/context";

/** What `git check-ref-format --branch` refuses. */
const BAD_IN_A_BRANCH = /[\p{Cc} ~^:?*[\\]|\.\.|@\{|\/[/.]|^[/.-]|[/.]$|\.lock(\/|$)|^(@|HEAD)$/u;

export const branchName = z
  .string()
  .min(1, "must not be empty")
  .max(255, "must be at most 255 characters long")
  .refine((name) => !name.startsWith("refs/"), 'must be the name alone, without "refs/heads/"')
  .refine(
    (name) => !BAD_IN_A_BRANCH.test(name),
    "must be a branch name that git accepts: no space, no ~ ^ : ? * [ \\ or .., no . / or - first, no . / or .lock last",
  );

export const branchPath = ({ repository }: Context, name: string): string => repository.path + path`/branches/${name}`;

/** What the branch is called now, as the server redirects a former name. */
export async function fetchName(context: Context, name: string): Promise<string | undefined> {
  return (await context.api.find(branchPath(context, name), z.object({ name: z.string() })))?.name;
}

/** Fails if a 404 in this repository may stand for a missing permission. */
export async function requireReadable(context: Context): Promise<void> {
  const branches = `${context.repository.path}/branches`;
  await context.once(`access to ${branches}`, () => context.api.pages(branches, { limit: 1 }));
}

/** A repository without a commit has no branch, though it names a default one. */
export async function isEmpty({ api, repository }: Context): Promise<boolean> {
  return (await api.pages(`${repository.path}/branches`, { limit: 1 })).items.length === 0;
}

/** Whether a name stands for no branch, as far as this run has read. */
export async function isMissing(context: Context, name: string): Promise<boolean> {
  return (await sharedName(context, name)) === undefined;
}

function sharedName(context: Context, name: string): Promise<string | undefined> {
  return context.shared(branchPath(context, name), () => fetchName(context, name));
}

/** Writes to one repository conflict unless they go one at a time. */
export function inTurn<T>(context: Context, write: () => Promise<T>): Promise<T> {
  return context.inTurn(`writes to repository ${context.repository.id}`, write);
}

/** New names by old ones, for the renames of this run: what was read before them knows only the old. */
function renames(context: Context): Promise<Map<string, string>> {
  return context.once(`renames in ${context.repository.id}`, () => Promise.resolve(new Map<string, string>()));
}

export async function recordRename(context: Context, from: string, to: string): Promise<void> {
  const known = await renames(context);
  for (const [old, name] of known) if (name === from) known.set(old, to);
  known.set(from, to).delete(to);
}

/** Today's name of a branch, or of the default one. A branch that does not exist keeps the name that was given. */
export async function currentName(context: Context, declared: string | undefined): Promise<string | undefined> {
  const { defaultBranch } = context.repository;
  const name =
    declared === undefined || declared === defaultBranch
      ? defaultBranch
      : ((await sharedName(context, declared)) ?? declared);
  return name && ((await renames(context)).get(name) ?? name);
}
