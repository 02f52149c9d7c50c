import { z } from "zod";
import { hasStatus, unless } from "../../api/errors";
import { listWhole } from "../../api/listing";
import type { Reply } from "../../api/request";
import type { Context } from "../../provider/context";
import { field, repositoriesField } from "../../provider/fields";
import { defineKind, type Change, type Failure, type InputsOf, type Observed } from "../../provider/kind";
import { planOf } from "../../provider/plans";
import { MissingReferenceError, type Referent } from "../../provider/referent";
import { explainRefusal } from "../../provider/refusal";
import { sightOf } from "../../provider/sight";
import { refuseWidening } from "../../provider/widening";
import { NO_SELECTION, readSelection, spellSelection, uncheckedIn, writeSelection } from "../../provider/selection";
import { RUNNER_ACCESS } from "./access";
import { defineNamed } from "./named";
import {
  isRunner,
  RUNNER_LISTING,
  runnerRef,
  runnerReply,
  Runners,
  type Runner,
  type RunnerRef,
  selfHostedRunners,
} from "./self-hosted";

const visibility = z.enum(["all", "private", "selected"]);

const workflow = z
  .string()
  .regex(/^[^/@\s]+\/[^/@\s]+\/[^@]+@\S+$/, "must be owner/repository/path@ref")
  .refine((name) => !name.split(/[/@]/).includes(".."), 'must not contain ".."');

const inputs = {
  name: field(z.string().min(1).max(64), "The name. A new one renames the group.", { identity: "renamable" }),
  visibility: field(
    visibility.default("all"),
    "Which repositories may use it: all, those that are not public, or those selected.",
  ),
  repositories: repositoriesField(
    'The repositories that may use it, with `visibility: "selected"`. Left out, they are not managed.',
  ),
  allowsPublicRepositories: field(z.boolean().default(false), "Let public repositories use it."),
  restrictedToWorkflows: field(z.boolean().default(false), "Run only the `selectedWorkflows`."),
  selectedWorkflows: field(z.array(workflow).default([]), "Such as `acme/web/.github/workflows/deploy.yml@main`.", {
    unordered: true,
  }),
  runners: field(
    z.array(runnerRef).optional(),
    "All its self-hosted runners, by name or id. Others move to the default group. Left out, they are not managed.",
    { unordered: true, caseless: true, refersTo: selfHostedRunners },
  ),
  networkConfigurationId: field(z.string().min(1).optional(), "The private network of its hosted runners."),
};
type Inputs = InputsOf<typeof inputs>;

const groupFacts = {
  default: z.boolean().describe("It is the organization's default group."),
  inherited: z.boolean().describe("It belongs to the enterprise."),
  workflowsLocked: z.boolean().describe("The enterprise sets which workflows may use it."),
};
type RunnerGroupFacts = z.output<z.ZodObject<typeof groupFacts>>;

const groupReply = z.object({
  id: z.coerce.string(),
  name: z.string(),
  visibility,
  default: z.boolean().default(false),
  inherited: z.boolean().default(false),
  allows_public_repositories: z.boolean().default(false),
  restricted_to_workflows: z.boolean().default(false),
  selected_workflows: z.array(z.string()).nullish(),
  workflow_restrictions_read_only: z.boolean().default(false),
  network_configuration_id: z.string().nullish(),
});
type Group = z.output<typeof groupReply>;

const WORKFLOW_FIELDS = ["restrictedToWorkflows", "selectedWorkflows"];
const MEMBER_FIELDS = ["repositories", "runners"];

const groups = defineNamed("runner-groups", "runner_groups", groupReply);

export const runnerGroups: Referent = {
  noun: "runner group",
  kind: "RunnerGroup",
  checkedByKind: true,
  async find(ref, context) {
    const group = await groups(context).collection.seenByKey(String(ref));
    return group && { id: Number(group.id), name: group.name };
  },
};

/** Groups take another permission than hosted runners do. Without it, the server's answer to the write must tell. */
export async function requireGroup(id: number, context: Context): Promise<void> {
  const { collection } = groups(context);
  const listed = await context.once(`access to ${groups(context).path}`, () => unless([403, 404], collection.seen()));
  if (!listed || (await collection.find(String(id))) || (await collection.fetch(String(id)))) return;
  throw new MissingReferenceError(`runnerGroupId: ${context.org} has no runner group with the id ${id}.`);
}

