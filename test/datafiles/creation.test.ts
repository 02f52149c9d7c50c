import { expect, test } from "vitest";
import { programIn } from "../support/data-files";
import { openSandbox, served, takeWrites } from "../support/sandbox";
import { Stack } from "../support/stack";
import { inputsIn, named, read, writeOrg } from "./support";

const ORG = `
properties:
  tier: { valueType: string, required: true, requireExplicitValues: true }
  pci: { valueType: true_false }
rulesets:
  gold:
    enforcement: active
    conditions:
      refName: { include: ["~DEFAULT_BRANCH"] }
      repositoryProperty: { include: [{ name: tier, propertyValues: [gold] }] }
    rules: { deletion: true }`;

test("a new repository gets the properties that the organization requires, and a later change writes only them", async () => {
  const sandbox = await openSandbox();
  const stack = new Stack(sandbox);
  const up = (own: string) =>
    stack.up(
      programIn(
        writeOrg({
          "org.yaml": ORG,
          "presets.yaml": "service: { properties: { tier: gold } }",
          "repos/ledger.yaml": `extends: service\nproperties: { ${own} }`,
        }),
      ),
    );
  const values = async () => (await served(sandbox, "/repos/acme/ledger")).custom_properties;
  await up("pci: true");
  expect(await values()).toEqual({ tier: "gold", pci: "true" });
  const writes = takeWrites(sandbox);
  const defined = writes.findLastIndex((write) => write.includes("/properties/schema"));
  expect(writes.slice(defined + 1)).toEqual(
    expect.arrayContaining(["POST /orgs/acme/rulesets", "POST /orgs/acme/repos"]),
  );

  expect(await up("tier: silver")).toMatchObject({ "repos/ledger": "same", "repos/ledger/properties": "update" });
  expect(takeWrites(sandbox)).toEqual(["PATCH /repos/acme/ledger/properties/values"]);
  expect(await values()).toEqual({ tier: "silver" });
});

test.each([
  ["customProperties: { TIER: tin }", { TIER: "tin", zone: "eu" }],
  ["template: web", undefined],
  ["fork: web", undefined],
])("with %s, a repository is created with %j", (more, expected) => {
  const inputs = inputsIn({ "repos/ledger.yaml": `properties: { tier: gold, zone: eu }\n${more}` });
  expect(inputs["repos/ledger"].customProperties).toEqual(expected);
});

test("a ruleset waits for the property that it names", () => {
  const { dependsOn } = named(read({ "org.yaml": ORG }), "org/rulesets/gold");
  expect(dependsOn.map(({ name }) => name)).toContain("org/properties/tier");
});

test("an environment waits until its reviewers have access, also through a team", async () => {
  const login = "ana";
  const sandbox = await openSandbox({ users: [login], acceptInvitations: true });
  const files = {
    "org.yaml": `members: [${login}]\nsettings: { defaultRepositoryPermission: none }`,
    "teams/clerks.yaml": `privacy: closed\nmembers: [${login}]`,
    "repos/ledger.yaml": `
environments:
  staging: { reviewers: { teams: [clerks] } }
  production: { reviewers: { users: [${login}] } }
access: { teams: { write: [clerks] } }`,
  };
  const data = read(files);
  const needs = (name: string) => named(data, `repos/ledger/environments/${name}`).dependsOn.map((each) => each.name);
  expect(needs("staging").sort()).toEqual(["repos/ledger", "repos/ledger/access", "teams/clerks"]);
  expect(needs("production").sort()).toEqual([
    "org/members",
    "repos/ledger",
    "repos/ledger/access",
    "teams/clerks/members",
  ]);

  await new Stack(sandbox).up(programIn(writeOrg(files)));
  const reviewers = async (name: string) =>
    (await served(sandbox, `/repos/acme/ledger/environments/${name}`)).protection_rules[0].reviewers;
  expect(await reviewers("staging")).toMatchObject([{ reviewer: { slug: "clerks" } }]);
  expect(await reviewers("production")).toMatchObject([{ reviewer: { login } }]);
});
