import { actionsFor, hasId, type Trail } from "../../provider/trail";
import { runnerGroup } from "./runner-group";

export const trails: Trail[] = [
  {
    kind: runnerGroup,
    about: hasId("runner_group_id"),
    created: ["org.runner_group_created"],
    removed: ["org.runner_group_removed"],
    fields: actionsFor(
      ["name", "visibility", "allowsPublicRepositories", "restrictedToWorkflows", "selectedWorkflows"],
      "org.runner_group_updated",
    ),
  },
];
