import { createHash } from "node:crypto";
import { z } from "zod";
import { ApiError, hasStatus, unless } from "../../api/errors";
import { hasFailed, migrationAccess, migrationOf, migrationsOf } from "./data/migrations";
import { outcomeOf, requireSuccess, type Migration } from "./data/migrations";
import { exportFields, fullNamesOf, somethingToExport, startExport } from "./operations/start";
import { CallContext } from "../../provider/call";
import type { Context } from "../../provider/context";
import { field } from "../../provider/fields";
import { defineKind, type InputsOf } from "../../provider/kind";
import { UnknownRepositoryError } from "../../provider/repositories";
import { blindSpot } from "../../provider/sight";

const RECENT = 100;

const inputs = {
  ...exportFields,
  triggers: field(
    z.union([z.record(z.string(), z.unknown()), z.array(z.unknown())], "must be an object or a list").optional(),
    "Any values. An export starts when the resource is created, and again whenever they change.",
  ),
  wait: field(z.boolean().default(false), "Wait until the export has ended, and fail if it does.", { local: true }),
};
type Inputs = InputsOf<typeof inputs>;

/** A start that no `up` has seen through yet. `after` is the newest migration from before it. */
const attemptMemo = z.object({ digest: z.string(), after: z.number(), id: z.number().optional() });
type Attempt = z.output<typeof attemptMemo>;

/** Tells whether the program still asks for the same export. Even a digest could give a secret away. */
function digestOf(declared: Inputs, context: Context): string {
  const names = Object.keys(inputs).filter((name) => name !== "wait" && !context.isSecret(name));
  const values = names.map((name) => declared[name as keyof Inputs]);
  return createHash("sha256").update(JSON.stringify(values)).digest("hex");
}

/** What an attempt started, if anything. Without its id, that is a newer migration of the same repositories. */
async function startedBy({ after, id }: Attempt, declared: Inputs, calls: CallContext): Promise<Migration | undefined> {
  if (id !== undefined) return unless([404], migrationOf(calls, id));
  const keyOf = (names: string[]): string => [...new Set(names.map((name) => name.toLowerCase()))].sort().join();
  const wanted = keyOf(await fullNamesOf(declared.repositories, calls));
  return (await migrationsOf(calls, RECENT)).find(
    (each) => each.id > after && keyOf(each.repositories?.map(({ name }) => `${calls.org}/${name}`) ?? []) === wanted,
  );
}

/** A classic token without the scope `repo` may export what it cannot see, so then the server must tell. */
async function requireRepositories({ repositories = [] }: Inputs, context: Context): Promise<void> {
  try {
    await context.repositories.getAll(repositories);
  } catch (error) {
    if (hasStatus(error, 403)) return;
    if (!(error instanceof UnknownRepositoryError) || !(await blindSpot(context))) throw error;
  }
}

async function start(declared: Inputs, context: Context): Promise<Migration> {
  const calls = CallContext.within(context);
  const digest = digestOf(declared, context);
  const earlier = attemptMemo.safeParse(context.memo.attempt).data;
  const resumed = earlier?.digest === digest && (await startedBy(earlier, declared, calls));
  if (resumed && !hasFailed(resumed)) return resumed;

  await requireRepositories(declared, context);
  const [newest] = await migrationsOf(calls, 1, ["repositories"]);
  const attempt: Attempt = { digest, after: newest?.id ?? 0 };
  context.memo.attempt = attempt;
  const started = await startExport(declared, calls).catch(async (error: unknown) => {
    const landed = error instanceof ApiError && error.unclear && (await startedBy(attempt, declared, calls));
    if (!landed) throw error;
    return landed;
  });
  attempt.id = started.id;
  return started;
}

function show(migration: Migration, { outputs }: Context): Migration {
  Object.assign(outputs, { migrationId: migration.id, guid: migration.guid ?? "", state: migration.state });
  return migration;
}

async function run(declared: Inputs, context: Context): Promise<void> {
  const { id } = show(await start(declared, context), context);
  if (declared.wait) requireSuccess(show(await outcomeOf(CallContext.within(context), id), context));
  delete context.memo.attempt;
}

export const orgMigration = defineKind({
  name: "OrgMigration",
  description:
    "An export of repositories to a migration archive, which starts again whenever `triggers` change.\n\nA change of " +
    "another input starts nothing: it applies to the next export. After a lost response or a timeout, the next " +
    "`up` continues with the same export. It never drifts, and deleting it does nothing on the server: locked " +
    "repositories stay locked until `unlockMigratedRepository`. Requires an owner's classic token.",
  scope: "org",
  nature: "action",
  inputs,
  constraints: [somethingToExport],
  outputs: {
    migrationId: z.number().describe("The id of the latest export."),
    guid: z.string().describe("The id that an import of the archive asks for."),
    state: z.string().describe("`pending`, `exporting`, `exported` or `failed`, as of the last `up` or refresh."),
  },
  access: () => migrationAccess,

  async find(_declared, context) {
    const { migrationId } = context.outputs;
    if (typeof migrationId !== "number") return context.memo.attempt ? { values: {} } : undefined;
    // The server forgets old migrations, which is no reason to start another.
    const current = await unless([404], migrationOf(CallContext.within(context), migrationId));
    if (current) show(current, context);
    return { values: {} };
  },

  create: run,

  async update(declared, { changed }, context) {
    if (changed.has("triggers") || context.memo.attempt) await run(declared, context);
  },
});
