import { type ApiError, CharterError, hasStatus } from "../../api/errors";
import type { Context } from "../../provider/context";
import { MissingReferenceError } from "../../provider/referent";
import { explainRefusedCommit, isRefusedByRule } from "../protection/refused-commit";
import { currentName, fetchName, inTurn, isEmpty, isMissing } from "./branches";
import { blobSha, contentsPath, fetchEntry, recordEntry, refOf, type Entry, type FileLocation } from "./entries";

const MAX_ATTEMPTS = 5;

interface Person {
  name: string;
  email: string;
}

export interface Commit extends FileLocation {
  message: string;
  author?: Person;
  committer?: Person;
  /** Left out, the file is deleted. */
  bytes?: Buffer;
  /** What is there now. */
  replaces?: Entry;
}

export function notAFile({ type }: Entry): CharterError {
  return new CharterError(`that path is a ${type}, not a file. It was left as it is.`);
}

/** Writes or deletes one file. Makes no commit where that would change nothing. */
export async function commitFile(context: Context, commit: Commit): Promise<void> {
  const wanted = commit.bytes && blobSha(commit.bytes);
  await inTurn(context, async () => {
    await requireBranch(context, commit);
    for (let attempt = 1, current = commit.replaces; ; attempt++) {
      if (current && current.type !== "file") throw notAFile(current);
      if (current?.sha === wanted) return;
      try {
        await send(context, commit, current?.sha);
        return;
      } catch (error) {
        // A 409 is mostly someone else's commit that got in between.
        const isRace = hasStatus(error, 409) && !isRefusedByRule(error);
        if (!isRace) throw hasStatus(error, 404, 409, 422) ? await explained(context, commit, error) : error;
        // The server's words are left out, as they hold a hash of the content, which may be a secret.
        if (attempt === MAX_ATTEMPTS) throw new CharterError("the branch kept changing meanwhile (409). Run again.");
      }
      await context.clock.sleep(250 * 2 ** attempt);
      // A create goes on without a SHA, so that it cannot overwrite a file that has appeared.
      if (commit.replaces) current = await fetchEntry(context, commit);
    }
  });
  await recordEntry(context, commit, wanted);
}

/** In an empty repository the server makes whichever branch a commit names, and makes it the default. */
async function requireBranch(context: Context, { branch }: Commit): Promise<void> {
  if (branch === undefined || branch === (await currentName(context, undefined))) return;
  // This run may have made the branch since it first asked.
  if (!(await isMissing(context, branch)) || (await fetchName(context, branch))) return;
  throw new MissingReferenceError(
    (await isEmpty(context))
      ? `branch: the repository is empty, so this commit would make "${branch}" its default branch. ` +
          "Commit to the default branch first, and then create the other."
      : `branch: there is no branch "${branch}". Create it first.`,
  );
}

async function send(context: Context, commit: Commit, sha: string | undefined): Promise<void> {
  const { message, author, committer, bytes } = commit;
  const branch = await refOf(context, commit);
  const body = { message, author, committer, branch, sha, content: bytes?.toString("base64") };
  await context.api.request(bytes ? "PUT" : "DELETE", contentsPath(context, commit.path), body);
}

async function explained(context: Context, { branch, replaces }: Commit, error: ApiError): Promise<ApiError> {
  const target = error.status !== 404 && isRefusedByRule(error) && (await currentName(context, branch));
  if (target) return error.withHint(await explainRefusedCommit(context, target, error));
  if (error.status === 422 && !replaces && /\bsha\b/.test(error.reason)) {
    return error.withHint(
      "The file was created by someone else in the meantime, and was left as it is. To adopt it, set `adopt: true`.",
    );
  }
  const lacksBranch = error.status === 404 && branch !== undefined && !(await fetchName(context, branch));
  return lacksBranch ? error.withHint(`There is no branch "${branch}". Create it first.`) : error;
}
