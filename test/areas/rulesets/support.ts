import { select } from "../../../gitops/export/select";
import { takeInventory } from "../../../provider/inventory";
import { areas } from "../../../resources";
import type { Sandbox } from "../../../sandbox";
import { scan } from "../../drift/support";
import { repositoriesOf } from "../../support/clone";
import { outside, sessionOn } from "../../support/sandbox";
import type { Program, Props, ResourceOptions, Stack } from "../../support/stack";
import { liveRuleset } from "./live";

export const ON_DEFAULT = { refName: { include: ["~DEFAULT_BRANCH"] } };
export const EVERYWHERE = { ...ON_DEFAULT, repositoryName: { include: ["~ALL"] } };

export const repoGuard = (inputs: Props = {}, options?: ResourceOptions): Program => ({
  it: ["RepoRuleset", { repository: "web", name: "guard", conditions: ON_DEFAULT, ...inputs }, options],
});

export const orgGuard = (inputs: Props = {}): Program => ({
  it: ["OrgRuleset", { name: "guard", conditions: EVERYWHERE, ...inputs }],
});

/** Changes a ruleset as someone would in its settings. */
export async function editByHand(sandbox: Sandbox, path: string, edit: (live: Props) => void) {
  const live = await liveRuleset(sandbox, path);
  edit(live);
  const { name, enforcement, conditions, bypass_actors, rules } = live;
  await outside(sandbox, "PUT", `${path}/${live.id}`, {
    name,
    enforcement,
    conditions: conditions ?? undefined,
    bypass_actors,
    rules,
  });
}

/** What `charter export` would declare, as a program that adopts. */
export async function exported(sandbox: Sandbox) {
  const scope = { org: "acme", kinds: areas.rulesets!, repositories: await repositoriesOf(sandbox) };
  const { items, unreadable } = await takeInventory(sessionOn(sandbox), scope, { detailed: true });
  const { adoptions, leftOut } = select(items);
  const entries = adoptions.map(({ item, inputs }) => [
    item.label,
    [item.kind.name, { ...inputs, repository: item.inputs.repository, adopt: true }],
  ]);
  return {
    program: Object.fromEntries(entries) as Program,
    gaps: [...unreadable, ...leftOut].map(({ reason }) => reason),
  };
}

/** The paths that `charter drift` reports. */
export async function driftedPaths(stack: Stack) {
  const { findings } = await scan(stack);
  return findings.flatMap(({ changes = [] }) =>
    changes.flatMap(({ field, paths }) => paths?.map(({ path }) => path) ?? field),
  );
}
