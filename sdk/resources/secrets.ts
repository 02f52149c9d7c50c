// Written by `npm run generate` from the schemas. Change those, not this file.
import type * as pulumi from "@pulumi/pulumi";
import { CharterResource } from "../../provider/program/resource";
import { kindNamed } from "../../resources";

/** The inputs of {@link OrgSecret}. */
export interface OrgSecretArgs {
  /** The name, which is case-insensitive. */
  name: pulumi.Input<string>;
  /** The value, at most 48 KB. Leave it out to adopt a secret and never write it. */
  value?: pulumi.Input<string>;
  /** In place of `value`: a sealed box in Base64. */
  encryptedValue?: pulumi.Input<string>;
  /** The id of the public key that `encryptedValue` was sealed with. */
  keyId?: pulumi.Input<string>;
  /**
   * Let others overwrite the value. It is then written only to create the secret, or when the declared value
   * changes.
   * @default false
   */
  ignoreValueDrift?: pulumi.Input<boolean>;
  /**
   * Which repositories get it: all, those that are not public, or those selected.
   * @default "private"
   */
  visibility?: pulumi.Input<"all" | "private" | "selected">;
  /** The repositories that get it, with `visibility: "selected"`. Left out, grants are not managed, and survive. */
  repositories?: pulumi.Input<pulumi.Input<string | number>[]>;
  /**
   * Whether Actions workflows, agents, Dependabot or codespaces can use it.
   * @default "actions"
   */
  family?: pulumi.Input<"actions" | "agents" | "dependabot" | "codespaces">;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
  /** Take over the object if it exists already. */
  adopt?: pulumi.Input<boolean>;
}

/**
 * A secret of an organization.
 *
 * GitHub never returns the value, so it counts as drifted when the secret's time stamp is over a second later
 * than this resource's last write. An overwrite within three seconds can go unseen, and a grant made elsewhere
 * can look like one.
 */
export class OrgSecret extends CharterResource {
  /** The name, which is case-insensitive. */
  declare readonly name: pulumi.Output<string>;
  /** The value, at most 48 KB. Leave it out to adopt a secret and never write it. */
  declare readonly value: pulumi.Output<string | undefined>;
  /** In place of `value`: a sealed box in Base64. */
  declare readonly encryptedValue: pulumi.Output<string | undefined>;
  /** The id of the public key that `encryptedValue` was sealed with. */
  declare readonly keyId: pulumi.Output<string | undefined>;
  /**
   * Let others overwrite the value. It is then written only to create the secret, or when the declared value
   * changes.
   */
  declare readonly ignoreValueDrift: pulumi.Output<boolean>;
  /** Which repositories get it: all, those that are not public, or those selected. */
  declare readonly visibility: pulumi.Output<"all" | "private" | "selected">;
  /** The repositories that get it, with `visibility: "selected"`. Left out, grants are not managed, and survive. */
  declare readonly repositories: pulumi.Output<(string | number)[] | undefined>;
  /** Whether Actions workflows, agents, Dependabot or codespaces can use it. */
  declare readonly family: pulumi.Output<"actions" | "agents" | "dependabot" | "codespaces">;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args: OrgSecretArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("OrgSecret"), name, args, opts);
  }
}

/** The inputs of {@link OrgVariable}. */
export interface OrgVariableArgs {
  /** The name, which is case-insensitive. A new one renames the variable. */
  name: pulumi.Input<string>;
  /** The value, at most 48 KB. */
  value: pulumi.Input<string>;
  /**
   * Which repositories get it: all, those that are not public, or those selected.
   * @default "private"
   */
  visibility?: pulumi.Input<"all" | "private" | "selected">;
  /** The repositories that get it, with `visibility: "selected"`. Left out, grants are not managed, and survive. */
  repositories?: pulumi.Input<pulumi.Input<string | number>[]>;
  /**
   * Whether Actions workflows or agents can use it.
   * @default "actions"
   */
  family?: pulumi.Input<"actions" | "agents">;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
  /** Take over the object if it exists already. */
  adopt?: pulumi.Input<boolean>;
}

/** A variable of an organization. */
export class OrgVariable extends CharterResource {
  /** The name, which is case-insensitive. A new one renames the variable. */
  declare readonly name: pulumi.Output<string>;
  /** The value, at most 48 KB. */
  declare readonly value: pulumi.Output<string>;
  /** Which repositories get it: all, those that are not public, or those selected. */
  declare readonly visibility: pulumi.Output<"all" | "private" | "selected">;
  /** The repositories that get it, with `visibility: "selected"`. Left out, grants are not managed, and survive. */
  declare readonly repositories: pulumi.Output<(string | number)[] | undefined>;
  /** Whether Actions workflows or agents can use it. */
  declare readonly family: pulumi.Output<"actions" | "agents">;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args: OrgVariableArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("OrgVariable"), name, args, opts);
  }
}

