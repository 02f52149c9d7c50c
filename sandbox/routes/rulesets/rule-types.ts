import { z } from "zod";

interface RuleType {
  targets: string[];
  /** Parsing fills in what the server adds. Keys that it does not know stay, as those of a newer server would. */
  parameters?: z.ZodType<Record<string, unknown>>;
  needsEnterprise?: boolean;
  repositoriesOnly?: boolean;
}

const REFS = ["branch", "tag"];
const BRANCH = ["branch"];
const PUSH = ["push"];
const REPOSITORY = ["repository"];

const object = z.looseObject;
const strings = z.array(z.string());
const between = (least: number, most: number): z.ZodInt => z.int().min(least).max(most);
const off = z.boolean().default(false);
const percent = z.number().min(0).max(100).optional();

export const pattern = object({
  name: z.string().default(""),
  negate: off,
  operator: z.enum(["starts_with", "ends_with", "contains", "regex"]),
  pattern: z.string(),
});
const patternOn = (targets: string[]): RuleType => ({ targets, parameters: pattern, needsEnterprise: true });

export const pullRequest = object({
  dismiss_stale_reviews_on_push: z.boolean(),
  require_code_owner_review: z.boolean(),
  require_last_push_approval: z.boolean(),
  required_approving_review_count: between(0, 10),
  required_review_thread_resolution: z.boolean(),
  allowed_merge_methods: z
    .array(z.enum(["merge", "squash", "rebase"]))
    .min(1)
    .default(["merge", "squash", "rebase"]),
  required_reviewers: z
    .array(
      object({
        file_patterns: strings,
        minimum_approvals: z.int(),
        reviewer: object({ id: z.int(), type: z.string() }),
      }),
    )
    .default([]),
  dismissal_restriction: object({
    enabled: z.boolean(),
    allowed_actors: z.array(object({ id: z.int(), type: z.string() })).default([]),
  }).prefault({ enabled: false }),
  automatic_copilot_code_review_enabled: off,
});

export const statusChecks = object({
  do_not_enforce_on_create: off,
  required_status_checks: z.array(object({ context: z.string(), integration_id: z.int().optional() })),
  strict_required_status_checks_policy: z.boolean(),
});

export const workflows = object({
  do_not_enforce_on_create: off,
  workflows: z.array(
    object({ path: z.string(), repository_id: z.int(), ref: z.string().optional(), sha: z.string().optional() }),
  ),
});

const scanningTool = object({
  tool: z.string(),
  alerts_threshold: z.enum(["none", "errors", "errors_and_warnings", "all"]),
  security_alerts_threshold: z.enum(["none", "critical", "high_or_higher", "medium_or_higher", "all"]),
});

const mergeQueue = object({
  check_response_timeout_minutes: between(1, 360),
  grouping_strategy: z.enum(["ALLGREEN", "HEADGREEN"]),
  max_entries_to_build: between(0, 100),
  max_entries_to_merge: between(0, 100),
  merge_method: z.enum(["MERGE", "SQUASH", "REBASE"]),
  min_entries_to_merge: between(0, 100),
  min_entries_to_merge_wait_minutes: between(0, 360),
});

export const RULE_TYPES = new Map<string, RuleType>(
  Object.entries({
    creation: { targets: REFS },
    update: { targets: REFS, parameters: object({ update_allows_fetch_and_merge: off }) },
    deletion: { targets: REFS },
    non_fast_forward: { targets: REFS },
    required_linear_history: { targets: REFS },
    required_signatures: { targets: REFS },
    required_deployments: { targets: REFS, parameters: object({ required_deployment_environments: strings }) },
    required_status_checks: { targets: REFS, parameters: statusChecks },
    commit_message_pattern: patternOn(REFS),
    commit_author_email_pattern: patternOn(REFS),
    committer_email_pattern: patternOn(REFS),
    branch_name_pattern: patternOn(BRANCH),
    tag_name_pattern: patternOn(["tag"]),
    pull_request: { targets: BRANCH, parameters: pullRequest },
    workflows: { targets: BRANCH, parameters: workflows },
    code_scanning: { targets: BRANCH, parameters: object({ code_scanning_tools: z.array(scanningTool) }) },
    copilot_code_review: {
      targets: BRANCH,
      parameters: object({ review_draft_pull_requests: off, review_on_push: off }),
    },
    merge_queue: { targets: BRANCH, parameters: mergeQueue, repositoriesOnly: true },
    code_quality: {
      targets: BRANCH,
      parameters: object({ severity: z.enum(["errors", "warnings", "notes", "all"]) }),
      repositoriesOnly: true,
    },
    code_coverage: {
      targets: BRANCH,
      parameters: object({ max_coverage_drop: percent, minimum_coverage: percent }),
      repositoriesOnly: true,
    },
    license_compliance_scanning: { targets: BRANCH, repositoriesOnly: true },
    file_path_restriction: { targets: PUSH, parameters: object({ restricted_file_paths: strings }) },
    file_extension_restriction: { targets: PUSH, parameters: object({ restricted_file_extensions: strings }) },
    max_file_path_length: { targets: PUSH, parameters: object({ max_file_path_length: between(1, 32767) }) },
    max_file_size: { targets: PUSH, parameters: object({ max_file_size: between(1, 100) }) },
    repository_create: { targets: REPOSITORY },
    repository_delete: { targets: REPOSITORY },
    repository_transfer: { targets: REPOSITORY },
    repository_name: { targets: REPOSITORY, parameters: object({ pattern: z.string(), negate: z.boolean() }) },
    repository_visibility: {
      targets: REPOSITORY,
      parameters: object({ public: z.boolean(), internal: z.boolean(), private: z.boolean() }),
    },
  }),
);
