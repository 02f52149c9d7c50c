// Written by `npm run generate` from the schemas. Change those, not this file.
import type * as pulumi from "@pulumi/pulumi";
import { callForOutput, callInProgram } from "../../provider/program/call";
import { dataSource, operation } from "../calls";
import type * as results from "./results";

/** The arguments of {@link listWebhookDeliveries}. */
export interface ListWebhookDeliveriesArgs {
  /** The webhook's id. */
  hookId: number | string;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The recent deliveries of a webhook, newest first. */
export function listWebhookDeliveries(args: ListWebhookDeliveriesArgs): Promise<results.WebhookDeliverySummary[]> {
  return callInProgram(dataSource("listWebhookDeliveries"), args);
}

/** The arguments of {@link listWebhookDeliveriesOutput}. */
export interface ListWebhookDeliveriesOutputArgs {
  /** The webhook's id. */
  hookId: pulumi.Input<number | string>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** Stop after this many items. By default, all are read. */
  limit?: pulumi.Input<number>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The recent deliveries of a webhook, newest first.
 *
 * As {@link listWebhookDeliveries}, with Pulumi inputs and an output.
 */
export function listWebhookDeliveriesOutput(
  args: ListWebhookDeliveriesOutputArgs,
): pulumi.Output<results.WebhookDeliverySummary[]> {
  return callForOutput(dataSource("listWebhookDeliveries"), args);
}

/** The arguments of {@link getWebhookDelivery}. */
export interface GetWebhookDeliveryArgs {
  /** The webhook's id. */
  hookId: number | string;
  /** The delivery's id. Give it as a string if it is beyond 2^53. */
  deliveryId: number | string;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** One delivery of a webhook, with what was sent and what the receiver answered. */
export function getWebhookDelivery(args: GetWebhookDeliveryArgs): Promise<results.WebhookDelivery> {
  return callInProgram(dataSource("getWebhookDelivery"), args);
}

/** The arguments of {@link getWebhookDeliveryOutput}. */
export interface GetWebhookDeliveryOutputArgs {
  /** The webhook's id. */
  hookId: pulumi.Input<number | string>;
  /** The delivery's id. Give it as a string if it is beyond 2^53. */
  deliveryId: pulumi.Input<number | string>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * One delivery of a webhook, with what was sent and what the receiver answered.
 *
 * As {@link getWebhookDelivery}, with Pulumi inputs and an output.
 */
export function getWebhookDeliveryOutput(args: GetWebhookDeliveryOutputArgs): pulumi.Output<results.WebhookDelivery> {
  return callForOutput(dataSource("getWebhookDelivery"), args);
}

/** The arguments of {@link listWebhooks}. */
export interface ListWebhooksArgs {
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * The webhooks of an organization, without their secrets.
 *
 * Those that an OAuth app made are visible to that app alone, and it sees no others.
 */
export function listWebhooks(args?: ListWebhooksArgs): Promise<results.Webhook[]> {
  return callInProgram(dataSource("listWebhooks"), args);
}

/** The arguments of {@link listWebhooksOutput}. */
export interface ListWebhooksOutputArgs {
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** Stop after this many items. By default, all are read. */
  limit?: pulumi.Input<number>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The webhooks of an organization, without their secrets.
 *
 * Those that an OAuth app made are visible to that app alone, and it sees no others.
 *
 * As {@link listWebhooks}, with Pulumi inputs and an output.
 */
export function listWebhooksOutput(args?: ListWebhooksOutputArgs): pulumi.Output<results.Webhook[]> {
  return callForOutput(dataSource("listWebhooks"), args);
}

/** The arguments of {@link getWebhook}. */
export interface GetWebhookArgs {
  /** The webhook's id. */
  hookId: number | string;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** One webhook of an organization, without its secret. */
export function getWebhook(args: GetWebhookArgs): Promise<results.Webhook> {
  return callInProgram(dataSource("getWebhook"), args);
}

/** The arguments of {@link getWebhookOutput}. */
export interface GetWebhookOutputArgs {
  /** The webhook's id. */
  hookId: pulumi.Input<number | string>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * One webhook of an organization, without its secret.
 *
 * As {@link getWebhook}, with Pulumi inputs and an output.
 */
export function getWebhookOutput(args: GetWebhookOutputArgs): pulumi.Output<results.Webhook> {
  return callForOutput(dataSource("getWebhook"), args);
}

/** The arguments of {@link getWebhookConfig}. */
export interface GetWebhookConfigArgs {
  /** The webhook's id. */
  hookId: number | string;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** Where and how a webhook delivers, and whether it has a secret. */
export function getWebhookConfig(args: GetWebhookConfigArgs): Promise<results.WebhookConfig> {
  return callInProgram(dataSource("getWebhookConfig"), args);
}

/** The arguments of {@link getWebhookConfigOutput}. */
export interface GetWebhookConfigOutputArgs {
  /** The webhook's id. */
  hookId: pulumi.Input<number | string>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * Where and how a webhook delivers, and whether it has a secret.
 *
 * As {@link getWebhookConfig}, with Pulumi inputs and an output.
 */
export function getWebhookConfigOutput(args: GetWebhookConfigOutputArgs): pulumi.Output<results.WebhookConfig> {
  return callForOutput(dataSource("getWebhookConfig"), args);
}

/** The arguments of {@link pingWebhook}. */
export interface PingWebhookArgs {
  /** The webhook's id. */
  hookId: number | string;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Sends a `ping` event to a webhook. `listWebhookDeliveries` then shows the result.
 *
 * An operation: it throws in a Pulumi preview.
 */
export function pingWebhook(args: PingWebhookArgs): Promise<void> {
  return callInProgram(operation("pingWebhook"), args);
}

/** The arguments of {@link redeliverWebhook}. */
export interface RedeliverWebhookArgs {
  /** The webhook's id. */
  hookId: number | string;
  /** The delivery's id. Give it as a string if it is beyond 2^53. */
  deliveryId: number | string;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * Redelivers a webhook delivery. The new delivery has the same `guid`.
 *
 * An operation: it throws in a Pulumi preview.
 */
export function redeliverWebhook(args: RedeliverWebhookArgs): Promise<void> {
  return callInProgram(operation("redeliverWebhook"), args);
}
