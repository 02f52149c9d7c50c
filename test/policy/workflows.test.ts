import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { PRESETS } from "../../policy/baseline/presets";
import { filesIn, temporaryFolder } from "../support/command";

const FOLDER = "examples/gitops/.github/workflows";

describe.each(Object.entries(filesIn(FOLDER)))("%s", (_file, text) => {
  test.each(Object.entries(PRESETS))("uses only actions that %s allows", (_name, { actions }) => {
    const used = [...text.matchAll(/\buses: *(\S+)/g)].map(([, action]) => action!);
    // Patterns do not count: on Free and Team they apply to public repositories only.
    const isAllowed = (action: string) =>
      actions.githubOwnedAllowed &&
      /^(actions|github)\//.test(action) &&
      (!actions.shaPinningRequired || /@[\da-f]{40}$/.test(action));
    expect(used).not.toEqual([]);
    expect(used.filter((action) => !isAllowed(action))).toEqual([]);
  });

  test("names its own server for every step", () => {
    expect(text).toMatch(/^ {2}CHARTER_BASE_URL: \$\{\{ github\.api_url \}\}$/m);
  });
});

/** A repository as the checkout leaves it: a pull request that changes these files, merged into main. */
function pullRequest(changed: string[]) {
  const root = temporaryFolder();
  const env = { PATH: process.env.PATH, HOME: root };
  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.test", ...args], { cwd: root, env })
      .toString()
      .trim();
  const write = (file: string, text: string) => {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), text, { mode: 0o755 });
  };
  git("init", "-q", "-b", "main");
  write("infra/node_modules/.bin/charter", '#!/bin/sh\necho "$@"');
  git("add", ".");
  git("commit", "-qm", "base");
  git("switch", "-qc", "change");
  for (const file of changed) write(file, "changed");
  git("add", ".");
  git("commit", "-qm", "change");
  git("switch", "-q", "main");
  git("merge", "-q", "--no-ff", "-m", "merge", "change");

  const given = { GITHUB_WORKSPACE: root, PROJECT: "infra", GITHUB_SHA: git("rev-parse", "HEAD^1") };
  function step(name: string, variables = {}) {
    const text = readFileSync(join(FOLDER, "plan.yml"), "utf8");
    const [, script] = /run: \|\n((?: {10}.*\n)+)/.exec(text.slice(text.indexOf(`name: ${name}`)))!;
    const options = { cwd: join(root, "infra"), env: { ...env, ...given, ...variables }, encoding: "utf8" } as const;
    return spawnSync("bash", ["-eo", "pipefail", "-c", script!], options);
  }
  return { root, commit: git("rev-parse", "change"), step };
}

test("a plan by hand runs only for an approver, and only the commit that was read", () => {
  const { commit, step } = pullRequest(["infra/index.ts"]);
  const approved = { APPROVERS: "first Second", GITHUB_TRIGGERING_ACTOR: "second", COMMIT: commit };
  const faults = [
    { GITHUB_TRIGGERING_ACTOR: "sec" },
    { APPROVERS: "" },
    { COMMIT: "0".repeat(40) },
    { GITHUB_SHA: commit },
  ];
  const statuses = [{}, ...faults].map((fault) => step("Check who approved", { ...approved, ...fault }).status);
  expect(statuses).toEqual([0, 1, 1, 1, 1]);
});

test.each([
  [["infra/charter.policy.ts"], "charter.policy.ts"],
  [["infra/charter.policy.ts", "infra/index.ts"], "ROOT/.base/infra/charter.policy.ts"],
  [["infra/charter.policy.ts", "data/teams.json"], "ROOT/.base/infra/charter.policy.ts"],
])("in a subfolder, a change of %j is planned with %s", (changed, policy) => {
  const { root, step } = pullRequest(changed);
  expect(step("Plan, and comment").stdout.replace(root, "ROOT")).toContain(`--policy ${policy} `);
});

test("the scheduled scan restores the folder that it reads, and saves it also after drift", () => {
  const { steps } = parse(readFileSync(join(FOLDER, "drift.yml"), "utf8")).jobs.drift;
  const [restore, scan, save] = ["cache/restore@", "charter drift", "cache/save@"].map((text) =>
    steps.findIndex(({ uses, run }: Record<string, string>) => (uses ?? run)!.includes(text)),
  );
  expect([scan, save]).toEqual([restore! + 1, restore! + 2]);
  const { path, key, "restore-keys": prefix } = steps[restore!].with;
  expect(steps[scan!].run).toContain(`--cache-dir "${path.replace("${{ runner.temp }}", "$RUNNER_TEMP")}"`);
  expect(steps[save!]).toMatchObject({ if: "${{ !cancelled() }}", with: { path, key } });
  // A saved cache is never updated, so each run needs a key of its own.
  expect(key).toContain(`${prefix}\${{ github.run_id }}`);
});
