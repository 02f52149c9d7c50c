import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { runPulumi } from "../../gitops/stacks/pulumi";
import { temporaryFolder } from "../support/command";

/** A `pulumi` of that version, which knows no `--json` and logs its calls. */
function installed(version: string) {
  const folder = temporaryFolder();
  const script = `#!/bin/sh
    echo "$1" >> calls
    case "$*" in version*) echo ${version};; *--json*) echo "error: unknown flag: --json" >&2; exit 1;; esac`;
  writeFileSync(join(folder, "pulumi"), script, { mode: 0o755 });
  return {
    run: (line: string) => runPulumi(line.split(" "), { cwd: folder, env: { PATH: folder } }),
    calls: () => readFileSync(join(folder, "calls"), "utf8").trim().split("\n"),
  };
}

describe.skipIf(process.platform === "win32")("the version of Pulumi", () => {
  test("is asked for only once a flag was unknown", async () => {
    const { run, calls } = installed("v3.9.1");
    await run("stack export");
    expect(calls()).toEqual(["stack"]);
    await expect(run("config env ls --json")).rejects.toThrow(
      "needs Pulumi 3.99.0 or later, and the one on the PATH is 3.9.1",
    );
  });

  test("is asked for first where an old one would go wrong", async () => {
    const { run, calls } = installed("v3.120.0");
    await expect(run("up --continue-on-error")).rejects.toThrow("a rehearsal needs Pulumi 3.126.0 or later");
    expect(calls()).toEqual(["version"]);
  });

  test.each(["v3.99.0", "3.100.0-dev.0", "v4.0.0", "unknown"])("is not blamed when it is %s", async (version) => {
    expect(await installed(version).run("config --json")).toMatchObject({ ok: false });
  });
});
