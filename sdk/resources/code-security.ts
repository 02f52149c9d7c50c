// Written by `npm run generate` from the schemas. Change those, not this file.
import type * as pulumi from "@pulumi/pulumi";
import { CharterResource } from "../../provider/program/resource";
import { kindNamed } from "../../resources";

/** The inputs of {@link CodeSecurityConfiguration}. */
export interface CodeSecurityConfigurationArgs {
  /** Its name. Adoption matches on it. */
  name: pulumi.Input<string>;
  /** What the configuration is for. */
  description?: pulumi.Input<string>;
  /**
   * Code Security and Secret Protection together. With `codeSecurity` or `secretProtection` it is not compared,
   * as GitHub derives it from those. Removing it from the program resets it to `disabled`.
   */
  advancedSecurity?: pulumi.Input<"enabled" | "disabled" | "code_security" | "secret_protection">;
  /**
   * GitHub Code Security, a paid product. It cannot be read back, so it never drifts. Removing it from the
   * program resets it to `not_set`.
   */
  codeSecurity?: pulumi.Input<"enabled" | "disabled" | "not_set">;
  /**
   * GitHub Secret Protection, a paid product. It cannot be read back, so it never drifts. Removing it from the
   * program resets it to `not_set`.
   */
  secretProtection?: pulumi.Input<"enabled" | "disabled" | "not_set">;
  /**
   * The dependency graph. It cannot be set on GitHub Enterprise Server. Removing it from the program resets it to
   * `enabled`.
   */
  dependencyGraph?: pulumi.Input<"enabled" | "disabled" | "not_set">;
  /**
   * Automatic submission of dependencies. Not on GitHub Enterprise Server. Removing it from the program resets it
   * to `disabled`.
   */
  dependencyGraphAutosubmitAction?: pulumi.Input<"enabled" | "disabled" | "not_set">;
  /** Whether automatic submission runs on labeled runners. Not on GitHub Enterprise Server. */
  dependencyGraphAutosubmitActionOptions?: pulumi.Input<{
    labeledRunners: pulumi.Input<boolean>;
  }>;
  /** Alerts for vulnerable dependencies. Removing it from the program resets it to `disabled`. */
  dependabotAlerts?: pulumi.Input<"enabled" | "disabled" | "not_set">;
  /**
   * Dependabot security updates: pull requests that fix vulnerable dependencies. Removing it from the program
   * resets it to `disabled`.
   */
  dependabotSecurityUpdates?: pulumi.Input<"enabled" | "disabled" | "not_set">;
  /**
   * Review before a Dependabot alert is dismissed. Organizations only. Removing it from the program resets it to
   * `disabled`.
   */
  dependabotDelegatedAlertDismissal?: pulumi.Input<"enabled" | "disabled" | "not_set">;
  /** Code scanning with the default setup. Removing it from the program resets it to `disabled`. */
  codeScanningDefaultSetup?: pulumi.Input<"enabled" | "disabled" | "not_set">;
  /** The runners that the default setup uses. */
  codeScanningDefaultSetupOptions?: pulumi.Input<{
    runnerType: pulumi.Input<"standard" | "labeled" | "not_set">;
    runnerLabel?: pulumi.Input<string>;
  }>;
  /** Whether repositories may use an advanced setup of code scanning. */
  codeScanningOptions?: pulumi.Input<{
    allowAdvanced: pulumi.Input<boolean>;
  }>;
  /**
   * Review before a code scanning alert is dismissed. Removing it from the program resets it to `not_set`, or in
   * an enterprise to `disabled`.
   */
  codeScanningDelegatedAlertDismissal?: pulumi.Input<"enabled" | "disabled" | "not_set">;
  /** Secret scanning. Removing it from the program resets it to `disabled`. */
  secretScanning?: pulumi.Input<"enabled" | "disabled" | "not_set">;
  /**
   * Push protection, which blocks pushes that contain a secret. Removing it from the program resets it to
   * `disabled`.
   */
  secretScanningPushProtection?: pulumi.Input<"enabled" | "disabled" | "not_set">;
  /**
   * Review before push protection is bypassed. Organizations only. Removing it from the program resets it to
   * `disabled`.
   */
  secretScanningDelegatedBypass?: pulumi.Input<"enabled" | "disabled" | "not_set">;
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
  /**
   * Validity checks, which test whether a detected secret is still valid. Removing it from the program resets it
   * to `disabled`.
   */
  secretScanningValidityChecks?: pulumi.Input<"enabled" | "disabled" | "not_set">;
  /**
   * Scanning for non-provider patterns, such as private keys. Removing it from the program resets it to
   * `disabled`.
   */
  secretScanningNonProviderPatterns?: pulumi.Input<"enabled" | "disabled" | "not_set">;
  /**
   * Scanning for unstructured secrets, such as passwords. Not on GitHub Enterprise Server. Removing it from the
   * program resets it to `disabled`.
   */
  secretScanningGenericSecrets?: pulumi.Input<"enabled" | "disabled" | "not_set">;
  /** Review before a secret scanning alert is dismissed. Removing it from the program resets it to `disabled`. */
  secretScanningDelegatedAlertDismissal?: pulumi.Input<"enabled" | "disabled" | "not_set">;
  /**
   * Extended metadata about detected secrets. Not on GitHub Enterprise Server. Removing it from the program
   * resets it to `disabled`.
   */
  secretScanningExtendedMetadata?: pulumi.Input<"enabled" | "disabled" | "not_set">;
  /** Private reports of vulnerabilities. Removing it from the program resets it to `disabled`. */
  privateVulnerabilityReporting?: pulumi.Input<"enabled" | "disabled" | "not_set">;
  /**
   * Whether repositories are kept from changing these settings. With `enterprise_enforced`, which only an
   * enterprise can set, organizations are too. Removing it from the program resets it to `enforced`.
   */
  enforcement?: pulumi.Input<"enforced" | "unenforced" | "enterprise_enforced">;
  /**
   * Which new repositories get it, in place of any other default. Removing it from the program resets it to
   * `none`.
   */
  defaultForNewRepos?: pulumi.Input<"all" | "none" | "private_and_internal" | "public">;
  /** The slug of an enterprise, in place of `org`. Requires a classic personal access token. */
  enterprise?: pulumi.Input<string>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
  /** Take over the object if it exists already. */
  adopt?: pulumi.Input<boolean>;
}

