import { path } from "../../../api/path";
import { migrationAccess, migrationId } from "../data/migrations";
import { defineOperation } from "../../../provider/call";

export const unlockMigratedRepository = defineOperation({
  name: "unlockMigratedRepository",
  description: "Unlocks a repository that a migration with `lockRepositories` has locked.",
  scope: "repository",
  args: { migrationId },
  access: migrationAccess,
  method: "DELETE",
  path: (args, { org, repository }) => path`/orgs/${org}/migrations/${args.migrationId}/repos/${repository.name}/lock`,
});
