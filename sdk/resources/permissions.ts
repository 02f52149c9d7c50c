// Written by `npm run generate` from the schemas. Change those, not this file.
import type * as pulumi from "@pulumi/pulumi";
import { CharterResource } from "../../provider/program/resource";
import { kindNamed } from "../../resources";

/** The inputs of {@link OrgActionsPermissions}. */
export interface OrgActionsPermissionsArgs {
  /** The repositories in which Actions is enabled. */
  enabledRepositories?: pulumi.Input<"all" | "none" | "selected">;
  /** With `enabledRepositories: "selected"`: all that are selected. */
  repositories?: pulumi.Input<pulumi.Input<string | number>[]>;
  /** Which actions and reusable workflows may run: all, the organization's own, or those and the ones selected. */
  allowedActions?: pulumi.Input<"all" | "local_only" | "selected">;
  /** With `allowedActions: "selected"`: allow actions created by GitHub. */
  githubOwnedAllowed?: pulumi.Input<boolean>;
  /** With `allowedActions: "selected"`: allow the actions of verified creators. */
  verifiedAllowed?: pulumi.Input<boolean>;
  /**
   * With `allowedActions: "selected"`: what else is allowed, such as `docker/*` or `acme/deploy@v2`. At most
   * 1,000.
   */
  patternsAllowed?: pulumi.Input<pulumi.Input<string>[]>;
  /** Refuse actions that are not pinned to a full commit SHA. */
  shaPinningRequired?: pulumi.Input<boolean>;
  /**
   * What becomes of a field when it or the resource leaves the program: it stays as it is, or gets back the value
   * that it had before. A renamed resource remembers those values only if it has `aliases`.
   * @default "keep"
   */
  onDelete?: pulumi.Input<"keep" | "restore">;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
  /** Take over the object if it exists already. */
  adopt?: pulumi.Input<boolean>;
}

/**
 * Which repositories of an organization may run workflows, and which actions those may use.
 *
 * Only the fields that are declared are managed.
 */
export class OrgActionsPermissions extends CharterResource {
  /** The repositories in which Actions is enabled. */
  declare readonly enabledRepositories: pulumi.Output<"all" | "none" | "selected" | undefined>;
  /** With `enabledRepositories: "selected"`: all that are selected. */
  declare readonly repositories: pulumi.Output<(string | number)[] | undefined>;
  /** Which actions and reusable workflows may run: all, the organization's own, or those and the ones selected. */
  declare readonly allowedActions: pulumi.Output<"all" | "local_only" | "selected" | undefined>;
  /** With `allowedActions: "selected"`: allow actions created by GitHub. */
  declare readonly githubOwnedAllowed: pulumi.Output<boolean | undefined>;
  /** With `allowedActions: "selected"`: allow the actions of verified creators. */
  declare readonly verifiedAllowed: pulumi.Output<boolean | undefined>;
  /**
   * With `allowedActions: "selected"`: what else is allowed, such as `docker/*` or `acme/deploy@v2`. At most
   * 1,000.
   */
  declare readonly patternsAllowed: pulumi.Output<string[] | undefined>;
  /** Refuse actions that are not pinned to a full commit SHA. */
  declare readonly shaPinningRequired: pulumi.Output<boolean | undefined>;
  /**
   * What becomes of a field when it or the resource leaves the program: it stays as it is, or gets back the value
   * that it had before. A renamed resource remembers those values only if it has `aliases`.
   */
  declare readonly onDelete: pulumi.Output<"keep" | "restore">;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args?: OrgActionsPermissionsArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("OrgActionsPermissions"), name, args, opts);
  }
}

/** The inputs of {@link OrgSelfHostedRunnerPolicy}. */
export interface OrgSelfHostedRunnerPolicyArgs {
  /** Which repositories may register runners. */
  enabledRepositories?: pulumi.Input<"all" | "none" | "selected">;
  /** With `enabledRepositories: "selected"`: all that are selected. */
  repositories?: pulumi.Input<pulumi.Input<string | number>[]>;
  /**
   * What becomes of a field when it or the resource leaves the program: it stays as it is, or gets back the value
   * that it had before. A renamed resource remembers those values only if it has `aliases`.
   * @default "keep"
   */
  onDelete?: pulumi.Input<"keep" | "restore">;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
  /** Take over the object if it exists already. */
  adopt?: pulumi.Input<boolean>;
}

