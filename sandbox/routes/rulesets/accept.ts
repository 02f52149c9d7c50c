// What the server refuses in a ruleset, and what it makes of the rest.
import { createHash } from "node:crypto";
import { type Context, Refusal, defineSwitch, findUser, repositoryById } from "../../kit";
import { appOf, apps, installationsIn } from "../../model/apps";
import { findRepoRole } from "../../model/roles";
import { teamById } from "../../model/teams";
import { RULE_TYPES, pullRequest, statusChecks, workflows } from "./rule-types";
import { type Actor, type Rule, type Ruleset, rulesets } from "./store";

const duplicateNames = defineSwitch("rulesetNamesMayRepeat", "A second ruleset can have the name of another.");
const keepsUpdateParameter = defineSwitch(
  "rulesetKeepsUpdateParameter",
  "The rule `update` keeps its parameter outside forks too.",
);
const ownersHaveId = defineSwitch(
  "rulesetOwnersHaveId",
  "The bypass actor `OrganizationAdmin` is shown with the id 1.",
);

/** The ids of the roles that can push. */
export const ROLE_IDS = { maintain: 2, write: 4, admin: 5 };

/** Here `errors` holds plain sentences. */
const rejected = (why: string): Refusal => new Refusal(422, "Validation Failed", [why]);

/** `before` is what it replaces. Ids that this holds are not questioned, as a copy may lack what they stand for. */
export function accept(ctx: Context, ruleset: Ruleset, others: Ruleset[], before?: Ruleset): Ruleset {
  const { name, target, enforcement } = ruleset;
  const { repo } = ctx.parents;
  if (!ctx.isOn(duplicateNames) && name !== before?.name && others.some((other) => other.name === name)) {
    throw rejected("Name must be unique");
  }
  if (enforcement === "evaluate" && ctx.settings.plan !== "enterprise") {
    throw rejected("Enforcement evaluate option is not supported on this plan");
  }
  if (target === "repository" && (repo || ctx.settings.plan !== "enterprise")) throw rejected("Invalid target");
  if (target === "push" && repo?.visibility === "public") throw rejected("Source public repos cannot have push rules");
  if (ctx.settings.edition === "server") refuseWhatOnlyTheCloudHas(ruleset);
  checkConditions(ctx, ruleset, before);
  if (new Set(ruleset.rules.map(({ type }) => type)).size < ruleset.rules.length)
    throw rejected("Rules must be unique");
  const accepted = {
    ...ruleset,
    bypass_actors: ruleset.bypass_actors?.map((each) => acceptActor(ctx, each, target, before)),
    rules: ruleset.rules.map((each) => acceptRule(ctx, each, target, before)),
  };
  return shuffled(accepted, String(ctx.state(rulesets).history[ruleset.id]?.length)) as Ruleset;
}

const CLOUD_ONLY = [
  "repository",
  "User",
  "EnterpriseRole",
  "exempt",
  "code_quality",
  "code_coverage",
  "license_compliance_scanning",
];

function refuseWhatOnlyTheCloudHas({ target, bypass_actors = [], rules }: Ruleset): void {
  const values = [
    target,
    ...bypass_actors.flatMap((each) => [each.actor_type, each.bypass_mode]),
    ...rules.map(({ type }) => type),
  ];
  const unknown = values.find((value) => CLOUD_ONLY.includes(value));
  if (unknown) throw rejected(`${unknown} is not a possible value`);
}

function checkConditions(ctx: Context, { target, conditions }: Ruleset, before?: Ruleset): void {
  const { ref_name, repository_name, repository_id, repository_property } = conditions ?? {};
  const selectors = [repository_name, repository_id, repository_property].filter(Boolean).length;
  if (selectors !== (ctx.parents.repo ? 0 : 1)) throw rejected("Invalid conditions for the repositories");
  const prefix = { branch: "refs/heads/", tag: "refs/tags/" }[target];
  if (ref_name ? !prefix : prefix && !ctx.parents.repo) throw rejected("Invalid condition 'ref_name'");
  const odd = [...(ref_name?.include ?? []), ...(ref_name?.exclude ?? [])].find(
    (each) => !["~ALL", "~DEFAULT_BRANCH"].includes(each) && !each.startsWith(prefix ?? ""),
  );
  if (odd !== undefined) throw rejected(`Invalid target patterns: '${odd}'`);
  const held = new Set(before?.conditions?.repository_id?.repository_ids);
  if (repository_id?.repository_ids.some((id) => !held.has(id) && !ctx.orgRepository(id))) {
    throw rejected("Invalid parameter repository_ids: a repository does not belong to this organization");
  }
}

const isOwnTeam = (ctx: Context, id: number): boolean => teamById(ctx, id)?.orgId === ctx.org.id;
const isInstalled = (ctx: Context, id: number): boolean =>
  installationsIn(ctx, ctx.org.id).some((each) => appOf(each).id === id);

