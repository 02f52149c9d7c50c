import { z } from "zod";
import { defineDataSource, id, record } from "../../../provider/call";
import { field } from "../../../provider/fields";
import { flag, repository, text } from "../../records";
import { grouped, groupPath, hosted, runnerGroupId } from "./arguments";
import { hostedRunner } from "./hosted";
import { runner } from "./self-hosted";

const group = record(
  "RunnerGroupDetails",
  { id, name: text, visibility: text.describe("`all`, `private` or `selected`.") },
  {
    default: flag,
    inherited: flag.describe("Whether the group is inherited from the enterprise."),
    allowsPublicRepositories: flag,
    inheritedAllowsPublicRepositories: flag,
    restrictedToWorkflows: flag,
    selectedWorkflows: z.array(text),
    workflowRestrictionsReadOnly: flag,
    networkConfigurationId: text,
  },
);

const repositoryName = z.string().regex(/^[\w.-]+$/, "must be a repository's name, without its owner");

export const listRunnerGroups = defineDataSource({
  ...grouped,
  name: "listRunnerGroups",
  description: "The runner groups of an organization, the default group and inherited ones included.",
  args: { visibleToRepository: field(repositoryName.optional(), "Only those that this repository may use.") },
  path: (_, { root }) => `${root}/actions/runner-groups`,
  query: ["visibleToRepository"],
  paged: { key: "runner_groups" },
  result: z.array(group),
});

const oneGroup = { ...grouped, args: { runnerGroupId } };

export const getRunnerGroup = defineDataSource({
  ...oneGroup,
  name: "getRunnerGroup",
  description: "A runner group.",
  path: groupPath,
  result: group,
});

export const listRunnerGroupRepositories = defineDataSource({
  ...oneGroup,
  name: "listRunnerGroupRepositories",
  description: "The repositories that may use a runner group whose visibility is `selected`.",
  path: (args, context) => `${groupPath(args, context)}/repositories`,
  paged: { key: "repositories" },
  result: z.array(repository),
});

export const listRunnerGroupRunners = defineDataSource({
  ...oneGroup,
  name: "listRunnerGroupRunners",
  description: "The self-hosted runners in a group.",
  path: (args, context) => `${groupPath(args, context)}/runners`,
  paged: { key: "runners" },
  result: z.array(runner),
});

export const listRunnerGroupHostedRunners = defineDataSource({
  ...oneGroup,
  name: "listRunnerGroupHostedRunners",
  description: "The GitHub-hosted runners in a group.",
  access: { ...grouped.access, edition: hosted.access.edition },
  path: (args, context) => `${groupPath(args, context)}/hosted-runners`,
  paged: { key: "runners" },
  result: z.array(hostedRunner),
});