/**
 * Which repositories of an organization may have self-hosted runners of their own.
 *
 * Only the fields that are declared are managed.
 */
export class OrgSelfHostedRunnerPolicy extends CharterResource {
  /** Which repositories may register runners. */
  declare readonly enabledRepositories: pulumi.Output<"all" | "none" | "selected" | undefined>;
  /** With `enabledRepositories: "selected"`: all that are selected. */
  declare readonly repositories: pulumi.Output<(string | number)[] | undefined>;
  /**
   * What becomes of a field when it or the resource leaves the program: it stays as it is, or gets back the value
   * that it had before. A renamed resource remembers those values only if it has `aliases`.
   */
  declare readonly onDelete: pulumi.Output<"keep" | "restore">;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args?: OrgSelfHostedRunnerPolicyArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("OrgSelfHostedRunnerPolicy"), name, args, opts);
  }
}

/** The inputs of {@link RepoActionsPermissions}. */
export interface RepoActionsPermissionsArgs {
  /** Whether workflows run. */
  enabled?: pulumi.Input<boolean>;
  /** Which actions and reusable workflows may run: all, the organization's own, or those and the ones selected. */
  allowedActions?: pulumi.Input<"all" | "local_only" | "selected">;
  /** With `allowedActions: "selected"`: allow actions created by GitHub. */
  githubOwnedAllowed?: pulumi.Input<boolean>;
  /** With `allowedActions: "selected"`: allow the actions of verified creators. */
  verifiedAllowed?: pulumi.Input<boolean>;
  /**
   * With `allowedActions: "selected"`: what else is allowed, such as `docker/*` or `acme/deploy@v2`. At most
   * 1,000.
   */
  patternsAllowed?: pulumi.Input<pulumi.Input<string>[]>;
  /** Refuse actions that are not pinned to a full commit SHA. */
  shaPinningRequired?: pulumi.Input<boolean>;
  /**
   * What becomes of a field when it or the resource leaves the program: it stays as it is, or gets back the value
   * that it had before. A renamed resource remembers those values only if it has `aliases`.
   * @default "keep"
   */
  onDelete?: pulumi.Input<"keep" | "restore">;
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
 * Whether a repository may run workflows, and which actions those may use.
 *
 * It can only be stricter than its organization. While the organization selects the allowed actions, a
 * repository cannot have its own list.
 *
 * Only the fields that are declared are managed.
 */
export class RepoActionsPermissions extends CharterResource {
  /** Whether workflows run. */
  declare readonly enabled: pulumi.Output<boolean | undefined>;
  /** Which actions and reusable workflows may run: all, the organization's own, or those and the ones selected. */
  declare readonly allowedActions: pulumi.Output<"all" | "local_only" | "selected" | undefined>;
  /** With `allowedActions: "selected"`: allow actions created by GitHub. */
  declare readonly githubOwnedAllowed: pulumi.Output<boolean | undefined>;
  /** With `allowedActions: "selected"`: allow the actions of verified creators. */
  declare readonly verifiedAllowed: pulumi.Output<boolean | undefined>;
  /**
   * With `allowedActions: "selected"`: what else is allowed, such as `docker/*` or `acme/deploy@v2`. At most
   * 1,000.
   */
  declare readonly patternsAllowed: pulumi.Output<string[] | undefined>;
  /** Refuse actions that are not pinned to a full commit SHA. */
  declare readonly shaPinningRequired: pulumi.Output<boolean | undefined>;
  /**
   * What becomes of a field when it or the resource leaves the program: it stays as it is, or gets back the value
   * that it had before. A renamed resource remembers those values only if it has `aliases`.
   */
  declare readonly onDelete: pulumi.Output<"keep" | "restore">;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  declare readonly repository: pulumi.Output<string | number>;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string | undefined>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args: RepoActionsPermissionsArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("RepoActionsPermissions"), name, args, opts);
  }
}

