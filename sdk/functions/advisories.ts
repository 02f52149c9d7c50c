// Written by `npm run generate` from the schemas. Change those, not this file.
import type * as pulumi from "@pulumi/pulumi";
import { callForOutput, callInProgram } from "../../provider/program/call";
import { dataSource } from "../calls";
import type * as results from "./results";

/** The arguments of {@link listGlobalAdvisories}. */
export interface ListGlobalAdvisoriesArgs {
  /** Only the advisory with this id. */
  ghsaId?: string;
  /** Only advisories for this CVE. */
  cveId?: string;
  /** By default `reviewed`. */
  type?: "reviewed" | "malware" | "unreviewed";
  /** Only advisories for packages of this ecosystem. */
  ecosystem?:
    | "rubygems"
    | "npm"
    | "pip"
    | "maven"
    | "nuget"
    | "composer"
    | "go"
    | "rust"
    | "erlang"
    | "actions"
    | "pub"
    | "other"
    | "swift";
  /** Only this severity. */
  severity?: "unknown" | "low" | "medium" | "high" | "critical";
  /** Only withdrawn advisories, or only the others. */
  isWithdrawn?: boolean;
  /** A date or a range: `2026-01-31`, `>=2026-01-01` or `2026-01-01..2026-01-31`. */
  published?: string;
  /** As `published`, for the last update. */
  updated?: string;
  /** As `published`, for either date. */
  modified?: string;
  /** The likelihood of exploitation, from 0 to 1: `>=0.5` or `0.1..0.5`. */
  epssPercentage?: string;
  /** As `epssPercentage`, for its rank among all CVEs. */
  epssPercentile?: string;
  /** By default `published`. */
  sort?: "published" | "updated" | "epss_percentage" | "epss_percentile";
  /** The order. By default `desc`. */
  direction?: "asc" | "desc";
  /** Only advisories with one of these CWE ids, such as `79`. */
  cwes?: number | string | (number | string)[];
  /** Only advisories that affect one of these packages, each `name` or `name@version`; up to 20000. */
  affects?: string | string[];
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * The advisories of the global database that match every filter. It needs no credential.
 *
 * The database is large: give a filter or a `limit`. A long `affects` list is sent in several requests, and an
 * empty one matches nothing.
 */
export function listGlobalAdvisories(args?: ListGlobalAdvisoriesArgs): Promise<results.GlobalAdvisory[]> {
  return callInProgram(dataSource("listGlobalAdvisories"), args);
}

/** The arguments of {@link listGlobalAdvisoriesOutput}. */
export interface ListGlobalAdvisoriesOutputArgs {
  /** Only the advisory with this id. */
  ghsaId?: pulumi.Input<string>;
  /** Only advisories for this CVE. */
  cveId?: pulumi.Input<string>;
  /** By default `reviewed`. */
  type?: pulumi.Input<"reviewed" | "malware" | "unreviewed">;
  /** Only advisories for packages of this ecosystem. */
  ecosystem?: pulumi.Input<
    | "rubygems"
    | "npm"
    | "pip"
    | "maven"
    | "nuget"
    | "composer"
    | "go"
    | "rust"
    | "erlang"
    | "actions"
    | "pub"
    | "other"
    | "swift"
  >;
  /** Only this severity. */
  severity?: pulumi.Input<"unknown" | "low" | "medium" | "high" | "critical">;
  /** Only withdrawn advisories, or only the others. */
  isWithdrawn?: pulumi.Input<boolean>;
  /** A date or a range: `2026-01-31`, `>=2026-01-01` or `2026-01-01..2026-01-31`. */
  published?: pulumi.Input<string>;
  /** As `published`, for the last update. */
  updated?: pulumi.Input<string>;
  /** As `published`, for either date. */
  modified?: pulumi.Input<string>;
  /** The likelihood of exploitation, from 0 to 1: `>=0.5` or `0.1..0.5`. */
  epssPercentage?: pulumi.Input<string>;
  /** As `epssPercentage`, for its rank among all CVEs. */
  epssPercentile?: pulumi.Input<string>;
  /** By default `published`. */
  sort?: pulumi.Input<"published" | "updated" | "epss_percentage" | "epss_percentile">;
  /** The order. By default `desc`. */
  direction?: pulumi.Input<"asc" | "desc">;
  /** Only advisories with one of these CWE ids, such as `79`. */
  cwes?: pulumi.Input<number | string | pulumi.Input<number | string>[]>;
  /** Only advisories that affect one of these packages, each `name` or `name@version`; up to 20000. */
  affects?: pulumi.Input<string | pulumi.Input<string>[]>;
  /** Stop after this many items. By default, all are read. */
  limit?: pulumi.Input<number>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The advisories of the global database that match every filter. It needs no credential.
 *
 * The database is large: give a filter or a `limit`. A long `affects` list is sent in several requests, and an
 * empty one matches nothing.
 *
 * As {@link listGlobalAdvisories}, with Pulumi inputs and an output.
 */
export function listGlobalAdvisoriesOutput(
  args?: ListGlobalAdvisoriesOutputArgs,
): pulumi.Output<results.GlobalAdvisory[]> {
  return callForOutput(dataSource("listGlobalAdvisories"), args);
}

/** The arguments of {@link getGlobalAdvisory}. */
export interface GetGlobalAdvisoryArgs {
  /** The advisory's id, of the form `GHSA-xxxx-xxxx-xxxx`. */
  ghsaId: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** One advisory of the global database. It needs no credential. */
export function getGlobalAdvisory(args: GetGlobalAdvisoryArgs): Promise<results.GlobalAdvisory> {
  return callInProgram(dataSource("getGlobalAdvisory"), args);
}

/** The arguments of {@link getGlobalAdvisoryOutput}. */
export interface GetGlobalAdvisoryOutputArgs {
  /** The advisory's id, of the form `GHSA-xxxx-xxxx-xxxx`. */
  ghsaId: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * One advisory of the global database. It needs no credential.
 *
 * As {@link getGlobalAdvisory}, with Pulumi inputs and an output.
 */
export function getGlobalAdvisoryOutput(args: GetGlobalAdvisoryOutputArgs): pulumi.Output<results.GlobalAdvisory> {
  return callForOutput(dataSource("getGlobalAdvisory"), args);
}

/** The arguments of {@link listOrgAdvisories}. */
export interface ListOrgAdvisoriesArgs {
  /** Only advisories in this state. */
  state?: "triage" | "draft" | "published" | "closed";
  /** By default `created`. */
  sort?: "created" | "updated" | "published";
  /** The order. By default `desc`. */
  direction?: "asc" | "desc";
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The advisories of an organization's repositories. Requires an owner or a security manager. */
export function listOrgAdvisories(args?: ListOrgAdvisoriesArgs): Promise<results.RepositoryAdvisory[]> {
  return callInProgram(dataSource("listOrgAdvisories"), args);
}

/** The arguments of {@link listOrgAdvisoriesOutput}. */
export interface ListOrgAdvisoriesOutputArgs {
  /** Only advisories in this state. */
  state?: pulumi.Input<"triage" | "draft" | "published" | "closed">;
  /** By default `created`. */
  sort?: pulumi.Input<"created" | "updated" | "published">;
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
 * The advisories of an organization's repositories. Requires an owner or a security manager.
 *
 * As {@link listOrgAdvisories}, with Pulumi inputs and an output.
 */
export function listOrgAdvisoriesOutput(
  args?: ListOrgAdvisoriesOutputArgs,
): pulumi.Output<results.RepositoryAdvisory[]> {
  return callForOutput(dataSource("listOrgAdvisories"), args);
}

/** The arguments of {@link getRepoAdvisory}. */
export interface GetRepoAdvisoryArgs {
  /** The advisory's id, of the form `GHSA-xxxx-xxxx-xxxx`. */
  ghsaId: string;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** One advisory of a repository. A published one of a public repository needs no credential. */
export function getRepoAdvisory(args: GetRepoAdvisoryArgs): Promise<results.RepositoryAdvisory> {
  return callInProgram(dataSource("getRepoAdvisory"), args);
}

/** The arguments of {@link getRepoAdvisoryOutput}. */
export interface GetRepoAdvisoryOutputArgs {
  /** The advisory's id, of the form `GHSA-xxxx-xxxx-xxxx`. */
  ghsaId: pulumi.Input<string>;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: pulumi.Input<string | number>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * One advisory of a repository. A published one of a public repository needs no credential.
 *
 * As {@link getRepoAdvisory}, with Pulumi inputs and an output.
 */
export function getRepoAdvisoryOutput(args: GetRepoAdvisoryOutputArgs): pulumi.Output<results.RepositoryAdvisory> {
  return callForOutput(dataSource("getRepoAdvisory"), args);
}
