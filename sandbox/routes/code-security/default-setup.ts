import { z } from "zod";
import {
  type Context,
  type Json,
  type Route,
  defineSwitch,
  intake,
  refuse,
  reply,
  route,
  slice,
  task,
} from "../../kit";
import { securityFeatures } from "../repositories/settings";
import { type Run, latest, newWorkflow } from "../workflows/model";
import { newRun } from "../workflows/progress";
import { actionsOf, openActions, proceed } from "../workflows/store";
import { attachedSettings } from "./security-store";

const SETUP = "/repos/{owner}/{repo}/code-scanning/default-setup";
const access = { permission: "administration" };
const WORKFLOW = "dynamic/github-code-scanning/codeql";
const JOB = "Analyze";
const JS_AND_TS = "javascript-typescript";

const resetsOmitted = defineSwitch(
  "defaultSetupResets",
  "A PATCH of code scanning's default setup resets what it leaves out.",
);

const state = z.enum(["configured", "not-configured"]);
const change = z
  .strictObject({
    state,
    languages: z.array(
      z.enum(["actions", "c-cpp", "csharp", "go", "java-kotlin", JS_AND_TS, "python", "ruby", "swift"]),
    ),
    query_suite: z.enum(["default", "extended"]),
    threat_model: z.enum(["remote", "remote_and_local"]),
    runner_type: z.enum(["standard", "labeled"]),
    runner_label: z.string().nullable(),
  })
  .partial();

const stored = z.object({
  state,
  languages: z.array(z.string()).default([JS_AND_TS]),
  query_suite: z.string().default("default"),
  threat_model: z.string().default("remote"),
  runner_type: z.string().nullable().default("standard"),
  runner_label: z.string().nullable().default(null),
  updated_at: z.string().nullable().default(null),
});
type Setup = z.infer<typeof stored>;

interface DefaultSetups {
  /** By repository id. */
  setups: Record<number, Setup>;
  /** The ids of repositories in which a change is being tried. */
  validating: number[];
  /** The ids of repositories in which the analysis fails. */
  failing: number[];
}

export const defaultSetups = slice<DefaultSetups>("defaultSetups", () => ({ setups: {}, validating: [], failing: [] }));

interface Validation {
  repoId: number;
  runId: string;
  setup: Setup;
}

/** Looks at the run every second, so a change shows a moment after its run has ended. */
const validate = task<Validation>("validateDefaultSetup", (world, validation) => {
  const { repoId, runId, setup } = validation;
  const run = actionsOf(world, repoId).runs.find(({ id }) => id === runId);
  if (run && latest(run).status !== "completed") {
    world.later(1000, validate, validation);
    return;
  }
  const data = world.state(defaultSetups);
  data.validating = data.validating.filter((id) => id !== repoId);
  if (run && latest(run).conclusion === "success") data.setups[repoId] = { ...setup, updated_at: world.timestamp() };
});

function startRun(ctx: Context): Run {
  const { id, default_branch: branch } = ctx.repo;
  const actions = openActions(ctx, id);
  const workflow =
    actions.workflows.find(({ path }) => path === WORKFLOW) ??
    newWorkflow(actions, "", ctx.now(), { name: "CodeQL", path: WORKFLOW, jobs: [{ name: JOB }] });
  const flakyJob = ctx.state(defaultSetups).failing.includes(id) ? JOB : undefined;
  const run = newRun(actions, workflow, ctx.now(), { actor: ctx.caller.login, event: "dynamic", branch, flakyJob });
  proceed(ctx, id, run);
  return run;
}

function hasCodeSecurity(ctx: Context): boolean {
  const { advanced_security, code_security } = securityFeatures
    .catch({})
    .parse(ctx.repo.settings?.security_and_analysis);
  const told = [advanced_security?.status, code_security?.status, attachedSettings(ctx, ctx.repo)?.advanced_security];
  return ctx.repo.visibility === "public" || told.some((value) => value === "enabled" || value === "code_security");
}

export function requireCodeSecurity(ctx: Context): void {
  if (!hasCodeSecurity(ctx))
    throw refuse(403, "Code Security must be enabled for this repository to use code scanning.");
}

function setupOf(ctx: Context): Setup {
  const own = ctx.state(defaultSetups).setups[ctx.repo.id];
  if (own) return own;
  requireCodeSecurity(ctx);
  const isOn = attachedSettings(ctx, ctx.repo)?.code_scanning_default_setup === "enabled";
  return stored.parse({ state: isOn ? "configured" : "not-configured" });
}

/** While it is off, the reply still has the detected languages and the default options. */
function format({ languages, ...setup }: Setup): Json {
  const spelled = languages.flatMap((name) => (name === JS_AND_TS ? ["javascript", name, "typescript"] : name));
  return {
    ...setup,
    languages: [...new Set(spelled)].sort(),
    schedule: setup.state === "configured" ? "weekly" : null,
  };
}

export const defaultSetupRoutes: Route[] = [
  route(
    `GET ${SETUP}`,
    access,
    (ctx) => format(setupOf(ctx)),
    intake(stored, (ctx, setup) => void (ctx.state(defaultSetups).setups[ctx.repo.id] = setup)),
  ),

  route(`PATCH ${SETUP}`, access, (ctx) => {
    const before = setupOf(ctx);
    const body = ctx.body(change);
    const { setups, validating } = ctx.state(defaultSetups);
    if (validating.includes(ctx.repo.id)) throw refuse(409, "A configuration update is already in progress.");
    if (body.state === "not-configured") {
      const above = attachedSettings(ctx, ctx.repo);
      if (above?.code_scanning_default_setup === "enabled" && above.enforcement !== "unenforced")
        throw refuse(422, "Default setup is enforced by a code security configuration.");
      setups[ctx.repo.id] = stored.parse({ state: body.state });
      return {};
    }
    const setup = stored.parse({ ...(!ctx.isOn(resetsOmitted) && before), ...body, state: "configured" });
    if (setup.runner_type !== "labeled") setup.runner_label = null;
    else if (!setup.runner_label) throw refuse(422, "A labeled runner needs a runner_label.");
    const { id } = startRun(ctx);
    validating.push(ctx.repo.id);
    ctx.later(500, validate, { repoId: ctx.repo.id, runId: id, setup });
    const runs = `/repos/${ctx.org.login}/${ctx.repo.name}/actions/runs`;
    return reply(202, { run_id: Number(id), run_url: ctx.url(`${runs}/${id}`) });
  }),
];
