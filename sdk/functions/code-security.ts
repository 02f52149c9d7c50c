// Written by `npm run generate` from the schemas. Change those, not this file.
import type * as pulumi from "@pulumi/pulumi";
import { callForOutput, callInProgram } from "../../provider/program/call";
import { dataSource } from "../calls";
import type * as results from "./results";

/** The arguments of {@link listCodeSecurityConfigurations}. */
export interface ListCodeSecurityConfigurationsArgs {
  /** The slug of an enterprise, in place of `org`. Requires a classic personal access token. */
  enterprise?: string;
  /** `global` lists only an organization's built-in ones. */
  targetType?: "all" | "global";
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The code security configurations that an organization or an enterprise can use, built-in ones included. */
export function listCodeSecurityConfigurations(
  args?: ListCodeSecurityConfigurationsArgs,
): Promise<results.SecurityConfiguration[]> {
  return callInProgram(dataSource("listCodeSecurityConfigurations"), args);
}

/** The arguments of {@link listCodeSecurityConfigurationsOutput}. */
export interface ListCodeSecurityConfigurationsOutputArgs {
  /** The slug of an enterprise, in place of `org`. Requires a classic personal access token. */
  enterprise?: pulumi.Input<string>;
  /** `global` lists only an organization's built-in ones. */
  targetType?: pulumi.Input<"all" | "global">;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** Stop after this many items. By default, all are read. */
  limit?: pulumi.Input<number>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The code security configurations that an organization or an enterprise can use, built-in ones included.
 *
 * As {@link listCodeSecurityConfigurations}, with Pulumi inputs and an output.
 */
export function listCodeSecurityConfigurationsOutput(
  args?: ListCodeSecurityConfigurationsOutputArgs,
): pulumi.Output<results.SecurityConfiguration[]> {
  return callForOutput(dataSource("listCodeSecurityConfigurations"), args);
}

/** The arguments of {@link getCodeSecurityConfiguration}. */
export interface GetCodeSecurityConfigurationArgs {
  /** The slug of an enterprise, in place of `org`. Requires a classic personal access token. */
  enterprise?: string;
  /** The configuration's id. */
  configurationId: number | string;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** One code security configuration. */
export function getCodeSecurityConfiguration(
  args: GetCodeSecurityConfigurationArgs,
): Promise<results.SecurityConfiguration> {
  return callInProgram(dataSource("getCodeSecurityConfiguration"), args);
}

/** The arguments of {@link getCodeSecurityConfigurationOutput}. */
export interface GetCodeSecurityConfigurationOutputArgs {
  /** The slug of an enterprise, in place of `org`. Requires a classic personal access token. */
  enterprise?: pulumi.Input<string>;
  /** The configuration's id. */
  configurationId: pulumi.Input<number | string>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * One code security configuration.
 *
 * As {@link getCodeSecurityConfiguration}, with Pulumi inputs and an output.
 */
export function getCodeSecurityConfigurationOutput(
  args: GetCodeSecurityConfigurationOutputArgs,
): pulumi.Output<results.SecurityConfiguration> {
  return callForOutput(dataSource("getCodeSecurityConfiguration"), args);
}

/** The arguments of {@link listCodeSecurityDefaults}. */
export interface ListCodeSecurityDefaultsArgs {
  /** The slug of an enterprise, in place of `org`. Requires a classic personal access token. */
  enterprise?: string;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The code security configurations that new repositories get. */
export function listCodeSecurityDefaults(args?: ListCodeSecurityDefaultsArgs): Promise<results.SecurityDefault[]> {
  return callInProgram(dataSource("listCodeSecurityDefaults"), args);
}

/** The arguments of {@link listCodeSecurityDefaultsOutput}. */
export interface ListCodeSecurityDefaultsOutputArgs {
  /** The slug of an enterprise, in place of `org`. Requires a classic personal access token. */
  enterprise?: pulumi.Input<string>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The code security configurations that new repositories get.
 *
 * As {@link listCodeSecurityDefaults}, with Pulumi inputs and an output.
 */
export function listCodeSecurityDefaultsOutput(
  args?: ListCodeSecurityDefaultsOutputArgs,
): pulumi.Output<results.SecurityDefault[]> {
  return callForOutput(dataSource("listCodeSecurityDefaults"), args);
}

/** The arguments of {@link listCodeSecurityRepositories}. */
export interface ListCodeSecurityRepositoriesArgs {
  /** The slug of an enterprise, in place of `org`. Requires a classic personal access token. */
  enterprise?: string;
  /** The configuration's id. */
  configurationId: number | string;
  /** Only repositories with these statuses. By default all are listed, including failed and detached ones. */
  status?: (
    "attached" | "attaching" | "detached" | "removed" | "enforced" | "failed" | "updating" | "removed_by_enterprise"
  )[];
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The repositories of a code security configuration, each with the status of its attachment. */
export function listCodeSecurityRepositories(
  args: ListCodeSecurityRepositoriesArgs,
): Promise<results.SecuredRepository[]> {
  return callInProgram(dataSource("listCodeSecurityRepositories"), args);
}

/** The arguments of {@link listCodeSecurityRepositoriesOutput}. */
export interface ListCodeSecurityRepositoriesOutputArgs {
  /** The slug of an enterprise, in place of `org`. Requires a classic personal access token. */
  enterprise?: pulumi.Input<string>;
  /** The configuration's id. */
  configurationId: pulumi.Input<number | string>;
  /** Only repositories with these statuses. By default all are listed, including failed and detached ones. */
  status?: pulumi.Input<
    pulumi.Input<
      "attached" | "attaching" | "detached" | "removed" | "enforced" | "failed" | "updating" | "removed_by_enterprise"
    >[]
  >;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** Stop after this many items. By default, all are read. */
  limit?: pulumi.Input<number>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The repositories of a code security configuration, each with the status of its attachment.
 *
 * As {@link listCodeSecurityRepositories}, with Pulumi inputs and an output.
 */
export function listCodeSecurityRepositoriesOutput(
  args: ListCodeSecurityRepositoriesOutputArgs,
): pulumi.Output<results.SecuredRepository[]> {
  return callForOutput(dataSource("listCodeSecurityRepositories"), args);
}