/** Members cost a request for each group, so they are read only where some are `declared`. */
async function observe(
  group: Group,
  declared: Partial<Inputs>,
  context: Context,
): Promise<Observed<Inputs, RunnerGroupFacts>> {
  const address = groups(context).pathOf(group.id);
  const granted =
    declared.repositories && group.visibility === "selected"
      ? await readSelection(`${address}/repositories`, context)
      : NO_SELECTION;
  const workflows = (group.restricted_to_workflows && group.selected_workflows) || [];
  return {
    id: group.id,
    builtIn: group.default || group.inherited,
    ...uncheckedIn(granted),
    facts: {
      default: group.default,
      inherited: group.inherited,
      workflowsLocked: group.workflow_restrictions_read_only,
    },
    values: {
      name: group.name,
      visibility: group.visibility,
      repositories: declared.repositories && (await spellSelection(granted, declared.repositories, context)),
      allowsPublicRepositories: group.allows_public_repositories,
      restrictedToWorkflows: group.restricted_to_workflows,
      selectedWorkflows: workflows.map((name) => spellWorkflow(name, declared.selectedWorkflows)),
      runners: declared.runners && (await membersOf(address, declared.runners, context)),
      networkConfigurationId: group.network_configuration_id ?? (declared.networkConfigurationId ? null : undefined),
    },
  };
}

