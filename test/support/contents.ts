import type { Sandbox } from "../../sandbox";
import { outside, served } from "./sandbox";

const urlOf = (repository: string, path: string) =>
  `/repos/acme/${repository}/contents/${path.split("/").map(encodeURIComponent).join("/")}`;

/** The entry as its directory lists it, which works for a file of any size. */
export async function entryAt(sandbox: Sandbox, repository: string, path: string, branch?: string) {
  const folder = urlOf(repository, path.split("/").slice(0, -1).join("/"));
  const entries = await served(sandbox, folder + (branch ? `?ref=${branch}` : ""));
  return entries?.find((entry: { path: string }) => entry.path === path);
}

export async function fileAt(sandbox: Sandbox, repository: string, path: string, branch?: string) {
  const file = await served(sandbox, urlOf(repository, path) + (branch ? `?ref=${branch}` : ""));
  const bytes = file && Buffer.from(file.content, "base64");
  return bytes && { text: bytes.toString(), hex: bytes.toString("hex") };
}

/** An outside commit, which deletes the file if there is no content. */
export async function pushFile(
  sandbox: Sandbox,
  repository: string,
  path: string,
  content?: string | Buffer,
  branch?: string,
) {
  const { sha } = (await entryAt(sandbox, repository, path, branch)) ?? {};
  const body = { message: "Edit by hand", sha, branch };
  if (content === undefined) return outside(sandbox, "DELETE", urlOf(repository, path), body);
  return outside(sandbox, "PUT", urlOf(repository, path), {
    ...body,
    content: Buffer.from(content).toString("base64"),
  });
}

/** Newest first. */
export async function commitsOf(sandbox: Sandbox, repository: string): Promise<any[]> {
  return served(sandbox, `/repos/acme/${repository}/commits?per_page=100`);
}

export async function addBranch(sandbox: Sandbox, repository: string, name: string) {
  const [{ sha }] = await commitsOf(sandbox, repository);
  await outside(sandbox, "POST", `/repos/acme/${repository}/git/refs`, { ref: `refs/heads/${name}`, sha });
}

export async function branchesOf(sandbox: Sandbox, repository: string) {
  const branches = await served(sandbox, `/repos/acme/${repository}/branches`);
  const { default_branch } = await served(sandbox, `/repos/acme/${repository}`);
  return { names: branches.map(({ name }: { name: string }) => name), default: default_branch };
}

/** An outside rename, seen through to its end. */
export async function renameBranch(sandbox: Sandbox, repository: string, from: string, to: string) {
  await outside(sandbox, "POST", `/repos/acme/${repository}/branches/${from}/rename`, { new_name: to });
  sandbox.clock.advance(2000);
}

/** The least that a dependency snapshot of this commit takes. */
export const snapshotOf = (sha: string) => ({
  repository: "web",
  sha,
  ref: "refs/heads/main",
  job: { id: "41", correlator: "build" },
  detector: { name: "scanner", version: "1.0.0", url: "https://example.com/scanner" },
});
