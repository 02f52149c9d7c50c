import { z } from "zod";
import { hasStatus } from "../../api/errors";
import { path } from "../../api/path";
import { access, withoutFolder, workflowFile } from "./data/arguments";
import { defineCollection } from "../../provider/collection";
import type { Context } from "../../provider/context";
import { field } from "../../provider/fields";
import { defineKind } from "../../provider/kind";
import { MissingReferenceError } from "../../provider/referent";

/** The server learns of a new workflow a little after the commit that adds its file. */
const PAUSES_FOR_NEW_FILE = [1000, 2000, 4000, 8000];

const inputs = {
  workflow: field(workflowFile, "The workflow's file name, such as `ci.yml`, or its path.", {
    identity: "fixed",
    canonical: withoutFolder,
  }),
  enabled: field(z.boolean(), "Whether events start it."),
  onDelete: field(
    z.enum(["keep", "restore"]).default("keep"),
    "On destroy the workflow stays as it is, or goes back to what it was before. A renamed resource remembers that " +
      "only if it has `aliases`.",
    { local: true },
  ),
};

const workflowReply = z.object({ path: z.string(), state: z.string() });
type Workflow = z.output<typeof workflowReply>;

const addressOf = ({ repository }: Context, file: string): string => repository.path + path`/actions/workflows/${file}`;

const workflowsOf = defineCollection(workflowReply, (context) => ({
  path: `${context.repository.path}/actions/workflows`,
  key: "workflows",
  // The server's own workflows have no file, and keep their whole path.
  keyOf: ({ path }) => (workflowFile.safeParse(path).success ? withoutFolder(path) : path),
  itemPath: (file) => addressOf(context, file),
}));

/** `undefined` if there is no such workflow. Notes the state in which it was first seen. */
function isEnabled(workflow: Workflow | undefined, context: Context): boolean | undefined {
  if (!workflow || workflow.state === "deleted") return undefined;
  const enabled = workflow.state === "active";
  context.memo.wasEnabled ??= enabled;
  return enabled;
}

async function turn(workflow: string, enabled: boolean, context: Context): Promise<void> {
  const file = withoutFolder(workflow);
  const workflows = workflowsOf(context);
  try {
    await context.api.put(`${addressOf(context, file)}/${enabled ? "enable" : "disable"}`);
  } catch (error) {
    // The server refuses to disable a workflow that is disabled already.
    if (enabled || !hasStatus(error, 403) || isEnabled(await workflows.fetch(file), context) !== false) throw error;
  }
  await workflows.record({ path: file, state: enabled ? "active" : "disabled_manually" });
}

export const repoWorkflow = defineKind({
  name: "RepoWorkflow",
  description:
    "Enables or disables an Actions workflow.\n\nIts file must exist: where a `RepoFile` adds it, name that in " +
    "`dependsOn`. An enabled workflow drifts when GitHub disables it for inactivity. `charter export` declares only " +
    "the workflows that someone has disabled.",
  scope: "repository",
  nature: "setting",
  inputs,
  access: () => access,
  leaves: ({ onDelete }) => onDelete === "keep",

  async find({ workflow }, context) {
    const enabled = isEnabled(await workflowsOf(context).find(withoutFolder(workflow)), context);
    return enabled === undefined ? undefined : { values: { workflow, enabled } };
  },

  // To declare the others would tie a stack to files that developers add and remove every day.
  async list(context) {
    return (await workflowsOf(context).all())
      .filter(({ path, state }) => state === "disabled_manually" && workflowFile.safeParse(path).success)
      .map(({ path }) => ({ values: { workflow: withoutFolder(path), enabled: false } }));
  },

  async create({ workflow, enabled }, context) {
    for (const pause of PAUSES_FOR_NEW_FILE) {
      await context.clock.sleep(pause);
      const live = isEnabled(await workflowsOf(context).fetch(withoutFolder(workflow)), context);
      if (live === undefined) continue;
      if (live !== enabled) await turn(workflow, enabled, context);
      return;
    }
    throw new MissingReferenceError(
      "workflow: the repository has no such workflow. Check the name and its case, and that the file is on the default branch. " +
        "A new fork has none until someone enables workflows on its Actions tab.",
    );
  },

  update: ({ workflow, enabled }, _change, context) => turn(workflow, enabled, context),

  async remove({ workflow }, live, context) {
    const wasEnabled = context.memo.wasEnabled === true;
    if (live.values.enabled !== wasEnabled) await turn(workflow, wasEnabled, context);
  },
});
