// Written by `npm run generate` from the schemas. Change those, not this file.
import type * as pulumi from "@pulumi/pulumi";
import { callForOutput, callInProgram } from "../../provider/program/call";
import { dataSource, operation } from "../calls";
import type * as results from "./results";

/** The arguments of {@link listBranches}. */
export interface ListBranchesArgs {
  /** Only the protected branches, or only the others. */
  protected?: boolean;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The branches of a repository. */
export function listBranches(args: ListBranchesArgs): Promise<results.BranchSummary[]> {
  return callInProgram(dataSource("listBranches"), args);
}

/** The arguments of {@link listBranchesOutput}. */
export interface ListBranchesOutputArgs {
  /** Only the protected branches, or only the others. */
  protected?: pulumi.Input<boolean>;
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
 * The branches of a repository.
 *
 * As {@link listBranches}, with Pulumi inputs and an output.
 */
export function listBranchesOutput(args: ListBranchesOutputArgs): pulumi.Output<results.BranchSummary[]> {
  return callForOutput(dataSource("listBranches"), args);
}

/** The arguments of {@link getBranch}. */
export interface GetBranchArgs {
  /** The name of the branch. */
  branch: string;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * A branch with its last commit.
 *
 * A former name returns the renamed branch, so check `name` in the result.
 */
export function getBranch(args: GetBranchArgs): Promise<results.Branch> {
  return callInProgram(dataSource("getBranch"), args);
}

/** The arguments of {@link getBranchOutput}. */
export interface GetBranchOutputArgs {
  /** The name of the branch. */
  branch: pulumi.Input<string>;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: pulumi.Input<string | number>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * A branch with its last commit.
 *
 * A former name returns the renamed branch, so check `name` in the result.
 *
 * As {@link getBranch}, with Pulumi inputs and an output.
 */
export function getBranchOutput(args: GetBranchOutputArgs): pulumi.Output<results.Branch> {
  return callForOutput(dataSource("getBranch"), args);
}

/** The arguments of {@link compareDependencies}. */
export interface CompareDependenciesArgs {
  /** The branch, tag or commit to start from. */
  base: string;
  /** The branch, tag or commit with the changes. */
  head: string;
  /** Only the manifest at this path. */
  name?: string;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * The dependencies that one revision adds and removes, with their known vulnerabilities.
 *
 * `head` is compared with the last commit that it shares with `base`. Not available for forks. A private
 * repository needs GitHub Advanced Security.
 */
export function compareDependencies(args: CompareDependenciesArgs): Promise<results.DependencyChange[]> {
  return callInProgram(dataSource("compareDependencies"), args);
}

/** The arguments of {@link compareDependenciesOutput}. */
export interface CompareDependenciesOutputArgs {
  /** The branch, tag or commit to start from. */
  base: pulumi.Input<string>;
  /** The branch, tag or commit with the changes. */
  head: pulumi.Input<string>;
  /** Only the manifest at this path. */
  name?: pulumi.Input<string>;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: pulumi.Input<string | number>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The dependencies that one revision adds and removes, with their known vulnerabilities.
 *
 * `head` is compared with the last commit that it shares with `base`. Not available for forks. A private
 * repository needs GitHub Advanced Security.
 *
 * As {@link compareDependencies}, with Pulumi inputs and an output.
 */
export function compareDependenciesOutput(
  args: CompareDependenciesOutputArgs,
): pulumi.Output<results.DependencyChange[]> {
  return callForOutput(dataSource("compareDependencies"), args);
}

/** The arguments of {@link getContents}. */
export interface GetContentsArgs {
  /** The path from the root. Defaults to the root itself. */
  path?: string;
  /** A branch, a tag or a commit. Defaults to the default branch. */
  ref?: string;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * What is at a path: a file, a directory with its entries, a symlink or a submodule.
 *
 * A symlink to a file of the repository gives that file, under the file's own path. For a file's content, use
 * `getFile`.
 */
export function getContents(args: GetContentsArgs): Promise<results.Contents> {
  return callInProgram(dataSource("getContents"), args);
}

/** The arguments of {@link getContentsOutput}. */
export interface GetContentsOutputArgs {
  /** The path from the root. Defaults to the root itself. */
  path?: pulumi.Input<string>;
  /** A branch, a tag or a commit. Defaults to the default branch. */
  ref?: pulumi.Input<string>;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: pulumi.Input<string | number>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * What is at a path: a file, a directory with its entries, a symlink or a submodule.
 *
 * A symlink to a file of the repository gives that file, under the file's own path. For a file's content, use
 * `getFile`.
 *
 * As {@link getContents}, with Pulumi inputs and an output.
 */
export function getContentsOutput(args: GetContentsOutputArgs): pulumi.Output<results.Contents> {
  return callForOutput(dataSource("getContents"), args);
}

/** The arguments of {@link listDirectory}. */
export interface ListDirectoryArgs {
  /** The path from the root. Defaults to the root itself. */
  path?: string;
  /** A branch, a tag or a commit. Defaults to the default branch. */
  ref?: string;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The entries of a directory, up to 1,000. */
export function listDirectory(args: ListDirectoryArgs): Promise<results.DirectoryListing> {
  return callInProgram(dataSource("listDirectory"), args);
}

/** The arguments of {@link listDirectoryOutput}. */
export interface ListDirectoryOutputArgs {
  /** The path from the root. Defaults to the root itself. */
  path?: pulumi.Input<string>;
  /** A branch, a tag or a commit. Defaults to the default branch. */
  ref?: pulumi.Input<string>;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: pulumi.Input<string | number>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The entries of a directory, up to 1,000.
 *
 * As {@link listDirectory}, with Pulumi inputs and an output.
 */
export function listDirectoryOutput(args: ListDirectoryOutputArgs): pulumi.Output<results.DirectoryListing> {
  return callForOutput(dataSource("listDirectory"), args);
}

/** The arguments of {@link getFile}. */
export interface GetFileArgs {
  /** The path from the root of the repository. */
  path: string;
  /** A branch, a tag or a commit. Defaults to the default branch. */
  ref?: string;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * A file with its content, up to 100 MB.
 *
 * A symlink to a file in the repository returns that file.
 */
export function getFile(args: GetFileArgs): Promise<results.FileContents> {
  return callInProgram(dataSource("getFile"), args);
}

/** The arguments of {@link getFileOutput}. */
export interface GetFileOutputArgs {
  /** The path from the root of the repository. */
  path: pulumi.Input<string>;
  /** A branch, a tag or a commit. Defaults to the default branch. */
  ref?: pulumi.Input<string>;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: pulumi.Input<string | number>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * A file with its content, up to 100 MB.
 *
 * A symlink to a file in the repository returns that file.
 *
 * As {@link getFile}, with Pulumi inputs and an output.
 */
export function getFileOutput(args: GetFileOutputArgs): pulumi.Output<results.FileContents> {
  return callForOutput(dataSource("getFile"), args);
}

/** The arguments of {@link getFileHtml}. */
export interface GetFileHtmlArgs {
  /** The path from the root of the repository. */
  path: string;
  /** A branch, a tag or a commit. Defaults to the default branch. */
  ref?: string;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** A file of up to 1 MB as GitHub renders it in HTML. */
export function getFileHtml(args: GetFileHtmlArgs): Promise<results.RenderedFile> {
  return callInProgram(dataSource("getFileHtml"), args);
}

/** The arguments of {@link getFileHtmlOutput}. */
export interface GetFileHtmlOutputArgs {
  /** The path from the root of the repository. */
  path: pulumi.Input<string>;
  /** A branch, a tag or a commit. Defaults to the default branch. */
  ref?: pulumi.Input<string>;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: pulumi.Input<string | number>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * A file of up to 1 MB as GitHub renders it in HTML.
 *
 * As {@link getFileHtml}, with Pulumi inputs and an output.
 */
export function getFileHtmlOutput(args: GetFileHtmlOutputArgs): pulumi.Output<results.RenderedFile> {
  return callForOutput(dataSource("getFileHtml"), args);
}

/** The arguments of {@link submitDependencySnapshot}. */
export interface SubmitDependencySnapshotArgs {
  /** The commit. */
  sha: string;
  /** The commit's full ref. */
  ref: string;
  /** The run that made the snapshot. `correlator` is the same for all runs of one job. */
  job: {
    id: string;
    correlator: string;
    htmlUrl?: string;
  };
  /** The tool that made it. */
  detector: {
    name: string;
    version: string;
    url: string;
  };
  /**
   * The manifests, under keys of your choice. The API's snake_case field names, as detectors write them, work
   * too.
   */
  manifests?: Record<
    string,
    {
      name: string;
      file?: {
        sourceLocation?: string;
      };
      resolved?: Record<
        string,
        {
          packageUrl?: string;
          relationship?: "direct" | "indirect";
          scope?: "runtime" | "development";
          /** The package URLs of what it depends on. */
          dependencies?: string[];
          metadata?: Record<string, string | number | boolean | null>;
        }
      >;
      metadata?: Record<string, string | number | boolean | null>;
    }
  >;
  /** Up to 8 plain values of your own. */
  metadata?: Record<string, string | number | boolean | null>;
  /** When the scan ran. Defaults to now. */
  scanned?: string;
  /**
   * The version of the snapshot.
   * @default 0
   */
  version?: number;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Submits a commit's dependencies to the dependency graph, for Dependabot alerts and dependency review.
 *
 * It replaces the last snapshot with the same `job.correlator` and `detector.name`.
 *
 * An operation: it throws in a Pulumi preview.
 */
export function submitDependencySnapshot(args: SubmitDependencySnapshotArgs): Promise<results.SnapshotReceipt> {
  return callInProgram(operation("submitDependencySnapshot"), args);
}
