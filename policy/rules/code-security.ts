import { z } from "zod";
import { defineRule } from "../rule";

const CONFIGURATION = ["CodeSecurityConfiguration"] as const;
const advisorySeverity = z.enum(["critical", "high", "medium", "low"]);

export const codeSecurityRules = [
  defineRule({
    id: "repository-without-configuration",
    title: "Repository under no security configuration",
    severity: "medium",
    area: "Code security",
    reason: "Nothing keeps its scanning and its alerts turned on.",
    fix: "Cover it with a `CodeSecurityAttachment` or use `OrgBaseline`.",
    kinds: ["Repository"],
    check: (repository) => !repository.archived && !repository.configured,
  }),
  defineRule({
    id: "push-protection-off",
    title: "Configuration without push protection",
    severity: "medium",
    area: "Code security",
    cis: ["1.5.1"],
    reason: "A credential that reaches the history is in every clone, and has to be revoked.",
    fix: "Enable `secretScanning` and `secretScanningPushProtection`.",
    kinds: CONFIGURATION,
    check: (configuration) => configuration.secretScanningPushProtection !== "enabled" && configuration.inUse,
  }),
  defineRule({
    id: "dependency-alerts-off",
    title: "Configuration without dependency alerts",
    severity: "medium",
    area: "Code security",
    cis: ["1.5.5"],
    reason: "Nobody is told when a dependency turns out to be vulnerable.",
    fix: "Enable `dependabotAlerts`.",
    kinds: CONFIGURATION,
    check: (configuration) => configuration.dependabotAlerts !== "enabled" && configuration.inUse,
  }),
  defineRule({
    id: "configuration-unenforced",
    title: "Configuration not enforced",
    severity: "low",
    area: "Code security",
    reason: "The administrators of each repository can turn its protections off.",
    fix: 'Set `enforcement: "enforced"`.',
    kinds: CONFIGURATION,
    check: (configuration) => configuration.enforcement === "unenforced" && configuration.inUse,
  }),
  defineRule({
    id: "advisory-open",
    title: "Open security advisory",
    severity: "high",
    area: "Code security",
    reason: "A serious vulnerability has been reported, and those who use the code have neither a fix nor a warning.",
    fix: "Release a fix and publish the advisory, or close it.",
    kinds: ["Advisory"],
    options: { from: advisorySeverity.default("high").describe("The lowest severity of an advisory that counts.") },
    check(advisory, { options: { from }, known }) {
      const state = known(advisory.state);
      const counted: string[] = advisorySeverity.options.slice(0, advisorySeverity.options.indexOf(from) + 1);
      const { severity = "unrated" } = advisory;
      const isOpen = state === "triage" || state === "draft";
      return isOpen && counted.includes(severity) && `Its severity is ${severity}, and it is in ${state}.`;
    },
  }),
];
