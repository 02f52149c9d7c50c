import { z } from "zod";
import { Context } from "../../core/context";
import { type Repository, type Route, type User } from "../../kit";
import { DERIVED, accounts, findUser, formatUser, found, intake, invalid, onRepositoryCreated } from "../../kit";
import { notFound, reply, route, task } from "../../kit";
import { type Way, accessCheck, accessOf, editGrants, grantUser, grantsOn, rankOf } from "../../model/access";
import { hasAnyAccess, noteAccess } from "../../model/known-access";
import { addMember, orgRoleOf, orgSettingsOf, rosterOf } from "../../model/people";
import { formatInvitation, invite, keepUser, recordedUser } from "./invitations";
import { formatRole, legacyLevelOf, roleFrom } from "./roles";

const ALL = "/repos/{owner}/{repo}/collaborators";
const ONE = `${ALL}/{username}`;
const reading = { permission: "metadata" };
const writing = { permission: "administration" };

const filters = z.object({
  affiliation: z.enum(["outside", "direct", "all"]).default("all"),
  permission: z.enum(["pull", "triage", "push", "maintain", "admin"]).optional(),
});

export interface Collaborator {
  user: User;
  /** The highest from any source, whatever the affiliation that was asked for. */
  role: string;
  ways: Way[];
}

export function collaboratorsOf(ctx: Context, repo: Repository, affiliation: string): Collaborator[] {
  const { members } = rosterOf(ctx, repo.orgId);
  const others = affiliation === "all" ? [repo.orgId, ...Object.keys(members)] : [];
  const ids = [...new Set([...Object.keys(grantsOn(ctx, repo).users), ...others].map(Number))];
  if (ids.length === 0) return [];
  const check = accessCheck(ctx, repo);
  return ids.flatMap((id) => {
    const [user, { role, ways }] = [findUser(ctx, id), check(id)];
    return user && role !== undefined && !(affiliation === "outside" && id in members) ? { user, role, ways } : [];
  });
}

// The highest role stands in for the direct one, until GraphQL tells that.
const collaboratorsIntake = intake(z.array(recordedUser.extend({ role_name: z.string() })), (ctx, listed) => {
  const { repo } = ctx;
  const { affiliation } = ctx.filters(filters);
  if (affiliation === "all") return;
  for (const each of listed) editGrants(ctx, repo).users[keepUser(ctx, each)] = each.role_name;
  if (affiliation === "direct") return;
  const outsiders = new Set(listed.map(({ id }) => id));
  for (const id of Object.keys(grantsOn(ctx, repo).users).map(Number)) {
    if (!outsiders.has(id) && !orgRoleOf(ctx, repo.orgId, id)) addMember(ctx, repo.orgId, id);
  }
});

const deleteForks = task<{ parentId: number; userId: number }>("deleteCollaboratorForks", (world, removed) => {
  const { repositories } = world.state(accounts);
  const parent = repositories[removed.parentId];
  if (!parent || parent.visibility === "public") return;
  for (const { id, orgId, parentId } of Object.values(repositories)) {
    if (parentId === parent.id && orgId === removed.userId) Reflect.deleteProperty(repositories, id);
  }
});

// A user who creates a repository in an organization becomes its direct administrator. An App does not.
onRepositoryCreated((world, repo) => {
  if (!(world instanceof Context) || world.visit.request.method !== "POST") return;
  const { sort, outside } = world.caller;
  if (sort !== "installation" && !outside && world.user.id !== repo.orgId)
    grantUser(world, repo, world.user.id, "admin");
});

const userOf = (ctx: Context): User => found(findUser(ctx, ctx.param("username")));

export const collaboratorRoutes: Route[] = [
  route(
    `GET ${ALL}`,
    reading,
    (ctx) => {
      const { affiliation, permission } = ctx.filters(filters);
      const listed = collaboratorsOf(ctx, ctx.repo, affiliation).filter(
        ({ role }) => !permission || formatRole(ctx, ctx.repo, role).permissions[permission],
      );
      return ctx
        .page(listed)
        .map(({ user, role }) => ({ ...formatUser(ctx, user), ...formatRole(ctx, ctx.repo, role) }));
    },
    collaboratorsIntake,
  ),

  route(
    `GET ${ONE}`,
    reading,
    (ctx) => {
      if (!hasAnyAccess(ctx, ctx.repo, { type: "User", id: userOf(ctx).id })) throw notFound();
    },
    intake(z.unknown(), (ctx) => noteAccess(ctx, ctx.repo, { type: "User", id: userOf(ctx).id })),
  ),

  route(
    `GET ${ONE}/permission`,
    reading,
    (ctx) => {
      const { repo } = ctx;
      const user = userOf(ctx);
      const isOpen =
        repo.visibility === "public" || (repo.visibility === "internal" && orgRoleOf(ctx, repo.orgId, user.id));
      const role = accessOf(ctx, repo, user.id).role ?? (isOpen ? "read" : undefined);
      const told = role ? formatRole(ctx, repo, role) : { role_name: "" };
      const permission = role ? legacyLevelOf(ctx, repo, role) : "none";
      return { permission, role_name: told.role_name, user: { ...formatUser(ctx, user), ...told } };
    },
    DERIVED,
  ),

  route(`PUT ${ONE}`, writing, (ctx) => {
    const { repo, settings } = ctx;
    const { id, login } = userOf(ctx);
    const role = roleFrom(ctx, repo, ctx.body(z.object({ permission: z.string().default("push") })).permission);
    const isMember = orgRoleOf(ctx, repo.orgId, id) !== undefined;
    const base = orgSettingsOf(ctx, repo.orgId).default_repository_permission;
    if (isMember && base !== "none" && rankOf(ctx, repo.orgId, role) < rankOf(ctx, repo.orgId, base)) {
      throw invalid("permission", `Cannot assign ${login} permission of ${role}`, "custom");
    }
    if (isMember || id in grantsOn(ctx, repo).users || settings.edition === "server") {
      grantUser(ctx, repo, id, role);
      return undefined;
    }
    const invitation = formatInvitation(ctx, repo, invite(ctx, id, role));
    if (settings.acceptInvitations) grantUser(ctx, repo, id, role);
    return reply(201, invitation);
  }),

  // It cancels the invitations that the user sent, but not one that the user has been sent.
  route(`DELETE ${ONE}`, writing, (ctx) => {
    const { id } = userOf(ctx);
    const held = editGrants(ctx, ctx.repo);
    if (!(id in held.users)) return;
    grantUser(ctx, ctx.repo, id, undefined);
    held.invitations = held.invitations.filter(({ inviterId }) => inviterId !== id);
    ctx.later(1000, deleteForks, { parentId: ctx.repo.id, userId: id });
  }),
];
