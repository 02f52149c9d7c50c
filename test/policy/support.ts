import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { configure } from "../../cli/commands/audit";
import type { Sandbox } from "../../sandbox";
import { addRepositoryAdvisory, advisories } from "../../sandbox/routes/advisories/advisory-store";
import { licensing } from "../../sandbox/routes/instance/license";
import { runCommand, temporaryFolder } from "../support/command";
import { outside, served } from "../support/sandbox";

export const DAY = 86_400_000;
export const ACTIONS = "/orgs/acme/actions";
export const LEAKED = `ghp_${"a1B2c3".repeat(6)}`;
const CONFIGURATIONS = "/orgs/acme/code-security/configurations";

/** The path of a file whose policy has these keys beside its version. */
export function policyFile(keys: string) {
  const file = join(temporaryFolder(), "charter.policy.ts");
  writeFileSync(
    file,
    `import { definePolicy, defineRule } from "pulumi-charter/policy";
     export default definePolicy({ version: 1, ${keys} });`,
  );
  return file;
}

export function customRule(kind: string, check: string) {
  return `customRules: [defineRule({ id: "own", severity: "high", reason: "r", fix: "f", kinds: ["${kind}"], check: ${check} })]`;
}

export function runAudit(sandbox: Sandbox, args: string[] = [], env = {}) {
  return runCommand(configure, args, { ...sandbox.env, CHARTER_CLOCK_SCALE: "1", ...env });
}

export async function auditAsJson(sandbox: Sandbox, args: string[] = [], env = {}) {
  const { code, stdout, stderr } = await runAudit(sandbox, ["--format", "json", ...args], env);
  if (stdout === "") throw new Error(stderr);
  return { code, ...JSON.parse(stdout) };
}

export const found = ({ findings }: any): string[] => findings.map(({ rule, label }: any) => `${rule} ${label}`);

/** Sets all that the shipped rules look at, one way or the other, as an outside administrator. */
export async function furnish(sandbox: Sandbox, manner: "careless" | "careful") {
  const lax = manner === "careless";
  const put = (path: string, body: object) => outside(sandbox, "PUT", `${ACTIONS}/permissions${path}`, body);
  await sandbox.setSecret(`${ACTIONS}/secrets/DEPLOY_KEY`, "hush", { visibility: lax ? "all" : "private" });
  sandbox.clock.advance((lax ? 366 : 364) * DAY);
  await outside(sandbox, "POST", `${ACTIONS}/variables`, {
    name: "BOT",
    value: lax ? LEAKED : "helper",
    visibility: "all",
  });
  const config = {
    url: "https://ci.example.test/hook",
    insecure_ssl: lax ? "1" : "0",
    secret: lax ? undefined : "hush",
  };
  await outside(sandbox, "POST", "/orgs/acme/hooks", { name: "web", config });

  await put("", { enabled_repositories: "all", allowed_actions: lax ? "all" : "selected", sha_pinning_required: !lax });
  await put("/workflow", {
    default_workflow_permissions: lax ? "write" : "read",
    can_approve_pull_request_reviews: lax,
  });
  await put("/fork-pr-contributor-approval", {
    approval_policy: lax ? "first_time_contributors" : "all_external_contributors",
  });
  await put("/fork-pr-workflows-private-repos", {
    run_workflows_from_fork_pull_requests: true,
    send_secrets_and_variables: lax,
    send_write_tokens_to_workflows: lax,
  });
  await put("/artifact-and-log-retention", { days: lax ? 91 : 90 });
  await put("/self-hosted-runners", { enabled_repositories: lax ? "all" : "none" });
  for (const { id, name } of (await served(sandbox, `${ACTIONS}/runner-groups`)).runner_groups) {
    const sharing = { name, visibility: lax ? "all" : "selected", allows_public_repositories: lax };
    await outside(sandbox, "PATCH", `${ACTIONS}/runner-groups/${id}`, sharing);
  }

  const state = lax ? "disabled" : "enabled";
  const { id } = await outside(sandbox, "POST", CONFIGURATIONS, {
    name: "House",
    description: "",
    advanced_security: state,
    dependabot_alerts: state,
    secret_scanning: state,
    secret_scanning_push_protection: state,
    enforcement: lax ? "unenforced" : "enforced",
  });
  await outside(sandbox, "POST", `${CONFIGURATIONS}/${id}/attach`, { scope: lax ? "public" : "all" });
  sandbox.clock.advance(60_000);

  sandbox.state(advisories).ofRepositories.length = 0;
  addRepositoryAdvisory(sandbox.world, "api", {
    ghsa_id: "GHSA-2222-3333-4444",
    severity: "critical",
    state: lax ? "triage" : "published",
  });
  addRepositoryAdvisory(sandbox.world, "api", { severity: "medium", state: "draft" });
  const expiresAt = sandbox.clock.now() + (lax ? 29 : 30) * DAY;
  sandbox.state(licensing).license = { seats: 100, seatsUsed: lax ? 91 : 90, expiresAt };
}
