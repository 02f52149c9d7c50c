import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { unless } from "../../api/errors";
import type { Edition } from "../../provider/access";
import { accounts, type Json } from "../../sandbox/kit";
import { enterprisePolicy, propertyClaims } from "../../sandbox/routes/automation";
import { selections } from "../../sandbox/routes/automation/permissions";
import { settings } from "../../sandbox/routes/automation/setting";
import type { Owner, Part, Source } from "./source";

/** A document below `actions/` that has only GET and PUT. */
interface Document {
  path: string;
  /** Absent where a repository has no such document. */
  repoKind?: string;
  repoOnly?: boolean;
  /** A repository follows its organization, until it differs. */
  inherits?: boolean;
  edition?: Edition;
}

const SELECTED_ACTIONS: Document = { path: "permissions/selected-actions", inherits: true };

const DOCUMENTS: Document[] = [
  { path: "permissions", repoKind: "RepoActionsPermissions", inherits: true },
  { path: "permissions/workflow", repoKind: "RepoWorkflowPermissions", inherits: true },
  {
    path: "permissions/artifact-and-log-retention",
    repoKind: "RepoArtifactRetention",
    inherits: true,
    edition: "recent",
  },
  { path: "permissions/fork-pr-contributor-approval", repoKind: "RepoForkApproval", edition: "recent" },
  { path: "permissions/fork-pr-workflows-private-repos", repoKind: "RepoPrivateForkWorkflows", edition: "recent" },
  { path: "permissions/self-hosted-runners", edition: "recent" },
  { path: "permissions/access", repoKind: "RepoWorkflowAccess", repoOnly: true },
  { path: "oidc/customization/sub", repoKind: "RepoOidcSubject" },
  { path: "cache/retention-limit", repoKind: "RepoCacheRetention", inherits: true, edition: "cloud" },
  { path: "cache/storage-limit", repoKind: "RepoCacheStorage", inherits: true, edition: "cloud" },
];

/** The API has an organization's cache limits under another word. */
function rootOf({ path }: Document, owner: Owner): string {
  return path.startsWith("cache/") ? owner.path.replace(/^\/orgs\//, "/organizations/") : owner.path;
}

async function copyDocument(source: Source, owner: Owner, document: Document): Promise<void> {
  const { world } = source;
  const at = `${rootOf(document, owner)}/actions/${document.path}`;
  // These statuses say that it does not apply, as to a public repository.
  const reply = await unless([409, 422], source.get(at, z.looseObject({}).nullish()));
  const { maximum_allowed_days: mostDays, ...values }: Json = reply ?? {};
  const stored = (world.state(settings)[document.path] ??= {});
  const orgId = owner.repository && world.state(accounts).repositories[owner.id]?.orgId;
  const inherited = orgId && document.inherits ? stored[orgId] : undefined;
  const isOwn = ([name, value]: [string, unknown]): boolean =>
    value !== null && !name.endsWith("_url") && !isDeepStrictEqual(value, inherited?.[name]);
  stored[owner.id] = Object.fromEntries(Object.entries(values).filter(isOwn));

  // This is the one limit of an enterprise that an organization can read.
  if (mostDays && !owner.repository) world.state(enterprisePolicy).days = mostDays;
  if (values.allowed_actions === "selected") await copyDocument(source, owner, SELECTED_ACTIONS);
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
