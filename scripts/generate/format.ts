import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { format, resolveConfig, version } from "prettier";
import { replaceFile, ROOT } from "../files";

const CACHE = join(ROOT, "node_modules", ".cache", "pulumi-charter", "formatted");

/** The text as Prettier writes it at `path`. Formatting is most of the work of a run, so results are kept. */
export async function formatted(path: string, text: string): Promise<string> {
  const filepath = join(ROOT, path);
  const config = await resolveConfig(filepath);
  const key = createHash("sha256").update(JSON.stringify([version, config, path, text]));
  const kept = join(CACHE, key.digest("hex"));
  if (!existsSync(kept)) replaceFile(kept, await format(text, { ...config, filepath }));
  return readFileSync(kept, "utf8");
}
