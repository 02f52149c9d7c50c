import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readText } from "../../api/input";
import * as audit from "../../cli/commands/audit";
import * as drift from "../../cli/commands/drift";
import * as get from "../../cli/commands/get";
import * as prune from "../../cli/commands/prune";
import * as running from "../../cli/commands/run";
import * as serving from "../../cli/commands/sandbox";
import { ROOT } from "../../scripts/files";
import { run } from "../../scripts/process";
import { filesIn, runCommand, temporaryFolder } from "../support/command";
import { openSandbox } from "../support/sandbox";

const COMMANDS = { audit, drift, get, prune, run: running, sandbox: serving };
const hasDevices = existsSync("/dev/full");

/** Runs a line of Bash in which `charter` is the built command. */
function shell(line: string, cwd: string, env = {}) {
  const charter = 'charter() { "$NODE" "$MAIN" "$@"; }';
  const paths = { NODE: process.execPath, MAIN: join(ROOT, "dist", "cli", "main.js"), PATH: process.env.PATH! };
  return run("bash", ["--norc", "-c", `${charter}; ${line}`], { cwd, env: { ...paths, ...env } });
}

describe.runIf(hasDevices)("input", () => {
  test.each([
    ["drift --state FILE", "256 MB"],
    ["sandbox --load FILE", "256 MB"],
    ["run dispatch-workflow --repository web --workflow ci.yml --inputs @FILE", "64 MB"],
    ["audit --policy FILE", "1 MB"],
    ["prune --kinds OrgVariable --yes --list FILE", "32 MB"],
    ["get list-runners", "64 KB"],
  ])("%s refuses 600 MB and a device that never ends", async (line, limit) => {
    const sandbox = await openSandbox();
    const huge = join(temporaryFolder(), "huge");
    writeFileSync(huge, "");
    truncateSync(huge, 600 * 1024 * 1024);
    const refusalOf = async (file: string) => {
      const [name, ...args] = line.replace("FILE", file).split(" ");
      const app = name === "get" && { CHARTER_TOKEN: "", CHARTER_APP_ID: "1", CHARTER_APP_PRIVATE_KEY: file };
      const { configure } = COMMANDS[name as keyof typeof COMMANDS];
      const { code, stderr } = await runCommand(configure, args, { ...sandbox.env, ...app });
      expect(code).toBe(1);
      return stderr;
    };
    expect(await refusalOf(huge)).toContain(`is larger than the limit of ${limit}.`);
    expect(await refusalOf("/dev/zero")).toMatch(new RegExp(`the limit of ${limit}|is not a plain file`));
    expect(sandbox.requests).toEqual([]);
  });

  test("a named pipe is read while it has a writer, and refused when it has none or never ends", async () => {
    const folder = temporaryFolder();
    const pipe = join(folder, "pipe");
    execFileSync("mkfifo", [pipe]);
    const read = () => readText(pipe, "the state", 1024);
    await expect(read()).rejects.toThrow("no program opened this pipe for writing");
    const fed = (line: string) => Promise.all([read(), shell(line, folder)]);
    expect((await fed("echo whole > pipe"))[0]).toBe("whole\n");
    await expect(fed("yes > pipe")).rejects.toThrow("larger than the limit of 1 KB");
  });

  test("standard input that never ends is refused", async () => {
    const { env } = await openSandbox();
    const line = "yes | charter run dispatch-workflow --repository web --workflow ci.yml --inputs @/dev/stdin";
    const { code, stderr } = await shell(line, temporaryFolder(), env);
    expect([code, stderr]).toEqual([1, "charter: the --inputs file /dev/stdin is larger than the limit of 64 MB.\n"]);
  });
});

describe.runIf(hasDevices)("a full disk", () => {
  test.each(["--help", "init project", "get list-runners", "audit --kinds OrgWebhook", "sandbox --port 0"])(
    "ends charter %s with a short error",
    async (line) => {
      const { env } = await openSandbox();
      const { code, stderr } = await shell(`charter ${line} > /dev/full`, temporaryFolder(), env);
      expect(code).toBe(1);
      expect(stderr).toContain("charter: the output is incomplete: ENOSPC: no space left on device.\n");
      expect(stderr).not.toMatch(/^\s+at /m);
    },
  );

  // A limit on the size of files stands in for a disk that fills up in the middle of a write.
  test("is noticed when a part of the output has fitted, and a closed pipe is no failure", async () => {
    const folder = temporaryFolder();
    const cut = await shell("ulimit -f 1; charter sandbox --help > help.txt", folder);
    expect(cut).toMatchObject({ code: 1, stderr: expect.stringContaining("the output is incomplete") });
    expect(await shell("set -o pipefail; charter --help | true", folder)).toMatchObject({ code: 0, stderr: "" });
  });

  test("leaves the files of a project as they were", async () => {
    const [{ env }, folder] = [await openSandbox(), temporaryFolder()];
    writeFileSync(join(folder, "index.ts"), "// mine\n");
    const { code, stderr } = await shell("ulimit -f 1; charter export --repos --out . --force", folder, env);
    expect([code, stderr]).toEqual([1, expect.stringMatching(/charter: cannot write [\w/]+\.ts: EFBIG/)]);
    expect(readdirSync(folder)).toEqual(["index.ts"]);
    expect(filesIn(folder)["index.ts"]).toBe("// mine\n");
  });
});
