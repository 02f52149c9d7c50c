import { z } from "zod";
import { CharterError } from "../../api/errors";
import type { Context } from "../../provider/context";
import { field } from "../../provider/fields";
import { defineKind, type Change, type InputsOf, type Observed } from "../../provider/kind";
import { notApplicable } from "../../provider/refusal";
import { branchName } from "./branches";
import { commitFile, notAFile } from "./commit";
import { blobSha, filePath, findEntry, type Entry, type FileLocation } from "./entries";
import { homeOf, rememberedBranch, rememberHome, targetOf } from "./home";
import { readSource } from "./source";

/** The state holds inline content twice, and is rewritten after every step. */
const MAX_INLINE_BYTES = 4 * 1024 * 1024;
const TOO_LARGE = "must be at most 4 MB, as it is stored in the state. Give the path of a larger file as source";

const base64 = z
  .string()
  .refine((text) => Buffer.byteLength(text, "base64") <= MAX_INLINE_BYTES, { error: TOO_LARGE, abort: true })
  .refine((text) => Buffer.from(text, "base64").toString("base64") === text.replace(/\s/g, ""), "must be Base64");

const message = z.string().regex(/\S/, "must not be empty").optional();

const person = z
  .strictObject({
    name: z.string().regex(/^[^<>\n]+$/, "must be a name without < and >"),
    email: z.string().regex(/^[^\s<>@]+@[^\s<>@]+$/, "must be an email address"),
  })
  .optional();

const local = { local: true };

const inputs = {
  path: field(filePath, "The path from the root of the repository.", { identity: "fixed" }),
  branch: field(
    branchName.optional(),
    "An existing branch, which is followed through a rename. Defaults to the default branch.",
    { identity: "fixed" },
  ),
  content: field(
    z
      .string()
      .refine((text) => Buffer.byteLength(text) <= MAX_INLINE_BYTES, TOO_LARGE)
      .optional(),
    "The text, which is written as UTF-8 exactly as given. At most 4 MB.",
  ),
  contentBase64: field(base64.optional(), "Binary content, in place of `content`."),
  source: field(
    z.string().min(1, "must not be empty").optional(),
    "In place of `content`: the path of a local file of up to 100 MB, from the folder of `Pulumi.yaml`. Only a preview " +
      "and an `up` read it.",
    { localFile: true },
  ),
  sourceSha: field(
    z.string().optional(),
    "The git SHA of `source`, which is filled in for you. It is secret if `source` is.",
    {
      derived: { from: "source", compute: async (source: string, folder) => blobSha(await readSource(source, folder)) },
    },
  ),
  message: field(
    message,
    "The message of a commit that writes the file. Defaults to `Add PATH` or `Update PATH`.",
    local,
  ),
  deleteMessage: field(message, "The message of the commit that deletes it. Defaults to `Delete PATH`.", local),
  author: field(person, "The author of the commits. Defaults to the committer.", local),
  committer: field(person, "The committer. Defaults to the owner of the credential.", local),
};
type Inputs = InputsOf<typeof inputs>;

/** Set where the file may be someone else's: why. */
type Facts = Entry & { doubt?: string };

const CONTENT_FIELDS = ["content", "contentBase64", "source"] as const;

const contentField = (declared: Inputs): string =>
  CONTENT_FIELDS.find((name) => declared[name] !== undefined) ?? "content";

function inlineBytes({ content, contentBase64 = "" }: Partial<Inputs>): Buffer {
  return content === undefined ? Buffer.from(contentBase64, "base64") : Buffer.from(content);
}

/** Needs no local file. */
function shaOf(declared: Partial<Inputs>): string | undefined {
  return declared.source === undefined ? blobSha(inlineBytes(declared)) : declared.sourceSha;
}

/** Whether the file has the bytes that the program gives, or gave last. */
function isOurs({ sha }: Entry, declared: Inputs, { asDeclared }: Context): boolean {
  return sha === shaOf(declared) || (asDeclared !== undefined && sha === shaOf(asDeclared));
}

async function write(declared: Inputs, at: FileLocation, replaces: Entry | undefined, context: Context): Promise<void> {
  if (replaces?.type === "file" && replaces.sha === shaOf(declared)) return;
  const { source, sourceSha, message = `${replaces ? "Update" : "Add"} ${declared.path}` } = declared;
  const bytes = source === undefined ? inlineBytes(declared) : await readSource(source, context.projectFolder);
  if (source !== undefined && blobSha(bytes) !== sourceSha) {
    throw new CharterError("source: the file has changed since it was checked. Run again.");
  }
  await commitFile(context, { ...declared, ...at, message, bytes, replaces });
}

