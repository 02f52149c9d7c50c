import { isUtf8 } from "node:buffer";
import { z } from "zod";
import { CharterError } from "../../../api/errors";
import type { MediaType } from "../../../api/dialect";
import { decodeText } from "../../../api/text";
import { readBytes } from "../../../api/wire";
import { defineDataSource, record, type CallContext } from "../../../provider/call";
import { field } from "../../../provider/fields";
import { blobSha, contentsPath, filePath, MAX_BYTES, MAX_LISTED, trueType } from "../entries";
import { count, flag, text } from "../../records";
import { readsContents, revision } from "./common";

const MAX_HTML_BYTES = 1024 * 1024;

const ref = field(revision.optional(), "A branch, a tag or a commit. Defaults to the default branch.");
const fileArgs = { path: field(filePath, "The path from the root of the repository."), ref };
const anyPathArgs = { path: field(filePath.optional(), "The path from the root. Defaults to the root itself."), ref };

interface Address {
  path?: string;
  ref?: string;
}

const entry = record(
  "ContentEntry",
  {
    type: text.describe("`file`, `directory`, `symlink` or `submodule`."),
    name: text,
    path: text,
    sha: text.describe("The SHA of the blob or tree, or of a submodule's commit."),
    size: count,
  },
  { url: text, gitUrl: text, htmlUrl: text },
);
type Entry = z.output<typeof entry>;

const listing = {
  entries: z.array(entry),
  truncated: flag.describe("GitHub lists at most 1,000 entries, and there may be more."),
};
const links = { target: text.describe("Where a symlink points."), submoduleGitUrl: text };
const contents = record("Contents", entry.shape, { ...listing, ...links });

const served = entry.extend({ downloadUrl: text.nullish() });
const objectReply = served.extend(
  z.object({ ...links, entries: z.array(served), encoding: text, content: text }).partial().shape,
);

/** The link for a download is dropped, as that of a private file holds a token. */
function tidy<T extends z.output<typeof served>>({ downloadUrl, ...rest }: T): Omit<T, "downloadUrl"> {
  return { ...rest, type: trueType(rest.type, downloadUrl) };
}

/** The object media type is the only one that describes every sort of entry, and a file over 1 MB. */
async function describe(
  { path = ".", ref }: Address,
  context: CallContext,
): Promise<{ found: z.output<typeof contents>; inline?: Buffer }> {
  const options = { query: { ref }, media: "object" } as const;
  const { entries, encoding, content, ...rest } = await context.get(contentsPath(context, path), objectReply, options);
  return {
    found: { ...tidy(rest), ...(entries && { entries: entries.map(tidy), truncated: entries.length >= MAX_LISTED }) },
    inline: encoding === "base64" && content !== undefined ? Buffer.from(content, "base64") : undefined,
  };
}

function requireType({ type }: Entry, wanted: string, { path }: Address): void {
  if (type !== wanted) throw new CharterError(`path: "${path}" is a ${type}, not a ${wanted}. getContents reads any.`);
}

async function fetchAs(media: MediaType, { path = ".", ref }: Address, context: CallContext): Promise<Buffer> {
  const { body } = await context.request("GET", contentsPath(context, path), undefined, {
    query: { ref },
    media,
    receive: (stream, headers) => readBytes(stream, headers, MAX_BYTES),
  });
  return body as Buffer;
}

function textOf(bytes: Buffer): string | undefined {
  const decoded = decodeText(bytes);
  return decoded.includes("\0") || (decoded.includes("\uFFFD") && !isUtf8(bytes)) ? undefined : decoded;
}

export const getContents = defineDataSource({
  name: "getContents",
  description:
    "What is at a path: a file, a directory with its entries, a symlink or a submodule.\n\nA symlink to a file of the " +
    "repository gives that file, under the file's own path. For a file's content, use `getFile`.",
  ...readsContents,
  args: anyPathArgs,
  result: contents,
  run: async (args, context) => (await describe(args, context)).found,
});

export const listDirectory = defineDataSource({
  name: "listDirectory",
  description: "The entries of a directory, up to 1,000.",
  ...readsContents,
  args: anyPathArgs,
  result: record("DirectoryListing", listing),
  async run(args, context) {
    const { found } = await describe(args, context);
    requireType(found, "directory", args);
    return { entries: found.entries ?? [], truncated: found.truncated ?? false };
  },
});

export const getFile = defineDataSource({
  name: "getFile",
  description: "A file with its content, up to 100 MB.\n\nA symlink to a file in the repository returns that file.",
  ...readsContents,
  args: fileArgs,
  result: record(
    "FileContents",
    { ...entry.shape, contentBase64: text.describe("The exact bytes.") },
    {
      content: text.describe(
        "The text, decoded from UTF-8 or UTF-16, without any byte order mark. A binary file has none.",
      ),
    },
  ),
  async run(args, context) {
    const { found, inline } = await describe(args, context);
    requireType(found, "file", args);
    const bytes = inline ?? (await fetchAs("raw", { ...args, path: found.path }, context));
    // A commit may have come between the two requests.
    const measured = inline ? {} : { sha: blobSha(bytes), size: bytes.length };
    return { ...found, ...measured, content: textOf(bytes), contentBase64: bytes.toString("base64") };
  },
});

export const getFileHtml = defineDataSource({
  name: "getFileHtml",
  description: "A file of up to 1 MB as GitHub renders it in HTML.",
  ...readsContents,
  args: fileArgs,
  result: record("RenderedFile", { ...entry.shape, html: text }),
  async run(args, context) {
    const { found } = await describe(args, context);
    requireType(found, "file", args);
    if (found.size > MAX_HTML_BYTES) {
      throw new CharterError(`path: "${args.path}" is over 1 MB, which the server does not render. Use getFile.`);
    }
    return { ...found, html: (await fetchAs("html", args, context)).toString() };
  },
});
