import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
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

const stepsOf = (file: string): any[] =>
  Object.values<any>(parse(readFileSync(join(FOLDER, file), "utf8")).jobs).flatMap(({ steps }) => steps);

function repository(root = temporaryFolder()) {
  const temp = temporaryFolder();
  const env = { PATH: process.env.PATH, HOME: temp };
  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.test", ...args], { cwd: root, env })
      .toString()
      .trim();
  const write = (file: string, text: string) => {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), text, { mode: 0o755 });
  };
  const remove = (file: string) => rmSync(join(root, file), { recursive: true, force: true });
  const link = (file: string, target: string) => {
    remove(file);
    symlinkSync(target, join(root, file));
  };
  const commit = () => {
    git("add", ".");
    git("commit", "-qm", "change", "--allow-empty");
  };
  /** Runs a step of a workflow as a runner would. `exported` is what it passes on to later steps and jobs. */
  function step(file: string, name: string, variables: Record<string, string> = {}) {
    const { run } = stepsOf(file).find((each) => each.name?.startsWith(name));
    const passed = join(temp, "passed");
    writeFileSync(passed, "");
    const runner = { GITHUB_WORKSPACE: root, RUNNER_TEMP: temp, GITHUB_ENV: passed, GITHUB_OUTPUT: passed };
    const given = { ...env, ...runner, PROJECT: "infra", DATA: "org", ...variables };
    const options = { cwd: join(root, given.PROJECT), env: given, encoding: "utf8" } as const;
    return { ...spawnSync("bash", ["-eo", "pipefail", "-c", run], options), exported: readFileSync(passed, "utf8") };
  }
  return { root, git, write, remove, link, commit, step };
}
type Repository = ReturnType<typeof repository>;

const CODE = ["package.json", ".npmrc", "index.ts", "Pulumi.yaml", "Pulumi.prod.yaml", "charter.policy.ts"];

/** A repository on main, with the branch `change`. */
function withBranch(change: (repo: Repository) => void, project = "infra") {
  const repo = repository();
  const { git, write, commit } = repo;
  git("init", "-q", "-b", "main");
  git("config", "core.safecrlf", "false");
  write(`${project}/node_modules/.bin/charter`, '#!/bin/sh\necho "$@"');
  for (const file of [...CODE, "org/org.yaml", "org/repos/old.yaml"]) write(`${project}/${file}`, `base ${file}`);
  commit();
  git("switch", "-qc", "change");
  change(repo);
  commit();
  git("switch", "-q", "main");
  return repo;
}

