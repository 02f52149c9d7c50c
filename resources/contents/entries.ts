import { createHash } from "node:crypto";
import { posix } from "node:path";
import { z } from "zod";
import { path, segments } from "../../api/path";
import type { Context } from "../../provider/context";
import { currentName, requireReadable } from "./branches";

export const MAX_LISTED = 1000;
export const MAX_BYTES = 100 * 1024 * 1024;

export const filePath = z
  .string()
  .max(1024, "must be at most 1,024 characters long")
  .refine(
    (text) => text.split("/").every((part) => !/^(\.{0,2}|\.git)$|[\p{Cc}\\]/iu.test(part)),
    'must be relative to the root of the repository, such as "docs/a.md": no "..", "." or ".git", no backslash, and no / at either end',
  );

export interface FileLocation {
  path: string;
  branch?: string;
}

/** A listing calls a submodule a file, but has nothing to download for it. */
export function trueType(type: string, downloadUrl: string | null | undefined): string {
  if (type === "file" && downloadUrl === null) return "submodule";
  return type === "dir" ? "directory" : type;
}

const entryReply = z
  .object({ path: z.string(), type: z.string(), sha: z.string(), download_url: z.string().nullish() })
  .transform(({ path, type, sha, download_url }) => ({ path, sha, type: trueType(type, download_url) }));
export type Entry = z.output<typeof entryReply>;

/** The name that git gives to these bytes. */
export function blobSha(bytes: Buffer): string {
  return createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
}

export function contentsPath({ repository }: { repository: { path: string } }, file: string): string {
  return `${repository.path}/contents${file === "." ? "" : path`/${segments(file)}`}`;
}

/** What to call the branch in a request. Left out, the server takes whichever is the default by then. */
export async function refOf(context: Context, { branch }: FileLocation): Promise<string | undefined> {
  return branch && currentName(context, branch);
}

/** One listing for all files of a directory. It gives their SHAs, so no content is ever downloaded. */
async function siblings(context: Context, location: FileLocation): Promise<Map<string, Entry>> {
  const folder = contentsPath(context, posix.dirname(location.path));
  return context.shared(`${folder} on ${await currentName(context, location.branch)}`, async () => {
    // The reply is an object where the directory is in fact a file.
    const listing = z.union([z.array(entryReply), entryReply.transform(() => [])]);
    const entries = await context.api.find(folder, listing, { query: { ref: await refOf(context, location) } });
    if (!entries) await requireReadable(context);
    return new Map(entries?.map((entry) => [entry.path, entry]));
  });
}

/** Reads one entry, past the listing. Only the object media type describes a file over 1 MB. */
export async function fetchEntry(context: Context, location: FileLocation): Promise<Entry | undefined> {
  const query = { ref: await refOf(context, location) };
  const entry = await context.api.find(contentsPath(context, location.path), entryReply, { query, media: "object" });
  // For a symlink the server answers with the file that it points to.
  return entry && entry.path !== location.path ? { ...entry, path: location.path, type: "symlink" } : entry;
}

export async function findEntry(context: Context, location: FileLocation): Promise<Entry | undefined> {
  const listed = await siblings(context, location);
  const believed = context.look === "listed" && listed.size < MAX_LISTED;
  return listed.get(location.path) ?? (believed ? undefined : fetchEntry(context, location));
}

/** Keeps the listing in step with a write of ours. Without a SHA the file is gone. */
export async function recordEntry(context: Context, location: FileLocation, sha: string | undefined): Promise<void> {
  const listed = await siblings(context, location);
  if (sha) listed.set(location.path, { path: location.path, type: "file", sha });
  else listed.delete(location.path);
}
