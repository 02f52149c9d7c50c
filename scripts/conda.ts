import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CACHE } from "./engine/cache";
import { exclusively } from "./files";
import { run, succeeded } from "./process";

/** Installs a package of conda-forge, such as `gh` or `nodejs=24`, once for the machine. Returns its prefix. */
export function condaPackage(spec: string): Promise<string> {
  const prefix = join(CACHE, "conda", spec.replace(/\W+/g, "-"));
  // A prefix cannot be moved into place, as its files hold its path.
  const finished = join(prefix, ".finished");
  return exclusively(prefix, async () => {
    if (existsSync(finished)) return prefix;
    console.error(`Getting ${spec} from conda-forge, once for this machine...`);
    rmSync(prefix, { recursive: true, force: true });
    const args = ["create", "--yes", "--quiet", "--prefix", prefix, "--channel", "conda-forge", spec];
    const result = await run("micromamba", args).catch(() => {
      throw new Error(`Installing ${spec} needs micromamba on the PATH: see https://mamba.readthedocs.io.`);
    });
    succeeded("micromamba", result);
    writeFileSync(finished, "");
    return prefix;
  });
}
