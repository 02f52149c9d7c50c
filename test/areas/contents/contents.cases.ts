import { addBranch, branchesOf, fileAt, pushFile, renameBranch } from "../../support/contents";
import type { KindCase } from "../../support/lifecycle";

const rename: KindCase = {
  kind: "BranchRename",
  inputs: { repository: "docs", from: "master", to: "main" },
  ask: (sandbox) => branchesOf(sandbox, "docs"),
  created: { names: ["main"], default: "main" },
  update: { inputs: { to: "release/next" }, expected: { names: ["release/next"], default: "release/next" } },
  remove: (sandbox) => renameBranch(sandbox, "docs", "main", "master"),
  destroyed: { names: ["main"], default: "main" },
};

const LOGO = "assets/a b/lögo#1?%.png";

export const cases: KindCase[] = [
  rename,
  {
    ...rename,
    title: "that reverts",
    inputs: { ...rename.inputs, revertOnDelete: true },
    update: { inputs: { from: "main", to: "trunk" }, expected: { names: ["trunk"], default: "trunk" } },
    destroyed: { names: ["master"], default: "master" },
  },
  {
    kind: "RepoFile",
    inputs: { repository: "web", path: "CODEOWNERS", content: "* @acme/platform\n" },
    ask: (sandbox) => fileAt(sandbox, "web", "CODEOWNERS"),
    created: { text: "* @acme/platform\n" },
    update: { inputs: { content: "\uFEFF* @acme/sécurité\r\n" }, expected: { text: "\uFEFF* @acme/sécurité\r\n" } },
    edit: { make: (sandbox) => pushFile(sandbox, "web", "CODEOWNERS", "* @admin\n"), drifted: ["content"] },
    remove: (sandbox) => pushFile(sandbox, "web", "CODEOWNERS"),
  },
  {
    kind: "RepoFile",
    title: "of bytes, on another branch",
    async inputs(sandbox) {
      await addBranch(sandbox, "api", "release/1");
      return { repository: "api", path: LOGO, branch: "release/1", contentBase64: "/wCA/g==" };
    },
    ask: (sandbox) => fileAt(sandbox, "api", LOGO, "release/1"),
    created: { hex: "ff0080fe" },
    update: { inputs: { contentBase64: undefined, content: "" }, expected: { hex: "" } },
    edit: { make: (sandbox) => pushFile(sandbox, "api", LOGO, "text", "release/1"), drifted: ["contentBase64"] },
    remove: (sandbox) => pushFile(sandbox, "api", LOGO, undefined, "release/1"),
  },
];
