import { z } from "zod";
import { type Context, type Json, type Reply, defineSwitch, invalid, refuse, reply } from "../../kit";
import { type OrgSettings, changeOrgSettings, orgSettingsOf, unreadOrgSettings } from "../../model/org-settings";
import { mayAdminister } from "../members/standing";

const enterpriseBilling = defineSwitch(
  "enterpriseBilling",
  "An enterprise pays, so a billing address gets a bare 422.",
);

const PROFILE = ["company", "blog", "location", "email", "twitter_username"];
const PUBLIC = [
  ...PROFILE,
  "name",
  "description",
  "is_verified",
  "has_organization_projects",
  "has_repository_projects",
];
const VISIBILITIES = [
  "members_can_create_public_repositories",
  "members_can_create_private_repositories",
  "members_can_create_internal_repositories",
] as const;

const [text, flag] = [z.string(), z.boolean()];

/** Any other key is ignored, the read-only settings too. */
const changesBody = z
  .object({
    name: text,
    description: text.max(160),
    company: text,
    blog: text,
    location: text,
    email: text,
    twitter_username: text,
    billing_email: z.email(),
    has_organization_projects: flag,
    has_repository_projects: flag,
    default_repository_permission: z.enum(["read", "write", "admin", "none"]),
    members_can_create_repositories: flag,
    members_can_create_public_repositories: flag,
    members_can_create_private_repositories: flag,
    members_can_create_internal_repositories: flag,
    members_allowed_repository_creation_type: z.enum(["all", "private", "none"]),
    members_can_create_pages: flag,
    members_can_create_public_pages: flag,
    members_can_create_private_pages: flag,
    members_can_fork_private_repositories: flag,
    web_commit_signoff_required: flag,
    deploy_keys_enabled_for_repositories: flag,
    secret_scanning_push_protection_custom_link_enabled: flag,
    secret_scanning_push_protection_custom_link: text,
  })
  .partial();
type Changes = z.output<typeof changesBody>;

export function formatSettings(ctx: Context, isOwner: boolean): Json {
  const settings = orgSettingsOf(ctx, ctx.org.id);
  const unread = ctx.state(unreadOrgSettings)[ctx.org.id] ?? [];
  const creation = settings.members_can_create_public_repositories ? "all" : "private";
  const all = {
    ...settings,
    name: settings.name ?? ctx.org.login,
    members_allowed_repository_creation_type: settings.members_can_create_repositories ? creation : "none",
  };
  const isShown = (name: string, value: unknown): boolean =>
    !unread.includes(name) && (PROFILE.includes(name) ? Boolean(value) : isOwner || PUBLIC.includes(name));
  return Object.fromEntries(Object.entries(all).filter(([name, value]) => isShown(name, value)));
}

/** The general flag sets the visibilities that are left out, and the closing-down type overrides them all. */
function creationAfter(ctx: Context, changes: Changes): Partial<OrgSettings> {
  const { members_allowed_repository_creation_type: type, members_can_create_repositories: any } = changes;
  const current = orgSettingsOf(ctx, ctx.org.id);
  const flags = VISIBILITIES.map((name): [string, boolean] => {
    if (name.includes("internal") && ctx.settings.plan !== "enterprise") return [name, false];
    if (type) return [name, type === "all" || (type === "private" && !name.includes("public"))];
    return [name, any !== false && (changes[name] ?? any ?? current[name])];
  });
  return { ...Object.fromEntries(flags), members_can_create_repositories: flags.some(([, isOn]) => isOn) };
}

/** Returns a refusal whose `errors` is a string, and nothing otherwise. */
export function changeSettings(ctx: Context): Reply | undefined {
  if (!mayAdminister(ctx)) throw refuse(403, "You must be an admin to update an organization.");
  // terraform-provider-github sends `null`, to learn the plan from the reply.
  const given = ctx.body(changesBody.nullable()) ?? {};
  const { members_allowed_repository_creation_type, ...changes } = given;
  if (changes.billing_email !== undefined && ctx.isOn(enterpriseBilling)) throw refuse(422, "Validation Failed");
  if (changes.email && !changes.email.includes("@")) throw invalid("email", "email is not an email address");
  if (ctx.settings.edition === "server") {
    delete changes.members_can_create_public_pages;
    delete changes.members_can_create_private_pages;
  }
  const creation = creationAfter(ctx, given);
  const isPrivateOnly = creation.members_can_create_private_repositories && !creation[VISIBILITIES[0]];
  if (isPrivateOnly && ctx.settings.plan !== "enterprise") {
    const errors = "Private-only repository creation policy is not allowed for this organization.";
    return reply(422, { message: "Validation Failed", errors, documentation_url: "https://docs.example.com/rest" });
  }
  changeOrgSettings(ctx, ctx.org.id, { ...changes, ...creation });
  ctx.org.updated_at = ctx.timestamp();
  return undefined;
}
