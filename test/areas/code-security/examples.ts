import { expect } from "vitest";
import type { Sandbox } from "../../../sandbox";
import type { Examples } from "../../support/calls";
import { outside } from "../../support/sandbox";

const OWNERS = [
  { args: {}, all: "/orgs/acme/code-security/configurations" },
  { args: { enterprise: "acme-corp" }, all: "/enterprises/acme-corp/code-security/configurations" },
];

/** A configuration that is attached everywhere and is the default for public repositories. */
function withConfiguration({ args, all }: (typeof OWNERS)[number], byId = false) {
  return async (sandbox: Sandbox) => {
    const { id } = await outside(sandbox, "POST", all, {
      name: "strict",
      description: "",
      secret_scanning: "enabled",
      code_scanning_default_setup_options: { runner_type: "standard" },
    });
    await outside(sandbox, "PUT", `${all}/${id}/defaults`, { default_for_new_repos: "public" });
    await outside(sandbox, "POST", `${all}/${id}/attach`, { scope: "all" });
    sandbox.clock.advance(1000);
    return { ...args, ...(byId && { configurationId: id }) };
  };
}

const strict = {
  name: "strict",
  secretScanning: "enabled",
  codeScanningDefaultSetupOptions: { runnerType: "standard" },
};

export const examples: Examples = {
  listCodeSecurityConfigurations: OWNERS.map((owner) => ({
    args: withConfiguration(owner),
    check: (found) => expect(found).toMatchObject([{ targetType: "global" }, strict]),
  })),
  getCodeSecurityConfiguration: OWNERS.map((owner) => ({
    args: withConfiguration(owner, true),
    check: (found) => expect(found).toMatchObject(strict),
  })),
  listCodeSecurityDefaults: OWNERS.map((owner) => ({
    args: withConfiguration(owner),
    check: (found) => expect(found).toMatchObject([{ defaultForNewRepos: "public", configuration: strict }]),
  })),
  listCodeSecurityRepositories: OWNERS.map((owner) => ({
    args: withConfiguration(owner, true),
    check: (found) =>
      expect(found.map(({ repository }: any) => repository.name).sort()).toEqual(["api", "docs", "web"]),
  })),
};
