import type { KindCase } from "../../support/lifecycle";
import { outside, served } from "../../support/sandbox";

export const cases: KindCase[] = [
  {
    kind: "RepoAccess",
    inputs(sandbox) {
      sandbox.addUser("robin", { installApp: false });
      return { repository: "api", teams: { write: ["platform"] }, users: { triage: ["robin"] } };
    },
    async ask(sandbox) {
      const [invitation] = await served(sandbox, "/repos/acme/api/invitations");
      const { role_name } = await served(sandbox, "/repos/acme/api/collaborators/robin/permission");
      const teams = await served(sandbox, "/repos/acme/api/teams");
      return {
        platform: teams.find(({ slug }: { slug: string }) => slug === "platform")?.permission,
        robin: invitation?.permissions ?? role_name,
      };
    },
    created: { platform: "push", robin: "triage" },
    update: {
      inputs: { teams: { maintain: ["platform"] }, users: { write: ["robin"] } },
      expected: { platform: "maintain", robin: "write" },
    },
    edit: {
      make: (sandbox) => outside(sandbox, "DELETE", "/orgs/acme/teams/platform/repos/acme/api"),
      drifted: ["teams"],
    },
    destroyed: { platform: "push", robin: "triage" },
  },
];