const ACTOR_CHECKS: Partial<Record<string, (ctx: Context, id: number) => boolean>> = {
  Team: (ctx, id) => isOwnTeam(ctx, id) && teamById(ctx, id)?.privacy !== "secret",
  Integration: isInstalled,
  RepositoryRole: (ctx, id) => Object.values(ROLE_IDS).includes(id) || findRepoRole(ctx, ctx.org.id, id) !== undefined,
  User: (ctx, id) => findUser(ctx, id) !== undefined,
  EnterpriseRole: (_, id) => id > 0,
};

function acceptActor(ctx: Context, actor: Actor, target: string, before?: Ruleset): Actor {
  const { actor_id: id, actor_type: type, bypass_mode: mode } = actor;
  if (!["always", "pull_request", "exempt"].includes(mode)) throw rejected("Invalid bypass mode");
  if (mode === "pull_request" && (target !== "branch" || type === "DeployKey")) {
    throw rejected("Bypass mode must not be 'PULL_REQUEST' here");
  }
  if (type === "OrganizationAdmin" && ctx.org.isPersonal) throw rejected("Actor must be part of an organization");
  if (["OrganizationAdmin", "EnterpriseOwner", "DeployKey"].includes(type)) {
    return { ...actor, actor_id: type === "OrganizationAdmin" && ctx.isOn(ownersHaveId) ? 1 : null };
  }
  const isHeld = before?.bypass_actors?.some((each) => each.actor_type === type && each.actor_id === id) ?? false;
  if (isHeld || ctx.state(rulesets).newerTypes.includes(type) || ACTOR_CHECKS[type]?.(ctx, id ?? -1)) return actor;
  throw rejected(`Actor ${type} must be part of the ruleset source or owner organization`);
}

function acceptRule(ctx: Context, rule: Rule, target: string, before?: Ruleset): Rule {
  const { type } = rule;
  const known = RULE_TYPES.get(type);
  const old = before?.rules.find((each) => each.type === type);
  const invalid = (why: string): Refusal => rejected(`Invalid rule '${type}': ${why}`);
  if (ctx.state(rulesets).newerTypes.includes(type) || (old && !known)) return rule;
  if (!known?.targets.includes(target) || (known.repositoriesOnly && !ctx.parents.repo)) throw invalid("");
  if (known.needsEnterprise && ctx.settings.plan !== "enterprise") throw invalid("");
  if (!known.parameters) return rule;
  const { data: parameters, error } = known.parameters.safeParse(rule.parameters ?? {});
  if (!parameters) throw invalid(`Invalid parameter ${error.issues[0]?.path.join(".") ?? ""}`);
  const held = new Set(old ? unknownIdsIn(ctx, old) : []);
  if (unknownIdsIn(ctx, { type, parameters }).some((id) => !held.has(id))) throw invalid("An id is unknown here");
  const losesParameter = type === "update" && !ctx.parents.repo?.parentId && !ctx.isOn(keepsUpdateParameter);
  return losesParameter ? { type } : { ...rule, parameters };
}

function unknownIdsIn(ctx: Context, { type, parameters }: Rule): number[] {
  if (type === "required_status_checks") {
    const ids = statusChecks.parse(parameters).required_status_checks.flatMap((each) => each.integration_id ?? []);
    return ids.filter((id) => !isInstalled(ctx, id) && !ctx.state(apps).published.some((app) => app.id === id));
  }
  if (type === "workflows") {
    const ids = workflows.parse(parameters).workflows.map(({ repository_id }) => repository_id);
    return ids.filter((id) => repositoryById(ctx, id)?.orgId !== ctx.org.id);
  }
  if (type !== "pull_request") return [];
  const { required_reviewers, dismissal_restriction } = pullRequest.parse(parameters);
  const isUnknown = ({ id, type: sort }: { id: number; type: string }): boolean =>
    sort === "IntegrationInstallation"
      ? !installationsIn(ctx, ctx.org.id).some((each) => each.id === id)
      : sort === "Team" && !isOwnTeam(ctx, id);
  const people = [...required_reviewers.map(({ reviewer }) => reviewer), ...dismissal_restriction.allowed_actors];
  return people.filter(isUnknown).map(({ id }) => id);
}

/** Each version has every list in an order of its own, but for the one whose order has a meaning. */
function shuffled(value: unknown, salt: string, key = ""): unknown {
  if (typeof value !== "object" || value === null || key === "file_patterns") return value;
  if (!Array.isArray(value)) {
    return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, shuffled(inner, salt, name)]));
  }
  const rank = (entry: unknown): number =>
    createHash("sha1")
      .update(salt + JSON.stringify(entry))
      .digest()
      .readUInt32BE();
  const ranked = value.map((entry) => ({ entry: shuffled(entry, salt), rank: rank(entry) }));
  return ranked.sort((a, b) => a.rank - b.rank).map(({ entry }) => entry);
}
