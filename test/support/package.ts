import { existsSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { inject } from "vitest";
import { exclusively, ROOT } from "../../scripts/files";
import { run, succeeded } from "../../scripts/process";

const installed = (name: string) => join(ROOT, "node_modules", name);

async function npm(args: string[], cwd: string) {
  const env = { ...process.env, ...inject("proxies") };
  return succeeded(`npm ${args[0]}`, await run("npm", [...args, "--ignore-scripts"], { cwd, env }));
}

/** The path of the tarball that `npm pack` gives. All test files of a run share one. */
export function packedTarball(): Promise<string> {
  const scratch = inject("scratch");
  const tarball = join(scratch, "pulumi-charter.tgz");
  return exclusively(tarball, async () => {
    if (existsSync(tarball)) return tarball;
    const { stdout } = await npm(["pack", "--loglevel=error", "--pack-destination", scratch], ROOT);
    renameSync(join(scratch, stdout.trim().split("\n").at(-1)!), tarball);
    return tarball;
  });
}

/** Installs the tarball as a user would, with the versions of the SDK and the compiler that this checkout has. */
export async function installTarball(dir: string, typescript: boolean) {
  const companions = ["@pulumi/pulumi", ...(typescript ? ["typescript", "@types/node"] : [])].map(
    (name) => `${name}@${JSON.parse(readFileSync(join(installed(name), "package.json"), "utf8")).version}`,
  );
  await npm(["install", "--prefer-offline", "--no-audit", "--no-fund", await packedTarball(), ...companions], dir);
}
