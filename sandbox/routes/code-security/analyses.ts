import { z } from "zod";
import { type Context, type Json, type Route, intake, refuse, route, slice } from "../../kit";
import { resolveRef } from "../contents/git";
import { requireCodeSecurity } from "./default-setup";

/** The names of the tools whose results a workflow has uploaded, by repository id. */
export const analyses = slice<Record<number, string[]>>("codeScanningAnalyses", () => ({}));

function format(ctx: Context, tool: string, id: number): Json {
  const { org, repo } = ctx;
  return {
    id,
    ref: `refs/heads/${repo.default_branch}`,
    commit_sha: resolveRef(ctx, repo),
    analysis_key: ".github/workflows/scan.yml:scan",
    environment: "{}",
    error: "",
    warning: "",
    created_at: repo.updated_at,
    results_count: 0,
    rules_count: 1,
    url: ctx.url(`/repos/${org.login}/${repo.name}/code-scanning/analyses/${id}`),
    sarif_id: `upload-${id}`,
    tool: { name: tool, version: null, guid: null },
    deletable: true,
  };
}

export const analysisRoutes: Route[] = [
  route(
    "GET /repos/{owner}/{repo}/code-scanning/analyses",
    { permission: "security_events", scopes: ["repo", "security_events"] },
    (ctx) => {
      requireCodeSecurity(ctx);
      const tools = ctx.state(analyses)[ctx.repo.id] ?? [];
      if (tools.length === 0) throw refuse(404, "no analysis found");
      return ctx.page(tools.map((tool, index) => format(ctx, tool, index + 1)));
    },
    intake(z.unknown(), () => undefined, { whyUnread: "results of scans are not settings." }),
  ),
];
