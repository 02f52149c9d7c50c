// Between the API's form of a ruleset and that of the inputs, with ids on both sides. What we do not know passes as it is.
import type { z } from "zod";
import { camelCase, snakeCase } from "../../api/text";
import type { Props } from "../../provider/fields";
import { overlay } from "../../provider/live-values";
import { childAt, childrenOf, isRecord, treeOf, type SchemaNode } from "../../provider/schema";
import type { BypassActor } from "./actors";
import { orgConditions, type Conditions } from "./conditions";
import { governsRefs, type InputShape, type Ruleset } from "./inputs";
import type { Reply, RuleReply } from "./replies";
import { REQUIRED_PARAMETERS, type Rules } from "./rules";

const API_NAMES: Partial<Record<string, string>> = { app: "integration_id", repository: "repository_id" };
const apiName = (key: string): string => API_NAMES[key] ?? snakeCase(key);

/** Renames the keys that the schema knows, down to any union. The server gives `null` or `""` for one that is unset. */
function respell(node: SchemaNode, value: unknown, to: "api" | "inputs"): unknown {
  if (node.type === "list" && Array.isArray(value)) return value.map((each) => respell(node.entry, each, to));
  if (node.type !== "object" || !isRecord(value)) return value;
  const known = new Map([...node.keys].map(([key, child]) => [to === "api" ? key : apiName(key), { key, child }]));
  const entries = Object.entries(value).flatMap(([given, inner]): [string, unknown][] => {
    const { key, child } = known.get(given) ?? {};
    if (!key || !child) return [[given, inner]];
    return (inner ?? "") === "" ? [] : [[to === "api" ? apiName(key) : key, respell(child, inner, to)]];
  });
  return Object.fromEntries(entries);
}

/** How a list of actors tells their types and ids. */
interface ActorFormat {
  typeKey: string;
  idKey: string;
  /** The API's type for each key of the inputs. */
  types: Record<string, string>;
}

const BYPASSING: ActorFormat = {
  typeKey: "actor_type",
  idKey: "actor_id",
  types: {
    team: "Team",
    app: "Integration",
    role: "RepositoryRole",
    user: "User",
    orgAdmins: "OrganizationAdmin",
    deployKeys: "DeployKey",
    enterpriseOwners: "EnterpriseOwner",
    enterpriseRole: "EnterpriseRole",
  },
};
const DISMISSING: ActorFormat = {
  typeKey: "type",
  idKey: "id",
  types: { team: "Team", app: "IntegrationInstallation", role: "RepositoryRole", user: "User" },
};

/** The server ignores the id of these. Older ones require 1 for the owners, and reply with it. */
const FIXED_IDS: Partial<Record<string, number | null>> = { orgAdmins: 1, deployKeys: null, enterpriseOwners: null };

function actorFromApi({ typeKey, idKey, types }: ActorFormat, actor: Props): Props {
  const { [typeKey]: type, [idKey]: id, bypass_mode: mode, ...rest } = actor;
  const key = Object.keys(types).find((each) => types[each] === type);
  if (key === undefined) return actor;
  return { ...rest, [key]: key in FIXED_IDS ? true : id, ...(mode != null && { mode }) };
}

function actorToApi({ typeKey, idKey, types }: ActorFormat, actor: Props): Props {
  const key = typeKey in actor ? undefined : Object.keys(types).find((each) => each in actor);
  if (key === undefined) return actor;
  const { [key]: id, mode, ...rest } = actor;
  const ids = { [idKey]: key in FIXED_IDS ? FIXED_IDS[key] : id, [typeKey]: types[key] };
  return { ...rest, ...ids, ...(mode !== undefined && { bypass_mode: mode }) };
}

function reviewerFromApi(entry: Props): Props {
  const { reviewer, file_patterns, minimum_approvals, ...rest } = entry;
  if (!isRecord(reviewer) || reviewer.type !== "Team") return entry;
  return { ...rest, team: Number(reviewer.id), filePatterns: file_patterns, minimumApprovals: minimum_approvals };
}

function reviewerToApi(entry: Props): Props {
  if ("reviewer" in entry) return entry;
  const { team, filePatterns, minimumApprovals, ...rest } = entry;
  const reviewer = { id: team, type: "Team" };
  return { ...rest, reviewer, file_patterns: filePatterns, minimum_approvals: minimumApprovals };
}

