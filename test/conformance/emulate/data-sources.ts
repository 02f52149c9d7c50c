import type { Props } from "../../support/stack";
import type { Emulated } from "./server";

export interface EmulatedCall {
  /** As a function, it can first arrange what is read. */
  args?: Props | ((server: Emulated) => Promise<Props>);
  asApp?: boolean;
  gives: object;
}

const repository = "web";
const readme = { repository, path: "README.md" };

const after =
  (method: string, path: string, body: object, args: Props = {}) =>
  async ({ api }: Emulated) => {
    await api(method, path, body);
    return args;
  };
const withSecret = (args?: Props) => after("PUT", "/orgs/acme/actions/secrets/KEY", { visibility: "all" }, args);
const withTeam = (args?: Props) => after("POST", "/orgs/acme/teams", { name: "Core" }, args);
async function withHook({ api, hookUrl }: Emulated) {
  return { hookId: (await api("POST", "/orgs/acme/hooks", { config: { url: hookUrl } })).id };
}

export const callCases: Record<string, EmulatedCall> = {
  getOrganization: { gives: { login: "acme", defaultRepositoryPermission: "read" } },
  listOrgMembers: {
    gives: [{ login: "olive", role: "owner" }, { login: "marlow", role: "member" }, { login: "wren" }],
  },
  getUser: { args: { user: "wren" }, gives: { login: "wren", type: "User" } },
  listRepositories: { args: { topics: ["site"] }, gives: [{ name: "web", visibility: "private" }] },
  getRepository: { args: { repository }, gives: { name: "web", defaultBranch: "main", topics: ["site"] } },
  listTeams: { args: withTeam(), gives: [{ slug: "members" }, { name: "Core", slug: "core" }] },
  getTeam: { args: withTeam({ team: "core" }), gives: { name: "Core", slug: "core" } },
  listBranches: { args: { repository }, gives: [{ name: "main", protected: false }] },
  getBranch: { args: { repository, branch: "main" }, gives: { name: "main" } },
  getContents: { args: readme, gives: { type: "file", path: "README.md" } },
  getFile: { args: readme, gives: { content: "# web\n" } },
  searchCode: { args: { q: "web repo:acme/web" }, gives: { totalCount: 1 } },
  searchIssues: {
    args: after("POST", "/repos/acme/web/issues", { title: "Deploy fails" }, { q: "deploy is:issue repo:acme/web" }),
    gives: { items: [{ number: 1, title: "Deploy fails" }] },
  },
  getRateLimit: { gives: { resources: { core: { limit: 5000 } } } },
  listAppInstallations: { asApp: true, gives: [{ id: 70 }] },
  listSecrets: { args: withSecret(), gives: [{ name: "KEY" }] },
  getSecret: { args: withSecret({ name: "KEY" }), gives: { name: "KEY", visibility: "all" } },
  listWebhooks: { args: (server) => withHook(server).then(() => ({})), gives: [{ events: ["push"], active: true }] },
  getWebhook: { args: withHook, gives: { events: ["push"], config: { hasSecret: false } } },
  listWorkflows: { args: { repository }, gives: [] },
  listWorkflowRuns: { args: { repository }, gives: [] },
  listArtifacts: { args: { repository }, gives: [] },
};
