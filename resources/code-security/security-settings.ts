import { z } from "zod";
import { camelCase, snakeCase } from "../../api/text";
import { isRecord } from "../../provider/compare";
import type { Props } from "../../provider/fields";
import type { Owner } from "./configurations";
import { SETTING_NAMES, type SecuritySettings, type SettingName } from "./security-fields";

type Declared = SecuritySettings & Owner;

/** The paid products, which `advancedSecurity` sums up. */
const PAID = ["codeSecurity", "secretProtection"] as const;

/** What a removed field goes back to, where that is not `disabled`. */
const RESETS: Partial<Record<SettingName, unknown>> = {
  description: "",
  codeSecurity: "not_set",
  secretProtection: "not_set",
  dependencyGraph: "enabled",
  dependencyGraphAutosubmitActionOptions: { labeledRunners: false },
  codeScanningDefaultSetupOptions: null,
  codeScanningOptions: null,
  secretScanningDelegatedBypassOptions: { reviewers: [] },
  enforcement: "enforced",
};

/** Option objects, and what is in them, can be null. These readers give each the form of its input. */
const OPTIONS: Partial<Record<SettingName, z.ZodType>> = {
  dependencyGraphAutosubmitActionOptions: z.object({ labeledRunners: z.boolean().catch(false) }),
  codeScanningOptions: z.object({ allowAdvanced: z.boolean().catch(false) }),
  codeScanningDefaultSetupOptions: z
    .object({ runnerType: z.string().catch("not_set"), runnerLabel: z.string().optional().catch(undefined) })
    .transform((runner) => (runner.runnerType === "labeled" ? runner : { runnerType: runner.runnerType })),
  secretScanningDelegatedBypassOptions: z.object({
    reviewers: z
      .array(z.object({ reviewerId: z.number(), reviewerType: z.string(), mode: z.string().optional() }))
      .catch([]),
  }),
};

const PRODUCTS = {
  advancedSecurity: "advanced security",
  codeSecurity: "code security",
  secretProtection: "secret protection",
  dependencyGraph: "the dependency graph",
  dependabot: "Dependabot",
  codeScanning: "code scanning",
  secretScanning: "secret scanning",
  privateVulnerabilityReporting: "private vulnerability reporting",
};

function respellKeys(value: unknown, respell: (key: string) => string): unknown {
  if (Array.isArray(value)) return value.map((item) => respellKeys(item, respell));
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [respell(key), respellKeys(item, respell)]));
}

/** The settings that a reply tells. */
export function settingsIn(reply: Props): SecuritySettings {
  const told = respellKeys(reply, camelCase) as Props;
  if (told.description === null) told.description = "";
  // A server that has delegated bypass leaves its options out while there are no reviewers.
  if (told.secretScanningDelegatedBypass) told.secretScanningDelegatedBypassOptions ??= {};
  const entries = SETTING_NAMES.filter((name) => told[name] !== undefined).map((name) => {
    return [name, OPTIONS[name]?.parse(told[name] ?? {}) ?? told[name] ?? "not_set"];
  });
  return Object.fromEntries(entries) as SecuritySettings;
}

/** Without the option objects that say nothing. */
export function withoutEmptyOptions(settings: SecuritySettings): SecuritySettings {
  const isEmpty = ([name, value]: [string, unknown]): boolean =>
    JSON.stringify(OPTIONS[name as SettingName]?.parse({})) === JSON.stringify(value);
  return Object.fromEntries(Object.entries(settings).filter((entry) => !isEmpty(entry)));
}

/** The request's fields for these settings. One that is not declared is reset. */
export function bodyOf(names: SettingName[], declared: Declared): Props {
  const resets = { ...RESETS, codeScanningDelegatedAlertDismissal: declared.enterprise ? "disabled" : "not_set" };
  const resetOf = (name: SettingName): unknown => (name in resets ? resets[name] : "disabled");
  return respellKeys(
    Object.fromEntries(names.map((name) => [name, declared[name] ?? resetOf(name)])),
    snakeCase,
  ) as Props;
}

export function declaredOf(names: readonly SettingName[], declared: Declared): SettingName[] {
  return names.filter((name) => declared[name] !== undefined);
}

export function declaresProducts(declared: Declared): boolean {
  return declaredOf(PAID, declared).length > 0;
}

/** What a PATCH must carry to make this change and no other. */
export function settingsToPatch(changed: ReadonlySet<string>, declared: Declared): SettingName[] {
  const names = SETTING_NAMES.flatMap((name): SettingName[] => {
    if (!changed.has(name)) return [];
    if (declared[name] !== undefined) return [name];
    // The paid products can be set together or separately, and resetting one field would turn off what the other
    // declares.
    if (name === "advancedSecurity" && declaresProducts(declared)) return declaredOf(PAID, declared);
    const isPaid = PAID.some((paid) => paid === name);
    return [isPaid && declared.advancedSecurity && !declaresProducts(declared) ? "advancedSecurity" : name];
  });
  return [...names, ...declaredOf(fragileSettings(declared), declared)];
}

/** A PATCH has defaults for these, so it may reset one that it leaves out. */
export function fragileSettings({ enterprise }: Owner): SettingName[] {
  const ofEnterprise: SettingName[] = [
    "secretScanningDelegatedAlertDismissal",
    "secretScanningGenericSecrets",
    "secretScanningExtendedMetadata",
  ];
  return ["codeScanningDelegatedAlertDismissal", ...(enterprise ? ofEnterprise : [])];
}

/** The declared paid products that the server's summary of them contradicts. */
export function contradictedProducts(declared: Declared, { advancedSecurity }: SecuritySettings): SettingName[] {
  return PAID.filter((name) => {
    const isOn = advancedSecurity === "enabled" || advancedSecurity === snakeCase(name);
    return advancedSecurity !== undefined && declared[name] === (isOn ? "disabled" : "enabled");
  });
}

/** The products that a request touches: those that the server's refusal names, or else all. */
export function productsIn(body: Props, refusal: string): string[] {
  const touched = Object.entries(PRODUCTS).filter(([prefix]) =>
    Object.keys(body).some((key) => key.startsWith(snakeCase(prefix))),
  );
  const named = touched.filter(([prefix]) => refusal.toLowerCase().replaceAll(" ", "_").includes(snakeCase(prefix)));
  return (named.length > 0 ? named : touched).map(([, product]) => product);
}
