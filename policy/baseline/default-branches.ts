import * as pulumi from "@pulumi/pulumi";
import { isRecord } from "../../provider/compare";
import { Context } from "../../provider/context";
import type { Props } from "../../provider/fields";
import { describePlan, includesPlan, planOf } from "../../provider/plans";
import { programSession } from "../../provider/program/session";
import { explainRefusal, obstacleIn } from "../../provider/refusal";
import { applicableRulesets } from "../../resources/rulesets/applicable";
import { ownSummaries } from "../../resources/rulesets/replies";
import { orgRuleset } from "../../resources/rulesets/rulesets";
import { OrgRuleset, RepoRuleset } from "../../sdk/resources";
import type { DefaultBranches } from "./presets";

export interface Place {
  /** The name of the part's resource. */
  name: string;
  parent: pulumi.Resource;
  /** The organization to ask. Absent where there are no plans, or no server to ask. */
  owner: string | undefined;
  common: { org?: pulumi.Input<string>; connection?: string; adopt?: pulumi.Input<boolean> };
}

const refName = { include: ["~DEFAULT_BRANCH"], exclude: [] };

export function isPlainObject(value: unknown): value is Props {
  return isRecord(value) && !(value instanceof Promise) && !pulumi.Output.isInstance(value);
}

/** Key by key at any depth, so that one rule or parameter can be given alone. `null` takes a key out. */
function merged(preset: unknown, given: unknown): unknown {
  if (!isPlainObject(preset) || !isPlainObject(given)) return given === undefined ? preset : (given ?? undefined);
  return Object.fromEntries(Object.keys({ ...preset, ...given }).map((key) => [key, merged(preset[key], given[key])]));
}

/** Only an owner is told the plan, so for others the server's answer to a read decides. */
async function hasOrgRulesets(context: Context): Promise<boolean> {
  const { api, org } = context;
  const plan = await planOf(api, org);
  if (plan) return includesPlan(plan, "team");
  try {
    await ownSummaries(context, "org");
    return true;
  } catch (error) {
    const explained = await explainRefusal(error, { api, org, access: orgRuleset.access({}) });
    if (obstacleIn(explained)) return false;
    throw explained;
  }
}

/** Declares one ruleset of the organization, or else one in each repository that can have it. Returns what is left out. */
export async function protectDefaultBranches(preset: DefaultBranches, given: Props, place: Place): Promise<string[]> {
  const { name, parent, owner, common } = place;
  const { exceptRepositories: exclude = [], ...own } = merged(preset, given) as DefaultBranches;
  const inputs = { ...common, ...own, name: own.name ?? "Default branches" };
  const conditions = { refName, repositoryName: { include: ["~ALL"], exclude } };
  const context =
    owner === undefined ? undefined : new Context(programSession(), { connection: common.connection, org: owner });
  if (!context || (await hasOrgRulesets(context))) {
    new OrgRuleset(name, { ...inputs, conditions }, { parent });
    return [];
  }

  const meant = (await context.repositories.all()).filter(
    (repository) => !repository.archived && applicableRulesets([{ conditions }], repository).length > 0,
  );
  const open = meant.filter(({ visibility }) => visibility === "public");
  // Named by id, so that a repository's new name does not replace its ruleset.
  for (const { id, name: repository } of open) {
    new RepoRuleset(`${name}-${id}`, { ...inputs, repository, conditions: { refName } }, { parent });
  }
  const count = meant.length - open.length;
  const closed = `${count} private ${count === 1 ? "repository" : "repositories"}`;
  return count > 0 ? [`defaultBranches in ${closed} (it needs ${describePlan("team")})`] : [];
}
