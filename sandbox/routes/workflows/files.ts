import type { Context } from "../../kit";
import { bytesOf, resolveRef, treeAt } from "../contents/git";
import { type Actions, newWorkflow } from "./model";

/** The text of each workflow file on the default branch, by its name. */
export function workflowFiles(ctx: Context): Map<string, string> {
  const pattern = new RegExp(String.raw`^\.${ctx.settings.dialect}/workflows/([^/]+\.ya?ml)$`);
  const files = new Map<string, string>();
  for (const entry of treeAt(ctx, resolveRef(ctx, ctx.repo) ?? "").values()) {
    const name = pattern.exec(entry.path)?.[1];
    if (name) files.set(name, bytesOf(ctx, entry).toString());
  }
  return files;
}

/** The YAML is not parsed: such a workflow has one job, and takes no inputs. In a fork, a scheduled one starts disabled. */
export function followFiles(actions: Actions, files: Map<string, string>, now: number, inFork: boolean): void {
  const unseen = new Map(files);
  for (const workflow of actions.workflows.filter(({ state }) => state !== "deleted")) {
    const isThere = unseen.delete(workflow.path.replace(/.*\//, ""));
    if (workflow.hasFile && !isThere) Object.assign(workflow, { state: "deleted", updatedAt: now });
  }
  for (const [name, text] of unseen) {
    const dispatch = text.includes("workflow_dispatch") ? {} : undefined;
    const state = inFork && /^\s*schedule:/m.test(text) ? "disabled_fork" : "active";
    newWorkflow(actions, name, now, { hasFile: true, dispatch, state });
  }
}
