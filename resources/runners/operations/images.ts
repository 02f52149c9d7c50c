import { customImages, imageId, imagePath, version, versionPath } from "../data/arguments";
import { defineOperation } from "../../../provider/call";

const deletes = { ...customImages, destructive: true, method: "DELETE" } as const;

export const deleteCustomImage = defineOperation({
  ...deletes,
  name: "deleteCustomImage",
  description: "Deletes a custom image for hosted runners, with all its versions.",
  args: { imageId },
  path: imagePath,
});

export const deleteCustomImageVersion = defineOperation({
  ...deletes,
  name: "deleteCustomImageVersion",
  description: "Deletes one version of a custom image.",
  args: { imageId, version },
  path: versionPath,
});
