// Written by `npm run generate` from the schemas. Change those, not this file.
import type * as pulumi from "@pulumi/pulumi";
import { CharterResource } from "../../provider/program/resource";
import { kindNamed } from "../../resources";

/** The inputs of {@link OrgRuleset}. */
export interface OrgRulesetArgs {
  /** Its name. */
  name: pulumi.Input<string>;
  /**
   * What it governs. The `push` target covers every push to a private or internal repository and its forks.
   * @default "branch"
   */
  target?: pulumi.Input<"branch" | "tag" | "push" | "repository">;
  /**
   * `evaluate` only records what the rules would have blocked, and needs the Enterprise plan.
   * @default "active"
   */
  enforcement?: pulumi.Input<"active" | "evaluate" | "disabled">;
  /**
   * Where it applies: one of `repositoryName`, `repositories` and `repositoryProperty`, and for branches and tags
   * `refName`.
   */
  conditions: pulumi.Input<{
    /** The branches or tags. In a pattern `*` stops at a slash, and `**\/*` does not. */
    refName?: pulumi.Input<{
      /**
       * `~DEFAULT_BRANCH`, `~ALL`, or patterns such as `refs/heads/release/*`. One must match.
       * @default []
       */
      include?: pulumi.Input<pulumi.Input<string>[]>;
      /**
       * Patterns of which none may match.
       * @default []
       */
      exclude?: pulumi.Input<pulumi.Input<string>[]>;
    }>;
    /** The repositories, by the names that they have at any time. */
    repositoryName?: pulumi.Input<{
      /**
       * `~ALL`, names or patterns. One must match.
       * @default []
       */
      include?: pulumi.Input<pulumi.Input<string>[]>;
      /**
       * Names or patterns of which none may match.
       * @default []
       */
      exclude?: pulumi.Input<pulumi.Input<string>[]>;
      /** Only bypass actors can rename a matching repository. */
      protected?: pulumi.Input<boolean>;
    }>;
    /** The repositories, by name or id. GitHub keeps their ids, so a rename changes nothing. */
    repositories?: pulumi.Input<pulumi.Input<string | number>[]>;
    /** The repositories, by their properties. */
    repositoryProperty?: pulumi.Input<{
      /**
       * All of these must match.
       * @default []
       */
      include?: pulumi.Input<
        pulumi.Input<{
          /** The name of the property. */
          name: pulumi.Input<string>;
          /** The repository must have one of these. */
          propertyValues: pulumi.Input<pulumi.Input<string>[]>;
          /**
           * The `system` properties are `visibility`, `fork` and `language`.
           * @default "custom"
           */
          source?: pulumi.Input<"custom" | "system">;
        }>[]
      >;
      /**
       * None of these may match.
       * @default []
       */
      exclude?: pulumi.Input<
        pulumi.Input<{
          /** The name of the property. */
          name: pulumi.Input<string>;
          /** The repository must have one of these. */
          propertyValues: pulumi.Input<pulumi.Input<string>[]>;
          /**
           * The `system` properties are `visibility`, `fork` and `language`.
           * @default "custom"
           */
          source?: pulumi.Input<"custom" | "system">;
        }>[]
      >;
    }>;
  }>;
  /** Who may bypass the rules. Left out, the list is not managed: give `[]` for nobody. */
  bypassActors?: pulumi.Input<
    pulumi.Input<
      | {
          /** A team's name, slug or id. */
          team: pulumi.Input<string | number>;
          /**
           * When it may bypass. With `exempt` the rules are not run, and no bypass is logged.
           * @default "always"
           */
          mode?: pulumi.Input<"always" | "pull_request" | "exempt">;
          app?: never;
          role?: never;
          user?: never;
          orgAdmins?: never;
          deployKeys?: never;
          enterpriseOwners?: never;
          enterpriseRole?: never;
        }
      | {
          /** An installed App's slug or id. */
          app: pulumi.Input<string | number>;
          /**
           * When it may bypass. With `exempt` the rules are not run, and no bypass is logged.
           * @default "always"
           */
          mode?: pulumi.Input<"always" | "pull_request" | "exempt">;
          team?: never;
          role?: never;
          user?: never;
          orgAdmins?: never;
          deployKeys?: never;
          enterpriseOwners?: never;
          enterpriseRole?: never;
        }
      | {
          /** `write`, `maintain`, `admin` or a custom role. */
          role: pulumi.Input<string | number>;
          /**
           * When it may bypass. With `exempt` the rules are not run, and no bypass is logged.
           * @default "always"
           */
          mode?: pulumi.Input<"always" | "pull_request" | "exempt">;
          team?: never;
          app?: never;
          user?: never;
          orgAdmins?: never;
          deployKeys?: never;
          enterpriseOwners?: never;
          enterpriseRole?: never;
        }
      | {
          /** A user's login or id. */
          user: pulumi.Input<string | number>;
          /**
           * When it may bypass. With `exempt` the rules are not run, and no bypass is logged.
           * @default "always"
           */
          mode?: pulumi.Input<"always" | "pull_request" | "exempt">;
          team?: never;
          app?: never;
          role?: never;
          orgAdmins?: never;
          deployKeys?: never;
          enterpriseOwners?: never;
          enterpriseRole?: never;
        }
      | {
          /** The organization's owners. */
          orgAdmins: pulumi.Input<true>;
          /**
           * When it may bypass. With `exempt` the rules are not run, and no bypass is logged.
           * @default "always"
           */
          mode?: pulumi.Input<"always" | "pull_request" | "exempt">;
          team?: never;
          app?: never;
          role?: never;
          user?: never;
          deployKeys?: never;
          enterpriseOwners?: never;
          enterpriseRole?: never;
        }
      | {
          /** Every deploy key that can push. */
          deployKeys: pulumi.Input<true>;
          /**
           * When it may bypass. With `exempt` the rules are not run, and no bypass is logged.
           * @default "always"
           */
          mode?: pulumi.Input<"always" | "exempt">;
          team?: never;
          app?: never;
          role?: never;
          user?: never;
          orgAdmins?: never;
          enterpriseOwners?: never;
          enterpriseRole?: never;
        }
      | {
          /** The enterprise's owners. */
          enterpriseOwners: pulumi.Input<true>;
          /**
           * When it may bypass. With `exempt` the rules are not run, and no bypass is logged.
           * @default "always"
           */
          mode?: pulumi.Input<"always" | "pull_request" | "exempt">;
          team?: never;
          app?: never;
          role?: never;
          user?: never;
          orgAdmins?: never;
          deployKeys?: never;
          enterpriseRole?: never;
        }
      | {
          /** The id of an enterprise role. */
          enterpriseRole: pulumi.Input<number>;
          /**
           * When it may bypass. With `exempt` the rules are not run, and no bypass is logged.
           * @default "always"
           */
          mode?: pulumi.Input<"always" | "pull_request" | "exempt">;
          team?: never;
          app?: never;
          role?: never;
          user?: never;
          orgAdmins?: never;
          deployKeys?: never;
          enterpriseOwners?: never;
        }
    >[]
  >;
  /** The rules. One that is left out or `false` is off. A parameter that is left out keeps its value. */
  rules?: pulumi.Input<{
    /** Only bypass actors can create a matching branch or tag. */
    creation?: pulumi.Input<boolean>;
    /** Only bypass actors can push to it. */
    update?: pulumi.Input<
      | boolean
      | {
          /** Whether a fork can still be synced with its upstream. */
          updateAllowsFetchAndMerge: pulumi.Input<boolean>;
        }
    >;
    /** Only bypass actors can delete it. */
    deletion?: pulumi.Input<boolean>;
    /** Blocks force pushes. */
    nonFastForward?: pulumi.Input<boolean>;
    /** Blocks merge commits. */
    requiredLinearHistory?: pulumi.Input<boolean>;
    /** Commits must have verified signatures. */
    requiredSignatures?: pulumi.Input<boolean>;
    /** A commit must be deployed first. */
    requiredDeployments?: pulumi.Input<
      | {
          /** The names of the environments. */
          requiredDeploymentEnvironments: pulumi.Input<pulumi.Input<string>[]>;
        }
      | false
    >;
    /** Checks must pass first. */
    requiredStatusChecks?: pulumi.Input<
      | {
          /** The checks. */
          requiredStatusChecks: pulumi.Input<
            pulumi.Input<{
              /** The name of the check. */
              context: pulumi.Input<string>;
              /** The App that must report it, such as `github-actions`. Left out, any source will do. */
              app?: pulumi.Input<string | number>;
            }>[]
          >;
          /** A pull request must be up to date with its base. */
          strictRequiredStatusChecksPolicy?: pulumi.Input<boolean>;
          /** Let a repository or a branch be created without them. */
          doNotEnforceOnCreate?: pulumi.Input<boolean>;
        }
      | false
    >;
    /** Commit messages must match. It needs the Enterprise plan. */
    commitMessagePattern?: pulumi.Input<
      | {
          /** How `pattern` is matched. */
          operator: pulumi.Input<"starts_with" | "ends_with" | "contains" | "regex">;
          /** The text or the regular expression. */
          pattern: pulumi.Input<string>;
          /** Refuse what matches, in place of what does not. */
          negate?: pulumi.Input<boolean>;
          /** What GitHub calls this rule in its settings. */
          name?: pulumi.Input<string>;
        }
      | false
    >;
    /** The addresses of commits' authors must match. It needs the Enterprise plan. */
    commitAuthorEmailPattern?: pulumi.Input<
      | {
          /** How `pattern` is matched. */
          operator: pulumi.Input<"starts_with" | "ends_with" | "contains" | "regex">;
          /** The text or the regular expression. */
          pattern: pulumi.Input<string>;
          /** Refuse what matches, in place of what does not. */
          negate?: pulumi.Input<boolean>;
          /** What GitHub calls this rule in its settings. */
          name?: pulumi.Input<string>;
        }
      | false
    >;
    /** The addresses of committers must match. It needs the Enterprise plan. */
    committerEmailPattern?: pulumi.Input<
      | {
          /** How `pattern` is matched. */
          operator: pulumi.Input<"starts_with" | "ends_with" | "contains" | "regex">;
          /** The text or the regular expression. */
          pattern: pulumi.Input<string>;
          /** Refuse what matches, in place of what does not. */
          negate?: pulumi.Input<boolean>;
          /** What GitHub calls this rule in its settings. */
          name?: pulumi.Input<string>;
        }
      | false
    >;
    /** Changes must come through a pull request. */
    pullRequest?: pulumi.Input<
      | {
          /** How many approvals it needs. */
          requiredApprovingReviewCount?: pulumi.Input<number>;
          /** A push dismisses earlier approvals. */
          dismissStaleReviewsOnPush?: pulumi.Input<boolean>;
          /** The owners of the changed files must approve. */
          requireCodeOwnerReview?: pulumi.Input<boolean>;
          /** Someone other than the last pusher must approve. */
          requireLastPushApproval?: pulumi.Input<boolean>;
          /** All conversations must be resolved. */
          requiredReviewThreadResolution?: pulumi.Input<boolean>;
          /** How it can be merged. */
          allowedMergeMethods?: pulumi.Input<pulumi.Input<"merge" | "squash" | "rebase">[]>;
          /** Teams that must review certain files. */
          requiredReviewers?: pulumi.Input<
            pulumi.Input<{
              /** A team's name, slug or id. */
              team: pulumi.Input<string | number>;
              /** The files that it reviews. As in `.gitignore`, their order counts. */
              filePatterns: pulumi.Input<pulumi.Input<string>[]>;
              /** With 0, the team is only asked. */
              minimumApprovals: pulumi.Input<number>;
            }>[]
          >;
          /** Who can dismiss reviews. */
          dismissalRestriction?: pulumi.Input<{
            /** Whether only `allowedActors` can. */
            enabled: pulumi.Input<boolean>;
            /** Those who can. */
            allowedActors?: pulumi.Input<
              pulumi.Input<
                | {
                    /** A team's name, slug or id. */
                    team: pulumi.Input<string | number>;
                    user?: never;
                    app?: never;
                    role?: never;
                  }
                | {
                    /** A user's login or id. */
                    user: pulumi.Input<string | number>;
                    team?: never;
                    app?: never;
                    role?: never;
                  }
                | {
                    /** An App's slug, or the id of its installation. */
                    app: pulumi.Input<string | number>;
                    team?: never;
                    user?: never;
                    role?: never;
                  }
                | {
                    /** A repository role. */
                    role: pulumi.Input<string | number>;
                    team?: never;
                    user?: never;
                    app?: never;
                  }
              >[]
            >;
          }>;
        }
      | false
    >;
    /** Workflows must pass before a merge. */
    workflows?: pulumi.Input<
      | {
          /** The workflows. */
          workflows: pulumi.Input<
            pulumi.Input<{
              /** The repository that holds the workflow. */
              repository: pulumi.Input<string | number>;
              /** Its file, such as `.github/workflows/ci.yml`. */
              path: pulumi.Input<string>;
              /** The branch or tag to take it from. */
              ref?: pulumi.Input<string>;
              /** The commit to take it from. */
              sha?: pulumi.Input<string>;
            }>[]
          >;
          /** Let a repository or a branch be created without them. */
          doNotEnforceOnCreate?: pulumi.Input<boolean>;
        }
      | false
    >;
    /** Code scanning must have results before a merge. */
    codeScanning?: pulumi.Input<
      | {
          /** The tools. */
          codeScanningTools: pulumi.Input<
            pulumi.Input<{
              /** Its name, such as `CodeQL`. */
              tool: pulumi.Input<string>;
              /** The alerts that block a merge. */
              alertsThreshold: pulumi.Input<"none" | "errors" | "errors_and_warnings" | "all">;
              /** The security alerts that block a merge. */
              securityAlertsThreshold: pulumi.Input<
                "none" | "critical" | "high_or_higher" | "medium_or_higher" | "all"
              >;
            }>[]
          >;
        }
      | false
    >;
    /** Copilot is asked to review pull requests. */
    copilotCodeReview?: pulumi.Input<
      | {
          /** It reviews each push. */
          reviewOnPush?: pulumi.Input<boolean>;
          /** It reviews drafts too. */
          reviewDraftPullRequests?: pulumi.Input<boolean>;
        }
      | false
    >;
    /** Branch names must match. It needs the Enterprise plan. */
    branchNamePattern?: pulumi.Input<
      | {
          /** How `pattern` is matched. */
          operator: pulumi.Input<"starts_with" | "ends_with" | "contains" | "regex">;
          /** The text or the regular expression. */
          pattern: pulumi.Input<string>;
          /** Refuse what matches, in place of what does not. */
          negate?: pulumi.Input<boolean>;
          /** What GitHub calls this rule in its settings. */
          name?: pulumi.Input<string>;
        }
      | false
    >;
    /** Tag names must match. It needs the Enterprise plan. */
    tagNamePattern?: pulumi.Input<
      | {
          /** How `pattern` is matched. */
          operator: pulumi.Input<"starts_with" | "ends_with" | "contains" | "regex">;
          /** The text or the regular expression. */
          pattern: pulumi.Input<string>;
          /** Refuse what matches, in place of what does not. */
          negate?: pulumi.Input<boolean>;
          /** What GitHub calls this rule in its settings. */
          name?: pulumi.Input<string>;
        }
      | false
    >;
    /** Blocks pushes that change certain paths. */
    filePathRestriction?: pulumi.Input<
      | {
          /** Paths or patterns. */
          restrictedFilePaths: pulumi.Input<pulumi.Input<string>[]>;
        }
      | false
    >;
    /** Blocks pushes of certain types of file. */
    fileExtensionRestriction?: pulumi.Input<
      | {
          /** Such as `*.exe`. */
          restrictedFileExtensions: pulumi.Input<pulumi.Input<string>[]>;
        }
      | false
    >;
    /** Blocks pushes of long paths. */
    maxFilePathLength?: pulumi.Input<
      | {
          /** In characters. */
          maxFilePathLength: pulumi.Input<number>;
        }
      | false
    >;
    /** Blocks pushes of large files, outside Git LFS. */
    maxFileSize?: pulumi.Input<
      | {
          /** In megabytes. */
          maxFileSize: pulumi.Input<number>;
        }
      | false
    >;
    /** Only bypass actors can create a matching repository. */
    repositoryCreate?: pulumi.Input<boolean>;
    /** Only bypass actors can delete it. */
    repositoryDelete?: pulumi.Input<boolean>;
    /** Only bypass actors can transfer it out of the organization. */
    repositoryTransfer?: pulumi.Input<boolean>;
    /** Repository names must match. */
    repositoryName?: pulumi.Input<
      | {
          /** A regular expression. */
          pattern: pulumi.Input<string>;
          /** Refuse what matches, in place of what does not. */
          negate?: pulumi.Input<boolean>;
        }
      | false
    >;
    /** The visibilities that a repository can be given. */
    repositoryVisibility?: pulumi.Input<
      | {
          /** It can be public. */
          public?: pulumi.Input<boolean>;
          /** It can be internal. */
          internal?: pulumi.Input<boolean>;
          /** It can be private. */
          private?: pulumi.Input<boolean>;
        }
      | false
    >;
  }>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
  /** Take over the object if it exists already. */
  adopt?: pulumi.Input<boolean>;
}

