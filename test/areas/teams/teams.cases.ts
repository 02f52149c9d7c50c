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

export const cases: KindCase[] = [
  link,
  { ...link, title: "by name", inputs: { team: "Payments", group: "Payments Engineers" } },
];
