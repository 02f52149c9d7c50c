// Written by `npm run generate` from the schemas. Change those, not this file.
import type * as pulumi from "@pulumi/pulumi";
import { CharterResource } from "../../provider/program/resource";
import { kindNamed } from "../../resources";

/** The inputs of {@link BranchRename}. */
export interface BranchRenameArgs {
  /** The old name. */
  from: pulumi.Input<string>;
  /** The new name. A change renames the branch again. */
  to: pulumi.Input<string>;
  /**
   * Give the branch its old name back on destroy.
   * @default false
   */
  revertOnDelete?: pulumi.Input<boolean>;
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
 * A branch under a new name.
 *
 * It waits until the rename has finished, and writes nothing if it is done already. It drifts when the new name
 * is gone or the old one is back, and never deletes a branch. A rename moves protection rules and the bases of
 * pull requests, but **closes the pull requests whose head is the branch**. Only a default or protected branch
 * takes the `administration` permission.
 */
export class BranchRename extends CharterResource {
  /** The old name. */
  declare readonly from: pulumi.Output<string>;
  /** The new name. A change renames the branch again. */
  declare readonly to: pulumi.Output<string>;
  /** Give the branch its old name back on destroy. */
  declare readonly revertOnDelete: pulumi.Output<boolean>;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  declare readonly repository: pulumi.Output<string | number>;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string | undefined>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args: BranchRenameArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("BranchRename"), name, args, opts);
  }
}
