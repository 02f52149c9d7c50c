// Written by `npm run generate` from the schemas. Change those, not this file.
import type * as pulumi from "@pulumi/pulumi";
import { callForOutput, callInProgram } from "../../provider/program/call";
import { dataSource, operation } from "../calls";
import type * as results from "./results";

/** The arguments of {@link listInstallationRepositories}. */
export interface ListInstallationRepositoriesArgs {
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * The repositories that an App's installation can access. Requires GitHub App credentials, or an installation
 * token.
 */
export function listInstallationRepositories(
  args?: ListInstallationRepositoriesArgs,
): Promise<results.RepositorySummary[]> {
  return callInProgram(dataSource("listInstallationRepositories"), args);
}

/** The arguments of {@link listInstallationRepositoriesOutput}. */
export interface ListInstallationRepositoriesOutputArgs {
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** Stop after this many items. By default, all are read. */
  limit?: pulumi.Input<number>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The repositories that an App's installation can access. Requires GitHub App credentials, or an installation
 * token.
 *
 * As {@link listInstallationRepositories}, with Pulumi inputs and an output.
 */
export function listInstallationRepositoriesOutput(
  args?: ListInstallationRepositoriesOutputArgs,
): pulumi.Output<results.RepositorySummary[]> {
  return callForOutput(dataSource("listInstallationRepositories"), args);
}

/** The arguments of {@link listUserInstallations}. */
export interface ListUserInstallationsArgs {
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The installations of an App that a user can access. Requires the App's user access token. */
export function listUserInstallations(args?: ListUserInstallationsArgs): Promise<results.Installation[]> {
  return callInProgram(dataSource("listUserInstallations"), args);
}

/** The arguments of {@link listUserInstallationsOutput}. */
export interface ListUserInstallationsOutputArgs {
  /** Stop after this many items. By default, all are read. */
  limit?: pulumi.Input<number>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The installations of an App that a user can access. Requires the App's user access token.
 *
 * As {@link listUserInstallations}, with Pulumi inputs and an output.
 */
export function listUserInstallationsOutput(
  args?: ListUserInstallationsOutputArgs,
): pulumi.Output<results.Installation[]> {
  return callForOutput(dataSource("listUserInstallations"), args);
}

/** The arguments of {@link listAppInstallations}. */
export interface ListAppInstallationsArgs {
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** All installations of an App. Requires the settings `appId` and `appPrivateKey`. */
export function listAppInstallations(args?: ListAppInstallationsArgs): Promise<results.Installation[]> {
  return callInProgram(dataSource("listAppInstallations"), args);
}

/** The arguments of {@link listAppInstallationsOutput}. */
export interface ListAppInstallationsOutputArgs {
  /** Stop after this many items. By default, all are read. */
  limit?: pulumi.Input<number>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * All installations of an App. Requires the settings `appId` and `appPrivateKey`.
 *
 * As {@link listAppInstallations}, with Pulumi inputs and an output.
 */
export function listAppInstallationsOutput(
  args?: ListAppInstallationsOutputArgs,
): pulumi.Output<results.Installation[]> {
  return callForOutput(dataSource("listAppInstallations"), args);
}

/** The arguments of {@link listMarketplacePlans}. */
export interface ListMarketplacePlansArgs {
  /** Read GitHub's stubbed test data, which needs no listing. */
  stubbed?: boolean;
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * The plans of a GitHub Marketplace listing. Requires GitHub App credentials or, without them, `clientId` and
 * `clientSecret`.
 */
export function listMarketplacePlans(args?: ListMarketplacePlansArgs): Promise<results.MarketplacePlan[]> {
  return callInProgram(dataSource("listMarketplacePlans"), args);
}

/** The arguments of {@link listMarketplacePlansOutput}. */
export interface ListMarketplacePlansOutputArgs {
  /** Read GitHub's stubbed test data, which needs no listing. */
  stubbed?: pulumi.Input<boolean>;
  /** Stop after this many items. By default, all are read. */
  limit?: pulumi.Input<number>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The plans of a GitHub Marketplace listing. Requires GitHub App credentials or, without them, `clientId` and
 * `clientSecret`.
 *
 * As {@link listMarketplacePlans}, with Pulumi inputs and an output.
 */
export function listMarketplacePlansOutput(
  args?: ListMarketplacePlansOutputArgs,
): pulumi.Output<results.MarketplacePlan[]> {
  return callForOutput(dataSource("listMarketplacePlans"), args);
}

/** The arguments of {@link listMarketplaceAccounts}. */
export interface ListMarketplaceAccountsArgs {
  /** The plan's id. */
  planId: number | string;
  /** By the date of the purchase, the default, or of its update. */
  sort?: "created" | "updated";
  /** The order. By default `desc`. */
  direction?: "asc" | "desc";
  /** Read GitHub's stubbed test data, which needs no listing. */
  stubbed?: boolean;
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * The accounts that have a plan of a GitHub Marketplace listing. Requires GitHub App credentials or, without
 * them, `clientId` and `clientSecret`.
 */
export function listMarketplaceAccounts(args: ListMarketplaceAccountsArgs): Promise<results.MarketplaceAccount[]> {
  return callInProgram(dataSource("listMarketplaceAccounts"), args);
}

/** The arguments of {@link listMarketplaceAccountsOutput}. */
export interface ListMarketplaceAccountsOutputArgs {
  /** The plan's id. */
  planId: pulumi.Input<number | string>;
  /** By the date of the purchase, the default, or of its update. */
  sort?: pulumi.Input<"created" | "updated">;
  /** The order. By default `desc`. */
  direction?: pulumi.Input<"asc" | "desc">;
  /** Read GitHub's stubbed test data, which needs no listing. */
  stubbed?: pulumi.Input<boolean>;
  /** Stop after this many items. By default, all are read. */
  limit?: pulumi.Input<number>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The accounts that have a plan of a GitHub Marketplace listing. Requires GitHub App credentials or, without
 * them, `clientId` and `clientSecret`.
 *
 * As {@link listMarketplaceAccounts}, with Pulumi inputs and an output.
 */
export function listMarketplaceAccountsOutput(
  args: ListMarketplaceAccountsOutputArgs,
): pulumi.Output<results.MarketplaceAccount[]> {
  return callForOutput(dataSource("listMarketplaceAccounts"), args);
}

/** The arguments of {@link getMarketplaceAccount}. */
export interface GetMarketplaceAccountArgs {
  /** The id of the user or organization. */
  accountId: number | string;
  /** Read GitHub's stubbed test data, which needs no listing. */
  stubbed?: boolean;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * What an account has purchased from a GitHub Marketplace listing, and any pending change. Requires GitHub App
 * credentials or, without them, `clientId` and `clientSecret`.
 */
export function getMarketplaceAccount(args: GetMarketplaceAccountArgs): Promise<results.MarketplaceAccount> {
  return callInProgram(dataSource("getMarketplaceAccount"), args);
}

/** The arguments of {@link getMarketplaceAccountOutput}. */
export interface GetMarketplaceAccountOutputArgs {
  /** The id of the user or organization. */
  accountId: pulumi.Input<number | string>;
  /** Read GitHub's stubbed test data, which needs no listing. */
  stubbed?: pulumi.Input<boolean>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * What an account has purchased from a GitHub Marketplace listing, and any pending change. Requires GitHub App
 * credentials or, without them, `clientId` and `clientSecret`.
 *
 * As {@link getMarketplaceAccount}, with Pulumi inputs and an output.
 */
export function getMarketplaceAccountOutput(
  args: GetMarketplaceAccountOutputArgs,
): pulumi.Output<results.MarketplaceAccount> {
  return callForOutput(dataSource("getMarketplaceAccount"), args);
}

/** The arguments of {@link revokeInstallationToken}. */
export interface RevokeInstallationTokenArgs {
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Revokes the installation token that this call is made with.
 *
 * To revoke one that you hold, give it as the `token` setting. With GitHub App credentials it revokes only the
 * token of this process, which gets a new one as needed.
 *
 * An operation: it throws in a Pulumi preview.
 */
export function revokeInstallationToken(args?: RevokeInstallationTokenArgs): Promise<void> {
  return callInProgram(operation("revokeInstallationToken"), args);
}
