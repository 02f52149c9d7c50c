import { z } from "zod";
import { type Context, type Route, intake, invalid, notFound, route, slice } from "../../kit";

type Sort = "organization" | "repository";

/** A part of what GitHub offers. */
const SAMPLES: Record<Sort, string[]> = {
  organization: [
    "manage_organization_oauth_application_policy",
    "manage_organization_ref_rules",
    "manage_organization_webhooks",
    "read_audit_logs",
    "read_organization_custom_org_role",
    "read_organization_custom_repo_role",
    "write_organization_actions_secrets",
    "write_organization_actions_settings",
    "write_organization_actions_variables",
    "write_organization_custom_org_role",
    "write_organization_custom_repo_role",
    "write_organization_runners_and_runner_groups",
  ],
  repository: [
    "add_assignee",
    "add_label",
    "bypass_branch_protection",
    "close_issue",
    "close_pull_request",
    "create_tag",
    "delete_alerts_code_scanning",
    "delete_issue",
    "delete_tag",
    "edit_repo_metadata",
    "edit_repo_protections",
    "manage_deploy_keys",
    "manage_settings_pages",
    "manage_webhooks",
    "read_code_scanning",
    "remove_label",
    "reopen_issue",
    "request_pr_review",
    "resolve_dependabot_alerts",
    "resolve_secret_scanning_alerts",
    "set_milestone",
    "view_dependabot_alerts",
    "view_secret_scanning_alerts",
    "write_code_scanning",
  ],
};

/** What a copied server offers, in place of the samples. */
const copied = slice<Partial<Record<Sort, string[]>>>("rolePermissions", () => ({}));

export function permissionsOf(ctx: Context, sort: Sort): string[] {
  return ctx.state(copied)[sort] ?? SAMPLES[sort];
}

export function requireAmong(known: string[], permissions: string[] = []): void {
  if (permissions.some((name) => !known.includes(name))) throw invalid("permissions", "Permissions are not valid");
}

export function hasCustomRoles({ settings }: Context): void {
  if (settings.plan !== "enterprise") throw notFound();
}

function listOf(sort: Sort, permission: string): Route {
  return route(
    `GET /orgs/{org}/${sort}-fine-grained-permissions`,
    { permission },
    (ctx) => {
      hasCustomRoles(ctx);
      return permissionsOf(ctx, sort).map((name) => ({ name, description: name.replaceAll("_", " ") }));
    },
    intake(z.array(z.object({ name: z.string() })), (ctx, listed) => {
      ctx.state(copied)[sort] = listed.map(({ name }) => name);
    }),
  );
}

export const rolePermissionRoutes: Route[] = [
  listOf("organization", "organization_custom_org_roles"),
  listOf("repository", "organization_custom_roles"),
];
