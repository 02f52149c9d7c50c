import { type World, slice } from "../core/state";

const DEFAULTS = {
  name: null as string | null,
  description: null as string | null,
  company: null as string | null,
  blog: null as string | null,
  location: null as string | null,
  email: null as string | null,
  twitter_username: null as string | null,
  billing_email: null as string | null,
  is_verified: false,
  has_organization_projects: true,
  has_repository_projects: true,
  default_repository_permission: "read" as "none" | "read" | "write" | "admin",
  default_repository_branch: "main",
  two_factor_requirement_enabled: false,
  members_can_create_repositories: true,
  members_can_create_public_repositories: true,
  members_can_create_private_repositories: true,
  members_can_create_internal_repositories: true,
  members_can_create_pages: true,
  members_can_create_public_pages: true,
  members_can_create_private_pages: true,
  members_can_fork_private_repositories: false,
  members_can_delete_repositories: true,
  members_can_change_repo_visibility: true,
  members_can_invite_outside_collaborators: true,
  members_can_delete_issues: false,
  members_can_create_teams: true,
  members_can_view_dependency_insights: true,
  readers_can_create_discussions: true,
  display_commenter_full_name_setting_enabled: false,
  web_commit_signoff_required: false,
  deploy_keys_enabled_for_repositories: true,
  secret_scanning_push_protection_custom_link_enabled: false,
  secret_scanning_push_protection_custom_link: null as string | null,
};

/** Spelt as in the API. */
export type OrgSettings = typeof DEFAULTS;

/** What differs from the defaults, by the organization's id. */
const orgSettings = slice<Record<number, Partial<OrgSettings>>>("orgSettings", () => ({}));

export function orgSettingsOf(world: World, orgId: number): Readonly<OrgSettings> {
  const deploy_keys_enabled_for_repositories = world.settings.deployKeys;
  const members_can_create_internal_repositories = world.settings.plan === "enterprise";
  return {
    ...DEFAULTS,
    deploy_keys_enabled_for_repositories,
    members_can_create_internal_repositories,
    ...world.state(orgSettings)[orgId],
  };
}

/** The settings that a copy was not shown, by the organization's id. */
export const unreadOrgSettings = slice<Record<number, string[]>>("unreadOrgSettings", () => ({}));

export const ORG_SETTING_NAMES = Object.keys(DEFAULTS) as (keyof OrgSettings)[];

/** Also sets what only the web interface can. */
export function changeOrgSettings(world: World, orgId: number, changes: Partial<OrgSettings>): void {
  Object.assign((world.state(orgSettings)[orgId] ??= {}), changes);
}
