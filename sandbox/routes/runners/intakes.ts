import { z } from "zod";
import { intake } from "../../kit";
import { DEFAULT_GROUP_ID, fleet } from "./fleet";

const off = z.boolean().default(false);

const group = z.object({
  id: z.number(),
  name: z.string(),
  visibility: z.enum(["all", "selected", "private"]),
  default: off,
  inherited: off,
  allows_public_repositories: off,
  restricted_to_workflows: off,
  selected_workflows: z
    .array(z.string())
    .nullish()
    .transform((names) => names ?? []),
  workflow_restrictions_read_only: off,
  network_configuration_id: z.string().nullish(),
});

export const groupsIntake = intake(z.object({ runner_groups: z.array(group) }), (ctx, reply) => {
  fleet(ctx).groups = reply.runner_groups.map((each) => ({ ...each, repositoryIds: [] }));
});

const label = z.object({
  id: z.number().default(0),
  name: z.string(),
  type: z.enum(["read-only", "custom"]).default("custom"),
});
const runner = z.object({
  id: z.number(),
  runner_group_id: z.number().default(DEFAULT_GROUP_ID),
  name: z.string(),
  os: z.string(),
  status: z.enum(["online", "offline"]).catch("offline"),
  busy: off,
  ephemeral: off,
  labels: z.array(label),
});

export const runnersIntake = intake(z.object({ runners: z.array(runner) }), (ctx, { runners }) => {
  fleet(ctx).runners = runners;
});

/** For a server whose list of runners does not name their groups. */
export const groupRunnersIntake = intake(z.object({ runners: z.array(z.object({ id: z.number() })) }), (ctx, reply) => {
  const ids = new Set(reply.runners.map(({ id }) => id));
  for (const each of fleet(ctx).runners) if (ids.has(each.id)) each.runner_group_id = ctx.id("runner_group_id");
});
