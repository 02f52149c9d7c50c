import { createHash } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { CharterError, messageOf } from "../api/errors";
import { MB, readText } from "../api/input";
import { printable } from "../api/text";
import { isRecord } from "../provider/compare";
import { POLICY_FILE } from "./file-name";
import * as published from "./index";
import { resolvePolicy, type Policy } from "./policy";

const MAX_BYTES = MB;

/** Runs the named file, or else the default one in `folder`. Without either, the shipped rules apply with their defaults. */
export async function loadPolicy(named?: string, folder = "."): Promise<Policy> {
  const file = named ?? join(folder, POLICY_FILE);
  if (named === undefined && !existsSync(file)) return resolvePolicy();
  const shown = printable(file);
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) throw new CharterError(`there is no policy file "${shown}".`);
  if (!stats.isFile()) throw new CharterError(`the policy ${shown} is not a plain file.`);
  const text = await readText(resolve(file), "the policy", MAX_BYTES);

  const exported = await evaluate(text, resolve(file)).catch((error: unknown) => {
    const [cause = ""] = messageOf(error).split("\nRequire stack:");
    throw new CharterError(`${shown} cannot be loaded: ${printable(cause.replace(/\s+/g, " ").trim())}`);
  });
  const policy = isRecord(exported) && ("default" in exported ? exported.default : exported.version && exported);
  if (!isRecord(policy)) {
    throw new CharterError(`${shown} exports no policy. End it with \`export default definePolicy({ version: 2 })\`.`);
  }
  return { ...resolvePolicy(policy, file), digest: createHash("sha256").update(text).digest("hex") };
}

async function evaluate(text: string, filename: string): Promise<unknown> {
  const { createJiti } = await import("jiti");
  const jiti = createJiti(filename, {
    // Anyone who can write to a shared cache folder could replace the policy.
    fsCache: false,
    moduleCache: false,
    // So that the file works in a checkout where nothing is installed, such as that of a base branch.
    virtualModules: { "pulumi-charter/policy": published },
  });
  return await jiti.evalModule(text, { filename, async: true, forceTranspile: true });
}
