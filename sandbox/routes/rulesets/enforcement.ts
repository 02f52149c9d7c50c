import { z } from "zod";
import { type Context, refuse } from "../../kit";
import { fnmatch } from "../../model/fnmatch";
import { bypassOf, rulesetsOnBranch } from "./reach";
import { pattern } from "./rule-types";
import type { Rule } from "./store";

/** A commit that the contents API is about to make. */
export interface FileCommit {
  path: string;
  /** In bytes. Absent for a delete. */
  size?: number;
  message: string;
  authorEmail: string;
  committerEmail: string;
  isSigned: boolean;
}

/** A push to a branch that has one of these fails, whatever it holds. */
const NO_DIRECT_PUSH = new Map([
  ["update", "Cannot update this protected ref."],
  ["pull_request", "Changes must be made through a pull request."],
  ["merge_queue", "Changes must be made through the merge queue"],
  ["required_deployments", "Missing successful active deployments."],
  ["workflows", "Required workflows are not satisfied."],
  ["code_scanning", "Waiting for Code Scanning results."],
]);

function breaksPattern({ parameters }: Rule, text: string): boolean {
  const { operator, pattern: wanted, negate } = pattern.parse(parameters);
  const tests = {
    starts_with: () => text.startsWith(wanted),
    ends_with: () => text.endsWith(wanted),
    contains: () => text.includes(wanted),
    // GitHub's syntax has flags inside the pattern.
    regex: () => new RegExp(wanted.replace(/^\(\?i\)/, ""), wanted.startsWith("(?i)") ? "i" : "").test(text),
  };
  return tests[operator]() === negate;
}

function violationByCommit(rule: Rule, commit: FileCommit): string | false | undefined {
  const { type, parameters = {} } = rule;
  const { path, size = 0 } = commit;
  const matchesOneOf = (patterns: unknown, text: string): boolean =>
    z
      .array(z.string())
      .parse(patterns)
      .some((each) => fnmatch(each, text));
  switch (type) {
    case "required_status_checks":
      return (
        z.array(z.unknown()).parse(parameters.required_status_checks).length > 0 &&
        "Required status checks are expected."
      );
    case "required_signatures":
      return !commit.isSigned && "Commits must have verified signatures.";
    case "commit_message_pattern":
      return breaksPattern(rule, commit.message) && "Commit message does not meet the required pattern.";
    case "commit_author_email_pattern":
      return breaksPattern(rule, commit.authorEmail) && "Author email does not meet the required pattern.";
    case "committer_email_pattern":
      return breaksPattern(rule, commit.committerEmail) && "Committer email does not meet the required pattern.";
    case "file_path_restriction":
      return matchesOneOf(parameters.restricted_file_paths, path) && "File path is restricted.";
    case "file_extension_restriction":
      return (
        matchesOneOf(parameters.restricted_file_extensions, path.split("/").at(-1) ?? "") &&
        "File extension is restricted."
      );
    case "max_file_path_length":
      return path.length > Number(parameters.max_file_path_length) && "File path is too long.";
    case "max_file_size":
      return size > Number(parameters.max_file_size) * 2 ** 20 && "File is too large.";
    default:
      return NO_DIRECT_PUSH.get(type);
  }
}

function enforce(
  ctx: Context,
  branch: string,
  status: number,
  violation: (rule: Rule) => string | false | undefined,
): void {
  if (ctx.caller.outside) return;
  const binding = rulesetsOnBranch(ctx, ctx.repo, branch).filter(
    (each) => !["always", "exempt"].includes(bypassOf(ctx, each)),
  );
  const found = new Set(
    binding.flatMap(({ rules }) => rules.map(violation)).filter((each) => typeof each === "string"),
  );
  if (found.size > 0) throw refuse(status, `Repository rule violations found\n\n${[...found].join("\n\n")}\n\n`);
}

export function enforceRulesetsOnCommit(ctx: Context, branch: string, commit: FileCommit): void {
  enforce(ctx, branch, 409, (rule) => violationByCommit(rule, commit));
}

export function enforceRulesetsOnNewBranch(ctx: Context, branch: string): void {
  enforce(ctx, branch, 422, (rule) => {
    if (rule.type === "creation") return "Cannot create ref due to creations being restricted.";
    return (
      rule.type === "branch_name_pattern" &&
      breaksPattern(rule, branch) &&
      "Branch name does not meet the required pattern."
    );
  });
}

export function enforceRulesetsOnDelete(ctx: Context, branch: string): void {
  enforce(ctx, branch, 422, ({ type }) => type === "deletion" && "Cannot delete this branch");
}
