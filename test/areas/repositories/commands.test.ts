import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { configure as drift } from "../../../cli/commands/drift";
import { configure as exportCommand } from "../../../cli/commands/export";
import { configure as prune } from "../../../cli/commands/prune";
import { isSelected, repositorySelector } from "../../../resources/repositories/selector";
import { auditAsJson, customRule, found, policyFile } from "../../policy/support";
import { runCommand, temporaryFolder } from "../../support/command";
import { declaredIn, programOf } from "../../support/exported";
import { openSandbox, outside, served, takeWrites } from "../../support/sandbox";
import { Stack } from "../../support/stack";

async function scene() {
  const sandbox = await openSandbox();
  sandbox.addRepository("api-ghsa-2222-3333-4444");
  const [stack, folder] = [new Stack(sandbox), temporaryFolder()];
  await stack.up({ api: ["Repository", { name: "api", adopt: true }] });
  const state = join(folder, "state.json");
  writeFileSync(state, JSON.stringify(stack.export()));
  return { sandbox, state, list: join(folder, "list.json") };
}

test("an export adopts every repository with no write, and leaves out the fork of an advisory", async () => {
  const { sandbox } = await scene();
  await outside(sandbox, "PATCH", "/orgs/acme", { web_commit_signoff_required: true });
  await outside(sandbox, "PATCH", "/repos/acme/api", { allow_squash_merge: false });
  await outside(sandbox, "PATCH", "/repos/acme/docs", { archived: true });
  sandbox.addRepository("blank", { empty: true });
  const out = temporaryFolder();
  await runCommand(exportCommand, ["--out", out, "--kinds", "Repository"], sandbox.env);
  const declared = declaredIn(out);
  expect(declared.map(({ inputs }) => inputs.name).sort()).toEqual(["api", "blank", "docs", "web"]);
  expect(declared.filter(({ inputs }) => "webCommitSignoffRequired" in inputs)).toEqual([]);
  const stack = new Stack(sandbox);
  await stack.up(programOf(declared));
  expect(await stack.refresh()).toEqual({});
  expect(takeWrites(sandbox)).toEqual([]);
});

test("drift reports unmanaged repositories, and prune deletes neither them nor a branch", async () => {
  const { sandbox, state, list } = await scene();
  const { sha } = (await served(sandbox, "/repos/acme/api/branches/main")).commit;
  await outside(sandbox, "POST", "/repos/acme/api/git/refs", { ref: "refs/heads/stray", sha });
  const { stdout } = await runCommand(drift, ["--state", state, "--unmanaged", "--no-cache"], sandbox.env);
  expect(stdout).toContain('Repository "docs"');
  expect(stdout).not.toContain("ghsa");
  for (const kind of ["Repository", "Branch"]) {
    const args = ["--kinds", kind, "--state", state, "--list", list, "--max-deletes", "100%", "--yes"];
    expect(await runCommand(prune, args, sandbox.env)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(kind),
    });
  }
  expect(takeWrites(sandbox)).toEqual([]);
});

test.each([[[]], [["--all"]]])("rules see the same fields of a repository with %j", async (scope) => {
  const { sandbox } = await scene();
  const check = `(r) => r.visibility === "private" && r.archived === false && r.configured === false && r.name`;
  const report = await auditAsJson(sandbox, ["--policy", policyFile(customRule("Repository", check)), ...scope]);
  expect(found(report).filter((line) => line.startsWith("own"))).toEqual([
    'own Repository "api"',
    'own Repository "docs"',
  ]);
});

test.each([
  [{}, true],
  [{ names: [] }, false],
  [{ names: ["PAY-*"], visibility: ["private", "internal"] }, true],
  [{ names: ["pay-*"], archived: true }, false],
  [{ properties: { PCI: true, regions: ["us", "eu"] } }, true],
  [{ properties: { pci: "true", tier: "1" } }, false],
  [{ topics: ["money"], except: ["*-api"] }, false],
  [{ except: [{ topics: ["money"], visibility: "public" }] }, true],
])("the selector %j gives %s for a declared repository", (selector, expected) => {
  const declared = {
    name: "pay-api",
    visibility: "private",
    topics: ["money"],
    properties: { pci: true, regions: ["eu"] },
  };
  expect(isSelected(repositorySelector.parse(selector), declared)).toBe(expected);
});

test.each([{}, { names: undefined }, { properties: {} }])("the exception %j is refused", (exception) => {
  expect(repositorySelector.safeParse({ except: [exception] }).success).toBe(false);
});
