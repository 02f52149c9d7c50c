import { CONFIGURATIONS, ENTERPRISE_CONFIGURATIONS, addConfiguration, attachedTo, detachOutside } from "./support";
import type { KindCase } from "../../support/lifecycle";
import { outside, served } from "../../support/sandbox";

function configuration(path: string, owner = {}): KindCase {
  return {
    kind: "CodeSecurityConfiguration",
    inputs: { ...owner, name: "baseline", secretScanning: "enabled", defaultForNewRepos: "public" },
    async ask(sandbox, { id }) {
      const found = await served(sandbox, `${path}/${id}`);
      const defaults = await served(sandbox, `${path}/defaults`);
      return found && { ...found, default: defaults.find((each: any) => each.configuration.id === found.id) };
    },
    created: { name: "baseline", secret_scanning: "enabled", default: { default_for_new_repos: "public" } },
    update: {
      inputs: { name: "hardened", dependabotAlerts: "enabled", defaultForNewRepos: "all" },
      expected: { name: "hardened", dependabot_alerts: "enabled", default: { default_for_new_repos: "all" } },
    },
    edit: {
      async make(sandbox, { id }) {
        await outside(sandbox, "PATCH", `${path}/${id}`, { name: "other", secret_scanning: "not_set" });
        await outside(sandbox, "PUT", `${path}/${id}/defaults`, { default_for_new_repos: "none" });
      },
      drifted: ["defaultForNewRepos", "name", "secretScanning"],
    },
    remove: (sandbox, { id }) => outside(sandbox, "DELETE", `${path}/${id}`),
  };
}

function attachment(inputs: object, repositories: string[], path = CONFIGURATIONS): KindCase {
  return {
    kind: "CodeSecurityAttachment",
    inputs: async (sandbox) => ({ ...inputs, configurationId: await addConfiguration(sandbox, "attached", {}, path) }),
    ask(sandbox, { configurationId }) {
      const attached = attachedTo(sandbox, configurationId);
      return attached.length > 0 ? attached : undefined;
    },
    created: repositories,
    edit: { make: (sandbox) => detachOutside(sandbox, ["api"]), drifted: ["scope"] },
    remove: (sandbox) => detachOutside(sandbox, repositories),
  };
}

const SETUP = "/repos/acme/web/code-scanning/default-setup";

export const cases: KindCase[] = [
  {
    kind: "RepoCodeScanning",
    inputs: {
      repository: "web",
      state: "configured",
      languages: ["python", "javascript-typescript"],
      onDelete: "restore",
    },
    ask: (sandbox) => served(sandbox, SETUP),
    created: { state: "configured", languages: ["javascript", "javascript-typescript", "python", "typescript"] },
    update: {
      inputs: { querySuite: "extended", runnerType: "labeled", runnerLabel: "scan" },
      expected: { state: "configured", query_suite: "extended", runner_label: "scan" },
    },
    edit: { make: (sandbox) => outside(sandbox, "PATCH", SETUP, { state: "not-configured" }), drifted: ["state"] },
    destroyed: { state: "not-configured" },
  },
  configuration(CONFIGURATIONS),
  { ...configuration(ENTERPRISE_CONFIGURATIONS, { enterprise: "acme-corp" }), title: "of an enterprise" },
  {
    ...attachment({ scope: "selected", repositories: ["api", "web"] }, ["api", "web"]),
    update: { inputs: { repositories: ["acme/docs", "web"] }, expected: ["docs", "web"] },
    edit: { make: (sandbox) => detachOutside(sandbox, ["api"]), drifted: ["repositories"] },
  },
  {
    ...attachment({ scope: "all" }, ["api", "docs", "web"]),
    title: "to all",
    update: { inputs: { scope: "public" }, expected: ["web"] },
  },
  {
    ...attachment({ scope: "all", exceptRepositories: ["docs"] }, ["api", "web"]),
    title: "with exceptions",
    update: { inputs: { exceptRepositories: ["web"] }, expected: ["api", "docs"] },
  },
  {
    ...attachment({ scope: "all", enterprise: "acme-corp" }, ["api", "docs", "web"], ENTERPRISE_CONFIGURATIONS),
    title: "of an enterprise",
  },
];
