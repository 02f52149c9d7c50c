// Written by `npm run generate` from the schemas. Change those, not this file.
import type * as pulumi from "@pulumi/pulumi";
import { callForOutput, callInProgram } from "../../provider/program/call";
import { dataSource, operation } from "../calls";
import type * as results from "./results";

/** The arguments of {@link listPublicEvents}. */
export interface ListPublicEventsArgs {
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * All public events on GitHub.
 *
 * Newest first: at most 300 events, from the last 30 days. An event can take six hours to appear.
 */
export function listPublicEvents(args?: ListPublicEventsArgs): Promise<results.ActivityEvent[]> {
  return callInProgram(dataSource("listPublicEvents"), args);
}

/** The arguments of {@link listPublicEventsOutput}. */
export interface ListPublicEventsOutputArgs {
  /** Stop after this many items. By default, all are read. */
  limit?: pulumi.Input<number>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * All public events on GitHub.
 *
 * Newest first: at most 300 events, from the last 30 days. An event can take six hours to appear.
 *
 * As {@link listPublicEvents}, with Pulumi inputs and an output.
 */
export function listPublicEventsOutput(args?: ListPublicEventsOutputArgs): pulumi.Output<results.ActivityEvent[]> {
  return callForOutput(dataSource("listPublicEvents"), args);
}

/** The arguments of {@link listNetworkEvents}. */
export interface ListNetworkEventsArgs {
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * The public events of a repository and its forks.
 *
 * Newest first: at most 300 events, from the last 30 days. An event can take six hours to appear.
 */
export function listNetworkEvents(args: ListNetworkEventsArgs): Promise<results.ActivityEvent[]> {
  return callInProgram(dataSource("listNetworkEvents"), args);
}

/** The arguments of {@link listNetworkEventsOutput}. */
export interface ListNetworkEventsOutputArgs {
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: pulumi.Input<string | number>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** Stop after this many items. By default, all are read. */
  limit?: pulumi.Input<number>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The public events of a repository and its forks.
 *
 * Newest first: at most 300 events, from the last 30 days. An event can take six hours to appear.
 *
 * As {@link listNetworkEvents}, with Pulumi inputs and an output.
 */
export function listNetworkEventsOutput(args: ListNetworkEventsOutputArgs): pulumi.Output<results.ActivityEvent[]> {
  return callForOutput(dataSource("listNetworkEvents"), args);
}

/** The arguments of {@link listOrgEvents}. */
export interface ListOrgEventsArgs {
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * The public events of an organization.
 *
 * Newest first: at most 300 events, from the last 30 days. An event can take six hours to appear.
 */
export function listOrgEvents(args?: ListOrgEventsArgs): Promise<results.ActivityEvent[]> {
  return callInProgram(dataSource("listOrgEvents"), args);
}

/** The arguments of {@link listOrgEventsOutput}. */
export interface ListOrgEventsOutputArgs {
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** Stop after this many items. By default, all are read. */
  limit?: pulumi.Input<number>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The public events of an organization.
 *
 * Newest first: at most 300 events, from the last 30 days. An event can take six hours to appear.
 *
 * As {@link listOrgEvents}, with Pulumi inputs and an output.
 */
export function listOrgEventsOutput(args?: ListOrgEventsOutputArgs): pulumi.Output<results.ActivityEvent[]> {
  return callForOutput(dataSource("listOrgEvents"), args);
}

/** The arguments of {@link listRepoEvents}. */
export interface ListRepoEventsArgs {
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * The events of a repository, which may be private.
 *
 * Newest first: at most 300 events, from the last 30 days. An event can take six hours to appear.
 */
export function listRepoEvents(args: ListRepoEventsArgs): Promise<results.ActivityEvent[]> {
  return callInProgram(dataSource("listRepoEvents"), args);
}

/** The arguments of {@link listRepoEventsOutput}. */
export interface ListRepoEventsOutputArgs {
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: pulumi.Input<string | number>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** Stop after this many items. By default, all are read. */
  limit?: pulumi.Input<number>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The events of a repository, which may be private.
 *
 * Newest first: at most 300 events, from the last 30 days. An event can take six hours to appear.
 *
 * As {@link listRepoEvents}, with Pulumi inputs and an output.
 */
export function listRepoEventsOutput(args: ListRepoEventsOutputArgs): pulumi.Output<results.ActivityEvent[]> {
  return callForOutput(dataSource("listRepoEvents"), args);
}

/** The arguments of {@link listNotifications}. */
export interface ListNotificationsArgs {
  /** Include notifications that are already read. */
  all?: boolean;
  /** Only those in which the user takes part or is mentioned. */
  participating?: boolean;
  /** Only those updated after this time. */
  since?: string;
  /** Only those updated before this time. */
  before?: string;
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The notifications of the token's user, newest first. */
export function listNotifications(args?: ListNotificationsArgs): Promise<results.NotificationThread[]> {
  return callInProgram(dataSource("listNotifications"), args);
}

/** The arguments of {@link listNotificationsOutput}. */
export interface ListNotificationsOutputArgs {
  /** Include notifications that are already read. */
  all?: pulumi.Input<boolean>;
  /** Only those in which the user takes part or is mentioned. */
  participating?: pulumi.Input<boolean>;
  /** Only those updated after this time. */
  since?: pulumi.Input<string>;
  /** Only those updated before this time. */
  before?: pulumi.Input<string>;
  /** Stop after this many items. By default, all are read. */
  limit?: pulumi.Input<number>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The notifications of the token's user, newest first.
 *
 * As {@link listNotifications}, with Pulumi inputs and an output.
 */
export function listNotificationsOutput(
  args?: ListNotificationsOutputArgs,
): pulumi.Output<results.NotificationThread[]> {
  return callForOutput(dataSource("listNotifications"), args);
}

/** The arguments of {@link getNotificationThread}. */
export interface GetNotificationThreadArgs {
  /** The `id` of a listed notification. */
  threadId: number | string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** One notification of the token's user. */
export function getNotificationThread(args: GetNotificationThreadArgs): Promise<results.NotificationThread> {
  return callInProgram(dataSource("getNotificationThread"), args);
}

/** The arguments of {@link getNotificationThreadOutput}. */
export interface GetNotificationThreadOutputArgs {
  /** The `id` of a listed notification. */
  threadId: pulumi.Input<number | string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * One notification of the token's user.
 *
 * As {@link getNotificationThread}, with Pulumi inputs and an output.
 */
export function getNotificationThreadOutput(
  args: GetNotificationThreadOutputArgs,
): pulumi.Output<results.NotificationThread> {
  return callForOutput(dataSource("getNotificationThread"), args);
}

/** The arguments of {@link searchCode}. */
export interface SearchCodeArgs {
  /** Keywords, of up to 256 characters, with qualifiers and up to five of AND, OR and NOT. */
  q: string;
  /** By default, the best match comes first. */
  sort?: "indexed";
  /** The direction of `sort`. Defaults to `desc`. */
  order?: "asc" | "desc";
  /**
   * Add the fragments of text that match.
   * @default false
   */
  textMatches?: boolean;
  /**
   * Stop after this many matches. Each 100 matches cost one request.
   * @default 1000
   */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Files that match a query. Only default branches and files under 384 KB are searched.
 *
 * It searches everything that the credential can see: narrow it with `org:` or `repo:`. No match proves nothing
 * if `incompleteResults` is true. Searches have a separate rate limit, which does not delay other requests.
 */
export function searchCode(args: SearchCodeArgs): Promise<results.CodeSearch> {
  return callInProgram(dataSource("searchCode"), args);
}

/** The arguments of {@link searchCodeOutput}. */
export interface SearchCodeOutputArgs {
  /** Keywords, of up to 256 characters, with qualifiers and up to five of AND, OR and NOT. */
  q: pulumi.Input<string>;
  /** By default, the best match comes first. */
  sort?: pulumi.Input<"indexed">;
  /** The direction of `sort`. Defaults to `desc`. */
  order?: pulumi.Input<"asc" | "desc">;
  /**
   * Add the fragments of text that match.
   * @default false
   */
  textMatches?: pulumi.Input<boolean>;
  /**
   * Stop after this many matches. Each 100 matches cost one request.
   * @default 1000
   */
  limit?: pulumi.Input<number>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * Files that match a query. Only default branches and files under 384 KB are searched.
 *
 * It searches everything that the credential can see: narrow it with `org:` or `repo:`. No match proves nothing
 * if `incompleteResults` is true. Searches have a separate rate limit, which does not delay other requests.
 *
 * As {@link searchCode}, with Pulumi inputs and an output.
 */
export function searchCodeOutput(args: SearchCodeOutputArgs): pulumi.Output<results.CodeSearch> {
  return callForOutput(dataSource("searchCode"), args);
}

/** The arguments of {@link searchIssues}. */
export interface SearchIssuesArgs {
  /** Keywords, of up to 256 characters, with qualifiers and up to five of AND, OR and NOT. */
  q: string;
  /** By default, the best match comes first. */
  sort?:
    | "created"
    | "updated"
    | "comments"
    | "interactions"
    | "reactions"
    | "reactions-+1"
    | "reactions--1"
    | "reactions-smile"
    | "reactions-thinking_face"
    | "reactions-heart"
    | "reactions-tada";
  /** The direction of `sort`. Defaults to `desc`. */
  order?: "asc" | "desc";
  /**
   * Add the fragments of text that match.
   * @default false
   */
  textMatches?: boolean;
  /**
   * Stop after this many matches. Each 100 matches cost one request.
   * @default 1000
   */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Issues and pull requests that match a query.
 *
 * It searches everything that the credential can see: narrow it with `org:` or `repo:`. No match proves nothing
 * if `incompleteResults` is true. Searches have a separate rate limit, which does not delay other requests.
 */
export function searchIssues(args: SearchIssuesArgs): Promise<results.IssueSearch> {
  return callInProgram(dataSource("searchIssues"), args);
}

/** The arguments of {@link searchIssuesOutput}. */
export interface SearchIssuesOutputArgs {
  /** Keywords, of up to 256 characters, with qualifiers and up to five of AND, OR and NOT. */
  q: pulumi.Input<string>;
  /** By default, the best match comes first. */
  sort?: pulumi.Input<
    | "created"
    | "updated"
    | "comments"
    | "interactions"
    | "reactions"
    | "reactions-+1"
    | "reactions--1"
    | "reactions-smile"
    | "reactions-thinking_face"
    | "reactions-heart"
    | "reactions-tada"
  >;
  /** The direction of `sort`. Defaults to `desc`. */
  order?: pulumi.Input<"asc" | "desc">;
  /**
   * Add the fragments of text that match.
   * @default false
   */
  textMatches?: pulumi.Input<boolean>;
  /**
   * Stop after this many matches. Each 100 matches cost one request.
   * @default 1000
   */
  limit?: pulumi.Input<number>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * Issues and pull requests that match a query.
 *
 * It searches everything that the credential can see: narrow it with `org:` or `repo:`. No match proves nothing
 * if `incompleteResults` is true. Searches have a separate rate limit, which does not delay other requests.
 *
 * As {@link searchIssues}, with Pulumi inputs and an output.
 */
export function searchIssuesOutput(args: SearchIssuesOutputArgs): pulumi.Output<results.IssueSearch> {
  return callForOutput(dataSource("searchIssues"), args);
}

/** The arguments of {@link markNotificationsRead}. */
export interface MarkNotificationsReadArgs {
  /** Those updated after this time stay unread. Defaults to now. */
  lastReadAt?: string;
  /** The state to give them. Defaults to read. */
  read?: boolean;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Marks the notifications of the token's user as read.
 *
 * An operation: it throws in a Pulumi preview.
 */
export function markNotificationsRead(args?: MarkNotificationsReadArgs): Promise<results.NotificationMarking> {
  return callInProgram(operation("markNotificationsRead"), args);
}
