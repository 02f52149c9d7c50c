// The server refuses what the plan or the edition lacks as invalid, and does not say why.
import { hasStatus } from "../../api/errors";
import { describeEdition, lacksEdition } from "../../provider/access";
import type { Context } from "../../provider/context";
import { describePlan, planOf } from "../../provider/plans";
import type { Ruleset } from "./inputs";
import { rulesIn } from "./rules";

const CLOUD_RULES = ["codeQuality", "codeCoverage", "licenseComplianceScanning"];

function needingEnterprise({ enforcement, target, rules }: Partial<Ruleset>): string[] {
  return [
    enforcement === "evaluate" && 'enforcement "evaluate"',
    target === "repository" && 'target "repository"',
    ...rulesIn(rules).map((name) => name.endsWith("Pattern") && `rules.${name}`),
  ].filter((each) => each !== false);
}

/** As of GitHub Enterprise Server 3.19. */
function needingCloud({ target, rules, bypassActors = [] }: Partial<Ruleset>): string[] {
  return [
    target === "repository" && 'target "repository"',
    ...rulesIn(rules).map((name) => CLOUD_RULES.includes(name) && `rules.${name}`),
    ...bypassActors.flatMap((actor, index) => [
      ("user" in actor || "enterpriseRole" in actor) && `the type of bypassActors.${index}`,
      actor.mode === "exempt" && `bypassActors.${index}.mode "exempt"`,
    ]),
  ].filter((each) => each !== false);
}

/** Adds to the refusal of a write what in `part` the plan or the edition lacks. */
export async function explainInvalid(error: unknown, part: Partial<Ruleset>, { api, org }: Context): Promise<unknown> {
  if (!hasStatus(error, 422)) return error;
  if (lacksEdition(api, "cloud")) {
    const lacking = needingCloud(part).join(" and ");
    return lacking ? error.withHint(`This edition may lack ${lacking}, described ${describeEdition("cloud")}.`) : error;
  }
  const paid = needingEnterprise(part).join(" and ");
  if (!paid) return error;
  // If this look-up fails, the refusal is still the error to report.
  const plan = await planOf(api, org).catch(() => undefined);
  if (plan === "enterprise") return error;
  const why = `It takes ${describePlan("enterprise")} to have ${paid}.`;
  return plan ? error.withCause("unavailable", why) : error.withHint(why);
}
