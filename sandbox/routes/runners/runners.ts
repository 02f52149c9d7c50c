import { createHash, randomBytes } from "node:crypto";
import { z } from "zod";
import {
  type Context,
  DERIVED,
  type Json,
  type Route,
  found,
  invalid,
  refuse,
  reply,
  route,
  sameName,
} from "../../kit";
import { type Runner, fleet, registerRunner } from "./fleet";
import { ACTIONS, type Level } from "../permissions/setting";
import { runnersIntake } from "./intakes";

export const RUNNERS_ACCESS = {
  org: { permission: "organization_self_hosted_runners" },
  repo: { permission: "administration" },
};

const TOKEN_LIFETIME = 3_600_000;
const MAX_LABELS = 100;
const labelList = z.array(z.string().min(1).max(256)).max(MAX_LABELS);
const jitRequest = z.object({
  name: z.string().min(1).max(64),
  runner_group_id: z.int(),
  labels: labelList.min(1),
  work_folder: z.string().default("_work"),
});

export const runnerInPath = (ctx: Context): Runner =>
  found(fleet(ctx).runners.find(({ id }) => id === ctx.id("runner_id")));

function downloads(ctx: Context): Json[] {
  return ["linux-x64", "linux-arm64", "osx-arm64", "win-x64"].map((platform) => {
    const [os, architecture] = platform.split("-");
    const filename = `actions-runner-${platform}-2.330.0.${os === "win" ? "zip" : "tar.gz"}`;
    const sha256_checksum = createHash("sha256").update(filename).digest("hex");
    return { os, architecture, filename, download_url: ctx.webUrl(`/downloads/${filename}`), sha256_checksum };
  });
}

function newToken(ctx: Context): unknown {
  return reply(201, {
    token: randomBytes(15).toString("hex").toUpperCase(),
    expires_at: ctx.timestamp(TOKEN_LIFETIME),
  });
}

function configureJustInTime(ctx: Context): unknown {
  const { name, runner_group_id, labels, work_folder } = ctx.body(jitRequest);
  found(fleet(ctx).groups.find(({ id }) => id === runner_group_id));
  if (fleet(ctx).runners.some((runner) => sameName(runner.name, name))) {
    throw refuse(409, `A runner named ${name} exists already.`);
  }
  const runner = registerRunner(ctx, (ctx.parents.repo ?? ctx.org).id, name);
  Object.assign(runner, { runner_group_id, os: "unknown", status: "offline", ephemeral: true, labels: [] });
  addLabels(ctx, runner, labels);
  const config = { runner: runner.id, work_folder, credentials: randomBytes(16).toString("hex") };
  return reply(201, { runner, encoded_jit_config: Buffer.from(JSON.stringify(config)).toString("base64") });
}

function addLabels(ctx: Context, { labels }: Runner, names: string[]): void {
  for (const name of names) {
    if (!labels.some((label) => sameName(label.name, name))) labels.push({ id: ctx.nextId(), name, type: "custom" });
  }
}

/** Answers with all labels of the runner, after `change`. */
function labelling(change: (runner: Runner, ctx: Context) => void): (ctx: Context) => Json {
  return (ctx) => {
    const runner = runnerInPath(ctx);
    change(runner, ctx);
    return { total_count: runner.labels.length, labels: runner.labels };
  };
}

function clearLabels(runner: Runner): void {
  runner.labels = runner.labels.filter(({ type }) => type === "read-only");
}

const showLabels = labelling(() => undefined);

const extendLabels = labelling((runner, ctx) =>
  addLabels(ctx, runner, ctx.body(z.object({ labels: labelList.min(1) })).labels),
);

const replaceLabels = labelling((runner, ctx) => {
  const { labels } = ctx.body(z.object({ labels: labelList }));
  clearLabels(runner);
  addLabels(ctx, runner, labels);
});

const removeLabel = labelling((runner, ctx) => {
  const label = found(runner.labels.find(({ name }) => sameName(name, ctx.param("name"))));
  if (label.type === "read-only") throw invalid("name", "A read-only label cannot be removed.");
  runner.labels = runner.labels.filter((other) => other !== label);
});

function routesAt(level: Level): Route[] {
  const all = `${ACTIONS[level]}/runners` as const;
  const one = `${all}/{runner_id}` as const;
  const access = RUNNERS_ACCESS[level];
  const registration = { ...access, bucket: "actions_runner_registration" };
  return [
    route(
      `GET ${all}`,
      access,
      (ctx) => {
        const name = ctx.query.get("name");
        const runners = fleet(ctx).runners.filter((runner) => name === null || sameName(runner.name, name));
        return ctx.counted("runners", runners, (runner) => runner);
      },
      runnersIntake,
    ),
    route(`GET ${all}/downloads`, access, downloads),
    route(`POST ${all}/registration-token`, registration, newToken),
    route(`POST ${all}/remove-token`, access, newToken),
    route(`POST ${all}/generate-jitconfig`, registration, configureJustInTime),
    route(`GET ${one}`, access, runnerInPath, DERIVED),
    route(`DELETE ${one}`, access, (ctx) => {
      const runner = runnerInPath(ctx);
      if (runner.busy) throw refuse(422, `The runner ${runner.name} is running a job and cannot be deleted.`);
      fleet(ctx).runners = fleet(ctx).runners.filter((other) => other !== runner);
    }),
    route(`GET ${one}/labels`, access, showLabels),
    route(`POST ${one}/labels`, access, extendLabels),
    route(`PUT ${one}/labels`, access, replaceLabels),
    route(`DELETE ${one}/labels`, access, labelling(clearLabels)),
    route(`DELETE ${one}/labels/{name}`, access, removeLabel),
  ];
}

export const runnerRoutes: Route[] = [...routesAt("org"), ...routesAt("repo")];
