import { CharterError } from "../../api/errors";
import { printable } from "../../api/text";
import type { Context } from "../../provider/context";
import { apps } from "../apps/apps";
import type { DeclaredActors, Inputs } from "./inputs";
import { ACTOR_TYPES, ALLOWANCE_NAMES, ALLOWANCES, FLAG_INPUTS, FLAGS, NO_CHECKS, NO_REVIEWS, NOBODY } from "./rule";
import type { Actor, Actors, Check, Rule, Settings } from "./rule";
import { declaredActors, HIDDEN_ACTORS, REFERENTS } from "./values";

/** The settings to write. The others keep their live values. */
export type Patch = Partial<Settings>;

async function resolve(declared: DeclaredActors, context: Context): Promise<Actors> {
  const lists = ACTOR_TYPES.map(async (type) => {
    const found = await context.refs(REFERENTS[type]).getAll(declared[type]);
    return [...new Map(found.map(({ id, name }) => [id, { id, name }])).values()];
  });
  const [users = [], teams = [], apps = []] = await Promise.all(lists);
  return { users, teams, apps };
}

/** Those of `wanted` that `held` lacks, as `team keepers`. */
function lacking(wanted: Actors, held: Actors): string[] {
  return ACTOR_TYPES.flatMap((type) => {
    const ids = new Set(held[type].map(({ id }) => id));
    const absent = wanted[type].filter(({ id }) => !ids.has(id));
    return absent.map(({ name }) => `${REFERENTS[type].noun} ${printable(name)}`);
  });
}

async function actorsPatch(inputs: Partial<Inputs>, live: Settings, context: Context): Promise<Patch> {
  const patch: Patch = {};
  for (const name of ALLOWANCE_NAMES) {
    const declared = declaredActors(inputs, name);
    if (declared === undefined) continue;
    const wanted = declared ? await resolve(declared, context) : NOBODY;
    if (!declared || !live[name].isPartial) patch[name] = withNodeIds(wanted, live[name]);
    else if (lacking(wanted, live[name]).length + lacking(live[name], wanted).length > 0) {
      throw new CharterError(`${ALLOWANCES[name]}: a write would replace the whole list. ${HIDDEN_ACTORS}`);
    }
  }
  return patch;
}

function withNodeIds(wanted: Actors, live: Actors): Actors {
  const [users = [], teams = [], apps = []] = ACTOR_TYPES.map((type) => {
    const known = new Map(live[type].map((actor) => [actor.id, actor]));
    return wanted[type].map((actor): Actor => known.get(actor.id) ?? actor);
  });
  return { users, teams, apps };
}

/** What is turned on is written in full, as the server may have kept values from when it was last on. */
function reviewsPatch(declared: Inputs["requiredPullRequestReviews"], live: Settings): Patch {
  if (!declared) return declared === false ? NO_REVIEWS : {};
  const { dismissalRestrictions } = declared;
  return {
    ...(!live.requiresApprovingReviews && { ...NO_REVIEWS, requiredApprovingReviewCount: 1 }),
    ...defined({
      requiresApprovingReviews: true,
      requiredApprovingReviewCount: declared.requiredApprovingReviewCount,
      dismissesStaleReviews: declared.dismissStaleReviews,
      requiresCodeOwnerReviews: declared.requireCodeOwnerReviews,
      requireLastPushApproval: declared.requireLastPushApproval,
      restrictsReviewDismissals: dismissalRestrictions && true,
    }),
  };
}

async function checksPatch(declared: Inputs["requiredStatusChecks"], live: Settings, context: Context): Promise<Patch> {
  if (!declared) return declared === false ? NO_CHECKS : {};
  const liveApps = new Map(live.checks.map(({ context: name, app }) => [name, app]));
  const checks = declared.checks?.map(async ({ context: name, app }): Promise<Check> => {
    if (app === undefined) return { context: name, app: liveApps.get(name) };
    return { context: name, app: app === false ? null : await context.refs(apps).get(app) };
  });
  return {
    ...(!live.requiresStatusChecks && NO_CHECKS),
    ...defined({
      requiresStatusChecks: true,
      requiresStrictStatusChecks: declared.strict,
      checks: checks && (await Promise.all(checks)),
    }),
  };
}

function defined(patch: Patch): Patch {
  return Object.fromEntries(Object.entries<unknown>(patch).filter(([, value]) => value !== undefined));
}

/** What it takes to give a rule these inputs. Every name in them is resolved. */
export async function patchFor(inputs: Partial<Inputs>, live: Settings, context: Context): Promise<Patch> {
  const { restrictions, requiredDeployments: environments } = inputs;
  return {
    // These settings have no effect while the one before them is off, and must not come back with it.
    ...(restrictions && !live.restrictsPushes && { blocksCreations: false }),
    ...(inputs.lockBranch && !live.lockBranch && { lockAllowsFetchAndMerge: false }),
    ...(inputs.allowForcePushes === false && live.allowsForcePushes && { bypassForcePush: NOBODY }),
    ...defined({
      ...Object.fromEntries(FLAG_INPUTS.map((input) => [FLAGS[input], inputs[input]])),
      restrictsPushes: restrictions && true,
      requiresDeployments: environments && true,
      requiredDeploymentEnvironments: environments === false ? [] : environments,
    }),
    ...reviewsPatch(inputs.requiredPullRequestReviews, live),
    ...(await checksPatch(inputs.requiredStatusChecks, live, context)),
    ...(await actorsPatch(inputs, live, context)),
  };
}

/** The server answers with success, and leaves out the actors and environments that it does not accept. */
export function requireKept(patch: Patch, kept: Rule): void {
  const isIgnored = (name: string): boolean => name === "bypassForcePush" && kept.allowsForcePushes;
  const dropped = ALLOWANCE_NAMES.flatMap((name) => {
    const absent = isIgnored(name) ? [] : lacking(patch[name] ?? NOBODY, kept[name]);
    return absent.length > 0 ? `${ALLOWANCES[name]}: the server dropped ${absent.join(", ")}.` : [];
  });
  if (dropped.length > 0) {
    throw new CharterError(
      `${dropped.join(" ")} It keeps only users and teams with write access to the repository, and Apps that are ` +
        "installed on it with contents: write. The rest of the rule is in force. Grant that access first, and run again.",
    );
  }
  const environments = new Set(kept.requiredDeploymentEnvironments.map((name) => name.toLowerCase()));
  const unknown = patch.requiredDeploymentEnvironments?.filter((name) => !environments.has(name.toLowerCase())) ?? [];
  if (unknown.length === 0) return;
  throw new CharterError(
    `requiredDeployments: the server dropped ${unknown.map((name) => `"${printable(name)}"`).join(", ")}. It keeps ` +
      "only environments that the repository has. The rest of the rule is in force. Create them first, and run again.",
  );
}
