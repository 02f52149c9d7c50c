import { expect, test } from "vitest";
import type { Context } from "../../../provider/context";
import { effects } from "../../../resources/protection/effects";
import type { Props } from "../../support/stack";

const context = { where: {} } as Context;
const LIVE = {
  pattern: "main",
  restrictions: { teams: ["a"] },
  requiredPullRequestReviews: false,
  allowForcePushes: false,
};

test.each<[string, Props, Props | undefined, string[]]>([
  ["nothing", { enforceAdmins: true, restrictions: { teams: ["a"] } }, LIVE, []],
  ["another team", { restrictions: { teams: ["b"] } }, LIVE, ["team b gains push to", "team a loses push to"]],
  ["no restriction", { restrictions: false }, LIVE, ["everyone with write access gains push to"]],
  [
    "force pushes",
    { allowForcePushes: true },
    { ...LIVE, bypassForcePushAllowances: {} },
    ["everyone with write access gains force push to"],
  ],
  [
    "force pushes, without GraphQL",
    { allowForcePushes: true },
    LIVE,
    ["everyone with write access gains force push to"],
  ],
  [
    "a new rule",
    { requiredPullRequestReviews: { bypassPullRequestAllowances: { users: ["ana"] } } },
    undefined,
    [
      "everyone with write access, except ana loses push without a pull request to",
      "everyone with write access loses force push to",
    ],
  ],
])("a plan says who gains and loses by %s", (_, inputs, before, expected) => {
  const transition = {
    inputs: { repository: "web", pattern: "main", ...inputs },
    before,
    isDelete: false,
    dropped: [],
    edits: [],
  };
  const told = effects(transition, context).map(({ who, is, what }) => `${who} ${is} ${what}`);
  expect(told).toEqual(expected.map((start) => `${start} main in web`));
});