/**
 * A named set of code security settings of an organization or an enterprise.
 *
 * A field that is not declared is neither sent nor compared, so leave out those of a product that the server
 * lacks. `CodeSecurityAttachment` applies it to repositories. Deleting it leaves their settings as they are.
 */
export class CodeSecurityConfiguration extends CharterResource {
  /** Its name. Adoption matches on it. */
  declare readonly name: pulumi.Output<string>;
  /** What the configuration is for. */
  declare readonly description: pulumi.Output<string | undefined>;
  /**
   * Code Security and Secret Protection together. With `codeSecurity` or `secretProtection` it is not compared,
   * as GitHub derives it from those. Removing it from the program resets it to `disabled`.
   */
  declare readonly advancedSecurity: pulumi.Output<
    "enabled" | "disabled" | "code_security" | "secret_protection" | undefined
  >;
  /**
   * GitHub Code Security, a paid product. It cannot be read back, so it never drifts. Removing it from the
   * program resets it to `not_set`.
   */
  declare readonly codeSecurity: pulumi.Output<"enabled" | "disabled" | "not_set" | undefined>;
  /**
   * GitHub Secret Protection, a paid product. It cannot be read back, so it never drifts. Removing it from the
   * program resets it to `not_set`.
   */
  declare readonly secretProtection: pulumi.Output<"enabled" | "disabled" | "not_set" | undefined>;
  /**
   * The dependency graph. It cannot be set on GitHub Enterprise Server. Removing it from the program resets it to
   * `enabled`.
   */
  declare readonly dependencyGraph: pulumi.Output<"enabled" | "disabled" | "not_set" | undefined>;
  /**
   * Automatic submission of dependencies. Not on GitHub Enterprise Server. Removing it from the program resets it
   * to `disabled`.
   */
  declare readonly dependencyGraphAutosubmitAction: pulumi.Output<"enabled" | "disabled" | "not_set" | undefined>;
  /** Whether automatic submission runs on labeled runners. Not on GitHub Enterprise Server. */
  declare readonly dependencyGraphAutosubmitActionOptions: pulumi.Output<
    | {
        labeledRunners: boolean;
      }
    | undefined
  >;
  /** Alerts for vulnerable dependencies. Removing it from the program resets it to `disabled`. */
  declare readonly dependabotAlerts: pulumi.Output<"enabled" | "disabled" | "not_set" | undefined>;
  /**
   * Dependabot security updates: pull requests that fix vulnerable dependencies. Removing it from the program
   * resets it to `disabled`.
   */
  declare readonly dependabotSecurityUpdates: pulumi.Output<"enabled" | "disabled" | "not_set" | undefined>;
  /**
   * Review before a Dependabot alert is dismissed. Organizations only. Removing it from the program resets it to
   * `disabled`.
   */
  declare readonly dependabotDelegatedAlertDismissal: pulumi.Output<"enabled" | "disabled" | "not_set" | undefined>;
  /** Code scanning with the default setup. Removing it from the program resets it to `disabled`. */
  declare readonly codeScanningDefaultSetup: pulumi.Output<"enabled" | "disabled" | "not_set" | undefined>;
  /** The runners that the default setup uses. */
  declare readonly codeScanningDefaultSetupOptions: pulumi.Output<
    | {
        runnerType: "standard" | "labeled" | "not_set";
        runnerLabel?: string;
      }
    | undefined
  >;
  /** Whether repositories may use an advanced setup of code scanning. */
  declare readonly codeScanningOptions: pulumi.Output<
    | {
        allowAdvanced: boolean;
      }
    | undefined
  >;
  /**
   * Review before a code scanning alert is dismissed. Removing it from the program resets it to `not_set`, or in
   * an enterprise to `disabled`.
   */
  declare readonly codeScanningDelegatedAlertDismissal: pulumi.Output<"enabled" | "disabled" | "not_set" | undefined>;
  /** Secret scanning. Removing it from the program resets it to `disabled`. */
  declare readonly secretScanning: pulumi.Output<"enabled" | "disabled" | "not_set" | undefined>;
  /**
   * Push protection, which blocks pushes that contain a secret. Removing it from the program resets it to
   * `disabled`.
   */
  declare readonly secretScanningPushProtection: pulumi.Output<"enabled" | "disabled" | "not_set" | undefined>;
  /**
   * Review before push protection is bypassed. Organizations only. Removing it from the program resets it to
   * `disabled`.
   */
  declare readonly secretScanningDelegatedBypass: pulumi.Output<"enabled" | "disabled" | "not_set" | undefined>;
  /** The teams and roles that review a bypass, in any order. Organizations only. */
  declare readonly secretScanningDelegatedBypassOptions: pulumi.Output<
    | {
        reviewers: {
          /** The id of the team or role. */
          reviewerId: number;
          reviewerType: "TEAM" | "ROLE";
          /** `ALWAYS` if left out. Not on GitHub Enterprise Server. */
          mode?: "ALWAYS" | "EXEMPT";
        }[];
      }
    | undefined
  >;
  /**
   * Validity checks, which test whether a detected secret is still valid. Removing it from the program resets it
   * to `disabled`.
   */
  declare readonly secretScanningValidityChecks: pulumi.Output<"enabled" | "disabled" | "not_set" | undefined>;
  /**
   * Scanning for non-provider patterns, such as private keys. Removing it from the program resets it to
   * `disabled`.
   */
  declare readonly secretScanningNonProviderPatterns: pulumi.Output<"enabled" | "disabled" | "not_set" | undefined>;
  /**
   * Scanning for unstructured secrets, such as passwords. Not on GitHub Enterprise Server. Removing it from the
   * program resets it to `disabled`.
   */
  declare readonly secretScanningGenericSecrets: pulumi.Output<"enabled" | "disabled" | "not_set" | undefined>;
  /** Review before a secret scanning alert is dismissed. Removing it from the program resets it to `disabled`. */
  declare readonly secretScanningDelegatedAlertDismissal: pulumi.Output<"enabled" | "disabled" | "not_set" | undefined>;
  /**
   * Extended metadata about detected secrets. Not on GitHub Enterprise Server. Removing it from the program
   * resets it to `disabled`.
   */
  declare readonly secretScanningExtendedMetadata: pulumi.Output<"enabled" | "disabled" | "not_set" | undefined>;
  /** Private reports of vulnerabilities. Removing it from the program resets it to `disabled`. */
  declare readonly privateVulnerabilityReporting: pulumi.Output<"enabled" | "disabled" | "not_set" | undefined>;
  /**
   * Whether repositories are kept from changing these settings. With `enterprise_enforced`, which only an
   * enterprise can set, organizations are too. Removing it from the program resets it to `enforced`.
   */
  declare readonly enforcement: pulumi.Output<"enforced" | "unenforced" | "enterprise_enforced" | undefined>;
  /**
   * Which new repositories get it, in place of any other default. Removing it from the program resets it to
   * `none`.
   */
  declare readonly defaultForNewRepos: pulumi.Output<"all" | "none" | "private_and_internal" | "public" | undefined>;
  /** The slug of an enterprise, in place of `org`. Requires a classic personal access token. */
  declare readonly enterprise: pulumi.Output<string | undefined>;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string | undefined>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;
  /** The server's id. */
  declare readonly configurationId: pulumi.Output<number>;

