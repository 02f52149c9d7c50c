import { gql } from "../../api/graphql";
import type { NodeType } from "../../provider/batch";
import { replyOf, type Repository } from "../../provider/repositories";

const subjectOf: NodeType<Repository>["subjectOf"] = (repository) => {
  const { node_id: nodeId } = replyOf(repository);
  return { id: repository.id, name: repository.name, nodeId: typeof nodeId === "string" ? nodeId : undefined };
};

export const REPOSITORIES: NodeType<Repository> = {
  name: gql`Repository`,
  subjectOf,
  all: async ({ repositories }) => (await repositories.all()).map(subjectOf),
};
