import { access, artifactId, artifactPath } from "../data/arguments";
import { artifact } from "../data/artifacts";
import { defineOperation } from "../../../provider/call";
import { destination, download, downloaded } from "./download";

export const downloadArtifact = defineOperation({
  name: "downloadArtifact",
  description: "Saves an artifact as a ZIP archive, checked against its digest where it has one.",
  scope: "repository",
  access,
  args: { artifactId, ...destination },
  method: "GET",
  result: downloaded,
  run(args, context) {
    const address = artifactPath(args, context);
    return download(`${address}/zip`, args, context, async () => (await context.get(address, artifact)).digest);
  },
});

export const deleteArtifact = defineOperation({
  name: "deleteArtifact",
  description: "Deletes an artifact.",
  scope: "repository",
  access,
  args: { artifactId },
  destructive: true,
  method: "DELETE",
  path: artifactPath,
});
