import { CharterError } from "../../api/errors";
import { parseReply } from "../../api/reply";
import type { Context } from "../../provider/context";
import { kindOver, type Kind, type Observed } from "../../provider/kind";
import { explainInvalid } from "./availability";
import { constraints, selectsRepositories } from "./constraints";
import { bypassEffects } from "./effects";
import { orgInputs, repoInputs, type Inputs, type InputShape, type Ruleset } from "./inputs";
import { observe } from "./observe";
import {
  findRuleset,
  forgetRuleset,
  ownSummaries,
  readRuleset,
  readRulesets,
  recordRuleset,
  rulesetReply,
  rulesetsPath,
  type Level,
  type Reply,
} from "./replies";
import { bodyOf } from "./write";

const BEHAVIOUR =
  "Every change, also of `name` or `target`, is one request, so nothing is unprotected in between. Types of rules and " +
  "actors, and parameters, that this version does not know are no drift, and survive its writes.\n\n" +
  "GitHub shows `bypassActors` only to a credential that may edit the ruleset. For any other, they are not checked.";

type Definition = Pick<Kind<Inputs>, "name" | "description" | "access" | "constraints">;

function rulesetKind(level: Level, shape: InputShape, definition: Definition): Kind<Inputs> {
  const observed = (reply: Reply, declared: Ruleset | undefined, context: Context): Promise<Observed<Inputs>> =>
    observe(kind, shape, reply, declared, context);

  async function write(
    inputs: Inputs,
    part: Partial<Ruleset>,
    live: Reply | undefined,
    context: Context,
  ): Promise<void> {
    const body = await bodyOf(kind, shape, part, live, context);
    const sent = context.api.request(live ? "PUT" : "POST", rulesetsPath(context, level, live?.id), body);
    const answer = await sent.catch(async (error: unknown) => {
      throw await explainInvalid(error, part, context);
    });
    const reply = parseReply(answer, rulesetReply);
    context.id = String(reply.id);
    await recordRuleset(context, level, reply);
    const { values, unchecked } = await observed(reply, inputs, context);
    context.confirm(values, unchecked);
  }

  const kind: Kind<Inputs> = kindOver<Inputs, unknown>(shape, {
    ...definition,
    scope: level,
    keepsOmitted: ["bypassActors", "rules"],
    neverPruned: "what it governs would be left unprotected",
    isSafeguard: true,
    effects: bypassEffects,
    audit: {
      lookups: {
        async bypassActors({ id }, context) {
          const reply = id === undefined ? undefined : await findRuleset(context, level, id);
          const { values, unchecked } = reply
            ? await observed(reply, undefined, context)
            : ({ values: {} } as Observed<Inputs>);
          if (unchecked?.bypassActors) throw new CharterError(unchecked.bypassActors);
          return values.bypassActors ?? [];
        },
      },
    },

    // Of two with one name, the older is meant.
    async find(inputs, context) {
      const id = context.id ?? (await ownSummaries(context, level)).find(({ name }) => name === inputs.name)?.id;
      const reply = id === undefined ? undefined : await findRuleset(context, level, id);
      return reply && observed(reply, inputs, context);
    },

    async list(context, _variant, detailed) {
      if (detailed) {
        return Promise.all((await readRulesets(context, level)).map((reply) => observed(reply, undefined, context)));
      }
      return (await ownSummaries(context, level)).map(({ id, name, target, enforcement }) => ({
        id: String(id),
        values: { name, target, enforcement } as Partial<Ruleset>,
      }));
    },

    create: (inputs, context) =>
      write(
        inputs,
        partOf(inputs, () => true),
        undefined,
        context,
      ),

    // A PUT keeps the fields that it leaves out.
    async update(inputs, { changed, live }, context) {
      const part = partOf(inputs, (input) => changed.has(input));
      if (changed.has("target")) part.conditions = inputs.conditions ?? {};
      if (Object.values<unknown>(part).every((value) => value === undefined)) return;
      const reply = await readRuleset(context, level, live.id ?? "");
      if (!reply) throw new CharterError("it is gone. Run `pulumi up --refresh`.");
      await write(inputs, part, reply, context);
    },

    async remove(_inputs, { id = "" }, context) {
      await context.api.delete(rulesetsPath(context, level, id));
      await forgetRuleset(context, level, id);
    },
  });
  return kind;
}

function partOf(inputs: Inputs, isWritten: (input: string) => boolean): Partial<Ruleset> {
  return Object.fromEntries(Object.entries(inputs).filter(([input]) => input in orgInputs && isWritten(input)));
}

export const orgRuleset = rulesetKind("org", orgInputs, {
  name: "OrgRuleset",
  description:
    "Rules for the branches, tags or pushes of many repositories, or for the repositories themselves.\n\n" +
    `It needs the Team or Enterprise plan. The rulesets of the enterprise are never adopted or listed. ${BEHAVIOUR}`,
  constraints: [...constraints, selectsRepositories],
  access: () => ({
    permissions: ["organization_administration"],
    scope: "admin:org",
    readNeedsWrite: true,
    plan: "team",
  }),
});

export const repoRuleset = rulesetKind("repository", repoInputs, {
  name: "RepoRuleset",
  description:
    "Rules for the branches, tags or pushes of one repository.\n\n" +
    "A ruleset of the organization is not the repository's own, even under the same name: it is never adopted or " +
    `listed here. ${BEHAVIOUR}`,
  constraints,
  access: () => ({
    permissions: ["administration"],
    readPermissions: ["metadata"],
    scope: "repo",
    planIfPrivate: "team",
  }),
});
