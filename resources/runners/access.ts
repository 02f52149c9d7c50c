import type { Access } from "../../provider/access";

export type Scope = "org" | "repository";

export const RUNNER_ACCESS: Record<Scope, Access> = {
  org: { permissions: ["organization_self_hosted_runners"], scope: "admin:org" },
  repository: { permissions: ["administration"], scope: "repo" },
};

export const HOSTED_ACCESS: Access = {
  permissions: ["organization_administration"],
  scope: "manage_runners:org",
  edition: "cloud",
};
