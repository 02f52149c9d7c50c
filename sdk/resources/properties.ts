// Written by `npm run generate` from the schemas. Change those, not this file.
import type * as pulumi from "@pulumi/pulumi";
import { CharterResource } from "../../provider/program/resource";
import { kindNamed } from "../../resources";

/** The inputs of {@link OrgProperty}. */
export interface OrgPropertyArgs {
  /** The name. GitHub cannot rename a property, so a new name makes a new one. */
  name: pulumi.Input<string>;
  /** The type of its values, which cannot change. */
  valueType: pulumi.Input<"string" | "single_select" | "multi_select" | "true_false" | "url">;
  /** What the property is for. */
  description?: pulumi.Input<string>;
  /** The choices of a `single_select` or `multi_select`, in the order in which they are offered. */
  allowedValues?: pulumi.Input<pulumi.Input<string>[]>;
  /** Every repository has a value: its own, or else `defaultValue`. */
  required?: pulumi.Input<boolean>;
  /** The value of repositories that have none. Needs `required: true`. */
  defaultValue?: pulumi.Input<string | boolean | pulumi.Input<string>[]>;
  /** A new repository must be given a value, in the `customProperties` of `Repository`. Needs `required: true`. */
  requireExplicitValues?: pulumi.Input<boolean>;
  /**
   * With `org_and_repo_actors`, a repository's administrators can set its value, and so choose the rulesets that
   * go by it.
   */
  valuesEditableBy?: pulumi.Input<"org_actors" | "org_and_repo_actors">;
  /** Allows deleting the property, or one of its choices, while repositories have such a value. */
  deleteValues?: pulumi.Input<boolean>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
  /** Take over the object if it exists already. */
  adopt?: pulumi.Input<boolean>;
}

/**
 * A custom property of the organization's repositories.
 *
 * A setting that is left out keeps its value. A delete would erase the value of every repository, so it fails
 * while one has a value of its own, unless `deleteValues` is set. `charter plan` says which rulesets start or
 * stop applying through a new default. GitHub does not tell the default from an equal value of a repository's
 * own, so a plan counts those repositories too. A property of the enterprise can be adopted, and is never
 * changed or deleted.
 *
 * To write, an App or a fine-grained token needs this permission at the level `admin`.
 */
export class OrgProperty extends CharterResource {
  /** The name. GitHub cannot rename a property, so a new name makes a new one. */
  declare readonly name: pulumi.Output<string>;
  /** The type of its values, which cannot change. */
  declare readonly valueType: pulumi.Output<"string" | "single_select" | "multi_select" | "true_false" | "url">;
  /** What the property is for. */
  declare readonly description: pulumi.Output<string | undefined>;
  /** The choices of a `single_select` or `multi_select`, in the order in which they are offered. */
  declare readonly allowedValues: pulumi.Output<string[] | undefined>;
  /** Every repository has a value: its own, or else `defaultValue`. */
  declare readonly required: pulumi.Output<boolean | undefined>;
  /** The value of repositories that have none. Needs `required: true`. */
  declare readonly defaultValue: pulumi.Output<string | boolean | string[] | undefined>;
  /** A new repository must be given a value, in the `customProperties` of `Repository`. Needs `required: true`. */
  declare readonly requireExplicitValues: pulumi.Output<boolean | undefined>;
  /**
   * With `org_and_repo_actors`, a repository's administrators can set its value, and so choose the rulesets that
   * go by it.
   */
  declare readonly valuesEditableBy: pulumi.Output<"org_actors" | "org_and_repo_actors" | undefined>;
  /** Allows deleting the property, or one of its choices, while repositories have such a value. */
  declare readonly deleteValues: pulumi.Output<boolean | undefined>;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args: OrgPropertyArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("OrgProperty"), name, args, opts);
  }
}

/** The inputs of {@link RepoProperties}. */
export interface RepoPropertiesArgs {
  /** The values by name: `{ tier: "gold", pci: true, regions: ["eu", "us"] }`. */
  properties: pulumi.Input<Record<string, pulumi.Input<string | boolean | pulumi.Input<string>[]>>>;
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
 * The values of a repository's custom properties.
 *
 * All changes go in one request. A required property whose value is removed falls back to its default, and a
 * value that equals the default is not exported. `charter plan` says which of the organization's active
 * rulesets start or stop applying. It reads them as they are before the run, which takes the permission of
 * `OrgRuleset`.
 *
 * It manages the entries that it lists, and removes one that leaves the list. Other entries are left alone,
 * unless `exclusive` is set.
 */
export class RepoProperties extends CharterResource {
  /** The values by name: `{ tier: "gold", pci: true, regions: ["eu", "us"] }`. */
  declare readonly properties: pulumi.Output<Record<string, string | boolean | string[]>>;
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

  constructor(name: string, args: RepoPropertiesArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("RepoProperties"), name, args, opts);
  }
}
