import type { Context } from "../../provider/context";
import { replyOf, type Repository } from "../../provider/repositories";
import { fnmatch } from "../fnmatch";
import { governsRefs, orgInputs, repoInputs, type Ruleset } from "./inputs";
import { readRulesets, type Level } from "./replies";
import { fromApi } from "./translate";

/** A repository as it is, or as a plan would leave it. A condition on something that is left out does not match. */
export interface RulesetSubject {
  name: string;
  id?: number;
  /** Its custom properties, with the defaults that it inherits. */
  properties?: Readonly<Record<string, string | readonly string[] | null | undefined>>;
  visibility?: string;
  fork?: boolean;
  language?: string | null;
  /** What `~DEFAULT_BRANCH` stands for. */
  defaultBranch?: string;
}

export function subjectOf(repository: Repository, properties: RulesetSubject["properties"]): RulesetSubject {
  const { fork, language } = replyOf(repository);
  return { ...repository, properties, fork: fork === true, language: typeof language === "string" ? language : null };
}

type Scoped = Partial<Pick<Ruleset, "target" | "enforcement" | "conditions">>;

/** The organization's own rulesets, or those of the context's repository. Other objects are given by their ids. */
export async function liveRulesets(context: Context, level: Level): Promise<(Ruleset & { id: number })[]> {
  const shape = level === "org" ? orgInputs : repoInputs;
  return (await readRulesets(context, level)).map((reply) => ({ ...fromApi(shape, reply), id: reply.id }));
}

/**
 * The active rulesets that apply to a repository, out of live or declared ones. With a `ref`, such as `refs/heads/main`,
 * only those that govern that branch or tag. A ruleset with no condition on repositories is taken for this one's own.
 */
export function applicableRulesets<Given extends Scoped>(
  rulesets: readonly Given[],
  repository: RulesetSubject,
  ref?: string,
): Given[] {
  return rulesets.filter(({ target = "branch", enforcement = "active", conditions = {} }) => {
    if (enforcement !== "active" || !reachesRepository({ target, conditions }, repository)) return false;
    if (ref === undefined) return true;
    const isOfTarget = governsRefs(target) && ref.startsWith(target === "tag" ? "refs/tags/" : "refs/heads/");
    const isDefault = repository.defaultBranch !== undefined && ref === `refs/heads/${repository.defaultBranch}`;
    const matches = (pattern: string): boolean => (pattern === "~DEFAULT_BRANCH" ? isDefault : fnmatch(pattern, ref));
    return isOfTarget && selects(conditions.refName, matches);
  });
}

function selects(
  { include = [], exclude = [] }: { include?: string[]; exclude?: string[] } = {},
  matches: (pattern: string) => boolean,
): boolean {
  const fits = (pattern: string): boolean => pattern === "~ALL" || matches(pattern);
  return include.some(fits) && !exclude.some(fits);
}

function reachesRepository({ target, conditions = {} }: Scoped, repository: RulesetSubject): boolean {
  if (target === "push" && repository.visibility === "public") return false;
  const { repositoryName, repositories, repositoryProperty } = conditions;
  const name = repository.name.toLowerCase();
  if (repositoryName) return selects(repositoryName, (pattern) => fnmatch(pattern.toLowerCase(), name));
  if (repositories) {
    return repositories.some((ref) =>
      typeof ref === "number" ? ref === repository.id : ref.toLowerCase().split("/").at(-1) === name,
    );
  }
  const { include = [], exclude = [] } = repositoryProperty ?? {};
  const has = (condition: (typeof include)[number]): boolean => {
    const wanted = new Set(condition.propertyValues.map((value) => value.toLowerCase()));
    return valuesOf(repository, condition.name, condition.source).some((value) => wanted.has(value.toLowerCase()));
  };
  return include.every(has) && !exclude.some(has);
}

function valuesOf(
  { properties = {}, visibility, fork, language }: RulesetSubject,
  name: string,
  source: string,
): string[] {
  const held = source === "system" ? { visibility, fork: fork?.toString(), language } : properties;
  return Object.entries(held).flatMap(([key, value]) =>
    key.toLowerCase() === name.toLowerCase() ? (value ?? []) : [],
  );
}
