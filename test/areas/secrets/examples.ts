import { expect } from "vitest";
import type { Sandbox } from "../../../sandbox";
import type { Example, Examples } from "../../support/calls";
import { outside, served } from "../../support/sandbox";

const FAMILIES = ["actions", "agents"];

/** Each holder has one secret and one variable, with the holder's own `name`. */
const HOLDERS = [
  ...FAMILIES.flatMap((family) => [
    { args: { family }, parent: `/orgs/acme/${family}`, name: `ORG_${family.toUpperCase()}` },
    { args: { family, repository: "api" }, parent: `/repos/acme/api/${family}`, name: `REPO_${family.toUpperCase()}` },
  ]),
  {
    args: { repository: "api", environment: "eu/live" },
    parent: "/repos/acme/api/environments/eu%2Flive",
    name: "LIVE",
  },
];
type Holder = (typeof HOLDERS)[number];

function arranged(args: Record<string, unknown>) {
  return async (sandbox: Sandbox) => {
    await outside(sandbox, "PUT", "/repos/acme/api/environments/eu%2Flive");
    const shared = { visibility: "selected", selected_repository_ids: [sandbox.repository("docs").id] };
    for (const { parent, name } of HOLDERS) {
      const sharing = parent.startsWith("/orgs") ? shared : {};
      await sandbox.setSecret(`${parent}/secrets/${name}`, "hidden", sharing);
      await outside(sandbox, "POST", `${parent}/variables`, { name, value: "shown", ...sharing });
    }
    return args;
  };
}

function reads(Name: string, more: object): Examples {
  const ofOrg = HOLDERS.filter(({ parent }) => parent.startsWith("/orgs"));
  const listed =
    ({ name }: Holder): Example["check"] =>
    (found) =>
      expect(found).toMatchObject([{ name, ...more }]);
  return {
    [`list${Name}s`]: HOLDERS.map((holder) => ({ args: arranged(holder.args), check: listed(holder) })),
    [`get${Name}`]: HOLDERS.map(({ args, name }) => ({
      args: arranged({ ...args, name: name.toLowerCase() }),
      check: (found) => expect(found).toMatchObject({ name, updatedAt: expect.any(String), ...more }),
    })),
    [`listInherited${Name}s`]: ofOrg.map((holder) => ({
      args: arranged({ ...holder.args, repository: "docs" }),
      check: listed(holder),
    })),
    [`list${Name}Repositories`]: ofOrg.map(({ args, name }) => ({
      args: arranged({ ...args, name }),
      check: (found) => expect(found).toMatchObject([{ fullName: "acme/docs" }]),
    })),
  };
}

export const examples: Examples = {
  ...reads("Secret", {}),
  ...reads("Variable", { value: "shown" }),
  getSecretsPublicKey: HOLDERS.map(({ args, parent }) => ({
    args: arranged(args),
    async check(found, sandbox) {
      const { key, key_id } = await served(sandbox, `${parent}/secrets/public-key`);
      expect(found).toEqual({ key, keyId: key_id });
    },
  })),
};
