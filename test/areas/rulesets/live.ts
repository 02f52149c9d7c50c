import type { Sandbox } from "../../../sandbox";
import { served } from "../../support/sandbox";
import type { Props } from "../../support/stack";

export const ORG = "/orgs/acme/rulesets";
export const WEB = "/repos/acme/web/rulesets";
export const API = "/repos/acme/api/rulesets";

/** The ruleset of that name that belongs to the path's owner. `byType` has the parameters of each rule. */
export async function liveRuleset(sandbox: Sandbox, path: string, name = "guard") {
  const listed: Props[] = await served(sandbox, path + (path === ORG ? "" : "?includes_parents=false"));
  const id = listed.find((each) => each.name === name && each.source_type !== "Enterprise")?.id;
  const live = id && (await served(sandbox, `${path}/${id}`));
  return (
    live && { ...live, byType: Object.fromEntries(live.rules.map((rule: Props) => [rule.type, rule.parameters ?? {}])) }
  );
}
