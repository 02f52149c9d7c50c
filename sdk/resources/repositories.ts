// Written by `npm run generate` from the schemas. Change those, not this file.
import type * as pulumi from "@pulumi/pulumi";
import { CharterResource } from "../../provider/program/resource";
import { kindNamed } from "../../resources";

/** The inputs of {@link RepoAutolinks}. */
export interface RepoAutolinksArgs {
  /** The autolinks by prefix: `{ "TICKET-": { urlTemplate: "https://example.com/<num>" } }`. */
  autolinks: pulumi.Input<
    Record<
      string,
      pulumi.Input<{
        /** The link, with `<num>` where the reference goes. */
        urlTemplate: pulumi.Input<string>;
        /**
         * Whether a reference can have letters and `-` as well as digits.
         * @default true
         */
        isAlphanumeric?: pulumi.Input<boolean>;
        /**
         * An autolink with such a prefix is deleted before this one is added. Give it where one prefix starts with the
         * other.
         */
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
 * The autolinks of a repository, which turn references such as `TICKET-123` into links.
 *
 * GitHub cannot edit an autolink, so a change deletes it and adds it again. If the new one is refused, the old
 * one is put back. No prefix may start with another.
 *
 * It manages the entries that it lists, and removes one that leaves the list. Other entries are left alone,
 * unless `exclusive` is set.
 */
export class RepoAutolinks extends CharterResource {
  /** The autolinks by prefix: `{ "TICKET-": { urlTemplate: "https://example.com/<num>" } }`. */
  declare readonly autolinks: pulumi.Output<
    Record<
      string,
      {
        /** The link, with `<num>` where the reference goes. */
        urlTemplate: string;
        /**
         * Whether a reference can have letters and `-` as well as digits.
         * @default true
         */
        isAlphanumeric: boolean;
        /**
         * An autolink with such a prefix is deleted before this one is added. Give it where one prefix starts with the
         * other.
         */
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

  constructor(name: string, args: RepoAutolinksArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("RepoAutolinks"), name, args, opts);
  }
}

/** The inputs of {@link Branch}. */
export interface BranchArgs {
  /** The name. A change renames the branch, which closes the pull requests whose head it is. */
  name: pulumi.Input<string>;
  /** The branch that a new one starts from. By default, the default branch. */
  sourceBranch?: pulumi.Input<string>;
  /** The commit that a new branch starts from. */
  sourceSha?: pulumi.Input<string>;
  /**
   * `delete` deletes the branch with the resource, even if it has commits that no other branch has.
   * @default "keep"
   */
  onDelete?: pulumi.Input<"keep" | "delete">;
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
 * A branch of a repository.
 *
 * It is made once and never moved or replaced, so later commits are no drift. A delete of the resource keeps it
 * unless `onDelete` says otherwise. `export` and `prune` leave branches alone.
 */
export class Branch extends CharterResource {
  /** The name. A change renames the branch, which closes the pull requests whose head it is. */
  declare readonly name: pulumi.Output<string>;
  /** The branch that a new one starts from. By default, the default branch. */
  declare readonly sourceBranch: pulumi.Output<string | undefined>;
  /** The commit that a new branch starts from. */
  declare readonly sourceSha: pulumi.Output<string | undefined>;
  /** `delete` deletes the branch with the resource, even if it has commits that no other branch has. */
  declare readonly onDelete: pulumi.Output<"keep" | "delete">;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  declare readonly repository: pulumi.Output<string | number>;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string | undefined>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args: BranchArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("Branch"), name, args, opts);
  }
}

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

/** The inputs of {@link RepoMilestones}. */
export interface RepoMilestonesArgs {
  /** The milestones by title: `{ v1: { dueOn: "2030-06-30" } }`. */
  milestones: pulumi.Input<
    Record<
      string,
      pulumi.Input<{
        /** An empty one clears it. */
        description?: pulumi.Input<string>;
        /** Leave it out to let people close the milestone. */
        state?: pulumi.Input<"open" | "closed">;
        /** The day on which it is due, such as `2030-06-30`. An empty one clears it. */
        dueOn?: pulumi.Input<string>;
        /** A milestone with such a title is renamed, and keeps its issues. */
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
 * The milestones of a repository, open and closed.
 *
 * Removing a milestone takes it off every issue and pull request. To keep that history, close it and leave it
 * listed.
 *
 * It manages the entries that it lists, and removes one that leaves the list. Other entries are left alone,
 * unless `exclusive` is set.
 */
export class RepoMilestones extends CharterResource {
  /** The milestones by title: `{ v1: { dueOn: "2030-06-30" } }`. */
  declare readonly milestones: pulumi.Output<
    Record<
      string,
      {
        /** An empty one clears it. */
        description?: string;
        /** Leave it out to let people close the milestone. */
        state?: "open" | "closed";
        /** The day on which it is due, such as `2030-06-30`. An empty one clears it. */
        dueOn?: string;
        /** A milestone with such a title is renamed, and keeps its issues. */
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

  constructor(name: string, args: RepoMilestonesArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("RepoMilestones"), name, args, opts);
  }
}

/** The inputs of {@link Repository}. */
export interface RepositoryArgs {
  /** The name. A change renames the repository. */
  name: pulumi.Input<string>;
  /** Who can see it. A new repository is private when this is left out. */
  visibility?: pulumi.Input<"public" | "private" | "internal">;
  /** A short description. */
  description?: pulumi.Input<string>;
  /** A URL with more information. */
  homepage?: pulumi.Input<string>;
  /** Turns issues on. */
  hasIssues?: pulumi.Input<boolean>;
  /** Turns projects on, unless the organization has turned them off. */
  hasProjects?: pulumi.Input<boolean>;
  /** Turns the wiki on. */
  hasWiki?: pulumi.Input<boolean>;
  /** Turns discussions on. */
  hasDiscussions?: pulumi.Input<boolean>;
  /** Turns pull requests on. */
  hasPullRequests?: pulumi.Input<boolean>;
  /** Who can open pull requests. */
  pullRequestCreationPolicy?: pulumi.Input<"all" | "collaborators_only">;
  /** Offers the repository as a template. */
  isTemplate?: pulumi.Input<boolean>;
  /** Allows forks of a private or internal repository, if the organization does. */
  allowForking?: pulumi.Input<boolean>;
  /** Requires a sign-off on commits that are made on the web site. */
  webCommitSignoffRequired?: pulumi.Input<boolean>;
  /** All of its topics. */
  topics?: pulumi.Input<pulumi.Input<string>[]>;
  /**
   * The default branch, which must exist. A new repository's first branch gets this name. It does not apply while
   * the repository is empty.
   */
  defaultBranch?: pulumi.Input<string>;
  /** Makes the repository read-only. It is archived after all other changes, and unarchived before them. */
  archived?: pulumi.Input<boolean>;
  /** Allows merge commits. */
  allowMergeCommit?: pulumi.Input<boolean>;
  /** Allows squash merging. */
  allowSquashMerge?: pulumi.Input<boolean>;
  /** Allows rebase merging. */
  allowRebaseMerge?: pulumi.Input<boolean>;
  /** Allows auto-merge. */
  allowAutoMerge?: pulumi.Input<boolean>;
  /** Always offers to update the branch of a pull request. */
  allowUpdateBranch?: pulumi.Input<boolean>;
  /** Deletes the branch of a pull request once it is merged. */
  deleteBranchOnMerge?: pulumi.Input<boolean>;
  /** The default title of a squash commit. Needs `allowSquashMerge: true`. */
  squashMergeCommitTitle?: pulumi.Input<"PR_TITLE" | "COMMIT_OR_PR_TITLE">;
  /** The default message of a squash commit. Needs its title. */
  squashMergeCommitMessage?: pulumi.Input<"PR_BODY" | "COMMIT_MESSAGES" | "BLANK">;
  /** The default title of a merge commit. Needs `allowMergeCommit: true`. */
  mergeCommitTitle?: pulumi.Input<"PR_TITLE" | "MERGE_MESSAGE">;
  /** The default message of a merge commit. Needs its title. */
  mergeCommitMessage?: pulumi.Input<"PR_BODY" | "PR_TITLE" | "BLANK">;
  /** Turns Dependabot alerts on. */
  vulnerabilityAlerts?: pulumi.Input<boolean>;
  /** Turns Dependabot security updates on, which needs `vulnerabilityAlerts: true`. */
  securityUpdates?: pulumi.Input<boolean>;
  /** Security features of this one repository. Leave it out where a `CodeSecurityConfiguration` is attached. */
  securityAndAnalysis?: pulumi.Input<{
    advancedSecurity?: pulumi.Input<"enabled" | "disabled">;
    codeSecurity?: pulumi.Input<"enabled" | "disabled">;
    secretScanning?: pulumi.Input<"enabled" | "disabled">;
    secretScanningPushProtection?: pulumi.Input<"enabled" | "disabled">;
    secretScanningAiDetection?: pulumi.Input<"enabled" | "disabled">;
    secretScanningNonProviderPatterns?: pulumi.Input<"enabled" | "disabled">;
    secretScanningValidityChecks?: pulumi.Input<"enabled" | "disabled">;
    secretScanningDelegatedAlertDismissal?: pulumi.Input<"enabled" | "disabled">;
    secretScanningDelegatedBypass?: pulumi.Input<"enabled" | "disabled">;
    /** The teams and roles that review a bypass, in any order. Organizations only. */
    secretScanningDelegatedBypassOptions?: pulumi.Input<{
      reviewers: pulumi.Input<
        pulumi.Input<{
          /** The id of the team or role. */
          reviewerId: pulumi.Input<number>;
          reviewerType: pulumi.Input<"TEAM" | "ROLE">;
          /** `ALWAYS` if left out. Not on GitHub Enterprise Server. */
          mode?: pulumi.Input<"ALWAYS" | "EXEMPT">;
        }>[]
      >;
    }>;
  }>;
  /** Starts a new repository with a README. */
  autoInit?: pulumi.Input<boolean>;
  /** Starts a new repository with this license, such as `mit`. */
  licenseTemplate?: pulumi.Input<string>;
  /** Starts a new repository with this `.gitignore`, such as `Node`. */
  gitignoreTemplate?: pulumi.Input<string>;
  /** The template to make a new repository from. */
  template?: pulumi.Input<string | number>;
  /** The repository to fork. A fork of a public one is public, and needs `visibility: "public"`. */
  fork?: pulumi.Input<string | number>;
  /** Copies every branch of the `template` or `fork`. By default a fork does, and a template does not. */
  includeAllBranches?: pulumi.Input<boolean>;
  /**
   * The custom properties of a new repository, for an organization that requires some. `RepoProperties` manages
   * them later.
   */
  customProperties?: pulumi.Input<Record<string, pulumi.Input<string | boolean | pulumi.Input<string>[]>>>;
  /**
   * Allows a change of `visibility`. That cannot be undone: it drops stars and watchers, and detaches or deletes
   * forks.
   */
  allowVisibilityChange?: pulumi.Input<boolean>;
  /**
   * What a delete of the resource does to the repository. `delete` needs the classic scope `delete_repo`.
   * @default "keep"
   */
  onDelete?: pulumi.Input<"keep" | "archive" | "delete">;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
  /** Take over the object if it exists already. */
  adopt?: pulumi.Input<boolean>;
}

/**
 * A repository of the organization.
 *
 * It is never replaced, and a delete of the resource keeps it unless `onDelete` says otherwise. A rename
 * replaces nothing that refers to it. A setting that is left out keeps its value, and the inputs for a new
 * repository cause no diff later. An archived repository gets no writes. After a transfer, an update fails and
 * a delete releases it.
 *
 * An App needs `contents: write` to read merge settings, and `contents` for `template`, `fork` and
 * `defaultBranch`. If `name` is a secret, `fullName` and the URLs are empty.
 */
export class Repository extends CharterResource {
  /** The name. A change renames the repository. */
  declare readonly name: pulumi.Output<string>;
  /** Who can see it. A new repository is private when this is left out. */
  declare readonly visibility: pulumi.Output<"public" | "private" | "internal" | undefined>;
  /** A short description. */
  declare readonly description: pulumi.Output<string | undefined>;
  /** A URL with more information. */
  declare readonly homepage: pulumi.Output<string | undefined>;
  /** Turns issues on. */
  declare readonly hasIssues: pulumi.Output<boolean | undefined>;
  /** Turns projects on, unless the organization has turned them off. */
  declare readonly hasProjects: pulumi.Output<boolean | undefined>;
  /** Turns the wiki on. */
  declare readonly hasWiki: pulumi.Output<boolean | undefined>;
  /** Turns discussions on. */
  declare readonly hasDiscussions: pulumi.Output<boolean | undefined>;
  /** Turns pull requests on. */
  declare readonly hasPullRequests: pulumi.Output<boolean | undefined>;
  /** Who can open pull requests. */
  declare readonly pullRequestCreationPolicy: pulumi.Output<"all" | "collaborators_only" | undefined>;
  /** Offers the repository as a template. */
  declare readonly isTemplate: pulumi.Output<boolean | undefined>;
  /** Allows forks of a private or internal repository, if the organization does. */
  declare readonly allowForking: pulumi.Output<boolean | undefined>;
  /** Requires a sign-off on commits that are made on the web site. */
  declare readonly webCommitSignoffRequired: pulumi.Output<boolean | undefined>;
  /** All of its topics. */
  declare readonly topics: pulumi.Output<string[] | undefined>;
  /**
   * The default branch, which must exist. A new repository's first branch gets this name. It does not apply while
   * the repository is empty.
   */
  declare readonly defaultBranch: pulumi.Output<string | undefined>;
  /** Makes the repository read-only. It is archived after all other changes, and unarchived before them. */
  declare readonly archived: pulumi.Output<boolean | undefined>;
  /** Allows merge commits. */
  declare readonly allowMergeCommit: pulumi.Output<boolean | undefined>;
  /** Allows squash merging. */
  declare readonly allowSquashMerge: pulumi.Output<boolean | undefined>;
  /** Allows rebase merging. */
  declare readonly allowRebaseMerge: pulumi.Output<boolean | undefined>;
  /** Allows auto-merge. */
  declare readonly allowAutoMerge: pulumi.Output<boolean | undefined>;
  /** Always offers to update the branch of a pull request. */
  declare readonly allowUpdateBranch: pulumi.Output<boolean | undefined>;
  /** Deletes the branch of a pull request once it is merged. */
  declare readonly deleteBranchOnMerge: pulumi.Output<boolean | undefined>;
  /** The default title of a squash commit. Needs `allowSquashMerge: true`. */
  declare readonly squashMergeCommitTitle: pulumi.Output<"PR_TITLE" | "COMMIT_OR_PR_TITLE" | undefined>;
  /** The default message of a squash commit. Needs its title. */
  declare readonly squashMergeCommitMessage: pulumi.Output<"PR_BODY" | "COMMIT_MESSAGES" | "BLANK" | undefined>;
  /** The default title of a merge commit. Needs `allowMergeCommit: true`. */
  declare readonly mergeCommitTitle: pulumi.Output<"PR_TITLE" | "MERGE_MESSAGE" | undefined>;
  /** The default message of a merge commit. Needs its title. */
  declare readonly mergeCommitMessage: pulumi.Output<"PR_BODY" | "PR_TITLE" | "BLANK" | undefined>;
  /** Turns Dependabot alerts on. */
  declare readonly vulnerabilityAlerts: pulumi.Output<boolean | undefined>;
  /** Turns Dependabot security updates on, which needs `vulnerabilityAlerts: true`. */
  declare readonly securityUpdates: pulumi.Output<boolean | undefined>;
  /** Security features of this one repository. Leave it out where a `CodeSecurityConfiguration` is attached. */
  declare readonly securityAndAnalysis: pulumi.Output<
    | {
        advancedSecurity?: "enabled" | "disabled";
        codeSecurity?: "enabled" | "disabled";
        secretScanning?: "enabled" | "disabled";
        secretScanningPushProtection?: "enabled" | "disabled";
        secretScanningAiDetection?: "enabled" | "disabled";
        secretScanningNonProviderPatterns?: "enabled" | "disabled";
        secretScanningValidityChecks?: "enabled" | "disabled";
        secretScanningDelegatedAlertDismissal?: "enabled" | "disabled";
        secretScanningDelegatedBypass?: "enabled" | "disabled";
        /** The teams and roles that review a bypass, in any order. Organizations only. */
        secretScanningDelegatedBypassOptions?: {
          reviewers: {
            /** The id of the team or role. */
            reviewerId: number;
            reviewerType: "TEAM" | "ROLE";
            /** `ALWAYS` if left out. Not on GitHub Enterprise Server. */
            mode?: "ALWAYS" | "EXEMPT";
          }[];
        };
      }
    | undefined
  >;
  /** Starts a new repository with a README. */
  declare readonly autoInit: pulumi.Output<boolean | undefined>;
  /** Starts a new repository with this license, such as `mit`. */
  declare readonly licenseTemplate: pulumi.Output<string | undefined>;
  /** Starts a new repository with this `.gitignore`, such as `Node`. */
  declare readonly gitignoreTemplate: pulumi.Output<string | undefined>;
  /** The template to make a new repository from. */
  declare readonly template: pulumi.Output<string | number | undefined>;
  /** The repository to fork. A fork of a public one is public, and needs `visibility: "public"`. */
  declare readonly fork: pulumi.Output<string | number | undefined>;
  /** Copies every branch of the `template` or `fork`. By default a fork does, and a template does not. */
  declare readonly includeAllBranches: pulumi.Output<boolean | undefined>;
  /**
   * The custom properties of a new repository, for an organization that requires some. `RepoProperties` manages
   * them later.
   */
  declare readonly customProperties: pulumi.Output<Record<string, string | boolean | string[]> | undefined>;
  /**
   * Allows a change of `visibility`. That cannot be undone: it drops stars and watchers, and detaches or deletes
   * forks.
   */
  declare readonly allowVisibilityChange: pulumi.Output<boolean | undefined>;
  /** What a delete of the resource does to the repository. `delete` needs the classic scope `delete_repo`. */
  declare readonly onDelete: pulumi.Output<"keep" | "archive" | "delete">;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;
  /** `owner/name`. */
  declare readonly fullName: pulumi.Output<string>;
  /** The id in GraphQL. */
  declare readonly nodeId: pulumi.Output<string>;
  /** The URL of its page. */
  declare readonly htmlUrl: pulumi.Output<string>;
  /** The URL for cloning over HTTPS. */
  declare readonly cloneUrl: pulumi.Output<string>;
  /** The URL for cloning over SSH. */
  declare readonly sshUrl: pulumi.Output<string>;
  /** The server's id. */
  declare readonly repositoryId: pulumi.Output<number>;

  constructor(name: string, args: RepositoryArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("Repository"), name, args, opts);
  }
}
