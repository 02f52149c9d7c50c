// Written by `npm run generate` from the schemas. Change those, not this file.
import type * as pulumi from "@pulumi/pulumi";
import { CharterResource } from "../../provider/program/resource";
import { kindNamed } from "../../resources";

/** The inputs of {@link OrgMigration}. */
export interface OrgMigrationArgs {
  /** The repositories to export. Required, unless `orgMetadataOnly` is set. */
  repositories?: pulumi.Input<pulumi.Input<string | number>[]>;
  /** Lock the repositories. Nobody can change them until they are unlocked again. */
  lockRepositories?: pulumi.Input<boolean>;
  /** Export only the git data. */
  excludeMetadata?: pulumi.Input<boolean>;
  /** Export only the metadata, such as issues. */
  excludeGitData?: pulumi.Input<boolean>;
  /** Leave attachments out. */
  excludeAttachments?: pulumi.Input<boolean>;
  /** Leave releases out. */
  excludeReleases?: pulumi.Input<boolean>;
  /** Leave out the projects of the organization and its users. */
  excludeOwnerProjects?: pulumi.Input<boolean>;
  /** Export the organization's metadata and no repository. The other options are then ignored. */
  orgMetadataOnly?: pulumi.Input<boolean>;
  /** Any values. An export starts when the resource is created, and again whenever they change. */
  triggers?: pulumi.Input<Record<string, pulumi.Input<unknown>> | pulumi.Input<unknown>[]>;
  /**
   * Wait until the export has ended, and fail if it does.
   * @default false
   */
  wait?: pulumi.Input<boolean>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
  /** Take over the object if it exists already. */
  adopt?: pulumi.Input<boolean>;
}

/**
 * An export of repositories to a migration archive, which starts again whenever `triggers` change.
 *
 * A change of another input starts nothing: it applies to the next export. After a lost response or a timeout,
 * the next `up` continues with the same export. It never drifts, and deleting it does nothing on the server:
 * locked repositories stay locked until `unlockMigratedRepository`. Requires an owner's classic token.
 */
export class OrgMigration extends CharterResource {
  /** The repositories to export. Required, unless `orgMetadataOnly` is set. */
  declare readonly repositories: pulumi.Output<(string | number)[] | undefined>;
  /** Lock the repositories. Nobody can change them until they are unlocked again. */
  declare readonly lockRepositories: pulumi.Output<boolean | undefined>;
  /** Export only the git data. */
  declare readonly excludeMetadata: pulumi.Output<boolean | undefined>;
  /** Export only the metadata, such as issues. */
  declare readonly excludeGitData: pulumi.Output<boolean | undefined>;
  /** Leave attachments out. */
  declare readonly excludeAttachments: pulumi.Output<boolean | undefined>;
  /** Leave releases out. */
  declare readonly excludeReleases: pulumi.Output<boolean | undefined>;
  /** Leave out the projects of the organization and its users. */
  declare readonly excludeOwnerProjects: pulumi.Output<boolean | undefined>;
  /** Export the organization's metadata and no repository. The other options are then ignored. */
  declare readonly orgMetadataOnly: pulumi.Output<boolean | undefined>;
  /** Any values. An export starts when the resource is created, and again whenever they change. */
  declare readonly triggers: pulumi.Output<Record<string, unknown> | unknown[] | undefined>;
  /** Wait until the export has ended, and fail if it does. */
  declare readonly wait: pulumi.Output<boolean>;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;
  /** The id of the latest export. */
  declare readonly migrationId: pulumi.Output<number>;
  /** The id that an import of the archive asks for. */
  declare readonly guid: pulumi.Output<string>;
  /** `pending`, `exporting`, `exported` or `failed`, as of the last `up` or refresh. */
  declare readonly state: pulumi.Output<string>;

  constructor(name: string, args?: OrgMigrationArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("OrgMigration"), name, args, opts);
  }
}
