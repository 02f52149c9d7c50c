import { basename, resolve } from "node:path";
import { z } from "zod";
import { CharterError, hasStatus } from "../../../api/errors";
import type { RequestOptions } from "../../../api/request";
import { count, text } from "../../records";
import { record, type CallContext } from "../../../provider/call";
import { field } from "../../../provider/fields";
import { PartFile } from "./part-file";

const MEGABYTE = 1024 * 1024;
const MAX_LINKS = 3;

export const destination = {
  file: field(
    z.string().regex(/^[^\0]*[^\0/\\]$/, "must be the path of a file"),
    "The file to write. It appears only when the download is complete.",
  ),
  overwrite: field(z.boolean().default(false), "Replace the file if it exists."),
};

export const downloaded = record("Download", { file: text.describe("The absolute path."), bytes: count, sha256: text });
type Download = z.output<typeof downloaded>;
type Content = Omit<Download, "file">;

/** Streams what `address` redirects to into a file. `digest` may tell the `sha256:` hash that it must have. */
export async function download(
  address: string,
  { file, overwrite }: { file: string; overwrite: boolean },
  context: CallContext,
  digest?: () => Promise<string | undefined>,
): Promise<Download> {
  const { progress } = context.api.transport.runtime;
  const target = resolve(file);
  const part = await PartFile.begin(target, overwrite);
  try {
    const expected = await digest?.();
    const content = await receiveFrom(address, context, (body, headers) => {
      const total = Math.ceil(Number(headers["content-length"] ?? 0) / MEGABYTE);
      progress?.start(`Downloading ${basename(target)}, in MB`, total);
      let shown = 0;
      return part.fill(body, (bytes) => {
        const megabytes = Math.floor(bytes / MEGABYTE);
        progress?.tick(megabytes - shown);
        shown = megabytes;
      });
    });
    if (expected?.startsWith("sha256:") && expected.toLowerCase() !== `sha256:${content.sha256}`) {
      throw new CharterError(`The download does not match the server's digest, so ${target} was not written.`);
    }
    await part.commit();
    return { file: target, ...content };
  } finally {
    await part.cleanUp();
  }
}

/** A link holds for a minute, so a download that broke off late is refused on its repeat and needs a new one. */
async function receiveFrom(
  address: string,
  context: CallContext,
  receive: RequestOptions["receive"],
): Promise<Content> {
  const { origin } = new URL(context.api.settings.baseUrl);
  for (let links = 1; ; links++) {
    try {
      return (await context.request("GET", address, undefined, { receive })).body as Content;
    } catch (error) {
      if (!hasStatus(error, 401, 403) || new URL(error.url).origin === origin) throw error;
      if (links === MAX_LINKS)
        throw error.withHint("The storage refused the link that the server gave. Check any proxy.");
    }
  }
}
