import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import * as audit from "../../cli/commands/audit";
import * as exporting from "../../cli/commands/export";
import * as get from "../../cli/commands/get";
import * as run from "../../cli/commands/run";
import * as serving from "../../cli/commands/sandbox";
import { runCommand } from "../support/command";
import { createProject } from "../support/pulumi";
import { openSandbox } from "../support/sandbox";

const COMMANDS = { audit, export: exporting, get, run, sandbox: serving };

test("commands that read no state take what the environment lacks from the stack's config", async () => {
  const [sandbox, other] = [await openSandbox(), await openSandbox()];
  const { CHARTER_BASE_URL: url, CHARTER_TOKEN: token } = sandbox.env;
  const project = await createProject();
  const pairs = [
    `--plaintext=charter:baseUrl=${url}`,
    "--plaintext=charter:org=acme",
    `--secret=charter:token=${token}`,
  ];
  expect(await project.pulumi(["config", "set-all", ...pairs])).toMatchObject({ code: 0 });
  project.write(
    'export default { version: 1, tokenRequests: [{ decision: "deny", reason: "No." }] }',
    "charter.policy.ts",
  );
  mkdirSync(join(project.dir, "src"));

  async function charter(line: string, env = {}, folder = project.dir) {
    const [name, ...args] = line.split(" ");
    const before = process.cwd();
    sandbox.clearLog();
    process.chdir(folder);
    // Should the config go unread, nothing is sent to the default server.
    const fence = { GITHUB_API_URL: other.url, GITHUB_TOKEN: "", GH_TOKEN: "" };
    const { configure } = COMMANDS[name as keyof typeof COMMANDS];
    const outcome = await runCommand(configure, args, { ...project.env, ...fence, ...env }).finally(() =>
      process.chdir(before),
    );
    return { ...outcome, reached: sandbox.requests.length > 0 };
  }

  const used = { reached: true, stderr: expect.stringContaining("Using the settings of the selected stack.") };
  expect(await charter("audit --kinds OrgWebhook", {}, join(project.dir, "src"))).toMatchObject({ code: 0, ...used });
  expect(await charter("get listRunners")).toMatchObject({ code: 0, ...used });
  expect(await charter("run review-token-requests")).toMatchObject(used);
  expect(await charter("export --kinds OrgVariable --out ../copy")).toMatchObject({ code: 0, ...used });
  expect(await charter("sandbox --clone acme --no-serve --save copy.json")).toMatchObject(used);
  expect(existsSync(join(project.dir, "copy.json"))).toBe(true);
  const outside = join(project.dir, "..");
  expect(await charter("get listRunners -C test -s dev", {}, outside)).toMatchObject({ code: 0, reached: true });
  expect(await charter("export --kinds OrgVariable --out test --stack dev --config-only", {}, outside)).toMatchObject({
    code: 0,
    reached: true,
  });
  expect(await charter("audit --stack prod")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("cannot read the config of the stack prod"),
  });
  expect(await charter("get listRunners", { PULUMI_CONFIG_PASSPHRASE: "wrong" })).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/Going on without a stack: .*passphrase/),
  });
  expect(other.requests).toEqual([]);

  // An environment that is enough starts no `pulumi`, and its token goes to no server that only the config names.
  const own = { CHARTER_TOKEN: other.env.CHARTER_TOKEN };
  expect(await charter("get listRunners --org acme", { ...own, PATH: "" })).toMatchObject({
    code: 0,
    stderr: "",
    reached: false,
  });
  expect(await charter("get listRunners", own)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`only the stack's config names ${url}, so CHARTER_TOKEN is not sent there`),
    reached: false,
  });
  expect(await charter("get listRunners", { CHARTER_TOKEN: token, CHARTER_BASE_URL: url })).toMatchObject(used);
});
