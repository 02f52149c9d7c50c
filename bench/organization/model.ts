// A whole organization, as the sandbox has it and as a program declares it.
import type { Sandbox } from "../../sandbox";

export const WHOLE = 1000;
const TEAM_SIZE = 10;

export interface Organization {
  members: string[];
  /** The first person of a team is its maintainer. */
  teams: { name: string; people: string[] }[];
  repositories: { name: string; writers: string; readers: string }[];
}

export interface Declaration {
  kind: string;
  name: string;
  inputs: Record<string, unknown>;
}

const numbered = (prefix: string, n: number): string => `${prefix}-${String(n + 1).padStart(4, "0")}`;
const times = <T>(count: number, make: (n: number) => T): T[] => Array.from({ length: count }, (_, n) => make(n));

/** For 1,000 repositories, there are 200 teams and 1,500 members. */
export function organizationOf(repositories: number): Organization {
  const [teams, members] = [
    Math.max(2, Math.ceil(repositories / 5)),
    Math.max(TEAM_SIZE, Math.ceil(repositories * 1.5)),
  ];
  return {
    members: times(members, (n) => numbered("user", n)),
    teams: times(teams, (n) => ({
      name: numbered("team", n),
      people: times(TEAM_SIZE, (place) => numbered("user", (n * TEAM_SIZE + place) % members)),
    })),
    repositories: times(repositories, (n) => ({
      name: numbered("repo", n),
      writers: numbered("team", n % teams),
      readers: numbered("team", (n + 1) % teams),
    })),
  };
}

export function declarationsOf({ members, teams, repositories }: Organization): Declaration[] {
  const declare = (kind: string, name: string, inputs: Declaration["inputs"]): Declaration => ({
    kind,
    name: `${kind}-${name}`,
    inputs,
  });
  return [
    declare("OrgMembers", "all", { members }),
    ...teams.flatMap(({ name, people: [maintainer, ...others] }) => [
      declare("Team", name, { name, privacy: "closed" }),
      declare("TeamMembers", name, { team: name, maintainers: [maintainer], members: others }),
    ]),
    ...repositories.flatMap(({ name, writers, readers }) => [
      declare("Repository", name, {
        name,
        visibility: "private",
        deleteBranchOnMerge: true,
        vulnerabilityAlerts: true,
      }),
      declare("RepoAccess", name, { repository: name, teams: { write: [writers], read: [readers] } }),
      declare("BranchProtection", name, {
        repository: name,
        pattern: "main",
        enforceAdmins: true,
        requiredPullRequestReviews: { requiredApprovingReviewCount: 2 },
      }),
    ]),
  ];
}

/** Writes as an administrator outside the log. */
export async function arrange(sandbox: Sandbox, method: string, path: string, body?: object): Promise<void> {
  const reply = await sandbox.call(method, path, body);
  if (reply.status >= 300) throw new Error(`${method} ${path} answered ${reply.status}: ${JSON.stringify(reply.body)}`);
}

/** Gives the sandbox all that `declarationsOf` declares. */
export async function populate(sandbox: Sandbox, { members, teams, repositories }: Organization): Promise<void> {
  for (const login of members) sandbox.addMember(login);
  for (const { name, people } of teams)
    sandbox.addTeam(name, { maintainers: people.slice(0, 1), members: people.slice(1) });
  for (const { name, writers, readers } of repositories) {
    const at = `/repos/acme/${sandbox.addRepository(name).name}`;
    await arrange(sandbox, "PATCH", at, { delete_branch_on_merge: true });
    await arrange(sandbox, "PUT", `${at}/vulnerability-alerts`);
    await arrange(sandbox, "PUT", `/orgs/acme/teams/${writers}${at}`, { permission: "push" });
    await arrange(sandbox, "PUT", `/orgs/acme/teams/${readers}${at}`, { permission: "pull" });
    await arrange(sandbox, "PUT", `${at}/branches/main/protection`, {
      enforce_admins: true,
      required_pull_request_reviews: { required_approving_review_count: 2 },
      required_status_checks: null,
      restrictions: null,
    });
  }
}
