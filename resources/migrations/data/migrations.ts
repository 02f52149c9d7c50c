import { z } from "zod";
import { CharterError, hasStatus } from "../../../api/errors";
import { path } from "../../../api/path";
import {
  defineDataSource,
  idArgument,
  record,
  type CallAccess,
  type CallContext,
  type Id,
} from "../../../provider/call";
import { field } from "../../../provider/fields";
import { account, count, flag, repository, text } from "../../records";

export const migrationAccess: CallAccess = { permissions: [], scope: "admin:org", takes: ["classic", "oauth"] };

export const migration = record(
  "Migration",
  { id: count, state: text.describe("`pending`, `exporting`, `exported` or `failed`.") },
  {
    guid: text,
    nodeId: text,
    owner: account,
    repositories: z.array(repository),
    lockRepositories: flag,
    excludeMetadata: flag,
    excludeGitData: flag,
    excludeAttachments: flag,
    excludeReleases: flag,
    excludeOwnerProjects: flag,
    orgMetadataOnly: flag,
    url: text,
    archiveUrl: text,
    createdAt: text,
    updatedAt: text,
  },
);
export type Migration = z.output<typeof migration>;

export const migrationId = field(idArgument, "The migration's id.");

export const excludeField = field(z.array(z.enum(["repositories"])).optional(), "What to leave out of the result.");

export function migrationsOf(context: CallContext, limit?: number, exclude?: string[]): Promise<Migration[]> {
  return context.list(`${context.root}/migrations`, z.array(migration), { limit, query: { "exclude[]": exclude } });
}

/** One dialect has no read of a single migration, so the list is asked too. */
export async function migrationOf(context: CallContext, id: Id): Promise<Migration> {
  try {
    return await context.get(context.root + path`/migrations/${id}`, migration);
  } catch (error) {
    const listed =
      hasStatus(error, 404) && (await migrationsOf(context)).find((each) => String(each.id) === String(id));
    if (!listed) throw error;
    return listed;
  }
}

export const hasFailed = ({ state }: Migration): boolean => state.startsWith("failed");

/** The migration once it has ended, well or not. The list holds imports too. */
export function outcomeOf(context: CallContext, id: Id): Promise<Migration> {
  return context.waitFor(`the migration ${id}`, async () => {
    const current = await migrationOf(context, id);
    return (hasFailed(current) || ["exported", "imported", "unlocked"].includes(current.state)) && current;
  });
}

export function requireSuccess(ended: Migration): Migration {
  if (!hasFailed(ended)) return ended;
  const locks = ended.lockRepositories ? " Its repositories may still be locked: see unlockMigratedRepository." : "";
  throw new CharterError(`The migration ${ended.id} failed. The server gives no reason.${locks}`);
}

const ofOrg = { scope: "org", access: migrationAccess } as const;

export const listMigrations = defineDataSource({
  ...ofOrg,
  name: "listMigrations",
  description: "The migrations of an organization, newest first. Requires an owner's classic token.",
  args: { exclude: excludeField },
  paged: true,
  result: z.array(migration),
  run: ({ limit, exclude }, context) => migrationsOf(context, limit, exclude),
});

export const getMigration = defineDataSource({
  ...ofOrg,
  name: "getMigration",
  description: "One migration of an organization, as it is now.",
  args: { migrationId },
  result: migration,
  run: (args, context) => migrationOf(context, args.migrationId),
});

export const waitForMigration = defineDataSource({
  ...ofOrg,
  name: "waitForMigration",
  description: "Waits until a migration has finished, for at most `maxWait`. It fails if the migration does.",
  args: { migrationId },
  result: migration,
  run: async (args, context) => requireSuccess(await outcomeOf(context, args.migrationId)),
});
