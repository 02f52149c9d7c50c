import { definePolicy, defineRule } from "pulumi-charter/policy";

const ownReceivers = defineRule({
  id: "webhook-leaves-acme",
  title: "Webhook to an outside host",
  severity: "high",
  reason: "Deliveries tell of private repositories.",
  fix: "Send them through hooks.acme.example.",
  kinds: ["OrgWebhook"],
  check(hook) {
    const { hostname } = new URL(hook.url);
    return !hostname.endsWith(".acme.example") && `It goes to ${hostname}.`;
  },
});

const productionStaysPrivate = defineRule({
  id: "production-secret-in-public",
  title: "Production secret granted to a public repository",
  severity: "high",
  reason: "A workflow of a public repository runs what strangers propose.",
  fix: "Take the repository out of the secret's `repositories`.",
  kinds: ["OrgSecret"],
  applies: (secret) => secret.name.startsWith("PROD_"),
  check(secret, { repositoryNamed }) {
    const open = secret.grantedTo.filter((name) => repositoryNamed(name).visibility === "public");
    return open.length > 0 && `These are public: ${open.join(", ")}.`;
  },
});

export default definePolicy({
  version: 2,
  failOn: "medium",
  rules: {
    "secret-too-old": { severity: "medium", options: { maxAgeDays: 180 } },
    "runner-group-unrestricted": "off",
  },
  customRules: [ownReceivers, productionStaysPrivate],
  exceptions: [
    {
      rule: "repository-without-configuration",
      repository: "docs",
      reason: "It holds only prose.",
      expires: "2030-06-30",
    },
  ],
  tokenRequests: [
    { decision: "deny", allRepositories: true, reason: "Name the repositories that you need." },
    { decision: "deny", lifetimeOverDays: 90, reason: "A token may last 90 days at most." },
    {
      decision: "approve",
      owners: ["platform-*"],
      permissionsWithin: { repository: { contents: "read", metadata: "read" } },
      reason: "The platform team may read code.",
    },
  ],
});
