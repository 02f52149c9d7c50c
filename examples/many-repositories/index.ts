import * as pulumi from "@pulumi/pulumi";
import * as charter from "pulumi-charter";

const config = new pulumi.Config();

// The default names those of `charter sandbox --repositories 200`.
const repositories =
  config.getObject<string[]>("repositories") ??
  Array.from({ length: 200 }, (_, index) => `repo-${String(index + 1).padStart(4, "0")}`);

for (const repository of repositories) {
  new charter.RepoActionsPermissions(repository, { repository, shaPinningRequired: true });

  new charter.RepoWorkflowPermissions(repository, {
    repository,
    defaultWorkflowPermissions: "read",
    canApprovePullRequestReviews: false,
  });
}

export const covered = repositories.length;
