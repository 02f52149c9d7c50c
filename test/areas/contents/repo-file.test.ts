import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { UNKNOWN } from "../../../provider/compare";
import type { SandboxOptions } from "../../../sandbox";
import { addBranch, commitsOf, entryAt, fileAt, pushFile, renameBranch } from "../../support/contents";
import { openSandbox, outside, takeWrites } from "../../support/sandbox";
import { type Declaration, type Program, type ResourceOptions, Stack } from "../../support/stack";

const declare = (inputs = {}, options?: ResourceOptions): Declaration => [
  "RepoFile",
  { repository: "web", path: "CODEOWNERS", content: "one", ...inputs },
  options,
];
const file = (inputs = {}, options?: ResourceOptions): Program => ({ it: declare(inputs, options) });

const gitSha = (input: string) => execFileSync("git", ["hash-object", "--stdin"], { input }).toString().trim();

async function open(options?: SandboxOptions) {
  const sandbox = await openSandbox(options);
  const text = async (repository = "web", branch?: string) =>
    (await fileAt(sandbox, repository, "CODEOWNERS", branch))?.text;
  return { sandbox, stack: new Stack(sandbox), text };
}

describe("commits", () => {
  test("nothing but a change of bytes makes one", async () => {
    const { sandbox, stack } = await open();
    await stack.up(file());
    sandbox.clearLog();
    await stack.up(file({ message: "Other words", author: { name: "Release Bot", email: "bot@example.test" } }));
    await stack.up(file({ content: undefined, contentBase64: "b25l\n" }));
    expect(await stack.up(file({ branch: "main" }))).toEqual({ it: "update" });
    await pushFile(sandbox, "web", "CODEOWNERS", "two");
    await stack.up(file({ content: "two" }));
    expect(takeWrites(sandbox)).toEqual([]);
  });

  test("they carry the messages, the author and the committer", async () => {
    const { sandbox, stack } = await open();
    const author = { name: "Release Bot", email: "bot@example.test" };
    const committer = { name: "admin", email: "admin@example.test" };
    await stack.up(file());
    await stack.up(file({ content: "two", message: "Set owners", deleteMessage: "Drop owners", author, committer }));
    await stack.destroy();
    expect((await commitsOf(sandbox, "web")).slice(0, 3).map(({ commit }) => commit)).toMatchObject([
      { message: "Drop owners", author, committer },
      { message: "Set owners", author, committer },
      { message: "Add CODEOWNERS", author: { name: "sandbox-admin" } },
    ]);
  });

  test("many files on one branch go one at a time, and are read with one request a directory", async () => {
    const { sandbox, stack } = await open({ latencyMs: 10 });
    const names = Array.from({ length: 20 }, (_, i) => `${i % 2 ? "src" : "rules"}/${i}.txt`);
    await stack.up(Object.fromEntries(names.map((path) => [path, declare({ path })])));
    expect(sandbox.writes().map(({ status }) => status)).toEqual(names.map(() => 201));
    sandbox.clearLog();
    expect(await stack.refresh()).toEqual({});
    expect(sandbox.requests.map(({ path }) => path).sort()).toEqual([
      "/orgs/acme/repos",
      "/repos/acme/web/contents/rules",
      "/repos/acme/web/contents/src",
    ]);
  });

  test.each([
    ["a commit that gets in between", { kind: "status", status: 409 }],
    ["a lost reply", { kind: "drop", when: "after" }],
    ["a failure after the write", { kind: "status", status: 502, when: "after" }],
  ] as const)("each step is still one commit after %s", async (_, fault) => {
    const { sandbox, stack } = await open();
    for (const [method, program] of [
      ["PUT", file()],
      ["PUT", file({ content: "two" })],
      ["DELETE", {}],
    ] as const) {
      sandbox.faults.add({ ...fault, method });
      await stack.up(program);
    }
    const messages = (await commitsOf(sandbox, "web")).map(({ commit }) => commit.message);
    expect(messages.slice(0, 4)).toEqual(["Delete CODEOWNERS", "Update CODEOWNERS", "Add CODEOWNERS", "Add files"]);
  });

  test("a file that appears after the look is not overwritten", async () => {
    const { sandbox, stack, text } = await open();
    await pushFile(sandbox, "web", "CODEOWNERS", "theirs");
    sandbox.faults.add({ kind: "stale", path: "/repos/acme/web/contents" });
    await expect(stack.up(file())).rejects.toThrow(/created by someone else in the meantime.*adopt/);
    expect([await text(), stack.resources.size]).toEqual(["theirs", 0]);
  });
});

