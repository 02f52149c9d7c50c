import { OrgBaseline } from "pulumi-charter";

const baseline = new OrgBaseline("acme", {
  preset: "strict",
  exceptRepositories: ["docs"],
  actions: { patternsAllowed: ["docker/*", "pulumi/actions@*"] },
  selfHostedRunners: { repositories: ["api"] },
});

export const skipped = baseline.skipped;
