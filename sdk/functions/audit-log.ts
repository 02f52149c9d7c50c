// Written by `npm run generate` from the schemas. Change those, not this file.
import type * as pulumi from "@pulumi/pulumi";
import { callForOutput, callInProgram } from "../../provider/program/call";
import { dataSource } from "../calls";
import type * as results from "./results";

/** The arguments of {@link listAuditEvents}. */
export interface ListAuditEventsArgs {
  /** Only these actions, such as `team.create`, or categories, such as `team`. */
  action?: string | string[];
  /** Only what this account did. */
  actor?: string;
  /** Only events from this time on. By default three months, of about six that are kept. */
  since?: string;
  /** More qualifiers in the log's own search syntax, such as `repo:acme/web -action:hook`. */
  phrase?: string;
  /** Whether to list Git events. By default `web`, which has none. */
  include?: "web" | "git" | "all";
  /** The order. By default `desc`. */
  direction?: "asc" | "desc";
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * The events in an organization's audit log, the newest first.
 *
 * It gives who did what, when, and to which object. The rest of an event is left out, as it can hold old and
 * new values, a webhook's URL, an IP address or a token's hash. A user's token must be an owner's.
 */
export function listAuditEvents(args?: ListAuditEventsArgs): Promise<results.AuditEvent[]> {
  return callInProgram(dataSource("listAuditEvents"), args);
}

/** The arguments of {@link listAuditEventsOutput}. */
export interface ListAuditEventsOutputArgs {
  /** Only these actions, such as `team.create`, or categories, such as `team`. */
  action?: pulumi.Input<string | pulumi.Input<string>[]>;
  /** Only what this account did. */
  actor?: pulumi.Input<string>;
  /** Only events from this time on. By default three months, of about six that are kept. */
  since?: pulumi.Input<string>;
  /** More qualifiers in the log's own search syntax, such as `repo:acme/web -action:hook`. */
  phrase?: pulumi.Input<string>;
  /** Whether to list Git events. By default `web`, which has none. */
  include?: pulumi.Input<"web" | "git" | "all">;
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
 * The events in an organization's audit log, the newest first.
 *
 * It gives who did what, when, and to which object. The rest of an event is left out, as it can hold old and
 * new values, a webhook's URL, an IP address or a token's hash. A user's token must be an owner's.
 *
 * As {@link listAuditEvents}, with Pulumi inputs and an output.
 */
export function listAuditEventsOutput(args?: ListAuditEventsOutputArgs): pulumi.Output<results.AuditEvent[]> {
  return callForOutput(dataSource("listAuditEvents"), args);
}
