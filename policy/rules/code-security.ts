import { z } from "zod";
import { defineRule } from "../rule";
import { isActive } from "./repositories";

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
    id: "secret-scanning-off",
    title: "Repository without secret scanning",
    severity: "medium",
    area: "Code security",
    cis: ["1.5.1"],
    reason: "Nobody is told when a credential is committed to it.",
    fix: 'Attach a `CodeSecurityConfiguration` with `secretScanning: "enabled"`, or set that in the `securityAndAnalysis` of its `Repository`.',
    kinds: ["RepoDetails"],
    applies: isActive,
    check: (repository) => !repository.secretScanning,
  }),
  defineRule({
    id: "vulnerability-alerts-off",
    title: "Repository without Dependabot alerts",
    severity: "medium",
    area: "Code security",
    cis: ["1.5.5"],
    reason: "Nobody is told when one of its dependencies turns out to be vulnerable.",
    fix: 'Attach a `CodeSecurityConfiguration` with `dependabotAlerts: "enabled"`, or set `vulnerabilityAlerts: true` on its `Repository`.',
    kinds: ["RepoDetails"],
    applies: isActive,
    check: (repository) => !repository.vulnerabilityAlerts,
  }),
  defineRule({
    id: "dependency-graph-off",
    title: "Repository without a dependency graph",
    severity: "low",
    area: "Code security",
    reason: "Without one, nobody can list what the code depends on, or review the dependencies that a change adds.",
    fix: 'Attach a `CodeSecurityConfiguration` with `dependencyGraph: "enabled"`. Dependabot alerts turn it on too.',
    kinds: ["RepoDetails"],
    applies: isActive,
    check: (repository) => !repository.dependencyGraph && "The graph is off, or has found no manifest.",
  }),
  defineRule({
    id: "code-scanning-off",
    title: "Repository without code scanning",
    severity: "low",
    area: "Code security",
    cis: ["1.1.18", "1.5.4"],
    reason: "Flaws that a scanner would find in a pull request get merged.",
    fix: 'Declare a `RepoCodeScanning` with `state: "configured"`, or attach a `CodeSecurityConfiguration` with `codeScanningDefaultSetup: "enabled"`.',
    kinds: ["RepoDetails"],
    applies: isActive,
    check: (repository) => !repository.codeScanning,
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
