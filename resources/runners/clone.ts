import { z } from "zod";
import { unless } from "../../api/errors";
import { listWhole } from "../../api/listing";
import { path } from "../../api/path";
import type { CloneRead } from "../../provider/clone";
import type { Context } from "../../provider/context";
import { hostedRunner } from "./hosted-runner";
import { orgRunnerLabels } from "./labels";
import { RUNNER_LISTING, Runners } from "./self-hosted";

const withId = z.object({ id: z.number() });

/** Some servers do not name a runner's group in the list of runners. Then each group is asked. */
async function readGroupMembers(context: Context): Promise<void> {
  const runners = await new Runners("org", context).collection.all();
  if (runners.every(({ runner_group_id }) => runner_group_id !== undefined)) return;
  const { api, org } = context;
  const groupsPath = path`/orgs/${org}/actions/runner-groups`;
  const groups = await api.list(groupsPath, withId, { key: "runner_groups" });
  await Promise.all(
    groups.map(({ id }) => listWhole(api, { path: `${groupsPath}/${id}/runners`, schema: withId, ...RUNNER_LISTING })),
  );
}

/** The images and machine sizes that a hosted runner can be made of. */
async function readCatalog({ api, org }: Context): Promise<void> {
  const hosted = path`/orgs/${org}/actions/hosted-runners`;
  const brand = await api.dialect();
  await Promise.all([
    api.pages(`${hosted}/images/${brand}-owned`, { key: "images" }),
    api.pages(`${hosted}/images/partner`, { key: "images" }),
    api.pages(`${hosted}/machine-sizes`, { key: "machine_specs" }),
    // These need a permission of their own, and those in use are known from their runners.
    unless([403, 404], api.pages(`${hosted}/images/custom`, { key: "images" })),
  ]);
}

export const cloneReads: CloneRead[] = [
  { kinds: [orgRunnerLabels], read: readGroupMembers },
  { kinds: [hostedRunner], read: readCatalog },
];
