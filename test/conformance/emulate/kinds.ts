import type { Props } from "../../support/stack";
import type { Emulated } from "./server";

export interface EmulatedCase {
  kind: string;
  /** As a function, it can first arrange what the resource needs. */
  inputs: Props | ((server: Emulated) => Props | Promise<Props>);
  /** A path of emulate's, or a function, that tells what it has. */
  ask: string | ((server: Emulated) => Promise<unknown>);
  created: object;
  update: { inputs: Props; expected: object };
  /** What `ask` matches after a destroy. By default, nothing is left. */
  destroyed?: object;
}

const loginsAt = async ({ api }: Emulated, path: string) => (await api("GET", path)).map(({ login }: Props) => login);
const base64 = (text: string) => Buffer.from(text).toString("base64");

export const kindCases: EmulatedCase[] = [
  {
    kind: "OrgSettings",
    inputs: { name: "Acme Inc.", location: "Oslo", defaultRepositoryPermission: "none" },
    ask: "/orgs/acme",
    created: { name: "Acme Inc.", location: "Oslo", default_repository_permission: "none" },
    update: { inputs: { location: "Tromsø" }, expected: { location: "Tromsø" } },
    destroyed: { name: "Acme Inc.", location: "Tromsø" },
  },
  {
    kind: "OrgMembers",
    inputs: { owners: ["olive"], members: ["marlow", "newt"] },
    ask: async (server) => ({
      owners: await loginsAt(server, "/orgs/acme/members?role=admin"),
      members: await loginsAt(server, "/orgs/acme/members?role=member"),
    }),
    created: { owners: ["olive"], members: ["marlow", "wren", "newt"] },
    update: {
      inputs: { owners: ["olive", "newt"], members: [] },
      expected: { owners: ["olive", "newt"], members: ["wren"] },
    },
    destroyed: { owners: ["olive", "newt"], members: ["wren"] },
  },
  {
    kind: "OrgWebhook",
    inputs: ({ hookUrl }) => ({ url: hookUrl, events: ["push", "release"], contentType: "json" }),
    ask: async ({ api }) => (await api("GET", "/orgs/acme/hooks"))[0],
    created: { events: ["push", "release"], active: true, config: { content_type: "json" } },
    update: { inputs: { events: ["issues"], active: false }, expected: { events: ["issues"], active: false } },
  },
  {
    kind: "RepoLabels",
    inputs: { repository: "web", labels: { "needs review": { color: "FF0000" } }, onDelete: "remove" },
    ask: async ({ api }) => (await api("GET", "/repos/acme/web/labels"))[0],
    created: { name: "needs review", color: "ff0000" },
    update: {
      inputs: { labels: { triage: { color: "00ff00", description: "New", formerNames: ["needs review"] } } },
      expected: { name: "triage", color: "00ff00", description: "New" },
    },
  },
  {
    kind: "RepoFile",
    inputs: { repository: "web", path: ".github/CODEOWNERS", content: "* @olive\n" },
    ask: "/repos/acme/web/contents/.github/CODEOWNERS",
    created: { content: base64("* @olive\n") },
    update: { inputs: { content: "* @wren é\n" }, expected: { content: base64("* @wren é\n") } },
  },
];
