import type { Context } from "../../provider/context";
import type { Effect, Transition } from "../../provider/effects";
import type { DeclaredActors, Inputs } from "./inputs";
import { ALLOWANCE_NAMES, type Allowance } from "./rule";
import { declaredActors, NO_ACTORS } from "./values";

const WRITERS = "everyone with write access";

const RIGHTS: Record<Allowance, string> = {
  push: "push to",
  reviewDismissal: "dismissal of reviews on",
  bypassPullRequest: "push without a pull request to",
  bypassForcePush: "force push to",
};

function namesIn({ users, teams, apps }: DeclaredActors): string[] {
  return [...users.map(String), ...teams.map((team) => `team ${team}`), ...apps.map((app) => `app ${app}`)];
}

/** Who has a right under these values. Nothing if they do not say. */
function holders(values: Partial<Inputs>, allowance: Allowance): string[] | undefined {
  const actors = declaredActors(values, allowance);
  if (allowance === "reviewDismissal" && values.requiredPullRequestReviews === false) return undefined;
  if (actors === false || (allowance === "bypassForcePush" && values.allowForcePushes)) return [WRITERS];
  return actors && namesIn(actors);
}

const UNPROTECTED: Partial<Inputs> = { restrictions: false, requiredPullRequestReviews: false, allowForcePushes: true };

/** What the inputs that are left out come to in a new rule, or when the setting around them is turned on or off. */
function completed(inputs: Partial<Inputs>, before: Partial<Inputs>): Partial<Inputs> {
  const { requiredPullRequestReviews: reviews, allowForcePushes = before !== UNPROTECTED && before.allowForcePushes } =
    inputs;
  const isTurnedOn = reviews && before.requiredPullRequestReviews === false;
  return {
    ...(before.allowForcePushes && { bypassForcePushAllowances: NO_ACTORS }),
    ...inputs,
    allowForcePushes,
    ...(isTurnedOn && { requiredPullRequestReviews: { bypassPullRequestAllowances: NO_ACTORS, ...reviews } }),
  };
}

export function effects({ inputs, isDelete, before }: Transition<Inputs>, context: Context): Effect[] {
  const repository = context.where.repository?.name ?? inputs.repository ?? "a new repository";
  const target = `${inputs.pattern ?? "a branch"} in ${repository}`;
  const freed = (pattern = "a branch"): Effect => ({
    is: "gains",
    who: WRITERS,
    what: `push to ${pattern} in ${repository}, without this rule`,
  });
  if (isDelete) return [freed(inputs.pattern)];
  const old = before ? { bypassForcePushAllowances: NO_ACTORS, ...before } : UNPROTECTED;
  const next = completed(inputs, old);
  const changes = ALLOWANCE_NAMES.flatMap((allowance): Effect[] => {
    const [had, has] = [holders(old, allowance), holders(next, allowance)];
    if (!had || !has) return [];
    const what = `${RIGHTS[allowance]} ${target}`;
    // Someone who is named was among the writers, or still is.
    const gained = had.includes(WRITERS) ? [] : has.filter((who) => !had.includes(who));
    const lost = has.includes(WRITERS) ? [] : had.filter((who) => !has.includes(who));
    const others = (who: string): string =>
      who === WRITERS && has.length > 0 ? `${who}, except ${has.join(", ")}` : who;
    return [
      ...gained.map((who): Effect => ({ is: "gains", who, what })),
      ...lost.map((who): Effect => ({ is: "loses", who: others(who), what })),
    ];
  });
  const isMoved = before?.pattern !== undefined && inputs.pattern !== undefined && before.pattern !== inputs.pattern;
  return isMoved ? [freed(before.pattern), ...changes] : changes;
}
