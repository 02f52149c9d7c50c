// Written by `npm run generate` from the schemas. Change those, not this file.
import type * as pulumi from "@pulumi/pulumi";
import { callForOutput, callInProgram } from "../../provider/program/call";
import { dataSource, operation } from "../calls";
import type * as results from "./results";

/** The arguments of {@link getImportProgress}. */
export interface GetImportProgressArgs {
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * The progress of a repository's import from another host.
 *
 * The source imports API is retired, so most servers no longer answer this.
 */
export function getImportProgress(args: GetImportProgressArgs): Promise<results.ImportProgress> {
  return callInProgram(dataSource("getImportProgress"), args);
}

/** The arguments of {@link getImportProgressOutput}. */
export interface GetImportProgressOutputArgs {
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: pulumi.Input<string | number>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The progress of a repository's import from another host.
 *
 * The source imports API is retired, so most servers no longer answer this.
 *
 * As {@link getImportProgress}, with Pulumi inputs and an output.
 */
export function getImportProgressOutput(args: GetImportProgressOutputArgs): pulumi.Output<results.ImportProgress> {
  return callForOutput(dataSource("getImportProgress"), args);
}

/** The arguments of {@link listMigrations}. */
export interface ListMigrationsArgs {
  /** What to leave out of the result. */
  exclude?: "repositories"[];
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The migrations of an organization, newest first. Requires an owner's classic token. */
export function listMigrations(args?: ListMigrationsArgs): Promise<results.Migration[]> {
  return callInProgram(dataSource("listMigrations"), args);
}

/** The arguments of {@link listMigrationsOutput}. */
export interface ListMigrationsOutputArgs {
  /** What to leave out of the result. */
  exclude?: pulumi.Input<pulumi.Input<"repositories">[]>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** Stop after this many items. By default, all are read. */
  limit?: pulumi.Input<number>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The migrations of an organization, newest first. Requires an owner's classic token.
 *
 * As {@link listMigrations}, with Pulumi inputs and an output.
 */
export function listMigrationsOutput(args?: ListMigrationsOutputArgs): pulumi.Output<results.Migration[]> {
  return callForOutput(dataSource("listMigrations"), args);
}

/** The arguments of {@link getMigration}. */
export interface GetMigrationArgs {
  /** The migration's id. */
  migrationId: number | string;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** One migration of an organization, as it is now. */
export function getMigration(args: GetMigrationArgs): Promise<results.Migration> {
  return callInProgram(dataSource("getMigration"), args);
}

/** The arguments of {@link getMigrationOutput}. */
export interface GetMigrationOutputArgs {
  /** The migration's id. */
  migrationId: pulumi.Input<number | string>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * One migration of an organization, as it is now.
 *
 * As {@link getMigration}, with Pulumi inputs and an output.
 */
export function getMigrationOutput(args: GetMigrationOutputArgs): pulumi.Output<results.Migration> {
  return callForOutput(dataSource("getMigration"), args);
}

/** The arguments of {@link waitForMigration}. */
export interface WaitForMigrationArgs {
  /** The migration's id. */
  migrationId: number | string;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** Waits until a migration has finished, for at most `maxWait`. It fails if the migration does. */
export function waitForMigration(args: WaitForMigrationArgs): Promise<results.Migration> {
  return callInProgram(dataSource("waitForMigration"), args);
}

/** The arguments of {@link waitForMigrationOutput}. */
export interface WaitForMigrationOutputArgs {
  /** The migration's id. */
  migrationId: pulumi.Input<number | string>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * Waits until a migration has finished, for at most `maxWait`. It fails if the migration does.
 *
 * As {@link waitForMigration}, with Pulumi inputs and an output.
 */
export function waitForMigrationOutput(args: WaitForMigrationOutputArgs): pulumi.Output<results.Migration> {
  return callForOutput(dataSource("waitForMigration"), args);
}

/** The arguments of {@link startMigration}. */
export interface StartMigrationArgs {
  /** The repositories to export. Required, unless `orgMetadataOnly` is set. */
  repositories?: (string | number)[];
  /** Lock the repositories. Nobody can change them until they are unlocked again. */
  lockRepositories?: boolean;
  /** Export only the git data. */
  excludeMetadata?: boolean;
  /** Export only the metadata, such as issues. */
  excludeGitData?: boolean;
  /** Leave attachments out. */
  excludeAttachments?: boolean;
  /** Leave releases out. */
  excludeReleases?: boolean;
  /** Leave out the projects of the organization and its users. */
  excludeOwnerProjects?: boolean;
  /** Export the organization's metadata and no repository. The other options are then ignored. */
  orgMetadataOnly?: boolean;
  /** What to leave out of the result. */
  exclude?: "repositories"[];
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Starts an export of repositories to a migration archive, and returns at once. `waitForMigration` waits for
 * it.
 *
 * Requires an owner's classic token. GitHub Enterprise Server needs blob storage set up in its Management
 * Console.
 *
 * An operation: it throws in a Pulumi preview.
 */
export function startMigration(args?: StartMigrationArgs): Promise<results.Migration> {
  return callInProgram(operation("startMigration"), args);
}

/** The arguments of {@link unlockMigratedRepository}. */
export interface UnlockMigratedRepositoryArgs {
  /** The migration's id. */
  migrationId: number | string;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Unlocks a repository that a migration with `lockRepositories` has locked.
 *
 * An operation: it throws in a Pulumi preview.
 */
export function unlockMigratedRepository(args: UnlockMigratedRepositoryArgs): Promise<void> {
  return callInProgram(operation("unlockMigratedRepository"), args);
}