/** The inputs of {@link RepoSecret}. */
export interface RepoSecretArgs {
  /** The name, which is case-insensitive. */
  name: pulumi.Input<string>;
  /** The value, at most 48 KB. Leave it out to adopt a secret and never write it. */
  value?: pulumi.Input<string>;
  /** In place of `value`: a sealed box in Base64. */
  encryptedValue?: pulumi.Input<string>;
  /** The id of the public key that `encryptedValue` was sealed with. */
  keyId?: pulumi.Input<string>;
  /**
   * Let others overwrite the value. It is then written only to create the secret, or when the declared value
   * changes.
   * @default false
   */
  ignoreValueDrift?: pulumi.Input<boolean>;
  /**
   * Whether Actions workflows, agents, Dependabot or codespaces can use it.
   * @default "actions"
   */
  family?: pulumi.Input<"actions" | "agents" | "dependabot" | "codespaces">;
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
 * A secret of a repository.
 *
 * GitHub never returns the value, so it counts as drifted when the secret's time stamp is over a second later
 * than this resource's last write. An overwrite within three seconds can go unseen.
 */
export class RepoSecret extends CharterResource {
  /** The name, which is case-insensitive. */
  declare readonly name: pulumi.Output<string>;
  /** The value, at most 48 KB. Leave it out to adopt a secret and never write it. */
  declare readonly value: pulumi.Output<string | undefined>;
  /** In place of `value`: a sealed box in Base64. */
  declare readonly encryptedValue: pulumi.Output<string | undefined>;
  /** The id of the public key that `encryptedValue` was sealed with. */
  declare readonly keyId: pulumi.Output<string | undefined>;
  /**
   * Let others overwrite the value. It is then written only to create the secret, or when the declared value
   * changes.
   */
  declare readonly ignoreValueDrift: pulumi.Output<boolean>;
  /** Whether Actions workflows, agents, Dependabot or codespaces can use it. */
  declare readonly family: pulumi.Output<"actions" | "agents" | "dependabot" | "codespaces">;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  declare readonly repository: pulumi.Output<string | number>;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string | undefined>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args: RepoSecretArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("RepoSecret"), name, args, opts);
  }
}

/** The inputs of {@link RepoVariable}. */
export interface RepoVariableArgs {
  /** The name, which is case-insensitive. A new one renames the variable. */
  name: pulumi.Input<string>;
  /** The value, at most 48 KB. */
  value: pulumi.Input<string>;
  /**
   * Whether Actions workflows or agents can use it.
   * @default "actions"
   */
  family?: pulumi.Input<"actions" | "agents">;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: pulumi.Input<string | number>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
  /** Take over the object if it exists already. */
  adopt?: pulumi.Input<boolean>;
}

/** A variable of a repository. */
export class RepoVariable extends CharterResource {
  /** The name, which is case-insensitive. A new one renames the variable. */
  declare readonly name: pulumi.Output<string>;
  /** The value, at most 48 KB. */
  declare readonly value: pulumi.Output<string>;
  /** Whether Actions workflows or agents can use it. */
  declare readonly family: pulumi.Output<"actions" | "agents">;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  declare readonly repository: pulumi.Output<string | number>;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string | undefined>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args: RepoVariableArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("RepoVariable"), name, args, opts);
  }
}

