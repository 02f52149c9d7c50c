import { describe, expect, test } from "vitest";
import { share } from "../areas/secrets/grants.cases";
import { branchesOf, fileAt, pushFile } from "../support/contents";
import { openSandbox, outside, served, takeWrites } from "../support/sandbox";
import { SETUPS } from "../support/setups";
import { type Program, Stack } from "../support/stack";

describe("the organization's secrets and variables", () => {
  const selected = (...repositories: string[]) => ({ visibility: "selected", repositories });
  const program: Program = {
    none: ["OrgSecret", { name: "NONE", value: "a-value" }],
    some: ["OrgVariable", { name: "SOME", value: "v", ...selected("web", "api") }],
    all: ["OrgSecret", { name: "ALL", value: "a-value", visibility: "all" }],
    open: ["OrgVariable", { name: "OPEN", value: "v", ...selected("web") }],
    own: ["RepoSecret", { name: "OWN", value: "a-value", repository: "api" }],
    grant: ["OrgSecretGrant", { name: "SHARED", repository: "api" }],
  };

  async function deployed(setup: "free" | "team") {
    const sandbox = await openSandbox(SETUPS[setup]);
    await share(sandbox, "/orgs/acme/actions/secrets/SHARED");
    const stack = new Stack(sandbox);
    await stack.up(program);
    expect(sandbox.requests.filter(({ path }) => path === "/orgs/acme")).toHaveLength(1);
    const reached = await served(sandbox, "/repos/acme/api/actions/organization-secrets");
    return { stack, reached: reached.total_count };
  }

  test("come with a warning where Free keeps them from a repository", async () => {
    const { stack, reached } = await deployed("free");
    expect(reached).toBe(0);
    expect(stack.announced.splice(0).sort()).toEqual([
      expect.stringMatching(/^OrgSecret "NONE": On the Free plan.*reaches no repository/),
      expect.stringMatching(/^OrgSecretGrant "SHARED" in api: On the Free plan.*does not reach api\./),
      expect.stringMatching(/^OrgVariable "SOME": On the Free plan.*does not reach api\./),
    ]);
    await stack.up({ ...program, open: ["OrgVariable", { name: "OPEN", value: "v", ...selected("docs") }] });
    expect(stack.announced).toEqual([expect.stringMatching(/"OPEN".*does not reach docs\./)]);
  });

  test("come with none on Team", async () => {
    const { stack, reached } = await deployed("team");
    expect([reached, stack.announced]).toEqual([3, []]);
  });

  test("are written when the plan cannot be read", async () => {
    const sandbox = await openSandbox(SETUPS.free);
    sandbox.faults.add({ kind: "status", status: 403, path: "/orgs/acme", times: "always" });
    expect(await new Stack(sandbox).up({ none: program.none! })).toEqual({ none: "create" });
    expect(sandbox.secretValue("/orgs/acme/actions/secrets/NONE")).toBe("a-value");
  });
});

test("an environment's secret stays in the state when its repository turns private on Free", async () => {
  const sandbox = await openSandbox(SETUPS.free);
  await outside(sandbox, "PUT", "/repos/acme/web/environments/prod");
  const stack = new Stack(sandbox);
  await stack.up({
    it: ["EnvironmentSecret", { repository: "web", environment: "prod", name: "K", value: "a-value" }],
  });
  await outside(sandbox, "PATCH", "/repos/acme/web", { visibility: "private" });
  await stack.refresh();
  expect(stack.resources.has("it")).toBe(true);
  expect(stack.announced).toEqual([expect.stringMatching(/needs the Team or Enterprise plan/)]);
});

test("a private repository on Team refuses required reviewers, and keeps the environment without them", async () => {
  const sandbox = await openSandbox(SETUPS.team);
  const put = (name: string) => sandbox.call("PUT", `/repos/acme/${name}/environments/prod`, { reviewers: [] });
  expect([(await put("web")).status, (await put("api")).status]).toEqual([200, 422]);
  expect(await served(sandbox, "/repos/acme/api/environments/prod")).toMatchObject({ protection_rules: [] });
});

describe("in an empty repository", () => {
  const file = (path: string, branch?: string) => ({ repository: "blank", path, content: path, branch });

  async function emptyOne() {
    const sandbox = await openSandbox();
    sandbox.addRepository("blank", { empty: true });
    return { sandbox, stack: new Stack(sandbox) };
  }

  test("files make the default branch", async () => {
    const { sandbox, stack } = await emptyOne();
    await stack.up({ a: ["RepoFile", file("a.md")], b: ["RepoFile", file("docs/b.md", "main")] });
    expect(await branchesOf(sandbox, "blank")).toMatchObject({ names: ["main"], default: "main" });
    expect(await fileAt(sandbox, "blank", "docs/b.md")).toMatchObject({ text: "docs/b.md" });
    expect(await stack.refresh()).toEqual({});
  });

  test.each([
    ["RepoFile", file("index.html", "pages"), /would make "pages" its default branch/],
    ["BranchRename", { repository: "blank", from: "master", to: "main" }, /empty, so it has no branch/],
  ])("%s for a branch that it lacks fails without a write", async (kind, inputs, reason) => {
    const { sandbox, stack } = await emptyOne();
    await expect(stack.up({ it: [kind, inputs] })).rejects.toThrow(reason);
    expect(takeWrites(sandbox)).toEqual([]);
  });
});

test("a fork's scheduled workflow counts as disabled, and can be enabled", async () => {
  const sandbox = await openSandbox();
  await pushFile(sandbox, "web", ".github/workflows/nightly.yml", "on:\n  schedule:\n    - cron: 0 3 * * *\n");
  sandbox.addRepository("copy", { forkOf: "web" });
  const stack = new Stack(sandbox);
  const stateAfter = async (enabled: boolean) => {
    await stack.up({ it: ["RepoWorkflow", { repository: "copy", workflow: "nightly.yml", enabled }] });
    return (await served(sandbox, "/repos/acme/copy/actions/workflows/nightly.yml")).state;
  };
  expect([await stateAfter(false), await stateAfter(true)]).toEqual(["disabled_fork", "active"]);
});
