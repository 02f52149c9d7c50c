import { z } from "zod";
import { unless } from "../../api/errors";
import { listWhole } from "../../api/listing";
import { RUNNER_LISTING } from "../../resources/runners/self-hosted";
import { fleetOf } from "../../sandbox/routes/runners/fleet";
import { DEFAULT_GROUP_ID } from "../../sandbox/routes/runners/fleet";
import { offer } from "../../sandbox/routes/runners/images";
import type { Owner, Part, Source } from "./source";

const off = z.boolean().default(false);

const groupReply = z.object({
  id: z.number(),
  name: z.string(),
  visibility: z.enum(["all", "selected", "private"]),
  default: off,
  inherited: off,
  allows_public_repositories: off,
  restricted_to_workflows: off,
  selected_workflows: z.array(z.string()).default([]),
  workflow_restrictions_read_only: off,
  network_configuration_id: z.string().nullish(),
});

export const runnerGroupPart: Part = {
  label: "runner groups",
  paths: ["/actions/runner-groups"],
  async copy(source, { id, path }) {
    const at = `${path}/actions/runner-groups`;
    const withRepositories = (await source.list(at, groupReply, { key: "runner_groups" })).map(async (group) => ({
      ...group,
      repositoryIds: group.visibility === "selected" ? await source.selectedIds(`${at}/${group.id}`) : [],
    }));
    fleetOf(source.world, id).groups = await Promise.all(withRepositories);
  },
};

const runnerReply = z.object({
  id: z.number(),
  runner_group_id: z.number().optional(),
  name: z.string(),
  os: z.string(),
  status: z.enum(["online", "offline"]).catch("offline"),
  busy: off,
  ephemeral: off,
  labels: z.array(
    z.object({ id: z.number().default(0), name: z.string(), type: z.enum(["read-only", "custom"]).default("custom") }),
  ),
});

/** Group ids by runner id, for a server whose list of runners does not name their groups. */
async function memberships(source: Source, { path }: Owner): Promise<Map<number, number>> {
  const at = `${path}/actions/runner-groups`;
  const withId = z.object({ id: z.number() });
  const pairs = (await source.list(at, withId, { key: "runner_groups" })).map(async (group) => {
    const members = await listWhole(source.context.api, {
      path: `${at}/${group.id}/runners`,
      schema: withId,
      ...RUNNER_LISTING,
    });
    return members.map(({ id }) => [id, group.id] as const);
  });
  return new Map((await Promise.all(pairs)).flat());
}

export const runnerPart: Part = {
  label: "self-hosted runners",
  paths: ["/actions/runners"],
  kinds: ["RepoRunnerLabels"],
  async copy(source, owner) {
    const runners = await listWhole<z.output<typeof runnerReply>>(source.context.api, {
      path: `${owner.path}/actions/runners`,
      schema: runnerReply,
      ...RUNNER_LISTING,
    });
    const isUntold = !owner.repository && runners.some(({ runner_group_id }) => runner_group_id === undefined);
    const groups = isUntold ? await memberships(source, owner) : undefined;
    fleetOf(source.world, owner.id).runners = runners.map((runner) => ({
      ...runner,
      runner_group_id: runner.runner_group_id ?? groups?.get(runner.id) ?? DEFAULT_GROUP_ID,
    }));
  },
};

const imageReply = z.object({
  id: z.coerce.string(),
  platform: z.string().default(""),
  size_gb: z.number().default(0),
  display_name: z.string().default(""),
  source: z.string(),
});
const customImageReply = z.object({ id: z.number(), name: z.string(), platform: z.string() });
const sizeReply = z.object({ id: z.string(), cpu_cores: z.number(), memory_gb: z.number(), storage_gb: z.number() });
const hostedReply = z.object({
  id: z.number(),
  name: z.string(),
  runner_group_id: z.number().default(DEFAULT_GROUP_ID),
  platform: z.string(),
  image_details: imageReply.extend({ version: z.string().nullish() }).nullable(),
  machine_size_details: sizeReply,
  status: z.enum(["Ready", "Shutdown", "Stuck"]).catch("Ready"),
  maximum_runners: z.number().default(10),
  public_ip_enabled: off,
  image_gen: off,
});

export const hostedRunnerPart: Part = {
  label: "hosted runners",
  paths: ["/actions/hosted-runners"],
  edition: "cloud",
  async copy(source, owner) {
    const at = `${owner.path}/actions/hosted-runners`;
    const listed = await source.list(at, hostedReply, { key: "runners" });
    const brand = await source.context.api.dialect();
    const [owned, partners, sizes, custom = []] = await Promise.all([
      source.list(`${at}/images/${brand}-owned`, imageReply, { key: "images" }),
      source.list(`${at}/images/partner`, imageReply, { key: "images" }),
      source.list(`${at}/machine-sizes`, sizeReply, { key: "machine_specs" }),
      // These take a permission of their own, and those in use are known from their runners.
      unless([403, 404], source.list(`${at}/images/custom`, customImageReply, { key: "images" })),
    ]);
    const offered = Object.assign(source.world.state(offer), { images: [...owned, ...partners], sizes });
    const fleet = fleetOf(source.world, owner.id);
    fleet.images = custom.map((image) => ({ ...image, versions: [] }));
    fleet.hosted = listed.map(({ image_details: details, machine_size_details: size, platform, ...runner }) => {
      const { version, ...image } = details ?? {
        ...imageReply.parse({ id: "unknown", source: "custom" }),
        version: null,
      };
      // A runner can outlive the offer that it was made from.
      if (!offered.images.some(({ id }) => id === image.id)) offered.images.push({ ...image, platform });
      if (!sizes.some(({ id }) => id === size.id)) sizes.push(size);
      return { ...runner, image: { id: image.id, source: image.source, version }, size: size.id };
    });
  },
};
