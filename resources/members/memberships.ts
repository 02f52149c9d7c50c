import { z } from "zod";
import type { Client } from "../../api/client";
import { unless } from "../../api/errors";
import { path } from "../../api/path";
import { userReply } from "./users";

export const membershipReply = z.object({
  state: z.string(),
  role: z.string(),
  user: userReply.nullish(),
  direct_membership: z.boolean().optional(),
  enterprise_teams_providing_indirect_membership: z.array(z.string()).optional(),
});
export type Membership = z.output<typeof membershipReply>;

export function membershipPath(org: string, login: string): string {
  return path`/orgs/${org}/memberships/${login}`;
}

export const ONLY_PUBLIC =
  "The credential sees only public members: it must be a member's, with the permission members: read or the classic scope read:org.";

/**
 * GitHub answers an outsider with the public members, and no sign that there are more. But an organization always has
 * an owner, whose membership only an insider can read. `owner` is any that the credential was shown.
 */
export async function seesAllMembers(api: Client, org: string, owner: string | undefined): Promise<boolean> {
  if (owner === undefined) return false;
  return (await unless([403, 404], api.request("GET", membershipPath(org, owner)))) !== undefined;
}