/** The inputs of {@link OrgWorkflowPermissions}. */
export interface OrgWorkflowPermissionsArgs {
  /** The token's default permissions. */
  defaultWorkflowPermissions?: pulumi.Input<"read" | "write">;
  /** Let workflows create and approve pull requests. */
  canApprovePullRequestReviews?: pulumi.Input<boolean>;
  /**
   * What becomes of a field when it or the resource leaves the program: it stays as it is, or gets back the value
   * that it had before. A renamed resource remembers those values only if it has `aliases`.
   * @default "keep"
   */
  onDelete?: pulumi.Input<"keep" | "restore">;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
  /** Take over the object if it exists already. */
  adopt?: pulumi.Input<boolean>;
}

/**
 * What a workflow's `GITHUB_TOKEN` may do in an organization, unless the workflow says otherwise.
 *
 * Only the fields that are declared are managed.
 */
export class OrgWorkflowPermissions extends CharterResource {
  /** The token's default permissions. */
  declare readonly defaultWorkflowPermissions: pulumi.Output<"read" | "write" | undefined>;
  /** Let workflows create and approve pull requests. */
  declare readonly canApprovePullRequestReviews: pulumi.Output<boolean | undefined>;
  /**
   * What becomes of a field when it or the resource leaves the program: it stays as it is, or gets back the value
   * that it had before. A renamed resource remembers those values only if it has `aliases`.
   */
  declare readonly onDelete: pulumi.Output<"keep" | "restore">;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args?: OrgWorkflowPermissionsArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("OrgWorkflowPermissions"), name, args, opts);
  }
}

/** The inputs of {@link RepoWorkflowAccess}. */
export interface RepoWorkflowAccessArgs {
  /** Which other repositories may use them. */
  accessLevel?: pulumi.Input<"none" | "user" | "organization" | "enterprise">;
  /**
   * What becomes of a field when it or the resource leaves the program: it stays as it is, or gets back the value
   * that it had before. A renamed resource remembers those values only if it has `aliases`.
   * @default "keep"
   */
  onDelete?: pulumi.Input<"keep" | "restore">;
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
 * Who else may use the actions and reusable workflows of a repository that is not public.
 *
 * Only the fields that are declared are managed.
 */
export class RepoWorkflowAccess extends CharterResource {
  /** Which other repositories may use them. */
  declare readonly accessLevel: pulumi.Output<"none" | "user" | "organization" | "enterprise" | undefined>;
  /**
   * What becomes of a field when it or the resource leaves the program: it stays as it is, or gets back the value
   * that it had before. A renamed resource remembers those values only if it has `aliases`.
   */
  declare readonly onDelete: pulumi.Output<"keep" | "restore">;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  declare readonly repository: pulumi.Output<string | number>;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string | undefined>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args: RepoWorkflowAccessArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("RepoWorkflowAccess"), name, args, opts);
  }
}

/** The inputs of {@link RepoWorkflowPermissions}. */
export interface RepoWorkflowPermissionsArgs {
  /** The token's default permissions. */
  defaultWorkflowPermissions?: pulumi.Input<"read" | "write">;
  /** Let workflows create and approve pull requests. */
  canApprovePullRequestReviews?: pulumi.Input<boolean>;
  /**
   * What becomes of a field when it or the resource leaves the program: it stays as it is, or gets back the value
   * that it had before. A renamed resource remembers those values only if it has `aliases`.
   * @default "keep"
   */
  onDelete?: pulumi.Input<"keep" | "restore">;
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
 * What a workflow's `GITHUB_TOKEN` may do in a repository, unless the workflow says otherwise.
 *
 * Only the fields that are declared are managed.
 */
export class RepoWorkflowPermissions extends CharterResource {
  /** The token's default permissions. */
  declare readonly defaultWorkflowPermissions: pulumi.Output<"read" | "write" | undefined>;
  /** Let workflows create and approve pull requests. */
  declare readonly canApprovePullRequestReviews: pulumi.Output<boolean | undefined>;
  /**
   * What becomes of a field when it or the resource leaves the program: it stays as it is, or gets back the value
   * that it had before. A renamed resource remembers those values only if it has `aliases`.
   */
  declare readonly onDelete: pulumi.Output<"keep" | "restore">;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  declare readonly repository: pulumi.Output<string | number>;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string | undefined>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args: RepoWorkflowPermissionsArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("RepoWorkflowPermissions"), name, args, opts);
  }
}

