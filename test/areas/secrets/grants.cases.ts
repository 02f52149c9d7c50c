import type { Sandbox } from "../../../sandbox";
import type { KindCase } from "../../support/lifecycle";
import { outside } from "../../support/sandbox";
import { grantsOf, whereUnavailable } from "./secrets.cases";

/** Makes a secret or variable that `docs` alone has. */
export async function share(sandbox: Sandbox, path: string) {
  const sharing = { visibility: "selected", selected_repository_ids: [sandbox.repository("docs").id] };
  const [, parent, name] = /(.*)\/(.*)/.exec(path)!;
  if (path.includes("/secrets/")) await sandbox.setSecret(path, "shared-value", sharing);
  else await outside(sandbox, "POST", parent!, { name, value: "shared-value", ...sharing });
}

function grant(kind: string, noun: string, family: string): KindCase {
  const path = `/orgs/acme/${family}/${noun}/REGISTRY`;
  return {
    kind,
    title: family,
    unavailable: whereUnavailable({ family }),
    async inputs(sandbox) {
      if (!whereUnavailable({ family }).server || sandbox.world.settings.edition !== "server")
        await share(sandbox, path);
      return { name: "registry", repository: "web", family };
    },
    ask: (sandbox) => grantsOf(sandbox, path),
    created: ["docs", "web"],
    remove: (sandbox) => outside(sandbox, "DELETE", `${path}/repositories/${sandbox.repository("web").id}`),
    destroyed: ["docs"],
  };
}

export const cases: KindCase[] = [
  ...["actions", "agents", "dependabot", "codespaces"].map((family) => grant("OrgSecretGrant", "secrets", family)),
  ...["actions", "agents"].map((family) => grant("OrgVariableGrant", "variables", family)),
];
