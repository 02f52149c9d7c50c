// Written by `npm run generate` from the schemas. Change those, not this file.
import type * as pulumi from "@pulumi/pulumi";
import { callForOutput, callInProgram } from "../../provider/program/call";
import { dataSource, operation } from "../calls";
import type * as results from "./results";

/** The arguments of {@link listArtifacts}. */
export interface ListArtifactsArgs {
  /** Only the artifacts of this run. */
  runId?: number | string;
  /** Only artifacts with exactly this name. */
  name?: string;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The artifacts of a repository or of one run. */
export function listArtifacts(args: ListArtifactsArgs): Promise<results.Artifact[]> {
  return callInProgram(dataSource("listArtifacts"), args);
}

/** The arguments of {@link listArtifactsOutput}. */
export interface ListArtifactsOutputArgs {
  /** Only the artifacts of this run. */
  runId?: pulumi.Input<number | string>;
  /** Only artifacts with exactly this name. */
  name?: pulumi.Input<string>;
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
 * The artifacts of a repository or of one run.
 *
 * As {@link listArtifacts}, with Pulumi inputs and an output.
 */
export function listArtifactsOutput(args: ListArtifactsOutputArgs): pulumi.Output<results.Artifact[]> {
  return callForOutput(dataSource("listArtifacts"), args);
}

/** The arguments of {@link getArtifact}. */
export interface GetArtifactArgs {
  /** The artifact's id. */
  artifactId: number | string;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** One artifact, without its content. */
export function getArtifact(args: GetArtifactArgs): Promise<results.Artifact> {
  return callInProgram(dataSource("getArtifact"), args);
}

/** The arguments of {@link getArtifactOutput}. */
export interface GetArtifactOutputArgs {
  /** The artifact's id. */
  artifactId: pulumi.Input<number | string>;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: pulumi.Input<string | number>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * One artifact, without its content.
 *
 * As {@link getArtifact}, with Pulumi inputs and an output.
 */
export function getArtifactOutput(args: GetArtifactOutputArgs): pulumi.Output<results.Artifact> {
  return callForOutput(dataSource("getArtifact"), args);
}

/** The arguments of {@link listCaches}. */
export interface ListCachesArgs {
  /** Only caches whose key starts with this. */
  key?: string;
  /** Only the caches of this ref, such as `refs/heads/main`. */
  ref?: string;
  /** What to sort by. By default, the last access. */
  sort?: "created_at" | "last_accessed_at" | "size_in_bytes";
  /** The order. By default, descending. */
  direction?: "asc" | "desc";
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The Actions caches of a repository. */
export function listCaches(args: ListCachesArgs): Promise<results.WorkflowCache[]> {
  return callInProgram(dataSource("listCaches"), args);
}

/** The arguments of {@link listCachesOutput}. */
export interface ListCachesOutputArgs {
  /** Only caches whose key starts with this. */
  key?: pulumi.Input<string>;
  /** Only the caches of this ref, such as `refs/heads/main`. */
  ref?: pulumi.Input<string>;
  /** What to sort by. By default, the last access. */
  sort?: pulumi.Input<"created_at" | "last_accessed_at" | "size_in_bytes">;
  /** The order. By default, descending. */
  direction?: pulumi.Input<"asc" | "desc">;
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
 * The Actions caches of a repository.
 *
 * As {@link listCaches}, with Pulumi inputs and an output.
 */
export function listCachesOutput(args: ListCachesOutputArgs): pulumi.Output<results.WorkflowCache[]> {
  return callForOutput(dataSource("listCaches"), args);
}

/** The arguments of {@link getRepoCacheUsage}. */
export interface GetRepoCacheUsageArgs {
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The number and size of a repository's caches. */
export function getRepoCacheUsage(args: GetRepoCacheUsageArgs): Promise<results.RepoCacheUsage> {
  return callInProgram(dataSource("getRepoCacheUsage"), args);
}

/** The arguments of {@link getRepoCacheUsageOutput}. */
export interface GetRepoCacheUsageOutputArgs {
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: pulumi.Input<string | number>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The number and size of a repository's caches.
 *
 * As {@link getRepoCacheUsage}, with Pulumi inputs and an output.
 */
export function getRepoCacheUsageOutput(args: GetRepoCacheUsageOutputArgs): pulumi.Output<results.RepoCacheUsage> {
  return callForOutput(dataSource("getRepoCacheUsage"), args);
}

/** The arguments of {@link getOrgCacheUsage}. */
export interface GetOrgCacheUsageArgs {
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The number and size of all caches in an organization. */
export function getOrgCacheUsage(args?: GetOrgCacheUsageArgs): Promise<results.OrgCacheUsage> {
  return callInProgram(dataSource("getOrgCacheUsage"), args);
}

/** The arguments of {@link getOrgCacheUsageOutput}. */
export interface GetOrgCacheUsageOutputArgs {
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The number and size of all caches in an organization.
 *
 * As {@link getOrgCacheUsage}, with Pulumi inputs and an output.
 */
export function getOrgCacheUsageOutput(args?: GetOrgCacheUsageOutputArgs): pulumi.Output<results.OrgCacheUsage> {
  return callForOutput(dataSource("getOrgCacheUsage"), args);
}

/** The arguments of {@link listCacheUsageByRepository}. */
export interface ListCacheUsageByRepositoryArgs {
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The number and size of the caches of each repository in an organization. */
export function listCacheUsageByRepository(args?: ListCacheUsageByRepositoryArgs): Promise<results.RepoCacheUsage[]> {
  return callInProgram(dataSource("listCacheUsageByRepository"), args);
}

/** The arguments of {@link listCacheUsageByRepositoryOutput}. */
export interface ListCacheUsageByRepositoryOutputArgs {
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** Stop after this many items. By default, all are read. */
  limit?: pulumi.Input<number>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The number and size of the caches of each repository in an organization.
 *
 * As {@link listCacheUsageByRepository}, with Pulumi inputs and an output.
 */
export function listCacheUsageByRepositoryOutput(
  args?: ListCacheUsageByRepositoryOutputArgs,
): pulumi.Output<results.RepoCacheUsage[]> {
  return callForOutput(dataSource("listCacheUsageByRepository"), args);
}

/** The arguments of {@link listConcurrencyGroups}. */
export interface ListConcurrencyGroupsArgs {
  /** List this run's groups, with its place in each. */
  runId?: number | string;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The active concurrency groups of a repository, or all that one run takes part in. */
export function listConcurrencyGroups(args: ListConcurrencyGroupsArgs): Promise<results.ConcurrencyGroup[]> {
  return callInProgram(dataSource("listConcurrencyGroups"), args);
}

/** The arguments of {@link listConcurrencyGroupsOutput}. */
export interface ListConcurrencyGroupsOutputArgs {
  /** List this run's groups, with its place in each. */
  runId?: pulumi.Input<number | string>;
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
 * The active concurrency groups of a repository, or all that one run takes part in.
 *
 * As {@link listConcurrencyGroups}, with Pulumi inputs and an output.
 */
export function listConcurrencyGroupsOutput(
  args: ListConcurrencyGroupsOutputArgs,
): pulumi.Output<results.ConcurrencyGroup[]> {
  return callForOutput(dataSource("listConcurrencyGroups"), args);
}

/** The arguments of {@link getConcurrencyGroup}. */
export interface GetConcurrencyGroupArgs {
  /** The group's name. */
  name: string;
  /** Only this run and what is ahead of it. */
  aheadOfRun?: number | string;
  /** Only this job and what is ahead of it. */
  aheadOfJob?: number | string;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The queue of a concurrency group. A group with no active run or job is not found. */
export function getConcurrencyGroup(args: GetConcurrencyGroupArgs): Promise<results.ConcurrencyGroup> {
  return callInProgram(dataSource("getConcurrencyGroup"), args);
}

/** The arguments of {@link getConcurrencyGroupOutput}. */
export interface GetConcurrencyGroupOutputArgs {
  /** The group's name. */
  name: pulumi.Input<string>;
  /** Only this run and what is ahead of it. */
  aheadOfRun?: pulumi.Input<number | string>;
  /** Only this job and what is ahead of it. */
  aheadOfJob?: pulumi.Input<number | string>;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: pulumi.Input<string | number>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The queue of a concurrency group. A group with no active run or job is not found.
 *
 * As {@link getConcurrencyGroup}, with Pulumi inputs and an output.
 */
export function getConcurrencyGroupOutput(
  args: GetConcurrencyGroupOutputArgs,
): pulumi.Output<results.ConcurrencyGroup> {
  return callForOutput(dataSource("getConcurrencyGroup"), args);
}

/** The arguments of {@link listWorkflowJobs}. */
export interface ListWorkflowJobsArgs {
  /** The run's id. */
  runId: number | string;
  /** The number of the attempt. By default, the latest. */
  attempt?: number;
  /** `all` adds the jobs of earlier attempts. */
  filter?: "latest" | "all";
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The jobs of a run, with their steps. */
export function listWorkflowJobs(args: ListWorkflowJobsArgs): Promise<results.WorkflowJob[]> {
  return callInProgram(dataSource("listWorkflowJobs"), args);
}

/** The arguments of {@link listWorkflowJobsOutput}. */
export interface ListWorkflowJobsOutputArgs {
  /** The run's id. */
  runId: pulumi.Input<number | string>;
  /** The number of the attempt. By default, the latest. */
  attempt?: pulumi.Input<number>;
  /** `all` adds the jobs of earlier attempts. */
  filter?: pulumi.Input<"latest" | "all">;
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
 * The jobs of a run, with their steps.
 *
 * As {@link listWorkflowJobs}, with Pulumi inputs and an output.
 */
export function listWorkflowJobsOutput(args: ListWorkflowJobsOutputArgs): pulumi.Output<results.WorkflowJob[]> {
  return callForOutput(dataSource("listWorkflowJobs"), args);
}

/** The arguments of {@link getWorkflowJob}. */
export interface GetWorkflowJobArgs {
  /** The job's id. */
  jobId: number | string;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** One job of a run, with its steps. */
export function getWorkflowJob(args: GetWorkflowJobArgs): Promise<results.WorkflowJob> {
  return callInProgram(dataSource("getWorkflowJob"), args);
}

/** The arguments of {@link getWorkflowJobOutput}. */
export interface GetWorkflowJobOutputArgs {
  /** The job's id. */
  jobId: pulumi.Input<number | string>;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: pulumi.Input<string | number>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * One job of a run, with its steps.
 *
 * As {@link getWorkflowJob}, with Pulumi inputs and an output.
 */
export function getWorkflowJobOutput(args: GetWorkflowJobOutputArgs): pulumi.Output<results.WorkflowJob> {
  return callForOutput(dataSource("getWorkflowJob"), args);
}

/** The arguments of {@link listPendingDeployments}. */
export interface ListPendingDeploymentsArgs {
  /** The run's id. */
  runId: number | string;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The environments for which a run awaits a review. */
export function listPendingDeployments(args: ListPendingDeploymentsArgs): Promise<results.PendingDeployment[]> {
  return callInProgram(dataSource("listPendingDeployments"), args);
}

/** The arguments of {@link listPendingDeploymentsOutput}. */
export interface ListPendingDeploymentsOutputArgs {
  /** The run's id. */
  runId: pulumi.Input<number | string>;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: pulumi.Input<string | number>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The environments for which a run awaits a review.
 *
 * As {@link listPendingDeployments}, with Pulumi inputs and an output.
 */
export function listPendingDeploymentsOutput(
  args: ListPendingDeploymentsOutputArgs,
): pulumi.Output<results.PendingDeployment[]> {
  return callForOutput(dataSource("listPendingDeployments"), args);
}

/** The arguments of {@link listWorkflowRunApprovals}. */
export interface ListWorkflowRunApprovalsArgs {
  /** The run's id. */
  runId: number | string;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The reviews that a run's deployments have had. */
export function listWorkflowRunApprovals(args: ListWorkflowRunApprovalsArgs): Promise<results.DeploymentReview[]> {
  return callInProgram(dataSource("listWorkflowRunApprovals"), args);
}

/** The arguments of {@link listWorkflowRunApprovalsOutput}. */
export interface ListWorkflowRunApprovalsOutputArgs {
  /** The run's id. */
  runId: pulumi.Input<number | string>;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: pulumi.Input<string | number>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The reviews that a run's deployments have had.
 *
 * As {@link listWorkflowRunApprovals}, with Pulumi inputs and an output.
 */
export function listWorkflowRunApprovalsOutput(
  args: ListWorkflowRunApprovalsOutputArgs,
): pulumi.Output<results.DeploymentReview[]> {
  return callForOutput(dataSource("listWorkflowRunApprovals"), args);
}

/** The arguments of {@link listWorkflowRuns}. */
export interface ListWorkflowRunsArgs {
  /** Only this workflow's runs: its id or file name. */
  workflow?: number | string;
  /** Only runs that this user started. */
  actor?: string;
  /** Only runs on this branch. */
  branch?: string;
  /** Only runs for this event, such as `push`. */
  event?: string;
  /** Only runs with this status or conclusion. */
  status?:
    | "requested"
    | "queued"
    | "pending"
    | "waiting"
    | "in_progress"
    | "completed"
    | "success"
    | "failure"
    | "cancelled"
    | "skipped"
    | "timed_out"
    | "action_required"
    | "neutral"
    | "stale";
  /** Only runs created then: `2026-01-31`, `>=2026-01-31` or `2026-01-01..2026-01-31`. */
  created?: string;
  /** Only runs for this commit. */
  headSha?: string;
  /** Only runs of this check suite. */
  checkSuiteId?: number | string;
  /** Leave `pullRequests` empty in each run. */
  excludePullRequests?: boolean;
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
 * The runs of a repository or of one workflow, newest first.
 *
 * With a filter GitHub returns at most 1,000 runs, and a notice says so when there are more.
 */
export function listWorkflowRuns(args: ListWorkflowRunsArgs): Promise<results.WorkflowRun[]> {
  return callInProgram(dataSource("listWorkflowRuns"), args);
}

/** The arguments of {@link listWorkflowRunsOutput}. */
export interface ListWorkflowRunsOutputArgs {
  /** Only this workflow's runs: its id or file name. */
  workflow?: pulumi.Input<number | string>;
  /** Only runs that this user started. */
  actor?: pulumi.Input<string>;
  /** Only runs on this branch. */
  branch?: pulumi.Input<string>;
  /** Only runs for this event, such as `push`. */
  event?: pulumi.Input<string>;
  /** Only runs with this status or conclusion. */
  status?: pulumi.Input<
    | "requested"
    | "queued"
    | "pending"
    | "waiting"
    | "in_progress"
    | "completed"
    | "success"
    | "failure"
    | "cancelled"
    | "skipped"
    | "timed_out"
    | "action_required"
    | "neutral"
    | "stale"
  >;
  /** Only runs created then: `2026-01-31`, `>=2026-01-31` or `2026-01-01..2026-01-31`. */
  created?: pulumi.Input<string>;
  /** Only runs for this commit. */
  headSha?: pulumi.Input<string>;
  /** Only runs of this check suite. */
  checkSuiteId?: pulumi.Input<number | string>;
  /** Leave `pullRequests` empty in each run. */
  excludePullRequests?: pulumi.Input<boolean>;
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
 * The runs of a repository or of one workflow, newest first.
 *
 * With a filter GitHub returns at most 1,000 runs, and a notice says so when there are more.
 *
 * As {@link listWorkflowRuns}, with Pulumi inputs and an output.
 */
export function listWorkflowRunsOutput(args: ListWorkflowRunsOutputArgs): pulumi.Output<results.WorkflowRun[]> {
  return callForOutput(dataSource("listWorkflowRuns"), args);
}

/** The arguments of {@link getWorkflowRun}. */
export interface GetWorkflowRunArgs {
  /** The run's id. */
  runId: number | string;
  /** The number of the attempt. By default, the latest. */
  attempt?: number;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** One run, or one attempt of it. */
export function getWorkflowRun(args: GetWorkflowRunArgs): Promise<results.WorkflowRun> {
  return callInProgram(dataSource("getWorkflowRun"), args);
}

/** The arguments of {@link getWorkflowRunOutput}. */
export interface GetWorkflowRunOutputArgs {
  /** The run's id. */
  runId: pulumi.Input<number | string>;
  /** The number of the attempt. By default, the latest. */
  attempt?: pulumi.Input<number>;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: pulumi.Input<string | number>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * One run, or one attempt of it.
 *
 * As {@link getWorkflowRun}, with Pulumi inputs and an output.
 */
export function getWorkflowRunOutput(args: GetWorkflowRunOutputArgs): pulumi.Output<results.WorkflowRun> {
  return callForOutput(dataSource("getWorkflowRun"), args);
}

/** The arguments of {@link waitForWorkflowRun}. */
export interface WaitForWorkflowRunArgs {
  /** The run's id. */
  runId: number | string;
  /** The number of the attempt. By default, the latest. */
  attempt?: number;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * A run, once it has ended.
 *
 * It waits for `maxWait` at most. A run that failed is returned like any other: look at its `conclusion`.
 */
export function waitForWorkflowRun(args: WaitForWorkflowRunArgs): Promise<results.WorkflowRun> {
  return callInProgram(dataSource("waitForWorkflowRun"), args);
}

/** The arguments of {@link waitForWorkflowRunOutput}. */
export interface WaitForWorkflowRunOutputArgs {
  /** The run's id. */
  runId: pulumi.Input<number | string>;
  /** The number of the attempt. By default, the latest. */
  attempt?: pulumi.Input<number>;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: pulumi.Input<string | number>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * A run, once it has ended.
 *
 * It waits for `maxWait` at most. A run that failed is returned like any other: look at its `conclusion`.
 *
 * As {@link waitForWorkflowRun}, with Pulumi inputs and an output.
 */
export function waitForWorkflowRunOutput(args: WaitForWorkflowRunOutputArgs): pulumi.Output<results.WorkflowRun> {
  return callForOutput(dataSource("waitForWorkflowRun"), args);
}

/** The arguments of {@link listWorkflows}. */
export interface ListWorkflowsArgs {
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The workflows of a repository. */
export function listWorkflows(args: ListWorkflowsArgs): Promise<results.Workflow[]> {
  return callInProgram(dataSource("listWorkflows"), args);
}

/** The arguments of {@link listWorkflowsOutput}. */
export interface ListWorkflowsOutputArgs {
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
 * The workflows of a repository.
 *
 * As {@link listWorkflows}, with Pulumi inputs and an output.
 */
export function listWorkflowsOutput(args: ListWorkflowsOutputArgs): pulumi.Output<results.Workflow[]> {
  return callForOutput(dataSource("listWorkflows"), args);
}

/** The arguments of {@link getWorkflow}. */
export interface GetWorkflowArgs {
  /** The workflow: its id, or its file name such as `ci.yml`. */
  workflow: number | string;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** One workflow, with its state. */
export function getWorkflow(args: GetWorkflowArgs): Promise<results.Workflow> {
  return callInProgram(dataSource("getWorkflow"), args);
}

/** The arguments of {@link getWorkflowOutput}. */
export interface GetWorkflowOutputArgs {
  /** The workflow: its id, or its file name such as `ci.yml`. */
  workflow: pulumi.Input<number | string>;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: pulumi.Input<string | number>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * One workflow, with its state.
 *
 * As {@link getWorkflow}, with Pulumi inputs and an output.
 */
export function getWorkflowOutput(args: GetWorkflowOutputArgs): pulumi.Output<results.Workflow> {
  return callForOutput(dataSource("getWorkflow"), args);
}

/** The arguments of {@link getWorkflowTiming}. */
export interface GetWorkflowTimingArgs {
  /** The workflow: its id, or its file name such as `ci.yml`. */
  workflow: number | string;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The billable time of a workflow in this billing cycle. GitHub is closing down this endpoint. */
export function getWorkflowTiming(args: GetWorkflowTimingArgs): Promise<results.WorkflowTiming> {
  return callInProgram(dataSource("getWorkflowTiming"), args);
}

/** The arguments of {@link getWorkflowTimingOutput}. */
export interface GetWorkflowTimingOutputArgs {
  /** The workflow: its id, or its file name such as `ci.yml`. */
  workflow: pulumi.Input<number | string>;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: pulumi.Input<string | number>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The billable time of a workflow in this billing cycle. GitHub is closing down this endpoint.
 *
 * As {@link getWorkflowTiming}, with Pulumi inputs and an output.
 */
export function getWorkflowTimingOutput(args: GetWorkflowTimingOutputArgs): pulumi.Output<results.WorkflowTiming> {
  return callForOutput(dataSource("getWorkflowTiming"), args);
}

/** The arguments of {@link getWorkflowRunTiming}. */
export interface GetWorkflowRunTimingArgs {
  /** The run's id. */
  runId: number | string;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The duration and billable time of a run. GitHub is closing down this endpoint. */
export function getWorkflowRunTiming(args: GetWorkflowRunTimingArgs): Promise<results.WorkflowTiming> {
  return callInProgram(dataSource("getWorkflowRunTiming"), args);
}

/** The arguments of {@link getWorkflowRunTimingOutput}. */
export interface GetWorkflowRunTimingOutputArgs {
  /** The run's id. */
  runId: pulumi.Input<number | string>;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: pulumi.Input<string | number>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The duration and billable time of a run. GitHub is closing down this endpoint.
 *
 * As {@link getWorkflowRunTiming}, with Pulumi inputs and an output.
 */
export function getWorkflowRunTimingOutput(
  args: GetWorkflowRunTimingOutputArgs,
): pulumi.Output<results.WorkflowTiming> {
  return callForOutput(dataSource("getWorkflowRunTiming"), args);
}

/** The arguments of {@link downloadArtifact}. */
export interface DownloadArtifactArgs {
  /** The artifact's id. */
  artifactId: number | string;
  /** The file to write. It appears only when the download is complete. */
  file: string;
  /**
   * Replace the file if it exists.
   * @default false
   */
  overwrite?: boolean;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Saves an artifact as a ZIP archive, checked against its digest where it has one.
 *
 * An operation: it throws in a Pulumi preview.
 */
export function downloadArtifact(args: DownloadArtifactArgs): Promise<results.Download> {
  return callInProgram(operation("downloadArtifact"), args);
}

/** The arguments of {@link deleteArtifact}. */
export interface DeleteArtifactArgs {
  /** The artifact's id. */
  artifactId: number | string;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Deletes an artifact.
 *
 * An operation: it throws in a Pulumi preview.
 */
export function deleteArtifact(args: DeleteArtifactArgs): Promise<void> {
  return callInProgram(operation("deleteArtifact"), args);
}

/** The arguments of {@link deleteCache}. */
export interface DeleteCacheArgs {
  /** The cache's id. */
  cacheId: number | string;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Deletes one Actions cache.
 *
 * An operation: it throws in a Pulumi preview.
 */
export function deleteCache(args: DeleteCacheArgs): Promise<void> {
  return callInProgram(operation("deleteCache"), args);
}

/** The arguments of {@link deleteCachesByKey}. */
export interface DeleteCachesByKeyArgs {
  /** The whole key. */
  key: string;
  /** Only the caches of this ref, such as `refs/heads/main`. By default, those of every ref. */
  ref?: string;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Deletes the Actions caches with the given key, and returns them.
 *
 * An operation: it throws in a Pulumi preview.
 */
export function deleteCachesByKey(args: DeleteCachesByKeyArgs): Promise<results.WorkflowCache[]> {
  return callInProgram(operation("deleteCachesByKey"), args);
}

/** The arguments of {@link dispatchWorkflow}. */
export interface DispatchWorkflowArgs {
  /** The workflow: its id, or its file name such as `ci.yml`. */
  workflow: number | string;
  /** The branch or tag to run on. By default, the default branch. */
  ref?: string;
  /** The workflow's inputs, by name. */
  inputs?: Record<string, string | number | boolean>;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Starts a run of a workflow that has the `workflow_dispatch` trigger.
 *
 * The result names the run, unless GitHub Enterprise Server does not return it.
 *
 * An operation: it throws in a Pulumi preview.
 */
export function dispatchWorkflow(args: DispatchWorkflowArgs): Promise<results.WorkflowDispatch> {
  return callInProgram(operation("dispatchWorkflow"), args);
}

/** The arguments of {@link downloadWorkflowRunLogs}. */
export interface DownloadWorkflowRunLogsArgs {
  /** The run's id. */
  runId: number | string;
  /** The number of the attempt. By default, the latest. */
  attempt?: number;
  /** The file to write. It appears only when the download is complete. */
  file: string;
  /**
   * Replace the file if it exists.
   * @default false
   */
  overwrite?: boolean;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Saves the logs of a run that has ended, as a ZIP archive.
 *
 * An operation: it throws in a Pulumi preview.
 */
export function downloadWorkflowRunLogs(args: DownloadWorkflowRunLogsArgs): Promise<results.Download> {
  return callInProgram(operation("downloadWorkflowRunLogs"), args);
}

/** The arguments of {@link downloadWorkflowJobLogs}. */
export interface DownloadWorkflowJobLogsArgs {
  /** The job's id. */
  jobId: number | string;
  /** The file to write. It appears only when the download is complete. */
  file: string;
  /**
   * Replace the file if it exists.
   * @default false
   */
  overwrite?: boolean;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Saves the log of a job that has ended, as plain text.
 *
 * An operation: it throws in a Pulumi preview.
 */
export function downloadWorkflowJobLogs(args: DownloadWorkflowJobLogsArgs): Promise<results.Download> {
  return callInProgram(operation("downloadWorkflowJobLogs"), args);
}

/** The arguments of {@link deleteWorkflowRunLogs}. */
export interface DeleteWorkflowRunLogsArgs {
  /** The run's id. */
  runId: number | string;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Deletes all logs of a run, and keeps the run.
 *
 * An operation: it throws in a Pulumi preview.
 */
export function deleteWorkflowRunLogs(args: DeleteWorkflowRunLogsArgs): Promise<void> {
  return callInProgram(operation("deleteWorkflowRunLogs"), args);
}

/** The arguments of {@link approveWorkflowRun}. */
export interface ApproveWorkflowRunArgs {
  /** The run's id. */
  runId: number | string;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Approves a run for a pull request from a fork, so that it can start.
 *
 * An operation: it throws in a Pulumi preview.
 */
export function approveWorkflowRun(args: ApproveWorkflowRunArgs): Promise<void> {
  return callInProgram(operation("approveWorkflowRun"), args);
}

/** The arguments of {@link reviewPendingDeployments}. */
export interface ReviewPendingDeploymentsArgs {
  /** The run's id. */
  runId: number | string;
  /** The environments, by name or id. */
  environments: (string | number)[];
  /** The decision. */
  state: "approved" | "rejected";
  /**
   * The reason, which is kept with the review.
   * @default ""
   */
  comment?: string;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Approves or rejects the deployments that a run is waiting on. A rejection fails the run.
 *
 * An operation: it throws in a Pulumi preview.
 */
export function reviewPendingDeployments(args: ReviewPendingDeploymentsArgs): Promise<results.Deployment[]> {
  return callInProgram(operation("reviewPendingDeployments"), args);
}

/** The arguments of {@link cancelWorkflowRun}. */
export interface CancelWorkflowRunArgs {
  /** The run's id. */
  runId: number | string;
  /** Also stop the jobs that keep running after a normal cancel. */
  force?: boolean;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Cancels a run. It ends a little later: `waitForWorkflowRun` waits for that.
 *
 * An operation: it throws in a Pulumi preview.
 */
export function cancelWorkflowRun(args: CancelWorkflowRunArgs): Promise<void> {
  return callInProgram(operation("cancelWorkflowRun"), args);
}

/** The arguments of {@link rerunWorkflowRun}. */
export interface RerunWorkflowRunArgs {
  /** The run's id. */
  runId: number | string;
  /** Run only the jobs that failed, and their dependent jobs. */
  failedOnly?: boolean;
  /** Run with debug logging. */
  enableDebugLogging?: boolean;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Starts a new attempt of a run that has ended.
 *
 * An operation: it throws in a Pulumi preview.
 */
export function rerunWorkflowRun(args: RerunWorkflowRunArgs): Promise<void> {
  return callInProgram(operation("rerunWorkflowRun"), args);
}

/** The arguments of {@link rerunWorkflowJob}. */
export interface RerunWorkflowJobArgs {
  /** The job's id. */
  jobId: number | string;
  /** Run with debug logging. */
  enableDebugLogging?: boolean;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Re-runs a job and its dependent jobs, in a new attempt of its run.
 *
 * An operation: it throws in a Pulumi preview.
 */
export function rerunWorkflowJob(args: RerunWorkflowJobArgs): Promise<void> {
  return callInProgram(operation("rerunWorkflowJob"), args);
}

/** The arguments of {@link deleteWorkflowRun}. */
export interface DeleteWorkflowRunArgs {
  /** The run's id. */
  runId: number | string;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Deletes a run that has ended, with its logs and artifacts.
 *
 * An operation: it throws in a Pulumi preview.
 */
export function deleteWorkflowRun(args: DeleteWorkflowRunArgs): Promise<void> {
  return callInProgram(operation("deleteWorkflowRun"), args);
}