/** The inputs of {@link OrgForkApproval}. */
export interface OrgForkApprovalArgs {
  /** Who needs approval. The two `new_to` values mean the same. */
  approvalPolicy?: pulumi.Input<
    | "first_time_contributors_new_to_github"
    | "first_time_contributors_new_to_service"
    | "first_time_contributors"
    | "all_external_contributors"
  >;
  /**
   * What becomes of a field when it or the resource leaves the program: it stays as it is, or gets back the value
   * that it had before. A renamed resource remembers those values only if it has `aliases`.
   * @default "keep"
   */
  onDelete?: pulumi.Input<"keep" | "restore">;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
  /** Take over the object if it exists already. */
  adopt?: pulumi.Input<boolean>;
}

/**
 * Whose pull requests from forks need approval before they run workflows in an organization.
 *
 * In the cloud, it applies only to public repositories.
 *
 * Only the fields that are declared are managed.
 */
export class OrgForkApproval extends CharterResource {
  /** Who needs approval. The two `new_to` values mean the same. */
  declare readonly approvalPolicy: pulumi.Output<
    | "first_time_contributors_new_to_github"
    | "first_time_contributors_new_to_service"
    | "first_time_contributors"
    | "all_external_contributors"
    | undefined
  >;
  /**
   * What becomes of a field when it or the resource leaves the program: it stays as it is, or gets back the value
   * that it had before. A renamed resource remembers those values only if it has `aliases`.
   */
  declare readonly onDelete: pulumi.Output<"keep" | "restore">;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args?: OrgForkApprovalArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("OrgForkApproval"), name, args, opts);
  }
}

/** The inputs of {@link OrgPrivateForkWorkflows}. */
export interface OrgPrivateForkWorkflowsArgs {
  /** Run workflows for pull requests from forks. */
  runWorkflowsFromForkPullRequests?: pulumi.Input<boolean>;
  /** Give those workflows a token that can write. */
  sendWriteTokensToWorkflows?: pulumi.Input<boolean>;
  /** Give those workflows the secrets and variables. */
  sendSecretsAndVariables?: pulumi.Input<boolean>;
  /** Require approval unless the author has write access. */
  requireApprovalForForkPrWorkflows?: pulumi.Input<boolean>;
  /**
   * What becomes of a field when it or the resource leaves the program: it stays as it is, or gets back the value
   * that it had before. A renamed resource remembers those values only if it has `aliases`.
   * @default "keep"
   */
  onDelete?: pulumi.Input<"keep" | "restore">;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
  /** Take over the object if it exists already. */
  adopt?: pulumi.Input<boolean>;
}

/**
 * What pull requests from private forks may run and see in an organization.
 *
 * Only the fields that are declared are managed.
 */
export class OrgPrivateForkWorkflows extends CharterResource {
  /** Run workflows for pull requests from forks. */
  declare readonly runWorkflowsFromForkPullRequests: pulumi.Output<boolean | undefined>;
  /** Give those workflows a token that can write. */
  declare readonly sendWriteTokensToWorkflows: pulumi.Output<boolean | undefined>;
  /** Give those workflows the secrets and variables. */
  declare readonly sendSecretsAndVariables: pulumi.Output<boolean | undefined>;
  /** Require approval unless the author has write access. */
  declare readonly requireApprovalForForkPrWorkflows: pulumi.Output<boolean | undefined>;
  /**
   * What becomes of a field when it or the resource leaves the program: it stays as it is, or gets back the value
   * that it had before. A renamed resource remembers those values only if it has `aliases`.
   */
  declare readonly onDelete: pulumi.Output<"keep" | "restore">;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args?: OrgPrivateForkWorkflowsArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("OrgPrivateForkWorkflows"), name, args, opts);
  }
}

