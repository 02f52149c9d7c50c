// Written by `npm run generate` from the schemas. Change those, not this file.
import type * as pulumi from "@pulumi/pulumi";
import { CharterResource } from "../../provider/program/resource";
import { kindNamed } from "../../resources";

/** The inputs of {@link RepoAccess}. */
export interface RepoAccessArgs {
  /** The teams by role: `{ write: ["payments"] }`. */
  teams?: pulumi.Input<Record<string, pulumi.Input<pulumi.Input<string | number>[]>>>;
  /** The direct collaborators by role. Someone outside the organization is invited to the repository. */
  users?: pulumi.Input<Record<string, pulumi.Input<pulumi.Input<string | number>[]>>>;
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
 * The teams and direct collaborators of a repository.
 *
 * A role is `read` (or `pull`), `triage`, `write` (or `push`), `maintain`, `admin`, or the name of a custom
 * role. Removing a collaborator from a private repository deletes their fork; changing their role does not.
 *
 * Access that comes from a parent team, an organization role or the base permission is left alone, and so is
 * the caller's only admin access. A member's direct role can be hidden behind a higher one. It is then read
 * through GraphQL, or else is not checked. Checking the name of a custom role before a write takes the
 * permission `organization_custom_roles: read`.
 *
 * It manages the entries that it lists, and removes one that leaves the list. Other entries are left alone,
 * unless `exclusive` is set.
 */
export class RepoAccess extends CharterResource {
  /** The teams by role: `{ write: ["payments"] }`. */
  declare readonly teams: pulumi.Output<Record<string, (string | number)[]> | undefined>;
  /** The direct collaborators by role. Someone outside the organization is invited to the repository. */
  declare readonly users: pulumi.Output<Record<string, (string | number)[]> | undefined>;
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

  constructor(name: string, args: RepoAccessArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("RepoAccess"), name, args, opts);
  }
}
