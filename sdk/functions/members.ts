// Written by `npm run generate` from the schemas. Change those, not this file.
import type * as pulumi from "@pulumi/pulumi";
import { callForOutput, callInProgram } from "../../provider/program/call";
import { dataSource } from "../calls";
import type * as results from "./results";

/** The arguments of {@link listOrgMembers}. */
export interface ListOrgMembersArgs {
  /** Whom to list: members, which is the default, pending invitations, or outside collaborators. */
  affiliation?: "member" | "invited" | "outside";
  /** Only those with this role. */
  role?: "owner" | "member";
  /** Only those without two-factor authentication, or with an insecure method. Only owners may ask. */
  twoFactor?: "disabled" | "insecure";
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * The members of an organization with their roles, or its invitees, or its outside collaborators.
 *
 * It fails if the credential sees only public members, so that a part is never taken for the whole.
 */
export function listOrgMembers(args?: ListOrgMembersArgs): Promise<results.OrgMember[]> {
  return callInProgram(dataSource("listOrgMembers"), args);
}

/** The arguments of {@link listOrgMembersOutput}. */
export interface ListOrgMembersOutputArgs {
  /** Whom to list: members, which is the default, pending invitations, or outside collaborators. */
  affiliation?: pulumi.Input<"member" | "invited" | "outside">;
  /** Only those with this role. */
  role?: pulumi.Input<"owner" | "member">;
  /** Only those without two-factor authentication, or with an insecure method. Only owners may ask. */
  twoFactor?: pulumi.Input<"disabled" | "insecure">;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** Stop after this many items. By default, all are read. */
  limit?: pulumi.Input<number>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The members of an organization with their roles, or its invitees, or its outside collaborators.
 *
 * It fails if the credential sees only public members, so that a part is never taken for the whole.
 *
 * As {@link listOrgMembers}, with Pulumi inputs and an output.
 */
export function listOrgMembersOutput(args?: ListOrgMembersOutputArgs): pulumi.Output<results.OrgMember[]> {
  return callForOutput(dataSource("listOrgMembers"), args);
}

/** The arguments of {@link getUser}. */
export interface GetUserArgs {
  /** A login or an id. By default, the user whose credential is in use. */
  user?: string | number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The public profile of an account. Its `type` tells a user from an organization or a bot. */
export function getUser(args?: GetUserArgs): Promise<results.UserProfile> {
  return callInProgram(dataSource("getUser"), args);
}

/** The arguments of {@link getUserOutput}. */
export interface GetUserOutputArgs {
  /** A login or an id. By default, the user whose credential is in use. */
  user?: pulumi.Input<string | number>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The public profile of an account. Its `type` tells a user from an organization or a bot.
 *
 * As {@link getUser}, with Pulumi inputs and an output.
 */
export function getUserOutput(args?: GetUserOutputArgs): pulumi.Output<results.UserProfile> {
  return callForOutput(dataSource("getUser"), args);
}
