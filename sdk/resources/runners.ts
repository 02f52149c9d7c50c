// Written by `npm run generate` from the schemas. Change those, not this file.
import type * as pulumi from "@pulumi/pulumi";
import { CharterResource } from "../../provider/program/resource";
import { kindNamed } from "../../resources";

/** The inputs of {@link RunnerGroup}. */
export interface RunnerGroupArgs {
  /** The name. A new one renames the group. */
  name: pulumi.Input<string>;
  /**
   * Which repositories may use it: all, those that are not public, or those selected.
   * @default "all"
   */
  visibility?: pulumi.Input<"all" | "private" | "selected">;
  /** The repositories that may use it, with `visibility: "selected"`. Left out, they are not managed. */
  repositories?: pulumi.Input<pulumi.Input<string | number>[]>;
  /**
   * Let public repositories use it.
   * @default false
   */
  allowsPublicRepositories?: pulumi.Input<boolean>;
  /**
   * Run only the `selectedWorkflows`.
   * @default false
   */
  restrictedToWorkflows?: pulumi.Input<boolean>;
  /**
   * Such as `acme/web/.github/workflows/deploy.yml@main`.
   * @default []
   */
  selectedWorkflows?: pulumi.Input<pulumi.Input<string>[]>;
  /** All its self-hosted runners, by name or id. Others move to the default group. Left out, they are not managed. */
  runners?: pulumi.Input<pulumi.Input<string | number>[]>;
  /** The private network of its hosted runners. */
  networkConfigurationId?: pulumi.Input<string>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
  /** Take over the object if it exists already. */
  adopt?: pulumi.Input<boolean>;
}

/**
 * A group of an organization's runners, with the repositories and workflows that may use them.
 *
 * Deleting a group moves its self-hosted runners to the default group, which more repositories may reach. The
 * default group and inherited ones can be adopted, and are never deleted.
 *
 * GitHub may turn `visibility: "private"` into `all`, or drop `restrictedToWorkflows` without the Enterprise
 * plan. The write then fails, and the group stays in the state.
 */
export class RunnerGroup extends CharterResource {
  /** The name. A new one renames the group. */
  declare readonly name: pulumi.Output<string>;
  /** Which repositories may use it: all, those that are not public, or those selected. */
  declare readonly visibility: pulumi.Output<"all" | "private" | "selected">;
  /** The repositories that may use it, with `visibility: "selected"`. Left out, they are not managed. */
  declare readonly repositories: pulumi.Output<(string | number)[] | undefined>;
  /** Let public repositories use it. */
  declare readonly allowsPublicRepositories: pulumi.Output<boolean>;
  /** Run only the `selectedWorkflows`. */
  declare readonly restrictedToWorkflows: pulumi.Output<boolean>;
  /** Such as `acme/web/.github/workflows/deploy.yml@main`. */
  declare readonly selectedWorkflows: pulumi.Output<string[]>;
  /** All its self-hosted runners, by name or id. Others move to the default group. Left out, they are not managed. */
  declare readonly runners: pulumi.Output<(string | number)[] | undefined>;
  /** The private network of its hosted runners. */
  declare readonly networkConfigurationId: pulumi.Output<string | undefined>;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;
  /** The server's id. */
  declare readonly runnerGroupId: pulumi.Output<number>;

  constructor(name: string, args: RunnerGroupArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("RunnerGroup"), name, args, opts);
  }
}

/** The inputs of {@link HostedRunner}. */
export interface HostedRunnerArgs {
  /** The name, which workflows give in `runs-on`. A new one renames the runner. */
  name: pulumi.Input<string>;
  /** The image, from `listHostedRunnerImages` or `listCustomImages`. */
  imageId: pulumi.Input<string>;
  /**
   * Who provides the image. `github` and `service` mean the same.
   * @default "github"
   */
  imageSource?: pulumi.Input<"github" | "service" | "partner" | "custom">;
  /** The version of a custom image. Left out, it is the latest. */
  imageVersion?: pulumi.Input<string>;
  /** The machine size, from `listHostedRunnerSizes`, such as `4-core`. */
  size: pulumi.Input<string>;
  /** Its runner group. */
  runnerGroupId: pulumi.Input<number>;
  /** The maximum number of concurrent machines, from 1 to 1,000. Left out, it is not managed. */
  maximumRunners?: pulumi.Input<number>;
  /**
   * Give it a static range of public IP addresses.
   * @default false
   */
  enableStaticIp?: pulumi.Input<boolean>;
  /**
   * Allow it to generate custom images.
   * @default false
   */
  imageGen?: pulumi.Input<boolean>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
  /** Take over the object if it exists already. */
  adopt?: pulumi.Input<boolean>;
}

