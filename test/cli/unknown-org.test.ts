import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import * as access from "../../cli/commands/access";
import * as audit from "../../cli/commands/audit";
import * as drift from "../../cli/commands/drift";
import * as exporting from "../../cli/commands/export";
import * as prune from "../../cli/commands/prune";
import { runCommand, temporaryFolder } from "../support/command";
import { openSandbox } from "../support/sandbox";
import { Stack } from "../support/stack";

const COMMANDS = { access, audit, drift, export: exporting, prune };

test.each([
  "access --no-cache",
  "audit",
  "audit --repos",
  "audit --all",
  "audit --rules single-sign-on-off",
  "audit --rules repository-without-configuration",
  "export --out HERE/out",
  "drift --unmanaged --no-cache --state HERE/state.json",
  "prune --kinds OrgVariable --allow-empty --list HERE/list.json --state HERE/state.json",
])("%s gives one error for a mistyped organization", async (line) => {
  const [sandbox, folder] = [await openSandbox(), temporaryFolder()];
  const stack = new Stack(sandbox);
  await stack.up({ region: ["OrgVariable", { name: "REGION", value: "eu" }] });
  writeFileSync(join(folder, "state.json"), JSON.stringify(stack.export()));
  const [name, ...args] = line.split(" ").map((word) => word.replace("HERE", folder));
  const { configure } = COMMANDS[name as keyof typeof COMMANDS];
  expect(await runCommand(configure, [...args, "--org", "acmee"], sandbox.env)).toEqual({
    code: 1,
    stdout: "",
    stderr: expect.stringMatching(
      /^(Not in the default scope: .*\n)?charter: nothing of acmee could be read: \S+ has no organization of that name.*\n$/,
    ),
  });
});

test("an organization that exists is not blamed for refusals", async () => {
  const sandbox = await openSandbox();
  sandbox.faults.add({ kind: "status", status: 404, path: /\/orgs\/acme\/hooks/, times: Infinity });
  const { code, stdout } = await runCommand(audit.configure, ["--kinds", "OrgWebhook"], sandbox.env);
  expect([code, stdout]).toEqual([1, expect.stringContaining("The credential may lack")]);
});
