import { join } from "node:path";
import { expect, test } from "vitest";
import { quotaUsed } from "../drift/support";
import { createProject } from "../support/pulumi";
import { openSandbox, outside, served } from "../support/sandbox";
import { Stack } from "../support/stack";

const VARIABLES = "/orgs/acme/actions/variables";
const HEAD = `const pulumi = require("@pulumi/pulumi"), { OrgSecret, OrgVariable, OrgWebhook } = require("pulumi-charter");
  new OrgVariable("same", { name: "SAME", value: "1" });
  new OrgVariable("region", { name: "REGION", value: "eu" });
  new OrgVariable("restored", { name: "RESTORED", value: "1" });
  new OrgVariable("dsn", { name: "DSN", value: pulumi.secret("hush-dsn") });
  new OrgSecret("stolen", { name: "STOLEN", value: "hush-stolen" });`;
const BEFORE = `${HEAD}
  new OrgSecret("rotated", { name: "ROTATED", value: "hush-old" });
  new OrgSecret("widened", { name: "WIDENED", value: "hush-kept" });
  new OrgSecret("moved", { name: "OLD_NAME", value: "hush-moved" });
  new OrgVariable("dropped", { name: "DROPPED", value: "1" });
  new OrgVariable("vanished", { name: "VANISHED", value: "1" });
  new OrgVariable("before-alias", { name: "ALIASED", value: pulumi.secret("hush-aliased") });`;
const AFTER = `${HEAD}
  new OrgSecret("rotated", { name: "ROTATED", value: "hush-new" });
  new OrgSecret("widened", { name: "WIDENED", value: "hush-kept", visibility: "all" });
  new OrgSecret("moved", { name: "NEW_NAME", value: "hush-moved" });
  new OrgVariable("aliased", { name: "ALIASED", value: pulumi.secret("hush-aliased"), visibility: "all" }, { aliases: [{ name: "before-alias" }] });
  new OrgVariable("taken", { name: "TAKEN", value: "1" });
  const hook = new OrgWebhook("hook", { url: pulumi.secret("https://ci.example.test/hush-path"), adopt: true });
  new OrgVariable("later", { name: "LATER", value: hook.id });`;

const gist = (stdout: string) =>
  JSON.parse(stdout).findings.map(({ rule, name, changes, reverts }: any) =>
    [
      rule,
      name,
      reverts && "reverts",
      ...(rule === "create" || rule === "delete" ? [] : changes).map(
        ({ field, reverts, replaces }: any) => field + (reverts ? ":reverts" : "") + (replaces ? ":replaces" : ""),
      ),
    ]
      .filter(Boolean)
      .join(" "),
  );

test("drift and plan tell the truth about a real stack, show no secret, and write only the comment", async () => {
  const sandbox = await openSandbox();
  const project = await createProject({ env: sandbox.env, program: BEFORE });
  await project.up();
  sandbox.clock.advance(120_000);
  await outside(sandbox, "PATCH", `${VARIABLES}/REGION`, { value: "us" });
  await outside(sandbox, "PATCH", `${VARIABLES}/DSN`, { value: "hush-by-hand" });
  for (const name of ["RESTORED", "VANISHED"]) await outside(sandbox, "DELETE", `${VARIABLES}/${name}`);
  await outside(sandbox, "POST", VARIABLES, { name: "TAKEN", value: "theirs", visibility: "all" });
  await outside(sandbox, "POST", "/orgs/acme/hooks", {
    name: "web",
    config: { url: "https://ci.example.test/hush-path" },
  });
  await sandbox.setSecret("/orgs/acme/actions/secrets/STOLEN", "by-hand");
  const state = await project.state();
  sandbox.clearLog();

  const drift = await project.charter(["drift", "--format=json", "--no-cache"]);
  expect([drift.code, drift.stderr]).toEqual([2, ""]);
  expect(gist(drift.stdout)).toEqual([
    "missing restored",
    "missing vanished",
    "overwritten stolen value",
    "changed dsn value",
    "changed region value",
  ]);

  project.write(AFTER);
  const plan = await project.charter(["plan", "--format=json", "--max-deletes=1", "--comment=acme/web#1"]);
  expect([plan.code, plan.stderr]).toEqual([2, ""]);
  expect(gist(plan.stdout)).toEqual([
    "too-many-deletes",
    "conflict taken",
    "delete dropped",
    "replace moved name:replaces",
    "update rotated value",
    "update stolen value:reverts",
    "update widened visibility",
    "update aliased visibility",
    "update dsn value:reverts",
    "update region value:reverts",
    "create later",
    "create restored reverts",
    "adopt hook",
  ]);
  const comments = () => served(sandbox, "/repos/acme/web/issues/1/comments");
  const [{ body }] = await comments();
  expect(body).toContain('`value`: `"us"` → `"eu"` (reverts an outside edit)');
  expect(body).toContain("[known after apply]");

  // The SDK is slow to print a stack trace, and a RunError has none.
  project.write('throw new (require("@pulumi/pulumi").RunError)("broken by hush-stolen");');
  const failed = await project.charter(["plan", "--no-refresh", "--comment=acme/web#1"]);
  expect(failed).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining("broken by [secret]") });
  expect(await comments()).toMatchObject([{ body: expect.stringContaining("There is no plan") }]);

  expect(sandbox.writes().map(({ method, path }) => method + path.replace(/\d{2,}$/, "ID"))).toEqual([
    "POST/repos/acme/web/issues/1/comments",
    "PATCH/repos/acme/web/issues/comments/ID",
  ]);
  expect(await project.state()).toEqual(state);
  expect(project.transcript + body).not.toContain("hush-");
});

test("two scans of a state file can share a cache, and leave it whole", async () => {
  const sandbox = await openSandbox({ repositories: 40 });
  const stack = new Stack(sandbox);
  const repositories = Array.from({ length: 40 }, (_, index) => `repo-${String(index + 1).padStart(4, "0")}`);
  await stack.up(
    Object.fromEntries(
      repositories.map((repository) => [repository, ["RepoVariable", { repository, name: "V", value: "1" }]]),
    ),
  );
  const project = await createProject({ env: sandbox.env });
  const input = JSON.stringify(stack.export());
  const scan = () => project.charter(["drift", "--state=-", `--cache-dir=${join(project.dir, "cache")}`], { input });
  const clean = { code: 0, stdout: "Drift of test/dev\n\nNo drift. Checked: 40.\n", stderr: "" };
  expect(await Promise.all([scan(), scan()])).toMatchObject([clean, clean]);
  sandbox.clearLog();
  expect(await scan()).toMatchObject(clean);
  expect([sandbox.requests.length, quotaUsed(sandbox)]).toEqual([41, 0]);
});
