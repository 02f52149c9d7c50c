import { type Access, CLASSIC, type Context, type Json, type Repository, type World, found, slice } from "../../kit";
import { type SecuritySettings, WRITE_ONLY, defaultSettings, hasField } from "./security-settings";

export interface Configuration {
  id: number;
  target_type: "global" | "organization" | "enterprise";
  /** The id of its organization or enterprise. */
  ownerId: number | null;
  settings: SecuritySettings;
  created_at: string;
  updated_at: string;
}

export interface Attachment {
  configurationId: number;
  status:
    | "attaching"
    | "updating"
    | "attached"
    | "enforced"
    | "enterprise_enforced"
    | "failed"
    | "detached"
    | "removed"
    | "removed_by_enterprise";
}

export interface CodeSecurity {
  configurations: Configuration[];
  /** By repository id. */
  attachments: Record<number, Attachment>;
  /** The configurations that new repositories get, by the id of an organization or enterprise. */
  defaults: Record<number, { public?: number; private_and_internal?: number }>;
  /** How long attaching takes. */
  attachMs: number;
  /** Ids of repositories for which attaching fails. */
  failing: number[];
  /** Products that are not installed, such as `code_scanning`. Their fields are refused and never returned. */
  missingProducts: string[];
  /** Fields that an update may not name. */
  lockedFields: string[];
}

export const codeSecurity = slice<CodeSecurity>(
  "codeSecurity",
  () => ({
    configurations: [],
    attachments: {},
    defaults: {},
    attachMs: 100,
    failing: [],
    missingProducts: [],
    lockedFields: [],
  }),
  (data, world) => {
    const settings: SecuritySettings = {
      ...defaultSettings(false),
      name: "Recommended",
      description: "The built-in configuration.",
      advanced_security: "enabled",
      dependabot_alerts: "enabled",
      code_scanning_default_setup: "enabled",
      secret_scanning: "enabled",
      secret_scanning_push_protection: "enabled",
      enforcement: "unenforced",
    };
    data.configurations.push({ id: 17, target_type: "global", ownerId: null, settings, ...world.stamps() });
  },
);

export interface Level {
  base: `/${string}`;
  read: Access;
  write: Access;
}

export const ORG_LEVEL: Level = {
  base: "/orgs/{org}/code-security/configurations",
  read: { permission: "organization_administration", scopes: ["read:org", "write:org", "admin:org"] },
  write: { permission: "organization_administration", scopes: ["write:org", "admin:org"] },
};

const enterpriseAccess: Access = { permission: "enterprise_administration", takes: CLASSIC };

export const LEVELS: Level[] = [
  ORG_LEVEL,
  { base: "/enterprises/{enterprise}/code-security/configurations", read: enterpriseAccess, write: enterpriseAccess },
];

export function ownerId(ctx: Context): number {
  return (ctx.parents.enterprise ?? ctx.org).id;
}

/** The path's own configurations, with the built-in one and those of its enterprise. */
export function visibleConfigurations(ctx: Context): Configuration[] {
  const owners = [null, ownerId(ctx), ctx.parents.org?.enterpriseId];
  return ctx.state(codeSecurity).configurations.filter((each) => owners.includes(each.ownerId));
}

/** The configuration that the path names, or a 404. */
export function configurationOf(ctx: Context): Configuration {
  return found(visibleConfigurations(ctx).find(({ id }) => id === ctx.id("configuration_id")));
}

export function missingProduct(ctx: Context, field: string): string | undefined {
  return ctx.state(codeSecurity).missingProducts.find((product) => field.startsWith(product));
}

export function formatConfiguration(ctx: Context, configuration: Configuration): Json {
  const { id, target_type, settings, created_at, updated_at } = configuration;
  const { enterprise } = ctx.parents;
  const reviewers = settings.secret_scanning_delegated_bypass_options?.reviewers
    .map((reviewer) => ({ ...reviewer, security_configuration_id: id }))
    .sort((a, b) => a.reviewer_id - b.reviewer_id);
  const all = { ...settings, ...(reviewers && { secret_scanning_delegated_bypass_options: { reviewers } }) };
  const isShown = (field: string): boolean =>
    !WRITE_ONLY.includes(field) &&
    hasField(ctx, field, target_type === "enterprise") &&
    !missingProduct(ctx, field) &&
    !(ctx.settings.edition === "server" && field === "private_vulnerability_reporting");
  const owner = enterprise ? `/enterprises/${enterprise.slug}` : `/orgs/${ctx.org.login}`;
  return {
    id,
    target_type,
    ...Object.fromEntries(Object.entries(all).filter(([field]) => isShown(field))),
    url: ctx.url(`${owner}/code-security/configurations/${id}`),
    html_url: ctx.webUrl(`${owner}/settings/security_products/configurations/${id}`),
    created_at,
    updated_at,
  };
}

/** Those of the configuration that is attached to the repository. */
export function attachedSettings(world: World, repo: Repository): SecuritySettings | undefined {
  const { attachments, configurations } = world.state(codeSecurity);
  const { configurationId, status = "" } = attachments[repo.id] ?? {};
  if (!/^attached|enforced/.test(status)) return undefined;
  return configurations.find(({ id }) => id === configurationId)?.settings;
}
