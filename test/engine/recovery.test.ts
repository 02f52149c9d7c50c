import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, onTestFinished, test } from "vitest";
import type { Sandbox } from "../../sandbox";
import { childrenOf, run, succeeded } from "../../scripts/process";
import { writeOrg } from "../datafiles/support";
import { codeBlocks } from "../support/docs";
import { createProject, type Project } from "../support/pulumi";
import { openSandbox, outside, served, takeWrites } from "../support/sandbox";

const VARIABLES = "/orgs/acme/actions/variables";
const PROGRAM = `
  const { OrgSecret, OrgVariable, OrgWebhook } = require("pulumi-charter");
  const first = new OrgVariable("first", { name: "FIRST", value: "ours" });
  const middle = [
    new OrgSecret("a secret", { name: "KEY", value: "sealed" }, { dependsOn: first }),
    new OrgVariable("variable", { name: "MIDDLE", value: "ours" }, { dependsOn: first }),
    new OrgWebhook("hook", { url: "https://hooks.example.com/ci" }, { dependsOn: first }),
  ];
  new OrgVariable("last", { name: "LAST", value: "ours" }, { dependsOn: middle });`;

function endGroup(leader: number) {
  try {
    process.kill(-leader, "SIGKILL");
  } catch {
    // It has ended by itself.
  }
}

/** Sends a signal to `pulumi up` once the three writes in the middle have reached the server. */
async function interruptedUp({ dir, env }: Project, sandbox: Sandbox, signal: NodeJS.Signals) {
  let pid = 0;
  const args = ["up", "--yes", "--skip-preview", "--non-interactive"];
  const up = run(join(inject("engine"), "pulumi"), args, { cwd: dir, env, onStart: (started) => (pid = started) });
  await expect.poll(() => sandbox.writes().length, { timeout: 120_000, interval: 5 }).toBeGreaterThanOrEqual(4);
  // A killed engine cannot end its plugins, and each of them leads a process group.
  const orphans = signal === "SIGKILL" ? childrenOf(pid) : [];
  onTestFinished(() => orphans.forEach(endGroup));
  process.kill(pid, signal);
  expect((await up).code).not.toBe(0);
}

async function expectComplete(project: Project, sandbox: Sandbox) {
  expect(sandbox.secretValue("/orgs/acme/actions/secrets/KEY")).toBe("sealed");
  expect(await served(sandbox, "/orgs/acme/hooks")).toHaveLength(1);
  expect((await served(sandbox, VARIABLES)).variables).toMatchObject(Array(3).fill({ value: "ours" }));
  const { resources, pending_operations } = (await project.state()).deployment;
  expect(resources.filter(({ type }) => type.includes("charter:"))).toHaveLength(5);
  expect(pending_operations).toBeUndefined();
  expect(sandbox.writes().filter(({ method }) => method === "DELETE")).toEqual([]);
}

test("after a kill, the documented steps adopt the pending creates and nothing else", async () => {
  const sandbox = await openSandbox();
  const project = await createProject({ program: PROGRAM, env: sandbox.env });
  // The variable never gets there. The other two do, and their answers never come.
  sandbox.faults.add(
    { kind: "hang", when: "before", method: "POST", path: VARIABLES, skip: 1 },
    { kind: "hang", when: "after", method: "PUT" },
    { kind: "hang", when: "after", method: "POST", path: "/orgs/acme/hooks" },
  );
  await interruptedUp(project, sandbox, "SIGKILL");
  expect((await project.state()).deployment.pending_operations).toHaveLength(3);
  await outside(sandbox, "POST", VARIABLES, { name: "LAST", value: "theirs", visibility: "all" });

  const [steps] = codeBlocks("docs/recovery.md", "sh");
  const recovery = await run("bash", ["-e", "-c", steps!], { cwd: project.dir, env: project.env });
  expect(recovery.output).toContain('OrgVariable "LAST": cannot create: it exists already');
  expect(await served(sandbox, `${VARIABLES}/LAST`)).toMatchObject({ value: "theirs" });

  await outside(sandbox, "DELETE", `${VARIABLES}/LAST`);
  succeeded("pulumi up", await project.up());
  await expectComplete(project, sandbox);
});

test("after Ctrl-C, the next run finishes the job", async () => {
  const sandbox = await openSandbox({ latencyMs: 500 });
  const project = await createProject({ program: PROGRAM, env: sandbox.env });
  await interruptedUp(project, sandbox, "SIGINT");
  expect(await served(sandbox, `${VARIABLES}/LAST`)).toBeUndefined();
  await project.up();
  await expectComplete(project, sandbox);
  expect(sandbox.writes()).toHaveLength(5);
});

test("after a targeted rename without its dependants, the documented steps leave one working state", async () => {
  const sandbox = await openSandbox();
  const program = `new (require("pulumi-charter").Organization)("acme", { from: "org" });`;
  const project = await createProject({ program, env: sandbox.env });
  succeeded("pulumi config", await project.pulumi(["config", "set", "--secret", "key", "the-deploy-key"]));
  const inside = "secrets: { KEY: { fromConfig: key } }";
  writeOrg({ "repos/books.yaml": inside }, project.dir);
  await project.up();
  const { id } = await served(sandbox, "/repos/acme/books");
  sandbox.clearLog();

  rmSync(join(project.dir, "org/repos/books.yaml"));
  writeOrg({ "repos/ledger.yaml": `${inside}\nformerNames: [books]` }, project.dir);
  const target = ["--target", "**::acme/repos/ledger"];
  await project.preview([...target, "--target-dependents"]);
  // The run fails on an engine that has the fault, and the steps must do no harm on one that has not.
  await project.pulumi(["up", "--yes", "--skip-preview", ...target]);

  const steps = codeBlocks("docs/recovery.md", "sh").find((block) => block.includes("damaged.json"));
  succeeded("the steps", await run("bash", ["-e", "-c", steps!], { cwd: project.dir, env: project.env }));
  expect(takeWrites(sandbox)).toEqual(["PATCH /repos/acme/books"]);
  expect(await served(sandbox, "/repos/acme/ledger")).toMatchObject({ id, name: "ledger" });
  const { resources } = (await project.state()).deployment;
  expect(resources.flatMap(({ urn }) => /::acme\/(.*)/.exec(urn)?.[1] ?? [])).toEqual([
    "repos/ledger",
    "repos/ledger/secrets/key",
  ]);
});