/** The inputs of {@link RepoForkApproval}. */
export interface RepoForkApprovalArgs {
  /** Who needs approval. The two `new_to` values mean the same. */
  approvalPolicy?: pulumi.Input<
    | "first_time_contributors_new_to_github"
    | "first_time_contributors_new_to_service"
    | "first_time_contributors"
    | "all_external_contributors"
  >;
  /**
   * What becomes of a field when it or the resource leaves the program: it stays as it is, or gets back the value
   * that it had before. A renamed resource remembers those values only if it has `aliases`.
   * @default "keep"
   */
  onDelete?: pulumi.Input<"keep" | "restore">;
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
 * Whose pull requests from forks need approval before they run workflows in a repository.
 *
 * In the cloud, it applies only to public repositories.
 *
 * Only the fields that are declared are managed.
 */
export class RepoForkApproval extends CharterResource {
  /** Who needs approval. The two `new_to` values mean the same. */
  declare readonly approvalPolicy: pulumi.Output<
    | "first_time_contributors_new_to_github"
    | "first_time_contributors_new_to_service"
    | "first_time_contributors"
    | "all_external_contributors"
    | undefined
  >;
  /**
   * What becomes of a field when it or the resource leaves the program: it stays as it is, or gets back the value
   * that it had before. A renamed resource remembers those values only if it has `aliases`.
   */
  declare readonly onDelete: pulumi.Output<"keep" | "restore">;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  declare readonly repository: pulumi.Output<string | number>;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string | undefined>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args: RepoForkApprovalArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("RepoForkApproval"), name, args, opts);
  }
}

/** The inputs of {@link RepoPrivateForkWorkflows}. */
export interface RepoPrivateForkWorkflowsArgs {
  /** Run workflows for pull requests from forks. */
  runWorkflowsFromForkPullRequests?: pulumi.Input<boolean>;
  /** Give those workflows a token that can write. */
  sendWriteTokensToWorkflows?: pulumi.Input<boolean>;
  /** Give those workflows the secrets and variables. */
  sendSecretsAndVariables?: pulumi.Input<boolean>;
  /** Require approval unless the author has write access. */
  requireApprovalForForkPrWorkflows?: pulumi.Input<boolean>;
  /**
   * What becomes of a field when it or the resource leaves the program: it stays as it is, or gets back the value
   * that it had before. A renamed resource remembers those values only if it has `aliases`.
   * @default "keep"
   */
  onDelete?: pulumi.Input<"keep" | "restore">;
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
 * What pull requests from private forks may run and see in a repository.
 *
 * Only the fields that are declared are managed.
 */
export class RepoPrivateForkWorkflows extends CharterResource {
  /** Run workflows for pull requests from forks. */
  declare readonly runWorkflowsFromForkPullRequests: pulumi.Output<boolean | undefined>;
  /** Give those workflows a token that can write. */
  declare readonly sendWriteTokensToWorkflows: pulumi.Output<boolean | undefined>;
  /** Give those workflows the secrets and variables. */
  declare readonly sendSecretsAndVariables: pulumi.Output<boolean | undefined>;
  /** Require approval unless the author has write access. */
  declare readonly requireApprovalForForkPrWorkflows: pulumi.Output<boolean | undefined>;
  /**
   * What becomes of a field when it or the resource leaves the program: it stays as it is, or gets back the value
   * that it had before. A renamed resource remembers those values only if it has `aliases`.
   */
  declare readonly onDelete: pulumi.Output<"keep" | "restore">;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  declare readonly repository: pulumi.Output<string | number>;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string | undefined>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args: RepoPrivateForkWorkflowsArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("RepoPrivateForkWorkflows"), name, args, opts);
  }
}