/** A repository as the checkout leaves it: a pull request that changes these files, merged into main. */
function pullRequest(changed: string[]) {
  const { root, git, step } = withBranch(({ write }) => changed.forEach((file) => write(file, "changed")));
  git("merge", "-q", "--no-ff", "-m", "merge", "change");
  const given = { GITHUB_SHA: git("rev-parse", "HEAD^1") };
  return {
    root,
    commit: git("rev-parse", "change"),
    step: (name: string, variables = {}) => step("plan.yml", name, { ...given, ...variables }),
  };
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
  expect(step("Plan, and comment").stdout.replace(root, "ROOT")).toContain(`--policy ${policy} --all --new-only `);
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

test.each([
  [["infra/org/org.yaml"], "only-data=true\n"],
  [["infra/org/org.yaml", "infra/org.ts"], ""],
  [["org/org.yaml"], ""],
])("a change of %j waits for approval unless it is only data", (changed, exported) => {
  expect(pullRequest(changed).step("Tell whether")).toMatchObject({ status: 0, exported });
});

describe("the plan of the data", () => {
  /** Runs the workflow's own steps in a clone of main, which has moved on since the branch began. */
  function take(change: (repo: Repository) => void, PROJECT = "infra") {
    const origin = withBranch(change, PROJECT);
    origin.write(`${PROJECT}/org/repos/later.yaml`, "merged meanwhile");
    origin.commit();
    const runner = repository();
    runner.git("clone", "-q", "--no-local", "--single-branch", origin.root, ".");
    const given = { PROJECT, COMMIT: origin.git("rev-parse", "change"), FETCH_TOKEN: "the-token" };
    expect(runner.step("plan-data.yml", "Fetch", given)).toMatchObject({ status: 0, stderr: "" });
    const taken = runner.step("plan-data.yml", "Take", given);
    const touched = runner.git("status", "--porcelain", "--untracked-files=all", "--ignored").split("\n");
    return { ...runner, taken, touched: touched.filter(Boolean).map((line) => line.trim()) };
  }

  test("checks out only main, and puts nothing of the pull request into a script", () => {
    const steps = stepsOf("plan-data.yml");
    const checkouts = steps.filter(({ uses }) => uses?.startsWith("actions/checkout"));
    expect(checkouts.map((each) => each.with)).toEqual([{ "persist-credentials": false, "fetch-depth": 0 }]);
    expect(steps.filter(({ run }) => run?.includes("${{"))).toEqual([]);
  });

  test.each(["infra", "."])("takes what a merge would add, change and remove in %s", (project) => {
    const { root, taken, touched } = take(({ write, remove }) => {
      write(`${project}/org/org.yaml`, "changed");
      write(`${project}/org/repos/new.yaml`, "new");
      remove(`${project}/org/repos/old.yaml`);
    }, project);
    expect(taken).toMatchObject({ status: 0, stdout: "", exported: "" });
    const data = join(root, project, "org");
    expect(filesIn(join(data, "repos"))).toEqual({ "later.yaml": "merged meanwhile", "new.yaml": "new" });
    expect(readFileSync(join(data, "org.yaml"), "utf8")).toBe("changed");
    expect(touched).toHaveLength(3);
    expect(readFileSync(join(root, ".git/config"), "utf8")).not.toMatch(/extraheader/i);
  });

  test("takes none of its code, and tells it so", () => {
    const { root, taken, touched, step } = take(({ write }) => {
      for (const file of [...CODE, "node_modules/.bin/charter", "org.ts", "org-2/x"]) write(`infra/${file}`, "theirs");
      write(".gitattributes", "*.yaml text eol=crlf export-ignore");
      write("infra/org/org.yaml", "changed\n");
      write("infra/org/files/$(touch ran)\nNOTE=theirs", "x");
    });
    expect(touched).toEqual(["M infra/org/org.yaml", '?? "infra/org/files/$(touch ran)\\nNOTE=theirs"']);
    expect(readFileSync(join(root, "infra/org/org.yaml"), "utf8")).toBe("changed\n");
    expect(taken.exported).toMatch(/^NOTE=This pull request also changes files outside `org`\..*\n$/);
    const NOTE = taken.exported.slice("NOTE=".length, -1);
    const { stdout } = step("plan-data.yml", "Plan, and comment", { NOTE });
    expect(stdout).toContain("--policy charter.policy.ts --all --new-only ");
    expect(stdout).toContain(`--note ${NOTE}`);
  });

  test.each<[string, (repo: Repository) => void, RegExp]>([
    ["a link to a file", ({ link }) => link("infra/org/org.yaml", "../Pulumi.prod.yaml"), /only regular files/],
    ["a link to a folder", ({ link }) => link("infra/org/files", ".."), /only regular files/],
    ["a link in place of the folder", ({ link }) => link("infra/org", "."), /cannot be merged|in its place/],
    ["a link in place of the project", ({ link }) => link("infra", "."), /cannot be merged|in its place/],
    ["attributes", ({ write }) => write("infra/org/.gitattributes", "* filter=lfs"), /no \.gitattributes/],
    ["attributes below", ({ write }) => write("infra/org/files/é/.GitAttributes", "* ident"), /no \.gitattributes/],
    ["a conflict", ({ write }) => write("infra/org/repos/later.yaml", "another"), /cannot be merged/],
    [
      "a submodule",
      ({ root, git }) => {
        mkdirSync(join(root, "infra/org/files"));
        git("update-index", "--add", "--cacheinfo", `160000,${git("rev-parse", "HEAD")},infra/org/files`);
      },
      /only regular files/,
    ],
  ])("refuses %s, and writes nothing", (_, change, message) => {
    const { taken, touched } = take(change);
    expect([taken.status, touched]).toEqual([1, []]);
    expect(taken.stdout).toMatch(message);
  });

  test("refuses a link in place of the folder that merges cleanly", () => {
    const { root, git, step } = withBranch(({ link }) => link("infra/org", "."));
    const taken = step("plan-data.yml", "Take", { COMMIT: git("rev-parse", "change") });
    expect(taken).toMatchObject({ status: 1, stdout: expect.stringContaining("something else in its place") });
    expect(existsSync(join(root, "infra/org/org.yaml"))).toBe(true);
  });
});