/**
 * Rules for the branches, tags or pushes of many repositories, or for the repositories themselves.
 *
 * It needs the Team or Enterprise plan. The rulesets of the enterprise are never adopted or listed. Every
 * change, also of `name` or `target`, is one request, so nothing is unprotected in between. Types of rules and
 * actors, and parameters, that this version does not know are no drift, and survive its writes.
 *
 * GitHub shows `bypassActors` only to a credential that may edit the ruleset. For any other, they are not
 * checked.
 */
export class OrgRuleset extends CharterResource {
  /** Its name. */
  declare readonly name: pulumi.Output<string>;
  /** What it governs. The `push` target covers every push to a private or internal repository and its forks. */
  declare readonly target: pulumi.Output<"branch" | "tag" | "push" | "repository">;
  /** `evaluate` only records what the rules would have blocked, and needs the Enterprise plan. */
  declare readonly enforcement: pulumi.Output<"active" | "evaluate" | "disabled">;
  /**
   * Where it applies: one of `repositoryName`, `repositories` and `repositoryProperty`, and for branches and tags
   * `refName`.
   */
  declare readonly conditions: pulumi.Output<{
    /** The branches or tags. In a pattern `*` stops at a slash, and `**\/*` does not. */
    refName?: {
      /**
       * `~DEFAULT_BRANCH`, `~ALL`, or patterns such as `refs/heads/release/*`. One must match.
       * @default []
       */
      include: string[];
      /**
       * Patterns of which none may match.
       * @default []
       */
      exclude: string[];
    };
    /** The repositories, by the names that they have at any time. */
    repositoryName?: {
      /**
       * `~ALL`, names or patterns. One must match.
       * @default []
       */
      include: string[];
      /**
       * Names or patterns of which none may match.
       * @default []
       */
      exclude: string[];
      /** Only bypass actors can rename a matching repository. */
      protected?: boolean;
    };
    /** The repositories, by name or id. GitHub keeps their ids, so a rename changes nothing. */
    repositories?: (string | number)[];
    /** The repositories, by their properties. */
    repositoryProperty?: {
      /**
       * All of these must match.
       * @default []
       */
      include: {
        /** The name of the property. */
        name: string;
        /** The repository must have one of these. */
        propertyValues: string[];
        /**
         * The `system` properties are `visibility`, `fork` and `language`.
         * @default "custom"
         */
        source: "custom" | "system";
      }[];
      /**
       * None of these may match.
       * @default []
       */
      exclude: {
        /** The name of the property. */
        name: string;
        /** The repository must have one of these. */
        propertyValues: string[];
        /**
         * The `system` properties are `visibility`, `fork` and `language`.
         * @default "custom"
         */
        source: "custom" | "system";
      }[];
    };
  }>;
  /** Who may bypass the rules. Left out, the list is not managed: give `[]` for nobody. */
  declare readonly bypassActors: pulumi.Output<
    | (
        | {
            /** A team's name, slug or id. */
            team: string | number;
            /**
             * When it may bypass. With `exempt` the rules are not run, and no bypass is logged.
             * @default "always"
             */
            mode: "always" | "pull_request" | "exempt";
            app?: never;
            role?: never;
            user?: never;
            orgAdmins?: never;
            deployKeys?: never;
            enterpriseOwners?: never;
            enterpriseRole?: never;
          }
        | {
            /** An installed App's slug or id. */
            app: string | number;
            /**
             * When it may bypass. With `exempt` the rules are not run, and no bypass is logged.
             * @default "always"
             */
            mode: "always" | "pull_request" | "exempt";
            team?: never;
            role?: never;
            user?: never;
            orgAdmins?: never;
            deployKeys?: never;
            enterpriseOwners?: never;
            enterpriseRole?: never;
          }
        | {
            /** `write`, `maintain`, `admin` or a custom role. */
            role: string | number;
            /**
             * When it may bypass. With `exempt` the rules are not run, and no bypass is logged.
             * @default "always"
             */
            mode: "always" | "pull_request" | "exempt";
            team?: never;
            app?: never;
            user?: never;
            orgAdmins?: never;
            deployKeys?: never;
            enterpriseOwners?: never;
            enterpriseRole?: never;
          }
        | {
            /** A user's login or id. */
            user: string | number;
            /**
             * When it may bypass. With `exempt` the rules are not run, and no bypass is logged.
             * @default "always"
             */
            mode: "always" | "pull_request" | "exempt";
            team?: never;
            app?: never;
            role?: never;
            orgAdmins?: never;
            deployKeys?: never;
            enterpriseOwners?: never;
            enterpriseRole?: never;
          }
        | {
            /** The organization's owners. */
            orgAdmins: true;
            /**
             * When it may bypass. With `exempt` the rules are not run, and no bypass is logged.
             * @default "always"
             */
            mode: "always" | "pull_request" | "exempt";
            team?: never;
            app?: never;
            role?: never;
            user?: never;
            deployKeys?: never;
            enterpriseOwners?: never;
            enterpriseRole?: never;
          }
        | {
            /** Every deploy key that can push. */
            deployKeys: true;
            /**
             * When it may bypass. With `exempt` the rules are not run, and no bypass is logged.
             * @default "always"
             */
            mode: "always" | "exempt";
            team?: never;
            app?: never;
            role?: never;
            user?: never;
            orgAdmins?: never;
            enterpriseOwners?: never;
            enterpriseRole?: never;
          }
        | {
            /** The enterprise's owners. */
            enterpriseOwners: true;
            /**
             * When it may bypass. With `exempt` the rules are not run, and no bypass is logged.
             * @default "always"
             */
            mode: "always" | "pull_request" | "exempt";
            team?: never;
            app?: never;
            role?: never;
            user?: never;
            orgAdmins?: never;
            deployKeys?: never;
            enterpriseRole?: never;
          }
        | {
            /** The id of an enterprise role. */
            enterpriseRole: number;
            /**
             * When it may bypass. With `exempt` the rules are not run, and no bypass is logged.
             * @default "always"
             */
            mode: "always" | "pull_request" | "exempt";
            team?: never;
            app?: never;
            role?: never;
            user?: never;
            orgAdmins?: never;
            deployKeys?: never;
            enterpriseOwners?: never;
          }
      )[]
    | undefined
  >;
  /** The rules. One that is left out or `false` is off. A parameter that is left out keeps its value. */
  declare readonly rules: pulumi.Output<
    | {
        /** Only bypass actors can create a matching branch or tag. */
        creation?: boolean;
        /** Only bypass actors can push to it. */
        update?:
          | boolean
          | {
              /** Whether a fork can still be synced with its upstream. */
              updateAllowsFetchAndMerge: boolean;
            };
        /** Only bypass actors can delete it. */
        deletion?: boolean;
        /** Blocks force pushes. */
        nonFastForward?: boolean;
        /** Blocks merge commits. */
        requiredLinearHistory?: boolean;
        /** Commits must have verified signatures. */
        requiredSignatures?: boolean;
        /** A commit must be deployed first. */
        requiredDeployments?:
          | {
              /** The names of the environments. */
              requiredDeploymentEnvironments: string[];
            }
          | false;
        /** Checks must pass first. */
        requiredStatusChecks?:
          | {
              /** The checks. */
              requiredStatusChecks: {
                /** The name of the check. */
                context: string;
                /** The App that must report it, such as `github-actions`. Left out, any source will do. */
                app?: string | number;
              }[];
              /** A pull request must be up to date with its base. */
              strictRequiredStatusChecksPolicy?: boolean;
              /** Let a repository or a branch be created without them. */
              doNotEnforceOnCreate?: boolean;
            }
          | false;
        /** Commit messages must match. It needs the Enterprise plan. */
        commitMessagePattern?:
          | {
              /** How `pattern` is matched. */
              operator: "starts_with" | "ends_with" | "contains" | "regex";
              /** The text or the regular expression. */
              pattern: string;
              /** Refuse what matches, in place of what does not. */
              negate?: boolean;
              /** What GitHub calls this rule in its settings. */
              name?: string;
            }
          | false;
        /** The addresses of commits' authors must match. It needs the Enterprise plan. */
        commitAuthorEmailPattern?:
          | {
              /** How `pattern` is matched. */
              operator: "starts_with" | "ends_with" | "contains" | "regex";
              /** The text or the regular expression. */
              pattern: string;
              /** Refuse what matches, in place of what does not. */
              negate?: boolean;
              /** What GitHub calls this rule in its settings. */
              name?: string;
            }
          | false;
        /** The addresses of committers must match. It needs the Enterprise plan. */
        committerEmailPattern?:
          | {
              /** How `pattern` is matched. */
              operator: "starts_with" | "ends_with" | "contains" | "regex";
              /** The text or the regular expression. */
              pattern: string;
              /** Refuse what matches, in place of what does not. */
              negate?: boolean;
              /** What GitHub calls this rule in its settings. */
              name?: string;
            }
          | false;
        /** Changes must come through a pull request. */
        pullRequest?:
          | {
              /** How many approvals it needs. */
              requiredApprovingReviewCount?: number;
              /** A push dismisses earlier approvals. */
              dismissStaleReviewsOnPush?: boolean;
              /** The owners of the changed files must approve. */
              requireCodeOwnerReview?: boolean;
              /** Someone other than the last pusher must approve. */
              requireLastPushApproval?: boolean;
              /** All conversations must be resolved. */
              requiredReviewThreadResolution?: boolean;
              /** How it can be merged. */
              allowedMergeMethods?: ("merge" | "squash" | "rebase")[];
              /** Teams that must review certain files. */
              requiredReviewers?: {
                /** A team's name, slug or id. */
                team: string | number;
                /** The files that it reviews. As in `.gitignore`, their order counts. */
                filePatterns: string[];
                /** With 0, the team is only asked. */
                minimumApprovals: number;
              }[];
              /** Who can dismiss reviews. */
              dismissalRestriction?: {
                /** Whether only `allowedActors` can. */
                enabled: boolean;
                /** Those who can. */
                allowedActors?: (
                  | {
                      /** A team's name, slug or id. */
                      team: string | number;
                      user?: never;
                      app?: never;
                      role?: never;
                    }
                  | {
                      /** A user's login or id. */
                      user: string | number;
                      team?: never;
                      app?: never;
                      role?: never;
                    }
                  | {
                      /** An App's slug, or the id of its installation. */
                      app: string | number;
                      team?: never;
                      user?: never;
                      role?: never;
                    }
                  | {
                      /** A repository role. */
                      role: string | number;
                      team?: never;
                      user?: never;
                      app?: never;
                    }
                )[];
              };
            }
          | false;
        /** Workflows must pass before a merge. */
        workflows?:
          | {
              /** The workflows. */
              workflows: {
                /** The repository that holds the workflow. */
                repository: string | number;
                /** Its file, such as `.github/workflows/ci.yml`. */
                path: string;
                /** The branch or tag to take it from. */
                ref?: string;
                /** The commit to take it from. */
                sha?: string;
              }[];
              /** Let a repository or a branch be created without them. */
              doNotEnforceOnCreate?: boolean;
            }
          | false;
        /** Code scanning must have results before a merge. */
        codeScanning?:
          | {
              /** The tools. */
              codeScanningTools: {
                /** Its name, such as `CodeQL`. */
                tool: string;
                /** The alerts that block a merge. */
                alertsThreshold: "none" | "errors" | "errors_and_warnings" | "all";
                /** The security alerts that block a merge. */
                securityAlertsThreshold: "none" | "critical" | "high_or_higher" | "medium_or_higher" | "all";
              }[];
            }
          | false;
        /** Copilot is asked to review pull requests. */
        copilotCodeReview?:
          | {
              /** It reviews each push. */
              reviewOnPush?: boolean;
              /** It reviews drafts too. */
              reviewDraftPullRequests?: boolean;
            }
          | false;
        /** Branch names must match. It needs the Enterprise plan. */
        branchNamePattern?:
          | {
              /** How `pattern` is matched. */
              operator: "starts_with" | "ends_with" | "contains" | "regex";
              /** The text or the regular expression. */
              pattern: string;
              /** Refuse what matches, in place of what does not. */
              negate?: boolean;
              /** What GitHub calls this rule in its settings. */
              name?: string;
            }
          | false;
        /** Tag names must match. It needs the Enterprise plan. */
        tagNamePattern?:
          | {
              /** How `pattern` is matched. */
              operator: "starts_with" | "ends_with" | "contains" | "regex";
              /** The text or the regular expression. */
              pattern: string;
              /** Refuse what matches, in place of what does not. */
              negate?: boolean;
              /** What GitHub calls this rule in its settings. */
              name?: string;
            }
          | false;
        /** Blocks pushes that change certain paths. */
        filePathRestriction?:
          | {
              /** Paths or patterns. */
              restrictedFilePaths: string[];
            }
          | false;
        /** Blocks pushes of certain types of file. */
        fileExtensionRestriction?:
          | {
              /** Such as `*.exe`. */
              restrictedFileExtensions: string[];
            }
          | false;
        /** Blocks pushes of long paths. */
        maxFilePathLength?:
          | {
              /** In characters. */
              maxFilePathLength: number;
            }
          | false;
        /** Blocks pushes of large files, outside Git LFS. */
        maxFileSize?:
          | {
              /** In megabytes. */
              maxFileSize: number;
            }
          | false;
        /** Only bypass actors can create a matching repository. */
        repositoryCreate?: boolean;
        /** Only bypass actors can delete it. */
        repositoryDelete?: boolean;
        /** Only bypass actors can transfer it out of the organization. */
        repositoryTransfer?: boolean;
        /** Repository names must match. */
        repositoryName?:
          | {
              /** A regular expression. */
              pattern: string;
              /** Refuse what matches, in place of what does not. */
              negate?: boolean;
            }
          | false;
        /** The visibilities that a repository can be given. */
        repositoryVisibility?:
          | {
              /** It can be public. */
              public?: boolean;
              /** It can be internal. */
              internal?: boolean;
              /** It can be private. */
              private?: boolean;
            }
          | false;
      }
    | undefined
  >;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args: OrgRulesetArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("OrgRuleset"), name, args, opts);
  }
}