describe("state", () => {
  test("a file of 1.5 MB does not drift, and drift adds no copy of it", async () => {
    const { sandbox, stack } = await open();
    const content = "é".repeat(750_000);
    await stack.up(file({ path: "rules.json", content }));
    expect(await stack.refresh()).toEqual({});
    const size = JSON.stringify(stack.export()).length;
    await pushFile(sandbox, "web", "rules.json", `${content}!`);
    expect(await stack.refresh()).toEqual({ it: ["content"] });
    expect(JSON.stringify(stack.export()).length).toBeLessThan(size + 100);
    await stack.up(file({ path: "rules.json", content }));
    expect((await entryAt(sandbox, "web", "rules.json")).sha).toBe(gitSha(content));
  });

  test("secret content leaves no copy and no hash in the state or in an error", async () => {
    const { sandbox, stack } = await open();
    const secret = (content: string) => file({ content }, { masked: ["content"] });
    await stack.up(secret("hunter-one"));
    await pushFile(sandbox, "web", "CODEOWNERS", "hunter-two");
    expect(await stack.refresh()).toEqual({ it: ["content"] });
    const body = { message: `CODEOWNERS does not match ${gitSha("hunter-two")}` };
    sandbox.faults.add({ kind: "status", status: 409, method: "PUT", body, times: "always" });
    const error = await stack.up(secret("hunter-one")).catch(String);
    expect(error).toContain("kept changing");
    const plain = JSON.stringify([stack.export(), error], (key, value) => (key === "content" ? undefined : value));
    expect(plain).not.toMatch(/hunter|aHVudGVy|[0-9a-f]{40}/);
  });

  test("content whose changes are ignored is only seeded", async () => {
    const { sandbox, stack, text } = await open();
    const program = file({}, { ignoreChanges: ["content"] });
    await stack.up(program);
    await pushFile(sandbox, "web", "CODEOWNERS", "theirs");
    expect(await stack.up(program, { refresh: true })).toEqual({ it: "same" });
    expect(await text()).toBe("theirs");
  });

  test("a refresh that cannot read the contents fails and keeps the state", async () => {
    const { sandbox, stack } = await open();
    await stack.up(file({ repository: "api" }));
    sandbox.clearLog();
    await expect(stack.refresh({ env: { CHARTER_TOKEN: undefined } })).rejects.toThrow("CHARTER_TOKEN");
    expect(sandbox.requests).toEqual([]);
    sandbox.faults.add({ kind: "status", status: 404, path: /\/(contents|branches)/, times: "always" });
    await expect(stack.refresh()).rejects.toThrow("contents: read");
    expect(stack.resources.size).toBe(1);
  });

  test("a file past the end of its directory's listing is found", async () => {
    const { sandbox, stack } = await open();
    for (let i = 0; i < 1000; i++) {
      await outside(sandbox, "PUT", `/repos/acme/web/contents/many/${i}`, { message: "m", content: "" });
    }
    await pushFile(sandbox, "web", "many/z", "one");
    await stack.up(file({ path: "many/z", adopt: true }));
    expect([await stack.refresh(), takeWrites(sandbox)]).toEqual([{}, []]);
  });
});