/** The inputs of {@link OrgArtifactRetention}. */
export interface OrgArtifactRetentionArgs {
  /** From 1 to 400, or to 90 for a public repository. */
  days?: pulumi.Input<number>;
  /**
   * What becomes of a field when it or the resource leaves the program: it stays as it is, or gets back the value
   * that it had before. A renamed resource remembers those values only if it has `aliases`.
   * @default "keep"
   */
  onDelete?: pulumi.Input<"keep" | "restore">;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
  /** Take over the object if it exists already. */
  adopt?: pulumi.Input<boolean>;
}

/**
 * How long an organization keeps the artifacts and logs of workflow runs.
 *
 * An organization's value is the maximum that its repositories can set.
 *
 * Only the fields that are declared are managed.
 */
export class OrgArtifactRetention extends CharterResource {
  /** From 1 to 400, or to 90 for a public repository. */
  declare readonly days: pulumi.Output<number | undefined>;
  /**
   * What becomes of a field when it or the resource leaves the program: it stays as it is, or gets back the value
   * that it had before. A renamed resource remembers those values only if it has `aliases`.
   */
  declare readonly onDelete: pulumi.Output<"keep" | "restore">;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args?: OrgArtifactRetentionArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("OrgArtifactRetention"), name, args, opts);
  }
}

/** The inputs of {@link OrgCacheRetention}. */
export interface OrgCacheRetentionArgs {
  /** From 1 to 365, or to 90 for a public repository. */
  maxCacheRetentionDays?: pulumi.Input<number>;
  /**
   * What becomes of a field when it or the resource leaves the program: it stays as it is, or gets back the value
   * that it had before. A renamed resource remembers those values only if it has `aliases`.
   * @default "keep"
   */
  onDelete?: pulumi.Input<"keep" | "restore">;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
  /** Take over the object if it exists already. */
  adopt?: pulumi.Input<boolean>;
}

/**
 * How long an organization keeps workflow caches that are not used.
 *
 * An organization's value is the maximum that its repositories can set.
 *
 * Only the fields that are declared are managed.
 */
export class OrgCacheRetention extends CharterResource {
  /** From 1 to 365, or to 90 for a public repository. */
  declare readonly maxCacheRetentionDays: pulumi.Output<number | undefined>;
  /**
   * What becomes of a field when it or the resource leaves the program: it stays as it is, or gets back the value
   * that it had before. A renamed resource remembers those values only if it has `aliases`.
   */
  declare readonly onDelete: pulumi.Output<"keep" | "restore">;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args?: OrgCacheRetentionArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("OrgCacheRetention"), name, args, opts);
  }
}

/** The inputs of {@link OrgCacheStorage}. */
export interface OrgCacheStorageArgs {
  /** Gigabytes for all caches of one repository, from 1 to 10,000. */
  maxCacheSizeGb?: pulumi.Input<number>;
  /**
   * What becomes of a field when it or the resource leaves the program: it stays as it is, or gets back the value
   * that it had before. A renamed resource remembers those values only if it has `aliases`.
   * @default "keep"
   */
  onDelete?: pulumi.Input<"keep" | "restore">;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
  /** Take over the object if it exists already. */
  adopt?: pulumi.Input<boolean>;
}

/**
 * The limit that an organization puts on the size of workflow caches.
 *
 * An organization's value is the maximum that its repositories can set.
 *
 * Only the fields that are declared are managed.
 */
export class OrgCacheStorage extends CharterResource {
  /** Gigabytes for all caches of one repository, from 1 to 10,000. */
  declare readonly maxCacheSizeGb: pulumi.Output<number | undefined>;
  /**
   * What becomes of a field when it or the resource leaves the program: it stays as it is, or gets back the value
   * that it had before. A renamed resource remembers those values only if it has `aliases`.
   */
  declare readonly onDelete: pulumi.Output<"keep" | "restore">;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args?: OrgCacheStorageArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("OrgCacheStorage"), name, args, opts);
  }
}

