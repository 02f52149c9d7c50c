import { z } from "zod";
import { ApiError } from "../../../api/errors";
import { path } from "../../../api/path";
import { excludeField, migration, migrationAccess, type Migration } from "../data/migrations";
import { defineOperation, inSnakeCase, type CallContext } from "../../../provider/call";
import { field, repositoriesField, type RepositoryRef } from "../../../provider/fields";
import type { Constraint } from "../../../provider/kind";
import { repositoryReply } from "../../../provider/repositories";

const option = (description: string): z.ZodOptional<z.ZodBoolean> => field(z.boolean().optional(), description);

const options = {
  lockRepositories: option("Lock the repositories. Nobody can change them until they are unlocked again."),
  excludeMetadata: option("Export only the git data."),
  excludeGitData: option("Export only the metadata, such as issues."),
  excludeAttachments: option("Leave attachments out."),
  excludeReleases: option("Leave releases out."),
  excludeOwnerProjects: option("Leave out the projects of the organization and its users."),
  orgMetadataOnly: option("Export the organization's metadata and no repository. The other options are then ignored."),
};

export const exportFields = {
  repositories: repositoriesField("The repositories to export. Required, unless `orgMetadataOnly` is set."),
  ...options,
};
export type Export = z.output<z.ZodObject<typeof exportFields>>;

export const somethingToExport: Constraint<Export> = ({ repositories = [], orgMetadataOnly = false }) => {
  const reason = orgMetadataOnly
    ? "must be empty with orgMetadataOnly"
    : "must name at least one, unless orgMetadataOnly is set";
  return orgMetadataOnly === repositories.length > 0 && { field: "repositories", reason };
};

export async function fullNamesOf(repositories: RepositoryRef[] = [], context: CallContext): Promise<string[]> {
  const names = repositories.map(async (ref) => {
    if (typeof ref === "number") return (await context.api.get(path`/repositories/${ref}`, repositoryReply)).fullName;
    return ref.includes("/") ? ref : `${context.org}/${ref}`;
  });
  return [...new Set(await Promise.all(names))];
}

export async function startExport(args: Export & { exclude?: string[] }, context: CallContext): Promise<Migration> {
  const body = {
    repositories: await fullNamesOf(args.repositories, context),
    ...inSnakeCase(args, Object.keys(options) as (keyof typeof options)[]),
    exclude: args.exclude,
  };
  return context.parse(await context.request("POST", `${context.root}/migrations`, body), migration);
}

export const startMigration = defineOperation({
  name: "startMigration",
  description:
    "Starts an export of repositories to a migration archive, and returns at once. `waitForMigration` waits for it.\n\n" +
    "Requires an owner's classic token. GitHub Enterprise Server needs blob storage set up in its Management Console.",
  scope: "org",
  args: { ...exportFields, exclude: excludeField },
  constraints: [somethingToExport],
  access: migrationAccess,
  destructive: ({ lockRepositories }) => lockRepositories === true,
  result: migration,
  run: (args, context) =>
    startExport(args, context).catch((error: unknown) => {
      const mayHaveStarted = error instanceof ApiError && error.unclear;
      throw mayHaveStarted
        ? error.withHint("It may have started: look at listMigrations before you run it again.")
        : error;
    }),
});
