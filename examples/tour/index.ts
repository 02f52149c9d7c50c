import * as pulumi from "@pulumi/pulumi";
import * as charter from "pulumi-charter";
import { onboard } from "./onboarding";

const config = new pulumi.Config();

new charter.OrgSecret("deploy-key", {
  name: "DEPLOY_KEY",
  value: config.requireSecret("deployKey"),
  visibility: "selected",
  repositories: ["web", "api"],
});

new charter.OrgVariable("region", { name: "REGION", value: "eu-west-1", visibility: "all" });

new charter.OrgWebhook("audit-log", {
  url: "https://hooks.example.com/audit",
  events: ["push", "pull_request"],
  contentType: "json",
  secret: config.requireSecret("webhookSecret"),
});

new charter.ExternalGroupLink("payments", { team: "payments", group: "Payments Engineers" });

const baseline = new charter.CodeSecurityConfiguration("baseline", {
  name: "Baseline",
  description: "What every repository gets.",
  dependabotAlerts: "enabled",
  secretScanning: "enabled",
  secretScanningPushProtection: "enabled",
  defaultForNewRepos: "all",
});

new charter.CodeSecurityAttachment("everywhere", { configurationId: baseline.configurationId, scope: "all" });

new charter.BranchRename("docs-main", { repository: "docs", from: "master", to: "main" });

new charter.ManageSshKey("ops", {
  key: "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAgEcpGz1jxJR3Q+tpsKFQ17XOhR3o50kQMVD1VqXlQS ops@example.com",
});

if (config.getBoolean("onboarding")) onboard(config.requireSecret("deployKey"));

export const advisories = charter
  .listGlobalAdvisoriesOutput({ ecosystem: "npm", limit: 3 })
  .apply((found) => found.map(({ severity, summary }) => `${severity}: ${summary}`));

export const license = charter.getLicenseOutput().apply(({ seats, seatsUsed }) => `${seatsUsed} of ${seats} seats`);

export const rateLimit = charter
  .getRateLimitOutput()
  .apply(({ resources }) => `${resources.core.limit} requests an hour`);