async function find(declared: Inputs, context: Context): Promise<Observed<Inputs, Facts> | undefined> {
  const [home, target] = [await homeOf(declared, context), await targetOf(declared, context)];
  const entry = await findEntry(context, home);
  if (!entry) return undefined;
  // Adoption, which a create would suggest next, cannot help here.
  if (entry.type !== "file" && context.look === "listed") throw notAFile(entry);

  const isLeftBehind = home.branch !== target.branch;
  const isUnplaced = declared.branch === undefined && context.asDeclared !== undefined && !rememberedBranch(context);
  // A branch has no id, so one that is no longer the default may be a namesake.
  const isDoubtful = (isLeftBehind || isUnplaced) && !isOurs(entry, declared, context);
  if (!isDoubtful) rememberHome(declared, home, context);
  const doubt = isDoubtful
    ? `The file on "${home.branch}" is not as it was written, and may be another branch's own.`
    : undefined;

  const name = contentField(declared);
  const matches = entry.type === "file" && entry.sha === shaOf(declared);
  const { content, contentBase64, source, sourceSha, branch } = declared;
  return {
    values: { branch, ...(matches && { content, contentBase64, source, sourceSha }) },
    drifted: [...(matches ? [] : [name]), ...(isLeftBehind ? ["branch"] : [])],
    intact: isLeftBehind ? [] : ["branch"],
    reasons: isLeftBehind
      ? { branch: `the default branch is now "${target.branch}", and the file is on "${home.branch}"` }
      : undefined,
    facts: { ...entry, doubt },
  };
}

/** Follows a change of the default branch, unless the new one has a file of its own. The old copy stays. */
async function move(declared: Inputs, home: FileLocation, target: FileLocation, context: Context): Promise<boolean> {
  const there = await findEntry(context, target);
  if (there && !isOurs(there, declared, context)) return false;
  await write(declared, target, there, context);
  rememberHome(declared, target, context);
  context.announce(
    `now kept on the new default branch "${target.branch}". The copy on "${home.branch}" stays, unmanaged.`,
  );
  return true;
}

async function update(declared: Inputs, { changed, live }: Change<Inputs, Facts>, context: Context): Promise<void> {
  const [home, target] = [await homeOf(declared, context), await targetOf(declared, context)];
  const remedy = `Give branch: "${home.branch}" to keep the file there`;
  if (home.branch !== target.branch) {
    if (changed.has("branch") && (await move(declared, home, target, context))) return;
    if (changed.has("branch") && changed.size === 1) {
      throw notApplicable(
        `The new default branch "${target.branch}" has another file at this path. ` +
          `${remedy}, or branch: "${target.branch}" and adopt: true to overwrite the other.`,
      );
    }
    context.announce(`warning: the default branch is now "${target.branch}", and the file is on "${home.branch}".`);
  }
  if (live.facts?.doubt) throw notApplicable(`${live.facts.doubt} Give branch: "${home.branch}" to overwrite it.`);
  await write(declared, home, live.facts, context);
}

export const repoFile = defineKind<typeof inputs, Facts>({
  name: "RepoFile",
  description:
    "A file on a branch: text or binary, up to 100 MB.\n\nEach change of its bytes is one commit, and nothing else makes " +
    "one. Destroy deletes the file. Files are compared by their SHA, with one request for each directory, so drift " +
    "reports that the content changed but does not show the live version. Inline content is stored in the state: give it as a Pulumi " +
    "secret to have it encrypted there. With `source`, only the path and SHA are stored. A file under `.github/workflows` " +
    "also requires the `workflows` permission.\n\nWithout `branch`, it remembers the branch that it went to, and a change " +
    "of the default branch is drift. `up --refresh` then writes the file to the new default and leaves the old copy, " +
    "unless the new default has a different file at that path, which is never overwritten or deleted.\n\nIt commits " +
    "straight to the branch. If a protection or a ruleset refuses that, the error names it and says what would let the " +
    "credential through.",
  scope: "repository",
  inputs,
  constraints: [
    (given) =>
      CONTENT_FIELDS.filter((name) => given[name] !== undefined).length !== 1 && {
        field: "content",
        reason: "give exactly one of content, contentBase64 and source",
      },
  ],
  access: ({ path = "" }) =>
    /^\.(github|service)\/workflows\//.test(path)
      ? { permissions: ["contents", "workflows"], scope: "workflow" }
      : { permissions: ["contents"], scope: "repo" },
  label: ({ path = "", branch }) => (branch ? `${branch}:${path}` : path),
  identify: async (declared, context) => `${(await homeOf(declared, context)).branch}:${declared.path}`,
  find,

  async create(declared, context) {
    const target = await targetOf(declared, context);
    rememberHome(declared, target, context);
    await write(declared, target, undefined, context);
  },

  update,

  async remove(declared, { facts }, context) {
    if (facts?.type !== "file") context.announce(`kept on the server, as it is a ${facts?.type} now.`);
    else if (facts.doubt) context.announce(`warning: kept on the server. ${facts.doubt}`);
    else {
      const message = declared.deleteMessage ?? `Delete ${declared.path}`;
      await commitFile(context, { ...declared, ...(await homeOf(declared, context)), message, replaces: facts });
    }
  },
});
