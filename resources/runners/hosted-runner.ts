import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { CharterError } from "../../api/errors";
import type { Reply } from "../../api/request";
import type { Context } from "../../provider/context";
import { field } from "../../provider/fields";
import { defineKind, type InputsOf, type Observed } from "../../provider/kind";
import { sameName } from "../../provider/location";
import { refuseWidening } from "../../provider/widening";
import { HOSTED_ACCESS } from "./access";
import { defineNamed } from "./named";
import { requireGroup, runnerGroups } from "./runner-group";

/** How long a read may still show the runner as it was before a write. */
const LAG = 5000;

const imageSource = z.enum(["github", "service", "partner", "custom"]);
type ImageSource = z.output<typeof imageSource>;
const unbranded = (source: ImageSource): ImageSource => (source === "service" ? "github" : source);

const inputs = {
  name: field(
    z.string().regex(/^[\w.-]{1,64}$/, "must be 1 to 64 letters, digits, ., - or _"),
    "The name, which workflows give in `runs-on`. A new one renames the runner.",
    { identity: "renamable" },
  ),
  imageId: field(z.string().min(1), "The image, from `listHostedRunnerImages` or `listCustomImages`."),
  imageSource: field(imageSource.default("github"), "Who provides the image. `github` and `service` mean the same.", {
    canonical: unbranded,
  }),
  imageVersion: field(z.string().min(1).optional(), "The version of a custom image. Left out, it is the latest."),
  size: field(z.string().min(1), "The machine size, from `listHostedRunnerSizes`, such as `4-core`."),
  runnerGroupId: field(z.int().positive(), "Its runner group.", { refersTo: runnerGroups }),
  maximumRunners: field(
    z.int().min(1).max(1000).optional(),
    "The maximum number of concurrent machines, from 1 to 1,000. Left out, it is not managed.",
  ),
  enableStaticIp: field(z.boolean().default(false), "Give it a static range of public IP addresses."),
  imageGen: field(z.boolean().default(false), "Allow it to generate custom images."),
};
type Inputs = InputsOf<typeof inputs>;

const runnerReply = z.object({
  id: z.coerce.string(),
  name: z.string(),
  status: z.string(),
  platform: z.string().optional(),
  runner_group_id: z.number().optional(),
  image_details: z.object({ id: z.coerce.string(), source: imageSource, version: z.string().nullish() }).nullish(),
  machine_size_details: z.object({ id: z.string() }),
  maximum_runners: z.number().optional(),
  public_ip_enabled: z.boolean(),
  public_ips: z.array(z.object({ prefix: z.string(), length: z.number() })).nullish(),
  image_gen: z.boolean().optional(),
});
type Runner = z.output<typeof runnerReply>;

const runners = defineNamed("hosted-runners", "runners", runnerReply);
const isLeaving = ({ status }: Runner): boolean => status === "Deleting";

function observe(runner: Runner): Observed<Inputs, undefined> {
  const image = runner.image_details;
  const values = {
    name: runner.name,
    imageId: image?.id,
    imageSource: image ? unbranded(image.source) : undefined,
    imageVersion: image?.source === "custom" ? (image.version ?? undefined) : undefined,
    size: runner.machine_size_details.id,
    runnerGroupId: runner.runner_group_id,
    maximumRunners: runner.maximum_runners,
    enableStaticIp: runner.public_ip_enabled,
    imageGen: runner.image_gen,
  };
  return { id: runner.id, values };
}

function publish({ status, platform, public_ips }: Runner, { outputs }: Context): void {
  const publicIps = (public_ips ?? []).map(({ prefix, length }) => `${prefix}/${length}`);
  Object.assign(outputs, { status, platform: platform ?? "", publicIps });
}

async function sourceOf({ imageSource }: Inputs, context: Context): Promise<string> {
  return unbranded(imageSource) === "github" ? context.api.dialect() : imageSource;
}

async function untilReady(replied: Runner, context: Context): Promise<Runner> {
  const { collection } = runners(context);
  context.memo.awaited = true;
  const start = context.clock.now();
  const isStale = (runner: Runner): boolean =>
    context.clock.now() - start < LAG && !isDeepStrictEqual(observe(runner), observe(replied));
  const runner = await context.waitFor("the runner to be ready", async () => {
    const current = await collection.fetch(replied.id);
    return current && current.status !== "Provisioning" && !isStale(current) && current;
  });
  await collection.record(runner);
  publish(runner, context);
  if (runner.status !== "Ready") {
    throw new CharterError(`its status is ${runner.status}. Check the image, the size and the organization's billing.`);
  }
  delete context.memo.awaited;
  return runner;
}

