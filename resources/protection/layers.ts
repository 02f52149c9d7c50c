// Finds the classic rule and the rulesets that govern a repository's default branch.
import { z } from "zod";
import { CharterError } from "../../api/errors";
import { path } from "../../api/path";
import { hasUnknown, isRecord, UNKNOWN } from "../../provider/compare";
import type { Props } from "../../provider/fields";
import { describePlan, planOf } from "../../provider/plans";
import { obstacleIn } from "../../provider/refusal";
import { replyOf, type Repository } from "../../provider/repositories";
import { NOT_YET, type OrgView, type ViewedObject, type ViewedRepository } from "../../provider/view";
import { isChanged } from "../../provider/view/planned-values";
import { fnmatch } from "../fnmatch";
import { textsOf, type Value } from "../properties/definitions";
import { orgProperty } from "../properties/org-property";
import { repoProperties } from "../properties/repo-properties";
import { applicableRulesets, type RulesetSubject } from "../rulesets/applicable";
import { repoInputs, type Ruleset } from "../rulesets/inputs";
import { hasEnterpriseRulesets } from "../rulesets/replies";
import { orgRuleset, repoRuleset } from "../rulesets/rulesets";
import { fromApi } from "../rulesets/translate";
import { branchProtection } from "./branch-protection";
import { isWildcard, type Inputs } from "./inputs";
import { classicLayer, rulesetLayer, type Layer } from "./safeguards";

export interface Layers {
  layers: Layer[];
  /** Why there may be more. */
  doubts: string[];
}

/** For a new repository that declares none, GitHub's own default is assumed. */
export const defaultBranchOf = ({ defaultBranch }: ViewedRepository): string => defaultBranch ?? "main";

/** Entries of lists do not count: an App or a team that is not known yet changes no safeguard. */
function hasUnknownSetting(value: unknown): boolean {
  return value === UNKNOWN || (isRecord(value) && Object.values(value).some(hasUnknownSetting));
}

function requireKnown(isUnknown: boolean, what: string): void {
  if (isUnknown) throw new CharterError(`${what} ${NOT_YET}`);
}

/** Of the rules that match, the one with the branch's exact name applies, or else the oldest. */
async function classicLayers(view: OrgView, repository: ViewedRepository): Promise<Layer[]> {
  const branch = defaultBranchOf(repository);
  const age = ({ observed }: ViewedObject): number => Number(observed?.id ?? Number.MAX_SAFE_INTEGER) || 0;
  const rules = (await view.objects(branchProtection, repository)).sort((a, b) => age(a) - age(b));
  requireKnown(hasUnknown(rules.map(({ fields }) => fields.pattern)), "The pattern of a classic rule");
  const matches = ({ fields: { pattern } }: ViewedObject): boolean =>
    isWildcard(String(pattern)) && fnmatch(String(pattern), branch);
  const rule = rules.find(({ fields }) => fields.pattern === branch) ?? rules.find(matches);
  if (!rule) return [];
  requireKnown(hasUnknownSetting(rule.declared?.inputs && withoutAddress(rule.declared.inputs)), "A classic rule");
  // A list with an actor that is hidden reads as unknown, and no safeguard depends on who is in it.
  const shown = Object.entries(rule.fields).map(([name, value]) => [
    name,
    value === UNKNOWN ? rule.observed?.values[name] : value,
  ]);
  return [classicLayer(Object.fromEntries(shown) as Partial<Inputs>)];
}

function withoutAddress({ repository, org, ...settings }: Props): Props {
  return settings;
}

/** With the defaults that the repository inherits. */
async function propertiesOf(view: OrgView, repository: ViewedRepository): Promise<RulesetSubject["properties"]> {
  const [definitions, own] = await Promise.all([
    view.once("definitions of properties", () => view.objects(orgProperty)),
    view.entries(repoProperties, repository),
  ]);
  const atCreation = repository.live ? {} : (repository.declared?.inputs?.customProperties ?? {});
  const given = [
    ...definitions.map(({ fields }) => [fields.name, fields.required === false ? undefined : fields.defaultValue]),
    ...Object.entries(atCreation),
    ...own.map(({ name, value }) => [name, value]),
  ];
  requireKnown(hasUnknown([atCreation, given]), "A custom property");
  return Object.fromEntries(given.map(([name, value]) => [String(name).toLowerCase(), textsOf(value as Value)]));
}

const systemProperties = z.object({ fork: z.boolean().optional(), language: z.string().nullish() });

interface Candidate extends Ruleset {
  /** The repositories that `conditions.repositories` names, whatever they are called after the plan. */
  members?: Set<ViewedRepository | undefined>;
}

async function candidatesIn(view: OrgView, objects: ViewedObject[]): Promise<Candidate[]> {
  const rulesets = objects.map(
    ({ fields, observed }) => ({ ...(!observed && { bypassActors: [] }), ...fields }) as Ruleset,
  );
  const active = rulesets.filter(
    ({ target, enforcement }) =>
      [target, enforcement].includes(UNKNOWN as never) || (target === "branch" && enforcement === "active"),
  );
  const isUnknown = ({ target, enforcement, conditions, rules }: Ruleset): boolean =>
    hasUnknown([target, enforcement, conditions]) || hasUnknownSetting(rules);
  requireKnown(active.some(isUnknown), "A ruleset");
  return Promise.all(
    active.map(async ({ conditions: { repositories, ...conditions } = {}, ...ruleset }) => {
      if (!repositories) return { ...ruleset, conditions };
      const index = await view.repositories();
      return {
        ...ruleset,
        conditions,
        members: new Set(await Promise.all(repositories.map((ref) => index.find(ref)))),
      };
    }),
  );
}

