import * as pulumi from "@pulumi/pulumi";
import type { Client } from "../../api/client";
import { describeEdition, lacksEdition, type Edition } from "../../provider/access";
import type { Props } from "../../provider/fields";
import { kindNamed } from "../../resources";
import type { PartName } from "./presets";

export const PART_KINDS = {
  codeSecurity: "CodeSecurityConfiguration",
  attachment: "CodeSecurityAttachment",
  workflowToken: "OrgWorkflowPermissions",
  actions: "OrgActionsPermissions",
  forkApproval: "OrgForkApproval",
  privateForks: "OrgPrivateForkWorkflows",
  retention: "OrgArtifactRetention",
  selfHostedRunners: "OrgSelfHostedRunnerPolicy",
} as const satisfies Record<PartName, string>;

/** The fields of the presets that only some editions take. */
const FIELD_EDITIONS: Partial<Record<string, Edition>> = {
  dependencyGraph: "cloud",
  privateVulnerabilityReporting: "cloud",
  secretScanningGenericSecrets: "cloud",
  shaPinningRequired: "recent",
};

/** Fields that the API takes only while another one is `selected`. */
const SELECTIONS: Partial<Record<PartName, { on: string; fields: string[] }>> = {
  attachment: { on: "scope", fields: ["repositories"] },
  actions: { on: "allowedActions", fields: ["githubOwnedAllowed", "verifiedAllowed", "patternsAllowed"] },
  selfHostedRunners: { on: "enabledRepositories", fields: ["repositories"] },
};

export interface Fitted {
  /** Absent where the server lacks the whole part. */
  inputs?: Props;
  /** What the server lacks, and why. */
  skipped: string[];
}

/** A part's inputs for this server, which has replied once. */
export function fit(part: PartName, preset: Props, override: Props, api: Client): Fitted {
  const lack = (what: string, edition?: Edition): string[] =>
    edition && lacksEdition(api, edition) ? [`${what} (it exists ${describeEdition(edition)})`] : [];
  const whole = lack(part, kindNamed(PART_KINDS[part]).access({}).edition);
  if (whole.length > 0) return { skipped: whole };

  const given = Object.fromEntries(Object.entries(override).filter(([, value]) => value !== undefined));
  const lacking = (field: string): string[] => (field in given ? [] : lack(`${part}.${field}`, FIELD_EDITIONS[field]));
  const usual = Object.fromEntries(Object.entries(preset).filter(([field]) => lacking(field).length === 0));
  const merged = { ...agreeing(part, usual, given), ...given };
  const inputs = Object.fromEntries(Object.entries(merged).filter(([, value]) => value !== null));
  const isOld = part === "codeSecurity" && lacksEdition(api, "recent");
  return { inputs: isOld ? asOneProduct(inputs) : inputs, skipped: Object.keys(preset).flatMap(lacking) };
}

/** Older servers know the two paid products only as one. */
function asOneProduct({ codeSecurity, secretProtection, ...rest }: Props): Props {
  const advancedSecurity = pulumi
    .output([codeSecurity, secretProtection] as pulumi.Input<string | null | undefined>[])
    .apply((products) => (products.includes("enabled") ? "enabled" : undefined));
  return { advancedSecurity, ...rest };
}

/** A list that is given implies its policy, and a policy that is given may rule out the preset's list. */
function agreeing(part: PartName, preset: Props, given: Props): Props {
  const { on, fields = [] } = SELECTIONS[part] ?? {};
  if (on === undefined) return preset;
  if (!(on in given)) return fields.some((field) => field in given) ? { ...preset, [on]: "selected" } : preset;
  const ifSelected = (value: unknown): unknown =>
    pulumi.output(given[on] as pulumi.Input<string>).apply((policy) => (policy === "selected" ? value : undefined));
  return Object.fromEntries(
    Object.entries(preset).map(([field, value]) => [field, fields.includes(field) ? ifSelected(value) : value]),
  );
}
