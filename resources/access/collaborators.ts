import { z } from "zod";
import { gql, orUnchecked } from "../../api/graphql";
import { allEdges, defineFragment, fromBatch, HAS_MORE } from "../../provider/batch";
import type { Context } from "../../provider/context";
import { REPOSITORIES } from "../repositories/node-type";
import { baseIn, roleName, type Grant } from "./grant";

const account = z.object({ id: z.number(), login: z.string() });
const collaborator = account.extend({
  role_name: z.string(),
  permissions: z.record(z.string(), z.boolean()).optional(),
});

export const invitationReply = z.object({
  id: z.number(),
  invitee: account.nullable(),
  permissions: z.string(),
  expired: z.boolean().optional(),
});

const SOURCES = gql`
  query ($owner: String!, $name: String!, $first: Int!, $after: String) {
    repository(owner: $owner, name: $name) {
      databaseId
      collaborators(affiliation: DIRECT, first: $first, after: $after) {
        edges {
          node {
            databaseId
          }
          permissionSources {
            roleName
            source {
              __typename
            }
          }
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }
`;
const source = z.object({ roleName: z.string().nullable(), source: z.object({ __typename: z.string() }) });
const edge = z.object({ node: z.object({ databaseId: z.number() }), permissionSources: z.array(source).nullable() });

const HIGHEST = "REST gives only a member's highest role, which may hide a lower direct one.";
const UNTOLD = "GraphQL does not tell it.";

/** An owner has a source on the repository that says admin, whatever the direct role is. */
function directRoleIn(sources: z.output<typeof source>[]): string | undefined {
  const from = (type: string): string[] =>
    sources.flatMap((each) => (each.source.__typename === type && each.roleName ? roleName(each.roleName) : []));
  const own = from("Repository");
  const mayBeOwners = own.length === 1 && from("Organization").includes("admin");
  return own.find((role) => role !== "admin") ?? (mayBeOwners ? undefined : own[0]);
}

/** The direct collaborators with their direct roles. REST tells that of an outsider, and of someone who only reads. */
export async function collaboratorsOf({ api, repository }: Context): Promise<Grant[]> {
  const list = (affiliation: string): Promise<z.output<typeof collaborator>[]> =>
    api.list(`${repository.path}/collaborators`, collaborator, { query: { affiliation } });
  const direct = await list("direct");
  const raised = direct.filter(({ role_name }) => roleName(role_name) !== "read");
  const outsiders = new Set(raised.length > 0 ? (await list("outside")).map(({ id }) => id) : []);
  const doubted = new Set(raised.filter(({ id }) => !outsiders.has(id)));

  const { owner, name } = repository;
  const spec = { at: ["repository", "collaborators"], item: edge };
  const ifForbidden = "The credential may not ask GraphQL for it, which takes the classic scope admin:org.";
  const told =
    doubted.size > 0 ? await orUnchecked(api.graphqlList(SOURCES, { owner, name }, spec), { ifForbidden }) : undefined;
  const roles = new Map(told?.value?.map((each) => [each.node.databaseId, directRoleIn(each.permissionSources ?? [])]));
  return direct.map((each): Grant => {
    const role = roles.get(each.id);
    const grant = { input: "users", id: each.id, name: each.login, value: role ?? roleName(each.role_name) };
    if (role !== undefined || !doubted.has(each)) return grant;
    return { ...grant, unsure: `${HIGHEST} ${told?.unchecked ?? UNTOLD}`, atMost: baseIn(each.permissions) };
  });
}

const COLLABORATORS_FRAGMENT = defineFragment({
  on: REPOSITORIES,
  fields: gql`
    collaborators(affiliation: DIRECT, first: 100) {
      ${HAS_MORE} edges { node { databaseId login } permissionSources { roleName source { __typename } } }
    }
  `,
  reply: z.object({
    collaborators: allEdges(
      z.object({ node: z.object({ databaseId: z.number(), login: z.string() }), permissionSources: z.array(source) }),
    ),
  }),
});

/** As `collaboratorsOf`, or nothing if no batch tells every role. */
export async function batchedCollaborators(context: Context): Promise<Grant[] | undefined> {
  const told = (await fromBatch(context, COLLABORATORS_FRAGMENT, context.repository))?.collaborators;
  const grants = told?.flatMap(({ node, permissionSources: sources }): Grant | [] => {
    const [grant, role] = [{ input: "users", id: node.databaseId, name: node.login }, directRoleIn(sources)];
    if (role !== undefined) return { ...grant, value: role };
    const isAdmin = sources.some((each) => each.roleName === "admin");
    return isAdmin ? { ...grant, value: "admin", unsure: `${HIGHEST} ${UNTOLD}`, atMost: "admin" } : [];
  });
  return grants?.length === told?.length ? grants : undefined;
}

/** An invitation that went to an email address names no user, and is no entry. */
export function inviteeOf({ id, invitee, permissions, expired }: z.output<typeof invitationReply>): Grant | undefined {
  if (!invitee) return undefined;
  const invitation = expired ? "lapsed" : "pending";
  return {
    input: "users",
    id: invitee.id,
    name: invitee.login,
    value: roleName(permissions),
    invitation,
    invitationId: id,
  };
}

export function invitationsOf({ api, repository }: Context): Promise<z.output<typeof invitationReply>[]> {
  return api.list(`${repository.path}/invitations`, invitationReply);
}

export async function inviteesOf(context: Context): Promise<Grant[]> {
  return (await invitationsOf(context)).flatMap((each) => inviteeOf(each) ?? []);
}
