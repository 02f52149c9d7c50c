// Written by `npm run generate` from the schemas. Change those, not this file.
import type * as pulumi from "@pulumi/pulumi";
import { CharterResource } from "../../provider/program/resource";
import { kindNamed } from "../../resources";

/** The inputs of {@link RepoEnvironment}. */
export interface RepoEnvironmentArgs {
  /** The name, which is case-insensitive. GitHub cannot rename an environment. */
  name: pulumi.Input<string>;
  /**
   * Who can approve a deployment: six at most, each with access to the repository. One approval is enough, so
   * these are all of them, and `{}` means that none is needed.
   */
  reviewers?: pulumi.Input<{
    /**
     * Teams, by name, slug or id.
     * @default []
     */
    teams?: pulumi.Input<pulumi.Input<string | number>[]>;
    /**
     * Users, by login or id.
     * @default []
     */
    users?: pulumi.Input<pulumi.Input<string | number>[]>;
  }>;
  /** Whoever starts a deployment cannot approve it. Needs reviewers. */
  preventSelfReview?: pulumi.Input<boolean>;
  /** The minutes that a deployment waits, up to 43,200 (30 days). */
  waitTimer?: pulumi.Input<number>;
  /** Whether administrators can deploy past these rules. They can at first. */
  canAdminsBypass?: pulumi.Input<boolean>;
  /**
   * What can deploy: `"all"` branches and tags, `"protected"` branches, or the branches that match one of a list
   * of patterns, such as `["main", "release/*"]`.
   */
  branches?: pulumi.Input<"all" | "protected" | pulumi.Input<string>[]>;
  /** Patterns for the tags that can deploy. With this, a branch too can deploy only if it matches a pattern. */
  tags?: pulumi.Input<pulumi.Input<string>[]>;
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
 * A deployment environment of a repository, with the rules that protect it.
 *
 * New rules are in place before old ones are turned off. GitHub drops a reviewer who has no access to the
 * repository, so that fails before any write: give the `RepoAccess` in `dependsOn`. A change from `branches:
 * "protected"` to patterns lets every branch deploy for a moment, so it is made only while there are reviewers.
 *
 * Its secrets and variables can be created in the same run: declare them after it, or give them its `name`. It
 * is never replaced, and a delete fails while it holds any. A delete also fails the jobs that wait for it, and
 * a workflow that names it creates it again without protection.
 *
 * In a private repository, an environment needs the Team plan, and reviewers and timers need Enterprise. The
 * protection rules of Apps are left as they are.
 */
export class RepoEnvironment extends CharterResource {
  /** The name, which is case-insensitive. GitHub cannot rename an environment. */
  declare readonly name: pulumi.Output<string>;
  /**
   * Who can approve a deployment: six at most, each with access to the repository. One approval is enough, so
   * these are all of them, and `{}` means that none is needed.
   */
  declare readonly reviewers: pulumi.Output<
    | {
        /**
         * Teams, by name, slug or id.
         * @default []
         */
        teams: (string | number)[];
        /**
         * Users, by login or id.
         * @default []
         */
        users: (string | number)[];
      }
    | undefined
  >;
  /** Whoever starts a deployment cannot approve it. Needs reviewers. */
  declare readonly preventSelfReview: pulumi.Output<boolean | undefined>;
  /** The minutes that a deployment waits, up to 43,200 (30 days). */
  declare readonly waitTimer: pulumi.Output<number | undefined>;
  /** Whether administrators can deploy past these rules. They can at first. */
  declare readonly canAdminsBypass: pulumi.Output<boolean | undefined>;
  /**
   * What can deploy: `"all"` branches and tags, `"protected"` branches, or the branches that match one of a list
   * of patterns, such as `["main", "release/*"]`.
   */
  declare readonly branches: pulumi.Output<"all" | "protected" | string[] | undefined>;
  /** Patterns for the tags that can deploy. With this, a branch too can deploy only if it matches a pattern. */
  declare readonly tags: pulumi.Output<string[] | undefined>;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  declare readonly repository: pulumi.Output<string | number>;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string | undefined>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;
  /** The server's id. */
  declare readonly environmentId: pulumi.Output<number>;

  constructor(name: string, args: RepoEnvironmentArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("RepoEnvironment"), name, args, opts);
  }
}
