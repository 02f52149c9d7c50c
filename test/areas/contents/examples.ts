import { expect } from "vitest";
import type { Sandbox } from "../../../sandbox";
import { snapshots } from "../../../sandbox/routes/contents/dependencies";
import type { Examples } from "../../support/calls";
import { addBranch, commitsOf, pushFile, snapshotOf } from "../../support/contents";
import { outside } from "../../support/sandbox";

const at = (path?: string) => ({ repository: "web", path });
const typesOf = ({ entries }: any) => entries.map(({ name, type }: any) => `${name} ${type}`);

async function withRelease(sandbox: Sandbox, args: object) {
  await addBranch(sandbox, "web", "release/1");
  await outside(sandbox, "PUT", "/repos/acme/web/branches/main/protection");
  return { repository: "web", ...args };
}

export const examples: Examples = {
  getContents: [
    { args: at("vendor"), check: (found) => expect(typesOf(found)).toEqual(["theme submodule"]) },
    {
      args: at("vendor/theme"),
      check: (found) =>
        expect(found).toMatchObject({ type: "submodule", submoduleGitUrl: "https://git.example.com/acme/theme.git" }),
    },
    { args: at("index.js"), check: (found) => expect(found).toMatchObject({ type: "file", path: "src/index.js" }) },
  ],
  listDirectory: {
    args: at(),
    check: (listing) =>
      expect([listing.truncated, ...typesOf(listing)]).toEqual([
        false,
        "README.md file",
        "index.js symlink",
        "package.json file",
        "src directory",
        "vendor directory",
      ]),
  },
  getFile: {
    async args(sandbox) {
      await addBranch(sandbox, "api", "release/1");
      await pushFile(sandbox, "api", "a b/ü#1?%.txt", "héllo\n", "release/1");
      return { repository: "api", path: "a b/ü#1?%.txt", ref: "release/1" };
    },
    check: (file) => expect(file).toMatchObject({ content: "héllo\n", contentBase64: "aMOpbGxvCg==", size: 7 }),
  },
  getFileHtml: { args: at("README.md"), check: ({ html }) => expect(html).toMatch(/^<div.*# Acme/) },
  listBranches: [
    {
      args: (sandbox) => withRelease(sandbox, {}),
      check: (branches) => expect(branches).toMatchObject([{ name: "main", protected: true }, { name: "release/1" }]),
    },
    {
      args: (sandbox) => withRelease(sandbox, { protected: false }),
      check: (branches) => expect(branches).toMatchObject([{ name: "release/1", protection: { enabled: false } }]),
    },
  ],
  getBranch: {
    args: (sandbox) => withRelease(sandbox, { branch: "release/1" }),
    async check(branch, sandbox) {
      const [{ sha }] = await commitsOf(sandbox, "web");
      expect(branch).toMatchObject({ name: "release/1", commit: { sha, commit: { message: "Add files" } } });
      expect(branch.links.html).toMatch(/tree\/release\/1$/);
    },
  },
  compareDependencies: {
    async args(sandbox) {
      await addBranch(sandbox, "web", "feature/parse");
      await pushFile(sandbox, "web", "package.json", '{"dependencies":{"sample-parser":"1.0.0"}}', "feature/parse");
      // What the base gains later is no change of the head's.
      await pushFile(sandbox, "web", "tools/package.json", '{"dependencies":{"later":"1.0.0"}}');
      return { repository: "web", base: "main", head: "feature/parse" };
    },
    check: (changes) =>
      expect(changes).toMatchObject([
        { changeType: "removed", name: "sample-router", vulnerabilities: [] },
        {
          changeType: "added",
          packageUrl: "pkg:npm/sample-parser@1.0.0",
          vulnerabilities: [{ severity: "high", advisoryGhsaId: "GHSA-2222-3333-4444" }],
        },
      ]),
  },
  submitDependencySnapshot: {
    args: {
      ...snapshotOf("a".repeat(40)),
      job: { id: "41", correlator: "build", htmlUrl: "https://example.com/41" },
      metadata: { buildNumber: 7 },
      manifests: {
        myLock: {
          name: "lock",
          file: { sourceLocation: "go.sum" },
          resolved: { aB: { packageUrl: "pkg:golang/a@1" } },
        },
      },
    },
    check({ result }, sandbox) {
      expect(result).toBe("SUCCESS");
      expect(Object.values(sandbox.state(snapshots)).flat()).toMatchObject([
        {
          job: { html_url: "https://example.com/41" },
          metadata: { buildNumber: 7 },
          manifests: {
            myLock: { file: { source_location: "go.sum" }, resolved: { aB: { package_url: "pkg:golang/a@1" } } },
          },
        },
      ]);
    },
  },
};
