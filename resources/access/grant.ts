import type { Entry, LiveEntry } from "../../provider/builders/set";

/** From the lowest to the highest. */
const BASE_ROLES = ["read", "triage", "write", "maintain", "admin"];
const OLD_NAMES = new Map([
  ["read", "pull"],
  ["write", "push"],
]);

export interface Grant extends LiveEntry<string> {
  id: number;
  invitationId?: number;
  /** The credential cannot tell whether it comes from an organization role. */
  mayBeInherited?: boolean;
  /** Where the role is `unsure`, the highest base role that it can have. */
  atMost?: string;
}

/** `pull` is `read`, and `push` is `write`. A custom role keeps its spelling. */
export function roleName(given: string): string {
  const name = given.toLowerCase();
  return BASE_ROLES.find((role) => role === name || OLD_NAMES.get(role) === name) ?? given;
}

export function isBaseRole(role: string): boolean {
  return BASE_ROLES.includes(roleName(role));
}

/** Writes take only the old names. */
export function permissionFor(role: string): string {
  return OLD_NAMES.get(roleName(role)) ?? roleName(role);
}

/** The highest role among the `permissions` of a reply, which for a custom role is its base. */
export function baseIn(flags: Record<string, boolean> | undefined): string {
  return BASE_ROLES.findLast((role) => flags?.[permissionFor(role)]) ?? "admin";
}

export function satisfies({ value }: Entry<string>, live: Grant): boolean {
  if (roleName(value).toLowerCase() === live.value.toLowerCase()) return true;
  if (live.unsure === undefined) return false;
  if (!isBaseRole(value)) return true;
  return live.atMost !== undefined && BASE_ROLES.indexOf(roleName(value)) <= BASE_ROLES.indexOf(live.atMost);
}
