import { actionsFor, hasName, type Trail } from "../../provider/trail";
import { repoEnvironment } from "./repo-environment";

export const trails: Trail[] = [
  {
    kind: repoEnvironment,
    about:
      ({ name }) =>
      (event) =>
        hasName(event, "environment_name", name),
    created: ["environment.create"],
    removed: ["environment.delete"],
    fields: actionsFor(
      ["reviewers.*", "preventSelfReview", "waitTimer", "canAdminsBypass"],
      ...["add", "update", "remove"].map((verb) => `environment.${verb}_protection_rule`),
    ),
  },
];
