import { randomUUID } from "node:crypto";
import { renameSync, rmSync, writeFileSync } from "node:fs";
import { CharterError, messageOf } from "../api/errors";
import { printable } from "../api/text";

/**
 * Writes texts by path. The files get their names only once all are whole, so a full disk leaves the old ones as they
 * were. A link is replaced, and not written through.
 */
export function writeFiles(texts: Record<string, string | Uint8Array>, mode?: number): void {
  const suffix = `.${randomUUID()}.tmp`;
  const eachFile = (step: (path: string, text: string | Uint8Array) => void): void => {
    for (const [path, text] of Object.entries(texts)) {
      try {
        step(path, text);
      } catch (error) {
        for (const each of Object.keys(texts)) rmSync(each + suffix, { force: true });
        throw new CharterError(printable(`cannot write ${path}: ${messageOf(error).split(",")[0] ?? ""}.`));
      }
    }
  };
  eachFile((path, text) => writeFileSync(path + suffix, text, { mode, flag: "wx" }));
  eachFile((path) => renameSync(path + suffix, path));
}
