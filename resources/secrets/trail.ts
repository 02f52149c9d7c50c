import { actionsFor, hasName, type Trail } from "../../provider/trail";
import { environmentSecret, environmentVariable, orgSecret, orgVariable, repoSecret, repoVariable } from "./kinds";

/** An event does not say whether grants changed, so `repositories` is left out. */
function trailOf(kind: Trail["kind"], level: string, noun: "secret" | "variable"): Trail {
  const sorts = noun === "secret" && level !== "environment" ? ["actions", "integration"] : ["actions"];
  const actions = (verb: string): string[] => sorts.map((sort) => `${level}.${verb}_${sort}_${noun}`);
  return {
    kind,
    about:
      ({ name, environment, family = "actions" }) =>
      (event) =>
        hasName(event, "key", name) &&
        (level !== "environment" || hasName(event, "environment_name", environment)) &&
        (event.action.includes("_actions_")
          ? family === "actions"
          : String(event.integration).toLowerCase().includes(String(family))),
    created: actions("create"),
    removed: actions("remove"),
    fields: actionsFor(["value", "encryptedValue", "visibility"], ...actions("update")),
    fits: (event, path, live) => path !== "visibility" || event.visibility === live,
  };
}

export const trails = [
  trailOf(orgSecret, "org", "secret"),
  trailOf(orgVariable, "org", "variable"),
  trailOf(repoSecret, "repo", "secret"),
  trailOf(repoVariable, "repo", "variable"),
  trailOf(environmentSecret, "environment", "secret"),
  trailOf(environmentVariable, "environment", "variable"),
];
