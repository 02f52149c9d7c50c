// Written by `npm run generate` from the schemas. Change those, not this file.
import type * as pulumi from "@pulumi/pulumi";
import { callForOutput, callInProgram } from "../../provider/program/call";
import { dataSource, operation } from "../calls";
import type * as results from "./results";

/** The arguments of {@link checkOAuthToken}. */
export interface CheckOAuthTokenArgs {
  /** A user's access token for the application. */
  accessToken: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * The owner, scopes and expiry of a token. It fails for a token that is not valid.
 *
 * Requires the settings `clientId` and `clientSecret`, and does not count as a failed login. The result leaves
 * the token itself out.
 */
export function checkOAuthToken(args: CheckOAuthTokenArgs): Promise<results.OAuthAuthorization> {
  return callInProgram(dataSource("checkOAuthToken"), args);
}

/** The arguments of {@link checkOAuthTokenOutput}. */
export interface CheckOAuthTokenOutputArgs {
  /** A user's access token for the application. */
  accessToken: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The owner, scopes and expiry of a token. It fails for a token that is not valid.
 *
 * Requires the settings `clientId` and `clientSecret`, and does not count as a failed login. The result leaves
 * the token itself out.
 *
 * As {@link checkOAuthToken}, with Pulumi inputs and an output.
 */
export function checkOAuthTokenOutput(args: CheckOAuthTokenOutputArgs): pulumi.Output<results.OAuthAuthorization> {
  return callForOutput(dataSource("checkOAuthToken"), args, { holdsSecret: true });
}

/** The arguments of {@link listTokenRequests}. */
export interface ListTokenRequestsArgs {
  /** Only requests of these users. */
  owner?: string | string[];
  /** Only requests for access to this repository. */
  repository?: string | number;
  /** Only requests for this permission, such as `issues_read`. */
  permission?: string;
  /** Only tokens that were last used before this time. */
  lastUsedBefore?: string;
  /** Only tokens that were last used after this time. */
  lastUsedAfter?: string;
  /** Only requests for these tokens. */
  tokenId?: number | string | (number | string)[];
  /** The only sort order that the API has. */
  sort?: "created_at";
  /** The order. By default `desc`. */
  direction?: "asc" | "desc";
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * The pending requests to use a fine-grained personal access token in an organization. Only a GitHub App can
 * read them.
 */
export function listTokenRequests(args?: ListTokenRequestsArgs): Promise<results.TokenRequest[]> {
  return callInProgram(dataSource("listTokenRequests"), args);
}

/** The arguments of {@link listTokenRequestsOutput}. */
export interface ListTokenRequestsOutputArgs {
  /** Only requests of these users. */
  owner?: pulumi.Input<string | pulumi.Input<string>[]>;
  /** Only requests for access to this repository. */
  repository?: pulumi.Input<string | number>;
  /** Only requests for this permission, such as `issues_read`. */
  permission?: pulumi.Input<string>;
  /** Only tokens that were last used before this time. */
  lastUsedBefore?: pulumi.Input<string>;
  /** Only tokens that were last used after this time. */
  lastUsedAfter?: pulumi.Input<string>;
  /** Only requests for these tokens. */
  tokenId?: pulumi.Input<number | string | pulumi.Input<number | string>[]>;
  /** The only sort order that the API has. */
  sort?: pulumi.Input<"created_at">;
  /** The order. By default `desc`. */
  direction?: pulumi.Input<"asc" | "desc">;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** Stop after this many items. By default, all are read. */
  limit?: pulumi.Input<number>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The pending requests to use a fine-grained personal access token in an organization. Only a GitHub App can
 * read them.
 *
 * As {@link listTokenRequests}, with Pulumi inputs and an output.
 */
export function listTokenRequestsOutput(args?: ListTokenRequestsOutputArgs): pulumi.Output<results.TokenRequest[]> {
  return callForOutput(dataSource("listTokenRequests"), args);
}

/** The arguments of {@link listTokenRequestRepositories}. */
export interface ListTokenRequestRepositoriesArgs {
  /** The id of the request, not the id of its token. */
  requestId: number | string;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The repositories that a pending token request asks for. Only a GitHub App can read them. */
export function listTokenRequestRepositories(
  args: ListTokenRequestRepositoriesArgs,
): Promise<results.RepositorySummary[]> {
  return callInProgram(dataSource("listTokenRequestRepositories"), args);
}

/** The arguments of {@link listTokenRequestRepositoriesOutput}. */
export interface ListTokenRequestRepositoriesOutputArgs {
  /** The id of the request, not the id of its token. */
  requestId: pulumi.Input<number | string>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** Stop after this many items. By default, all are read. */
  limit?: pulumi.Input<number>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The repositories that a pending token request asks for. Only a GitHub App can read them.
 *
 * As {@link listTokenRequestRepositories}, with Pulumi inputs and an output.
 */
export function listTokenRequestRepositoriesOutput(
  args: ListTokenRequestRepositoriesOutputArgs,
): pulumi.Output<results.RepositorySummary[]> {
  return callForOutput(dataSource("listTokenRequestRepositories"), args);
}

/** The arguments of {@link resetOAuthToken}. */
export interface ResetOAuthTokenArgs {
  /** A user's access token for the application. */
  accessToken: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Replaces a user's token with a new one, at once.
 *
 * Store the `token` of the result: GitHub shows it only this once. A reset is never sent twice. If its response
 * is lost, the error says whether the old token still works.
 *
 * An operation: it throws in a Pulumi preview.
 */
export function resetOAuthToken(args: ResetOAuthTokenArgs): Promise<results.RenewedAuthorization> {
  return callInProgram(operation("resetOAuthToken"), args);
}

/** The arguments of {@link resetOAuthTokenOutput}. */
export interface ResetOAuthTokenOutputArgs {
  /** A user's access token for the application. */
  accessToken: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * Replaces a user's token with a new one, at once.
 *
 * Store the `token` of the result: GitHub shows it only this once. A reset is never sent twice. If its response
 * is lost, the error says whether the old token still works.
 *
 * An operation: it throws in a Pulumi preview.
 *
 * As {@link resetOAuthToken}, with Pulumi inputs and an output. The result is a secret, as it holds `token`.
 */
export function resetOAuthTokenOutput(args: ResetOAuthTokenOutputArgs): pulumi.Output<results.RenewedAuthorization> {
  return callForOutput(operation("resetOAuthToken"), args, { holdsSecret: true });
}

/** The arguments of {@link revokeOAuthToken}. */
export interface RevokeOAuthTokenArgs {
  /** A user's access token for the application. */
  accessToken: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Revokes one token of an application. Requires the settings `clientId` and `clientSecret`.
 *
 * An operation: it throws in a Pulumi preview.
 */
export function revokeOAuthToken(args: RevokeOAuthTokenArgs): Promise<void> {
  return callInProgram(operation("revokeOAuthToken"), args);
}

/** The arguments of {@link revokeOAuthGrant}. */
export interface RevokeOAuthGrantArgs {
  /** A user's access token for the application. */
  accessToken: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Revokes an application's grant from a token's owner, and with it all the application's tokens for that user.
 *
 * An operation: it throws in a Pulumi preview.
 */
export function revokeOAuthGrant(args: RevokeOAuthGrantArgs): Promise<void> {
  return callInProgram(operation("revokeOAuthGrant"), args);
}

/** The arguments of {@link reviewTokenRequest}. */
export interface ReviewTokenRequestArgs {
  /** The id of the request, not the id of its token. */
  requestId: number | string;
  /** The decision. */
  action: "approve" | "deny";
  /** The reason, shown to the token's owner. */
  reason?: string;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Approves or denies one request to use a fine-grained token. Requires a GitHub App.
 *
 * An operation: it throws in a Pulumi preview.
 */
export function reviewTokenRequest(args: ReviewTokenRequestArgs): Promise<void> {
  return callInProgram(operation("reviewTokenRequest"), args);
}

/** The arguments of {@link reviewTokenRequests}. */
export interface ReviewTokenRequestsArgs {
  /** The ids of the requests. With none, nothing is sent. */
  requestIds: (number | string)[];
  /** The decision. */
  action: "approve" | "deny";
  /** The reason, shown to the token's owner. */
  reason?: string;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Approves or denies many requests to use a fine-grained token. Requires a GitHub App.
 *
 * They are sent in batches of 100, which GitHub processes in the background. If a batch fails, the error says
 * how many went before it.
 *
 * An operation: it throws in a Pulumi preview.
 */
export function reviewTokenRequests(args: ReviewTokenRequestsArgs): Promise<results.TokenReviews> {
  return callInProgram(operation("reviewTokenRequests"), args);
}