async function layersAmong(view: OrgView, candidates: Candidate[], repository: ViewedRepository): Promise<Layer[]> {
  const { name, visibility, live, declared } = repository;
  const defaultBranch = defaultBranchOf(repository);
  const needsProperties = candidates.some(({ conditions }) => {
    const { include = [], exclude = [] } = conditions?.repositoryProperty ?? {};
    return [...include, ...exclude].some(({ source }) => source !== "system");
  });
  const subject = {
    name,
    visibility,
    defaultBranch,
    ...(live ? systemProperties.parse(replyOf(live)) : { fork: declared?.inputs?.fork !== undefined }),
    properties: needsProperties ? await propertiesOf(view, repository) : undefined,
  };
  const isSelective = candidates.some(({ members }) => members);
  const indexed = isSelective ? await (await view.repositories()).find(live?.id ?? name) : repository;
  const chosen = candidates.filter(({ members }) => members?.has(indexed) ?? true);
  return applicableRulesets(chosen, subject, `refs/heads/${defaultBranch}`).map(rulesetLayer);
}

/** Those of the organization's own rulesets. One reading of them serves all repositories. */
export async function orgLayers(view: OrgView, repository: ViewedRepository): Promise<Layer[]> {
  const candidates = await view.once("branch rulesets", async () => candidatesIn(view, await view.objects(orgRuleset)));
  return layersAmong(view, candidates, repository);
}

const branchRuleReply = z.looseObject({
  type: z.string(),
  parameters: z.record(z.string(), z.unknown()).nullish(),
  ruleset_source_type: z.string().optional(),
  ruleset_id: z.number().optional(),
});

/** Anyone may ask which rules govern a branch, at a request for each. The reply does not say who may bypass them. */
async function reportedLayers(
  view: OrgView,
  repository: ViewedRepository,
  live: Repository,
  told: string[],
): Promise<Layer[]> {
  const address = live.path + path`/rules/branches/${defaultBranchOf(repository)}`;
  const listed = await view.attempt(repoRuleset.access({}), live, ({ api }) => api.list(address, branchRuleReply));
  const rules = listed.filter(({ ruleset_source_type: source = "" }) => !told.includes(source));
  return rules.map((rule) =>
    rulesetLayer(fromApi(repoInputs, { id: 0, name: "", enforcement: "active", rules: [rule] })),
  );
}

/** Only an owner can list the organization's rulesets, and nobody there can read those of its enterprise. */
async function inheritedLayers(view: OrgView, repository: ViewedRepository, doubts: string[]): Promise<Layer[]> {
  const { live } = repository;
  let own: Layer[];
  try {
    own = await orgLayers(view, repository);
  } catch (error) {
    // What the server reports of a branch is the present, which says nothing of a plan that may change it.
    const mayChange = [
      ...view.planned(orgRuleset),
      ...view.planned(orgProperty),
      ...view.planned(repoProperties, repository),
    ].some(isChanged);
    const isSame = live?.name === repository.name && live.visibility === repository.visibility;
    if (!(error instanceof CharterError) || !isSame || mayChange) throw error;
    return reportedLayers(view, repository, live, ["Repository"]);
  }
  if (!(await view.once("rulesets of the enterprise", () => hasEnterpriseRulesets(view.context())))) return own;
  if (live) return [...own, ...(await reportedLayers(view, repository, live, ["Repository", "Organization"]))];
  doubts.push(`Which rulesets of the enterprise govern a new repository ${NOT_YET}`);
  return own;
}

/** It throws only if the repository can have no protection at all. Whatever cannot be read becomes a doubt. */
export async function layersOf(view: OrgView, repository: ViewedRepository): Promise<Layers> {
  const doubts: string[] = [];
  if (hasUnknown([repository.name, repository.visibility, repository.defaultBranch]))
    return { layers: [], doubts: [`The repository's name, visibility or default branch ${NOT_YET}`] };
  if (repository.visibility !== "public" && (await planOf(view.context().api, view.org)) === "free")
    throw new CharterError(`In a private repository, this needs ${describePlan("team")}.`, { refusal: "unavailable" });
  const ownRulesets = async (): Promise<Layer[]> =>
    layersAmong(view, await candidatesIn(view, await view.objects(repoRuleset, repository)), repository);
  const reads = [classicLayers(view, repository), ownRulesets(), inheritedLayers(view, repository, doubts)];
  const layers = (await Promise.allSettled(reads)).flatMap((read) => {
    if (read.status === "fulfilled") return read.value;
    if (!(read.reason instanceof CharterError) || obstacleIn(read.reason)) throw read.reason;
    doubts.push(read.reason.message);
    return [];
  });
  const obstacle = layers.length === 0 ? view.obstacleTo(branchProtection, repository) : undefined;
  if (obstacle) throw obstacle;
  return { layers, doubts };
}
