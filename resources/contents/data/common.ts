import { z } from "zod";

export const revision = z
  .string()
  .max(255, "must be at most 255 characters long")
  .regex(/^(?!\.|.*(\.\.|\.$))[^\p{Cc} ?*[\\]+$/u, "must be one branch, tag or commit SHA");

/** A public repository needs no credential. */
export const readsContents = {
  scope: "repository" as const,
  access: { permissions: ["contents"], scope: "repo" },
  auth: "optional" as const,
};
