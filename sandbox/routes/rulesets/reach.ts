// Which rulesets reach a repository and a branch, and who gets past them.
import { APP, type Context, type Repository, type World } from "../../kit";
import { accessOf, baseRoleOf, BASE_ROLES } from "../../model/access";
import { fnmatch } from "../../model/fnmatch";
import { orgRoleOf } from "../../model/people";
import { findRepoRole } from "../../model/roles";
import { teamsOfUser } from "../../model/teams";
import { valuesOf } from "../properties/store";
import { ROLE_IDS } from "./accept";
import { type Actor, type Ruleset, orgRulesetsOf, repoRulesetsOf } from "./store";

function passes(patterns: { include: string[]; exclude: string[] }, matches: (pattern: string) => boolean): boolean {
  const fits = (pattern: string): boolean => pattern === "~ALL" || matches(pattern);
  return patterns.include.some(fits) && !patterns.exclude.some(fits);
}

function reaches(world: World, { conditions, target }: Ruleset, repo: Repository): boolean {
  const { repository_name: names, repository_id: ids, repository_property: properties } = conditions ?? {};
  if (target === "push" && repo.visibility === "public") return false;
  if (names) return passes(names, (pattern) => fnmatch(pattern.toLowerCase(), repo.name.toLowerCase()));
  if (!properties) return ids?.repository_ids.includes(repo.id) ?? false;
  const system = { visibility: repo.visibility, fork: String(repo.parentId !== undefined) };
  const has = ({ name, property_values, source }: (typeof properties.include)[number]): boolean => {
    const held = new Map(Object.entries(source === "system" ? system : valuesOf(world, repo)));
    return [held.get(name) ?? []].flat().some((value) => property_values.includes(value));
  };
  return properties.include.every(has) && !properties.exclude.some(has);
}

/** Those of its organization and enterprise, whatever their enforcement. */
export function inheritedBy(world: World, repo: Repository): Ruleset[] {
  return orgRulesetsOf(world, repo.orgId).filter((each) => reaches(world, each, repo));
}

/** The active ones. Those for pushes and for the repository itself hold on every branch. */
export function rulesetsOnBranch(world: World, repo: Repository, branch: string): Ruleset[] {
  if (world.settings.plan === "free" && repo.visibility !== "public") return [];
  const matches = (pattern: string): boolean =>
    pattern === "~DEFAULT_BRANCH" ? branch === repo.default_branch : fnmatch(pattern, `refs/heads/${branch}`);
  return [...repoRulesetsOf(world, repo), ...inheritedBy(world, repo)].filter(({ enforcement, target, conditions }) => {
    if (enforcement !== "active" || target === "tag") return false;
    return target !== "branch" || (conditions?.ref_name !== undefined && passes(conditions.ref_name, matches));
  });
}

function isCaller(ctx: Context, { actor_type: type, actor_id: id }: Actor): boolean {
  const { caller, repo } = ctx;
  if (caller.sort === "installation") return type === "Integration" && id === APP.id;
  if (caller.sort === "anonymous") return false;
  const userId = ctx.user.id;
  if (type === "OrganizationAdmin") return orgRoleOf(ctx, repo.orgId, userId) === "admin";
  if (type === "Team") return teamsOfUser(ctx, repo.orgId, userId).some((team) => team.id === id);
  if (type !== "RepositoryRole") return type === "User" && id === userId;
  const needed = BASE_ROLES.findIndex((role) =>
    Object.entries(ROLE_IDS).some((each) => each[0] === role && each[1] === id),
  );
  return accessOf(ctx, repo, userId).ways.some(({ role }) =>
    needed < 0
      ? role === findRepoRole(ctx, repo.orgId, id ?? -1)?.name
      : BASE_ROLES.indexOf(baseRoleOf(ctx, repo.orgId, role) ?? "read") >= needed,
  );
}

/** How the caller may bypass it in the path's repository. An owner has no right of their own to. */
export function bypassOf(ctx: Context, { bypass_actors = [] }: Ruleset): string {
  const modes = bypass_actors.filter((actor) => isCaller(ctx, actor)).map(({ bypass_mode }) => bypass_mode);
  return (
    ["exempt", "always"].find((mode) => modes.includes(mode)) ?? (modes.length > 0 ? "pull_requests_only" : "never")
  );
}
