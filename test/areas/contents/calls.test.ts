import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import type { Sandbox } from "../../../sandbox";
import { addCommit, ownBranches, storeBlob, type Entry } from "../../../sandbox/routes/contents/git";
import { call } from "../../support/calls";
import { addBranch, commitsOf, pushFile, renameBranch, snapshotOf } from "../../support/contents";
import { openSandbox, outside } from "../../support/sandbox";

const at = (path: string) => ({ repository: "web", path });

/** One commit with what the contents API cannot write, or only slowly. */
function commitEntries(sandbox: Sandbox, type: Entry["type"], contents: [path: string, text: string][]) {
  const { world } = sandbox;
  const written = contents.map(([path, text]) => ({ path, type, sha: storeBlob(world, Buffer.from(text)) }));
  const author = { name: "admin", email: "admin@example.test", date: world.timestamp() };
  const [branch] = ownBranches(world, sandbox.repository("web"));
  addCommit(world, branch!, { message: "Add", author, committer: author, written, deleted: [] });
}

describe("files", () => {
  test.each([
    ["UTF-8 with a byte order mark", Buffer.from("\uFEFFé\r\n"), "é\r\n"],
    ["UTF-16", Buffer.from("\uFEFFé\n", "utf16le"), "é\n"],
    ["an empty file", Buffer.alloc(0), ""],
    ["binary", Buffer.from("89504e47ff", "hex"), undefined],
  ])("%s keeps its bytes, in one request", async (_, bytes, text) => {
    const sandbox = await openSandbox();
    await pushFile(sandbox, "web", "file", bytes);
    const { content, contentBase64 } = await call(sandbox, "getFile", at("file"), { CHARTER_DIALECT: "github" });
    expect([content, contentBase64, sandbox.requests.length]).toEqual([text, bytes.toString("base64"), 1]);
  });

  test.each(["github", "service"] as const)("a file over 1 MB is read raw, spelled for %s", async (dialect) => {
    const sandbox = await openSandbox({ dialect });
    const input = JSON.stringify({ rules: "é".repeat(750_000) });
    await pushFile(sandbox, "web", "rules.json", input);
    const { content, sha } = await call(sandbox, "getFile", at("rules.json"));
    expect(content === input).toBe(true);
    expect(sha).toBe(execFileSync("git", ["hash-object", "--stdin"], { input }).toString().trim());
    expect(sandbox.requests.at(-1)?.headers.accept).toBe(`application/vnd.${dialect}.raw+json`);
    await expect(call(sandbox, "getFileHtml", at("rules.json"))).rejects.toThrow("over 1 MB");
  });

  test("a symlink that leaves the repository is described", async () => {
    const sandbox = await openSandbox();
    commitEntries(sandbox, "symlink", [["link", "../elsewhere"]]);
    expect(await call(sandbox, "getContents", at("link"))).toMatchObject({ type: "symlink", target: "../elsewhere" });
    await expect(call(sandbox, "getFile", at("link"))).rejects.toThrow("is a symlink, not a file");
  });

  test.each([
    ["getFile", "src", "a directory, not a file"],
    ["getFileHtml", "vendor/theme", "a submodule, not a file"],
    ["listDirectory", "README.md", "a file, not a directory"],
    ["getFile", "missing", "contents: read"],
  ])("%s of %s says why it fails", async (name, path, reason) => {
    await expect(call(await openSandbox(), name, at(path))).rejects.toThrow(reason);
  });

  test("a listing that the server cut short says so, and holds no link with a token", async () => {
    const sandbox = await openSandbox();
    commitEntries(
      sandbox,
      "file",
      Array.from({ length: 1001 }, (_, i) => [`many/${i}`, ""]),
    );
    const { entries, truncated } = await call(sandbox, "listDirectory", at("many"));
    expect([entries.length, truncated]).toEqual([1000, true]);
    expect(entries[0]).not.toHaveProperty("downloadUrl");
  });

  test("only a public repository is read without a credential", async () => {
    const sandbox = await openSandbox();
    const read = (repository: string) =>
      call(sandbox, "getFile", { repository, path: "README.md" }, { CHARTER_TOKEN: undefined });
    expect((await read("web")).content).toContain("# Acme");
    await expect(read("api")).rejects.toThrow(/404.*contents: read/);
  });
});

