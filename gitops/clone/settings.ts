import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { Edition } from "../../provider/access";
import { accounts, type Json } from "../../sandbox/kit";
import { enterprisePolicy, settingQuirks } from "../../sandbox/routes/permissions/policy";
import { propertyClaims } from "../../sandbox/routes/permissions/oidc";
import { selections } from "../../sandbox/routes/permissions/permissions";
import { within } from "../../sandbox/routes/permissions/policy";
import { settings } from "../../sandbox/routes/permissions/setting";
import type { Owner, Part, Source } from "./source";

/** A document below `actions/` that has only GET and PUT. */
interface Document {
  path: string;
  /** Absent where a repository has no such document. */
  repoKind?: string;
  repoOnly?: boolean;
  /** A public repository does not have it, and the copy says so by itself. */
  privateOnly?: boolean;
  /** A repository follows its organization until it differs. A `limit` also keeps it from being looser. */
  inherits?: "default" | "limit";
  edition?: Edition;
}

const SELECTED_ACTIONS: Document = { path: "permissions/selected-actions" };

const DOCUMENTS: Document[] = [
  { path: "permissions", repoKind: "RepoActionsPermissions", inherits: "limit" },
  { path: "permissions/workflow", repoKind: "RepoWorkflowPermissions", inherits: "limit" },
  {
    path: "permissions/artifact-and-log-retention",
    repoKind: "RepoArtifactRetention",
    inherits: "limit",
    edition: "recent",
  },
  {
    path: "permissions/fork-pr-contributor-approval",
    repoKind: "RepoForkApproval",
    inherits: "default",
    edition: "recent",
  },
  {
    path: "permissions/fork-pr-workflows-private-repos",
    repoKind: "RepoPrivateForkWorkflows",
    privateOnly: true,
    inherits: "limit",
    edition: "recent",
  },
  { path: "permissions/self-hosted-runners", edition: "recent" },
  { path: "permissions/access", repoKind: "RepoWorkflowAccess", repoOnly: true, privateOnly: true },
  { path: "oidc/customization/sub", repoKind: "RepoOidcSubject" },
  { path: "cache/retention-limit", repoKind: "RepoCacheRetention", inherits: "limit", edition: "cloud" },
  { path: "cache/storage-limit", repoKind: "RepoCacheStorage", inherits: "limit", edition: "cloud" },
];

/** The API has an organization's cache limits under another word. */
function rootOf({ path }: Document, owner: Owner): string {
  return path.startsWith("cache/") ? owner.path.replace(/^\/orgs\//, "/organizations/") : owner.path;
}

/** What a repository reads of a document when it has no values of its own. */
function inheritedBy({ world }: Source, owner: Owner, { path, inherits }: Document): Json {
  const orgId = owner.repository && world.state(accounts).repositories[owner.id]?.orgId;
  const org = orgId && inherits ? world.state(settings)[path]?.[orgId] : undefined;
  if (!org?.enabled_repositories) return org ?? {};
  const selected = world.state(selections)[`${orgId}/${path}`]?.repositoryIds ?? [];
  return { ...org, enabled: org.enabled_repositories === "all" || selected.includes(owner.id) };
}

async function copyDocument(source: Source, owner: Owner, document: Document): Promise<void> {
  const { world } = source;
  if (document.privateOnly && owner.repository?.visibility === "public") return;
  const at = `${rootOf(document, owner)}/actions/${document.path}`;
  const { maximum_allowed_days: mostDays, ...values }: Json = (await source.get(at, z.looseObject({}).nullish())) ?? {};
  const above = inheritedBy(source, owner, document);
  const inherited = mostDays ? within(above, { days: mostDays }) : above;
  const isOwn = ([name, value]: [string, unknown]): boolean =>
    value !== null && !name.endsWith("_url") && !isDeepStrictEqual(value, inherited[name]);
  (world.state(settings)[document.path] ??= {})[owner.id] = Object.fromEntries(Object.entries(values).filter(isOwn));
  if (document.inherits === "limit" && !isDeepStrictEqual(within(values, inherited), values)) {
    world.state(settingQuirks).readsOwnValue = true;
  }

  // This is the one limit of an enterprise that an organization can read.
  if (mostDays && !owner.repository) world.state(enterprisePolicy).days = mostDays;
  if (values.allowed_actions === "selected" && inherited.allowed_actions !== "selected") {
    await copyDocument(source, owner, SELECTED_ACTIONS);
  }
  if (values.enabled_repositories === "selected") {
    world.state(selections)[`${owner.id}/${document.path}`] = { repositoryIds: await source.selectedIds(at) };
  }
}

function partOf(document: Document): Part {
  const { path, repoKind, edition } = document;
  const isRoot = path === "permissions";
  return {
    label: `the setting actions/${path}`,
    paths: [path, ...(isRoot ? [SELECTED_ACTIONS.path, "permissions/repositories"] : [])].map(
      (each) => `/actions/${each}`,
    ),
    exact: isRoot,
    root: (owner) => rootOf(document, owner),
    edition,
    kinds: repoKind ? [repoKind] : [],
    copy: (source, owner) => copyDocument(source, owner, document),
  };
}

const CLAIMS = "/actions/oidc/customization/properties/repo";
const claimReply = z.object({
  custom_property_name: z.string(),
  inclusion_source: z.enum(["organization", "enterprise"]).default("organization"),
});

const claimPart: Part = {
  label: "OIDC property claims",
  paths: [CLAIMS],
  edition: "cloud",
  async copy(source, { id, path }) {
    source.world.state(propertyClaims)[id] = await source.list(path + CLAIMS, claimReply);
  },
};

export const orgSettingParts: Part[] = [...DOCUMENTS.filter(({ repoOnly }) => !repoOnly).map(partOf), claimPart];
export const repoSettingParts: Part[] = DOCUMENTS.filter(({ repoKind }) => repoKind).map(partOf);
