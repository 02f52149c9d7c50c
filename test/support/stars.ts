// An area that no kind has, for the tests of GraphQL itself. Its types are those of the published schema.
import { z } from "zod";
import { gql } from "../../api/graphql";
import type { Context } from "../../provider/context";
import type { Sandbox } from "../../sandbox";
import * as kit from "../../sandbox/kit";
import { graphs } from "../../sandbox/routes";

const stars = kit.slice<Record<number, string[]>>("stars", () => ({}));

graphs.push(
  kit.graph("stars", {
    types: `
      ${kit.connectionTypes("Stargazer", "User", "node: User!")}
      extend type Repository { stargazers(${kit.PAGE_ARGS}): StargazerConnection! }
      input AddStarInput { starrableId: ID! }
      type AddStarPayload { clientMutationId: String }
      extend type Mutation { addStar(input: AddStarInput!): AddStarPayload }`,
    fields: {
      Repository: {
        stargazers: kit.field(
          (ctx, repo: kit.Repository) => {
            kit.requireAccess(ctx, repo, { permission: "contents" });
            return (ctx.state(stars)[repo.id] ?? []).map((login) => kit.userNamed(ctx, login));
          },
          kit.fieldIntake(z.array(z.object({ node: z.object({ login: z.string() }) })), (ctx, repo, edges) => {
            ctx.state(stars)[repo.id] = edges.map(({ node }) => node.login);
          }),
        ),
      },
      Mutation: {
        addStar: kit.field((ctx, _, { input }: { input: { starrableId: string } }) => {
          const repo = kit.nodeNamed(ctx, "Repository", input.starrableId, kit.visibleRepository);
          kit.requireAccess(ctx, repo, { permission: "contents:write" });
          (ctx.state(stars)[repo.id] ??= []).push(ctx.user.login);
          return {};
        }),
      },
    },
  }),
);

export const starsOn = (sandbox: Sandbox, name: string) => (sandbox.state(stars)[sandbox.repository(name).id] ??= []);

export function addStars(sandbox: Sandbox, name: string, count: number) {
  const logins = Array.from({ length: count }, (_, index) => `fan-${index}`);
  starsOn(sandbox, name).push(...logins);
  return logins;
}

const STARGAZERS = gql`
  query Stargazers($name: String!, $first: Int!, $after: String) {
    repository(owner: "acme", name: $name) {
      fans: stargazers(first: $first, after: $after) {
        nodes {
          login
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }
`;

export function stargazers({ api }: Context, name: string) {
  const item = z.object({ login: z.string() }).transform(({ login }) => login);
  return api.graphqlList(STARGAZERS, { name }, { at: ["repository", "fans"], item });
}

const ADD_STAR = gql`
  mutation AddStar($id: ID!) {
    addStar(input: { starrableId: $id }) {
      clientMutationId
    }
  }
`;

export function star({ api }: Context, sandbox: Sandbox, name: string) {
  return api.graphql(ADD_STAR, { id: kit.nodeId("Repository", sandbox.repository(name).id) }, z.unknown());
}
