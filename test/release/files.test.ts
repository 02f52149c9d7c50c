import { writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { configure as audit } from "../../cli/commands/audit";
import { configure as drift } from "../../cli/commands/drift";
import { configure as prune } from "../../cli/commands/prune";
import { parseSnapshot, type Sandbox, type Snapshot, startSandbox } from "../../sandbox";
import { exclusively } from "../../scripts/files";
import { runCommand, temporaryFolder } from "../support/command";
import { openSandbox, served, takeWrites } from "../support/sandbox";
import { AUDIT_FLAGS, DRIFT_FLAGS, FIXTURES, fixtureJson, fixtureText, PORT, PRUNE_FLAGS, releases } from "./releases";
import { expectReport } from "./reports";

/** Some rules look at an object's age, so the clock goes back to the day of the release. */
function sandboxFrom(snapshot: Snapshot): Promise<Sandbox> {
  vi.useFakeTimers({ toFake: ["Date"], now: snapshot.now, shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  return openSandbox({ snapshot });
}

async function auditOf(sandbox: Sandbox, ...flags: string[]): Promise<string> {
  const env = { ...sandbox.env, CHARTER_CLOCK_SCALE: "1" };
  const { stdout, stderr } = await runCommand(audit, [...AUDIT_FLAGS, ...flags], env);
  expect(stdout, stderr).not.toBe("");
  return stdout;
}

// test/engine/stored.test.ts has the tests that need the engine.
describe.each(releases)("%s", (release) => {
  const edited = (): Snapshot => fixtureJson(release, "sandbox-edited.json");
  const copyOf = (file: string, url?: string) => {
    const path = join(temporaryFolder(), file);
    writeFileSync(path, fixtureText(release, file, url));
    return path;
  };

  test("drift reads its state, and reports what it did", async () => {
    const sandbox = await sandboxFrom(edited());
    const flags = ["--state", copyOf("state.json", sandbox.url), ...DRIFT_FLAGS];
    const { code, stdout, stderr } = await runCommand(drift, flags, sandbox.env);
    expect(code, stderr).toBe(2);
    expectReport(stdout, fixtureText(release, "drift.json"));
  });

  // The copy holds every value that was read. The other servers leave some to the sandbox's defaults, which may change.
  test("audit reports what it did, with the shipped rules and with its policy file", async () => {
    const sandbox = await sandboxFrom(parseSnapshot(fixtureText(release, "snapshot.json")));
    expectReport(await auditOf(sandbox), fixtureText(release, "audit.json"));
    const withPolicy = await auditOf(sandbox, "--policy", join(FIXTURES, release, "policy.ts"));
    expectReport(withPolicy, fixtureText(release, "audit-with-policy.json"));
  });

  test("its snapshot file loads whole, and serves the organization that it was copied from", async () => {
    const snapshot = parseSnapshot(fixtureText(release, "snapshot.json"));
    const known = Object.keys((await openSandbox()).snapshot().slices);
    expect(known).toEqual(expect.arrayContaining(Object.keys(snapshot.slices)));

    const sandbox = await sandboxFrom(snapshot);
    expect(await served(sandbox, "/orgs/acme/actions/variables/REGION")).toMatchObject({ value: "edited" });
    expect(await served(sandbox, "/repos/acme/api/actions/variables/STRAY")).toMatchObject({ value: "unmanaged" });
  });

  test("prune deletes all that is on its list, and nothing else", () =>
    // Two runs of the tests on one machine take turns at the port.
    exclusively(join(tmpdir(), `pulumi-charter-port-${PORT}`), async () => {
      const sandbox = await startSandbox({ snapshot: edited(), port: PORT });
      try {
        const flags = ["--state", copyOf("state.json"), "--list", copyOf("prune.json"), ...PRUNE_FLAGS, "--yes"];
        const { code, stderr } = await runCommand(prune, flags, sandbox.env);
        expect(code, stderr).toBe(0);
        expect(takeWrites(sandbox).sort()).toEqual([
          "DELETE /orgs/acme/actions/variables/OLD",
          expect.stringMatching(/^DELETE \/orgs\/acme\/hooks\/\d+$/),
          "DELETE /repos/acme/api/actions/variables/STRAY",
        ]);
        expect(await served(sandbox, "/orgs/acme/hooks")).toMatchObject([
          { config: { url: "https://ci.example.test/hook" } },
        ]);
      } finally {
        await sandbox.close();
      }
    }));
});
