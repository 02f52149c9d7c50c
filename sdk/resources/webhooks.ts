// Written by `npm run generate` from the schemas. Change those, not this file.
import type * as pulumi from "@pulumi/pulumi";
import { CharterResource } from "../../provider/program/resource";
import { kindNamed } from "../../resources";

/** The inputs of {@link OrgWebhook}. */
export interface OrgWebhookArgs {
  /** Where deliveries go. Adoption matches on it. */
  url: pulumi.Input<string>;
  /**
   * The events to deliver; `["*"]` means all.
   * @default ["push"]
   */
  events?: pulumi.Input<pulumi.Input<string>[]>;
  /**
   * How deliveries are encoded.
   * @default "form"
   */
  contentType?: pulumi.Input<"json" | "form">;
  /** The key that signs deliveries. Removing it from the program clears it. */
  secret?: pulumi.Input<string>;
  /**
   * Skip verification of the receiver's TLS certificate.
   * @default false
   */
  insecureSsl?: pulumi.Input<boolean>;
  /**
   * Whether deliveries are sent.
   * @default true
   */
  active?: pulumi.Input<boolean>;
  /** The user for Basic authentication. The API accepts it only on creation. */
  username?: pulumi.Input<string>;
  /** The password for Basic authentication. The API accepts it only on creation. */
  password?: pulumi.Input<string>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
  /** Take over the object if it exists already. */
  adopt?: pulumi.Input<boolean>;
}

/**
 * A webhook of an organization.
 *
 * GitHub shows only whether there is a secret, so its removal is drift and a change of its value is not
 * detected. A URL that holds a token should be given as a Pulumi secret.
 */
export class OrgWebhook extends CharterResource {
  /** Where deliveries go. Adoption matches on it. */
  declare readonly url: pulumi.Output<string>;
  /** The events to deliver; `["*"]` means all. */
  declare readonly events: pulumi.Output<string[]>;
  /** How deliveries are encoded. */
  declare readonly contentType: pulumi.Output<"json" | "form">;
  /** The key that signs deliveries. Removing it from the program clears it. */
  declare readonly secret: pulumi.Output<string | undefined>;
  /** Skip verification of the receiver's TLS certificate. */
  declare readonly insecureSsl: pulumi.Output<boolean>;
  /** Whether deliveries are sent. */
  declare readonly active: pulumi.Output<boolean>;
  /** The user for Basic authentication. The API accepts it only on creation. */
  declare readonly username: pulumi.Output<string | undefined>;
  /** The password for Basic authentication. The API accepts it only on creation. */
  declare readonly password: pulumi.Output<string | undefined>;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args: OrgWebhookArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("OrgWebhook"), name, args, opts);
  }
}

/** The inputs of {@link RepoWebhook}. */
export interface RepoWebhookArgs {
  /** Where deliveries go. Adoption matches on it. */
  url: pulumi.Input<string>;
  /**
   * The events to deliver; `["*"]` means all.
   * @default ["push"]
   */
  events?: pulumi.Input<pulumi.Input<string>[]>;
  /**
   * How deliveries are encoded.
   * @default "form"
   */
  contentType?: pulumi.Input<"json" | "form">;
  /** The key that signs deliveries. Removing it from the program clears it. */
  secret?: pulumi.Input<string>;
  /**
   * Skip verification of the receiver's TLS certificate.
   * @default false
   */
  insecureSsl?: pulumi.Input<boolean>;
  /**
   * Whether deliveries are sent.
   * @default true
   */
  active?: pulumi.Input<boolean>;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: pulumi.Input<string | number>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
  /** Take over the object if it exists already. */
  adopt?: pulumi.Input<boolean>;
}

/**
 * A webhook of a repository.
 *
 * GitHub shows only whether there is a secret, so its removal is drift and a change of its value is not
 * detected. A URL that holds a token should be given as a Pulumi secret.
 */
export class RepoWebhook extends CharterResource {
  /** Where deliveries go. Adoption matches on it. */
  declare readonly url: pulumi.Output<string>;
  /** The events to deliver; `["*"]` means all. */
  declare readonly events: pulumi.Output<string[]>;
  /** How deliveries are encoded. */
  declare readonly contentType: pulumi.Output<"json" | "form">;
  /** The key that signs deliveries. Removing it from the program clears it. */
  declare readonly secret: pulumi.Output<string | undefined>;
  /** Skip verification of the receiver's TLS certificate. */
  declare readonly insecureSsl: pulumi.Output<boolean>;
  /** Whether deliveries are sent. */
  declare readonly active: pulumi.Output<boolean>;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  declare readonly repository: pulumi.Output<string | number>;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string | undefined>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args: RepoWebhookArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("RepoWebhook"), name, args, opts);
  }
}
