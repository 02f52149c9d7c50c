import type { z } from "zod";
import { hasStatus } from "../../../api/errors";
import { path } from "../../../api/path";
import { repository as repositoryRecord } from "../../records";
import { grouped, groupPath, runnerGroupId, runnerId } from "../data/arguments";
import { defineOperation, type ArgsOf, type Call, type CallAccess, type CallContext } from "../../../provider/call";

const DRIFT = "If a resource declares the whole list, this is drift.";

/** A list of selected repositories. */
interface Selection<Shape extends z.ZodRawShape> {
  /** The middle of the operations' names. */
  name: string;
  /** Completes "the repositories that may". */
  may: string;
  /** The input that must be `selected`, and its resource. */
  policy: string;
  access: CallAccess;
  args?: Shape;
  path(args: ArgsOf<Shape>, context: CallContext): string;
}

function repositoryOperations<Shape extends z.ZodRawShape>(selection: Selection<Shape>): Call[] {
  const { name, may, policy, access, args: shape } = selection;
  const needs = `It needs ${policy} to be "selected".`;
  const operation = (verb: string, summary: string, method: "PUT" | "DELETE"): Call<ArgsOf<Shape>> =>
    defineOperation<Shape>({
      name: `${verb}${name}Repository`,
      description: `${summary} those that may ${may}.\n\n${needs} ${DRIFT}`,
      scope: "repository",
      access,
      args: shape,
      method,
      destructive: method === "DELETE",
      async run(args, context) {
        const { repository } = args;
        const id =
          typeof repository === "number"
            ? repository
            : (await context.get(context.repository.path, repositoryRecord)).id;
        await context.request(method, `${selection.path(args, context)}/repositories/${id}`).catch((error: unknown) => {
          throw hasStatus(error, 409) ? error.withHint(needs) : error;
        });
      },
    });
  return [operation("add", "Adds a repository to", "PUT"), operation("remove", "Takes a repository from", "DELETE")];
}

const administration = { permissions: ["organization_administration"], scope: "admin:org" };

export const selectionOperations: Call[] = [
  ...repositoryOperations({
    name: "ActionsEnabled",
    may: "run workflows",
    policy: "`enabledRepositories` of `OrgActionsPermissions`",
    access: administration,
    path: (_, { org }) => path`/orgs/${org}/actions/permissions`,
  }),
  ...repositoryOperations({
    name: "SelfHostedRunner",
    may: "have self-hosted runners of their own",
    policy: "`enabledRepositories` of `OrgSelfHostedRunnerPolicy`",
    access: { ...administration, edition: "recent" },
    path: (_, { org }) => path`/orgs/${org}/actions/permissions/self-hosted-runners`,
  }),
  ...repositoryOperations({
    name: "RunnerGroup",
    may: "use a runner group",
    policy: "the group's `visibility`",
    access: grouped.access,
    args: { runnerGroupId },
    path: groupPath,
  }),
];

const member = { runnerGroupId, runnerId };
const membership = {
  ...grouped,
  args: member,
  path: (args: ArgsOf<typeof member>, context: CallContext) =>
    groupPath(args, context) + path`/runners/${args.runnerId}`,
};

export const addRunnerGroupRunner = defineOperation({
  ...membership,
  name: "addRunnerGroupRunner",
  description: `Moves a self-hosted runner into a group.\n\n${DRIFT}`,
  method: "PUT",
});

export const removeRunnerGroupRunner = defineOperation({
  ...membership,
  name: "removeRunnerGroupRunner",
  description: `Moves a self-hosted runner from its group to the default group, which more repositories may reach.\n\n${DRIFT}`,
  destructive: true,
  method: "DELETE",
});
