import { actionsFor, type Trail } from "../../provider/trail";
import { orgSettings } from "./org-settings";

export const trails: Trail[] = [
  {
    kind: orgSettings,
    // A repository's own policy on forks has the same actions.
    about: () => (event) => !event.repo,
    fields: {
      defaultRepositoryPermission: ["org.update_default_repository_permission"],
      membersCanForkPrivateRepositories: ["private_repository_forking.enable", "private_repository_forking.disable"],
      ...actionsFor(
        ["", "Public", "Private", "Internal"].map((sort) => `membersCanCreate${sort}Repositories`),
        "org.update_member_repository_creation_permission",
      ),
    },
  },
];
