import type { Sandbox } from "../../sandbox";
import type { KindCase } from "../support/lifecycle";
import { outside, served } from "../support/sandbox";

const DOCS = "/repos/acme/docs";

async function branches(sandbox: Sandbox) {
  const names = (await served(sandbox, `${DOCS}/branches`)).map(({ name }: { name: string }) => name);
  return { names, default: (await served(sandbox, DOCS)).default_branch };
}

const rename: KindCase = {
  kind: "BranchRename",
  inputs: { repository: "docs", from: "master", to: "main" },
  ask: branches,
  created: { names: ["main"], default: "main" },
  update: { inputs: { to: "release/next" }, expected: { names: ["release/next"], default: "release/next" } },
  async remove(sandbox) {
    await outside(sandbox, "POST", `${DOCS}/branches/main/rename`, { new_name: "master" });
    sandbox.clock.advance(2000);
  },
  destroyed: { names: ["main"], default: "main" },
};

export const cases: KindCase[] = [
  rename,
  {
    ...rename,
    title: "that reverts",
    inputs: { ...rename.inputs, revertOnDelete: true },
    update: { inputs: { from: "main", to: "trunk" }, expected: { names: ["trunk"], default: "trunk" } },
    destroyed: { names: ["master"], default: "master" },
  },
];
