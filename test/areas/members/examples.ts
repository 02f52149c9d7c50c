import { expect } from "vitest";
import { grantUser } from "../../../sandbox/model/access";
import type { Examples } from "../../support/calls";
import { outside } from "../../support/sandbox";

export const examples: Examples = {
  listOrgMembers: [
    { args: { role: "owner" }, check: (all) => expect(all).toMatchObject([{ login: "sandbox-admin", role: "owner" }]) },
    {
      args(sandbox) {
        sandbox.addMember("wren", "member", { twoFactor: "disabled" });
        return { twoFactor: "disabled" };
      },
      check: (all) => expect(all).toMatchObject([{ login: "wren", role: "member" }]),
    },
    {
      async args(sandbox) {
        await outside(sandbox, "POST", "/orgs/acme/invitations", { email: "new@example.test" });
        return { affiliation: "invited" };
      },
      check: (all) => expect(all).toEqual([{ email: "new@example.test", role: "member" }]),
    },
    {
      args(sandbox) {
        grantUser(sandbox.world, sandbox.repository("api"), sandbox.addUser("guest").id, "read");
        return { affiliation: "outside" };
      },
      check: (all) => expect(all).toMatchObject([{ login: "guest", role: "outside_collaborator" }]),
    },
  ],
  getUser: [
    { args: {}, check: (user) => expect(user).toMatchObject({ login: "sandbox-admin", type: "User" }) },
    { args: { user: "ACME" }, check: (user) => expect(user).toMatchObject({ login: "acme", type: "Organization" }) },
  ],
};
