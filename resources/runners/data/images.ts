import { z } from "zod";
import { defineDataSource, id, record } from "../../../provider/call";
import { field } from "../../../provider/fields";
import { count, text } from "../../records";
import { customImages, hosted, hostedPath, imageId, imagePath, version, versionPath } from "./arguments";

export const image = record(
  "HostedRunnerImage",
  { id: text },
  { displayName: text, source: text, platform: text, sizeGb: count, version: text },
);
const images = z.array(image);

export const listHostedRunnerImages = defineDataSource({
  ...hosted,
  name: "listHostedRunnerImages",
  description: "The images that GitHub or its partners provide for hosted runners.",
  args: {
    source: field(
      z.enum(["github", "service", "partner"]).default("github"),
      "Who provides them. `github` and `service` mean the same.",
    ),
  },
  result: images,
  async run({ source }, context) {
    const catalog = source === "partner" ? source : `${await context.api.dialect()}-owned`;
    return context.list(`${hostedPath(context)}/images/${catalog}`, images, { key: "images" });
  },
});

const customImage = record(
  "CustomImage",
  { id, name: text },
  { platform: text, source: text, state: text, latestVersion: text, versionsCount: count, totalVersionsSize: count },
);

const customVersion = record(
  "CustomImageVersion",
  { version: text },
  { state: text, stateDetails: text, sizeGb: count, createdOn: text },
);

export const listCustomImages = defineDataSource({
  ...customImages,
  name: "listCustomImages",
  description: "The images that an organization has made for its hosted runners.",
  path: (_, context) => `${hostedPath(context)}/images/custom`,
  paged: { key: "images" },
  result: z.array(customImage),
});

export const getCustomImage = defineDataSource({
  ...customImages,
  name: "getCustomImage",
  description: "A custom image for hosted runners.",
  args: { imageId },
  path: imagePath,
  result: customImage,
});

export const listCustomImageVersions = defineDataSource({
  ...customImages,
  name: "listCustomImageVersions",
  description: "The versions of a custom image.",
  args: { imageId },
  path: (args, context) => `${imagePath(args, context)}/versions`,
  paged: { key: "image_versions" },
  result: z.array(customVersion),
});

export const getCustomImageVersion = defineDataSource({
  ...customImages,
  name: "getCustomImageVersion",
  description: "One version of a custom image.",
  args: { imageId, version },
  path: versionPath,
  result: customVersion,
});
