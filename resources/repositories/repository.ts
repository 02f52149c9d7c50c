import { z } from "zod";
import { CharterError } from "../../api/errors";
import { parseReply } from "../../api/reply";
import { printable } from "../../api/text";
import type { Context } from "../../provider/context";
import type { Effect, Transition } from "../../provider/effects";
import { defineKind, type Change, type Failure } from "../../provider/kind";
import { repositories as repositoryReferent } from "../../provider/referent";
import { notApplicable } from "../../provider/refusal";
import { replyOf, repositoryReply, type Repository } from "../../provider/repositories";
import { badAtCreation, definitionsIfShown } from "../properties/at-creation";
import { definitionsAfter } from "../properties/org-property";
import { requireUnnamed } from "../still-named";
import { createRepository } from "./repository-create";
import { constraints, inputs, type Inputs } from "./repository-inputs";
import { configuredNames, listRepositories } from "./repository-list";
import { hasCommits, locateById, locateRepository, settleSight } from "./repository-lookup";
import { rulesetsLeftAndEntered } from "./repository-rulesets";
import {
  inFull,
  observe,
  outputs,
  pushedAtOf,
  setOutputs,
  untold,
  type Live,
  type RepositoryFacts,
} from "./repository-values";
import { RepositoryWriter } from "./repository-writer";

async function find(declared: Inputs, context: Context): Promise<Live | undefined> {
  const found = await locateRepository(declared.name, context);
  if (!found) return undefined;
  setOutputs(found, context);
  const live = await observe(found, (input) => declared[input] !== undefined, context);
  for (const reason of Object.values(live.unchecked ?? {}))
    context.notice("name", `warning: some settings of repositories are not checked. ${reason}`);
  const unchecked = { ...untold(declared, live), ...live.unchecked };
  const isOff = (input: "visibility" | "defaultBranch"): boolean =>
    declared[input] !== undefined && declared[input] !== live.values[input];
  if (isOff("defaultBranch") && !(await hasCommits(context, found))) delete live.values.defaultBranch;
  if (!isOff("visibility") && !isOff("defaultBranch")) delete context.memo.unfinished;
  await noticeOtherOrigin(declared, found, context);
  return { ...live, unchecked, facts: context.memo.unfinished ? { unfinished: true } : {} };
}

async function noticeOtherOrigin({ fork }: Inputs, found: Repository, context: Context): Promise<void> {
  if (fork === undefined) return;
  const parent = repositoryReply.safeParse(replyOf(await inFull(found, context)).parent).data;
  if (parent && parent.id === (await context.repositories.find(fork))?.id) return;
  if (!parent && replyOf(found).fork === true) return;
  const origin = parent ? `a fork of ${parent.fullName}` : "no fork";
  context.notice(
    "fork",
    `warning: ${found.fullName} is ${origin}, whatever its input \`fork\` says. It is left as it is.`,
  );
}

function refuseVisibility(
  { visibility, allowVisibilityChange }: Inputs,
  { changed, live }: Change<Inputs, RepositoryFacts>,
): Failure | false {
  const now = live.values.visibility;
  if (!changed.has("visibility") || visibility === undefined || visibility === now || allowVisibilityChange)
    return false;
  if (live.facts?.unfinished && now === "private" && visibility === "internal") return false;
  const reason = `the repository is ${now ?? "not so"}, and a change cannot be undone. Set \`allowVisibilityChange: true\` to make it.`;
  return { field: "visibility", reason };
}

/** The listing may be old, and a path in it may have become a namesake's. */
async function current({ id }: Live, context: Context): Promise<Repository | undefined> {
  return locateById(context, Number(id), true);
}

async function remove(declared: Inputs, live: Live, context: Context): Promise<void> {
  const { onDelete } = declared;
  const { api, repositories } = context;
  const found = await current(live, context);
  if (!found) return;
  if (onDelete === "archive") {
    if (found.archived) return;
    const archived = parseReply(await api.patch(found.path, { archived: true }), repositoryReply);
    if (!archived.archived) throw new CharterError("archived: the server accepted the request, but has false.");
    return repositories.record(archived, found);
  }
  if (onDelete !== "delete") throw notApplicable("Its `onDelete` does not allow a delete.");
  await requireUnnamed(repositoryReferent, [found.id, found.name, declared.name], declared, context);
  const forks = found.visibility === "public" ? [] : await api.list(`${found.path}/forks`, repositoryReply);
  if (forks.length > 0) {
    const names = printable(forks.map(({ fullName }) => fullName).join(", "));
    throw new CharterError(
      `its forks would be deleted with it: ${names}. Delete those first, or set \`onDelete\` to "archive".`,
    );
  }
  await settleSight(context);
  await api.delete(found.path);
  await repositories.forget(found);
}

