import { defineRule } from "../rule";

export const runnerRules = [
  defineRule({
    id: "runner-group-open-to-public",
    title: "Runner group open to public repositories",
    severity: "high",
    area: "Runners",
    reason: "Anyone can open a pull request on a public repository, and its code can stay on a self-hosted runner.",
    fix: "Set `allowsPublicRepositories: false`.",
    kinds: ["RunnerGroup"],
    check: (group) => group.allowsPublicRepositories,
  }),
  defineRule({
    id: "runner-group-unrestricted",
    title: "Runner group not limited to selected repositories",
    severity: "low",
    area: "Runners",
    reason: "A job of any repository can take over a runner, and then see the jobs of all the others.",
    fix: 'Set `visibility: "selected"` and name the repositories that need it.',
    kinds: ["RunnerGroup"],
    check: (group) => group.visibility !== "selected",
    extent: (group) => Number(group.visibility === "all"),
  }),
  defineRule({
    id: "repository-runners-allowed",
    title: "Any repository may register runners",
    severity: "medium",
    area: "Runners",
    reason: "A repository's own runner is in no group, so the organization's restrictions do not apply to it.",
    fix: 'Set `enabledRepositories: "none"` or select the repositories that need their own.',
    kinds: ["OrgSelfHostedRunnerPolicy"],
    check: (policy, { known }) => known(policy.enabledRepositories) === "all",
  }),
];
