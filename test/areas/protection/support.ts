import type { Sandbox, SandboxOptions } from "../../../sandbox";
import { nodeId } from "../../../sandbox/kit";
import { protections } from "../../../sandbox/routes/protection/store";
import { openSandbox, outside } from "../../support/sandbox";
import { type Program, type Props, Stack } from "../../support/stack";

export const MAIN = "/repos/acme/web/branches/main/protection";

/** Both ways to read and write a rule. */
export const APIS: [string, SandboxOptions][] = [
  ["GraphQL", {}],
  ["REST alone", { graphql: false }],
];

/** The four keys that a PUT demands. */
export const NOTHING = {
  required_status_checks: null,
  enforce_admins: null,
  required_pull_request_reviews: null,
  restrictions: null,
};

export function grant(sandbox: Sandbox, team: string, permission = "push") {
  return outside(sandbox, "PUT", `/orgs/acme/teams/${team}/repos/acme/web`, { permission });
}

/** `ana`, `bo`, `payments`, `platform` and the App can write to `web`. */
export async function open(options?: SandboxOptions) {
  const sandbox = await openSandbox(options);
  for (const team of ["payments", "platform"]) await grant(sandbox, team);
  for (const login of ["ana", "bo"]) {
    sandbox.addMember(login);
    await outside(sandbox, "PUT", `/repos/acme/web/collaborators/${login}`, { permission: "push" });
  }
  return { sandbox, stack: new Stack(sandbox) };
}

export const rule = (inputs: Props = {}): Program => ({
  it: ["BranchProtection", { repository: "web", pattern: "main", ...inputs }],
});

export const storedRules = (sandbox: Sandbox) => sandbox.state(protections)[sandbox.repository("web").id] ?? [];

/** An outside edit of the oldest rule. */
export async function editRule(sandbox: Sandbox, changes: Props) {
  const query = `mutation ($input: UpdateBranchProtectionRuleInput!) {
    updateBranchProtectionRule(input: $input) { clientMutationId } }`;
  const input = { branchProtectionRuleId: nodeId("BranchProtectionRule", storedRules(sandbox)[0]!.id), ...changes };
  const { errors } = await outside(sandbox, "POST", "/graphql", { query, variables: { input } });
  if (errors) throw new Error(JSON.stringify(errors));
}
