import { z } from "zod";
import { field } from "../../provider/fields";
import { defineKind, type InputsOf } from "../../provider/kind";
import { branchName, currentName } from "./branches";
import { commitFile, notAFile } from "./commit";
import { blobSha, filePath, findEntry, MAX_BYTES, type Entry } from "./entries";

const TOO_LARGE = "must be at most 100 MB";

const base64 = z
  .string()
  .refine((text) => Buffer.byteLength(text, "base64") <= MAX_BYTES, { error: TOO_LARGE, abort: true })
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
      .refine((text) => Buffer.byteLength(text) <= MAX_BYTES, TOO_LARGE)
      .optional(),
    "The text, which is written as UTF-8 exactly as given.",
  ),
  contentBase64: field(base64.optional(), "Binary content, in place of `content`."),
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

function bytesOf({ content, contentBase64 = "" }: Inputs): Buffer {
  return content === undefined ? Buffer.from(contentBase64, "base64") : Buffer.from(content);
}

export const repoFile = defineKind<typeof inputs, Entry>({
  name: "RepoFile",
  description:
    "A file on a branch: text or binary, up to 100 MB.\n\nEach change of its bytes is one commit, and nothing else makes " +
    "one. Destroy deletes the file. Files are compared by their SHA, with one request for each directory, so drift " +
    "names the content but does not show the other version. The content is stored in the state: give it as a Pulumi " +
    "secret to have it encrypted there. A file under `.github/workflows` also takes the `workflows` permission.",
  scope: "repository",
  inputs,
  constraints: [
    ({ content, contentBase64 }) =>
      (content === undefined) === (contentBase64 === undefined) && {
        field: "content",
        reason: "give exactly one of content and contentBase64",
      },
  ],
  access: ({ path = "" }) =>
    /^\.(github|service)\/workflows\//.test(path)
      ? { permissions: ["contents", "workflows"], scope: "workflow" }
      : { permissions: ["contents"], scope: "repo" },
  label: ({ path = "", branch }) => (branch ? `${branch}:${path}` : path),
  identify: async ({ path, branch }, context) => `${await currentName(context, branch)}:${path}`,

  async find(declared, context) {
    const entry = await findEntry(context, declared);
    if (!entry) return undefined;
    // Adoption, which a create would suggest next, cannot help here.
    if (entry.type !== "file" && context.look === "listed") throw notAFile(entry);
    const name = declared.content === undefined ? "contentBase64" : "content";
    const matches = entry.type === "file" && entry.sha === blobSha(bytesOf(declared));
    return matches
      ? { values: { [name]: declared[name] }, facts: entry }
      : { values: {}, drifted: [name], facts: entry };
  },

  create(declared, context) {
    const { message = `Add ${declared.path}` } = declared;
    return commitFile(context, { ...declared, message, bytes: bytesOf(declared) });
  },

  update(declared, { live }, context) {
    const { message = `Update ${declared.path}` } = declared;
    return commitFile(context, { ...declared, message, bytes: bytesOf(declared), replaces: live.facts });
  },

  async remove(declared, { facts }, context) {
    if (facts?.type !== "file") {
      context.announce(`kept on the server, as it is a ${facts?.type} now.`);
      return;
    }
    const message = declared.deleteMessage ?? `Delete ${declared.path}`;
    await commitFile(context, { ...declared, message, replaces: facts });
  },
});
