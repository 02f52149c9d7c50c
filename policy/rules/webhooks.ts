import { defineRule } from "../rule";

export const webhookRules = [
  defineRule({
    id: "webhook-without-secret",
    title: "Webhook without a secret",
    severity: "medium",
    area: "Integrations",
    cis: ["1.4.4", "2.1.10", "4.3.4"],
    reason: "Its deliveries are not signed, so anyone who learns the URL can pose as the organization.",
    fix: "Give it a `secret` and have the receiver check the signature.",
    kinds: ["OrgWebhook", "RepoWebhook"],
    check: (hook) => !hook.hasSecret,
  }),
  defineRule({
    id: "webhook-without-tls",
    title: "Webhook without TLS checks",
    severity: "high",
    area: "Integrations",
    cis: ["1.4.4", "2.1.10", "4.3.4"],
    reason:
      "Someone on the network path can read or alter its deliveries, which contain data from private repositories.",
    fix: "Use an https URL with a valid certificate, and leave `insecureSsl` off.",
    kinds: ["OrgWebhook", "RepoWebhook"],
    check(hook, { known }) {
      if (hook.insecureSsl) return "It does not check the certificate of the receiver.";
      return !/^https:/i.test(known(hook.url)) && "Its URL is not https.";
    },
  }),
];
