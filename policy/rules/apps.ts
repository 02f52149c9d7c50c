import { z } from "zod";
import { defineRule } from "../rule";

/** With write access to one of these, an App can give itself or someone else more. */
const SENSITIVE = [
  "administration",
  "members",
  "organization_administration",
  "organization_custom_org_roles",
  "organization_custom_roles",
  "organization_hooks",
  "organization_secrets",
  "organization_self_hosted_runners",
  "secrets",
  "workflows",
];

const isOfOrganization = (permission: string): boolean =>
  permission === "members" || permission.startsWith("organization_");

export const appRules = [
  defineRule({
    id: "app-too-powerful",
    title: "App with wide permissions",
    severity: "low",
    area: "Integrations",
    cis: ["1.4.3"],
    reason: "Whoever holds the App's key has these permissions, over the organization or over all its repositories.",
    fix:
      "Install it on selected repositories, listed in `AppRepositories`, or have its maker ask for less. Add an " +
      "exception for the App that applies your stacks.",
    kinds: ["Installation"],
    options: {
      permissions: z
        .array(z.string())
        .default(SENSITIVE)
        .describe("The permissions that count, with more than `read`."),
    },
    applies: (app) => !app.suspended,
    check(app, { options, known }) {
      const granted = known(app.permissions);
      const wide = options.permissions.filter(
        (name) => (granted[name] ?? "read") !== "read" && (app.allRepositories || isOfOrganization(name)),
      );
      return wide.length > 0 && `It can write: ${wide.join(", ")}.`;
    },
  }),
];
