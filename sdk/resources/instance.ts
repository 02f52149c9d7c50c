// Written by `npm run generate` from the schemas. Change those, not this file.
import type * as pulumi from "@pulumi/pulumi";
import { CharterResource } from "../../provider/program/resource";
import { kindNamed } from "../../resources";

/** The inputs of {@link ManageSshKey}. */
export interface ManageSshKeyArgs {
  /** A public key, as in a `.pub` file. Keys compare by type and body, not by comment. */
  key: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
  /** Take over the object if it exists already. */
  adopt?: pulumi.Input<boolean>;
}

/**
 * A public key that may log in to the nodes of a GitHub Enterprise Server instance.
 *
 * It uses the settings `manageUrl` and `managePassword`. Failed logins lock the Management Console, so a
 * rejected password is not sent again in that run.
 *
 * A failure on one node fails the step, and the next run finishes it. The server's list of keys names no nodes:
 * where there are several, a key that has left the list counts as drifted, not as gone, and is still deleted.
 */
export class ManageSshKey extends CharterResource {
  /** A public key, as in a `.pub` file. Keys compare by type and body, not by comment. */
  declare readonly key: pulumi.Output<string>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args: ManageSshKeyArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("ManageSshKey"), name, args, opts);
  }
}

/** The inputs of {@link ManageConfigRun}. */
export interface ManageConfigRunArgs {
  /** Any values. A run starts when the resource is created, and again whenever they change. */
  triggers: pulumi.Input<Record<string, pulumi.Input<unknown>> | pulumi.Input<unknown>[]>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
  /** Take over the object if it exists already. */
  adopt?: pulumi.Input<boolean>;
}

/**
 * A configuration run on GitHub Enterprise Server, which applies its settings and restarts services.
 *
 * It waits for the run, for `maxWait` at most, and fails unless every node succeeded. If the wait times out,
 * the next `up` first waits for that run. It never drifts, and deleting it does nothing on the server.
 */
export class ManageConfigRun extends CharterResource {
  /** Any values. A run starts when the resource is created, and again whenever they change. */
  declare readonly triggers: pulumi.Output<Record<string, unknown> | unknown[]>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;
  /** The id of the latest run. */
  declare readonly runId: pulumi.Output<string>;

  constructor(name: string, args: ManageConfigRunArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("ManageConfigRun"), name, args, opts);
  }
}
