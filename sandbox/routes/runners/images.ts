import { type Context, type Json, type Route, found, refuse, route } from "../../kit";
import { guarded, hasHostedRunners } from "../plans";
import { type CustomImage, fleet } from "./fleet";
import { ACTIONS, ADMINISTRATION } from "../permissions/setting";
import { customImagesIntake, imagesIntake } from "./hosted-intakes";
import { type Image, offer } from "./offer";

export const HOSTED = `${ACTIONS.org}/hosted-runners` as const;
export const HOSTED_ACCESS = {
  ...ADMINISTRATION.org,
  scopes: ["manage_runners:org", "admin:org"],
  only: "cloud" as const,
};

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
  route(`GET ${HOSTED}/images/github-owned`, HOSTED_ACCESS, catalog("github"), imagesIntake),
  route(`GET ${HOSTED}/images/partner`, HOSTED_ACCESS, catalog("partner"), imagesIntake),
  route(
    `GET ${HOSTED}/images/custom`,
    access,
    (ctx) => whole("images", fleet(ctx).images.map(format)),
    customImagesIntake,
  ),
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
