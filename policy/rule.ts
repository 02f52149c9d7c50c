import type { z } from "zod";
import type { Props } from "../provider/fields";
import type { KindName, ObjectKind, ObjectOf, RepositoryKind } from "./objects";

/** The most severe first. */
export const SEVERITIES = ["high", "medium", "low"] as const;
export type Severity = (typeof SEVERITIES)[number];

/** What the shipped rules are about, in the order of reports. */
export const AREAS = [
  "People",
  "Organization",
  "Repositories",
  "Branches",
  "Code security",
  "Secrets",
  "Workflows",
  "Runners",
  "Integrations",
  "License",
] as const;
export type Area = (typeof AREAS)[number];

export interface RuleContext<Options = Props> {
  /** In milliseconds since 1970. */
  now: number;
  options: Options;
  /** Returns the value. If there is none, it ends the check, and the object is reported as not checked. */
  known: <Value>(value: Value | undefined) => Value;
  /**
   * All objects of a kind. Those of a repository's kind are taken from the repository that is named, and by default
   * from that of the checked object. In a plan, they are as it would leave them.
   */
  related: <Kind extends KindName>(kind: Kind, repository?: string) => ObjectOf<Kind>[];
  /** One of the organization's repositories, by name or id. */
  repositoryNamed: (name: string | number) => ObjectOf<RepositoryKind>;
}

/** A sentence that says what is wrong, or `true`, is a finding. */
export type Verdict = string | boolean | undefined;

export interface RuleDefinition<Kind extends ObjectKind, Shape extends z.ZodRawShape> {
  /** Lower case with hyphens. Policy files name it, so a shipped rule never changes its id. */
  id: string;
  /** The heading over its findings; by default the id. */
  title?: string;
  severity: Severity;
  /** Reports group rules by it. A custom rule may name an area of its own. */
  area?: Area | (string & {});
  /** The controls of the CIS GitHub Benchmark 1.2.0 that it serves, such as `1.1.3`. */
  cis?: readonly string[];
  /** Why it matters. */
  reason: string;
  /** What to do about a finding. */
  fix: string;
  kinds: readonly Kind[];
  /** Each has a default and a description. */
  options?: Shape;
  /** An object for which this is false is spared: it neither passes nor fails. */
  applies?: (object: ObjectOf<Kind>, context: RuleContext<z.output<z.ZodObject<Shape>>>) => boolean;
  check: (object: ObjectOf<Kind>, context: RuleContext<z.output<z.ZodObject<Shape>>>) => Verdict;
  /** How bad a finding is, so that `plan --new-only` can tell a worse one from a better one. */
  extent?: (object: ObjectOf<Kind>, context: RuleContext<z.output<z.ZodObject<Shape>>>) => Extent;
}

/** Higher is worse. A finding about several things has a number for each, and is worse if one grows or is new. */
export type Extent = number | Record<string, number>;

export interface Rule<Id extends string = string, Shape extends z.ZodRawShape = z.ZodRawShape> extends Omit<
  RuleDefinition<ObjectKind, Shape>,
  "applies" | "check" | "extent"
> {
  id: Id;
  applies?: (object: never, context: never) => boolean;
  check: (object: never, context: never) => Verdict;
  extent?: (object: never, context: never) => Extent;
}

/** Gives `check` the type of the objects that `kinds` names. */
export function defineRule<
  Id extends string,
  Kind extends ObjectKind,
  Shape extends z.ZodRawShape = Record<string, never>,
>(definition: RuleDefinition<Kind, Shape> & { id: Id }): Rule<Id, Shape> {
  return definition;
}

export const DAY = 86_400_000;
