// Written by `npm run generate` from the schemas. Change those, not this file.
import type * as pulumi from "@pulumi/pulumi";
import { CharterResource } from "../../provider/program/resource";
import { kindNamed } from "../../resources";

/** The inputs of {@link ExternalGroupLink}. */
export interface ExternalGroupLinkArgs {
  /** A team that has no members added by hand, no parent and no children: its slug, name or id. */
  team: pulumi.Input<string | number>;
  /** The group's id, or its exact name. A change links the team to the new group in one step. */
  group: pulumi.Input<number | string>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
  /** Take over the object if it exists already. */
  adopt?: pulumi.Input<boolean>;
}

/**
 * Makes a team's members follow a group of the identity provider.
 *
 * **Deleting the link can remove people from the organization:** everyone who is a member only through this
 * team. The delete prints a warning with the group's member count. Set the `protect` or `retainOnDelete` option
 * where that must not happen.
 *
 * The team and the group are remembered by id, so a rename of either is followed, and another that takes the
 * old name is left alone.
 */
export class ExternalGroupLink extends CharterResource {
  /** A team that has no members added by hand, no parent and no children: its slug, name or id. */
  declare readonly team: pulumi.Output<string | number>;
  /** The group's id, or its exact name. A change links the team to the new group in one step. */
  declare readonly group: pulumi.Output<number | string>;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;

  constructor(name: string, args: ExternalGroupLinkArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("ExternalGroupLink"), name, args, opts);
  }
}

/** The inputs of {@link TeamMembers}. */
export interface TeamMembersArgs {
  /** The team's name, slug or id. */
  team: pulumi.Input<string | number>;
  /** Those who can also change the team and its members, by login or id. */
  maintainers?: pulumi.Input<pulumi.Input<string | number>[]>;
  /** The other members, by login or id. */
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
 * The direct members and maintainers of a team.
 *
 * It invites nobody: each person must be in the organization, or be invited to it. If `OrgMembers` invites them
 * in the same run, give that resource in `dependsOn`. They count as members while their invitation is pending.
 *
 * GitHub shows an owner of the organization as a maintainer, so an owner matches either list. A user who is no
 * owner is never removed or demoted with their own credential, as they would lose control of the team.
 *
 * The members of child teams are left alone. Where neither REST nor GraphQL tells them apart, someone who is in
 * both teams is not checked. A team that follows an identity provider takes no members, and is not exported.
 *
 * It manages the entries that it lists, and removes one that leaves the list. Other entries are left alone,
 * unless `exclusive` is set.
 */
export class TeamMembers extends CharterResource {
  /** The team's name, slug or id. */
  declare readonly team: pulumi.Output<string | number>;
  /** Those who can also change the team and its members, by login or id. */
  declare readonly maintainers: pulumi.Output<(string | number)[] | undefined>;
  /** The other members, by login or id. */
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

  constructor(name: string, args: TeamMembersArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("TeamMembers"), name, args, opts);
  }
}

/** The inputs of {@link Team}. */
export interface TeamArgs {
  /** The name. A change renames the team, and its slug follows. */
  name: pulumi.Input<string>;
  /** A short description. */
  description?: pulumi.Input<string>;
  /**
   * Every member of the organization sees a `closed` team. Only owners and its own members see a `secret` one,
   * which cannot be nested. A new team is `closed` when this is left out.
   */
  privacy?: pulumi.Input<"closed" | "secret">;
  /** Whether its members are notified when the team is mentioned. */
  notificationSetting?: pulumi.Input<"notifications_enabled" | "notifications_disabled">;
  /**
   * The team above it, whose access its members get: a name, slug or id. Taking this out of the program detaches
   * the team.
   */
  parent?: pulumi.Input<string | number>;
  /**
   * Assigns some of its members when the team's review is requested. It needs GraphQL, and the Team plan or
   * higher.
   */
  reviewDelegation?: pulumi.Input<{
    /**
     * `false` turns it off.
     * @default true
     */
    enabled?: pulumi.Input<boolean>;
    /** Takes turns, or evens out the number of recent requests. */
    algorithm?: pulumi.Input<"ROUND_ROBIN" | "LOAD_BALANCE">;
    /** How many members are assigned. */
    memberCount?: pulumi.Input<number>;
    /** Notifies the whole team too. */
    notifyTeam?: pulumi.Input<boolean>;
    /** Who is never assigned, by login or id. GitHub does not give this back. */
    excludedMembers?: pulumi.Input<pulumi.Input<string | number>[]>;
    /** Counts members whose review is requested already. On when left out. GitHub does not give this back. */
    countMembersAlreadyRequested?: pulumi.Input<boolean>;
    /** Also assigns the members of child teams. On when left out. GitHub does not give this back. */
    includeChildTeamMembers?: pulumi.Input<boolean>;
    /**
     * Removes the request for the team's review once members are assigned. On when left out. GitHub does not give
     * this back.
     */
    removeTeamRequest?: pulumi.Input<boolean>;
  }>;
  /** Its role on a repository that is added without one. GitHub is closing this down. */
  permission?: pulumi.Input<"pull" | "push" | "admin">;
  /** The LDAP group that its members follow, on GitHub Enterprise Server. */
  ldapDn?: pulumi.Input<string>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
  /** Take over the object if it exists already. */
  adopt?: pulumi.Input<boolean>;
}

