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

/** The arguments of {@link listTeams}. */
export interface ListTeamsArgs {
  /** Only the teams directly below the one with this name, slug or id. */
  parent?: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The teams of an organization. Only owners, Apps and its own members see a secret team. */
export function listTeams(args?: ListTeamsArgs): Promise<results.OrgTeam[]> {
  return callInProgram(dataSource("listTeams"), args);
}

/** The arguments of {@link listTeamsOutput}. */
export interface ListTeamsOutputArgs {
  /** Only the teams directly below the one with this name, slug or id. */
  parent?: pulumi.Input<string | number>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** Stop after this many items. By default, all are read. */
  limit?: pulumi.Input<number>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The teams of an organization. Only owners, Apps and its own members see a secret team.
 *
 * As {@link listTeams}, with Pulumi inputs and an output.
 */
export function listTeamsOutput(args?: ListTeamsOutputArgs): pulumi.Output<results.OrgTeam[]> {
  return callForOutput(dataSource("listTeams"), args);
}

/** The arguments of {@link getTeam}. */
export interface GetTeamArgs {
  /** Its name, slug or id. */
  team: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** One team, with the number of its members and repositories. */
export function getTeam(args: GetTeamArgs): Promise<results.OrgTeamDetails> {
  return callInProgram(dataSource("getTeam"), args);
}

/** The arguments of {@link getTeamOutput}. */
export interface GetTeamOutputArgs {
  /** Its name, slug or id. */
  team: pulumi.Input<string | number>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * One team, with the number of its members and repositories.
 *
 * As {@link getTeam}, with Pulumi inputs and an output.
 */
export function getTeamOutput(args: GetTeamOutputArgs): pulumi.Output<results.OrgTeamDetails> {
  return callForOutput(dataSource("getTeam"), args);
}