describe("branches", () => {
  test("every page is read", async () => {
    const sandbox = await openSandbox();
    for (let i = 0; i < 100; i++) await addBranch(sandbox, "web", `topic-${i}`);
    expect(await call(sandbox, "listBranches", { repository: "web" })).toHaveLength(101);
    expect(sandbox.requests).toHaveLength(2);
  });

  test("a former name gives the renamed branch", async () => {
    const sandbox = await openSandbox();
    await renameBranch(sandbox, "docs", "master", "main");
    expect((await call(sandbox, "getBranch", { repository: "docs", branch: "master" })).name).toBe("main");
  });

  test("an author without an account is left out", async () => {
    const sandbox = await openSandbox();
    sandbox.faults.add({ kind: "status", status: 200, body: { name: "main", commit: { sha: "abc", author: {} } } });
    expect((await call(sandbox, "getBranch", { repository: "web", branch: "main" })).commit).toEqual({ sha: "abc" });
  });
});

describe("dependencies", () => {
  const withPackage = (version: string) => ({
    lock: { name: "go.sum", resolved: { lib: { package_url: `pkg:golang/lib@${version}` } } },
  });

  test("a job's latest snapshot shows in the comparison, also after a lost reply", async () => {
    const sandbox = await openSandbox();
    await addBranch(sandbox, "web", "before");
    await pushFile(sandbox, "web", "package.json", "{}");
    const [{ sha }] = await commitsOf(sandbox, "web");
    sandbox.faults.add({ kind: "drop", when: "after", method: "POST" });
    for (const version of ["1", "2"]) {
      await call(sandbox, "submitDependencySnapshot", { ...snapshotOf(sha), manifests: withPackage(version) });
    }
    const args = { repository: "web", base: "before", head: sha };
    expect(await call(sandbox, "compareDependencies", args)).toHaveLength(2);
    expect(await call(sandbox, "compareDependencies", { ...args, name: "go.sum" })).toMatchObject([
      { changeType: "added", name: "lib", version: "2" },
    ]);
  });

  test("a snapshot that the server calls invalid fails, although the status is 201", async () => {
    const sandbox = await openSandbox();
    sandbox.faults.add({ kind: "status", status: 201, body: { id: 1, result: "INVALID", message: "Bad manifest" } });
    await expect(call(sandbox, "submitDependencySnapshot", snapshotOf("abcdef1"))).rejects.toThrow("Bad manifest");
  });

  test("a private repository is compared only with advanced security", async () => {
    const sandbox = await openSandbox();
    const compare = () => call(sandbox, "compareDependencies", { repository: "api", base: "main", head: "main" });
    await expect(compare()).rejects.toThrow("needs GitHub Advanced Security");
    await outside(sandbox, "POST", "/orgs/acme/code-security/configurations/17/attach", { scope: "all" });
    sandbox.clock.advance(2000);
    expect(await compare()).toEqual([]);
  });
});

describe("bad input names the argument and sends nothing", () => {
  const nine = Object.fromEntries(Array.from({ length: 9 }, (_, i) => [`key${i}`, i]));
  const snapshot = (changes: object) => ["submitDependencySnapshot", { ...snapshotOf("abcdef1"), ...changes }] as const;
  const manifest = (changes: object) => snapshot({ manifests: { m: { name: "m", ...changes } } });

  test.each([
    ["path: must", "getFile", at("../secrets")],
    ["path: must", "listDirectory", at("/src")],
    ["path: is required", "getFile", { repository: "web" }],
    ["ref: must", "getContents", { repository: "web", ref: "" }],
    ["branch: must", "getBranch", { repository: "web", branch: "release/*" }],
    ["base: must", "compareDependencies", { repository: "web", base: "a...b", head: "c" }],
    ["sha: must", ...snapshot({ sha: "a".repeat(41) })],
    ["ref: must be a full ref", ...snapshot({ ref: "main" })],
    ["scanned: must be a time", ...snapshot({ scanned: "yesterday" })],
    ["job.correlator", ...snapshot({ job: { id: "1" } })],
    ["metadata: must have at most 8", ...snapshot({ metadata: nine })],
    ["metadata.deep: must", ...snapshot({ metadata: { deep: {} } })],
    ["manifests.m.metadata: must have at most 8", ...manifest({ metadata: nine })],
    ["manifests.m.file.sourceLocation: must", ...manifest({ file: { sourceLocation: "/home/go.sum" } })],
    ["resolved.a.packageUrl: must be a package URL", ...manifest({ resolved: { a: { packageUrl: "lib@1" } } })],
    ["resolved.a.scope", ...manifest({ resolved: { a: { scope: "test" } } })],
  ])("%s", async (reason, name, args) => {
    const sandbox = await openSandbox();
    await expect(call(sandbox, name, args)).rejects.toThrow(reason);
    expect(sandbox.requests).toEqual([]);
  });
});