/** The inputs of {@link RepoArtifactRetention}. */
export interface RepoArtifactRetentionArgs {
  /** From 1 to 400, or to 90 for a public repository. */
  days?: pulumi.Input<number>;
  /**
   * What becomes of a field when it or the resource leaves the program: it stays as it is, or gets back the value
   * that it had before. A renamed resource remembers those values only if it has `aliases`.
   * @default "keep"
   */
  onDelete?: pulumi.Input<"keep" | "restore">;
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
 * How long a repository keeps the artifacts and logs of workflow runs.
 *
 * An organization's value is the maximum that its repositories can set.
 *
 * Only the fields that are declared are managed.
 */
export class RepoArtifactRetention extends CharterResource {
  /** From 1 to 400, or to 90 for a public repository. */
  declare readonly days: pulumi.Output<number | undefined>;
  /**
   * What becomes of a field when it or the resource leaves the program: it stays as it is, or gets back the value
   * that it had before. A renamed resource remembers those values only if it has `aliases`.
   */
  declare readonly onDelete: pulumi.Output<"keep" | "restore">;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  declare readonly repository: pulumi.Output<string | number>;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string | undefined>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args: RepoArtifactRetentionArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("RepoArtifactRetention"), name, args, opts);
  }
}

/** The inputs of {@link RepoCacheRetention}. */
export interface RepoCacheRetentionArgs {
  /** From 1 to 365, or to 90 for a public repository. */
  maxCacheRetentionDays?: pulumi.Input<number>;
  /**
   * What becomes of a field when it or the resource leaves the program: it stays as it is, or gets back the value
   * that it had before. A renamed resource remembers those values only if it has `aliases`.
   * @default "keep"
   */
  onDelete?: pulumi.Input<"keep" | "restore">;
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
 * How long a repository keeps workflow caches that are not used.
 *
 * An organization's value is the maximum that its repositories can set.
 *
 * Only the fields that are declared are managed.
 */
export class RepoCacheRetention extends CharterResource {
  /** From 1 to 365, or to 90 for a public repository. */
  declare readonly maxCacheRetentionDays: pulumi.Output<number | undefined>;
  /**
   * What becomes of a field when it or the resource leaves the program: it stays as it is, or gets back the value
   * that it had before. A renamed resource remembers those values only if it has `aliases`.
   */
  declare readonly onDelete: pulumi.Output<"keep" | "restore">;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  declare readonly repository: pulumi.Output<string | number>;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string | undefined>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args: RepoCacheRetentionArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("RepoCacheRetention"), name, args, opts);
  }
}

/** The inputs of {@link RepoCacheStorage}. */
export interface RepoCacheStorageArgs {
  /** Gigabytes for all caches of one repository, from 1 to 10,000. */
  maxCacheSizeGb?: pulumi.Input<number>;
  /**
   * What becomes of a field when it or the resource leaves the program: it stays as it is, or gets back the value
   * that it had before. A renamed resource remembers those values only if it has `aliases`.
   * @default "keep"
   */
  onDelete?: pulumi.Input<"keep" | "restore">;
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
 * The limit that a repository puts on the size of workflow caches.
 *
 * An organization's value is the maximum that its repositories can set.
 *
 * Only the fields that are declared are managed.
 */
export class RepoCacheStorage extends CharterResource {
  /** Gigabytes for all caches of one repository, from 1 to 10,000. */
  declare readonly maxCacheSizeGb: pulumi.Output<number | undefined>;
  /**
   * What becomes of a field when it or the resource leaves the program: it stays as it is, or gets back the value
   * that it had before. A renamed resource remembers those values only if it has `aliases`.
   */
  declare readonly onDelete: pulumi.Output<"keep" | "restore">;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  declare readonly repository: pulumi.Output<string | number>;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string | undefined>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args: RepoCacheStorageArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("RepoCacheStorage"), name, args, opts);
  }
}

/** The inputs of {@link OrgOidcSubject}. */
export interface OrgOidcSubjectArgs {
  /** The claims that make up the subject, in order: `["repo", "context"]`. */
  includeClaimKeys?: pulumi.Input<pulumi.Input<string>[]>;
  /** Identify a repository by its immutable id, which another repository cannot reuse. */
  useImmutableSubject?: pulumi.Input<boolean>;
  /**
   * What becomes of a field when it or the resource leaves the program: it stays as it is, or gets back the value
   * that it had before. A renamed resource remembers those values only if it has `aliases`.
   * @default "keep"
   */
  onDelete?: pulumi.Input<"keep" | "restore">;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
  /** Take over the object if it exists already. */
  adopt?: pulumi.Input<boolean>;
}

