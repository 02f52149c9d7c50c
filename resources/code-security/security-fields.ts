import { z } from "zod";
import { field } from "../../provider/fields";

const state = z.enum(["enabled", "disabled", "not_set"]);

function feature(what: string, reset = "`disabled`"): z.ZodOptional<typeof state> {
  return field(state.optional(), `${what} Removing it from the program resets it to ${reset}.`);
}

const reviewer = z.strictObject({
  reviewerId: z.int().positive().describe("The id of the team or role."),
  reviewerType: z.enum(["TEAM", "ROLE"]),
  mode: z.enum(["ALWAYS", "EXEMPT"]).optional().describe("`ALWAYS` if left out. Not on GitHub Enterprise Server."),
});
type Reviewer = z.output<typeof reviewer>;

const runner = z
  .strictObject({ runnerType: z.enum(["standard", "labeled", "not_set"]), runnerLabel: z.string().min(1).optional() })
  .refine(
    ({ runnerType, runnerLabel }) => (runnerType === "labeled") === (runnerLabel !== undefined),
    'must have a runnerLabel with the runnerType "labeled", and with no other',
  );

/** The settings of a configuration. Each is the API's field of that name. */
export const securityFields = {
  description: field(z.string().max(255).optional(), "What the configuration is for."),
  advancedSecurity: field(
    z.enum(["enabled", "disabled", "code_security", "secret_protection"]).optional(),
    "Code Security and Secret Protection together. With `codeSecurity` or `secretProtection` it is not compared, as GitHub " +
      "derives it from those. Removing it from the program resets it to `disabled`.",
  ),
  codeSecurity: feature(
    "GitHub Code Security, a paid product. It cannot be read back, so it never drifts.",
    "`not_set`",
  ),
  secretProtection: feature(
    "GitHub Secret Protection, a paid product. It cannot be read back, so it never drifts.",
    "`not_set`",
  ),
  dependencyGraph: feature("The dependency graph. It cannot be set on GitHub Enterprise Server.", "`enabled`"),
  dependencyGraphAutosubmitAction: feature("Automatic submission of dependencies. Not on GitHub Enterprise Server."),
  dependencyGraphAutosubmitActionOptions: field(
    z.strictObject({ labeledRunners: z.boolean() }).optional(),
    "Whether automatic submission runs on labeled runners. Not on GitHub Enterprise Server.",
  ),
  dependabotAlerts: feature("Alerts for vulnerable dependencies."),
  dependabotSecurityUpdates: feature("Dependabot security updates: pull requests that fix vulnerable dependencies."),
  dependabotDelegatedAlertDismissal: feature("Review before a Dependabot alert is dismissed. Organizations only."),
  codeScanningDefaultSetup: feature("Code scanning with the default setup."),
  codeScanningDefaultSetupOptions: field(runner.optional(), "The runners that the default setup uses."),
  codeScanningOptions: field(
    z.strictObject({ allowAdvanced: z.boolean() }).optional(),
    "Whether repositories may use an advanced setup of code scanning.",
  ),
  codeScanningDelegatedAlertDismissal: feature(
    "Review before a code scanning alert is dismissed.",
    "`not_set`, or in an enterprise to `disabled`",
  ),
  secretScanning: feature("Secret scanning."),
  secretScanningPushProtection: feature("Push protection, which blocks pushes that contain a secret."),
  secretScanningDelegatedBypass: feature("Review before push protection is bypassed. Organizations only."),
  secretScanningDelegatedBypassOptions: field(
    z.strictObject({ reviewers: z.array(reviewer) }).optional(),
    "The teams and roles that review a bypass, in any order. Organizations only.",
    {
      unordered: true,
      canonical: ({ reviewers }: { reviewers: Reviewer[] }) => reviewers.map((each) => ({ mode: "ALWAYS", ...each })),
    },
  ),
  secretScanningValidityChecks: feature("Validity checks, which test whether a detected secret is still valid."),
  secretScanningNonProviderPatterns: feature("Scanning for non-provider patterns, such as private keys."),
  secretScanningGenericSecrets: feature(
    "Scanning for unstructured secrets, such as passwords. Not on GitHub Enterprise Server.",
  ),
  secretScanningDelegatedAlertDismissal: feature("Review before a secret scanning alert is dismissed."),
  secretScanningExtendedMetadata: feature("Extended metadata about detected secrets. Not on GitHub Enterprise Server."),
  privateVulnerabilityReporting: feature("Private reports of vulnerabilities."),
  enforcement: field(
    z.enum(["enforced", "unenforced", "enterprise_enforced"]).optional(),
    "Whether repositories are kept from changing these settings. With `enterprise_enforced`, which only an enterprise " +
      "can set, organizations are too. Removing it from the program resets it to `enforced`.",
  ),
};

export type SecuritySettings = z.output<z.ZodObject<typeof securityFields>>;
export type SettingName = keyof SecuritySettings;

export const SETTING_NAMES = Object.keys(securityFields) as SettingName[];

export const ORG_ONLY: SettingName[] = [
  "dependabotDelegatedAlertDismissal",
  "secretScanningDelegatedBypass",
  "secretScanningDelegatedBypassOptions",
];
