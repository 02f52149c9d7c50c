import type { KindCase } from "../../support/lifecycle";
import { outside, served } from "../../support/sandbox";

const LINK = "/orgs/acme/teams/payments/external-groups";
const UNMANAGED = /not managed by an identity provider/;

const link: KindCase = {
  kind: "ExternalGroupLink",
  unavailable: { free: UNMANAGED, team: UNMANAGED },
  inputs: { team: "payments", group: 41 },
  ask: async (sandbox) => (await served(sandbox, LINK)).groups?.[0],
  created: { group_name: "Payments Engineers" },
  update: { inputs: { group: "Platform Engineers" }, expected: { group_name: "Platform Engineers" } },
  edit: { make: (sandbox) => outside(sandbox, "PATCH", LINK, { group_id: 42 }), drifted: ["group"] },
  remove: (sandbox) => outside(sandbox, "DELETE", LINK),
};

const STORAGE = "/orgs/acme/teams/storage";

const team: KindCase = {
  kind: "Team",
  inputs: { name: "Storage", description: "Keeps the bytes", parent: "platform" },
  ask: (sandbox) => served(sandbox, STORAGE),
  created: { name: "Storage", description: "Keeps the bytes", privacy: "closed", parent: { slug: "platform" } },
  update: {
    inputs: { description: "", parent: "Billing", notificationSetting: "notifications_disabled" },
    expected: { description: "", parent: { slug: "billing" }, notification_setting: "notifications_disabled" },
  },
  edit: { make: (sandbox) => outside(sandbox, "PATCH", STORAGE, { parent_team_id: null }), drifted: ["parent"] },
  remove: (sandbox) => outside(sandbox, "DELETE", STORAGE),
};

const CREW = "/orgs/acme/teams/crew/memberships";
const crew = { wren: "maintainer", lark: "member" };

const members: KindCase = {
  kind: "TeamMembers",
  inputs(sandbox) {
    for (const login of ["wren", "lark"]) sandbox.addMember(login);
    sandbox.addTeam("Crew");
    return { team: "crew", maintainers: ["Wren"], members: ["lark"] };
  },
  ask: async (sandbox) => ({
    wren: (await served(sandbox, `${CREW}/wren`))?.role,
    lark: (await served(sandbox, `${CREW}/lark`))?.role,
  }),
  created: crew,
  update: { inputs: { maintainers: ["lark"], members: [] }, expected: { wren: undefined, lark: "maintainer" } },
  edit: { make: (sandbox) => outside(sandbox, "DELETE", `${CREW}/lark`), drifted: ["members"] },
  destroyed: crew,
};

export const cases: KindCase[] = [
  team,
  members,
  link,
  { ...link, title: "by name", inputs: { team: "Payments", group: "Payments Engineers" } },
];
