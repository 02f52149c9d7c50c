import { z } from "zod";
import { requireAccess } from "../../graphql/access";
import { PAGE_ARGS, connectionTypes, field, fieldIntake, graph, typed } from "../../graphql/graph";
import { ADMIN, type Context, type Repository, defineSwitch, getOwner } from "../../kit";
import { type Way, accessOf, grantUser } from "../../model/access";
import type { Team } from "../../model/teams";
import { collaboratorsOf } from "./collaborators";
import { baseOn, legacyLevelOf } from "./roles";
import { repositoriesOfTeam } from "./team-repositories";

const noPermissionSources = defineSwitch("noPermissionSources", "A collaborator's permissionSources are null.");

/** An owner also has a source that looks like a direct grant of admin. */
function sourcesOf(ctx: Context, repo: Repository, { by, role, team }: Way): object[] {
  const organization = getOwner(ctx, repo.orgId);
  const [direct, above] = [typed("Repository", repo), typed("Organization", organization)];
  const sources = by === "owner" ? [above, direct] : [by === "direct" ? direct : team ? typed("Team", team) : above];
  const permission = legacyLevelOf(ctx, repo, role).toUpperCase();
  return sources.map((source) => ({ organization, permission, roleName: role, source }));
}

const recordedSource = z.object({ roleName: z.string().nullable(), source: z.object({ __typename: z.string() }) });
const recorded = z.array(
  z.object({ node: z.object({ databaseId: z.number() }), permissionSources: z.array(recordedSource).nullable() }),
);

export const accessGraph = graph("access", {
  types: `
    enum CollaboratorAffiliation { ALL, DIRECT, OUTSIDE }
    enum DefaultRepositoryPermissionField { ADMIN, NONE, READ, WRITE }
    enum RepositoryPermission { ADMIN, MAINTAIN, READ, TRIAGE, WRITE }
    union PermissionGranter = Organization | Repository | Team
    type PermissionSource {
      organization: Organization!
      permission: DefaultRepositoryPermissionField!
      roleName: String
      source: PermissionGranter!
    }
    ${connectionTypes("RepositoryCollaborator", "User", "node: User!, permission: RepositoryPermission!, permissionSources: [PermissionSource!]")}
    extend type Repository {
      collaborators(affiliation: CollaboratorAffiliation, ${PAGE_ARGS}): RepositoryCollaboratorConnection
      viewerPermission: RepositoryPermission
    }
    ${connectionTypes("TeamRepository", "Repository", "node: Repository!, permission: RepositoryPermission!")}
    extend type Team { repositories(${PAGE_ARGS}): TeamRepositoryConnection! }`,
  fields: {
    Team: {
      repositories: field((ctx, team: Team) =>
        repositoriesOfTeam(ctx, team).map(({ repo, role }) => ({
          node: repo,
          permission: baseOn(ctx, repo, role).toUpperCase(),
        })),
      ),
    },
    Repository: {
      viewerPermission: field((ctx, repo: Repository) => {
        if (ctx.caller.sort === "installation") return null;
        const role = ctx.caller.login === ADMIN ? "admin" : accessOf(ctx, repo, ctx.user.id).role;
        return baseOn(ctx, repo, role ?? "read").toUpperCase();
      }),
      collaborators: field(
        (ctx, repo: Repository, { affiliation }: { affiliation?: string | null }) => {
          requireAccess(ctx, repo, { permission: "metadata" });
          return collaboratorsOf(ctx, repo, affiliation?.toLowerCase() ?? "all").map(({ user, role, ways }) => ({
            node: user,
            permission: baseOn(ctx, repo, role).toUpperCase(),
            permissionSources: ctx.isOn(noPermissionSources) ? null : ways.flatMap((way) => sourcesOf(ctx, repo, way)),
          }));
        },
        fieldIntake(recorded, (ctx, repo: Repository, edges) => {
          for (const { node, permissionSources } of edges) {
            const own = (permissionSources ?? []).filter(({ source }) => source.__typename === "Repository");
            const role = (own.find(({ roleName }) => roleName !== "admin") ?? own[0])?.roleName;
            if (role) grantUser(ctx, repo, node.databaseId, role);
          }
        }),
      ),
    },
  },
});
