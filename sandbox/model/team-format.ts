import type { Context } from "../core/context";
import { getOrg } from "./accounts";
import { type Json, nodeId } from "./format";
import { type Team, parentOf } from "./teams";

/** A team as it appears inside another object. */
export function formatTeamSummary(ctx: Context, team: Team): Json {
  const { id, orgId, name, slug, description, privacy, type, ldap_dn } = team;
  const { notification_setting = "notifications_enabled", permission = "pull" } = team;
  const path = `/orgs/${getOrg(ctx, orgId).login}/teams/${slug}`;
  const url = ctx.url(path);
  return {
    id,
    node_id: nodeId("Team", id),
    name,
    slug,
    description,
    privacy,
    notification_setting,
    type,
    permission,
    ...(ldap_dn && { ldap_dn }),
    url,
    html_url: ctx.webUrl(path),
    members_url: `${url}/members{/member}`,
    repositories_url: `${url}/repos`,
  };
}

/** A team as lists give it. */
export function formatTeam(ctx: Context, team: Team): Json {
  const parent = parentOf(ctx, team);
  return { ...formatTeamSummary(ctx, team), parent: parent ? formatTeamSummary(ctx, parent) : null };
}
