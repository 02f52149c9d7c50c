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
  task,
} from "../../kit";
import { guarded, hasHostedRunners } from "../plans";
import { type HostedRunner, fleet, fleetOf } from "./fleet";
import { HOSTED, HOSTED_ACCESS as access, findImage, whole } from "./images";
import { hostedRunnersIntake, sizesIntake } from "./hosted-intakes";
import { PLATFORMS, offer } from "./offer";

const TRANSITION_MS = 500;
const MAX_PUBLIC_IPS = 10;

const source = z.enum(["github", "partner", "custom"]);
const common = z.object({
  name: z.string().regex(/^[\w.-]{1,64}$/),
  size: z.string(),
  runner_group_id: z.int(),
  maximum_runners: z.int().min(1).max(1000).optional(),
  enable_static_ip: z.boolean().optional(),
  image_gen: z.boolean().optional(),
});
const creation = common.extend({
  image: z.object({ id: z.string(), source: source.default("github"), version: z.string().nullish() }),
});
const changes = common.extend({ image_id: z.string(), image_source: source, image_version: z.string().nullable() });

const settle = task<{ orgId: number; id: number }>("settle hosted runner", (world, { orgId, id }) => {
  const { hosted } = fleetOf(world, orgId);
  const runner = hosted.find((each) => each.id === id);
  if (runner?.status === "Provisioning") runner.status = "Ready";
  if (runner?.status === "Deleting") hosted.splice(hosted.indexOf(runner), 1);
});

function begin(ctx: Context, runner: HostedRunner, status: HostedRunner["status"]): Json {
  runner.status = status;
  ctx.later(TRANSITION_MS, settle, { orgId: ctx.org.id, id: runner.id });
  return formatHosted(ctx, runner);
}

export function formatHosted(ctx: Context, { image, size, ...runner }: HostedRunner): Json {
  const { platform, ...details } = found(findImage(ctx, image));
  return {
    ...runner,
    platform,
    image_details: { ...details, version: image.source === "custom" ? (image.version ?? "latest") : undefined },
    machine_size_details: ctx.state(offer).sizes.find(({ id }) => id === size),
    public_ips: runner.public_ip_enabled
      ? [{ enabled: true, prefix: `192.0.2.${(runner.id % 16) * 16}`, length: 28 }]
      : [],
    last_active_on: null,
  };
}

function check(ctx: Context, { id, name, image, size, runner_group_id }: HostedRunner): void {
  const { hosted, groups } = fleet(ctx);
  if (hosted.some((other) => other.id !== id && sameName(other.name, name))) {
    throw refuse(409, `A hosted runner named ${name} exists already.`);
  }
  if (!findImage(ctx, image)) throw invalid("image", `There is no image ${image.id} from this source.`);
  if (!ctx.state(offer).sizes.some((each) => each.id === size))
    throw invalid("size", `There is no machine size ${size}.`);
  if (!groups.some((group) => group.id === runner_group_id))
    throw invalid("runner_group_id", "There is no such group.");
}

const ONE = `${HOSTED}/{hosted_runner_id}` as const;
const runnerInPath = (ctx: Context): HostedRunner =>
  found(fleet(ctx).hosted.find(({ id }) => id === ctx.id("hosted_runner_id")));

export const hostedRoutes: Route[] = guarded(hasHostedRunners, [
  route(
    `GET ${HOSTED}`,
    access,
    (ctx) => ctx.counted("runners", fleet(ctx).hosted, (runner) => formatHosted(ctx, runner)),
    hostedRunnersIntake,
  ),
  route(`POST ${HOSTED}`, access, (ctx) => {
    const { enable_static_ip: public_ip_enabled = false, ...body } = ctx.body(creation);
    const usual = { maximum_runners: 10, image_gen: false, status: "Provisioning" } as const;
    const runner = { ...usual, ...body, public_ip_enabled, id: ctx.nextId() };
    check(ctx, runner);
    fleet(ctx).hosted.push(runner);
    return reply(201, begin(ctx, runner, "Provisioning"));
  }),
  route(`GET ${ONE}`, access, (ctx) => formatHosted(ctx, runnerInPath(ctx)), DERIVED),
  route(`PATCH ${ONE}`, access, (ctx) => {
    const runner = runnerInPath(ctx);
    if (runner.status === "Deleting") throw refuse(409, "The runner is being deleted.");
    const {
      image_id: id = runner.image.id,
      image_source = runner.image.source,
      image_version: version = runner.image.version,
      enable_static_ip: public_ip_enabled = runner.public_ip_enabled,
      ...body
    } = ctx.body(changes.partial());
    const next = { ...runner, ...body, public_ip_enabled, image: { id, source: image_source, version } };
    check(ctx, next);
    return begin(ctx, Object.assign(runner, next), "Provisioning");
  }),
  route(`DELETE ${ONE}`, access, (ctx) => reply(202, begin(ctx, runnerInPath(ctx), "Deleting"))),
  route(`GET ${HOSTED}/machine-sizes`, access, (ctx) => whole("machine_specs", ctx.state(offer).sizes), sizesIntake),
  route(`GET ${HOSTED}/platforms`, access, () => whole("platforms", PLATFORMS)),
  route(`GET ${HOSTED}/limits`, access, (ctx) => {
    const current_usage = fleet(ctx).hosted.filter((runner) => runner.public_ip_enabled).length;
    return { public_ips: { maximum: MAX_PUBLIC_IPS, current_usage } };
  }),
]);
