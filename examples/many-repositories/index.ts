import * as charter from "pulumi-charter";

// An archived repository takes no writes. Give one the topic `own-workflows` to leave it out.
const selected = charter.listRepositories({
  names: ["repo-*"],
  archived: false,
  except: [{ topics: ["own-workflows"] }],
});

export const covered = selected.then((repositories) => {
  for (const { name: repository } of repositories) {
    new charter.RepoActionsPermissions(repository, { repository, shaPinningRequired: true });

    new charter.RepoWorkflowPermissions(repository, {
      repository,
      defaultWorkflowPermissions: "read",
      canApprovePullRequestReviews: false,
    });
  }
  return repositories.length;
});
