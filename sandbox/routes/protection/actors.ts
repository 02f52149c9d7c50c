import { ADMIN, type Context, type Repository, accounts, findOrg, findUser, getOwner } from "../../kit";
import { hasPermission, invalid, refuse, sameName } from "../../kit";
import { accessOf, rankOf, teamRoleOn } from "../../model/access";
import { type App, allInstallations, appOf, apps, installationsIn } from "../../model/apps";
import { copy, fieldKey, gapAt, lacksField } from "../../model/copy";
import { teamById, teams } from "../../model/teams";
import type { ActorRef, Check } from "./store";

const MAX_ACTORS = 100;

const knownApps = (ctx: Context): App[] => [...ctx.state(apps).published, ...allInstallations(ctx).map(appOf)];

export function appById(ctx: Context, id: number): App | undefined {
  return knownApps(ctx).find((app) => app.id === id);
}

export function appBySlug(ctx: Context, slug: string): App | undefined {
  return knownApps(ctx).find((app) => sameName(app.slug, slug));
}

function canAppWrite(ctx: Context, repo: Repository, id: number): boolean {
  if (gapAt(ctx, `/orgs/${getOwner(ctx, repo.orgId).login}/installations`)) return true;
  const installation = installationsIn(ctx, repo.orgId).find((each) => appOf(each).id === id);
  if (!installation || !hasPermission(installation, "contents", "write")) return false;
  return installation.unread === true || (installation.repositoryIds?.includes(repo.id) ?? true);
}

function canWrite(ctx: Context, repo: Repository, { type, id }: ActorRef): boolean {
  if (type === "App") return canAppWrite(ctx, repo, id);
  // A copy that lacks the repository's grants cannot tell.
  if (gapAt(ctx, `/repositories/${repo.id}/${type === "Team" ? "teams" : "collaborators"}`)) return true;
  const role = type === "Team" ? teamRoleOn(ctx, repo, id) : accessOf(ctx, repo, id).role;
  return role !== undefined && rankOf(ctx, repo.orgId, role) >= rankOf(ctx, repo.orgId, "write");
}

/** Those who cannot write are dropped with no error, and so are the unknown, which are given as `undefined`. */
export function accepted(ctx: Context, repo: Repository, field: string, sent: (ActorRef | undefined)[]): ActorRef[] {
  if (sent.length > MAX_ACTORS) throw invalid(field, `Only ${MAX_ACTORS} users, teams and apps can be specified.`);
  const distinct = new Map(sent.flatMap((actor) => (actor ? [[`${actor.type} ${actor.id}`, actor] as const] : [])));
  return [...distinct.values()].filter((actor) => canWrite(ctx, repo, actor));
}

export function requireOrganization(ctx: Context, repo: Repository): void {
  if (findOrg(ctx, repo.orgId)) return;
  throw refuse(422, "Only organization repositories can have users and team restrictions");
}

export function requireDistinct(checks: Check[]): Check[] {
  if (new Set(checks.map(({ context }) => context)).size === checks.length) return checks;
  throw invalid("checks", "Context must be unique per branch protection.");
}

/** Nothing for a user or a team that has been deleted. */
export function actorOf(ctx: Context, { type, id }: ActorRef): object | undefined {
  return { User: findUser, Team: teamById, App: appById }[type](ctx, id);
}

/** Gives a copy an actor that it knows only from a rule. */
export function takeInActor(ctx: Context, repo: Repository, actor: ActorRef, name: string): ActorRef {
  const { type, id } = actor;
  if (actorOf(ctx, actor)) return actor;
  if (type === "App") ctx.state(apps).published.push({ id, slug: name });
  if (type === "User") ctx.state(accounts).users.push({ id, login: name, ...ctx.stamps() });
  if (type === "Team") {
    const rest = { description: null, privacy: "closed", type: "organization", groupId: null } as const;
    ctx.state(teams).push({ id, name, slug: name, orgId: repo.orgId, ...rest, manualMembers: [], ...ctx.stamps() });
  }
  return actor;
}

/** The field that stands for all of a repository's rules in a copy, through whichever API they were read. */
const RULES_FIELD = ["Repository", "branchProtectionRules"] as const;

export function noteRulesCopied(ctx: Context, repo: Repository): void {
  (ctx.state(copy).fields ??= {})[fieldKey(...RULES_FIELD, repo.id)] = true;
}

export function lacksRules(ctx: Context, repo: Repository): boolean {
  return lacksField(ctx, ...RULES_FIELD, repo.id);
}

/** The sandbox has no check runs, so every check counts as last reported by GitHub Actions. */
export function lastReporter(ctx: Context): number | undefined {
  return appBySlug(ctx, "github-actions")?.id;
}

export function isAdmin(ctx: Context, repo: Repository): boolean {
  if (ctx.caller.sort === "installation") return false;
  // In a copy, the sandbox's own administrator stands for the credential.
  return ctx.caller.login === ADMIN || accessOf(ctx, repo, ctx.user.id).role === "admin";
}

/** An installation needs only its permission, which the route checks. */
export function mayAdminister(ctx: Context, repo: Repository): boolean {
  return ctx.caller.sort === "installation" || isAdmin(ctx, repo);
}
