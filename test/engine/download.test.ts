import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../../scripts/files";
import { run, succeeded } from "../../scripts/process";
import { openSandbox } from "../support/sandbox";
import { addArtifact, scratchFile } from "../support/workflows";

const MEGABYTE = 1_000_000;
const COMMAND = [join(ROOT, "dist/cli/main.js"), "run", "downloadArtifact", "--repository", "web"];

test("a download of 200 MB takes under 100 MB more memory than a small one", async () => {
  const sandbox = await openSandbox();
  const reporter = scratchFile("peak.cjs");
  writeFileSync(reporter, `process.on("exit", () => console.error(process.resourceUsage().maxRSS * 1024));`);
  const peakFor = async (bytes: number) => {
    const file = scratchFile();
    const args = ["--require", reporter, ...COMMAND, "--artifact-id", addArtifact(sandbox, { bytes }), "--file", file];
    const { stdout, stderr } = succeeded("charter", await run(process.execPath, args, { env: sandbox.env }));
    expect(JSON.parse(stdout).bytes).toBe(statSync(file).size);
    expect(statSync(file).size).toBeGreaterThan(bytes);
    return Number(stderr);
  };

  const small = await peakFor(1000);
  expect(small).toBeGreaterThan(20 * MEGABYTE);
  expect((await peakFor(200 * 2 ** 20)) - small).toBeLessThan(100 * MEGABYTE);
});

test.skipIf(process.platform === "win32")("an interrupted download leaves no file behind", async () => {
  const sandbox = await openSandbox();
  const file = scratchFile();
  sandbox.faults.add({ kind: "endless", path: /^\/storage\// });
  const args = [...COMMAND, "--artifact-id", addArtifact(sandbox, {}), "--file", file];
  const child = spawn(process.execPath, args, { env: sandbox.env, stdio: "ignore" });
  const ended = once(child, "exit");
  await expect.poll(() => sandbox.requests.at(-1)?.fault, { timeout: 60_000 }).toBe("endless");
  expect(readdirSync(dirname(file))).toHaveLength(1);

  child.kill("SIGINT");
  expect(await ended).toEqual([null, "SIGINT"]);
  expect(readdirSync(dirname(file))).toEqual([]);
});