/** The inputs of {@link RepoRuleset}. */
export interface RepoRulesetArgs {
  /** Its name. */
  name: pulumi.Input<string>;
  /**
   * What it governs. The `push` target covers every push to a private or internal repository and its forks.
   * @default "branch"
   */
  target?: pulumi.Input<"branch" | "tag" | "push">;
  /**
   * `evaluate` only records what the rules would have blocked, and needs the Enterprise plan.
   * @default "active"
   */
  enforcement?: pulumi.Input<"active" | "evaluate" | "disabled">;
  /** Where it applies. Branches and tags need it. */
  conditions?: pulumi.Input<{
    /** The branches or tags. In a pattern `*` stops at a slash, and `**\/*` does not. */
    refName?: pulumi.Input<{
      /**
       * `~DEFAULT_BRANCH`, `~ALL`, or patterns such as `refs/heads/release/*`. One must match.
       * @default []
       */
      include?: pulumi.Input<pulumi.Input<string>[]>;
      /**
       * Patterns of which none may match.
       * @default []
       */
      exclude?: pulumi.Input<pulumi.Input<string>[]>;
    }>;
  }>;
  /** Who may bypass the rules. Left out, the list is not managed: give `[]` for nobody. */
  bypassActors?: pulumi.Input<
    pulumi.Input<
      | {
          /** A team's name, slug or id. */
          team: pulumi.Input<string | number>;
          /**
           * When it may bypass. With `exempt` the rules are not run, and no bypass is logged.
           * @default "always"
           */
          mode?: pulumi.Input<"always" | "pull_request" | "exempt">;
          app?: never;
          role?: never;
          user?: never;
          orgAdmins?: never;
          deployKeys?: never;
          enterpriseOwners?: never;
          enterpriseRole?: never;
        }
      | {
          /** An installed App's slug or id. */
          app: pulumi.Input<string | number>;
          /**
           * When it may bypass. With `exempt` the rules are not run, and no bypass is logged.
           * @default "always"
           */
          mode?: pulumi.Input<"always" | "pull_request" | "exempt">;
          team?: never;
          role?: never;
          user?: never;
          orgAdmins?: never;
          deployKeys?: never;
          enterpriseOwners?: never;
          enterpriseRole?: never;
        }
      | {
          /** `write`, `maintain`, `admin` or a custom role. */
          role: pulumi.Input<string | number>;
          /**
           * When it may bypass. With `exempt` the rules are not run, and no bypass is logged.
           * @default "always"
           */
          mode?: pulumi.Input<"always" | "pull_request" | "exempt">;
          team?: never;
          app?: never;
          user?: never;
          orgAdmins?: never;
          deployKeys?: never;
          enterpriseOwners?: never;
          enterpriseRole?: never;
        }
      | {
          /** A user's login or id. */
          user: pulumi.Input<string | number>;
          /**
           * When it may bypass. With `exempt` the rules are not run, and no bypass is logged.
           * @default "always"
           */
          mode?: pulumi.Input<"always" | "pull_request" | "exempt">;
          team?: never;
          app?: never;
          role?: never;
          orgAdmins?: never;
          deployKeys?: never;
          enterpriseOwners?: never;
          enterpriseRole?: never;
        }
      | {
          /** The organization's owners. */
          orgAdmins: pulumi.Input<true>;
          /**
           * When it may bypass. With `exempt` the rules are not run, and no bypass is logged.
           * @default "always"
           */
          mode?: pulumi.Input<"always" | "pull_request" | "exempt">;
          team?: never;
          app?: never;
          role?: never;
          user?: never;
          deployKeys?: never;
          enterpriseOwners?: never;
          enterpriseRole?: never;
        }
      | {
          /** Every deploy key that can push. */
          deployKeys: pulumi.Input<true>;
          /**
           * When it may bypass. With `exempt` the rules are not run, and no bypass is logged.
           * @default "always"
           */
          mode?: pulumi.Input<"always" | "exempt">;
          team?: never;
          app?: never;
          role?: never;
          user?: never;
          orgAdmins?: never;
          enterpriseOwners?: never;
          enterpriseRole?: never;
        }
      | {
          /** The enterprise's owners. */
          enterpriseOwners: pulumi.Input<true>;
          /**
           * When it may bypass. With `exempt` the rules are not run, and no bypass is logged.
           * @default "always"
           */
          mode?: pulumi.Input<"always" | "pull_request" | "exempt">;
          team?: never;
          app?: never;
          role?: never;
          user?: never;
          orgAdmins?: never;
          deployKeys?: never;
          enterpriseRole?: never;
        }
      | {
          /** The id of an enterprise role. */
          enterpriseRole: pulumi.Input<number>;
          /**
           * When it may bypass. With `exempt` the rules are not run, and no bypass is logged.
           * @default "always"
           */
          mode?: pulumi.Input<"always" | "pull_request" | "exempt">;
          team?: never;
          app?: never;
          role?: never;
          user?: never;
          orgAdmins?: never;
          deployKeys?: never;
          enterpriseOwners?: never;
        }
    >[]
  >;
  /** The rules. One that is left out or `false` is off. A parameter that is left out keeps its value. */
  rules?: pulumi.Input<{
    /** Only bypass actors can create a matching branch or tag. */
    creation?: pulumi.Input<boolean>;
    /** Only bypass actors can push to it. */
    update?: pulumi.Input<
      | boolean
      | {
          /** Whether a fork can still be synced with its upstream. */
          updateAllowsFetchAndMerge: pulumi.Input<boolean>;
        }
    >;
    /** Only bypass actors can delete it. */
    deletion?: pulumi.Input<boolean>;
    /** Blocks force pushes. */
    nonFastForward?: pulumi.Input<boolean>;
    /** Blocks merge commits. */
    requiredLinearHistory?: pulumi.Input<boolean>;
    /** Commits must have verified signatures. */
    requiredSignatures?: pulumi.Input<boolean>;
    /** A commit must be deployed first. */
    requiredDeployments?: pulumi.Input<
      | {
          /** The names of the environments. */
          requiredDeploymentEnvironments: pulumi.Input<pulumi.Input<string>[]>;
        }
      | false
    >;
    /** Checks must pass first. */
    requiredStatusChecks?: pulumi.Input<
      | {
          /** The checks. */
          requiredStatusChecks: pulumi.Input<
            pulumi.Input<{
              /** The name of the check. */
              context: pulumi.Input<string>;
              /** The App that must report it, such as `github-actions`. Left out, any source will do. */
              app?: pulumi.Input<string | number>;
            }>[]
          >;
          /** A pull request must be up to date with its base. */
          strictRequiredStatusChecksPolicy?: pulumi.Input<boolean>;
          /** Let a repository or a branch be created without them. */
          doNotEnforceOnCreate?: pulumi.Input<boolean>;
        }
      | false
    >;
    /** Commit messages must match. It needs the Enterprise plan. */
    commitMessagePattern?: pulumi.Input<
      | {
          /** How `pattern` is matched. */
          operator: pulumi.Input<"starts_with" | "ends_with" | "contains" | "regex">;
          /** The text or the regular expression. */
          pattern: pulumi.Input<string>;
          /** Refuse what matches, in place of what does not. */
          negate?: pulumi.Input<boolean>;
          /** What GitHub calls this rule in its settings. */
          name?: pulumi.Input<string>;
        }
      | false
    >;
    /** The addresses of commits' authors must match. It needs the Enterprise plan. */
    commitAuthorEmailPattern?: pulumi.Input<
      | {
          /** How `pattern` is matched. */
          operator: pulumi.Input<"starts_with" | "ends_with" | "contains" | "regex">;
          /** The text or the regular expression. */
          pattern: pulumi.Input<string>;
          /** Refuse what matches, in place of what does not. */
          negate?: pulumi.Input<boolean>;
          /** What GitHub calls this rule in its settings. */
          name?: pulumi.Input<string>;
        }
      | false
    >;
    /** The addresses of committers must match. It needs the Enterprise plan. */
    committerEmailPattern?: pulumi.Input<
      | {
          /** How `pattern` is matched. */
          operator: pulumi.Input<"starts_with" | "ends_with" | "contains" | "regex">;
          /** The text or the regular expression. */
          pattern: pulumi.Input<string>;
          /** Refuse what matches, in place of what does not. */
          negate?: pulumi.Input<boolean>;
          /** What GitHub calls this rule in its settings. */
          name?: pulumi.Input<string>;
        }
      | false
    >;
    /** Changes must come through a pull request. */
    pullRequest?: pulumi.Input<
      | {
          /** How many approvals it needs. */
          requiredApprovingReviewCount?: pulumi.Input<number>;
          /** A push dismisses earlier approvals. */
          dismissStaleReviewsOnPush?: pulumi.Input<boolean>;
          /** The owners of the changed files must approve. */
          requireCodeOwnerReview?: pulumi.Input<boolean>;
          /** Someone other than the last pusher must approve. */
          requireLastPushApproval?: pulumi.Input<boolean>;
          /** All conversations must be resolved. */
          requiredReviewThreadResolution?: pulumi.Input<boolean>;
          /** How it can be merged. */
          allowedMergeMethods?: pulumi.Input<pulumi.Input<"merge" | "squash" | "rebase">[]>;
          /** Teams that must review certain files. */
          requiredReviewers?: pulumi.Input<
            pulumi.Input<{
              /** A team's name, slug or id. */
              team: pulumi.Input<string | number>;
              /** The files that it reviews. As in `.gitignore`, their order counts. */
              filePatterns: pulumi.Input<pulumi.Input<string>[]>;
              /** With 0, the team is only asked. */
              minimumApprovals: pulumi.Input<number>;
            }>[]
          >;
          /** Who can dismiss reviews. */
          dismissalRestriction?: pulumi.Input<{
            /** Whether only `allowedActors` can. */
            enabled: pulumi.Input<boolean>;
            /** Those who can. */
            allowedActors?: pulumi.Input<
              pulumi.Input<
                | {
                    /** A team's name, slug or id. */
                    team: pulumi.Input<string | number>;
                    user?: never;
                    app?: never;
                    role?: never;
                  }
                | {
                    /** A user's login or id. */
                    user: pulumi.Input<string | number>;
                    team?: never;
                    app?: never;
                    role?: never;
                  }
                | {
                    /** An App's slug, or the id of its installation. */
                    app: pulumi.Input<string | number>;
                    team?: never;
                    user?: never;
                    role?: never;
                  }
                | {
                    /** A repository role. */
                    role: pulumi.Input<string | number>;
                    team?: never;
                    user?: never;
                    app?: never;
                  }
              >[]
            >;
          }>;
        }
      | false
    >;
    /** Workflows must pass before a merge. */
    workflows?: pulumi.Input<
      | {
          /** The workflows. */
          workflows: pulumi.Input<
            pulumi.Input<{
              /** The repository that holds the workflow. */
              repository: pulumi.Input<string | number>;
              /** Its file, such as `.github/workflows/ci.yml`. */
              path: pulumi.Input<string>;
              /** The branch or tag to take it from. */
              ref?: pulumi.Input<string>;
              /** The commit to take it from. */
              sha?: pulumi.Input<string>;
            }>[]
          >;
          /** Let a repository or a branch be created without them. */
          doNotEnforceOnCreate?: pulumi.Input<boolean>;
        }
      | false
    >;
    /** Code scanning must have results before a merge. */
    codeScanning?: pulumi.Input<
      | {
          /** The tools. */
          codeScanningTools: pulumi.Input<
            pulumi.Input<{
              /** Its name, such as `CodeQL`. */
              tool: pulumi.Input<string>;
              /** The alerts that block a merge. */
              alertsThreshold: pulumi.Input<"none" | "errors" | "errors_and_warnings" | "all">;
              /** The security alerts that block a merge. */
              securityAlertsThreshold: pulumi.Input<
                "none" | "critical" | "high_or_higher" | "medium_or_higher" | "all"
              >;
            }>[]
          >;
        }
      | false
    >;
    /** Copilot is asked to review pull requests. */
    copilotCodeReview?: pulumi.Input<
      | {
          /** It reviews each push. */
          reviewOnPush?: pulumi.Input<boolean>;
          /** It reviews drafts too. */
          reviewDraftPullRequests?: pulumi.Input<boolean>;
        }
      | false
    >;
    /** Branch names must match. It needs the Enterprise plan. */
    branchNamePattern?: pulumi.Input<
      | {
          /** How `pattern` is matched. */
          operator: pulumi.Input<"starts_with" | "ends_with" | "contains" | "regex">;
          /** The text or the regular expression. */
          pattern: pulumi.Input<string>;
          /** Refuse what matches, in place of what does not. */
          negate?: pulumi.Input<boolean>;
          /** What GitHub calls this rule in its settings. */
          name?: pulumi.Input<string>;
        }
      | false
    >;
    /** Tag names must match. It needs the Enterprise plan. */
    tagNamePattern?: pulumi.Input<
      | {
          /** How `pattern` is matched. */
          operator: pulumi.Input<"starts_with" | "ends_with" | "contains" | "regex">;
          /** The text or the regular expression. */
          pattern: pulumi.Input<string>;
          /** Refuse what matches, in place of what does not. */
          negate?: pulumi.Input<boolean>;
          /** What GitHub calls this rule in its settings. */
          name?: pulumi.Input<string>;
        }
      | false
    >;
    /** Blocks pushes that change certain paths. */
    filePathRestriction?: pulumi.Input<
      | {
          /** Paths or patterns. */
          restrictedFilePaths: pulumi.Input<pulumi.Input<string>[]>;
        }
      | false
    >;
    /** Blocks pushes of certain types of file. */
    fileExtensionRestriction?: pulumi.Input<
      | {
          /** Such as `*.exe`. */
          restrictedFileExtensions: pulumi.Input<pulumi.Input<string>[]>;
        }
      | false
    >;
    /** Blocks pushes of long paths. */
    maxFilePathLength?: pulumi.Input<
      | {
          /** In characters. */
          maxFilePathLength: pulumi.Input<number>;
        }
      | false
    >;
    /** Blocks pushes of large files, outside Git LFS. */
    maxFileSize?: pulumi.Input<
      | {
          /** In megabytes. */
          maxFileSize: pulumi.Input<number>;
        }
      | false
    >;
    /** Merges must go through a queue. */
    mergeQueue?: pulumi.Input<
      | {
          /** How it merges. At first `MERGE`. */
          mergeMethod?: pulumi.Input<"MERGE" | "SQUASH" | "REBASE">;
          /** Whether each pull request of a group must pass the checks, or only the last. At first `ALLGREEN`. */
          groupingStrategy?: pulumi.Input<"ALLGREEN" | "HEADGREEN">;
          /** When a silent check counts as failed. At first 60. */
          checkResponseTimeoutMinutes?: pulumi.Input<number>;
          /** How many pull requests are checked at once. At first 5. */
          maxEntriesToBuild?: pulumi.Input<number>;
          /** The largest group. At first 5. */
          maxEntriesToMerge?: pulumi.Input<number>;
          /** The smallest group. At first 1. */
          minEntriesToMerge?: pulumi.Input<number>;
          /** How long it waits for that many. At first 5. */
          minEntriesToMergeWaitMinutes?: pulumi.Input<number>;
        }
      | false
    >;
    /** Findings of code quality must be resolved before a merge. */
    codeQuality?: pulumi.Input<
      | {
          /** The lowest severity that blocks. */
          severity: pulumi.Input<"errors" | "warnings" | "notes" | "all">;
        }
      | false
    >;
    /** Line coverage must be high enough for a merge. */
    codeCoverage?: pulumi.Input<
      | {
          /** The lowest coverage, in percent. */
          minimumCoverage?: pulumi.Input<number>;
          /** By how many points it may fall below the default branch's. */
          maxCoverageDrop?: pulumi.Input<number>;
        }
      | false
    >;
    /** New dependencies must meet the license policy. */
    licenseComplianceScanning?: pulumi.Input<boolean>;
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
 * Rules for the branches, tags or pushes of one repository.
 *
 * A ruleset of the organization is not the repository's own, even under the same name: it is never adopted or
 * listed here. Every change, also of `name` or `target`, is one request, so nothing is unprotected in between.
 * Types of rules and actors, and parameters, that this version does not know are no drift, and survive its
 * writes.
 *
 * GitHub shows `bypassActors` only to a credential that may edit the ruleset. For any other, they are not
 * checked.
 */
export class RepoRuleset extends CharterResource {
  /** Its name. */
  declare readonly name: pulumi.Output<string>;
  /** What it governs. The `push` target covers every push to a private or internal repository and its forks. */
  declare readonly target: pulumi.Output<"branch" | "tag" | "push">;
  /** `evaluate` only records what the rules would have blocked, and needs the Enterprise plan. */
  declare readonly enforcement: pulumi.Output<"active" | "evaluate" | "disabled">;
  /** Where it applies. Branches and tags need it. */
  declare readonly conditions: pulumi.Output<
    | {
        /** The branches or tags. In a pattern `*` stops at a slash, and `**\/*` does not. */
        refName?: {
          /**
           * `~DEFAULT_BRANCH`, `~ALL`, or patterns such as `refs/heads/release/*`. One must match.
           * @default []
           */
          include: string[];
          /**
           * Patterns of which none may match.
           * @default []
           */
          exclude: string[];
        };
      }
    | undefined
  >;
  /** Who may bypass the rules. Left out, the list is not managed: give `[]` for nobody. */
  declare readonly bypassActors: pulumi.Output<
    | (
        | {
            /** A team's name, slug or id. */
            team: string | number;
            /**
             * When it may bypass. With `exempt` the rules are not run, and no bypass is logged.
             * @default "always"
             */
            mode: "always" | "pull_request" | "exempt";
            app?: never;
            role?: never;
            user?: never;
            orgAdmins?: never;
            deployKeys?: never;
            enterpriseOwners?: never;
            enterpriseRole?: never;
          }
        | {
            /** An installed App's slug or id. */
            app: string | number;
            /**
             * When it may bypass. With `exempt` the rules are not run, and no bypass is logged.
             * @default "always"
             */
            mode: "always" | "pull_request" | "exempt";
            team?: never;
            role?: never;
            user?: never;
            orgAdmins?: never;
            deployKeys?: never;
            enterpriseOwners?: never;
            enterpriseRole?: never;
          }
        | {
            /** `write`, `maintain`, `admin` or a custom role. */
            role: string | number;
            /**
             * When it may bypass. With `exempt` the rules are not run, and no bypass is logged.
             * @default "always"
             */
            mode: "always" | "pull_request" | "exempt";
            team?: never;
            app?: never;
            user?: never;
            orgAdmins?: never;
            deployKeys?: never;
            enterpriseOwners?: never;
            enterpriseRole?: never;
          }
        | {
            /** A user's login or id. */
            user: string | number;
            /**
             * When it may bypass. With `exempt` the rules are not run, and no bypass is logged.
             * @default "always"
             */
            mode: "always" | "pull_request" | "exempt";
            team?: never;
            app?: never;
            role?: never;
            orgAdmins?: never;
            deployKeys?: never;
            enterpriseOwners?: never;
            enterpriseRole?: never;
          }
        | {
            /** The organization's owners. */
            orgAdmins: true;
            /**
             * When it may bypass. With `exempt` the rules are not run, and no bypass is logged.
             * @default "always"
             */
            mode: "always" | "pull_request" | "exempt";
            team?: never;
            app?: never;
            role?: never;
            user?: never;
            deployKeys?: never;
            enterpriseOwners?: never;
            enterpriseRole?: never;
          }
        | {
            /** Every deploy key that can push. */
            deployKeys: true;
            /**
             * When it may bypass. With `exempt` the rules are not run, and no bypass is logged.
             * @default "always"
             */
            mode: "always" | "exempt";
            team?: never;
            app?: never;
            role?: never;
            user?: never;
            orgAdmins?: never;
            enterpriseOwners?: never;
            enterpriseRole?: never;
          }
        | {
            /** The enterprise's owners. */
            enterpriseOwners: true;
            /**
             * When it may bypass. With `exempt` the rules are not run, and no bypass is logged.
             * @default "always"
             */
            mode: "always" | "pull_request" | "exempt";
            team?: never;
            app?: never;
            role?: never;
            user?: never;
            orgAdmins?: never;
            deployKeys?: never;
            enterpriseRole?: never;
          }
        | {
            /** The id of an enterprise role. */
            enterpriseRole: number;
            /**
             * When it may bypass. With `exempt` the rules are not run, and no bypass is logged.
             * @default "always"
             */
            mode: "always" | "pull_request" | "exempt";
            team?: never;
            app?: never;
            role?: never;
            user?: never;
            orgAdmins?: never;
            deployKeys?: never;
            enterpriseOwners?: never;
          }
      )[]
    | undefined
  >;
  /** The rules. One that is left out or `false` is off. A parameter that is left out keeps its value. */
  declare readonly rules: pulumi.Output<
    | {
        /** Only bypass actors can create a matching branch or tag. */
        creation?: boolean;
        /** Only bypass actors can push to it. */
        update?:
          | boolean
          | {
              /** Whether a fork can still be synced with its upstream. */
              updateAllowsFetchAndMerge: boolean;
            };
        /** Only bypass actors can delete it. */
        deletion?: boolean;
        /** Blocks force pushes. */
        nonFastForward?: boolean;
        /** Blocks merge commits. */
        requiredLinearHistory?: boolean;
        /** Commits must have verified signatures. */
        requiredSignatures?: boolean;
        /** A commit must be deployed first. */
        requiredDeployments?:
          | {
              /** The names of the environments. */
              requiredDeploymentEnvironments: string[];
            }
          | false;
        /** Checks must pass first. */
        requiredStatusChecks?:
          | {
              /** The checks. */
              requiredStatusChecks: {
                /** The name of the check. */
                context: string;
                /** The App that must report it, such as `github-actions`. Left out, any source will do. */
                app?: string | number;
              }[];
              /** A pull request must be up to date with its base. */
              strictRequiredStatusChecksPolicy?: boolean;
              /** Let a repository or a branch be created without them. */
              doNotEnforceOnCreate?: boolean;
            }
          | false;
        /** Commit messages must match. It needs the Enterprise plan. */
        commitMessagePattern?:
          | {
              /** How `pattern` is matched. */
              operator: "starts_with" | "ends_with" | "contains" | "regex";
              /** The text or the regular expression. */
              pattern: string;
              /** Refuse what matches, in place of what does not. */
              negate?: boolean;
              /** What GitHub calls this rule in its settings. */
              name?: string;
            }
          | false;
        /** The addresses of commits' authors must match. It needs the Enterprise plan. */
        commitAuthorEmailPattern?:
          | {
              /** How `pattern` is matched. */
              operator: "starts_with" | "ends_with" | "contains" | "regex";
              /** The text or the regular expression. */
              pattern: string;
              /** Refuse what matches, in place of what does not. */
              negate?: boolean;
              /** What GitHub calls this rule in its settings. */
              name?: string;
            }
          | false;
        /** The addresses of committers must match. It needs the Enterprise plan. */
        committerEmailPattern?:
          | {
              /** How `pattern` is matched. */
              operator: "starts_with" | "ends_with" | "contains" | "regex";
              /** The text or the regular expression. */
              pattern: string;
              /** Refuse what matches, in place of what does not. */
              negate?: boolean;
              /** What GitHub calls this rule in its settings. */
              name?: string;
            }
          | false;
        /** Changes must come through a pull request. */
        pullRequest?:
          | {
              /** How many approvals it needs. */
              requiredApprovingReviewCount?: number;
              /** A push dismisses earlier approvals. */
              dismissStaleReviewsOnPush?: boolean;
              /** The owners of the changed files must approve. */
              requireCodeOwnerReview?: boolean;
              /** Someone other than the last pusher must approve. */
              requireLastPushApproval?: boolean;
              /** All conversations must be resolved. */
              requiredReviewThreadResolution?: boolean;
              /** How it can be merged. */
              allowedMergeMethods?: ("merge" | "squash" | "rebase")[];
              /** Teams that must review certain files. */
              requiredReviewers?: {
                /** A team's name, slug or id. */
                team: string | number;
                /** The files that it reviews. As in `.gitignore`, their order counts. */
                filePatterns: string[];
                /** With 0, the team is only asked. */
                minimumApprovals: number;
              }[];
              /** Who can dismiss reviews. */
              dismissalRestriction?: {
                /** Whether only `allowedActors` can. */
                enabled: boolean;
                /** Those who can. */
                allowedActors?: (
                  | {
                      /** A team's name, slug or id. */
                      team: string | number;
                      user?: never;
                      app?: never;
                      role?: never;
                    }
                  | {
                      /** A user's login or id. */
                      user: string | number;
                      team?: never;
                      app?: never;
                      role?: never;
                    }
                  | {
                      /** An App's slug, or the id of its installation. */
                      app: string | number;
                      team?: never;
                      user?: never;
                      role?: never;
                    }
                  | {
                      /** A repository role. */
                      role: string | number;
                      team?: never;
                      user?: never;
                      app?: never;
                    }
                )[];
              };
            }
          | false;
        /** Workflows must pass before a merge. */
        workflows?:
          | {
              /** The workflows. */
              workflows: {
                /** The repository that holds the workflow. */
                repository: string | number;
                /** Its file, such as `.github/workflows/ci.yml`. */
                path: string;
                /** The branch or tag to take it from. */
                ref?: string;
                /** The commit to take it from. */
                sha?: string;
              }[];
              /** Let a repository or a branch be created without them. */
              doNotEnforceOnCreate?: boolean;
            }
          | false;
        /** Code scanning must have results before a merge. */
        codeScanning?:
          | {
              /** The tools. */
              codeScanningTools: {
                /** Its name, such as `CodeQL`. */
                tool: string;
                /** The alerts that block a merge. */
                alertsThreshold: "none" | "errors" | "errors_and_warnings" | "all";
                /** The security alerts that block a merge. */
                securityAlertsThreshold: "none" | "critical" | "high_or_higher" | "medium_or_higher" | "all";
              }[];
            }
          | false;
        /** Copilot is asked to review pull requests. */
        copilotCodeReview?:
          | {
              /** It reviews each push. */
              reviewOnPush?: boolean;
              /** It reviews drafts too. */
              reviewDraftPullRequests?: boolean;
            }
          | false;
        /** Branch names must match. It needs the Enterprise plan. */
        branchNamePattern?:
          | {
              /** How `pattern` is matched. */
              operator: "starts_with" | "ends_with" | "contains" | "regex";
              /** The text or the regular expression. */
              pattern: string;
              /** Refuse what matches, in place of what does not. */
              negate?: boolean;
              /** What GitHub calls this rule in its settings. */
              name?: string;
            }
          | false;
        /** Tag names must match. It needs the Enterprise plan. */
        tagNamePattern?:
          | {
              /** How `pattern` is matched. */
              operator: "starts_with" | "ends_with" | "contains" | "regex";
              /** The text or the regular expression. */
              pattern: string;
              /** Refuse what matches, in place of what does not. */
              negate?: boolean;
              /** What GitHub calls this rule in its settings. */
              name?: string;
            }
          | false;
        /** Blocks pushes that change certain paths. */
        filePathRestriction?:
          | {
              /** Paths or patterns. */
              restrictedFilePaths: string[];
            }
          | false;
        /** Blocks pushes of certain types of file. */
        fileExtensionRestriction?:
          | {
              /** Such as `*.exe`. */
              restrictedFileExtensions: string[];
            }
          | false;
        /** Blocks pushes of long paths. */
        maxFilePathLength?:
          | {
              /** In characters. */
              maxFilePathLength: number;
            }
          | false;
        /** Blocks pushes of large files, outside Git LFS. */
        maxFileSize?:
          | {
              /** In megabytes. */
              maxFileSize: number;
            }
          | false;
        /** Merges must go through a queue. */
        mergeQueue?:
          | {
              /** How it merges. At first `MERGE`. */
              mergeMethod?: "MERGE" | "SQUASH" | "REBASE";
              /** Whether each pull request of a group must pass the checks, or only the last. At first `ALLGREEN`. */
              groupingStrategy?: "ALLGREEN" | "HEADGREEN";
              /** When a silent check counts as failed. At first 60. */
              checkResponseTimeoutMinutes?: number;
              /** How many pull requests are checked at once. At first 5. */
              maxEntriesToBuild?: number;
              /** The largest group. At first 5. */
              maxEntriesToMerge?: number;
              /** The smallest group. At first 1. */
              minEntriesToMerge?: number;
              /** How long it waits for that many. At first 5. */
              minEntriesToMergeWaitMinutes?: number;
            }
          | false;
        /** Findings of code quality must be resolved before a merge. */
        codeQuality?:
          | {
              /** The lowest severity that blocks. */
              severity: "errors" | "warnings" | "notes" | "all";
            }
          | false;
        /** Line coverage must be high enough for a merge. */
        codeCoverage?:
          | {
              /** The lowest coverage, in percent. */
              minimumCoverage?: number;
              /** By how many points it may fall below the default branch's. */
              maxCoverageDrop?: number;
            }
          | false;
        /** New dependencies must meet the license policy. */
        licenseComplianceScanning?: boolean;
      }
    | undefined
  >;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  declare readonly repository: pulumi.Output<string | number>;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string | undefined>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args: RepoRulesetArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("RepoRuleset"), name, args, opts);
  }
}
