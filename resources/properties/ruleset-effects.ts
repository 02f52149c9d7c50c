import { z } from "zod";
import { path } from "../../api/path";
import type { Context } from "../../provider/context";
import type { Effect } from "../../provider/effects";
import { explainRefusal, obstacleIn } from "../../provider/refusal";
import { replyOf, type Repository } from "../../provider/repositories";
import { textsOf, type Value } from "./definitions";

/** A repository's values by name in lower case. */
export type ValueMap = ReadonlyMap<string, Value | undefined>;

export interface ValueChange {
  repository: Repository;
  before: ValueMap;
  after: ValueMap;
}

const terms = z
  .array(z.object({ name: z.string(), property_values: z.array(z.string()), source: z.string().optional() }))
  .default([]);
const rulesetReply = z.object({
  name: z.string(),
  enforcement: z.string(),
  conditions: z.object({ repository_property: z.object({ include: terms, exclude: terms }).nullish() }).nullish(),
});
type Ruleset = z.output<typeof rulesetReply>;
type Term = z.output<typeof terms>[number];

const ACCESS = { permissions: ["organization_administration"], scope: "admin:org", readNeedsWrite: true };

/** The list has no conditions, so each ruleset costs a request, once a run. A plan without rulesets has none. */
function rulesetsOf(context: Context): Promise<Ruleset[]> {
  const { api, org } = context;
  const all = path`/orgs/${org}/rulesets`;
  return context.once(`conditions of ${all}`, async () => {
    try {
      const listed = await api.list(all, z.object({ id: z.number(), enforcement: z.string() }));
      const used = listed.filter(({ enforcement }) => enforcement !== "disabled");
      return await Promise.all(used.map(({ id }) => api.get(all + path`/${id}`, rulesetReply)));
    } catch (error) {
      const explained = await explainRefusal(error, { api, access: ACCESS, org });
      if (obstacleIn(explained)) return [];
      throw explained;
    }
  });
}

/** `undefined` for a system property that the repository's reply does not tell. */
function matches(
  { name, property_values, source }: Term,
  repository: Repository,
  values: ValueMap,
): boolean | undefined {
  const held = source === "system" ? replyOf(repository)[name] : (values.get(name.toLowerCase()) ?? []);
  if (held === undefined) return undefined;
  const texts = new Set(textsOf(held as Value | null).map((each) => each.toLowerCase()));
  return property_values.some((each) => texts.has(each.toLowerCase()));
}

function applies({ conditions }: Ruleset, repository: Repository, values: ValueMap): boolean {
  const { include = [], exclude = [] } = conditions?.repository_property ?? {};
  return (
    include.every((term) => matches(term, repository, values) !== false) &&
    !exclude.some((term) => matches(term, repository, values) === true)
  );
}

export function valueMap(values: Record<string, Value>): Map<string, Value | undefined> {
  return new Map(Object.entries(values).map(([name, value]) => [name.toLowerCase(), value]));
}

/** The rulesets of the organization, as they are now, that would start or stop applying to these repositories. */
export async function rulesetEffects(changes: ValueChange[], context: Context): Promise<Effect[]> {
  if (changes.length === 0) return [];
  const rulesets = await rulesetsOf(context);
  return changes.flatMap(({ repository, before, after }) =>
    rulesets.flatMap((ruleset): Effect[] => {
      const willApply = applies(ruleset, repository, after);
      if (willApply === applies(ruleset, repository, before)) return [];
      const what = `ruleset ${ruleset.name}${ruleset.enforcement === "active" ? "" : ` (${ruleset.enforcement})`}`;
      return [{ is: willApply ? "covered" : "uncovered", who: repository.name, what }];
    }),
  );
}
