import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { anchorOf, type Sources } from "../../gitops/report/anchor";
import { policyFile, runAudit } from "../policy/support";
import { temporaryFolder } from "../support/command";
import { openSandbox } from "../support/sandbox";

/** Makes the files, and works in `folder` among them. */
function enter(files: string[], folder = ".") {
  const [root, before] = [temporaryFolder(), process.cwd()];
  for (const file of files) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), "");
  }
  process.chdir(join(root, folder));
  onTestFinished(() => process.chdir(before));
  return root;
}

test.each<[string[], string, Sources, string]>([
  [[".git", "Pulumi.yaml"], ".", {}, "Pulumi.yaml"],
  [[".git", "infra/Pulumi.yaml"], ".", { cwd: "infra" }, "infra/Pulumi.yaml"],
  [[".git/HEAD", "infra/Pulumi.yml", "infra/src/a"], "infra/src", {}, "infra/Pulumi.yml"],
  [["repo/.git", "repo/my org#1/Pulumi.yaml"], ".", { cwd: "repo/my org#1" }, "my%20org%231/Pulumi.yaml"],
  [["infra/Pulumi.yaml"], ".", { cwd: "infra" }, "infra/Pulumi.yaml"],
  [[".git", "infra/Pulumi.yaml", "infra/s.json"], "infra", { stateFiles: ["s.json"] }, "infra/Pulumi.yaml"],
  [[".git", "states/s.json"], "states", { stateFiles: ["-", "s.json"] }, "states/s.json"],
  [[".git", "rules/p.ts"], ".", { policy: "rules/p.ts" }, "rules/p.ts"],
  [["repo/.git", "s.json"], "repo", { stateFiles: ["../s.json"] }, "Pulumi.yaml"],
])("among %j, from %s, %j points to %s", (files, folder, sources, uri) => {
  enter(files, folder);
  expect(anchorOf(sources, {})).toBe(uri);
});

test("a link is followed, and a workflow tells its root and its own file", () => {
  const root = enter(["infra/Pulumi.yaml", "tools/a", ".github/workflows/audit.yml"], "tools");
  symlinkSync(join(root, "infra"), "link");
  const env = { GITHUB_WORKSPACE: root, GITHUB_WORKFLOW_REF: "acme/org/.github/workflows/audit.yml@refs/heads/main" };
  expect(anchorOf({ cwd: "link" }, env)).toBe("infra/Pulumi.yaml");
  expect(anchorOf({}, env)).toBe(".github/workflows/audit.yml");
});

test("an audit from a subfolder gives results that code scanning can place and rank", async () => {
  const [sandbox, policy] = [await openSandbox(), policyFile("")];
  enter([".git", "infra/Pulumi.yaml"], "infra");
  const [run] = JSON.parse((await runAudit(sandbox, ["--format=sarif", "--policy", policy])).stdout).runs;
  expect(run.results[0].locations[0].physicalLocation).toEqual({ artifactLocation: { uri: "infra/Pulumi.yaml" } });
  expect(run.tool.driver.rules[0].properties).toMatchObject({ tags: ["security"], "security-severity": "8.0" });
});
