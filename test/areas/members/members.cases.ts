import type { Sandbox } from "../../../sandbox";
import type { KindCase } from "../../support/lifecycle";
import { outside, served } from "../../support/sandbox";

const MEMBERSHIPS = "/orgs/acme/memberships";
const roleOf = async (sandbox: Sandbox, login: string) => (await served(sandbox, `${MEMBERSHIPS}/${login}`))?.role;
const created = { olive: "admin", marlow: "member", newt: "member", admin: "admin" };

export const cases: KindCase[] = [
  {
    kind: "OrgMembers",
    inputs(sandbox) {
      for (const login of ["olive", "marlow"]) sandbox.addMember(login);
      sandbox.addUser("newt", { installApp: false });
      return { owners: ["sandbox-admin", "Olive"], members: ["marlow", "newt"] };
    },
    ask: async (sandbox) => ({
      olive: await roleOf(sandbox, "olive"),
      marlow: await roleOf(sandbox, "marlow"),
      newt: await roleOf(sandbox, "newt"),
      admin: await roleOf(sandbox, "sandbox-admin"),
    }),
    created,
    update: {
      inputs: { owners: ["sandbox-admin", "newt"], members: ["olive"] },
      expected: { olive: "member", marlow: undefined, newt: "admin", admin: "admin" },
    },
    edit: { make: (sandbox) => outside(sandbox, "DELETE", `${MEMBERSHIPS}/marlow`), drifted: ["members"] },
    destroyed: created,
  },
];
