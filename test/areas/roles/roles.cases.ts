import type { Sandbox } from "../../../sandbox";
import type { KindCase } from "../../support/lifecycle";
import { outside, served } from "../../support/sandbox";
import type { Props } from "../../support/stack";
import { holdersOf, ORG_ROLES, orgRoleId, REPO_ROLES } from "./support";

const unavailable = { free: /needs the Enterprise plan/, team: /needs the Enterprise plan/ };

function roleAt(path: string): Pick<KindCase, "ask" | "edit" | "remove" | "unavailable"> {
  const write =
    (method: string, body?: Props) =>
    (sandbox: Sandbox, { id }: Props) =>
      outside(sandbox, method, `${path}/${id}`, body);
  return {
    ask: (sandbox, { id }) => served(sandbox, `${path}/${id}`),
    edit: { make: write("PATCH", { permissions: ["delete_issue"] }), drifted: ["permissions"] },
    remove: write("DELETE"),
    unavailable,
  };
}

export const cases: KindCase[] = [
  {
    kind: "OrgRole",
    inputs: { name: "Auditor", baseRole: "read", permissions: ["view_dependabot_alerts", "read_audit_logs"] },
    created: { name: "Auditor", base_role: "read", permissions: ["read_audit_logs", "view_dependabot_alerts"] },
    update: {
      inputs: { name: "Log Reader", description: "Reads logs", baseRole: "none", permissions: ["read_audit_logs"] },
      expected: { name: "Log Reader", description: "Reads logs", base_role: null, permissions: ["read_audit_logs"] },
    },
    ...roleAt(ORG_ROLES),
  },
  {
    kind: "RepoRole",
    inputs: { name: "Release Keeper", baseRole: "write", permissions: ["delete_tag", "create_tag"] },
    created: { name: "Release Keeper", base_role: "write", permissions: ["create_tag", "delete_tag"] },
    update: {
      inputs: { name: "Releaser", description: "Cuts releases", baseRole: "maintain", permissions: [] },
      expected: { name: "Releaser", description: "Cuts releases", base_role: "maintain", permissions: [] },
    },
    ...roleAt(REPO_ROLES),
  },
  {
    kind: "OrgRoleAssignments",
    inputs(sandbox) {
      sandbox.addMember("heron");
      return { role: "ci_cd_admin", teams: ["platform"], users: ["heron"] };
    },
    ask: (sandbox) => holdersOf(sandbox, "ci_cd_admin"),
    created: { teams: ["platform"], users: ["heron"] },
    update: { inputs: { teams: ["billing"], users: [] }, expected: { teams: ["billing"], users: [] } },
    edit: {
      make: async (sandbox) =>
        outside(sandbox, "DELETE", `${ORG_ROLES}/teams/platform/${await orgRoleId(sandbox, "ci_cd_admin")}`),
      drifted: ["teams"],
    },
    destroyed: { teams: ["platform"], users: ["heron"] },
  },
];
