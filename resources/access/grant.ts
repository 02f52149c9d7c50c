import type { Entry, LiveEntry } from "../../provider/builders/set";
import { BASE_ROLES, baseRoleNamed, type BaseRole } from "../roles/repo-roles";

export interface Grant extends LiveEntry<string> {
  id: number;
  invitationId?: number;
  /** The credential cannot tell whether it comes from an organization role. */
  mayBeInherited?: boolean;
  /** Where the role is `unsure`, the highest base role that it can have. */
  atMost?: BaseRole;
}

/** `pull` is `read`, and `push` is `write`. A custom role keeps its spelling. */
export function roleName(given: string): string {
  return baseRoleNamed(given) ?? given;
}

export function isBaseRole(role: string): boolean {
  return baseRoleNamed(role) !== undefined;
}

/** The highest role among the `permissions` of a reply, which for a custom role is its base. */
export function baseIn(flags: Record<string, boolean> = {}): BaseRole {
  const held = Object.keys(flags).flatMap((flag) => (flags[flag] ? roleName(flag) : []));
  return BASE_ROLES.findLast((role) => held.includes(role)) ?? "admin";
}

export function satisfies({ value }: Entry<string>, live: Grant): boolean {
  if (roleName(value).toLowerCase() === live.value.toLowerCase()) return true;
  if (live.unsure === undefined) return false;
  const base = baseRoleNamed(value);
  return !base || (live.atMost !== undefined && BASE_ROLES.indexOf(base) <= BASE_ROLES.indexOf(live.atMost));
}
