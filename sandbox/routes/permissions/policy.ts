import { type Context, type Json, type Refusal, refuse, slice } from "../../kit";

/**
 * What the enterprise allows its organizations, under the API's field names: a value may be this one or a stricter
 * one. For instance `{ allowed_actions: "local_only", default_workflow_permissions: "read", days: 30 }`.
 */
export const enterprisePolicy = slice<Json>("enterprise policy", () => ({}));

export interface Quirks {
  /** A repository reads what it once set, though its organization has become stricter. Default: it reads the stricter. */
  readsOwnValue?: boolean;
  /** A repository cannot read the list of actions that its organization selects. Default: it reads that list. */
  hidesInheritedList?: boolean;
  /** Only a public repository has fork approval. Default: in the cloud's editions, and on the Team and Free plans. */
  publicForkApproval?: boolean;
}

/** Answers of GitHub that are not certain, or not the same everywhere. */
export const settingQuirks = slice<Quirks>("actions setting quirks", () => ({}));

/** The values of each field that a higher level can limit, from the strictest on. Numbers are limited from above. */
const STRICT_FIRST: Record<string, unknown[]> = {
  enabled: [false, true],
  enabled_repositories: ["none", "selected", "all"],
  allowed_actions: ["local_only", "selected", "all"],
  sha_pinning_required: [true, false],
  default_workflow_permissions: ["read", "write"],
  can_approve_pull_request_reviews: [false, true],
  approval_policy: ["all_external_contributors", "first_time_contributors", "first_time_contributors_new_to_github"],
  run_workflows_from_fork_pull_requests: [false, true],
  send_write_tokens_to_workflows: [false, true],
  send_secrets_and_variables: [false, true],
};

function looseness(field: string, value: unknown): number {
  return typeof value === "number" ? value : (STRICT_FIRST[field]?.indexOf(value) ?? 0);
}

function isLooser(field: string, values: Json, limits: Json): boolean {
  return limits[field] !== undefined && looseness(field, values[field]) > looseness(field, limits[field]);
}

/** The values, with the limit in place of each that is looser. */
export function within(values: Json, limits: Json): Json {
  return Object.fromEntries(
    Object.keys(values).map((name) => [name, (isLooser(name, values, limits) ? limits : values)[name]]),
  );
}

/** The refusal of the first field in `wanted` that is looser than `limits` allow. */
export function overreach(ctx: Context, wanted: Json, limits: Json, status = 409): Refusal | undefined {
  const field = Object.keys(wanted).find((name) => isLooser(name, wanted, limits));
  const owner = ctx.parents.repo ? "organization" : "enterprise";
  return field === undefined ? undefined : refuse(status, `The ${owner} limits ${field} to ${String(limits[field])}.`);
}
