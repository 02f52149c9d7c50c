import { mkdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { replaceFile } from "../files";
import { run, succeeded } from "../process";
import { BUILT, EXECUTABLE, VERSION } from "./cache";

const COMMAND = "github.com/pulumi/pulumi/pkg/v3/cmd/pulumi";
const LINKER_FLAGS = `-s -w -X github.com/pulumi/pulumi/sdk/v3/go/common/version.Version=${VERSION}`;
const LAUNCHERS = ["pulumi-language-nodejs", "pulumi-resource-pulumi-nodejs"];

async function requireGo(): Promise<void> {
  await run("go", ["version"]).catch(() => {
    throw new Error(
      "There is no pulumi on the PATH, and no Go to build one with. " +
        "Install Pulumi (https://www.pulumi.com/docs/install/) or Go (https://go.dev/dl/), and run this again.",
    );
  });
}

/** Compiles `pulumi` into the cache. Go keeps what it has compiled, so an interrupted build resumes. */
export async function buildFromSource(scratch: string): Promise<void> {
  await requireGo();
  console.error("Building Pulumi from source with Go, which takes about six minutes on two cores.");
  const output = join(scratch, EXECUTABLE);
  const args = ["build", "-mod=readonly", "-buildvcs=false", "-trimpath", "-ldflags", LINKER_FLAGS, "-o", output];
  const options = { cwd: __dirname, env: { ...process.env, GOWORK: "off" } };
  succeeded("go build", await run("go", [...args, COMMAND], options));
  mkdirSync(BUILT, { recursive: true });
  renameSync(output, join(BUILT, EXECUTABLE));
}

/** Puts the two Node.js plugins beside the built `pulumi`: the official ones come only with the official release. */
export function writeLaunchers(): void {
  // A file without an extension takes its module format from the nearest package.json.
  replaceFile(join(BUILT, "package.json"), '{ "type": "commonjs" }\n');
  for (const name of LAUNCHERS) {
    replaceFile(join(BUILT, name), readFileSync(join(__dirname, "launchers", `${name}.cjs`)), 0o755);
  }
}
