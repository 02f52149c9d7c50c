// Says which protection or ruleset refused a commit, and what would let the credential through.
import { z } from "zod";
import { ApiError } from "../../api/errors";
import { path } from "../../api/path";
import { printable } from "../../api/text";
import type { Context } from "../../provider/context";
import { callerOf } from "../members/roster";
import { ruleInForce } from "./read";
import type { Rule } from "./rule";

const BY_A_RULESET = /rule violation/i;
const BY_CLASSIC = /protected branch|pull request|status check|locked branch|authorized to push|signature|deployment/i;
/** These quote the path or the branch, which can hold any of the words above. */
const BY_A_RACE = /does not match [\da-f]{40}|is at [\da-f]{40} but expected/;

export function isRefusedByRule({ reason }: ApiError): boolean {
  return BY_A_RULESET.test(reason) || (BY_CLASSIC.test(reason) && !BY_A_RACE.test(reason));
}

/** The rules of a ruleset that refuse every direct commit. */
const ALWAYS = /^(update|pull_request|merge_queue|required_(deployments|status_checks)|workflows|code_scanning)$/;
/** Those that refuse some commits. */
const SOMETIMES = /^(required_signatures|commit\w+_pattern|file_\w+|max_file_\w+)$/;

const SIGNING = "use an App's credential and give no `author` or `committer`, so that GitHub signs the commit";

const rule = z.object({ type: z.string() });
const branchRule = rule.extend({ ruleset_id: z.number().optional() });
const summary = z.object({ id: z.number(), enforcement: z.string(), target: z.string().optional() });
const ruleset = z.object({
  name: z.string(),
  source_type: z.string().default("Repository"),
  source: z.string(),
  current_user_can_bypass: z.string().optional(),
  rules: z.array(rule).default([]),
});
type Ruleset = z.output<typeof ruleset>;

/** The refusal is the error to report, so a read that fails only makes the explanation less exact. */
function ifReadable<T>(read: Promise<T>): Promise<T | undefined> {
  return read.catch((error: unknown) => {
    if (error instanceof ApiError) return undefined;
    throw error;
  });
}

/** The rulesets that hold for this credential on the branch. One about pushes is not among a branch's rules. */
async function bindingRulesets({ api, repository }: Context, branch: string): Promise<Ruleset[]> {
  const all = `${repository.path}/rulesets`;
  const [rules, summaries] = await Promise.all([
    api.list(repository.path + path`/rules/branches/${branch}`, branchRule),
    api.list(all, summary, { query: { includes_parents: true } }),
  ]);
  const pushIds = summaries.flatMap(({ id, target, enforcement }) =>
    target === "push" && enforcement === "active" ? id : [],
  );
  const ids = new Set([...rules.flatMap(({ ruleset_id }) => ruleset_id ?? []), ...pushIds]);
  const found = await Promise.all(
    [...ids].map((id) => api.get(`${all}/${id}`, ruleset, { query: { includes_parents: true } })),
  );
  return found.filter(({ current_user_can_bypass: mode }) => mode !== "always" && mode !== "exempt");
}

function describeRuleset(
  { name, source, source_type, current_user_can_bypass }: Ruleset,
  types: string[],
  who: string,
): string {
  const owner = source_type === "Repository" ? "" : ` of the ${source_type.toLowerCase()} ${printable(source)}`;
  const remedy =
    current_user_can_bypass === "pull_requests_only"
      ? "this credential may bypass it only in pull requests, so set the `mode` of its entry in `bypassActors` to `always`"
      : `add ${who} to its \`bypassActors\`, with the mode \`always\``;
  const signing = types.join() === "required_signatures" ? `; or ${SIGNING}` : "";
  return `The ruleset "${printable(name)}"${owner} has ${types.join(", ")}: ${remedy}${signing}.`;
}

async function byRulesets(context: Context, branch: string, who: string): Promise<string> {
  const rulesets = (await ifReadable(bindingRulesets(context, branch))) ?? [];
  const having = (sort: RegExp): string[] =>
    rulesets.flatMap((each) => {
      const types = each.rules.map(({ type }) => type).filter((type) => sort.test(type));
      return types.length > 0 ? describeRuleset(each, types, who) : [];
    });
  // The server does not say which ruleset it was. Those that refuse only some commits are named if no other can be.
  const named = [having(ALWAYS), having(SOMETIMES)].find((sentences) => sentences.length > 0);
  return (
    named?.join(" ") ?? `A ruleset that this credential cannot read forbids it: add ${who} to its \`bypassActors\`.`
  );
}

/** The server's message tells what the credential lacks. The rule adds what holds for all, in case the message stops early. */
function remedies(reason: string, found: Rule | undefined, who: string): string[] {
  const hasChecks = /status check/i.test(reason) || (found?.checks.length ?? 0) > 0;
  const hasDeployments = /deployment/i.test(reason) || found?.requiresDeployments;
  return [
    (/locked/i.test(reason) || found?.lockBranch) && "turn off `lockBranch`",
    /authorized/i.test(reason) && `add ${who} to \`restrictions\``,
    /pull request/i.test(reason) && `add ${who} to \`requiredPullRequestReviews.bypassPullRequestAllowances\``,
    hasChecks && "turn off `requiredStatusChecks`, which no list of actors passes",
    hasDeployments && "turn off `requiredDeployments`, which no list of actors passes",
    /signature/i.test(reason) && SIGNING,
  ].filter((remedy) => typeof remedy === "string");
}

async function byClassic(context: Context, branch: string, reason: string, who: string): Promise<string> {
  const found = await ifReadable(ruleInForce(context, branch));
  const subject = found
    ? `The branch protection rule "${printable(found.pattern)}"`
    : `The branch protection of "${printable(branch)}"`;
  const steps = remedies(reason, found, who);
  const asAdmin = `commit as an admin of the repository${found?.isAdminEnforced === false ? "" : ", with `enforceAdmins` off"}`;
  return `${subject} forbids it. To get through, ${steps.length > 0 ? `${steps.join("; and ")}. Or ` : ""}${asAdmin}.`;
}

export async function explainRefusedCommit(context: Context, branch: string, { reason }: ApiError): Promise<string> {
  const caller = await ifReadable(callerOf(context));
  const who = caller ? `a team or role of ${printable(caller.name)}` : "the credential's App";
  const why = BY_A_RULESET.test(reason)
    ? await byRulesets(context, branch, who)
    : await byClassic(context, branch, reason, caller ? `the user ${printable(caller.name)}` : who);
  return `${why} Otherwise, give another \`branch\`.`;
}