/** The inputs of {@link EnvironmentSecret}. */
export interface EnvironmentSecretArgs {
  /** The name, which is case-insensitive. */
  name: pulumi.Input<string>;
  /** The value, at most 48 KB. Leave it out to adopt a secret and never write it. */
  value?: pulumi.Input<string>;
  /** In place of `value`: a sealed box in Base64. */
  encryptedValue?: pulumi.Input<string>;
  /** The id of the public key that `encryptedValue` was sealed with. */
  keyId?: pulumi.Input<string>;
  /**
   * Let others overwrite the value. It is then written only to create the secret, or when the declared value
   * changes.
   * @default false
   */
  ignoreValueDrift?: pulumi.Input<boolean>;
  /** The name of an environment that exists, or of a `RepoEnvironment`. */
  environment: pulumi.Input<string>;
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
 * A secret of a repository's environment.
 *
 * GitHub never returns the value, so it counts as drifted when the secret's time stamp is over a second later
 * than this resource's last write. An overwrite within three seconds can go unseen.
 */
export class EnvironmentSecret extends CharterResource {
  /** The name, which is case-insensitive. */
  declare readonly name: pulumi.Output<string>;
  /** The value, at most 48 KB. Leave it out to adopt a secret and never write it. */
  declare readonly value: pulumi.Output<string | undefined>;
  /** In place of `value`: a sealed box in Base64. */
  declare readonly encryptedValue: pulumi.Output<string | undefined>;
  /** The id of the public key that `encryptedValue` was sealed with. */
  declare readonly keyId: pulumi.Output<string | undefined>;
  /**
   * Let others overwrite the value. It is then written only to create the secret, or when the declared value
   * changes.
   */
  declare readonly ignoreValueDrift: pulumi.Output<boolean>;
  /** The name of an environment that exists, or of a `RepoEnvironment`. */
  declare readonly environment: pulumi.Output<string>;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  declare readonly repository: pulumi.Output<string | number>;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string | undefined>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args: EnvironmentSecretArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("EnvironmentSecret"), name, args, opts);
  }
}

/** The inputs of {@link EnvironmentVariable}. */
export interface EnvironmentVariableArgs {
  /** The name, which is case-insensitive. A new one renames the variable. */
  name: pulumi.Input<string>;
  /** The value, at most 48 KB. */
  value: pulumi.Input<string>;
  /** The name of an environment that exists, or of a `RepoEnvironment`. */
  environment: pulumi.Input<string>;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: pulumi.Input<string | number>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
  /** Take over the object if it exists already. */
  adopt?: pulumi.Input<boolean>;
}

/** A variable of a repository's environment. */
export class EnvironmentVariable extends CharterResource {
  /** The name, which is case-insensitive. A new one renames the variable. */
  declare readonly name: pulumi.Output<string>;
  /** The value, at most 48 KB. */
  declare readonly value: pulumi.Output<string>;
  /** The name of an environment that exists, or of a `RepoEnvironment`. */
  declare readonly environment: pulumi.Output<string>;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  declare readonly repository: pulumi.Output<string | number>;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string | undefined>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args: EnvironmentVariableArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("EnvironmentVariable"), name, args, opts);
  }
}

/** The inputs of {@link OrgSecretGrant}. */
export interface OrgSecretGrantArgs {
  /** Its name. The organization must have it, with `visibility: "selected"`. */
  name: pulumi.Input<string>;
  /**
   * Whether Actions workflows, agents, Dependabot or codespaces can use it.
   * @default "actions"
   */
  family?: pulumi.Input<"actions" | "agents" | "dependabot" | "codespaces">;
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
 * Grants one repository access to an organization secret, so that teams in different stacks can share it.
 *
 * Leave `repositories` out of the `OrgSecret`, or it will revoke the grant. A grant can move the secret's time
 * stamp, which its `OrgSecret` treats as an overwrite until the next `up`, unless it has `ignoreValueDrift`.
 */
export class OrgSecretGrant extends CharterResource {
  /** Its name. The organization must have it, with `visibility: "selected"`. */
  declare readonly name: pulumi.Output<string>;
  /** Whether Actions workflows, agents, Dependabot or codespaces can use it. */
  declare readonly family: pulumi.Output<"actions" | "agents" | "dependabot" | "codespaces">;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  declare readonly repository: pulumi.Output<string | number>;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string | undefined>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args: OrgSecretGrantArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("OrgSecretGrant"), name, args, opts);
  }
}

/** The inputs of {@link OrgVariableGrant}. */
export interface OrgVariableGrantArgs {
  /** Its name. The organization must have it, with `visibility: "selected"`. */
  name: pulumi.Input<string>;
  /**
   * Whether Actions workflows or agents can use it.
   * @default "actions"
   */
  family?: pulumi.Input<"actions" | "agents">;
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
 * Grants one repository access to an organization variable, so that teams in different stacks can share it.
 *
 * Leave `repositories` out of the `OrgVariable`, or it will revoke the grant.
 */
export class OrgVariableGrant extends CharterResource {
  /** Its name. The organization must have it, with `visibility: "selected"`. */
  declare readonly name: pulumi.Output<string>;
  /** Whether Actions workflows or agents can use it. */
  declare readonly family: pulumi.Output<"actions" | "agents">;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  declare readonly repository: pulumi.Output<string | number>;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string | undefined>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args: OrgVariableGrantArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("OrgVariableGrant"), name, args, opts);
  }
}
