import { z } from "zod";
import { path } from "../../../api/path";
import { idArgument, type CallAccess, type CallContext, type CommonArgs, type Id } from "../../../provider/call";
import { field } from "../../../provider/fields";
import { HOSTED_ACCESS, RUNNER_ACCESS } from "../access";

export const runnerId = field(idArgument, "The self-hosted runner, from `listRunners`.");
export const runnerGroupId = field(idArgument, "The group, from `listRunnerGroups`.");
export const imageId = field(idArgument, "The image, from `listCustomImages`.");
export const version = field(
  z.string().regex(/^\d+\.\d+\.\d+$/, "must be a version, such as 1.0.0"),
  "The version, from `listCustomImageVersions`.",
);

/** What the calls about the self-hosted runners of an organization or a repository share. */
export const selfHosted = {
  scope: "either",
  access: ({ repository }: CommonArgs): CallAccess => RUNNER_ACCESS[repository === undefined ? "org" : "repository"],
} as const;

export const grouped = { scope: "org", access: RUNNER_ACCESS.org } as const;
export const hosted = { scope: "org", access: HOSTED_ACCESS } as const;
export const customImages = {
  scope: "org",
  access: { ...HOSTED_ACCESS, permissions: ["organization_runner_custom_images"] } as CallAccess,
} as const;

export const runnersPath = ({ root }: CallContext): string => `${root}/actions/runners`;
export const hostedPath = ({ root }: CallContext): string => `${root}/actions/hosted-runners`;

export function runnerPath(args: { runnerId: Id }, context: CallContext): string {
  return runnersPath(context) + path`/${args.runnerId}`;
}

export function groupPath(args: { runnerGroupId: Id }, { org }: CallContext): string {
  return path`/orgs/${org}/actions/runner-groups/${args.runnerGroupId}`;
}

export function imagePath(args: { imageId: Id }, context: CallContext): string {
  return hostedPath(context) + path`/images/custom/${args.imageId}`;
}

export function versionPath(args: { imageId: Id; version: string }, context: CallContext): string {
  return imagePath(args, context) + path`/versions/${args.version}`;
}
