import { expect, test } from "vitest";
import { imports, startImport } from "../../../sandbox/routes/migrations/imports";
import { migrations } from "../../../sandbox/routes/migrations/migrations";
import { call } from "../../support/calls";
import { openSandbox, DIALECTS } from "../../support/sandbox";
import { withMigration } from "./examples";

test("a wait fails with its migration, and mentions the locks", async () => {
  const sandbox = await openSandbox();
  sandbox.state(migrations).failing = true;
  await expect(call(sandbox, "waitForMigration", await withMigration(sandbox))).rejects.toThrow(
    /failed.*still be locked/,
  );
});

test("a wait ends at maxWait", async () => {
  const sandbox = await openSandbox();
  const waiting = call(sandbox, "waitForMigration", await withMigration(sandbox), { CHARTER_MAX_WAIT: "5" });
  await expect(waiting).rejects.toThrow(/gave up waiting for the migration \d+ after 5 s/);
});

test("a wait reads the list where a single migration cannot be read", async () => {
  const sandbox = await openSandbox();
  sandbox.faults.add({ kind: "status", status: 404, path: "/orgs/{org}/migrations/{migration_id}", times: "always" });
  expect(await call(sandbox, "waitForMigration", await withMigration(sandbox))).toMatchObject({ state: "exported" });
  await expect(call(sandbox, "waitForMigration", { migrationId: 1 })).rejects.toThrow(/404/);
});

test("a start with no clear answer is not repeated", async () => {
  const sandbox = await openSandbox();
  sandbox.faults.add({ kind: "drop", when: "after" });
  await expect(call(sandbox, "startMigration", { repositories: ["web"] })).rejects.toThrow(/may have started/);
  expect(sandbox.state(migrations).started).toHaveLength(1);
});

test.each(DIALECTS)("an import shows each of its steps, in the %s dialect", async (dialect) => {
  const sandbox = await openSandbox({ dialect });
  const at = (ms: number) => {
    sandbox.state(imports).byRepository[sandbox.repository("web").id] = { startedAt: sandbox.clock.now() - ms };
    return call(sandbox, "getImportProgress", { repository: "web" });
  };
  const STEP = 10_000_000;
  sandbox.state(imports).stepMs = STEP;
  expect(await at(0)).toMatchObject({ status: "detecting", problem: undefined });
  expect(await at(1.25 * STEP)).toMatchObject({ status: "importing", percent: 25, commitCount: 250 });
  expect(await at(2 * STEP)).toMatchObject({ status: "mapping" });
  expect(await at(3.5 * STEP)).toMatchObject({ status: "pushing", pushPercent: 50 });
  expect(await at(4 * STEP)).toMatchObject({ status: "complete" });
});

test.each([
  ["auth_failed", /needs credentials/, {}],
  ["detection_needs_auth", /needs credentials/, {}],
  ["detection_found_nothing", /correct the URL/, {}],
  [
    "detection_found_multiple",
    /several projects/,
    { projectChoices: [{ humanName: "main" }, { humanName: "legacy" }] },
  ],
  ["error", /failed/, { failedStep: "importing", errorMessage: "The source closed the connection." }],
] as const)("an import in the state %s says what is wrong", async (status, problem, details) => {
  const sandbox = await openSandbox();
  startImport(sandbox.world, "web", status);
  const progress = await call(sandbox, "getImportProgress", { repository: "web" });
  expect(progress).toMatchObject({ status, problem: expect.stringMatching(problem), ...details });
});

test("a server without source imports says that they are retired", async () => {
  const sandbox = await openSandbox();
  sandbox.state(imports).retired = true;
  await expect(call(sandbox, "getImportProgress", { repository: "docs" })).rejects.toThrow(/imports API is retired/);
});
