// Written by `npm run generate` from the schemas. Change those, not this file.
import type * as pulumi from "@pulumi/pulumi";
import { callForOutput, callInProgram } from "../../provider/program/call";
import { dataSource } from "../calls";
import type * as results from "./results";

/** The arguments of {@link getLicense}. */
export interface GetLicenseArgs {
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The GitHub Enterprise Server license: its seats and expiry date. Requires a site administrator. */
export function getLicense(args?: GetLicenseArgs): Promise<results.License> {
  return callInProgram(dataSource("getLicense"), args);
}

/** The arguments of {@link getLicenseOutput}. */
export interface GetLicenseOutputArgs {
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The GitHub Enterprise Server license: its seats and expiry date. Requires a site administrator.
 *
 * As {@link getLicense}, with Pulumi inputs and an output.
 */
export function getLicenseOutput(args?: GetLicenseOutputArgs): pulumi.Output<results.License> {
  return callForOutput(dataSource("getLicense"), args);
}

/** The arguments of {@link getSecurityCommitters}. */
export interface GetSecurityCommittersArgs {
  /** The slug of the enterprise. */
  enterprise: string;
  /** Required if Code Security and Secret Protection are licensed separately, and rejected otherwise. */
  advancedSecurityProduct?: "code_security" | "secret_protection";
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * The active committers who use an enterprise's Advanced Security licenses, by repository.
 *
 * A person counts once in the total, however many repositories they push to. `limit` shortens `repositories`,
 * and leaves the totals.
 */
export function getSecurityCommitters(args: GetSecurityCommittersArgs): Promise<results.SecurityCommitters> {
  return callInProgram(dataSource("getSecurityCommitters"), args);
}

/** The arguments of {@link getSecurityCommittersOutput}. */
export interface GetSecurityCommittersOutputArgs {
  /** The slug of the enterprise. */
  enterprise: pulumi.Input<string>;
  /** Required if Code Security and Secret Protection are licensed separately, and rejected otherwise. */
  advancedSecurityProduct?: pulumi.Input<"code_security" | "secret_protection">;
  /** Stop after this many items. By default, all are read. */
  limit?: pulumi.Input<number>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The active committers who use an enterprise's Advanced Security licenses, by repository.
 *
 * A person counts once in the total, however many repositories they push to. `limit` shortens `repositories`,
 * and leaves the totals.
 *
 * As {@link getSecurityCommitters}, with Pulumi inputs and an output.
 */
export function getSecurityCommittersOutput(
  args: GetSecurityCommittersOutputArgs,
): pulumi.Output<results.SecurityCommitters> {
  return callForOutput(dataSource("getSecurityCommitters"), args);
}

/** The arguments of {@link listManageSshKeys}. */
export interface ListManageSshKeysArgs {
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * The SSH keys that give administrative access to a GitHub Enterprise Server instance, as the answering node
 * has them.
 */
export function listManageSshKeys(args?: ListManageSshKeysArgs): Promise<results.AuthorizedSshKey[]> {
  return callInProgram(dataSource("listManageSshKeys"), args);
}

/** The arguments of {@link listManageSshKeysOutput}. */
export interface ListManageSshKeysOutputArgs {
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The SSH keys that give administrative access to a GitHub Enterprise Server instance, as the answering node
 * has them.
 *
 * As {@link listManageSshKeys}, with Pulumi inputs and an output.
 */
export function listManageSshKeysOutput(args?: ListManageSshKeysOutputArgs): pulumi.Output<results.AuthorizedSshKey[]> {
  return callForOutput(dataSource("listManageSshKeys"), args);
}

/** The arguments of {@link getSystemRequirements}. */
export interface GetSystemRequirementsArgs {
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Whether each node of a GitHub Enterprise Server instance meets the requirements of its roles. The call can
 * take several seconds.
 */
export function getSystemRequirements(args?: GetSystemRequirementsArgs): Promise<results.SystemRequirements> {
  return callInProgram(dataSource("getSystemRequirements"), args);
}

/** The arguments of {@link getSystemRequirementsOutput}. */
export interface GetSystemRequirementsOutputArgs {
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * Whether each node of a GitHub Enterprise Server instance meets the requirements of its roles. The call can
 * take several seconds.
 *
 * As {@link getSystemRequirements}, with Pulumi inputs and an output.
 */
export function getSystemRequirementsOutput(
  args?: GetSystemRequirementsOutputArgs,
): pulumi.Output<results.SystemRequirements> {
  return callForOutput(dataSource("getSystemRequirements"), args);
}

/** The arguments of {@link getClusterStatus}. */
export interface GetClusterStatusArgs {
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * The health of every service on every node of a GitHub Enterprise Server instance. The call can take several
 * seconds.
 */
export function getClusterStatus(args?: GetClusterStatusArgs): Promise<results.ClusterStatus> {
  return callInProgram(dataSource("getClusterStatus"), args);
}

/** The arguments of {@link getClusterStatusOutput}. */
export interface GetClusterStatusOutputArgs {
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The health of every service on every node of a GitHub Enterprise Server instance. The call can take several
 * seconds.
 *
 * As {@link getClusterStatus}, with Pulumi inputs and an output.
 */
export function getClusterStatusOutput(args?: GetClusterStatusOutputArgs): pulumi.Output<results.ClusterStatus> {
  return callForOutput(dataSource("getClusterStatus"), args);
}

/** The arguments of {@link getClusterNodes}. */
export interface GetClusterNodesArgs {
  /** Only the nodes with these ids. */
  uuid?: string[];
  /** Only nodes with one of these roles, such as `WebServer`. */
  clusterRoles?: string[];
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The topology of a GitHub Enterprise Server instance, and its nodes with their roles. */
export function getClusterNodes(args?: GetClusterNodesArgs): Promise<results.ClusterNodes> {
  return callInProgram(dataSource("getClusterNodes"), args);
}

/** The arguments of {@link getClusterNodesOutput}. */
export interface GetClusterNodesOutputArgs {
  /** Only the nodes with these ids. */
  uuid?: pulumi.Input<pulumi.Input<string>[]>;
  /** Only nodes with one of these roles, such as `WebServer`. */
  clusterRoles?: pulumi.Input<pulumi.Input<string>[]>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The topology of a GitHub Enterprise Server instance, and its nodes with their roles.
 *
 * As {@link getClusterNodes}, with Pulumi inputs and an output.
 */
export function getClusterNodesOutput(args?: GetClusterNodesOutputArgs): pulumi.Output<results.ClusterNodes> {
  return callForOutput(dataSource("getClusterNodes"), args);
}

/** The arguments of {@link getConfigRun}. */
export interface GetConfigRunArgs {
  /** The run. By default, the latest. */
  runId?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The status of a configuration run on GitHub Enterprise Server, overall and by node. */
export function getConfigRun(args?: GetConfigRunArgs): Promise<results.ConfigRunStatus> {
  return callInProgram(dataSource("getConfigRun"), args);
}

/** The arguments of {@link getConfigRunOutput}. */
export interface GetConfigRunOutputArgs {
  /** The run. By default, the latest. */
  runId?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The status of a configuration run on GitHub Enterprise Server, overall and by node.
 *
 * As {@link getConfigRun}, with Pulumi inputs and an output.
 */
export function getConfigRunOutput(args?: GetConfigRunOutputArgs): pulumi.Output<results.ConfigRunStatus> {
  return callForOutput(dataSource("getConfigRun"), args);
}

/** The arguments of {@link getRateLimit}. */
export interface GetRateLimitArgs {
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * The credential's rate limit in each category. This call does not count against it.
 *
 * Every Pulumi output has a `resources` of its own, so reach this one through `apply`.
 */
export function getRateLimit(args?: GetRateLimitArgs): Promise<results.RateLimit> {
  return callInProgram(dataSource("getRateLimit"), args);
}

/** The arguments of {@link getRateLimitOutput}. */
export interface GetRateLimitOutputArgs {
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The credential's rate limit in each category. This call does not count against it.
 *
 * Every Pulumi output has a `resources` of its own, so reach this one through `apply`.
 *
 * As {@link getRateLimit}, with Pulumi inputs and an output.
 */
export function getRateLimitOutput(args?: GetRateLimitOutputArgs): pulumi.Output<results.RateLimit> {
  return callForOutput(dataSource("getRateLimit"), args);
}
