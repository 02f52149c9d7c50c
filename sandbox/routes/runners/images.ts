import { type Context, type Json, type Route, found, refuse, route, slice } from "../../kit";
import { guarded, hasHostedRunners } from "../plans";
import { type CustomImage, fleet } from "./fleet";
import { ACTIONS, ADMINISTRATION } from "../permissions/setting";

export const HOSTED = `${ACTIONS.org}/hosted-runners` as const;
export const HOSTED_ACCESS = {
  ...ADMINISTRATION.org,
  scopes: ["manage_runners:org", "admin:org"],
  only: "cloud" as const,
};

interface Image {
  id: string;
  platform: string;
  size_gb: number;
  display_name: string;
  source: string;
}

const CATALOG: Image[] = [
  { id: "ubuntu-latest", platform: "linux-x64", size_gb: 86, display_name: "Ubuntu Latest", source: "github" },
  { id: "ubuntu-22.04", platform: "linux-x64", size_gb: 86, display_name: "Ubuntu 22.04", source: "github" },
  { id: "windows-latest", platform: "win-x64", size_gb: 256, display_name: "Windows Latest", source: "github" },
  { id: "ubuntu-arm", platform: "linux-arm64", size_gb: 30, display_name: "Ubuntu for Arm", source: "partner" },
];

const SIZES = [2, 4, 8, 16, 32, 64].map((cores) => {
  return { id: `${cores}-core`, cpu_cores: cores, memory_gb: cores * 4, storage_gb: cores * 37.5 };
});

/** What hosted runners can be made of. */
export const offer = slice("hosted runner offer", () => structuredClone({ images: CATALOG, sizes: SIZES }));

export const PLATFORMS = [...new Set(CATALOG.map(({ platform }) => platform))];

export function findImage(ctx: Context, wanted: { id: string; source: string }): Image | undefined {
  const custom = fleet(ctx).images.map(({ id, name, platform }) => {
    return { id: String(id), platform, size_gb: 30, display_name: name, source: "custom" };
  });
  return [...ctx.state(offer).images, ...custom].find(({ id, source }) => id === wanted.id && source === wanted.source);
}

/** These lists have a count but no pages. */
export function whole(key: string, items: unknown[]): Json {
  return { total_count: items.length, [key]: items };
}

function format({ versions, ...image }: CustomImage): Json {
  return {
    ...image,
    source: "custom",
    state: "Ready",
    versions_count: versions.length,
    total_versions_size: versions.reduce((sum, { size_gb }) => sum + size_gb, 0),
    latest_version: versions.at(-1)?.version ?? "",
  };
}

const imageInPath = (ctx: Context): CustomImage =>
  found(fleet(ctx).images.find(({ id }) => id === ctx.id("image_definition_id")));
const versionInPath = (ctx: Context): CustomImage["versions"][number] =>
  found(imageInPath(ctx).versions.find(({ version }) => version === ctx.param("version")));

const catalog =
  (from: string) =>
  (ctx: Context): Json =>
    whole(
      "images",
      ctx.state(offer).images.filter(({ source }) => source === from),
    );

const IMAGE = `${HOSTED}/images/custom/{image_definition_id}` as const;
const access = { ...HOSTED_ACCESS, permission: "organization_runner_custom_images" };

export const imageRoutes: Route[] = guarded(hasHostedRunners, [
  route(`GET ${HOSTED}/images/github-owned`, HOSTED_ACCESS, catalog("github")),
  route(`GET ${HOSTED}/images/partner`, HOSTED_ACCESS, catalog("partner")),
  route(`GET ${HOSTED}/images/custom`, access, (ctx) => whole("images", fleet(ctx).images.map(format))),
  route(`GET ${IMAGE}`, access, (ctx) => format(imageInPath(ctx))),
  route(`DELETE ${IMAGE}`, access, (ctx) => {
    const { images, hosted } = fleet(ctx);
    const custom = imageInPath(ctx);
    if (hosted.some(({ image }) => image.id === String(custom.id))) throw refuse(422, "A runner uses this image.");
    images.splice(images.indexOf(custom), 1);
  }),
  route(`GET ${IMAGE}/versions`, access, (ctx) => whole("image_versions", imageInPath(ctx).versions)),
  route(`GET ${IMAGE}/versions/{version}`, access, versionInPath),
  route(`DELETE ${IMAGE}/versions/{version}`, access, (ctx) => {
    const { versions } = imageInPath(ctx);
    versions.splice(versions.indexOf(versionInPath(ctx)), 1);
  }),
]);
