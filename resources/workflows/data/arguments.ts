import { z } from "zod";
import { path } from "../../../api/path";
import { idArgument, type CallAccess, type CallContext, type Id } from "../../../provider/call";
import { field } from "../../../provider/fields";

export const access: CallAccess = { permissions: ["actions"], scope: "repo" };
export const cloudAccess: CallAccess = { ...access, edition: "cloud" };

const NOT_A_WORKFLOW = "must be a workflow's id or its file name, such as ci.yml";
const WORKFLOW_FILE = /^(\.\w+\/workflows\/)?[^/]+\.ya?ml$/;

export const workflowFile = z.string().regex(WORKFLOW_FILE, "must be a workflow's file name, such as ci.yml");
export const workflowRef = z.union([idArgument, z.string().regex(WORKFLOW_FILE, NOT_A_WORKFLOW)], NOT_A_WORKFLOW);

export const workflow = field(workflowRef, "The workflow: its id, or its file name such as `ci.yml`.");
export const runId = field(idArgument, "The run's id.");
export const jobId = field(idArgument, "The job's id.");
export const artifactId = field(idArgument, "The artifact's id.");
export const attempt = field(z.int().positive().optional(), "The number of the attempt. By default, the latest.");

/** An empty filter is refused, as the server would take it for none. */
export function filter(description: string): z.ZodOptional<z.ZodString> {
  return field(z.string().min(1, "must not be empty").optional(), description);
}

/** The API takes a file's name without its folder. */
export function withoutFolder(workflow: Id): string {
  return String(workflow).replace(/.*\//s, "");
}

export function workflowPath({ workflow }: { workflow?: Id }, { root }: CallContext): string {
  return root + (workflow === undefined ? "/actions" : path`/actions/workflows/${withoutFolder(workflow)}`);
}

/** As deep as the arguments go: the repository's, a run's or an attempt's. */
export function runPath({ runId, attempt }: { runId?: Id; attempt?: number }, { root }: CallContext): string {
  if (runId === undefined) return `${root}/actions`;
  return root + path`/actions/runs/${runId}` + (attempt === undefined ? "" : path`/attempts/${attempt}`);
}

export function jobPath({ jobId }: { jobId: Id }, { root }: CallContext): string {
  return root + path`/actions/jobs/${jobId}`;
}

export function artifactPath({ artifactId }: { artifactId: Id }, { root }: CallContext): string {
  return root + path`/actions/artifacts/${artifactId}`;
}