/**
 * The template for the subject of the OIDC tokens that workflows get in an organization.
 *
 * Change the trust policies of your cloud accounts first: they match on the subject.
 *
 * Only the fields that are declared are managed.
 */
export class OrgOidcSubject extends CharterResource {
  /** The claims that make up the subject, in order: `["repo", "context"]`. */
  declare readonly includeClaimKeys: pulumi.Output<string[] | undefined>;
  /** Identify a repository by its immutable id, which another repository cannot reuse. */
  declare readonly useImmutableSubject: pulumi.Output<boolean | undefined>;
  /**
   * What becomes of a field when it or the resource leaves the program: it stays as it is, or gets back the value
   * that it had before. A renamed resource remembers those values only if it has `aliases`.
   */
  declare readonly onDelete: pulumi.Output<"keep" | "restore">;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args?: OrgOidcSubjectArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("OrgOidcSubject"), name, args, opts);
  }
}

/** The inputs of {@link RepoOidcSubject}. */
export interface RepoOidcSubjectArgs {
  /**
   * Use GitHub's default template. If false, `includeClaimKeys` applies or, if that is not set, the
   * organization's template.
   */
  useDefault?: pulumi.Input<boolean>;
  /** The claims that make up the subject, in order: `["repo", "context"]`. */
  includeClaimKeys?: pulumi.Input<pulumi.Input<string>[]>;
  /** Identify a repository by its immutable id, which another repository cannot reuse. */
  useImmutableSubject?: pulumi.Input<boolean>;
  /**
   * What becomes of a field when it or the resource leaves the program: it stays as it is, or gets back the value
   * that it had before. A renamed resource remembers those values only if it has `aliases`.
   * @default "keep"
   */
  onDelete?: pulumi.Input<"keep" | "restore">;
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
 * The template for the subject of the OIDC tokens that workflows get in a repository.
 *
 * Change the trust policies of your cloud accounts first: they match on the subject.
 *
 * Only the fields that are declared are managed.
 */
export class RepoOidcSubject extends CharterResource {
  /**
   * Use GitHub's default template. If false, `includeClaimKeys` applies or, if that is not set, the
   * organization's template.
   */
  declare readonly useDefault: pulumi.Output<boolean | undefined>;
  /** The claims that make up the subject, in order: `["repo", "context"]`. */
  declare readonly includeClaimKeys: pulumi.Output<string[] | undefined>;
  /** Identify a repository by its immutable id, which another repository cannot reuse. */
  declare readonly useImmutableSubject: pulumi.Output<boolean | undefined>;
  /**
   * What becomes of a field when it or the resource leaves the program: it stays as it is, or gets back the value
   * that it had before. A renamed resource remembers those values only if it has `aliases`.
   */
  declare readonly onDelete: pulumi.Output<"keep" | "restore">;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  declare readonly repository: pulumi.Output<string | number>;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string | undefined>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args: RepoOidcSubjectArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("RepoOidcSubject"), name, args, opts);
  }
}

/** The inputs of {@link OrgOidcPropertyClaim}. */
export interface OrgOidcPropertyClaimArgs {
  /** The name of a custom property that exists. */
  customPropertyName: pulumi.Input<string>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
  /** Take over the object if it exists already. */
  adopt?: pulumi.Input<boolean>;
}

/**
 * A custom property of repositories that the OIDC tokens of an organization carry as a claim.
 *
 * One that the enterprise includes can be adopted, and is never deleted.
 */
export class OrgOidcPropertyClaim extends CharterResource {
  /** The name of a custom property that exists. */
  declare readonly customPropertyName: pulumi.Output<string>;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args: OrgOidcPropertyClaimArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("OrgOidcPropertyClaim"), name, args, opts);
  }
}
