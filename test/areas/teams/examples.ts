import { expect } from "vitest";
import type { Examples } from "../../support/calls";
import { outside } from "../../support/sandbox";

export const examples: Examples = {
  listTeams: [
    { args: {}, check: (teams) => expect(teams).toContainEqual(expect.objectContaining({ slug: "payments" })) },
    {
      args(sandbox) {
        sandbox.addTeam("Refunds", { parent: "payments" });
        return { parent: "Payments" };
      },
      check: (teams) => expect(teams).toMatchObject([{ slug: "refunds", parent: { slug: "payments" } }]),
    },
  ],
  getTeam: [
    { args: { team: "Billing" }, check: (team) => expect(team).toMatchObject({ slug: "billing", membersCount: 0 }) },
    {
      args: (sandbox) => ({ team: sandbox.team("interns").id }),
      check: (team) => expect(team).toMatchObject({ name: "Interns", privacy: "closed" }),
    },
  ],
  listExternalGroups: [
    {
      args: { displayName: "billing" },
      check: (groups) => expect(groups).toMatchObject([{ groupId: 42, groupName: "Billing Engineers" }]),
    },
    { args: { displayName: "nobody" }, check: (groups) => expect(groups).toEqual([]) },
    {
      async args(sandbox) {
        await outside(sandbox, "PATCH", "/orgs/acme/teams/payments/external-groups", { group_id: 43 });
        return { team: "payments" };
      },
      check: (groups) => expect(groups).toMatchObject([{ groupId: 43 }]),
    },
  ],
  getExternalGroup: {
    args: { groupId: 77 },
    check: (group) => expect(group).toMatchObject({ groupId: 77, teams: [], members: [{ memberLogin: "intern-1" }] }),
  },
};
