// Written by `npm run generate` from the schemas. Change those, not this file.
import type * as pulumi from "@pulumi/pulumi";
import { CharterResource } from "../../provider/program/resource";
import { kindNamed } from "../../resources";

/** The inputs of {@link RepoWorkflow}. */
export interface RepoWorkflowArgs {
  /** The workflow's file name, such as `ci.yml`, or its path. */
  workflow: pulumi.Input<string>;
  /** Whether events start it. */
  enabled: pulumi.Input<boolean>;
  /**
   * On destroy the workflow stays as it is, or goes back to what it was before. A renamed resource remembers that
   * only if it has `aliases`.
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
 * Enables or disables an Actions workflow.
 *
 * Its file must exist: where a `RepoFile` adds it, name that in `dependsOn`. An enabled workflow drifts when
 * GitHub disables it for inactivity. `charter export` declares only the workflows that someone has disabled.
 */
export class RepoWorkflow extends CharterResource {
  /** The workflow's file name, such as `ci.yml`, or its path. */
  declare readonly workflow: pulumi.Output<string>;
  /** Whether events start it. */
  declare readonly enabled: pulumi.Output<boolean>;
  /**
   * On destroy the workflow stays as it is, or goes back to what it was before. A renamed resource remembers that
   * only if it has `aliases`.
   */
  declare readonly onDelete: pulumi.Output<"keep" | "restore">;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  declare readonly repository: pulumi.Output<string | number>;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string | undefined>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args: RepoWorkflowArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("RepoWorkflow"), name, args, opts);
  }
}
