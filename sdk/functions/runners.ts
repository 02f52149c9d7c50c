// Written by `npm run generate` from the schemas. Change those, not this file.
import type * as pulumi from "@pulumi/pulumi";
import { callForOutput, callInProgram } from "../../provider/program/call";
import { dataSource, operation } from "../calls";
import type * as results from "./results";

/** The arguments of {@link listRunnerGroups}. */
export interface ListRunnerGroupsArgs {
  /** Only those that this repository may use. */
  visibleToRepository?: string;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The runner groups of an organization, the default group and inherited ones included. */
export function listRunnerGroups(args?: ListRunnerGroupsArgs): Promise<results.RunnerGroupDetails[]> {
  return callInProgram(dataSource("listRunnerGroups"), args);
}

/** The arguments of {@link listRunnerGroupsOutput}. */
export interface ListRunnerGroupsOutputArgs {
  /** Only those that this repository may use. */
  visibleToRepository?: pulumi.Input<string>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** Stop after this many items. By default, all are read. */
  limit?: pulumi.Input<number>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The runner groups of an organization, the default group and inherited ones included.
 *
 * As {@link listRunnerGroups}, with Pulumi inputs and an output.
 */
export function listRunnerGroupsOutput(args?: ListRunnerGroupsOutputArgs): pulumi.Output<results.RunnerGroupDetails[]> {
  return callForOutput(dataSource("listRunnerGroups"), args);
}

/** The arguments of {@link getRunnerGroup}. */
export interface GetRunnerGroupArgs {
  /** The group, from `listRunnerGroups`. */
  runnerGroupId: number | string;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** A runner group. */
export function getRunnerGroup(args: GetRunnerGroupArgs): Promise<results.RunnerGroupDetails> {
  return callInProgram(dataSource("getRunnerGroup"), args);
}

/** The arguments of {@link getRunnerGroupOutput}. */
export interface GetRunnerGroupOutputArgs {
  /** The group, from `listRunnerGroups`. */
  runnerGroupId: pulumi.Input<number | string>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * A runner group.
 *
 * As {@link getRunnerGroup}, with Pulumi inputs and an output.
 */
export function getRunnerGroupOutput(args: GetRunnerGroupOutputArgs): pulumi.Output<results.RunnerGroupDetails> {
  return callForOutput(dataSource("getRunnerGroup"), args);
}

/** The arguments of {@link listRunnerGroupRepositories}. */
export interface ListRunnerGroupRepositoriesArgs {
  /** The group, from `listRunnerGroups`. */
  runnerGroupId: number | string;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The repositories that may use a runner group whose visibility is `selected`. */
export function listRunnerGroupRepositories(
  args: ListRunnerGroupRepositoriesArgs,
): Promise<results.RepositorySummary[]> {
  return callInProgram(dataSource("listRunnerGroupRepositories"), args);
}

/** The arguments of {@link listRunnerGroupRepositoriesOutput}. */
export interface ListRunnerGroupRepositoriesOutputArgs {
  /** The group, from `listRunnerGroups`. */
  runnerGroupId: pulumi.Input<number | string>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** Stop after this many items. By default, all are read. */
  limit?: pulumi.Input<number>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The repositories that may use a runner group whose visibility is `selected`.
 *
 * As {@link listRunnerGroupRepositories}, with Pulumi inputs and an output.
 */
export function listRunnerGroupRepositoriesOutput(
  args: ListRunnerGroupRepositoriesOutputArgs,
): pulumi.Output<results.RepositorySummary[]> {
  return callForOutput(dataSource("listRunnerGroupRepositories"), args);
}

/** The arguments of {@link listRunnerGroupRunners}. */
export interface ListRunnerGroupRunnersArgs {
  /** The group, from `listRunnerGroups`. */
  runnerGroupId: number | string;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The self-hosted runners in a group. */
export function listRunnerGroupRunners(args: ListRunnerGroupRunnersArgs): Promise<results.SelfHostedRunner[]> {
  return callInProgram(dataSource("listRunnerGroupRunners"), args);
}

/** The arguments of {@link listRunnerGroupRunnersOutput}. */
export interface ListRunnerGroupRunnersOutputArgs {
  /** The group, from `listRunnerGroups`. */
  runnerGroupId: pulumi.Input<number | string>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** Stop after this many items. By default, all are read. */
  limit?: pulumi.Input<number>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The self-hosted runners in a group.
 *
 * As {@link listRunnerGroupRunners}, with Pulumi inputs and an output.
 */
export function listRunnerGroupRunnersOutput(
  args: ListRunnerGroupRunnersOutputArgs,
): pulumi.Output<results.SelfHostedRunner[]> {
  return callForOutput(dataSource("listRunnerGroupRunners"), args);
}

/** The arguments of {@link listRunnerGroupHostedRunners}. */
export interface ListRunnerGroupHostedRunnersArgs {
  /** The group, from `listRunnerGroups`. */
  runnerGroupId: number | string;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The GitHub-hosted runners in a group. */
export function listRunnerGroupHostedRunners(
  args: ListRunnerGroupHostedRunnersArgs,
): Promise<results.HostedRunnerDetails[]> {
  return callInProgram(dataSource("listRunnerGroupHostedRunners"), args);
}

/** The arguments of {@link listRunnerGroupHostedRunnersOutput}. */
export interface ListRunnerGroupHostedRunnersOutputArgs {
  /** The group, from `listRunnerGroups`. */
  runnerGroupId: pulumi.Input<number | string>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** Stop after this many items. By default, all are read. */
  limit?: pulumi.Input<number>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The GitHub-hosted runners in a group.
 *
 * As {@link listRunnerGroupHostedRunners}, with Pulumi inputs and an output.
 */
export function listRunnerGroupHostedRunnersOutput(
  args: ListRunnerGroupHostedRunnersOutputArgs,
): pulumi.Output<results.HostedRunnerDetails[]> {
  return callForOutput(dataSource("listRunnerGroupHostedRunners"), args);
}

/** The arguments of {@link listHostedRunners}. */
export interface ListHostedRunnersArgs {
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The GitHub-hosted runners of an organization. */
export function listHostedRunners(args?: ListHostedRunnersArgs): Promise<results.HostedRunnerDetails[]> {
  return callInProgram(dataSource("listHostedRunners"), args);
}

/** The arguments of {@link listHostedRunnersOutput}. */
export interface ListHostedRunnersOutputArgs {
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** Stop after this many items. By default, all are read. */
  limit?: pulumi.Input<number>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The GitHub-hosted runners of an organization.
 *
 * As {@link listHostedRunners}, with Pulumi inputs and an output.
 */
export function listHostedRunnersOutput(
  args?: ListHostedRunnersOutputArgs,
): pulumi.Output<results.HostedRunnerDetails[]> {
  return callForOutput(dataSource("listHostedRunners"), args);
}

/** The arguments of {@link getHostedRunner}. */
export interface GetHostedRunnerArgs {
  /** The runner, from `listHostedRunners`. */
  hostedRunnerId: number | string;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** A hosted runner. */
export function getHostedRunner(args: GetHostedRunnerArgs): Promise<results.HostedRunnerDetails> {
  return callInProgram(dataSource("getHostedRunner"), args);
}

/** The arguments of {@link getHostedRunnerOutput}. */
export interface GetHostedRunnerOutputArgs {
  /** The runner, from `listHostedRunners`. */
  hostedRunnerId: pulumi.Input<number | string>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * A hosted runner.
 *
 * As {@link getHostedRunner}, with Pulumi inputs and an output.
 */
export function getHostedRunnerOutput(args: GetHostedRunnerOutputArgs): pulumi.Output<results.HostedRunnerDetails> {
  return callForOutput(dataSource("getHostedRunner"), args);
}

/** The arguments of {@link listHostedRunnerSizes}. */
export interface ListHostedRunnerSizesArgs {
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The machine sizes that a hosted runner can have. */
export function listHostedRunnerSizes(args?: ListHostedRunnerSizesArgs): Promise<results.HostedRunnerSize[]> {
  return callInProgram(dataSource("listHostedRunnerSizes"), args);
}

/** The arguments of {@link listHostedRunnerSizesOutput}. */
export interface ListHostedRunnerSizesOutputArgs {
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** Stop after this many items. By default, all are read. */
  limit?: pulumi.Input<number>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The machine sizes that a hosted runner can have.
 *
 * As {@link listHostedRunnerSizes}, with Pulumi inputs and an output.
 */
export function listHostedRunnerSizesOutput(
  args?: ListHostedRunnerSizesOutputArgs,
): pulumi.Output<results.HostedRunnerSize[]> {
  return callForOutput(dataSource("listHostedRunnerSizes"), args);
}

/** The arguments of {@link listHostedRunnerPlatforms}. */
export interface ListHostedRunnerPlatformsArgs {
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The platforms of hosted runners, such as `linux-x64`. */
export function listHostedRunnerPlatforms(args?: ListHostedRunnerPlatformsArgs): Promise<string[]> {
  return callInProgram(dataSource("listHostedRunnerPlatforms"), args);
}

/** The arguments of {@link listHostedRunnerPlatformsOutput}. */
export interface ListHostedRunnerPlatformsOutputArgs {
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** Stop after this many items. By default, all are read. */
  limit?: pulumi.Input<number>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The platforms of hosted runners, such as `linux-x64`.
 *
 * As {@link listHostedRunnerPlatforms}, with Pulumi inputs and an output.
 */
export function listHostedRunnerPlatformsOutput(args?: ListHostedRunnerPlatformsOutputArgs): pulumi.Output<string[]> {
  return callForOutput(dataSource("listHostedRunnerPlatforms"), args);
}

/** The arguments of {@link getHostedRunnerLimits}. */
export interface GetHostedRunnerLimitsArgs {
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** How many static public IP addresses the hosted runners of an organization use, and may use. */
export function getHostedRunnerLimits(args?: GetHostedRunnerLimitsArgs): Promise<results.HostedRunnerLimits> {
  return callInProgram(dataSource("getHostedRunnerLimits"), args);
}

/** The arguments of {@link getHostedRunnerLimitsOutput}. */
export interface GetHostedRunnerLimitsOutputArgs {
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * How many static public IP addresses the hosted runners of an organization use, and may use.
 *
 * As {@link getHostedRunnerLimits}, with Pulumi inputs and an output.
 */
export function getHostedRunnerLimitsOutput(
  args?: GetHostedRunnerLimitsOutputArgs,
): pulumi.Output<results.HostedRunnerLimits> {
  return callForOutput(dataSource("getHostedRunnerLimits"), args);
}

/** The arguments of {@link listHostedRunnerImages}. */
export interface ListHostedRunnerImagesArgs {
  /**
   * Who provides them. `github` and `service` mean the same.
   * @default "github"
   */
  source?: "github" | "service" | "partner";
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The images that GitHub or its partners provide for hosted runners. */
export function listHostedRunnerImages(args?: ListHostedRunnerImagesArgs): Promise<results.HostedRunnerImage[]> {
  return callInProgram(dataSource("listHostedRunnerImages"), args);
}

/** The arguments of {@link listHostedRunnerImagesOutput}. */
export interface ListHostedRunnerImagesOutputArgs {
  /**
   * Who provides them. `github` and `service` mean the same.
   * @default "github"
   */
  source?: pulumi.Input<"github" | "service" | "partner">;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The images that GitHub or its partners provide for hosted runners.
 *
 * As {@link listHostedRunnerImages}, with Pulumi inputs and an output.
 */
export function listHostedRunnerImagesOutput(
  args?: ListHostedRunnerImagesOutputArgs,
): pulumi.Output<results.HostedRunnerImage[]> {
  return callForOutput(dataSource("listHostedRunnerImages"), args);
}

/** The arguments of {@link listCustomImages}. */
export interface ListCustomImagesArgs {
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The images that an organization has made for its hosted runners. */
export function listCustomImages(args?: ListCustomImagesArgs): Promise<results.CustomImage[]> {
  return callInProgram(dataSource("listCustomImages"), args);
}

/** The arguments of {@link listCustomImagesOutput}. */
export interface ListCustomImagesOutputArgs {
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** Stop after this many items. By default, all are read. */
  limit?: pulumi.Input<number>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The images that an organization has made for its hosted runners.
 *
 * As {@link listCustomImages}, with Pulumi inputs and an output.
 */
export function listCustomImagesOutput(args?: ListCustomImagesOutputArgs): pulumi.Output<results.CustomImage[]> {
  return callForOutput(dataSource("listCustomImages"), args);
}

/** The arguments of {@link getCustomImage}. */
export interface GetCustomImageArgs {
  /** The image, from `listCustomImages`. */
  imageId: number | string;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** A custom image for hosted runners. */
export function getCustomImage(args: GetCustomImageArgs): Promise<results.CustomImage> {
  return callInProgram(dataSource("getCustomImage"), args);
}

/** The arguments of {@link getCustomImageOutput}. */
export interface GetCustomImageOutputArgs {
  /** The image, from `listCustomImages`. */
  imageId: pulumi.Input<number | string>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * A custom image for hosted runners.
 *
 * As {@link getCustomImage}, with Pulumi inputs and an output.
 */
export function getCustomImageOutput(args: GetCustomImageOutputArgs): pulumi.Output<results.CustomImage> {
  return callForOutput(dataSource("getCustomImage"), args);
}

/** The arguments of {@link listCustomImageVersions}. */
export interface ListCustomImageVersionsArgs {
  /** The image, from `listCustomImages`. */
  imageId: number | string;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The versions of a custom image. */
export function listCustomImageVersions(args: ListCustomImageVersionsArgs): Promise<results.CustomImageVersion[]> {
  return callInProgram(dataSource("listCustomImageVersions"), args);
}

/** The arguments of {@link listCustomImageVersionsOutput}. */
export interface ListCustomImageVersionsOutputArgs {
  /** The image, from `listCustomImages`. */
  imageId: pulumi.Input<number | string>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** Stop after this many items. By default, all are read. */
  limit?: pulumi.Input<number>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The versions of a custom image.
 *
 * As {@link listCustomImageVersions}, with Pulumi inputs and an output.
 */
export function listCustomImageVersionsOutput(
  args: ListCustomImageVersionsOutputArgs,
): pulumi.Output<results.CustomImageVersion[]> {
  return callForOutput(dataSource("listCustomImageVersions"), args);
}

/** The arguments of {@link getCustomImageVersion}. */
export interface GetCustomImageVersionArgs {
  /** The image, from `listCustomImages`. */
  imageId: number | string;
  /** The version, from `listCustomImageVersions`. */
  version: string;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** One version of a custom image. */
export function getCustomImageVersion(args: GetCustomImageVersionArgs): Promise<results.CustomImageVersion> {
  return callInProgram(dataSource("getCustomImageVersion"), args);
}

/** The arguments of {@link getCustomImageVersionOutput}. */
export interface GetCustomImageVersionOutputArgs {
  /** The image, from `listCustomImages`. */
  imageId: pulumi.Input<number | string>;
  /** The version, from `listCustomImageVersions`. */
  version: pulumi.Input<string>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * One version of a custom image.
 *
 * As {@link getCustomImageVersion}, with Pulumi inputs and an output.
 */
export function getCustomImageVersionOutput(
  args: GetCustomImageVersionOutputArgs,
): pulumi.Output<results.CustomImageVersion> {
  return callForOutput(dataSource("getCustomImageVersion"), args);
}

/** The arguments of {@link listRunners}. */
export interface ListRunnersArgs {
  /** Only the runner with this name. */
  name?: string;
  /** The repository. Left out, the call is about the organization. */
  repository?: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The self-hosted runners of an organization or a repository. */
export function listRunners(args?: ListRunnersArgs): Promise<results.SelfHostedRunner[]> {
  return callInProgram(dataSource("listRunners"), args);
}

/** The arguments of {@link listRunnersOutput}. */
export interface ListRunnersOutputArgs {
  /** Only the runner with this name. */
  name?: pulumi.Input<string>;
  /** The repository. Left out, the call is about the organization. */
  repository?: pulumi.Input<string | number>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** Stop after this many items. By default, all are read. */
  limit?: pulumi.Input<number>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The self-hosted runners of an organization or a repository.
 *
 * As {@link listRunners}, with Pulumi inputs and an output.
 */
export function listRunnersOutput(args?: ListRunnersOutputArgs): pulumi.Output<results.SelfHostedRunner[]> {
  return callForOutput(dataSource("listRunners"), args);
}

/** The arguments of {@link getRunner}. */
export interface GetRunnerArgs {
  /** The self-hosted runner, from `listRunners`. */
  runnerId: number | string;
  /** The repository. Left out, the call is about the organization. */
  repository?: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** A self-hosted runner. */
export function getRunner(args: GetRunnerArgs): Promise<results.SelfHostedRunner> {
  return callInProgram(dataSource("getRunner"), args);
}

/** The arguments of {@link getRunnerOutput}. */
export interface GetRunnerOutputArgs {
  /** The self-hosted runner, from `listRunners`. */
  runnerId: pulumi.Input<number | string>;
  /** The repository. Left out, the call is about the organization. */
  repository?: pulumi.Input<string | number>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * A self-hosted runner.
 *
 * As {@link getRunner}, with Pulumi inputs and an output.
 */
export function getRunnerOutput(args: GetRunnerOutputArgs): pulumi.Output<results.SelfHostedRunner> {
  return callForOutput(dataSource("getRunner"), args);
}

/** The arguments of {@link listRunnerLabels}. */
export interface ListRunnerLabelsArgs {
  /** The self-hosted runner, from `listRunners`. */
  runnerId: number | string;
  /** The repository. Left out, the call is about the organization. */
  repository?: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The labels of a self-hosted runner, the read-only ones included. */
export function listRunnerLabels(args: ListRunnerLabelsArgs): Promise<results.RunnerLabel[]> {
  return callInProgram(dataSource("listRunnerLabels"), args);
}

/** The arguments of {@link listRunnerLabelsOutput}. */
export interface ListRunnerLabelsOutputArgs {
  /** The self-hosted runner, from `listRunners`. */
  runnerId: pulumi.Input<number | string>;
  /** The repository. Left out, the call is about the organization. */
  repository?: pulumi.Input<string | number>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** Stop after this many items. By default, all are read. */
  limit?: pulumi.Input<number>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The labels of a self-hosted runner, the read-only ones included.
 *
 * As {@link listRunnerLabels}, with Pulumi inputs and an output.
 */
export function listRunnerLabelsOutput(args: ListRunnerLabelsOutputArgs): pulumi.Output<results.RunnerLabel[]> {
  return callForOutput(dataSource("listRunnerLabels"), args);
}

/** The arguments of {@link listRunnerDownloads}. */
export interface ListRunnerDownloadsArgs {
  /** The repository. Left out, the call is about the organization. */
  repository?: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The downloads of the runner application, for each operating system and architecture. */
export function listRunnerDownloads(args?: ListRunnerDownloadsArgs): Promise<results.RunnerDownload[]> {
  return callInProgram(dataSource("listRunnerDownloads"), args);
}

/** The arguments of {@link listRunnerDownloadsOutput}. */
export interface ListRunnerDownloadsOutputArgs {
  /** The repository. Left out, the call is about the organization. */
  repository?: pulumi.Input<string | number>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The downloads of the runner application, for each operating system and architecture.
 *
 * As {@link listRunnerDownloads}, with Pulumi inputs and an output. The result is a secret, as it holds
 * `tempDownloadToken`.
 */
export function listRunnerDownloadsOutput(
  args?: ListRunnerDownloadsOutputArgs,
): pulumi.Output<results.RunnerDownload[]> {
  return callForOutput(dataSource("listRunnerDownloads"), args, { holdsSecret: true });
}

/** The arguments of {@link deleteCustomImage}. */
export interface DeleteCustomImageArgs {
  /** The image, from `listCustomImages`. */
  imageId: number | string;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Deletes a custom image for hosted runners, with all its versions.
 *
 * An operation: it throws in a Pulumi preview.
 */
export function deleteCustomImage(args: DeleteCustomImageArgs): Promise<void> {
  return callInProgram(operation("deleteCustomImage"), args);
}

/** The arguments of {@link deleteCustomImageVersion}. */
export interface DeleteCustomImageVersionArgs {
  /** The image, from `listCustomImages`. */
  imageId: number | string;
  /** The version, from `listCustomImageVersions`. */
  version: string;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Deletes one version of a custom image.
 *
 * An operation: it throws in a Pulumi preview.
 */
export function deleteCustomImageVersion(args: DeleteCustomImageVersionArgs): Promise<void> {
  return callInProgram(operation("deleteCustomImageVersion"), args);
}

/** The arguments of {@link addRunnerLabels}. */
export interface AddRunnerLabelsArgs {
  /** The self-hosted runner, from `listRunners`. */
  runnerId: number | string;
  /** The labels to add, from 1 to 100. */
  labels: string[];
  /** The repository. Left out, the call is about the organization. */
  repository?: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Adds custom labels to a self-hosted runner. Returns all its labels. If a resource manages them, this is
 * drift.
 *
 * An operation: it throws in a Pulumi preview.
 */
export function addRunnerLabels(args: AddRunnerLabelsArgs): Promise<{
  labels: results.RunnerLabel[];
}> {
  return callInProgram(operation("addRunnerLabels"), args);
}

/** The arguments of {@link removeRunnerLabel}. */
export interface RemoveRunnerLabelArgs {
  /** The self-hosted runner, from `listRunners`. */
  runnerId: number | string;
  /** The label to remove. */
  label: string;
  /** The repository. Left out, the call is about the organization. */
  repository?: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Removes one custom label from a self-hosted runner. Returns all its labels. If a resource manages them, this
 * is drift.
 *
 * An operation: it throws in a Pulumi preview.
 */
export function removeRunnerLabel(args: RemoveRunnerLabelArgs): Promise<{
  labels: results.RunnerLabel[];
}> {
  return callInProgram(operation("removeRunnerLabel"), args);
}

/** The arguments of {@link addActionsEnabledRepository}. */
export interface AddActionsEnabledRepositoryArgs {
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Adds a repository to those that may run workflows.
 *
 * It needs `enabledRepositories` of `OrgActionsPermissions` to be "selected". If a resource declares the whole
 * list, this is drift.
 *
 * An operation: it throws in a Pulumi preview.
 */
export function addActionsEnabledRepository(args: AddActionsEnabledRepositoryArgs): Promise<void> {
  return callInProgram(operation("addActionsEnabledRepository"), args);
}

/** The arguments of {@link removeActionsEnabledRepository}. */
export interface RemoveActionsEnabledRepositoryArgs {
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Takes a repository from those that may run workflows.
 *
 * It needs `enabledRepositories` of `OrgActionsPermissions` to be "selected". If a resource declares the whole
 * list, this is drift.
 *
 * An operation: it throws in a Pulumi preview.
 */
export function removeActionsEnabledRepository(args: RemoveActionsEnabledRepositoryArgs): Promise<void> {
  return callInProgram(operation("removeActionsEnabledRepository"), args);
}

/** The arguments of {@link addSelfHostedRunnerRepository}. */
export interface AddSelfHostedRunnerRepositoryArgs {
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Adds a repository to those that may have self-hosted runners of their own.
 *
 * It needs `enabledRepositories` of `OrgSelfHostedRunnerPolicy` to be "selected". If a resource declares the
 * whole list, this is drift.
 *
 * An operation: it throws in a Pulumi preview.
 */
export function addSelfHostedRunnerRepository(args: AddSelfHostedRunnerRepositoryArgs): Promise<void> {
  return callInProgram(operation("addSelfHostedRunnerRepository"), args);
}

/** The arguments of {@link removeSelfHostedRunnerRepository}. */
export interface RemoveSelfHostedRunnerRepositoryArgs {
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Takes a repository from those that may have self-hosted runners of their own.
 *
 * It needs `enabledRepositories` of `OrgSelfHostedRunnerPolicy` to be "selected". If a resource declares the
 * whole list, this is drift.
 *
 * An operation: it throws in a Pulumi preview.
 */
export function removeSelfHostedRunnerRepository(args: RemoveSelfHostedRunnerRepositoryArgs): Promise<void> {
  return callInProgram(operation("removeSelfHostedRunnerRepository"), args);
}

/** The arguments of {@link addRunnerGroupRepository}. */
export interface AddRunnerGroupRepositoryArgs {
  /** The group, from `listRunnerGroups`. */
  runnerGroupId: number | string;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Adds a repository to those that may use a runner group.
 *
 * It needs the group's `visibility` to be "selected". If a resource declares the whole list, this is drift.
 *
 * An operation: it throws in a Pulumi preview.
 */
export function addRunnerGroupRepository(args: AddRunnerGroupRepositoryArgs): Promise<void> {
  return callInProgram(operation("addRunnerGroupRepository"), args);
}

/** The arguments of {@link removeRunnerGroupRepository}. */
export interface RemoveRunnerGroupRepositoryArgs {
  /** The group, from `listRunnerGroups`. */
  runnerGroupId: number | string;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Takes a repository from those that may use a runner group.
 *
 * It needs the group's `visibility` to be "selected". If a resource declares the whole list, this is drift.
 *
 * An operation: it throws in a Pulumi preview.
 */
export function removeRunnerGroupRepository(args: RemoveRunnerGroupRepositoryArgs): Promise<void> {
  return callInProgram(operation("removeRunnerGroupRepository"), args);
}

/** The arguments of {@link addRunnerGroupRunner}. */
export interface AddRunnerGroupRunnerArgs {
  /** The group, from `listRunnerGroups`. */
  runnerGroupId: number | string;
  /** The self-hosted runner, from `listRunners`. */
  runnerId: number | string;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Moves a self-hosted runner into a group.
 *
 * If a resource declares the whole list, this is drift.
 *
 * An operation: it throws in a Pulumi preview.
 */
export function addRunnerGroupRunner(args: AddRunnerGroupRunnerArgs): Promise<void> {
  return callInProgram(operation("addRunnerGroupRunner"), args);
}

/** The arguments of {@link removeRunnerGroupRunner}. */
export interface RemoveRunnerGroupRunnerArgs {
  /** The group, from `listRunnerGroups`. */
  runnerGroupId: number | string;
  /** The self-hosted runner, from `listRunners`. */
  runnerId: number | string;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Moves a self-hosted runner from its group to the default group, which more repositories may reach.
 *
 * If a resource declares the whole list, this is drift.
 *
 * An operation: it throws in a Pulumi preview.
 */
export function removeRunnerGroupRunner(args: RemoveRunnerGroupRunnerArgs): Promise<void> {
  return callInProgram(operation("removeRunnerGroupRunner"), args);
}

/** The arguments of {@link createRunnerRegistrationToken}. */
export interface CreateRunnerRegistrationTokenArgs {
  /** The repository. Left out, the call is about the organization. */
  repository?: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Creates a token with which machines can register as self-hosted runners, for one hour.
 *
 * An operation: it throws in a Pulumi preview.
 */
export function createRunnerRegistrationToken(args?: CreateRunnerRegistrationTokenArgs): Promise<results.RunnerToken> {
  return callInProgram(operation("createRunnerRegistrationToken"), args);
}

/** The arguments of {@link createRunnerRegistrationTokenOutput}. */
export interface CreateRunnerRegistrationTokenOutputArgs {
  /** The repository. Left out, the call is about the organization. */
  repository?: pulumi.Input<string | number>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * Creates a token with which machines can register as self-hosted runners, for one hour.
 *
 * An operation: it throws in a Pulumi preview.
 *
 * As {@link createRunnerRegistrationToken}, with Pulumi inputs and an output. The result is a secret, as it
 * holds `token`.
 */
export function createRunnerRegistrationTokenOutput(
  args?: CreateRunnerRegistrationTokenOutputArgs,
): pulumi.Output<results.RunnerToken> {
  return callForOutput(operation("createRunnerRegistrationToken"), args, { holdsSecret: true });
}

/** The arguments of {@link createRunnerRemovalToken}. */
export interface CreateRunnerRemovalTokenArgs {
  /** The repository. Left out, the call is about the organization. */
  repository?: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Creates a token with which self-hosted runners can remove themselves, for one hour.
 *
 * An operation: it throws in a Pulumi preview.
 */
export function createRunnerRemovalToken(args?: CreateRunnerRemovalTokenArgs): Promise<results.RunnerToken> {
  return callInProgram(operation("createRunnerRemovalToken"), args);
}

/** The arguments of {@link createRunnerRemovalTokenOutput}. */
export interface CreateRunnerRemovalTokenOutputArgs {
  /** The repository. Left out, the call is about the organization. */
  repository?: pulumi.Input<string | number>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * Creates a token with which self-hosted runners can remove themselves, for one hour.
 *
 * An operation: it throws in a Pulumi preview.
 *
 * As {@link createRunnerRemovalToken}, with Pulumi inputs and an output. The result is a secret, as it holds
 * `token`.
 */
export function createRunnerRemovalTokenOutput(
  args?: CreateRunnerRemovalTokenOutputArgs,
): pulumi.Output<results.RunnerToken> {
  return callForOutput(operation("createRunnerRemovalToken"), args, { holdsSecret: true });
}

/** The arguments of {@link createRunnerJitConfig}. */
export interface CreateRunnerJitConfigArgs {
  /** A name that no other runner has. */
  name: string;
  /** Its labels, from 1 to 100. */
  labels: string[];
  /**
   * Its group. 1 is the default group.
   * @default 1
   */
  runnerGroupId?: number | string;
  /**
   * Where it runs the job, relative to its own folder.
   * @default "_work"
   */
  workFolder?: string;
  /** The repository. Left out, the call is about the organization. */
  repository?: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Registers a runner for one job, and returns the just-in-time configuration that starts it.
 *
 * GitHub shows a configuration once. If it is lost, remove the runner with `deleteRunner` and ask again.
 *
 * An operation: it throws in a Pulumi preview.
 */
export function createRunnerJitConfig(args: CreateRunnerJitConfigArgs): Promise<results.RunnerJitConfig> {
  return callInProgram(operation("createRunnerJitConfig"), args);
}

/** The arguments of {@link createRunnerJitConfigOutput}. */
export interface CreateRunnerJitConfigOutputArgs {
  /** A name that no other runner has. */
  name: pulumi.Input<string>;
  /** Its labels, from 1 to 100. */
  labels: pulumi.Input<pulumi.Input<string>[]>;
  /**
   * Its group. 1 is the default group.
   * @default 1
   */
  runnerGroupId?: pulumi.Input<number | string>;
  /**
   * Where it runs the job, relative to its own folder.
   * @default "_work"
   */
  workFolder?: pulumi.Input<string>;
  /** The repository. Left out, the call is about the organization. */
  repository?: pulumi.Input<string | number>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * Registers a runner for one job, and returns the just-in-time configuration that starts it.
 *
 * GitHub shows a configuration once. If it is lost, remove the runner with `deleteRunner` and ask again.
 *
 * An operation: it throws in a Pulumi preview.
 *
 * As {@link createRunnerJitConfig}, with Pulumi inputs and an output. The result is a secret, as it holds
 * `encodedJitConfig`.
 */
export function createRunnerJitConfigOutput(
  args: CreateRunnerJitConfigOutputArgs,
): pulumi.Output<results.RunnerJitConfig> {
  return callForOutput(operation("createRunnerJitConfig"), args, { holdsSecret: true });
}

/** The arguments of {@link deleteRunner}. */
export interface DeleteRunnerArgs {
  /** The self-hosted runner, from `listRunners`. */
  runnerId: number | string;
  /** The repository. Left out, the call is about the organization. */
  repository?: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Removes a self-hosted runner, whether or not its machine still exists.
 *
 * An operation: it throws in a Pulumi preview.
 */
export function deleteRunner(args: DeleteRunnerArgs): Promise<void> {
  return callInProgram(operation("deleteRunner"), args);
}