/** The server answers with the full name of a ref. */
function spellWorkflow(name: string, declared: string[] = []): string {
  const short = name.replace(/@refs\/(heads|tags)\//, "@");
  return !declared.includes(name) && declared.includes(short) ? short : name;
}

async function membersOf(address: string, declared: RunnerRef[], context: Context): Promise<RunnerRef[]> {
  const members = await listWhole<Runner>(context.api, {
    path: `${address}/runners`,
    schema: runnerReply,
    ...RUNNER_LISTING,
  });
  return members.flatMap((runner) => {
    const declaredRefs = declared.filter((ref) => isRunner(ref, runner));
    return declaredRefs.length > 0 ? declaredRefs : runner.name;
  });
}

function bodyOf(values: Observed<Inputs>["values"], withWorkflows = true): object {
  return {
    name: values.name,
    visibility: values.visibility,
    allows_public_repositories: values.allowsPublicRepositories,
    ...(withWorkflows && {
      restricted_to_workflows: values.restrictedToWorkflows,
      selected_workflows: values.selectedWorkflows,
    }),
    network_configuration_id: values.networkConfigurationId,
  };
}

async function memberIds(
  { repositories, runners }: Partial<Inputs>,
  context: Context,
): Promise<{ selected_repository_ids?: number[]; runners?: number[] }> {
  return {
    selected_repository_ids: repositories && (await context.repositories.ids(repositories)),
    runners: runners && (await new Runners("org", context).ids(runners)),
  };
}

/** A server may answer `private` with `all`, and drop a restriction that the plan lacks. */
async function believe(reply: Reply, sent: Observed<Inputs>["values"], context: Context): Promise<void> {
  const group = await groups(context).record(reply);
  const { selectedWorkflows, networkConfigurationId } = sent;
  const asDeclared = {
    selectedWorkflows: selectedWorkflows ?? [],
    networkConfigurationId: networkConfigurationId ?? undefined,
  };
  const { values } = await observe(group, asDeclared, context);
  context.confirm(values);
  const isWider = group.visibility !== sent.visibility && group.visibility !== "selected" && sent.visibility !== "all";
  refuseWidening(
    {
      visibility: isWider && `has "${group.visibility}"`,
      allowsPublicRepositories:
        group.allows_public_repositories && !sent.allowsPublicRepositories && "lets public repositories use the group",
      restrictedToWorkflows:
        sent.restrictedToWorkflows === true &&
        !group.restricted_to_workflows &&
        "lets every workflow use the group, as it may without the Enterprise plan",
      selectedWorkflows:
        sent.restrictedToWorkflows === true &&
        values.selectedWorkflows?.some((name) => !selectedWorkflows?.includes(name)) &&
        "lets other workflows use the group too",
    },
    isWider && sent.visibility === "private"
      ? 'Declare "selected", or "all" without allowsPublicRepositories, which keeps public repositories out'
      : undefined,
  );
}

/** The documents disagree on whether Free can create groups, so the plan is named only as a possible cause. */
async function withPlanHint(error: unknown, context: Context): Promise<unknown> {
  const { api, org } = context;
  const explained = await explainRefusal(error, { api, access: RUNNER_ACCESS.org, writing: true, org });
  if (!hasStatus(explained, 403) || explained.refusal !== "not permitted") return explained;
  if ((await planOf(api, org).catch(() => undefined)) !== "free") return explained;
  return explained.withHint(`${explained.hint ?? ""} On the Free plan, the server may allow only the default group.`);
}

function refuse(declared: Inputs, { changed, live: { facts } }: Change<Inputs, RunnerGroupFacts>): Failure | undefined {
  const locked = [...(facts?.workflowsLocked ? WORKFLOW_FIELDS : []), ...(facts?.inherited ? ["name", "runners"] : [])];
  const field = locked.find((name) => changed.has(name));
  if (field) return { field, reason: "is set by the enterprise, which owns this group. Declare it as it is." };
  if (!facts?.default || !declared.runners) return undefined;
  return {
    field: "runners",
    reason: "cannot be given for the default group, which contains every runner that is in no other group",
  };
}

export const runnerGroup = defineKind<typeof inputs, RunnerGroupFacts>({
  name: "RunnerGroup",
  description:
    "A group of an organization's runners, with the repositories and workflows that may use them.\n\nDeleting a group " +
    "moves its self-hosted runners to the default group, which more repositories may reach. The default group and " +
    'inherited ones can be adopted, and are never deleted.\n\nGitHub may turn `visibility: "private"` into `all`, or ' +
    "drop `restrictedToWorkflows` without the Enterprise plan. The write then fails, and the group stays in the state.",
  scope: "org",
  inputs,
  idOutput: "runnerGroupId",
  access: () => RUNNER_ACCESS.org,
  keepsOmitted: MEMBER_FIELDS,
  audit: { facts: groupFacts },
  guard: { fields: ["name", "runners", ...WORKFLOW_FIELDS], refuse },
  constraints: [
    (given) =>
      given.repositories !== undefined &&
      given.visibility !== "selected" && {
        field: "repositories",
        reason: 'can be given only with visibility "selected"',
      },
    (given) =>
      given.selectedWorkflows.length > 0 &&
      !given.restrictedToWorkflows && { field: "selectedWorkflows", reason: "needs restrictedToWorkflows to be true" },
  ],

  async find(declared, context) {
    const group = await groups(context).find(declared.name);
    return group && observe(group, declared, context);
  },

  // Runners come and go by themselves, so a program made from this list leaves them unmanaged.
  async list(context, _variant, detailed) {
    const wanted = (group: Group): Partial<Inputs> =>
      detailed && group.visibility === "selected" ? { repositories: [] } : {};
    return Promise.all((await groups(context).collection.all()).map((group) => observe(group, wanted(group), context)));
  },

  async create(declared, context) {
    const body = { ...bodyOf(declared), ...(await memberIds(declared, context)) };
    const reply = await context.api.post(groups(context).path, body).catch(async (error: unknown) => {
      throw await withPlanHint(error, context);
    });
    await believe(reply, declared, context);
  },

  async update(declared, { changed, live }, context) {
    const address = groups(context).pathOf();
    const changes = Object.fromEntries([...changed].map((name) => [name, declared[name as keyof Inputs] ?? null]));
    const { selected_repository_ids, runners } = await memberIds(
      {
        repositories: changed.has("repositories") || changed.has("visibility") ? declared.repositories : undefined,
        runners: changed.has("runners") ? declared.runners : undefined,
      },
      context,
    );
    // Asked now, so that a failure of it comes before any write.
    if (selected_repository_ids) await sightOf(context);
    if ([...changed].some((name) => !MEMBER_FIELDS.includes(name))) {
      // A PATCH needs the name, and resets the flags that it leaves out.
      const sent = { ...live.values, ...changes };
      await believe(await context.api.patch(address, bodyOf(sent, !live.facts?.workflowsLocked)), sent, context);
    }
    if (selected_repository_ids) await writeSelection(`${address}/repositories`, selected_repository_ids, context);
    if (runners) await context.api.put(`${address}/runners`, { runners });
  },

  async remove(_declared, { id = "" }, context) {
    await context.api.delete(groups(context).pathOf(id));
    await groups(context).collection.forget(id);
  },
});
