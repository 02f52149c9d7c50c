// Written by `npm run generate` from the schemas. Change those, not this file.
import type * as pulumi from "@pulumi/pulumi";
import { CharterResource } from "../../provider/program/resource";
import { kindNamed } from "../../resources";

/** The inputs of {@link OrgRoleAssignments}. */
export interface OrgRoleAssignmentsArgs {
  /** A custom role, or a predefined one such as `all_repo_read` or `security_manager`: its name or id. */
  role: pulumi.Input<string | number>;
  /** The teams that have it, by name, slug or id. */
  teams?: pulumi.Input<pulumi.Input<string | number>[]>;
  /** The members who have it directly, by login or id. */
  users?: pulumi.Input<pulumi.Input<string | number>[]>;
  /** Also remove the entries that are not listed, in each input that is given. */
  exclusive?: pulumi.Input<boolean>;
  /** The most entries that one run may remove. By default five, or a quarter of the set if that is more. */
  maxRemovals?: pulumi.Input<number>;
  /**
   * Whether the listed entries stay or are removed when the resource is deleted.
   * @default "keep"
   */
  onDelete?: pulumi.Input<"keep" | "remove">;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
  /** Take over the object if it exists already. */
  adopt?: pulumi.Input<boolean>;
}

/**
 * The teams and members that have an organization role.
 *
 * Predefined roles can be assigned on every plan. Whoever has the role only through a team is left alone. A
 * user must be a member: for someone who is only invited, the step fails until they accept, so give newcomers
 * the role through a team.
 *
 * It manages the entries that it lists, and removes one that leaves the list. Other entries are left alone,
 * unless `exclusive` is set.
 */
export class OrgRoleAssignments extends CharterResource {
  /** A custom role, or a predefined one such as `all_repo_read` or `security_manager`: its name or id. */
  declare readonly role: pulumi.Output<string | number>;
  /** The teams that have it, by name, slug or id. */
  declare readonly teams: pulumi.Output<(string | number)[] | undefined>;
  /** The members who have it directly, by login or id. */
  declare readonly users: pulumi.Output<(string | number)[] | undefined>;
  /** Also remove the entries that are not listed, in each input that is given. */
  declare readonly exclusive: pulumi.Output<boolean | undefined>;
  /** The most entries that one run may remove. By default five, or a quarter of the set if that is more. */
  declare readonly maxRemovals: pulumi.Output<number | undefined>;
  /** Whether the listed entries stay or are removed when the resource is deleted. */
  declare readonly onDelete: pulumi.Output<"keep" | "remove">;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args: OrgRoleAssignmentsArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("OrgRoleAssignments"), name, args, opts);
  }
}

/** The inputs of {@link OrgRole}. */
export interface OrgRoleArgs {
  /** Its name. A change renames the role, and its holders keep it. */
  name: pulumi.Input<string>;
  /** What the role is for. */
  description?: pulumi.Input<string>;
  /** The fine-grained permissions that it adds to its base role. A new role has none when this is left out. */
  permissions?: pulumi.Input<pulumi.Input<string>[]>;
  /**
   * What its holders have on every repository. Repository permissions need one. A new role has `none` when this
   * is left out.
   */
  baseRole?: pulumi.Input<"none" | "read" | "triage" | "write" | "maintain" | "admin">;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
  /** Take over the object if it exists already. */
  adopt?: pulumi.Input<boolean>;
}

/**
 * A custom organization role, which `OrgRoleAssignments` gives to teams and members.
 *
 * **Deleting it takes it from all its holders.** So the delete fails while an `OrgRoleAssignments` of the
 * program names it. Predefined roles and those of the enterprise need no resource: they can be assigned, but
 * not changed. A field that is left out keeps its value.
 */
export class OrgRole extends CharterResource {
  /** Its name. A change renames the role, and its holders keep it. */
  declare readonly name: pulumi.Output<string>;
  /** What the role is for. */
  declare readonly description: pulumi.Output<string | undefined>;
  /** The fine-grained permissions that it adds to its base role. A new role has none when this is left out. */
  declare readonly permissions: pulumi.Output<string[] | undefined>;
  /**
   * What its holders have on every repository. Repository permissions need one. A new role has `none` when this
   * is left out.
   */
  declare readonly baseRole: pulumi.Output<"none" | "read" | "triage" | "write" | "maintain" | "admin" | undefined>;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;
  /** The server's id. */
  declare readonly roleId: pulumi.Output<number>;

  constructor(name: string, args: OrgRoleArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("OrgRole"), name, args, opts);
  }
}

/** The inputs of {@link RepoRole}. */
export interface RepoRoleArgs {
  /** Its name. A change renames the role, and its holders keep it. */
  name: pulumi.Input<string>;
  /** What the role is for. */
  description?: pulumi.Input<string>;
  /** The fine-grained permissions that it adds to its base role. A new role has none when this is left out. */
  permissions?: pulumi.Input<pulumi.Input<string>[]>;
  /** The role that it builds on. */
  baseRole: pulumi.Input<"read" | "triage" | "write" | "maintain">;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
  /** Take over the object if it exists already. */
  adopt?: pulumi.Input<boolean>;
}

/**
 * A custom repository role, which `RepoAccess` can grant by its name.
 *
 * **Deleting it leaves its holders with its base role.** So the delete fails while a `RepoAccess` or a ruleset
 * of the program names it. A field that is left out keeps its value.
 */
export class RepoRole extends CharterResource {
  /** Its name. A change renames the role, and its holders keep it. */
  declare readonly name: pulumi.Output<string>;
  /** What the role is for. */
  declare readonly description: pulumi.Output<string | undefined>;
  /** The fine-grained permissions that it adds to its base role. A new role has none when this is left out. */
  declare readonly permissions: pulumi.Output<string[] | undefined>;
  /** The role that it builds on. */
  declare readonly baseRole: pulumi.Output<"read" | "triage" | "write" | "maintain">;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;
  /** The server's id. */
  declare readonly roleId: pulumi.Output<number>;

  constructor(name: string, args: RepoRoleArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("RepoRole"), name, args, opts);
  }
}