async function effects(
  { inputs: declared, before, isDelete }: Transition<Inputs>,
  context: Context,
): Promise<Effect[]> {
  const { name = "a new repository", visibility, archived, onDelete } = declared;
  const losesWrite: Effect = { is: "loses", who: "everyone", what: `write on ${name}, which is archived` };
  if (isDelete)
    return [onDelete === "delete" ? { ...losesWrite, what: `all access to ${name}, which is deleted` } : losesWrite];
  const [was, what] = [before?.visibility ?? "private", `read on ${name}`];
  const found: (Effect | false)[] = [
    archived === true && before?.archived === false && losesWrite,
    visibility === "public" && was !== "public" && { is: "public", who: "anyone on the internet", what },
    visibility === "internal" && was === "private" && { is: "gains", who: "all members of the enterprise", what },
    visibility === "private" &&
      was === "internal" && { is: "loses", who: "members of the enterprise without a grant", what },
    visibility !== undefined && visibility !== "public" && was === "public" && { is: "loses", who: "the public", what },
  ];
  const rulesets = before ? await rulesetsLeftAndEntered(before, declared, context) : [];
  return [...found.filter((effect) => effect !== false), ...rulesets];
}

export const repository = defineKind<typeof inputs, RepositoryFacts>({
  name: "Repository",
  description:
    "A repository of the organization.\n\nIt is never replaced, and a delete of the resource keeps it unless `onDelete` says otherwise. " +
    "A rename replaces nothing that refers to it. A setting that is left out keeps its value, and the inputs for a new repository " +
    "cause no diff later. An archived repository gets no writes. After a transfer, an update fails and a delete releases it.\n\n" +
    "An App needs `contents: write` to read merge settings, and `contents` for `template`, `fork` and `defaultBranch`. " +
    "If `name` is a secret, `fullName` and the URLs are empty.",
  scope: "org",
  inputs,
  constraints,
  outputs,
  idOutput: "repositoryId",
  keepsOmitted: "all",
  neverPruned: "it holds history",
  neverReplaced: "it holds history",
  access: () => ({ permissions: ["administration"], scope: "repo" }),
  archives: ({ archived }) => archived,
  leaves: ({ onDelete }) => onDelete === "keep",
  // With `fork` here, a preview looks at the repository when that changes, and warns of another origin.
  guard: { fields: ["visibility", "fork"], refuse: refuseVisibility },
  audit: {
    facts: {
      configured: z
        .boolean()
        .describe(
          "Whether a code security configuration is attached. In a plan, a declared repository counts as having one.",
        ),
      pushedAt: z.string().optional().describe("When it was last pushed to, or else created."),
    },
    lookups: {
      configured: async ({ values }, context) => (await configuredNames(context)).has(values.name ?? ""),
      pushedAt: async ({ id }, context) => pushedAtOf(await context.repositories.get(Number(id))),
    },
    factsAfter: ({ inputs: { visibility = "private", archived = false }, isNew, now }) => ({
      configured: true,
      ...(isNew && { visibility, archived, pushedAt: new Date(now).toISOString() }),
    }),
  },
  effects,
  async vet(declared, outlook, context) {
    const live =
      outlook.isNew && !outlook.uncertain.includes("customProperties") && (await definitionsIfShown(context));
    const known = live && definitionsAfter(live, outlook);
    return known ? badAtCreation(declared, known) : undefined;
  },
  find,
  list: (context, _variant, detailed) => listRepositories(context, detailed),
  create: createRepository,
  async update(declared, change, context) {
    const found = await current(change.live, context);
    if (!found) throw new CharterError("it is gone. Run `pulumi up --refresh`.");
    const values = { ...change.live.values, visibility: found.visibility as Inputs["visibility"] };
    const refusal = refuseVisibility(declared, { ...change, live: { ...change.live, values } });
    if (refusal) throw notApplicable(`${refusal.field}: ${refusal.reason}`);
    await new RepositoryWriter(found, declared, context).write(change.changed, change.edited);
  },
  remove,
});
