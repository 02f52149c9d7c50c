import { z } from "zod";
import { type Context, type Json, invalid } from "../../kit";

const feature = z.enum(["enabled", "disabled", "not_set"]);

const OFF_BY_DEFAULT = [
  "dependency_graph_autosubmit_action",
  "dependabot_alerts",
  "dependabot_security_updates",
  "dependabot_delegated_alert_dismissal",
  "code_scanning_default_setup",
  "code_scanning_delegated_alert_dismissal",
  "secret_scanning",
  "secret_scanning_push_protection",
  "secret_scanning_delegated_bypass",
  "secret_scanning_validity_checks",
  "secret_scanning_non_provider_patterns",
  "secret_scanning_generic_secrets",
  "secret_scanning_delegated_alert_dismissal",
  "secret_scanning_extended_metadata",
  "private_vulnerability_reporting",
];
const ORG_ONLY = /^(secret_scanning_delegated_bypass|dependabot_delegated)/;
const CLOUD_ONLY = /^(dependency_graph_autosubmit|secret_scanning_(generic_secrets|extended_metadata))/;

/** Accepted, and never returned. */
export const WRITE_ONLY = ["code_security", "secret_protection"];

const reviewer = z.object({
  reviewer_id: z.int(),
  reviewer_type: z.enum(["TEAM", "ROLE"]),
  mode: z.enum(["ALWAYS", "EXEMPT"]).default("ALWAYS"),
});

export const settingsBody = z
  .strictObject({
    ...Object.fromEntries([...OFF_BY_DEFAULT, ...WRITE_ONLY, "dependency_graph"].map((name) => [name, feature])),
    name: z.string().min(1),
    description: z.string().max(255),
    advanced_security: z.enum(["enabled", "disabled", "code_security", "secret_protection"]),
    dependency_graph_autosubmit_action_options: z.object({ labeled_runners: z.boolean().default(false) }),
    code_scanning_options: z.object({ allow_advanced: z.boolean().nullable().default(null) }).nullable(),
    code_scanning_default_setup_options: z
      .object({
        runner_type: z.enum(["standard", "labeled", "not_set"]).default("not_set"),
        runner_label: z.string().nullable().default(null),
      })
      .nullable(),
    secret_scanning_delegated_bypass_options: z.object({ reviewers: z.array(reviewer).default([]) }),
    enforcement: z.enum(["enforced", "unenforced", "enterprise_enforced"]),
  })
  .partial();

export type SecuritySettings = z.infer<typeof settingsBody> & Json;

export function defaultSettings(forEnterprise: boolean): SecuritySettings {
  return {
    ...Object.fromEntries(OFF_BY_DEFAULT.map((name) => [name, "disabled"])),
    description: "",
    advanced_security: "disabled",
    dependency_graph: "enabled",
    dependency_graph_autosubmit_action_options: { labeled_runners: false },
    code_scanning_options: null,
    code_scanning_default_setup_options: null,
    code_scanning_delegated_alert_dismissal: forEnterprise ? "disabled" : "not_set",
    enforcement: "enforced",
  };
}

/** An update applies these defaults too, so it resets such a field when it leaves it out. */
export function updateDefaults(forEnterprise: boolean): SecuritySettings {
  const secretScanning = ["delegated_alert_dismissal", "generic_secrets", "extended_metadata"];
  const names = forEnterprise ? secretScanning.map((name) => `secret_scanning_${name}`) : [];
  return Object.fromEntries(["code_scanning_delegated_alert_dismissal", ...names].map((name) => [name, "disabled"]));
}

export function hasField(ctx: Context, field: string, forEnterprise: boolean): boolean {
  return !(forEnterprise && ORG_ONLY.test(field)) && !(ctx.settings.edition === "server" && CLOUD_ONLY.test(field));
}

/** `advanced_security` follows the two products when a request names either. */
export function merge(current: SecuritySettings, changes: SecuritySettings): SecuritySettings {
  const merged = { ...current, ...changes };
  if (merged.code_scanning_default_setup_options?.runner_type === "labeled")
    if (!merged.code_scanning_default_setup_options.runner_label)
      throw invalid("code_scanning_default_setup_options", "A labeled runner needs a runner_label.");
  if (!WRITE_ONLY.some((name) => name in changes)) return merged;
  const code = merged.code_security === "enabled";
  const secrets = merged.secret_protection === "enabled";
  const alone = code ? "code_security" : "secret_protection";
  return { ...merged, advanced_security: code === secrets ? (code ? "enabled" : "disabled") : alone };
}