  constructor(name: string, args: CodeSecurityConfigurationArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("CodeSecurityConfiguration"), name, args, opts);
  }
}

/** The inputs of {@link CodeSecurityAttachment}. */
export interface CodeSecurityAttachmentArgs {
  /** The configuration: the owner's, a built-in one, or the enterprise's. */
  configurationId: pulumi.Input<number>;
  /** Which repositories get it. An enterprise has only `all` and `all_without_configurations`. */
  scope: pulumi.Input<"all" | "all_without_configurations" | "public" | "private_or_internal" | "selected">;
  /** The repositories that get it, with `scope: "selected"`. */
  repositories?: pulumi.Input<pulumi.Input<string | number>[]>;
  /**
   * Repositories to exclude from an organization's scope other than `selected`. They are never attached, and do
   * not count as drift.
   */
  exceptRepositories?: pulumi.Input<pulumi.Input<string | number>[]>;
  /** The slug of an enterprise, in place of `org`. Requires a classic personal access token. */
  enterprise?: pulumi.Input<string>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
  /** Take over the object if it exists already. */
  adopt?: pulumi.Input<boolean>;
}

/**
 * Applies a code security configuration to repositories.
 *
 * It waits for GitHub to finish attaching. Its error names the repositories that failed or were skipped. A
 * repository that is in scope but not attached is drift, even a new one. One outside the scope is left alone,
 * attached or not.
 *
 * Attaching removes a repository from its current configuration, so keep scopes apart with
 * `exceptRepositories`. A configuration has one attachment in each organization. A repository that leaves the
 * declared scope is detached, as all are on delete, but only if it is still attached to this configuration.
 * Detaching leaves its settings as they are.
 *
 * With `enterprise`, new repositories are noticed only in organizations that the configuration has reached and
 * the token can read.
 */
