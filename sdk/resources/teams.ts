// Written by `npm run generate` from the schemas. Change those, not this file.
import type * as pulumi from "@pulumi/pulumi";
import { CharterResource } from "../../provider/program/resource";
import { kindNamed } from "../../resources";

/** The inputs of {@link ExternalGroupLink}. */
export interface ExternalGroupLinkArgs {
  /** A team that has no members added by hand, no parent and no children: its slug, name or id. */
  team: pulumi.Input<string | number>;
  /** The group's id, or its exact name. A change links the team to the new group in one step. */
  group: pulumi.Input<number | string>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
  /** Take over the object if it exists already. */
  adopt?: pulumi.Input<boolean>;
}

/**
 * Makes a team's members follow a group of the identity provider.
 *
 * **Deleting the link can remove people from the organization:** everyone who is a member only through this
 * team. The delete prints a warning with the group's member count. Set the `protect` or `retainOnDelete` option
 * where that must not happen.
 *
 * The team and the group are remembered by id, so a rename of either is followed, and another that takes the
 * old name is left alone.
 */
export class ExternalGroupLink extends CharterResource {
  /** A team that has no members added by hand, no parent and no children: its slug, name or id. */
  declare readonly team: pulumi.Output<string | number>;
  /** The group's id, or its exact name. A change links the team to the new group in one step. */
  declare readonly group: pulumi.Output<number | string>;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args: ExternalGroupLinkArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("ExternalGroupLink"), name, args, opts);
  }
}
