import * as pulumi from "@pulumi/pulumi";
import type { Client } from "../../api/client";
import { describeEdition, lacksEdition, type Edition } from "../../provider/access";
import type { Props } from "../../provider/fields";
import { describePlan, includesPlan, type Plan } from "../../provider/plans";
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
  memberPrivileges: "OrgSettings",
} as const satisfies Record<PartName, string>;

/** The fields of the presets that only some editions take. */
const FIELD_EDITIONS: Partial<Record<string, Edition>> = {
  dependencyGraph: "cloud",
  privateVulnerabilityReporting: "cloud",
  secretScanningGenericSecrets: "cloud",
  shaPinningRequired: "recent",
  membersCanCreatePublicPages: "cloud",
};

/** The fields of the presets that only some plans take. */
const FIELD_PLANS: Partial<Record<string, Plan>> = {
  // Other plans cannot let members create private repositories but no public ones.
  membersCanCreatePublicRepositories: "enterprise",
  // These do nothing without a paid product, even in a public repository. The Free plan cannot buy one.
  codeSecurity: "team",
  secretProtection: "team",
  secretScanningValidityChecks: "team",
  secretScanningNonProviderPatterns: "team",
  secretScanningGenericSecrets: "team",
};

/** The paid products, as `advancedSecurity` names each alone. */
const PRODUCTS = { codeSecurity: "code_security", secretProtection: "secret_protection" };

/** Fields that the API takes only while another one is `selected`. */
const SELECTIONS: Partial<Record<PartName, { on: string; fields: string[] }>> = {
  attachment: { on: "scope", fields: ["repositories"] },
  actions: { on: "allowedActions", fields: ["githubOwnedAllowed", "verifiedAllowed", "patternsAllowed"] },
  selfHostedRunners: { on: "enabledRepositories", fields: ["repositories"] },
};

export interface Fitted {
  /** Absent where the server lacks the whole part. */
  inputs?: Props;
  /** What the server or the plan lacks, and why. */
  skipped: pulumi.Input<string[]>;
}

/** A part's inputs, adapted to the server's edition and the organization's plan where those are known. */
export function fit(
  part: PartName,
  preset: Props,
  override: Props,
  api: Client,
  plan: () => pulumi.Output<Plan | undefined>,
): Fitted {
  const lack = (what: string, edition?: Edition): string[] =>
    edition && lacksEdition(api, edition) ? [`${what} (it exists ${describeEdition(edition)})`] : [];
  const whole = lack(part, kindNamed(PART_KINDS[part]).access({}).edition);
  if (whole.length > 0) return { skipped: whole };

  const given = Object.fromEntries(Object.entries(override).filter(([, value]) => value !== undefined));
  const lacking = (field: string): string[] => (field in given ? [] : lack(`${part}.${field}`, FIELD_EDITIONS[field]));
  const usual = Object.fromEntries(Object.entries(preset).filter(([field]) => lacking(field).length === 0));
  const paid = Object.keys(usual).filter((field) => field in FIELD_PLANS && !(field in given));
  const missingFromPlan = (field: string): pulumi.Output<string[]> =>
    plan().apply((name) => {
      const needed = FIELD_PLANS[field];
      return name && needed && !includesPlan(name, needed)
        ? [`${part}.${field} (it needs ${describePlan(needed)})`]
        : [];
    });
  for (const field of paid) {
    const value = usual[field];
    usual[field] = missingFromPlan(field).apply(({ length }) => (length > 0 ? undefined : value));
  }
  const merged = { ...matchSelection(part, withoutDeclined(usual, given), given), ...given };
  const inputs = Object.fromEntries(Object.entries(merged).filter(([, value]) => value !== null));
  const isOld = part === "codeSecurity" && lacksEdition(api, "recent");
  return {
    inputs: isOld ? asOneField(inputs, api) : inputs,
    skipped: pulumi
      .all([Object.keys(preset).flatMap(lacking), ...paid.map(missingFromPlan)])
      .apply((all) => all.flat()),
  };
}

/** A product's own field overrides `advancedSecurity`, so the preset must not enable a product that the user has declined. */
function withoutDeclined(preset: Props, { advancedSecurity }: Props): Props {
  if (advancedSecurity == null) return preset;
  const products = Object.entries(PRODUCTS)
    .filter(([field]) => field in preset)
    .map(([field, alone]): [string, unknown] => [
      field,
      pulumi
        .output([advancedSecurity, preset[field]] as pulumi.Input<string | undefined>[])
        .apply(([wanted, value]) => (wanted === "enabled" || wanted === alone ? value : undefined)),
    ]);
  return { ...preset, ...Object.fromEntries(products) };
}

/** Older servers have one field for both products. From 3.17 on they are licensed apart, and it can name either. */
function asOneField({ codeSecurity, secretProtection, ...rest }: Props, { transport }: Client): Props {
  const isOneProduct = (transport.serverVersion ?? "").localeCompare("3.17", "en", { numeric: true }) < 0;
  const advancedSecurity = pulumi
    .output([codeSecurity, secretProtection] as pulumi.Input<string | null | undefined>[])
    .apply((states) => {
      const wanted = Object.values(PRODUCTS).filter((_, index) => states[index] === "enabled");
      return wanted.length > 1 || (wanted.length > 0 && isOneProduct) ? "enabled" : wanted[0];
    });
  return { advancedSecurity, ...rest };
}

/** Giving a list implies the policy `selected`, and giving another policy drops the preset's list. */
function matchSelection(part: PartName, preset: Props, given: Props): Props {
  const { on, fields = [] } = SELECTIONS[part] ?? {};
  if (on === undefined) return preset;
  if (!(on in given)) return fields.some((field) => field in given) ? { ...preset, [on]: "selected" } : preset;
  const ifSelected = (value: unknown): unknown =>
    pulumi.output(given[on] as pulumi.Input<string>).apply((policy) => (policy === "selected" ? value : undefined));
  return Object.fromEntries(
    Object.entries(preset).map(([field, value]) => [field, fields.includes(field) ? ifSelected(value) : value]),
  );
}
