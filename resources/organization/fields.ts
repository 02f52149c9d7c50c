import { z } from "zod";
import { field } from "../../provider/fields";

const flag = (description: string): z.ZodOptional<z.ZodBoolean> => field(z.boolean().optional(), description);
const text = (description: string, schema = z.string()): z.ZodOptional<z.ZodString> =>
  field(schema.optional(), `${description} An empty one clears it.`);

const ADDRESS = "must be an email address";

export const BASE_PERMISSIONS = ["none", "read", "write", "admin"] as const;

/** What anyone can read. */
export const profile = {
  name: text("The display name, which is not the login."),
  description: text("A description of at most 160 characters.", z.string().max(160)),
  company: text("The company's name."),
  blog: text("The address of its web site."),
  location: text("Its location."),
  email: text("The public email address.", z.string().regex(/^([^\s@]+@[^\s@]+)?$/, ADDRESS)),
  twitterUsername: text("Its name on X.", z.string().regex(/^\w{0,15}$/, "must be a name without @")),
  hasOrganizationProjects: flag("Whether the organization can have projects."),
  hasRepositoryProjects: flag("Whether its repositories can have projects."),
};

/** What only an owner can read. */
export const privileges = {
  billingEmail: field(
    z.email(ADDRESS).optional(),
    "Where bills go. It is never exported or copied. GitHub refuses it if an enterprise pays for the organization.",
    { caseless: true },
  ),
  defaultRepositoryPermission: field(
    z.enum(BASE_PERMISSIONS).optional(),
    "The base permission, which every member has on every repository.",
  ),
  membersCanCreateRepositories: flag(
    "`false` lets only owners create repositories. With `true`, also turn on one of the three visibilities. Left out, it follows those.",
  ),
  membersCanCreatePublicRepositories: flag("Whether members can create public repositories."),
  membersCanCreatePrivateRepositories: flag(
    "Whether members can create private repositories. Allowing those but no public ones needs the Enterprise plan.",
  ),
  membersCanCreateInternalRepositories: flag(
    "Whether members can create internal repositories. It needs an enterprise.",
  ),
  membersCanCreatePages: flag("Whether members can publish Pages sites."),
  membersCanCreatePublicPages: flag("Whether they can publish public ones. GitHub Enterprise Server ignores it."),
  membersCanCreatePrivatePages: flag("Whether they can publish private ones. GitHub Enterprise Server ignores it."),
  membersCanForkPrivateRepositories: flag("Whether members can fork private repositories."),
  webCommitSignoffRequired: flag(
    "Whether commits that are made on the web site must be signed off, in every repository.",
  ),
  deployKeysEnabledForRepositories: flag(
    "`false` disables the deploy keys of every repository, and allows no new ones.",
  ),
  secretScanningPushProtectionCustomLinkEnabled: flag("Whether a push that is blocked for a secret shows a link."),
  secretScanningPushProtectionCustomLink: text("That link."),
};

const READ_ONLY = "Only the web interface sets it, and only an owner is told.";
const fact = (description: string): z.ZodOptional<z.ZodBoolean> => flag(`${description} ${READ_ONLY}`);

/** The API accepts these in a write, and ignores them. */
export const facts = {
  isVerified: flag("Whether the domains of its profile are verified. Only the web interface does that."),
  twoFactorRequirementEnabled: fact("Whether everyone must have two-factor authentication."),
  defaultRepositoryBranch: field(z.string().optional(), `The default branch of new repositories. ${READ_ONLY}`),
  membersCanDeleteRepositories: fact("Whether a repository's admins can delete or transfer it."),
  membersCanChangeRepoVisibility: fact("Whether a repository's admins can change its visibility."),
  membersCanInviteOutsideCollaborators: fact("Whether a repository's admins can invite outside collaborators."),
  membersCanDeleteIssues: fact("Whether a repository's admins can delete issues."),
  membersCanCreateTeams: fact("Whether members can create teams."),
  membersCanViewDependencyInsights: fact("Whether members can see dependency insights."),
  readersCanCreateDiscussions: fact("Whether those who can only read can start discussions."),
  displayCommenterFullNameSettingEnabled: fact("Whether comments in private repositories show full names."),
};
