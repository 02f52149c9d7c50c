// Written by `npm run generate` from the schemas. Change those, not this file.
import type * as pulumi from "@pulumi/pulumi";
import { CharterResource } from "../../provider/program/resource";
import { kindNamed } from "../../resources";

/** The inputs of {@link AppRepositories}. */
export interface AppRepositoriesArgs {
  /** The App, by its slug or id. It must be installed on the organization. */
  app: pulumi.Input<string | number>;
  /** The repositories that the App can access. */
  repositories: pulumi.Input<pulumi.Input<string | number>[]>;
  /** Also remove the entries that are not listed, in each input that is given. */
  exclusive?: pulumi.Input<boolean>;
  /** The most entries that one run may remove. By default five, or a quarter of the set if that is more. */
  maxRemovals?: pulumi.Input<number>;
  /**
   * Whether the listed entries stay or are removed when the resource is deleted.
   * @default "keep"
   */
  onDelete?: pulumi.Input<"keep" | "remove">;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
  /** Take over the object if it exists already. */
  adopt?: pulumi.Input<boolean>;
}

/**
 * The repositories that an installed GitHub App can access.
 *
 * The installation must have selected repositories. If someone gives it all of them, the resource is stuck and
 * `charter drift` reports it, as only the web interface can undo that. Its last repository is never removed.
 *
 * GitHub takes only an owner's classic token here. If the stack runs with another credential, give this
 * resource a `connection` that has one.
 *
 * It manages the entries that it lists, and removes one that leaves the list. Other entries are left alone,
 * unless `exclusive` is set.
 */
export class AppRepositories extends CharterResource {
  /** The App, by its slug or id. It must be installed on the organization. */
  declare readonly app: pulumi.Output<string | number>;
  /** The repositories that the App can access. */
  declare readonly repositories: pulumi.Output<(string | number)[]>;
  /** Also remove the entries that are not listed, in each input that is given. */
  declare readonly exclusive: pulumi.Output<boolean | undefined>;
  /** The most entries that one run may remove. By default five, or a quarter of the set if that is more. */
  declare readonly maxRemovals: pulumi.Output<number | undefined>;
  /** Whether the listed entries stay or are removed when the resource is deleted. */
  declare readonly onDelete: pulumi.Output<"keep" | "remove">;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args: AppRepositoriesArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("AppRepositories"), name, args, opts);
  }
}
