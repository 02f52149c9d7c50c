import { expect } from "vitest";
import type { Examples } from "../../support/calls";
import { outside } from "../../support/sandbox";

export const examples: Examples = {
  listAuditEvents: {
    async args(sandbox) {
      await outside(sandbox, "POST", "/orgs/acme/teams", { name: "Left out" });
      await outside(sandbox, "POST", "/repos/acme/web/actions/variables", { name: "TIER", value: "gold" });
      await outside(sandbox, "POST", "/orgs/acme/hooks", { name: "web", config: { url: "https://h.example/t0ken" } });
      return { action: ["hook", "repo.create_actions_variable"], actor: "sandbox-admin" };
    },
    check(events) {
      expect(events).toMatchObject([
        { action: "hook.create", actor: "sandbox-admin", hookId: expect.any(Number) },
        { action: "repo.create_actions_variable", repository: "acme/web", name: "TIER" },
      ]);
      expect(JSON.stringify(events)).not.toMatch(/gold|t0ken/);
    },
  },
};
