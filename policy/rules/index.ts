import { appRules } from "./apps";
import { branchRules } from "./branches";
import { codeSecurityRules } from "./code-security";
import { licenseRules } from "./license";
import { organizationRules } from "./organization";
import { peopleRules } from "./people";
import { repositoryRules } from "./repositories";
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
  ...peopleRules,
  ...organizationRules,
  ...repositoryRules,
  ...branchRules,
  ...appRules,
];

/** These suit only some ways of working, or cost many requests. They run only where they are named. */
export const OFF_AT_FIRST: ReadonlySet<string> = new Set<(typeof shippedRules)[number]["id"]>([
  "actions-on-everywhere",
  "history-not-linear",
  "ip-allow-list-off",
  "member-dormant",
  "pushes-unrestricted",
  "too-few-repository-admins",
]);
