import { z } from "zod";
import { defineDataSource, id, idArgument, record } from "../../../provider/call";
import { field } from "../../../provider/fields";
import { count, flag, text } from "../../records";
import { access, artifactId, artifactPath, filter, runPath } from "./arguments";

export const artifact = record(
  "Artifact",
  { id, name: text, sizeInBytes: count, expired: flag },
  {
    digest: text.describe("`sha256:` and the hash of its archive. Older artifacts have none."),
    workflowRun: z.object({ id, repositoryId: id, headRepositoryId: id, headBranch: text, headSha: text }).partial(),
    nodeId: text,
    createdAt: text,
    updatedAt: text,
    expiresAt: text,
    url: text,
    archiveDownloadUrl: text,
  },
);

export const listArtifacts = defineDataSource({
  name: "listArtifacts",
  description: "The artifacts of a repository or of one run.",
  scope: "repository",
  access,
  args: {
    runId: field(idArgument.optional(), "Only the artifacts of this run."),
    name: filter("Only artifacts with exactly this name."),
  },
  path: (args, context) => `${runPath(args, context)}/artifacts`,
  query: ["name"],
  paged: { key: "artifacts" },
  result: z.array(artifact),
});

export const getArtifact = defineDataSource({
  name: "getArtifact",
  description: "One artifact, without its content.",
  scope: "repository",
  access,
  args: { artifactId },
  path: artifactPath,
  result: artifact,
});
