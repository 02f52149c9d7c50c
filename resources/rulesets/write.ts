import { CharterError, hasStatus } from "../../api/errors";
import type { Context } from "../../provider/context";
import type { Props } from "../../provider/fields";
import { describeFailure } from "../../provider/inputs";
import type { Kind } from "../../provider/kind";
import { describePlan, planOf } from "../../provider/plans";
import { notApplicable } from "../../provider/refusal";
import { teams } from "../teams/teams";
import { describeActor, visibleInstallations, type BypassActor } from "./actors";
import { repeatedActor } from "./constraints";
import type { InputShape, Ruleset } from "./inputs";
import { withIds } from "./names";
import { HIDDEN_ACTORS } from "./observe";
import type { Reply } from "./replies";
import { rulesIn } from "./rules";
import { actorsToApi, conditionsToApi, fromApi, rulesToApi } from "./translate";

/** The body of one request that writes all of `part`. It fails for all that can be told without sending it. */
export async function bodyOf(
  kind: Kind,
  shape: InputShape,
  part: Partial<Ruleset>,
  reply: Reply | undefined,
  context: Context,
): Promise<Props> {
  if (part.target === "push" && context.where.repository?.visibility === "public") {
    throw notApplicable("target: only a private or internal repository can have a push ruleset.");
  }
  const live = reply && fromApi(shape, reply);
  if (part.bypassActors && live && !live.bypassActors) {
    throw new CharterError(`bypassActors: a list that cannot be read is not replaced. ${HIDDEN_ACTORS}`, {
      refusal: "not permitted",
    });
  }
  const { name, target, enforcement, conditions, bypassActors, rules } = await withIds(kind, part, live, context);
  if (bypassActors) await requireEligible(bypassActors, live?.bypassActors ?? [], context);
  return {
    name,
    target,
    enforcement,
    conditions: conditions && conditionsToApi(shape, conditions, reply),
    bypass_actors: bypassActors && actorsToApi(shape, bypassActors, reply),
    rules: rules && rulesToApi(shape, rules, reply?.rules ?? []),
  };
}

/** Both lists hold ids. An actor that the server has accepted before is not questioned. */
async function requireEligible(actors: BypassActor[], live: BypassActor[], context: Context): Promise<void> {
  const accepted = new Set(live.map(describeActor));
  const failures = await Promise.all(
    actors.map(async (actor, index) => {
      const reason = accepted.has(describeActor(actor)) ? undefined : await whyIneligible(actor, context);
      return reason === undefined ? [] : { field: `bypassActors.${index}`, reason };
    }),
  );
  const all = [failures.flat(), repeatedActor(actors) ?? []].flat();
  if (all.length > 0) throw new CharterError(all.map(describeFailure).join(" "));
}

async function whyIneligible(actor: BypassActor, context: Context): Promise<string | undefined> {
  if ("team" in actor && (await context.refs(teams).get(actor.team)).team.privacy === "secret") {
    return 'a secret team cannot bypass a ruleset. Give it the privacy "closed".';
  }
  if ("app" in actor && (await visibleInstallations(context))?.every(({ app_id }) => app_id !== actor.app)) {
    return "only an App that is installed on the organization can bypass a ruleset, which GitHub Actions is not.";
  }
  return undefined;
}

/** The server refuses what needs the Enterprise plan as invalid, and does not always say why. */
export async function explainInvalid(error: unknown, part: Partial<Ruleset>, context: Context): Promise<unknown> {
  const paid = [
    ...(part.enforcement === "evaluate" ? ['enforcement "evaluate"'] : []),
    ...rulesIn(part.rules).flatMap((name) => (name.endsWith("Pattern") ? `rules.${name}` : [])),
    ...(part.target === "repository" ? ['target "repository"'] : []),
  ];
  const { api, org } = context;
  if (!hasStatus(error, 422) || paid.length === 0 || api.transport.serverVersion !== undefined) return error;
  // If this look-up fails, the refusal is still the error to report.
  const plan = await planOf(api, org).catch(() => undefined);
  if (plan === "enterprise") return error;
  const why = `It takes ${describePlan("enterprise")} to have ${paid.join(" and ")}.`;
  return plan ? error.withCause("unavailable", why) : error.withHint(why);
}
