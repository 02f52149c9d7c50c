import { z } from "zod";
import type { Context } from "../../provider/context";
import { newInRun } from "../../provider/created";
import { field, repositoriesField } from "../../provider/fields";
import { defineKind, type Constraint, type InputsOf, type Observed } from "../../provider/kind";
import { repositories as repositoryReferent } from "../../provider/referent";
import { blindSpot } from "../../provider/sight";
import { spellSelection, uncheckedIn } from "../../provider/selection";
import { apply, listNames, namesOf, release } from "./attaching";
import { configurationReferent, accessFor, configurations, enterpriseField, oneOwner } from "./configurations";
import { hiddenFrom, isAttached, membersOf, scopeName, readCoverage, type Member } from "./coverage";

const MAX_UNATTACHED = 100;

const inputs = {
  configurationId: field(z.int().positive(), "The configuration: the owner's, a built-in one, or the enterprise's.", {
    identity: "fixed",
    refersTo: configurationReferent,
  }),
  scope: field(scopeName, "Which repositories get it. An enterprise has only `all` and `all_without_configurations`."),
  repositories: repositoriesField('The repositories that get it, with `scope: "selected"`.'),
  exceptRepositories: repositoriesField(
    "Repositories to exclude from an organization's scope other than `selected`. They are never attached, and do not count as drift.",
  ),
  enterprise: enterpriseField,
};
type Inputs = InputsOf<typeof inputs>;

/** Only a listing has these, so a plan does not. Repositories are named as in `repositories`. */
const facts = {
  configurationName: z.string().optional().describe("The name of the configuration."),
  unenforced: z.array(z.string()).optional().describe("The attached repositories that may change the settings."),
  unconfigured: z.array(z.string()).optional().describe("The organization's repositories that have no configuration."),
};
type AttachmentFacts = z.output<z.ZodObject<typeof facts>>;

const constraints: Constraint<Inputs>[] = [
  oneOwner,
  ({ scope, enterprise }) =>
    enterprise !== undefined &&
    !scope.startsWith("all") && {
      field: "scope",
      reason: 'must be "all" or "all_without_configurations" with enterprise',
    },
  ({ scope, repositories }) =>
    (scope === "selected") !== (repositories !== undefined) && {
      field: "repositories",
      reason: repositories ? 'can be given only with scope "selected"' : 'is required with scope "selected"',
    },
  ({ scope, enterprise, exceptRepositories }) =>
    exceptRepositories !== undefined &&
    (scope === "selected" || enterprise !== undefined) && {
      field: "exceptRepositories",
      reason: 'cannot be given with scope "selected" or with enterprise',
    },
];

/** A default configuration attaches itself to a new repository, which may happen earlier in the same run. */
async function wasAttachedEarlier(configurationId: number, covered: Member[], context: Context): Promise<boolean> {
  const isNewConfiguration = await newInRun(context, configurationReferent);
  if (isNewConfiguration(String(configurationId))) return false;
  const isNew = await newInRun(context, repositoryReferent);
  return covered.some(({ status, repository }) => status !== "failed" && !isNew(repository.fullName));
}

async function find(declared: Inputs, context: Context): Promise<Observed<Inputs, AttachmentFacts> | undefined> {
  const { configurationId, scope } = declared;
  if (!(await configurations(context, declared).find(String(configurationId)))) return undefined;
  const { held, covered, missing } = await readCoverage(declared, context);
  const hidden = await hiddenFrom(declared, context);
  // Once made, it lives on when its scope is empty, and while a scope that it had before may still hold repositories.
  const exists =
    context.memo.made === true
      ? held.length > 0 || missing.length === 0 || hidden
      : await wasAttachedEarlier(configurationId, covered, context);
  if (!exists) return undefined;
  context.memo.made = true;

  if (scope === "selected") {
    const attached = covered.filter(isAttached).map(({ repository }) => repository);
    const selection = { seen: attached, hidden };
    const repositories = await spellSelection(selection, declared.repositories, context);
    return { values: { scope, repositories }, ...uncheckedIn(selection) };
  }
  // The server does not keep the scope, so it holds for as long as all that it covers is attached.
  context.outputs.unattached = namesOf(missing, context).slice(0, MAX_UNATTACHED);
  const unchecked = hidden ? { scope: hidden } : undefined;
  if (missing.length === 0) return { values: { scope }, unchecked };
  context.announce(`in scope but not attached: ${listNames(missing, context)}.`);
  return { values: { scope }, drifted: ["scope"], unchecked };
}

async function list(context: Context): Promise<Observed<Inputs, AttachmentFacts>[]> {
  const withMembers = (await configurations(context, {}).all()).map(async (configuration) => {
    return { configuration, members: (await membersOf({}, configuration.id, context)).filter(isAttached) };
  });
  const inUse = (await Promise.all(withMembers)).filter(({ members }) => members.length > 0);
  if (inUse.length === 0) return [];
  const hidden = await blindSpot(context);
  const configured = new Set(inUse.flatMap(({ members }) => members.map(({ repository }) => repository.id)));
  const unconfigured = (await context.repositories.all()).flatMap(({ id, name }) => (configured.has(id) ? [] : name));
  return inUse.map(({ configuration, members }) => ({
    values: { configurationId: configuration.id, scope: "selected", repositories: namesOf(members, context) },
    ...uncheckedIn({ seen: [], hidden }),
    builtIn: configuration.target_type === "enterprise",
    facts: {
      configurationName: configuration.name,
      unenforced: configuration.enforcement === "unenforced" ? namesOf(members, context) : [],
      unconfigured,
    },
  }));
}

async function write(declared: Inputs, previous: Inputs | undefined, context: Context): Promise<void> {
  context.memo.made = true;
  await apply(declared, previous, context);
  context.outputs.unattached = [];
}

export const codeSecurityAttachment = defineKind<typeof inputs, AttachmentFacts>({
  name: "CodeSecurityAttachment",
  description:
    "Applies a code security configuration to repositories.\n\nIt waits for GitHub to finish attaching. Its error " +
    "names the repositories that failed or were skipped. A repository that is in scope but not attached is drift, " +
    "even a new one. One outside the scope is left alone, attached or not.\n\nAttaching removes a repository from its " +
    "current configuration, so keep scopes apart with `exceptRepositories`. A configuration has one attachment in " +
    "each organization. A repository that leaves the declared scope is detached, as all are on delete, but only if " +
    "it is still attached to this configuration. Detaching leaves its settings as they are.\n\nWith `enterprise`, " +
    "new repositories are noticed only in organizations that the configuration has reached and the token can read.",
  scope: "owner",
  inputs,
  outputs: {
    unattached: z
      .array(z.string())
      .describe(`Up to ${MAX_UNATTACHED} repositories of a wide scope that the last refresh found not attached.`),
  },
  constraints,
  access: accessFor,
  audit: { facts },
  label: ({ configurationId }) => `configuration ${configurationId}`,
  find,
  list,
  create: (declared, context) => write(declared, undefined, context),
  update: (declared, { previous }, context) => write(declared, previous, context),
  remove: (declared, _live, context) => release(declared, context),
});
