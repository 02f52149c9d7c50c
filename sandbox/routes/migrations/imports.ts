import { type Context, type Json, type Route, type World } from "../../kit";
import { found, fullName, getRepository, refuse, route, slice } from "../../kit";

const STEPS = ["detecting", "importing", "mapping", "pushing", "complete"] as const;

export interface SourceImport {
  startedAt: number;
  /** Where it is stuck, if it is. */
  problem?: "auth_failed" | "detection_needs_auth" | "detection_found_nothing" | "detection_found_multiple" | "error";
}

export const imports = slice<{ byRepository: Record<number, SourceImport>; stepMs: number; retired: boolean }>(
  "imports",
  () => ({ byRepository: {}, stepMs: 1000, retired: false }),
  (data, world) => {
    data.byRepository[getRepository(world, "docs").id] = { startedAt: 0 };
  },
);

/** No documented route starts an import. This one takes `stepMs` for each step. */
export function startImport(world: World, repository: string | number, problem?: SourceImport["problem"]): void {
  world.state(imports).byRepository[getRepository(world, repository).id] = { startedAt: world.now(), problem };
}

function format(ctx: Context, { startedAt, problem }: SourceImport): Json {
  const steps = (ctx.now() - startedAt) / ctx.state(imports).stepMs;
  const status = problem ?? STEPS[Math.floor(steps)] ?? "complete";
  const percent = Math.floor((steps % 1) * 100);
  const isService = ctx.settings.dialect === "service";
  const name = fullName(ctx, ctx.repo);
  const choices = ["main", "legacy"].map((project) => ({ vcs: "tfvc", tfvc_project: project, human_name: project }));
  return {
    status,
    vcs: status.startsWith("detect") ? null : "git",
    vcs_url: `https://source.example.com/${name}`,
    use_lfs: isService ? "opt_in" : true,
    has_large_files: false,
    large_files_size: 0,
    large_files_count: 0,
    ...(status === "importing" && { [isService ? "percent" : "import_percent"]: percent, commit_count: percent * 10 }),
    ...(status === "pushing" && { push_percent: percent }),
    ...(status === "error" && { failed_step: "importing", error_message: "The source closed the connection." }),
    ...(status === "detection_found_multiple" && { project_choices: choices }),
    url: ctx.url(`/repos/${name}/import`),
    html_url: ctx.webUrl(`/${name}/import`),
    authors_url: ctx.url(`/repos/${name}/import/authors`),
    repository_url: ctx.url(`/repos/${name}`),
  };
}

export const importRoutes: Route[] = [
  route("GET /repos/{owner}/{repo}/import", { permission: "contents", only: "cloud" }, (ctx) => {
    const { byRepository, retired } = ctx.state(imports);
    if (retired) throw refuse(404, "This endpoint has been deprecated.");
    return format(ctx, found(byRepository[ctx.repo.id]));
  }),
];