/**
 * A GitHub-hosted larger runner: a pool of machines for an organization.
 *
 * A write waits until the runner is ready or gone, for `maxWait` at most.
 */
export class HostedRunner extends CharterResource {
  /** The name, which workflows give in `runs-on`. A new one renames the runner. */
  declare readonly name: pulumi.Output<string>;
  /** The image, from `listHostedRunnerImages` or `listCustomImages`. */
  declare readonly imageId: pulumi.Output<string>;
  /** Who provides the image. `github` and `service` mean the same. */
  declare readonly imageSource: pulumi.Output<"github" | "service" | "partner" | "custom">;
  /** The version of a custom image. Left out, it is the latest. */
  declare readonly imageVersion: pulumi.Output<string | undefined>;
  /** The machine size, from `listHostedRunnerSizes`, such as `4-core`. */
  declare readonly size: pulumi.Output<string>;
  /** Its runner group. */
  declare readonly runnerGroupId: pulumi.Output<number>;
  /** The maximum number of concurrent machines, from 1 to 1,000. Left out, it is not managed. */
  declare readonly maximumRunners: pulumi.Output<number | undefined>;
  /** Give it a static range of public IP addresses. */
  declare readonly enableStaticIp: pulumi.Output<boolean>;
  /** Allow it to generate custom images. */
  declare readonly imageGen: pulumi.Output<boolean>;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;
  /** `Ready`, `Provisioning`, `Shutdown` or `Stuck`. */
  declare readonly status: pulumi.Output<string>;
  /** Such as `linux-x64`. */
  declare readonly platform: pulumi.Output<string>;
  /** Its IP ranges, in CIDR notation, with `enableStaticIp`. */
  declare readonly publicIps: pulumi.Output<string[]>;
  /** The server's id. */
  declare readonly hostedRunnerId: pulumi.Output<number>;

  constructor(name: string, args: HostedRunnerArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("HostedRunner"), name, args, opts);
  }
}

/** The inputs of {@link OrgRunnerLabels}. */
export interface OrgRunnerLabelsArgs {
  /** A runner that is registered, by name or id. A name keeps working when the runner is registered again. */
  runner: pulumi.Input<string | number>;
  /** All its custom labels, from 1 to 100. */
  labels: pulumi.Input<pulumi.Input<string>[]>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
  /** Take over the object if it exists already. */
  adopt?: pulumi.Input<boolean>;
}

/**
 * The custom labels of a self-hosted runner of an organization.
 *
 * A runner that already has custom labels needs `adopt`. A delete removes them, and leaves the runner and its
 * read-only labels.
 */
export class OrgRunnerLabels extends CharterResource {
  /** A runner that is registered, by name or id. A name keeps working when the runner is registered again. */
  declare readonly runner: pulumi.Output<string | number>;
  /** All its custom labels, from 1 to 100. */
  declare readonly labels: pulumi.Output<string[]>;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args: OrgRunnerLabelsArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("OrgRunnerLabels"), name, args, opts);
  }
}

/** The inputs of {@link RepoRunnerLabels}. */
export interface RepoRunnerLabelsArgs {
  /** A runner that is registered, by name or id. A name keeps working when the runner is registered again. */
  runner: pulumi.Input<string | number>;
  /** All its custom labels, from 1 to 100. */
  labels: pulumi.Input<pulumi.Input<string>[]>;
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
 * The custom labels of a self-hosted runner of a repository.
 *
 * A runner that already has custom labels needs `adopt`. A delete removes them, and leaves the runner and its
 * read-only labels.
 */
export class RepoRunnerLabels extends CharterResource {
  /** A runner that is registered, by name or id. A name keeps working when the runner is registered again. */
  declare readonly runner: pulumi.Output<string | number>;
  /** All its custom labels, from 1 to 100. */
  declare readonly labels: pulumi.Output<string[]>;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  declare readonly repository: pulumi.Output<string | number>;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string | undefined>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args: RepoRunnerLabelsArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("RepoRunnerLabels"), name, args, opts);
  }
}
