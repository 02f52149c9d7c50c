import { expect } from "vitest";
import type { Examples } from "../../support/calls";
import { outside } from "../../support/sandbox";

export const examples: Examples = {
  getOrganization: {
    async args(sandbox) {
      await outside(sandbox, "PATCH", "/orgs/acme", { billing_email: "pat@example.test", location: "Oslo" });
      return {};
    },
    check(org) {
      expect(org).toMatchObject({ login: "acme", location: "Oslo", twoFactorRequirementEnabled: false });
      expect(JSON.stringify(org)).not.toContain("pat@");
    },
  },
};