/** Translates the entries of the two lists of people in the rule `pullRequest`. */
function withPeople(parameters: Props, to: "api" | "inputs"): Props {
  const { requiredReviewers: reviewers, dismissalRestriction: restriction } = parameters;
  const [reviewer, actor] = to === "api" ? [reviewerToApi, actorToApi] : [reviewerFromApi, actorFromApi];
  const translated = { ...parameters };
  if (Array.isArray(reviewers)) translated.requiredReviewers = (reviewers as Props[]).map(reviewer);
  if (isRecord(restriction) && Array.isArray(restriction.allowedActors)) {
    const allowedActors = (restriction.allowedActors as Props[]).map((each) => actor(DISMISSING, each));
    translated.dismissalRestriction = { ...restriction, allowedActors };
  }
  return translated;
}

/** Nothing for a type of rule that we do not know. `parameters` is absent for one that has none. */
function ruleOfType(rules: z.ZodType, type: string): { name: string; parameters?: SchemaNode } | undefined {
  const name = camelCase(type);
  const node = snakeCase(name) === type ? childAt(treeOf(rules), name) : undefined;
  return node && { name, parameters: childrenOf(node).find((option) => option.type === "object") };
}

function rulesFromApi(schema: z.ZodType, listed: RuleReply[]): Rules {
  const entries = listed.flatMap(({ type, parameters: given }): [string, unknown][] => {
    const { name, parameters } = ruleOfType(schema, type) ?? {};
    if (name === undefined) return [];
    if (!parameters || (name === "update" && given?.update_allows_fetch_and_merge !== true)) return [[name, true]];
    const value = respell(parameters, given ?? {}, "inputs") as Props;
    return [[name, name === "pullRequest" ? withPeople(value, "inputs") : value]];
  });
  return Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** A write replaces all rules, so it carries the live ones that we do not know. */
export function rulesToApi({ rules: schema }: InputShape, declared: Rules, live: RuleReply[]): RuleReply[] {
  const merged = overlay(schema, declared, rulesFromApi(schema, live));
  const written = Object.entries<unknown>(merged).flatMap(([name, value]): RuleReply[] => {
    const type = snakeCase(name);
    const [before, parameters] = [live.find((each) => each.type === type), ruleOfType(schema, type)?.parameters];
    if (!value) return [];
    if (!parameters) return [before ?? { type }];
    if (name === "update") {
      const update_allows_fetch_and_merge = isRecord(value) && value.updateAllowsFetchAndMerge;
      return [{ ...before, type, parameters: { ...before?.parameters, update_allows_fetch_and_merge } }];
    }
    const whole = { ...REQUIRED_PARAMETERS[name], ...(value as Props) };
    const given = name === "pullRequest" ? withPeople(whole, "api") : whole;
    return [{ ...before, type, parameters: respell(parameters, given, "api") as Props }];
  });
  return [...written, ...live.filter(({ type }) => !ruleOfType(schema, type))];
}

function conditionsFromApi({ conditions, target = "branch" }: Reply): Conditions {
  const { repository_id: byId, ref_name: refs, ...rest } = conditions ?? {};
  const given = {
    ...rest,
    ref_name: governsRefs(target) ? (refs ?? {}) : undefined,
    repositories: isRecord(byId) ? (byId.repository_ids ?? []) : undefined,
  };
  const known = respell(treeOf(orgConditions), given, "inputs") as Props;
  for (const name of ["refName", "repositoryName", "repositoryProperty"]) {
    if (isRecord(known[name])) known[name] = { include: [], exclude: [], ...known[name] };
  }
  return known;
}

export function conditionsToApi({ conditions: schema }: InputShape, declared: Conditions, live?: Reply): Props {
  const { repositories, ...rest } = overlay(schema, declared, live && conditionsFromApi(live));
  const byId = repositories && { repository_id: { repository_ids: [...new Set(repositories)] } };
  return { ...(respell(treeOf(orgConditions), rest, "api") as Props), ...byId };
}

function actorsFromApi(live: Reply | undefined): BypassActor[] | undefined {
  return live?.bypass_actors?.map((actor) => actorFromApi(BYPASSING, actor) as BypassActor);
}

export function actorsToApi({ bypassActors: schema }: InputShape, declared: BypassActor[], live?: Reply): Props[] {
  return overlay(schema, declared, actorsFromApi(live)).map((actor) => actorToApi(BYPASSING, actor));
}

/** `bypassActors` is absent if the credential is not told them. */
export function fromApi(shape: InputShape, reply: Reply): Ruleset {
  const conditions = conditionsFromApi(reply);
  return {
    name: reply.name,
    target: (reply.target ?? "branch") as Ruleset["target"],
    enforcement: reply.enforcement as Ruleset["enforcement"],
    conditions,
    bypassActors: actorsFromApi(reply),
    rules: rulesFromApi(shape.rules, reply.rules ?? []),
  };
}
