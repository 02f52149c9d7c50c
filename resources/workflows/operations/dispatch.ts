import { z } from "zod";
import { ApiError, hasStatus } from "../../../api/errors";
import { access, filter, workflow, workflowPath } from "../data/arguments";
import { text } from "../../records";
import { defineOperation, id, record } from "../../../provider/call";
import { field } from "../../../provider/fields";

const MAX_INPUTS = 25;

const inputs = z
  .record(z.string(), z.union([z.string(), z.number(), z.boolean()], "must be text, a number or a boolean"))
  .refine((given) => Object.keys(given).length <= MAX_INPUTS, `must have at most ${MAX_INPUTS} entries`);

const dispatched = record("WorkflowDispatch", {}, { workflowRunId: id, runUrl: text, htmlUrl: text });

export const dispatchWorkflow = defineOperation({
  name: "dispatchWorkflow",
  description:
    "Starts a run of a workflow that has the `workflow_dispatch` trigger.\n\n" +
    "The result names the run, unless GitHub Enterprise Server does not return it.",
  scope: "repository",
  access,
  args: {
    workflow,
    ref: filter("The branch or tag to run on. By default, the default branch."),
    inputs: field(inputs.optional(), "The workflow's inputs, by name."),
  },
  result: dispatched,
  async run(args, context) {
    const address = `${workflowPath(args, context)}/dispatches`;
    const body = {
      ref: args.ref ?? (await context.get(context.root, z.object({ defaultBranch: text }))).defaultBranch,
      // The server takes every input as text, whatever its declared type.
      inputs: Object.fromEntries(Object.entries(args.inputs ?? {}).map(([name, value]) => [name, String(value)])),
    };
    try {
      const reply = await context.api.post(address, { ...body, return_run_details: true }).catch((error: unknown) => {
        if (hasStatus(error, 422) && error.reason.includes("return_run_details"))
          return context.api.post(address, body);
        throw error;
      });
      return context.parse(reply, dispatched, reply.body ?? {});
    } catch (error) {
      if (!(error instanceof ApiError && error.unclear)) throw error;
      throw error.withHint("The run may have started: look with listWorkflowRuns before you dispatch again.");
    }
  },
});
