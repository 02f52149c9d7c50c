import { z } from "zod";
import { field, repositoriesField } from "../../provider/fields";
import { settingKind } from "../../provider/builders/setting";
import type { Condition } from "../../provider/builders/setting/definition";

const MAX_PATTERNS = 1000;
const WHEN_SELECTED = 'With `allowedActions: "selected"`:';

const pattern = z.string().regex(/^[^\s,]+$/, "must be one pattern, such as docker/*, with no space or comma");

const allowedInputs = {
  allowedActions: field(
    z.enum(["all", "local_only", "selected"]).optional(),
    "Which actions and reusable workflows may run: all, the organization's own, or those and the ones selected.",
  ),
  githubOwnedAllowed: field(z.boolean().optional(), `${WHEN_SELECTED} allow actions created by GitHub.`),
  verifiedAllowed: field(z.boolean().optional(), `${WHEN_SELECTED} allow the actions of verified creators.`),
  patternsAllowed: field(
    z.array(pattern).max(MAX_PATTERNS).optional(),
    `${WHEN_SELECTED} what else is allowed, such as \`docker/*\` or \`acme/deploy@v2\`. At most 1,000.`,
    { unordered: true },
  ),
  shaPinningRequired: field(z.boolean().optional(), "Refuse actions that are not pinned to a full commit SHA."),
};

const selectedActions: Condition = {
  fields: ["githubOwnedAllowed", "verifiedAllowed", "patternsAllowed"],
  on: "allowedActions",
  is: ["selected"],
  path: "selected-actions",
};

const selectedRepositories: Condition = {
  fields: ["repositories"],
  on: "enabledRepositories",
  is: ["selected"],
  path: "repositories",
};

const enabledFor = z.enum(["all", "none", "selected"]).optional();
const repositories = repositoriesField('With `enabledRepositories: "selected"`: all that are selected.');

const common = {
  name: "ActionsPermissions",
  path: "actions/permissions",
  editions: { shaPinningRequired: "recent" },
} as const;

const orgInputs = {
  enabledRepositories: field(enabledFor, "The repositories in which Actions is enabled."),
  repositories,
  ...allowedInputs,
};

const orgConditions: Condition[] = [
  { fields: ["allowedActions"], on: "enabledRepositories", is: ["all", "selected"], implied: true },
  selectedRepositories,
  selectedActions,
];

export const orgActionsPermissions = settingKind("org", {
  ...common,
  description: "Which repositories of an organization may run workflows, and which actions those may use.",
  inputs: orgInputs,
  carried: ["enabledRepositories", ...selectedActions.fields],
  conditions: orgConditions,
});

export const repoActionsPermissions = settingKind("repository", {
  ...common,
  description:
    "Whether a repository may run workflows, and which actions those may use.\n\nIt can only be stricter than its " +
    "organization. While the organization selects the allowed actions, a repository cannot have its own list.",
  inputs: { enabled: field(z.boolean().optional(), "Whether workflows run."), ...allowedInputs },
  carried: ["enabled", ...selectedActions.fields],
  conditions: [{ fields: ["allowedActions"], on: "enabled", is: [true], implied: true }, selectedActions],
  inherits: {
    from: { inputs: orgInputs, conditions: orgConditions },
    derive: (org, { id }) => ({
      enabled: org.enabledRepositories === "all" || ((org.repositories ?? []) as number[]).includes(id),
    }),
    switch: "enabled",
    strictFirst: {
      enabled: [false, true],
      allowedActions: ["local_only", "selected", "all"],
      shaPinningRequired: [true, false],
    },
  },
});

export const orgSelfHostedRunnerPolicy = settingKind("org", {
  name: "SelfHostedRunnerPolicy",
  description: "Which repositories of an organization may have self-hosted runners of their own.",
  path: "actions/permissions/self-hosted-runners",
  edition: "recent",
  inputs: { enabledRepositories: field(enabledFor, "Which repositories may register runners."), repositories },
  conditions: [selectedRepositories],
});
