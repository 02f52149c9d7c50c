/** Stands for every repository of the organization. No repository can have this name. */
export const EVERY_REPOSITORY = "*";

export type AccessWay =
  | "owner"
  | "organization role"
  | "base permission"
  | "direct"
  | "team"
  | "parent team"
  | "public visibility"
  | "internal visibility";

export type Standing = "owner" | "member" | "outside collaborator" | "not a member";

/** Someone who has a role, or will have it. */
export interface Holder {
  /** The login. */
  person: string;
  /** Absent where the credential cannot tell. */
  standing?: Standing;
  /** The person's own team, where that is below `team`. */
  through?: string;
  /** It takes effect once an invitation is accepted. */
  pending?: true;
  /** What the server leaves in doubt about it. */
  unsure?: string;
}

/** One way by which a role on a repository comes. */
export interface AccessEntry extends Partial<Holder> {
  /** In place of `person`. */
  group?: "anyone" | "enterprise members" | "team members" | "email invitee";
  /** Its name, or `*` for every repository. */
  repository: string;
  role: string;
  way: AccessWay;
  /** The highest role that the person has there, by any way. */
  highestRole?: string;
  /** The slug of the team that has the grant or the organization role. */
  team?: string;
  orgRole?: string;
}

export interface TeamMember extends Holder {
  team: string;
}

/** A part that could not be read, so that people or ways may be missing. */
export interface Unread {
  label: string;
  repository?: string;
  reason: string;
}

export interface AccessReview {
  /** The login that the review is limited to. */
  user?: string;
  /** The roles that occur, the highest first. */
  roles: string[];
  access: AccessEntry[];
  /** The people of the teams that `access` gives as a group. */
  teamMembers: TeamMember[];
  notChecked: Unread[];
  notes: string[];
}
