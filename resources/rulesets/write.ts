import { CharterError, unless } from "../../api/errors";
import type { Context } from "../../provider/context";
import type { Props } from "../../provider/fields";
import { describeFailure } from "../../provider/inputs";
import type { Kind } from "../../provider/kind";
import { MissingReferenceError } from "../../provider/referent";
import { notApplicable } from "../../provider/refusal";
import { readDefinitions } from "../properties/definitions";
import { teams } from "../teams/teams";
import { describeActor, visibleInstallations, type BypassActor } from "./actors";
import type { Conditions } from "./conditions";
import { repeatedActor } from "./constraints";
import type { InputShape, Ruleset } from "./inputs";
import { withIds } from "./names";
import { HIDDEN_ACTORS } from "./observe";
import type { Reply } from "./replies";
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
  await requireProperties(conditions, live?.conditions, context);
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

/** A condition on a misspelt property would match no repository. A credential that cannot read them is believed. */
async function requireProperties(
  declared: Conditions | undefined,
  live: Conditions | undefined,
  context: Context,
): Promise<void> {
  const accepted = new Set(customPropertiesIn(live).map(({ name }) => name));
  const added = customPropertiesIn(declared).filter(({ name }) => !accepted.has(name));
  const defined = added.length > 0 ? await unless([403, 404], readDefinitions(context)) : undefined;
  const unknown = defined && added.find(({ name }) => !defined.has(name));
  if (unknown) throw new MissingReferenceError(`${unknown.path}: the organization has no such custom property.`);
}

function customPropertiesIn(conditions: Conditions | undefined): { path: string; name: string }[] {
  return (["include", "exclude"] as const).flatMap((list) =>
    (conditions?.repositoryProperty?.[list] ?? []).flatMap(({ name, source }, index) =>
      source === "system"
        ? []
        : { path: `conditions.repositoryProperty.${list}.${index}.name`, name: name.toLowerCase() },
    ),
  );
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
