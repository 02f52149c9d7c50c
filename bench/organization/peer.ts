import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Sandbox } from "../../sandbox";
import { nodeId } from "../../sandbox/model/format";
import { rulesIn } from "../../sandbox/routes/protection/store";
import { peerProject } from "../../scripts/peer";
import type { Arena } from "../arena";
import { measure, type Sample } from "../measure";
import { TUNED } from "../peer";
import type { Organization } from "./model";

interface PeerResource {
  type: string;
  name: string;
  id: string;
  config: Record<string, unknown>;
  /** What the provider keeps in its state alone. */
  kept?: object;
  schemaVersion?: number;
}

/** They name each other by value, which spares the peer a graph of dependencies. */
function resourcesOf(sandbox: Sandbox, { members, teams, repositories }: Organization): PeerResource[] {
  const idOf = (team: string): string => String(sandbox.team(team).id);
  const ofMembers = members.map((username) => ({
    type: "github_membership",
    name: username,
    id: `acme:${username}`,
    config: { username, role: "member" },
    kept: { downgrade_on_destroy: false },
  }));
  const ofTeams = teams.flatMap(({ name, people }) => [
    {
      type: "github_team",
      name,
      id: idOf(name),
      config: { name, privacy: "closed" },
      kept: { create_default_maintainer: false },
    },
    {
      type: "github_team_members",
      name,
      id: idOf(name),
      config: {
        team_id: idOf(name),
        members: people.map((username, place) => ({ username, role: place === 0 ? "maintainer" : "member" })),
      },
    },
  ]);
  const ofRepositories = repositories.flatMap(({ name, writers, readers }): PeerResource[] => {
    const repository = sandbox.repository(name);
    const grant = (team: string, permission: string): PeerResource => ({
      type: "github_team_repository",
      name: `${name}-${permission}`,
      id: `${idOf(team)}:${name}`,
      config: { team_id: idOf(team), repository: name, permission },
    });
    // The provider turns off the features that a configuration leaves out.
    const features = { has_downloads: true, has_issues: true, has_projects: true, has_wiki: true };
    const settings = { visibility: "private", delete_branch_on_merge: true, vulnerability_alerts: true };
    return [
      { type: "github_repository", name, id: name, config: { name, ...settings, ...features }, schemaVersion: 1 },
      grant(writers, "push"),
      grant(readers, "pull"),
      {
        type: "github_branch_protection",
        name,
        id: nodeId("BranchProtectionRule", rulesIn(sandbox.world, repository)[0]?.id ?? ""),
        config: {
          repository_id: nodeId("Repository", repository.id),
          pattern: "main",
          enforce_admins: true,
          required_pull_request_reviews: [{ required_approving_review_count: 2 }],
        },
        schemaVersion: 1,
      },
    ];
  });
  return [...ofMembers, ...ofTeams, ...ofRepositories];
}

/** The state has only ids and arguments. A plan reads the rest, as it does for any state. */
function stateOf(resources: PeerResource[]): object {
  const stored = resources.map(({ type, name, id, config, kept, schemaVersion = 0 }) => ({
    mode: "managed",
    type,
    name,
    provider: 'provider["registry.opentofu.org/integrations/github"]',
    instances: [{ schema_version: schemaVersion, attributes: { ...config, ...kept, id } }],
  }));
  return { version: 4, terraform_version: "1.6.0", serial: 1, lineage: "bench", outputs: {}, resources: stored };
}

/** The tuned peer's plan over what the sandbox has. It fails unless the plan is empty. */
export async function peerPlanOf(
  arena: Arena,
  sandbox: Sandbox,
  organization: Organization,
): Promise<() => Promise<Sample>> {
  const [folder, resources] = [arena.folder(), resourcesOf(sandbox, organization)];
  const byType: Record<string, Record<string, object>> = {};
  for (const { type, name, config } of resources) (byType[type] ??= {})[name] = config;
  const { env, ...project } = await peerProject(folder, sandbox, byType, TUNED);
  writeFileSync(join(folder, "terraform.tfstate"), JSON.stringify(stateOf(resources)));
  // A request for any other host ends at the sandbox, which opens no tunnel.
  const confined = { ...env, HTTP_PROXY: sandbox.manageUrl, HTTPS_PROXY: sandbox.manageUrl };
  return () => measure(sandbox, { ...project, env: confined, args: ["plan", "-detailed-exitcode", "-no-color"] });
}
