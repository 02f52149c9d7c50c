// Written by `npm run generate` from the schemas. Change those, not this file.
import type * as pulumi from "@pulumi/pulumi";
import { dataSourceNamed } from "../../data";
import { callForOutput, callInProgram } from "../../provider/program/call";
import type * as results from "./results";

/** The arguments of {@link getRateLimit}. */
export interface GetRateLimitArgs {
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The credential's quota in each category. Reading it costs none. */
export function getRateLimit(args?: GetRateLimitArgs): Promise<results.RateLimit> {
  return callInProgram(dataSourceNamed("getRateLimit"), args);
}

/** The arguments of {@link getRateLimitOutput}. */
export interface GetRateLimitOutputArgs {
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The credential's quota in each category. Reading it costs none.
 *
 * As {@link getRateLimit}, with Pulumi inputs and an output.
 */
export function getRateLimitOutput(args?: GetRateLimitOutputArgs): pulumi.Output<results.RateLimit> {
  return callForOutput(dataSourceNamed("getRateLimit"), args);
}
