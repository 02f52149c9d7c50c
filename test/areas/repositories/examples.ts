import { expect } from "vitest";
import type { Examples } from "../../support/calls";
import { outside } from "../../support/sandbox";
import { defineProperty } from "../properties/support";

const named =
  (...names: string[]) =>
  (found: any) =>
    expect(found.map(({ name }: any) => name)).toEqual(names);

export const examples: Examples = {
  listRepositories: [
    { args: { visibility: "private", archived: false, except: ["D*"] }, check: named("api") },
    {
      async args(sandbox) {
        sandbox.addRepository("pay-ghsa-2222-3333-4444");
        await defineProperty(sandbox, "tier");
        for (const [name, tier] of [
          ["pay", "1"],
          ["pay-old", "2"],
        ]) {
          await outside(sandbox, "POST", "/orgs/acme/repos", { name, custom_properties: { tier } });
        }
        return { names: ["pay*"], except: [{ properties: { tier: ["2", "3"] } }] };
      },
      check: named("pay"),
    },
    {
      async args(sandbox) {
        await outside(sandbox, "PUT", "/repos/acme/docs/topics", { names: ["prose"] });
        return { topics: ["prose", "poetry"] };
      },
      check: named("docs"),
    },
  ],
  getRepository: {
    args: { repository: "api" },
    check: (found) => expect(found).toMatchObject({ fullName: "acme/api", allowSquashMerge: true }),
  },
};
