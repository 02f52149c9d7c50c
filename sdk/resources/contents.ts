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
 * Renames a branch.
 *
 * It waits until the rename has finished, and writes nothing if it is done already. It drifts when the new name
 * is gone or the old one is back, and never deletes a branch. A rename moves protection rules and the bases of
 * pull requests, but **closes the pull requests whose head is the branch**. Only a default or protected branch
 * requires the `administration` permission.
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

/** The inputs of {@link RepoFile}. */
export interface RepoFileArgs {
  /** The path from the root of the repository. */
  path: pulumi.Input<string>;
  /** An existing branch, which is followed through a rename. Defaults to the default branch. */
  branch?: pulumi.Input<string>;
  /** The text, which is written as UTF-8 exactly as given. At most 4 MB. */
  content?: pulumi.Input<string>;
  /** Binary content, in place of `content`. */
  contentBase64?: pulumi.Input<string>;
  /**
   * In place of `content`: the path of a local file of up to 100 MB, from the folder of `Pulumi.yaml`. Only a
   * preview and an `up` read it.
   */
  source?: pulumi.Input<string>;
  /** The message of a commit that writes the file. Defaults to `Add PATH` or `Update PATH`. */
  message?: pulumi.Input<string>;
  /** The message of the commit that deletes it. Defaults to `Delete PATH`. */
  deleteMessage?: pulumi.Input<string>;
  /** The author of the commits. Defaults to the committer. */
  author?: pulumi.Input<{
    name: pulumi.Input<string>;
    email: pulumi.Input<string>;
  }>;
  /** The committer. Defaults to the owner of the credential. */
  committer?: pulumi.Input<{
    name: pulumi.Input<string>;
    email: pulumi.Input<string>;
  }>;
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
 * A file on a branch: text or binary, up to 100 MB.
 *
 * Each change of its bytes is one commit, and nothing else makes one. Destroy deletes the file. Files are
 * compared by their SHA, with one request for each directory, so drift reports that the content changed but
 * does not show the live version. Inline content is stored in the state: give it as a Pulumi secret to have it
 * encrypted there. With `source`, only the path and SHA are stored. A file under `.github/workflows` also
 * requires the `workflows` permission.
 *
 * Without `branch`, it remembers the branch that it went to, and a change of the default branch is drift. `up
 * --refresh` then writes the file to the new default and leaves the old copy, unless the new default has a
 * different file at that path, which is never overwritten or deleted.
 *
 * It commits straight to the branch. If a protection or a ruleset refuses that, the error names it and says
 * what would let the credential through.
 */
export class RepoFile extends CharterResource {
  /** The path from the root of the repository. */
  declare readonly path: pulumi.Output<string>;
  /** An existing branch, which is followed through a rename. Defaults to the default branch. */
  declare readonly branch: pulumi.Output<string | undefined>;
  /** The text, which is written as UTF-8 exactly as given. At most 4 MB. */
  declare readonly content: pulumi.Output<string | undefined>;
  /** Binary content, in place of `content`. */
  declare readonly contentBase64: pulumi.Output<string | undefined>;
  /**
   * In place of `content`: the path of a local file of up to 100 MB, from the folder of `Pulumi.yaml`. Only a
   * preview and an `up` read it.
   */
  declare readonly source: pulumi.Output<string | undefined>;
  /** The git SHA of `source`, which is filled in for you. It is secret if `source` is. */
  declare readonly sourceSha: pulumi.Output<string | undefined>;
  /** The message of a commit that writes the file. Defaults to `Add PATH` or `Update PATH`. */
  declare readonly message: pulumi.Output<string | undefined>;
  /** The message of the commit that deletes it. Defaults to `Delete PATH`. */
  declare readonly deleteMessage: pulumi.Output<string | undefined>;
  /** The author of the commits. Defaults to the committer. */
  declare readonly author: pulumi.Output<
    | {
        name: string;
        email: string;
      }
    | undefined
  >;
  /** The committer. Defaults to the owner of the credential. */
  declare readonly committer: pulumi.Output<
    | {
        name: string;
        email: string;
      }
    | undefined
  >;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  declare readonly repository: pulumi.Output<string | number>;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string | undefined>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args: RepoFileArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("RepoFile"), name, args, opts);
  }
}
