import { z } from "zod";
import {
  type Access,
  type Context,
  type Json,
  defineSwitch,
  findEnvironment,
  found,
  invalid,
  onRepositoryLeaving,
  slice,
} from "../../kit";

export const LARGEST_VALUE = 48 * 1024;
export const visibility = z.enum(["all", "private", "selected"]);

/** A secret or a variable. Only an organization's have a visibility and grants. */
export interface Entry {
  name: string;
  value: string;
  visibility?: z.infer<typeof visibility>;
  repositoryIds?: number[];
  created_at: string;
  updated_at: string;
}

/** Entries by upper-case name, under keys such as `org/1003/actions/secrets` or `repo/1004/agents/variables`. */
export const entries = slice<Record<string, Record<string, Entry>>>("secrets-and-variables", () => ({}));

onRepositoryLeaving((world, repo) => {
  for (const entry of Object.values(world.state(entries)).flatMap((scope) => Object.values(scope))) {
    entry.repositoryIds &&= entry.repositoryIds.filter((id) => id !== repo.id);
  }
});

/** One sort of list, such as the agent variables of a repository. */
export interface Collection {
  level: "org" | "repo" | "environment";
  family: "actions" | "agents" | "dependabot" | "codespaces";
  noun: "secrets" | "variables";
  path: `/${string}`;
  /** The path of one entry. */
  entryPath: `/${string}`;
  access: Access;
  limit: number;
}

const LIMITS = {
  secrets: { org: 1000, repo: 100, environment: 100 },
  variables: { org: 1000, repo: 500, environment: 100 },
};
const PERMISSIONS = {
  actions: { secrets: "secrets", variables: "actions_variables" },
  agents: { secrets: "agent_secrets", variables: "agent_variables" },
};

function collection(level: Collection["level"], family: Collection["family"], noun: Collection["noun"]): Collection {
  const name = family === "actions" || family === "agents" ? PERMISSIONS[family][noun] : `${family}_secrets`;
  const isCodespaces = family === "codespaces";
  const { parent, permission } = (
    {
      org: { parent: `/orgs/{org}/${family}`, permission: `organization_${name}` },
      repo: { parent: `/repos/{owner}/{repo}/${family}`, permission: isCodespaces ? `${name}:write` : name },
      environment: { parent: "/repos/{owner}/{repo}/environments/{environment_name}", permission: "environments" },
    } as const
  )[level];
  const path = `${parent}/${noun}` as const;
  const entryPath = `${path}/{${noun === "secrets" ? "secret_name" : "name"}}` as const;
  const access: Access = { permission, only: family === "agents" || isCodespaces ? "cloud" : undefined };
  return { level, family, noun, path, entryPath, access, limit: isCodespaces ? 100 : LIMITS[noun][level] };
}

export const COLLECTIONS: Collection[] = (["secrets", "variables"] as const).flatMap((noun) => [
  collection("org", "actions", noun),
  collection("org", "agents", noun),
  collection("repo", "actions", noun),
  collection("repo", "agents", noun),
  collection("environment", "actions", noun),
  ...(noun === "secrets" ? (["dependabot", "codespaces"] as const) : []).flatMap((family) => [
    collection("org", family, noun),
    collection("repo", family, noun),
  ]),
]);

export function scopeOf(ctx: Context, { level, family, noun }: Collection): string {
  const owner = level === "environment" ? found(findEnvironment(ctx)) : ctx[level];
  return `${level}/${owner.id}/${family}/${noun}`;
}

export function entriesOf(ctx: Context, of: Collection): Record<string, Entry> {
  return (ctx.state(entries)[scopeOf(ctx, of)] ??= {});
}

export function sortedEntries(ctx: Context, of: Collection): Entry[] {
  return Object.values(entriesOf(ctx, of)).sort((a, b) => (a.name < b.name ? -1 : 1));
}

export function nameInPath(ctx: Context, { noun }: Collection): string {
  return ctx.param(noun === "secrets" ? "secret_name" : "name");
}

export function findEntry(ctx: Context, of: Collection): Entry | undefined {
  return entriesOf(ctx, of)[nameInPath(ctx, of).toUpperCase()];
}

/** The name as it is stored. */
export function checkName(name: string): string {
  if (!/^[A-Za-z_]\w*$/.test(name))
    throw invalid("name", "A name has only letters, digits and underscores, and does not start with a digit.");
  if (/^GITHUB_/i.test(name)) throw invalid("name", "A name must not start with GITHUB_.");
  return name.toUpperCase();
}

export function checkRoom(ctx: Context, of: Collection): void {
  if (Object.keys(entriesOf(ctx, of)).length < of.limit) return;
  throw invalid("name", `The limit of ${of.limit} ${of.noun} has been reached.`, "custom");
}

export const sharing = z.object({ visibility, selected_repository_ids: z.array(z.int()).nullish() });
type Sharing = Pick<Entry, "visibility" | "repositoryIds">;

export function checkSharing(ctx: Context, { visibility, selected_repository_ids }: z.infer<typeof sharing>): Sharing {
  const ids = selected_repository_ids ?? [];
  if (visibility !== "selected" && ids.length > 0) {
    throw invalid("selected_repository_ids", "Repositories can be given only when visibility is selected.");
  }
  return { visibility, repositoryIds: ctx.checkRepositoryIds(ids) };
}

const dependabotWantsTextIds = defineSwitch(
  "dependabotWantsTextIds",
  "The PUT of an organization's Dependabot secret refuses repository ids that are numbers.",
);

function dependabotSharing(ctx: Context): z.infer<typeof sharing> {
  const text = z.string().regex(/^\d+$/).transform(Number);
  const id = ctx.isOn(dependabotWantsTextIds) ? text : z.union([text, z.int()]);
  return ctx.body(sharing.extend({ selected_repository_ids: z.array(id).nullish() }));
}

/** The sharing that a whole entry's body asks for. Left out, the grants are empty. */
export function sharingInBody(ctx: Context, of: Collection): Sharing {
  if (of.level !== "org") return {};
  return checkSharing(ctx, of.family === "dependabot" ? dependabotSharing(ctx) : ctx.body(sharing));
}

export function formatEntry(ctx: Context, of: Collection, entry: Entry): Json {
  const { name, value, created_at, updated_at } = entry;
  const shown: Json = { name, ...(of.noun === "variables" && { value }), created_at, updated_at };
  if (of.level !== "org") return shown;
  const grants = ctx.url(`/orgs/${ctx.org.login}/${of.family}/${of.noun}/${name}/repositories`);
  return {
    ...shown,
    visibility: entry.visibility,
    ...(entry.visibility === "selected" && { selected_repositories_url: grants }),
  };
}
