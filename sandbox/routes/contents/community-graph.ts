// What the server derives from the files of a repository's default branch.
import { posix } from "node:path";
import { type Context, type Repository, findUser, getOwner, repositoryAt } from "../../kit";
import { PAGE_ARGS, connectionTypes, field, graph, requireAccess, requireCopied } from "../../kit";
import { findTeam } from "../../model/teams";
import { attachedSettings } from "../code-security/security-store";
import { hasAlerts } from "../repositories/settings";
import { type Entry, type Tree, bytesOf, resolveRef, treeAt } from "./git";

const types = `
  type RepositoryCodeownersError { kind: String!, line: Int!, path: String! }
  type RepositoryCodeowners { errors: [RepositoryCodeownersError!]! }
  type DependencyGraphManifest { filename: String! }
  ${connectionTypes("DependencyGraphManifest", "DependencyGraphManifest")}
  extend type Repository {
    codeowners: RepositoryCodeowners
    dependencyGraphManifests(${PAGE_ARGS}): DependencyGraphManifestConnection
    isSecurityPolicyEnabled: Boolean
  }`;

function filesOf(ctx: Context, repo: Repository): Tree {
  if (repo.visibility !== "public") requireAccess(ctx, repo, { permission: "contents" });
  requireCopied(ctx, `/repositories/${repo.id}/contents`);
  return treeAt(ctx, resolveRef(ctx, repo) ?? "");
}

function communityFile(ctx: Context, repo: Repository, name: string): Entry | undefined {
  const files = filesOf(ctx, repo);
  return files.get(`.github/${name}`) ?? files.get(name) ?? files.get(`docs/${name}`);
}

function faultOf(ctx: Context, repo: Repository, owner: string): string | undefined {
  if (!owner.startsWith("@")) return owner.includes("@") ? undefined : "Invalid owner";
  const [login = "", slug] = owner.slice(1).split("/");
  return (slug === undefined ? findUser(ctx, login) : findTeam(ctx, repo.orgId, slug)) ? undefined : "Unknown owner";
}

function codeowners(ctx: Context, repo: Repository): object | null {
  const file = communityFile(ctx, repo, "CODEOWNERS");
  if (!file) return null;
  const errors = bytesOf(ctx, file)
    .toString()
    .split("\n")
    .flatMap((text, index) => {
      const owners = text.replace(/#.*/, "").trim().split(/\s+/).slice(1);
      const faults = owners.flatMap((owner) => faultOf(ctx, repo, owner) ?? []);
      return faults.map((kind) => ({ kind, line: index + 1, path: file.path }));
    });
  return { errors };
}

function hasSecurityPolicy(ctx: Context, repo: Repository): boolean {
  const shared = repositoryAt(ctx, getOwner(ctx, repo.orgId).login, ".github");
  const holders = shared?.visibility === "public" ? [repo, shared] : [repo];
  return holders.some((each) => communityFile(ctx, each, "SECURITY.md"));
}

/** While the graph is off, it looks like that of a repository without manifests. */
function manifests(ctx: Context, repo: Repository): object[] {
  const paths = [...filesOf(ctx, repo).keys()].filter((path) => posix.basename(path) === "package.json");
  const isOn = hasAlerts(ctx, repo) || attachedSettings(ctx, repo)?.dependency_graph === "enabled";
  return isOn ? paths.map((filename, id) => ({ id, filename })) : [];
}

export const communityGraph = graph("community files", {
  types,
  fields: {
    Repository: {
      codeowners: field(codeowners),
      dependencyGraphManifests: field(manifests),
      isSecurityPolicyEnabled: field(hasSecurityPolicy),
    },
  },
});
