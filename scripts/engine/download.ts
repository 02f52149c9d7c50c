import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../files";
import { run, succeeded } from "../process";
import { DOWNLOADED, VERSION } from "./cache";

const INSTALLER = "https://get.pulumi.com/install.sh";
const ANSWER_WITHIN_MS = 5000;
const FINISH_WITHIN_MS = 300_000;

// The SDK's installer has no time-out, so it runs in a process that can be ended.
const INSTALL = `
  const sdk = require("module").createRequire(require.resolve("@pulumi/pulumi"));
  const [root, version] = process.argv.slice(1);
  sdk("./automation").PulumiCommand.install({ root, version: sdk("semver").parse(version) }).catch((error) => {
    console.error(error.message);
    process.exit(1);
  });
`;

/** Installs the official release into the cache, and tells whether that worked. */
export async function download(scratch: string): Promise<boolean> {
  try {
    await fetch(INSTALLER, { method: "HEAD", signal: AbortSignal.timeout(ANSWER_WITHIN_MS) });
    const signal = AbortSignal.timeout(FINISH_WITHIN_MS);
    succeeded("The installer", await run(process.execPath, ["-e", INSTALL, scratch, VERSION], { cwd: ROOT, signal }));
    rmSync(DOWNLOADED, { recursive: true, force: true });
    renameSync(join(scratch, "bin"), DOWNLOADED);
    return true;
  } catch (error) {
    console.error(`The official release of Pulumi could not be downloaded: ${(error as Error).message}`);
    return false;
  }
}
