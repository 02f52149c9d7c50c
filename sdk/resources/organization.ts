// Written by `npm run generate` from the schemas. Change those, not this file.
import type * as pulumi from "@pulumi/pulumi";
import { CharterResource } from "../../provider/program/resource";
import { kindNamed } from "../../resources";

/** The inputs of {@link OrgSettings}. */
export interface OrgSettingsArgs {
  /** The display name, which is not the login. An empty one clears it. */
  name?: pulumi.Input<string>;
  /** A description of at most 160 characters. An empty one clears it. */
  description?: pulumi.Input<string>;
  /** The company's name. An empty one clears it. */
  company?: pulumi.Input<string>;
  /** The address of its web site. An empty one clears it. */
  blog?: pulumi.Input<string>;
  /** Its location. An empty one clears it. */
  location?: pulumi.Input<string>;
  /** The public email address. An empty one clears it. */
  email?: pulumi.Input<string>;
  /** Its name on X. An empty one clears it. */
  twitterUsername?: pulumi.Input<string>;
  /** Whether the organization can have projects. */
  hasOrganizationProjects?: pulumi.Input<boolean>;
  /** Whether its repositories can have projects. */
  hasRepositoryProjects?: pulumi.Input<boolean>;
  /** Where bills go. It is never exported or copied. GitHub refuses it if an enterprise pays for the organization. */
  billingEmail?: pulumi.Input<string>;
  /** The base permission, which every member has on every repository. */
  defaultRepositoryPermission?: pulumi.Input<"none" | "read" | "write" | "admin">;
  /**
   * `false` lets only owners create repositories. With `true`, also turn on one of the three visibilities. Left
   * out, it follows those.
   */
  membersCanCreateRepositories?: pulumi.Input<boolean>;
  /** Whether members can create public repositories. */
  membersCanCreatePublicRepositories?: pulumi.Input<boolean>;
  /** Whether members can create private repositories. Allowing those but no public ones needs the Enterprise plan. */
  membersCanCreatePrivateRepositories?: pulumi.Input<boolean>;
  /** Whether members can create internal repositories. It needs an enterprise. */
  membersCanCreateInternalRepositories?: pulumi.Input<boolean>;
  /** Whether members can publish Pages sites. */
  membersCanCreatePages?: pulumi.Input<boolean>;
  /** Whether they can publish public ones. GitHub Enterprise Server ignores it. */
  membersCanCreatePublicPages?: pulumi.Input<boolean>;
  /** Whether they can publish private ones. GitHub Enterprise Server ignores it. */
  membersCanCreatePrivatePages?: pulumi.Input<boolean>;
  /** Whether members can fork private repositories. */
  membersCanForkPrivateRepositories?: pulumi.Input<boolean>;
  /** Whether commits that are made on the web site must be signed off, in every repository. */
  webCommitSignoffRequired?: pulumi.Input<boolean>;
  /** `false` disables the deploy keys of every repository, and allows no new ones. */
  deployKeysEnabledForRepositories?: pulumi.Input<boolean>;
  /** Whether a push that is blocked for a secret shows a link. */
  secretScanningPushProtectionCustomLinkEnabled?: pulumi.Input<boolean>;
  /** That link. An empty one clears it. */
  secretScanningPushProtectionCustomLink?: pulumi.Input<string>;
  /**
   * What becomes of a field when it or the resource leaves the program: it stays as it is, or gets back the value
   * that it had before. A renamed resource remembers those values only if it has `aliases`.
   * @default "keep"
   */
  onDelete?: pulumi.Input<"keep" | "restore">;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
  /** Take over the object if it exists already. */
  adopt?: pulumi.Input<boolean>;
}

/**
 * The profile of an organization, its base permission, and what its members may do.
 *
 * The API cannot change the requirement of two-factor authentication and some other privileges. Those are
 * outputs, which policy rules can check. For the security features of new repositories, use
 * `CodeSecurityConfiguration`.
 *
 * Only the fields that are declared are managed.
 */
