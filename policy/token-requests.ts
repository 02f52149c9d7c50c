import { matchesGlob } from "../api/text";
import { LEVELS, type TokenRule } from "./format";
import { DAY } from "./rule";

type Grants = Partial<Record<string, Record<string, string>>>;

/** A request for a fine-grained token. What is absent could not be read. */
export interface TokenRequest {
  owner?: string;
  permissions?: Grants;
  /** By name, unless it asks for all. */
  repositories?: "all" | string[];
  createdAt?: string;
  /** Absent for a token that never ends. */
  expiresAt?: string;
}

export type Decision =
  | { outcome: "approve" | "deny"; index: number; reason: string }
  | { outcome: "pending" }
  | { outcome: "not checked"; index: number; conditions: string[] };

/** `undefined` if the request lacks the data. */
type Answer = boolean | undefined;
type Conditions = Required<Omit<TokenRule, "decision" | "reason">>;

const rank = (level: string | undefined): number => (LEVELS as readonly unknown[]).indexOf(level);
const isAmong = (patterns: string[], name: string): boolean => patterns.some((pattern) => matchesGlob(pattern, name));

/** The ranks of what is asked for and of what the rule names, for each permission that is asked for. */
function ranks(named: Grants, { permissions }: TokenRequest): { asked: number; limit: number }[] | undefined {
  const pairs = Object.entries(permissions ?? {}).flatMap(([group, levels = {}]) =>
    Object.entries(levels).map(([name, level]) => ({ asked: rank(level), limit: rank(named[group]?.[name]) })),
  );
  return permissions && pairs.every(({ asked }) => asked >= 0) ? pairs : undefined;
}

export function lifetimeInDays({ createdAt = "", expiresAt }: TokenRequest): number | undefined {
  const days = expiresAt === undefined ? Infinity : (Date.parse(expiresAt) - Date.parse(createdAt)) / DAY;
  return Number.isNaN(days) ? undefined : days;
}

function outlives(days: number, request: TokenRequest): Answer {
  const lifetime = lifetimeInDays(request);
  return lifetime === undefined ? undefined : lifetime > days;
}

const TESTS: { [Name in keyof Conditions]: (wanted: Conditions[Name], request: TokenRequest) => Answer } = {
  owners: (owners, { owner }) => (owner === undefined ? undefined : isAmong(owners, owner)),
  permissionsWithin: (named, request) => ranks(named, request)?.every(({ asked, limit }) => asked <= limit),
  permissionsInclude: (named, request) =>
    ranks(named, request)?.some(({ asked, limit }) => limit >= 0 && asked >= limit),
  repositoriesWithin: (names, { repositories }) =>
    repositories !== "all" && repositories?.every((name) => isAmong(names, name)),
  repositoriesInclude: (names, { repositories }) =>
    repositories === "all" || repositories?.some((name) => isAmong(names, name)),
  allRepositories: (wanted, { repositories }) => repositories && (repositories === "all") === wanted,
  lifetimeOverDays: outlives,
  lifetimeAtMostDays(days, request) {
    const longer = outlives(days, request);
    return longer === undefined ? undefined : !longer;
  },
};

/** The first rule that matches decides. One that might match ends the search, so that no later rule approves what it would deny. */
export function decide(rules: TokenRule[], request: TokenRequest): Decision {
  for (const [index, { decision, reason, ...conditions }] of rules.entries()) {
    const answers = Object.entries(conditions).map(([name, wanted]) => ({
      name,
      answer: TESTS[name as keyof Conditions](wanted as never, request),
    }));
    if (answers.some(({ answer }) => answer === false)) continue;
    const open = answers.filter(({ answer }) => answer === undefined).map(({ name }) => name);
    return open.length > 0 ? { outcome: "not checked", index, conditions: open } : { outcome: decision, index, reason };
  }
  return { outcome: "pending" };
}