/** A change takes effect in the background, so it is the runner once it is ready that counts. */
async function believe(reply: Reply, groupId: number | undefined, context: Context): Promise<void> {
  const runner = await untilReady(await runners(context).record(reply), context);
  context.confirm(observe(runner).values);
  const { runner_group_id: actual = groupId } = runner;
  refuseWidening({
    runnerGroupId:
      groupId !== undefined && actual !== groupId && `has it in the group ${actual}, which other repositories may use`,
  });
}

async function untilGone(id: string, context: Context): Promise<void> {
  const { collection } = runners(context);
  await context.waitFor("the runner to be deleted", async () => !(await collection.fetch(id)));
  await collection.forget(id);
}

export const hostedRunner = defineKind({
  name: "HostedRunner",
  description:
    "A GitHub-hosted larger runner: a pool of machines for an organization.\n\nA write waits until the runner is ready or gone, " +
    "for `maxWait` at most.",
  scope: "org",
  inputs,
  idOutput: "hostedRunnerId",
  outputs: {
    status: z.string().describe("`Ready`, `Provisioning`, `Shutdown` or `Stuck`."),
    platform: z.string().describe("Such as `linux-x64`."),
    publicIps: z.array(z.string()).describe("Its IP ranges, in CIDR notation, with `enableStaticIp`."),
  },
  access: () => HOSTED_ACCESS,
  constraints: [
    (given) =>
      given.imageVersion !== undefined &&
      given.imageSource !== "custom" && {
        field: "imageVersion",
        reason: 'can be given only with imageSource "custom"',
      },
  ],

  async find({ name }, context) {
    const runner = await runners(context).find(name);
    if (!runner || (isLeaving(runner) && !context.id)) return undefined;
    if (isLeaving(runner)) return untilGone(runner.id, context).then(() => undefined);
    publish(runner, context);
    if (runner.status === "Ready") delete context.memo.awaited;
    // Until a write is seen through, the machines are not as declared, and the next `up` must wait again.
    return { ...observe(runner), drifted: context.memo.awaited ? ["size"] : [] };
  },

  list: async (context) => (await runners(context).collection.all()).filter((each) => !isLeaving(each)).map(observe),

  async create(declared, context) {
    await requireGroup(declared.runnerGroupId, context);
    const all = runners(context);
    // The name is taken until its last holder is gone.
    const holder = (await all.collection.all()).find((each) => isLeaving(each) && sameName(each.name, declared.name));
    if (holder) await untilGone(holder.id, context);
    const reply = await context.api.post(all.path, {
      name: declared.name,
      image: { id: declared.imageId, source: await sourceOf(declared, context), version: declared.imageVersion },
      size: declared.size,
      runner_group_id: declared.runnerGroupId,
      maximum_runners: declared.maximumRunners,
      enable_static_ip: declared.enableStaticIp,
      image_gen: declared.imageGen,
    });
    await believe(reply, declared.runnerGroupId, context);
  },

  async update(declared, { changed }, context) {
    const ifChanged = <Name extends keyof Inputs>(name: Name): Inputs[Name] | undefined =>
      changed.has(name) ? declared[name] : undefined;
    const reimaged = changed.has("imageId") || changed.has("imageSource");
    const body = {
      name: ifChanged("name"),
      ...(reimaged && { image_id: declared.imageId, image_source: await sourceOf(declared, context) }),
      ...((reimaged || changed.has("imageVersion")) && { image_version: declared.imageVersion ?? null }),
      size: ifChanged("size"),
      runner_group_id: ifChanged("runnerGroupId"),
      maximum_runners: ifChanged("maximumRunners"),
      enable_static_ip: ifChanged("enableStaticIp"),
      image_gen: ifChanged("imageGen"),
    };
    if (Object.values(body).every((value) => value === undefined)) return;
    if (body.runner_group_id !== undefined) await requireGroup(body.runner_group_id, context);
    await believe(await context.api.patch(runners(context).pathOf(), body), body.runner_group_id, context);
  },

  async remove(_declared, { id = "" }, context) {
    await context.api.delete(runners(context).pathOf(id));
    await untilGone(id, context);
  },
});