export class OrgSettings extends CharterResource {
  /** The display name, which is not the login. An empty one clears it. */
  declare readonly name: pulumi.Output<string | undefined>;
  /** A description of at most 160 characters. An empty one clears it. */
  declare readonly description: pulumi.Output<string | undefined>;
  /** The company's name. An empty one clears it. */
  declare readonly company: pulumi.Output<string | undefined>;
  /** The address of its web site. An empty one clears it. */
  declare readonly blog: pulumi.Output<string | undefined>;
  /** Its location. An empty one clears it. */
  declare readonly location: pulumi.Output<string | undefined>;
  /** The public email address. An empty one clears it. */
  declare readonly email: pulumi.Output<string | undefined>;
  /** Its name on X. An empty one clears it. */
  declare readonly twitterUsername: pulumi.Output<string | undefined>;
  /** Whether the organization can have projects. */
  declare readonly hasOrganizationProjects: pulumi.Output<boolean | undefined>;
  /** Whether its repositories can have projects. */
  declare readonly hasRepositoryProjects: pulumi.Output<boolean | undefined>;
  /** Where bills go. It is never exported or copied. GitHub refuses it if an enterprise pays for the organization. */
  declare readonly billingEmail: pulumi.Output<string | undefined>;
  /** The base permission, which every member has on every repository. */
  declare readonly defaultRepositoryPermission: pulumi.Output<"none" | "read" | "write" | "admin" | undefined>;
  /**
   * `false` lets only owners create repositories. With `true`, also turn on one of the three visibilities. Left
   * out, it follows those.
   */
  declare readonly membersCanCreateRepositories: pulumi.Output<boolean | undefined>;
  /** Whether members can create public repositories. */
  declare readonly membersCanCreatePublicRepositories: pulumi.Output<boolean | undefined>;
  /** Whether members can create private repositories. Allowing those but no public ones needs the Enterprise plan. */
  declare readonly membersCanCreatePrivateRepositories: pulumi.Output<boolean | undefined>;
  /** Whether members can create internal repositories. It needs an enterprise. */
  declare readonly membersCanCreateInternalRepositories: pulumi.Output<boolean | undefined>;
  /** Whether members can publish Pages sites. */
  declare readonly membersCanCreatePages: pulumi.Output<boolean | undefined>;
  /** Whether they can publish public ones. GitHub Enterprise Server ignores it. */
  declare readonly membersCanCreatePublicPages: pulumi.Output<boolean | undefined>;
  /** Whether they can publish private ones. GitHub Enterprise Server ignores it. */
  declare readonly membersCanCreatePrivatePages: pulumi.Output<boolean | undefined>;
  /** Whether members can fork private repositories. */
  declare readonly membersCanForkPrivateRepositories: pulumi.Output<boolean | undefined>;
  /** Whether commits that are made on the web site must be signed off, in every repository. */
  declare readonly webCommitSignoffRequired: pulumi.Output<boolean | undefined>;
  /** `false` disables the deploy keys of every repository, and allows no new ones. */
  declare readonly deployKeysEnabledForRepositories: pulumi.Output<boolean | undefined>;
  /** Whether a push that is blocked for a secret shows a link. */
  declare readonly secretScanningPushProtectionCustomLinkEnabled: pulumi.Output<boolean | undefined>;
  /** That link. An empty one clears it. */
  declare readonly secretScanningPushProtectionCustomLink: pulumi.Output<string | undefined>;
  /**
   * What becomes of a field when it or the resource leaves the program: it stays as it is, or gets back the value
   * that it had before. A renamed resource remembers those values only if it has `aliases`.
   */
  declare readonly onDelete: pulumi.Output<"keep" | "restore">;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;
  /** Whether the domains of its profile are verified. Only the web interface does that. */
  declare readonly isVerified: pulumi.Output<boolean | undefined>;
  /**
   * Whether everyone must have two-factor authentication. Only the web interface sets it, and only an owner is
   * told.
   */
  declare readonly twoFactorRequirementEnabled: pulumi.Output<boolean | undefined>;
  /** The default branch of new repositories. Only the web interface sets it, and only an owner is told. */
  declare readonly defaultRepositoryBranch: pulumi.Output<string | undefined>;
  /**
   * Whether a repository's admins can delete or transfer it. Only the web interface sets it, and only an owner is
   * told.
   */
  declare readonly membersCanDeleteRepositories: pulumi.Output<boolean | undefined>;
  /**
   * Whether a repository's admins can change its visibility. Only the web interface sets it, and only an owner is
   * told.
   */
  declare readonly membersCanChangeRepoVisibility: pulumi.Output<boolean | undefined>;
  /**
   * Whether a repository's admins can invite outside collaborators. Only the web interface sets it, and only an
   * owner is told.
   */
  declare readonly membersCanInviteOutsideCollaborators: pulumi.Output<boolean | undefined>;
  /** Whether a repository's admins can delete issues. Only the web interface sets it, and only an owner is told. */
  declare readonly membersCanDeleteIssues: pulumi.Output<boolean | undefined>;
  /** Whether members can create teams. Only the web interface sets it, and only an owner is told. */
  declare readonly membersCanCreateTeams: pulumi.Output<boolean | undefined>;
  /** Whether members can see dependency insights. Only the web interface sets it, and only an owner is told. */
  declare readonly membersCanViewDependencyInsights: pulumi.Output<boolean | undefined>;
  /**
   * Whether those who can only read can start discussions. Only the web interface sets it, and only an owner is
   * told.
   */
  declare readonly readersCanCreateDiscussions: pulumi.Output<boolean | undefined>;
  /**
   * Whether comments in private repositories show full names. Only the web interface sets it, and only an owner
   * is told.
   */
  declare readonly displayCommenterFullNameSettingEnabled: pulumi.Output<boolean | undefined>;

  constructor(name: string, args?: OrgSettingsArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("OrgSettings"), name, args, opts);
  }
}
