// Written by `npm run generate` from the schemas. Change those, not this file.
import type * as pulumi from "@pulumi/pulumi";
import { callForOutput, callInProgram } from "../../provider/program/call";
import { dataSource } from "../calls";
import type * as results from "./results";

/** The arguments of {@link listExternalGroups}. */
export interface ListExternalGroupsArgs {
  /** Only groups whose name contains this text. */
  displayName?: string;
  /** Only the group that the team with this slug is linked to. */
  team?: string;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The identity provider's groups that an organization can use, or the one that a team is linked to. */
export function listExternalGroups(args?: ListExternalGroupsArgs): Promise<results.ExternalGroupSummary[]> {
  return callInProgram(dataSource("listExternalGroups"), args);
}

/** The arguments of {@link listExternalGroupsOutput}. */
export interface ListExternalGroupsOutputArgs {
  /** Only groups whose name contains this text. */
  displayName?: pulumi.Input<string>;
  /** Only the group that the team with this slug is linked to. */
  team?: pulumi.Input<string>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** Stop after this many items. By default, all are read. */
  limit?: pulumi.Input<number>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The identity provider's groups that an organization can use, or the one that a team is linked to.
 *
 * As {@link listExternalGroups}, with Pulumi inputs and an output.
 */
export function listExternalGroupsOutput(
  args?: ListExternalGroupsOutputArgs,
): pulumi.Output<results.ExternalGroupSummary[]> {
  return callForOutput(dataSource("listExternalGroups"), args);
}

/** The arguments of {@link getExternalGroup}. */
export interface GetExternalGroupArgs {
  /** The group's id. */
  groupId: number | string;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** One external group, with its teams and all its members. `limit` shortens `members`. */
export function getExternalGroup(args: GetExternalGroupArgs): Promise<results.ExternalGroup> {
  return callInProgram(dataSource("getExternalGroup"), args);
}

/** The arguments of {@link getExternalGroupOutput}. */
export interface GetExternalGroupOutputArgs {
  /** The group's id. */
  groupId: pulumi.Input<number | string>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** Stop after this many items. By default, all are read. */
  limit?: pulumi.Input<number>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * One external group, with its teams and all its members. `limit` shortens `members`.
 *
 * As {@link getExternalGroup}, with Pulumi inputs and an output.
 */
export function getExternalGroupOutput(args: GetExternalGroupOutputArgs): pulumi.Output<results.ExternalGroup> {
  return callForOutput(dataSource("getExternalGroup"), args);
}
