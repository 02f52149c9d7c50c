// Written by `npm run generate` from the schemas. Change those, not this file.
import type * as pulumi from "@pulumi/pulumi";
import { CharterResource } from "../../provider/program/resource";
import { kindNamed } from "../../resources";

/** The inputs of {@link DeployKey}. */
export interface DeployKeyArgs {
  /** The public key, as its `.pub` file has it. */
  key: pulumi.Input<string>;
  /** A name for the key. */
  title?: pulumi.Input<string>;
  /** `false` lets the key push. A new key is read-only when this is left out. */
  readOnly?: pulumi.Input<boolean>;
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
 * An SSH key with access to one repository.
 *
 * GitHub cannot edit a key, so a change deletes it and adds it again. A key can be in use only once: to move it
 * to another repository, set the option `deleteBeforeReplace`.
 *
 * Use one credential for a stack's keys. GitHub deletes a key with the personal or OAuth token that added it,
 * and may hide it from other tokens. A hidden key looks deleted: drift reports it as missing, and a delete
 * leaves it working.
 */
export class DeployKey extends CharterResource {
  /** The public key, as its `.pub` file has it. */
  declare readonly key: pulumi.Output<string>;
  /** A name for the key. */
  declare readonly title: pulumi.Output<string | undefined>;
  /** `false` lets the key push. A new key is read-only when this is left out. */
  declare readonly readOnly: pulumi.Output<boolean | undefined>;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  declare readonly repository: pulumi.Output<string | number>;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string | undefined>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args: DeployKeyArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("DeployKey"), name, args, opts);
  }
}

/** The inputs of {@link RepoLabels}. */
export interface RepoLabelsArgs {
  /** The labels by name: `{ bug: { color: "d73a4a" } }`. */
  labels: pulumi.Input<
    Record<
      string,
      pulumi.Input<{
        /** Six hexadecimal digits, without `#`. */
        color?: pulumi.Input<string>;
        /** At most 100 characters. An empty one clears it. */
        description?: pulumi.Input<string>;
        /** A label with such a name is renamed, and stays on its issues. */
        formerNames?: pulumi.Input<pulumi.Input<string>[]>;
      }>
    >
  >;
  /** Also remove the entries that are not listed, in each input that is given. */
  exclusive?: pulumi.Input<boolean>;
  /** The most entries that one run may remove. By default five, or a quarter of the set if that is more. */
  maxRemovals?: pulumi.Input<number>;
  /**
   * Whether the listed entries stay or are removed when the resource is deleted.
   * @default "keep"
   */
  onDelete?: pulumi.Input<"keep" | "remove">;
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
 * The labels of a repository.
 *
 * Removing a label takes it off every issue and pull request. GitHub's nine default labels are not exported or
 * reported as unmanaged until they are edited, but `exclusive` removes them.
 *
 * It manages the entries that it lists, and removes one that leaves the list. Other entries are left alone,
 * unless `exclusive` is set.
 */
export class RepoLabels extends CharterResource {
  /** The labels by name: `{ bug: { color: "d73a4a" } }`. */
  declare readonly labels: pulumi.Output<
    Record<
      string,
      {
        /** Six hexadecimal digits, without `#`. */
        color?: string;
        /** At most 100 characters. An empty one clears it. */
        description?: string;
        /** A label with such a name is renamed, and stays on its issues. */
        formerNames?: string[];
      }
    >
  >;
  /** Also remove the entries that are not listed, in each input that is given. */
  declare readonly exclusive: pulumi.Output<boolean | undefined>;
  /** The most entries that one run may remove. By default five, or a quarter of the set if that is more. */
  declare readonly maxRemovals: pulumi.Output<number | undefined>;
  /** Whether the listed entries stay or are removed when the resource is deleted. */
  declare readonly onDelete: pulumi.Output<"keep" | "remove">;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  declare readonly repository: pulumi.Output<string | number>;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string | undefined>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args: RepoLabelsArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("RepoLabels"), name, args, opts);
  }
}
