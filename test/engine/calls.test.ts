import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { ROOT } from "../../scripts/files";
import { findToken } from "../../sandbox/kit";
import { OAUTH_TOKEN } from "../../sandbox/routes/tokens/authorizations";
import { migrations } from "../../sandbox/routes/migrations/migrations";
import { temporaryFolder } from "../support/command";
import { createProject } from "../support/pulumi";
import { openSandbox } from "../support/sandbox";

const CLIENT = { CHARTER_CLIENT_ID: "sandbox-client", CHARTER_CLIENT_SECRET: "sandbox-client-secret" };

const PROGRAM = `
const pulumi = require("@pulumi/pulumi");
const charter = require("pulumi-charter");

const backup = new charter.OrgMigration("backup", { repositories: ["web"], triggers: [1] });
exports.state = charter.waitForMigrationOutput({ migrationId: backup.migrationId }).state;
exports.seats = charter.getLicenseOutput().seats;
exports.plain = charter.getLicense().then((license) => license.kind);
exports.hidden = charter.listExternalGroupsOutput({ displayName: pulumi.secret("Interns") })[0].groupId;
if (process.env.UNGUARDED || !pulumi.runtime.isDryRun()) {
  exports.token = charter.resetOAuthTokenOutput({ accessToken: process.env.USER_TOKEN }).token;
}
`;

test("a program reads in a preview, and runs operations only in an up", async () => {
  const sandbox = await openSandbox();
  const project = await createProject({
    program: PROGRAM,
    env: { ...sandbox.env, ...CLIENT, USER_TOKEN: OAUTH_TOKEN },
  });

  const unguarded = await project.pulumi(["preview"], { env: { UNGUARDED: "1" } });
  expect(unguarded.code).not.toBe(0);
  expect(unguarded.output).toMatch(/resetOAuthToken changes something.*isDryRun\(\).*every `pulumi up`/);
  expect(unguarded.output).not.toMatch(/\n\s+at /);

  expect((await project.preview()).stdout).toMatch(/seats\s*: 100/);
  expect(sandbox.writes()).toEqual([]);
  expect(sandbox.requests.filter(({ path }) => path.includes("migrations"))).toEqual([]);

  await project.up();
  const { resources } = (await project.state({ showSecrets: true })).deployment;
  const { outputs } = resources.find(({ type }) => type === "pulumi:pulumi:Stack")!;
  expect(outputs).toMatchObject({ state: "exported", seats: 100, plain: "standard", hidden: { plaintext: "77" } });
  expect(sandbox.state(migrations).started).toHaveLength(1);
  const token = JSON.parse(outputs.token.plaintext);
  expect(findToken(sandbox.world, token)).toBeDefined();
  await project.state();
  for (const secret of [token, OAUTH_TOKEN]) expect(project.transcript).not.toContain(secret);
});

test("the command prints a new token, and keeps one that it cannot print", async () => {
  const sandbox = await openSandbox();
  const env = { ...sandbox.env, ...CLIENT, TMPDIR: temporaryFolder() };
  async function reset(token: string, output: "pipe" | number) {
    const args = [join(ROOT, "dist/cli/main.js"), "run", "resetOAuthToken", "--yes"];
    const child = spawn(process.execPath, args, { env, stdio: ["pipe", output, "pipe"] });
    child.stdin!.end(token);
    const [stdout, stderr, [code]] = await Promise.all([
      child.stdout && text(child.stdout),
      text(child.stderr!),
      once(child, "close"),
    ]);
    return { stdout, stderr, code };
  }
  const { token } = JSON.parse((await reset(OAUTH_TOKEN, "pipe")).stdout!);

  const readOnly = openSync(join(ROOT, "package.json"), "r");
  const { code, stderr } = await reset(token, readOnly).finally(() => closeSync(readOnly));
  expect(code).toBe(1);
  const file = /The result is in (.+)\.$/m.exec(stderr)![1]!;
  expect(statSync(file).mode & 0o077).toBe(0);
  expect(findToken(sandbox.world, JSON.parse(readFileSync(file, "utf8")).token)).toBeDefined();
});