describe("branches", () => {
  test("a renamed branch and a renamed repository are followed", async () => {
    const { sandbox, stack, text } = await open();
    await stack.up(file({ repository: "docs", branch: "master" }));
    await renameBranch(sandbox, "docs", "master", "main");
    await outside(sandbox, "PATCH", "/repos/acme/docs", { name: "manual" });
    expect(await stack.refresh()).toEqual({});
    expect(await stack.up(file({ repository: "manual", branch: "main", content: "two" }))).toEqual({ it: "update" });
    expect(await text("manual")).toBe("two");
  });

  test.each([undefined, "master"])("a file on %s stays when its branch is renamed in the same run", async (branch) => {
    const { sandbox, stack, text } = await open();
    await stack.up(file({ repository: "docs", branch }));
    sandbox.clearLog();
    await stack.up({
      rename: ["BranchRename", { repository: "docs", from: "master", to: "main" }],
      ...file({ repository: "docs", branch: "main", adopt: true }, { dependsOn: ["rename"] }),
    });
    expect([await text("docs"), takeWrites(sandbox)]).toEqual([
      "one",
      ["POST /repos/acme/docs/branches/master/rename"],
    ]);
  });

  test("another branch replaces the file, and a deleted branch takes it along", async () => {
    const { sandbox, stack, text } = await open();
    await addBranch(sandbox, "web", "next");
    await stack.up(file());
    expect(await stack.up(file({ branch: "next" }))).toEqual({ it: "replace" });
    expect([await text(), await text("web", "next")]).toEqual([undefined, "one"]);
    await outside(sandbox, "DELETE", "/repos/acme/web/git/refs/heads/next");
    expect(await stack.refresh()).toEqual({ it: "gone" });
    await expect(stack.up(file({ branch: "next" }))).rejects.toThrow('branch: there is no branch "next"');
  });

  test("naming the default branch does not make it another file", async () => {
    const { stack } = await open();
    const program = { a: declare(), b: declare({ branch: "main", adopt: true }) };
    await expect(stack.up(program)).rejects.toThrow("the same object");
  });
});

describe("refusals", () => {
  test.each([
    ["src", "directory"],
    ["index.js", "symlink"],
    ["vendor/theme", "submodule"],
  ])("%s is a %s, and is not taken over", async (path, type) => {
    const { sandbox, stack } = await open();
    await expect(stack.up(file({ path, adopt: true }))).rejects.toThrow(`is a ${type}, not a file`);
    expect(takeWrites(sandbox)).toEqual([]);
  });

  test("a directory that has taken the file's place is drift, and is not deleted", async () => {
    const { sandbox, stack } = await open();
    await stack.up(file());
    await pushFile(sandbox, "web", "CODEOWNERS");
    await pushFile(sandbox, "web", "CODEOWNERS/list", "theirs");
    sandbox.clearLog();
    expect(await stack.refresh()).toEqual({ it: ["content"] });
    await expect(stack.up(file())).rejects.toThrow("is a directory");
    await stack.destroy();
    expect(takeWrites(sandbox)).toEqual([]);
  });

  test("a protected branch and an archived repository are named, and not tried again", async () => {
    const { sandbox, stack } = await open();
    await outside(sandbox, "PUT", "/repos/acme/web/branches/main/protection");
    await expect(stack.up(file())).rejects.toThrow(/through a pull request.*protection rule "main"/);
    await outside(sandbox, "PATCH", "/repos/acme/api", { archived: true });
    await expect(stack.up(file({ repository: "api" }))).rejects.toThrow("The repository is archived");
    expect(takeWrites(sandbox)).toHaveLength(2);
  });

  test("a workflow file names the permission that it takes", async () => {
    const { sandbox, stack } = await open();
    const env = { CHARTER_TOKEN: sandbox.addToken({ token: "narrow", sort: "classic", scopes: ["repo"] }) };
    await expect(stack.up(file({ path: ".github/workflows/ci.yml" }), { env })).rejects.toThrow("workflows: write");
  });

  test.each([
    ...["../a", "a/../b", "/a", "a/", "a//b", "", ".", ".GIT/config", "a\\b", "a\0"].map((path) => [
      { path },
      "path: must",
    ]),
    [{ branch: "a..b" }, "branch: must"],
    [{ content: undefined }, "exactly one"],
    [{ contentBase64: "b25l" }, "exactly one"],
    [{ content: undefined, contentBase64: "not base64!" }, "must be Base64"],
    [{ author: { name: "admin" } }, "author.email"],
    [{ message: " " }, "message: must"],
  ] as [object, string][])("%j fails at preview", async (inputs, reason) => {
    const { sandbox, stack } = await open();
    await expect(stack.preview(file(inputs))).rejects.toThrow(reason);
    expect(sandbox.requests).toEqual([]);
  });

  test("content that is not known yet passes a preview", async () => {
    const { stack } = await open();
    await stack.up(file());
    expect(await stack.preview(file({ content: undefined, contentBase64: UNKNOWN }))).toEqual({ it: "update" });
  });
});