/**
 * A team of the organization. `TeamMembers` holds its people.
 *
 * It is never replaced, and a rename replaces nothing that refers to it. Refer to it by its `name`, which a
 * preview knows. **A delete takes the team's memberships and its access to repositories with it**, and fails
 * while it has child teams, or another resource of the program names it.
 *
 * GitHub makes the user who creates a team its maintainer. An owner of the organization is taken out again.
 * Anyone else stays, as they could not manage the team otherwise.
 *
 * Without GraphQL, `reviewDelegation` cannot be written and is not checked. Its keys that GitHub does not give
 * back never drift and are not exported, and a write resets those that are left out.
 */
export class Team extends CharterResource {
  /** The name. A change renames the team, and its slug follows. */
  declare readonly name: pulumi.Output<string>;
  /** A short description. */
  declare readonly description: pulumi.Output<string | undefined>;
  /**
   * Every member of the organization sees a `closed` team. Only owners and its own members see a `secret` one,
   * which cannot be nested. A new team is `closed` when this is left out.
   */
  declare readonly privacy: pulumi.Output<"closed" | "secret" | undefined>;
  /** Whether its members are notified when the team is mentioned. */
  declare readonly notificationSetting: pulumi.Output<"notifications_enabled" | "notifications_disabled" | undefined>;
  /**
   * The team above it, whose access its members get: a name, slug or id. Taking this out of the program detaches
   * the team.
   */
  declare readonly parent: pulumi.Output<string | number | undefined>;
  /**
   * Assigns some of its members when the team's review is requested. It needs GraphQL, and the Team plan or
   * higher.
   */
  declare readonly reviewDelegation: pulumi.Output<
    | {
        /**
         * `false` turns it off.
         * @default true
         */
        enabled: boolean;
        /** Takes turns, or evens out the number of recent requests. */
        algorithm?: "ROUND_ROBIN" | "LOAD_BALANCE";
        /** How many members are assigned. */
        memberCount?: number;
        /** Notifies the whole team too. */
        notifyTeam?: boolean;
        /** Who is never assigned, by login or id. GitHub does not give this back. */
        excludedMembers?: (string | number)[];
        /** Counts members whose review is requested already. On when left out. GitHub does not give this back. */
        countMembersAlreadyRequested?: boolean;
        /** Also assigns the members of child teams. On when left out. GitHub does not give this back. */
        includeChildTeamMembers?: boolean;
        /**
         * Removes the request for the team's review once members are assigned. On when left out. GitHub does not give
         * this back.
         */
        removeTeamRequest?: boolean;
      }
    | undefined
  >;
  /** Its role on a repository that is added without one. GitHub is closing this down. */
  declare readonly permission: pulumi.Output<"pull" | "push" | "admin" | undefined>;
  /** The LDAP group that its members follow, on GitHub Enterprise Server. */
  declare readonly ldapDn: pulumi.Output<string | undefined>;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;
  /** The name in URLs and mentions. Empty if `name` is a secret. */
  declare readonly slug: pulumi.Output<string>;
  /** The id in GraphQL. */
  declare readonly nodeId: pulumi.Output<string>;
  /** The server's id. */
  declare readonly teamId: pulumi.Output<number>;

  constructor(name: string, args: TeamArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("Team"), name, args, opts);
  }
}