export class CodeSecurityAttachment extends CharterResource {
  /** The configuration: the owner's, a built-in one, or the enterprise's. */
  declare readonly configurationId: pulumi.Output<number>;
  /** Which repositories get it. An enterprise has only `all` and `all_without_configurations`. */
  declare readonly scope: pulumi.Output<
    "all" | "all_without_configurations" | "public" | "private_or_internal" | "selected"
  >;
  /** The repositories that get it, with `scope: "selected"`. */
  declare readonly repositories: pulumi.Output<(string | number)[] | undefined>;
  /**
   * Repositories to exclude from an organization's scope other than `selected`. They are never attached, and do
   * not count as drift.
   */
  declare readonly exceptRepositories: pulumi.Output<(string | number)[] | undefined>;
  /** The slug of an enterprise, in place of `org`. Requires a classic personal access token. */
  declare readonly enterprise: pulumi.Output<string | undefined>;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string | undefined>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;
  /** Up to 100 repositories of a wide scope that the last refresh found not attached. */
  declare readonly unattached: pulumi.Output<string[]>;

  constructor(name: string, args: CodeSecurityAttachmentArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("CodeSecurityAttachment"), name, args, opts);
  }
}

/** The inputs of {@link RepoCodeScanning}. */
export interface RepoCodeScanningArgs {
  /** Whether default setup is on. */
  state?: pulumi.Input<"configured" | "not-configured">;
  /** The languages to analyze, which the repository must contain. When left out, GitHub detects them. */
  languages?: pulumi.Input<
    pulumi.Input<
      "actions" | "c-cpp" | "csharp" | "go" | "java-kotlin" | "javascript-typescript" | "python" | "ruby" | "swift"
    >[]
  >;
  /** `extended` finds more, with more false alarms. */
  querySuite?: pulumi.Input<"default" | "extended">;
  /** `remote_and_local` also distrusts files, command-line arguments and the environment. */
  threatModel?: pulumi.Input<"remote" | "remote_and_local">;
  /** Which runners do the analysis. */
  runnerType?: pulumi.Input<"standard" | "labeled">;
  /** The label of those runners. */
  runnerLabel?: pulumi.Input<string>;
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
 * The default setup of code scanning in a repository.
 *
 * GitHub tries a change with a first analysis, which can take minutes. `up` waits for it, for `maxWait` at
 * most. With the permission `actions: read`, it also stops as soon as that analysis fails. A private or
 * internal repository needs GitHub Code Security. For many repositories, use a `CodeSecurityConfiguration`.
 *
 * Only the fields that are declared are managed.
 */
export class RepoCodeScanning extends CharterResource {
  /** Whether default setup is on. */
  declare readonly state: pulumi.Output<"configured" | "not-configured" | undefined>;
  /** The languages to analyze, which the repository must contain. When left out, GitHub detects them. */
  declare readonly languages: pulumi.Output<
    | ("actions" | "c-cpp" | "csharp" | "go" | "java-kotlin" | "javascript-typescript" | "python" | "ruby" | "swift")[]
    | undefined
  >;
  /** `extended` finds more, with more false alarms. */
  declare readonly querySuite: pulumi.Output<"default" | "extended" | undefined>;
  /** `remote_and_local` also distrusts files, command-line arguments and the environment. */
  declare readonly threatModel: pulumi.Output<"remote" | "remote_and_local" | undefined>;
  /** Which runners do the analysis. */
  declare readonly runnerType: pulumi.Output<"standard" | "labeled" | undefined>;
  /** The label of those runners. */
  declare readonly runnerLabel: pulumi.Output<string | undefined>;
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

  constructor(name: string, args: RepoCodeScanningArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("RepoCodeScanning"), name, args, opts);
  }
}
