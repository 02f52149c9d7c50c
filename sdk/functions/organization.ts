// Written by `npm run generate` from the schemas. Change those, not this file.
import type * as pulumi from "@pulumi/pulumi";
import { callForOutput, callInProgram } from "../../provider/program/call";
import { dataSource } from "../calls";
import type * as results from "./results";

/** The arguments of {@link getOrganization}. */
export interface GetOrganizationArgs {
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * An organization's profile and, for an owner's credential, its plan and its members' privileges. The billing
 * address is left out.
 */
export function getOrganization(args?: GetOrganizationArgs): Promise<results.OrganizationProfile> {
  return callInProgram(dataSource("getOrganization"), args);
}

/** The arguments of {@link getOrganizationOutput}. */
export interface GetOrganizationOutputArgs {
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * An organization's profile and, for an owner's credential, its plan and its members' privileges. The billing
 * address is left out.
 *
 * As {@link getOrganization}, with Pulumi inputs and an output.
 */
export function getOrganizationOutput(args?: GetOrganizationOutputArgs): pulumi.Output<results.OrganizationProfile> {
  return callForOutput(dataSource("getOrganization"), args);
}
