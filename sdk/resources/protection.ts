// Written by `npm run generate` from the schemas. Change those, not this file.
import type * as pulumi from "@pulumi/pulumi";
import { CharterResource } from "../../provider/program/resource";
import { kindNamed } from "../../resources";

/** The inputs of {@link BranchProtection}. */
export interface BranchProtectionArgs {
  /** A branch's name, or a wildcard such as `release/*`. Case matters. */
  pattern: pulumi.Input<string>;
  /** Changes must come through a pull request. `false` turns this off. */
  requiredPullRequestReviews?: pulumi.Input<
    | {
        /** From 0 to 6. At first it is 1. */
        requiredApprovingReviewCount?: pulumi.Input<number>;
        /** A new commit dismisses approvals. */
        dismissStaleReviews?: pulumi.Input<boolean>;
        /** The owners of the changed files must approve. */
        requireCodeOwnerReviews?: pulumi.Input<boolean>;
        /** Someone other than the last pusher must approve. */
        requireLastPushApproval?: pulumi.Input<boolean>;
        /** Who may dismiss a review, besides admins. `false` lets everyone with write access. */
        dismissalRestrictions?: pulumi.Input<
          | {
              /**
               * Logins or ids.
               * @default []
               */
              users?: pulumi.Input<pulumi.Input<string | number>[]>;
              /**
               * Names, slugs or ids.
               * @default []
               */
              teams?: pulumi.Input<pulumi.Input<string | number>[]>;
              /**
               * Slugs or ids.
               * @default []
               */
              apps?: pulumi.Input<pulumi.Input<string | number>[]>;
            }
          | false
        >;
        /** Who may push without a pull request. */
        bypassPullRequestAllowances?: pulumi.Input<{
          /**
           * Logins or ids.
           * @default []
           */
          users?: pulumi.Input<pulumi.Input<string | number>[]>;
          /**
           * Names, slugs or ids.
           * @default []
           */
          teams?: pulumi.Input<pulumi.Input<string | number>[]>;
          /**
           * Slugs or ids.
           * @default []
           */
          apps?: pulumi.Input<pulumi.Input<string | number>[]>;
        }>;
      }
    | false
  >;
  /** Checks must pass before a merge or a push. `false` turns this off. */
  requiredStatusChecks?: pulumi.Input<
    | {
        /** The branch must be up to date before a merge. */
        strict?: pulumi.Input<boolean>;
        /** The checks that must pass. */
        checks?: pulumi.Input<
          pulumi.Input<{
            /** The name of the check or status. */
            context: pulumi.Input<string>;
            /**
             * The App that must report it, or `false` for any source. Left out, a new check is bound to the App that last
             * reported it.
             */
            app?: pulumi.Input<string | number | false>;
          }>[]
        >;
      }
    | false
  >;
  /** The environments that a change must be deployed to before a merge. `false` turns this off. Needs GraphQL. */
  requiredDeployments?: pulumi.Input<pulumi.Input<string>[] | false>;
  /** Who may push, besides admins. `{}` leaves only admins, and `false` lets everyone with write access. */
  restrictions?: pulumi.Input<
    | {
        /**
         * Logins or ids.
         * @default []
         */
        users?: pulumi.Input<pulumi.Input<string | number>[]>;
        /**
         * Names, slugs or ids.
         * @default []
         */
        teams?: pulumi.Input<pulumi.Input<string | number>[]>;
        /**
         * Slugs or ids.
         * @default []
         */
        apps?: pulumi.Input<pulumi.Input<string | number>[]>;
      }
    | false
  >;
  /** Only those in `restrictions` may create a matching branch. */
  blockCreations?: pulumi.Input<boolean>;
  /** The rule holds for admins too. */
  enforceAdmins?: pulumi.Input<boolean>;
  /** Commits must have verified signatures. */
  requiredSignatures?: pulumi.Input<boolean>;
  /** Merge commits are refused. */
  requiredLinearHistory?: pulumi.Input<boolean>;
  /** Review comments must be resolved before a merge. */
  requiredConversationResolution?: pulumi.Input<boolean>;
  /** The branch is read-only. */
  lockBranch?: pulumi.Input<boolean>;
  /** A fork's locked branch can still be synced with its upstream. */
  allowForkSyncing?: pulumi.Input<boolean>;
  /** Everyone who may push may delete the branch. */
  allowDeletions?: pulumi.Input<boolean>;
  /** Everyone who may push may force-push. */
  allowForcePushes?: pulumi.Input<boolean>;
  /** Who may force-push while `allowForcePushes` is off. Needs GraphQL. */
  bypassForcePushAllowances?: pulumi.Input<{
    /**
     * Logins or ids.
     * @default []
     */
    users?: pulumi.Input<pulumi.Input<string | number>[]>;
    /**
     * Names, slugs or ids.
     * @default []
     */
    teams?: pulumi.Input<pulumi.Input<string | number>[]>;
    /**
     * Slugs or ids.
     * @default []
     */
    apps?: pulumi.Input<pulumi.Input<string | number>[]>;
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
 * A classic branch protection rule, for one branch or a wildcard.
 *
 * An input that is left out keeps its live value, and is off in a new rule. Every change is made in place, so
 * the branch is protected throughout. A branch that is renamed takes its rule along, and the resource follows
 * it. Of several rules that match a branch only one applies: the one with its exact name, or else the oldest.
 *
 * GitHub drops, without an error, a user or team that lacks write access, an App that is not installed with
 * `contents: write`, and an environment that does not exist. The step then fails and names them, with the rest
 * of the rule in force. Use `dependsOn` to grant the access first.
 *
 * Rules are read and written through GraphQL, which is why a classic token needs `read:org`. On a server
 * without GraphQL, the pattern must be the name of a branch that exists, and `requiredDeployments` and
 * `bypassForcePushAllowances` are refused. Listing takes `contents: read` there, and a wildcard's rule can look
 * like the own rule of each branch that it matches.
 */
export class BranchProtection extends CharterResource {
  /** A branch's name, or a wildcard such as `release/*`. Case matters. */
  declare readonly pattern: pulumi.Output<string>;
  /** Changes must come through a pull request. `false` turns this off. */
  declare readonly requiredPullRequestReviews: pulumi.Output<
    | {
        /** From 0 to 6. At first it is 1. */
        requiredApprovingReviewCount?: number;
        /** A new commit dismisses approvals. */
        dismissStaleReviews?: boolean;
        /** The owners of the changed files must approve. */
        requireCodeOwnerReviews?: boolean;
        /** Someone other than the last pusher must approve. */
        requireLastPushApproval?: boolean;
        /** Who may dismiss a review, besides admins. `false` lets everyone with write access. */
        dismissalRestrictions?:
          | {
              /**
               * Logins or ids.
               * @default []
               */
              users: (string | number)[];
              /**
               * Names, slugs or ids.
               * @default []
               */
              teams: (string | number)[];
              /**
               * Slugs or ids.
               * @default []
               */
              apps: (string | number)[];
            }
          | false;
        /** Who may push without a pull request. */
        bypassPullRequestAllowances?: {
          /**
           * Logins or ids.
           * @default []
           */
          users: (string | number)[];
          /**
           * Names, slugs or ids.
           * @default []
           */
          teams: (string | number)[];
          /**
           * Slugs or ids.
           * @default []
           */
          apps: (string | number)[];
        };
      }
    | false
    | undefined
  >;
  /** Checks must pass before a merge or a push. `false` turns this off. */
  declare readonly requiredStatusChecks: pulumi.Output<
    | {
        /** The branch must be up to date before a merge. */
        strict?: boolean;
        /** The checks that must pass. */
        checks?: {
          /** The name of the check or status. */
          context: string;
          /**
           * The App that must report it, or `false` for any source. Left out, a new check is bound to the App that last
           * reported it.
           */
          app?: string | number | false;
        }[];
      }
    | false
    | undefined
  >;
  /** The environments that a change must be deployed to before a merge. `false` turns this off. Needs GraphQL. */
  declare readonly requiredDeployments: pulumi.Output<string[] | false | undefined>;
  /** Who may push, besides admins. `{}` leaves only admins, and `false` lets everyone with write access. */
  declare readonly restrictions: pulumi.Output<
    | {
        /**
         * Logins or ids.
         * @default []
         */
        users: (string | number)[];
        /**
         * Names, slugs or ids.
         * @default []
         */
        teams: (string | number)[];
        /**
         * Slugs or ids.
         * @default []
         */
        apps: (string | number)[];
      }
    | false
    | undefined
  >;
  /** Only those in `restrictions` may create a matching branch. */
  declare readonly blockCreations: pulumi.Output<boolean | undefined>;
  /** The rule holds for admins too. */
  declare readonly enforceAdmins: pulumi.Output<boolean | undefined>;
  /** Commits must have verified signatures. */
  declare readonly requiredSignatures: pulumi.Output<boolean | undefined>;
  /** Merge commits are refused. */
  declare readonly requiredLinearHistory: pulumi.Output<boolean | undefined>;
  /** Review comments must be resolved before a merge. */
  declare readonly requiredConversationResolution: pulumi.Output<boolean | undefined>;
  /** The branch is read-only. */
  declare readonly lockBranch: pulumi.Output<boolean | undefined>;
  /** A fork's locked branch can still be synced with its upstream. */
  declare readonly allowForkSyncing: pulumi.Output<boolean | undefined>;
  /** Everyone who may push may delete the branch. */
  declare readonly allowDeletions: pulumi.Output<boolean | undefined>;
  /** Everyone who may push may force-push. */
  declare readonly allowForcePushes: pulumi.Output<boolean | undefined>;
  /** Who may force-push while `allowForcePushes` is off. Needs GraphQL. */
  declare readonly bypassForcePushAllowances: pulumi.Output<
    | {
        /**
         * Logins or ids.
         * @default []
         */
        users: (string | number)[];
        /**
         * Names, slugs or ids.
         * @default []
         */
        teams: (string | number)[];
        /**
         * Slugs or ids.
         * @default []
         */
        apps: (string | number)[];
      }
    | undefined
  >;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  declare readonly repository: pulumi.Output<string | number>;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string | undefined>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args: BranchProtectionArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("BranchProtection"), name, args, opts);
  }
}
