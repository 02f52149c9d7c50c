import { codeSecurityRules } from "./code-security";
import { licenseRules } from "./license";
import { runnerRules } from "./runners";
import { secretRules } from "./secrets";
import { webhookRules } from "./webhooks";
import { workflowRules } from "./workflows";

/** Every rule that the package ships. */
export const shippedRules = [
  ...secretRules,
  ...webhookRules,
  ...workflowRules,
  ...runnerRules,
  ...codeSecurityRules,
  ...licenseRules,
];
