// Written by `npm run generate` from the schemas. Change those, not this file.
import type * as pulumi from "@pulumi/pulumi";
import { CharterResource } from "../../provider/program/resource";
import { kindNamed } from "../../resources";

/** The inputs of {@link OrgMembers}. */
export interface OrgMembersArgs {
  /** The owners, by login or id. */
  owners?: pulumi.Input<pulumi.Input<string | number>[]>;
  /** The members who are not owners, by login or id. */
  members?: pulumi.Input<pulumi.Input<string | number>[]>;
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
 * The owners and members of an organization.
 *
 * A listed person who is no member is invited, or on GitHub Enterprise Server added at once. An invitation
 * counts as a member until it lapses after seven days; it is then drift, and is sent again. Invitations to
 * email addresses and billing managers are left alone.
 *
 * **Removing a person also ends their team memberships, their access to repositories and their private forks.**
 * So it fails while another resource of the program, such as `TeamMembers`, `RepoAccess` or `RepoEnvironment`,
 * lists them. The user whose credential is in use and the last owner are never removed or demoted, and someone
 * who is a member only through an enterprise team is never removed or exported.
 *
 * A login keeps meaning the account that it first meant. A renamed account is followed, and a stranger who
 * takes the login is not invited. That does not hold for a list that is a Pulumi secret: give ids there.
 *
 * It manages the entries that it lists, and removes one that leaves the list. Other entries are left alone,
 * unless `exclusive` is set.
 */
export class OrgMembers extends CharterResource {
  /** The owners, by login or id. */
  declare readonly owners: pulumi.Output<(string | number)[] | undefined>;
  /** The members who are not owners, by login or id. */
  declare readonly members: pulumi.Output<(string | number)[] | undefined>;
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

  constructor(name: string, args?: OrgMembersArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("OrgMembers"), name, args, opts);
  }
}
