import { mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { nodes } from "../../sandbox/routes/instance/nodes";
import { sshKey } from "../areas/code-security/support";
import { createProject, type Project } from "../support/pulumi";
import { openSandbox, outside } from "../support/sandbox";

const HEAD = 'const pulumi = require("@pulumi/pulumi"), charter = require("pulumi-charter");';

/** The project's own files and its backend. */
function filesOf({ dir }: Project) {
  const names = [
    ...readdirSync(dir).map((name) => join(dir, name)),
    ...readdirSync(join(dir, "../state"), { recursive: true }).map((name) => join(dir, "../state", String(name))),
  ];
  return Object.fromEntries(
    names.flatMap((name) => (statSync(name).isFile() ? [[name, readFileSync(name, "utf8")]] : [])),
  );
}

async function rehearse(project: Project, args: string[] = []) {
  const scratch = join(project.dir, "../tmp");
  mkdirSync(scratch, { recursive: true });
  const result = await project.charter(["plan", "--rehearse", ...args], { env: { TMPDIR: scratch } });
  expect(readdirSync(scratch).filter((name) => name.startsWith("charter-"))).toEqual([]);
  return result;
}

test("a rehearsal catches what previews clean and the server refuses, and the real side is only read", async () => {
  const [source, second] = [await openSandbox(), await openSandbox({ dialect: "service" })];
  const token = source.addToken({ token: "hush-real-token", sort: "classic" });
  const kept = `${HEAD}
    new charter.OrgSecret("kept", { name: "KEPT", value: new pulumi.Config().requireSecret("value") });
    new charter.ManageSshKey("admin", { key: "${sshKey(1)}" });`;
  const project = await createProject({
    env: { ...source.env, CHARTER_TOKEN: token, GITHUB_TOKEN: token, CHARTER_OTHER_BASE_URL: second.url },
    program: `${kept} new charter.OrgVariable("old", { name: "OLD", value: "1" });`,
  });
  const secrets = ["--secret", "value=hush-value\n", "--secret", `charter:other.token=${second.token}`];
  await project.pulumi(["config", "set-all", ...secrets]);
  await project.up();
  await outside(source, "PATCH", "/repos/acme/docs", { archived: true });

  project.write(`${kept}
    new charter.OrgWorkflowPermissions("token", { defaultWorkflowPermissions: "read" });
    new charter.OrgSecret("open", { name: pulumi.secret("HUSH_NAME"), value: "hush-open", visibility: "all" });
    const frozen = new charter.RepoVariable("frozen", { repository: "docs", name: "A", value: "1" });
    new charter.OrgVariable("after", { name: "AFTER", value: "1" }, { dependsOn: frozen });
    new charter.OrgVariable("elsewhere", { connection: "other", name: "B", value: "1" });
    new charter.ManageSshKey("second", { key: "${sshKey(2)}" });
    if (!pulumi.runtime.isDryRun() && JSON.stringify(process.env).includes("hush-real")) throw new Error("a real token");`);
  const before = filesOf(project);
  for (const sandbox of [source, second]) sandbox.clearLog();
  const { code, stdout, stderr } = await rehearse(project, ["--format", "json"]);
  const report = JSON.parse(stdout);
  const under = (id: string) => report.findings.filter(({ rule }: any) => rule === `rehearsal-${id}`);

  expect(code).toBe(2);
  expect(under("failed")).toMatchObject([
    { name: "frozen", message: expect.stringMatching(/^Cannot create.*archived/) },
  ]);
  expect(report.notChecked).toMatchObject([{ name: "after", reason: expect.stringMatching(/Not rehearsed/) }]);
  expect(
    under("write")
      .map(({ label }: any) => label)
      .sort(),
  ).toEqual([
    "DELETE /orgs/acme/actions/variables/OLD (204)",
    "POST /manage/v1/access/ssh (200)",
    "POST /orgs/acme/actions/variables (201)",
    "POST /repos/acme/docs/actions/variables (403)",
    "PUT /orgs/acme/actions/permissions/workflow (204)",
    "PUT /orgs/acme/actions/secrets/[secret] (201)",
  ]);
  expect(under("audit-new")).toMatchObject([{ kind: "OrgSecret" }]);
  expect(under("audit-resolved")).toMatchObject([{ kind: "OrgWorkflowPermissions" }]);
  expect(stdout + stderr).not.toMatch(/hush/i);

  for (const sandbox of [source, second])
    expect(new Set(sandbox.requests.map(({ method }) => method))).toEqual(new Set(["GET"]));
  expect(source.state(nodes)[0]!.sshKeys).toEqual([sshKey(1)]);
  expect(filesOf(project)).toEqual(before);
});

test("a user's own dynamic resource never runs, even one that the preview cannot see", async () => {
  const source = await openSandbox();
  const own = `new (class extends pulumi.dynamic.Resource {})({
    async create() { require("fs").writeFileSync("ran", ""); return { id: "1" }; } }, "own", {});`;
  const project = await createProject({ env: source.env, program: HEAD + own });
  const refusal = /supports only resources of pulumi-charter.*dynamic:Resource "own"/;
  const seen = await rehearse(project);
  expect([seen.code, source.requests]).toEqual([1, []]);
  expect(seen.stderr).toMatch(refusal);

  project.write(`${HEAD} new charter.OrgVariable("a", { name: "A", value: "1" }).id.apply(() => { ${own} });`);
  const unseen = await rehearse(project);
  expect(unseen.code).toBe(1);
  expect(unseen.stdout).toMatch(refusal);
  expect(readdirSync(project.dir)).not.toContain("ran");
  expect(source.writes()).toEqual([]);
});

test("a program reaches no other provider by any request, nor when the guard cannot attach", async () => {
  const source = await openSandbox();
  const project = await createProject({ env: source.env });
  const inUpdate = (code: string) => `${HEAD}
    const variable = new charter.OrgVariable("a", { name: "A", value: "1" });
    if (!pulumi.runtime.isDryRun()) variable.urn.apply(async (urn) => { try { ${code} } catch {} });`;
  const rows = [
    ['await pulumi.runtime.invoke("cloud:index:getZone", {});', "the function cloud:index:getZone"],
    ['new pulumi.StackReference("other");', 'pulumi:pulumi:StackReference "other"'],
  ] as const;
  for (const [program, named] of rows) {
    project.write(inUpdate(program));
    const { code, stdout } = await rehearse(project);
    expect(stdout.replace(/\s+/g, " ")).toContain(`no copy of other services or stacks: ${named}.`);
    expect(code).toBe(1);
  }

  project.write(
    inUpdate(`const { state } = await pulumi.runtime.invoke("pulumi:pulumi:getResource", { urn });
      new charter.OrgVariable("b", { name: "B", value: state.value });`),
  );
  expect((await rehearse(project)).stdout).toContain("2 writes, 0 failures");

  // As a runtime that starts the program in a way of its own does.
  project.write("delete process.env.CHARTER_GATE_ADDRESS;", "detach.js");
  project.write(inUpdate('require("fs").writeFileSync("ran", "");'));
  const env = {
    NODE_OPTIONS: `--require ${JSON.stringify(join(project.dir, "detach.js"))}`,
  };
  const detached = await project.charter(["plan", "--rehearse"], { env });
  expect([detached.code, detached.stderr]).toEqual([1, expect.stringContaining("did not attach")]);
  expect(readdirSync(project.dir)).not.toContain("ran");
  expect(source.writes()).toEqual([]);
});
