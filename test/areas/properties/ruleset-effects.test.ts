import { expect, test } from "vitest";
import type { Environment } from "../../../api/settings";
import type { Sandbox } from "../../../sandbox";
import { type Previewed, reportOn } from "../../plan/support";
import { openSandbox, outside, sessionOn } from "../../support/sandbox";
import { defineProperty, setValues } from "./support";

const TIER = {
  name: "tier",
  valueType: "single_select",
  allowedValues: ["gold", "iron"],
  required: true,
  defaultValue: "iron",
};
const tierIs = (value: string) => ({ name: "tier", property_values: [value] });
const values = (repository: string, properties: object) => ({ repository, properties });

async function scene() {
  const sandbox = await openSandbox();
  const tier = { value_type: "single_select", allowed_values: ["gold", "iron"], required: true, default_value: "iron" };
  await defineProperty(sandbox, "tier", tier);
  await defineProperty(sandbox, "owner");
  await setValues(sandbox, "api", { tier: "gold" });
  const isPublic = { name: "visibility", source: "system", property_values: ["public"] };
  for (const [name, enforcement, include, exclude] of [
    ["strict", "active", [tierIs("gold")], []],
    ["open", "active", [isPublic], [tierIs("gold")]],
    ["draft", "disabled", [tierIs("gold")], []],
  ]) {
    const conditions = { ref_name: { include: ["~ALL"], exclude: [] }, repository_property: { include, exclude } };
    await outside(sandbox, "POST", "/orgs/acme/rulesets", {
      name,
      enforcement,
      conditions,
      rules: [{ type: "deletion" }],
    });
  }
  return sandbox;
}

async function planned(sandbox: Sandbox, it: Previewed, env?: Environment) {
  const { findings, notChecked } = await reportOn(sessionOn(sandbox, { env }), { it });
  const said = findings
    .filter(({ rule }) => rule.id.endsWith("-ruleset") || rule.fails)
    .flatMap(({ rule, changes = [] }) =>
      changes.map(({ field, before, after }) => `${rule.id}: ${field}: ${[before, after].flat().join(" ").trim()}`),
    );
  return { said, notChecked };
}

test.each([
  [
    "a lower value",
    { kind: "RepoProperties", after: values("api", { tier: "iron" }) },
    ["leaves-ruleset: the ruleset strict: api"],
  ],
  [
    "a higher value",
    { kind: "RepoProperties", after: values("web", { tier: "gold" }) },
    ["leaves-ruleset: the ruleset open: web", "enters-ruleset: the ruleset strict: web"],
  ],
  [
    "a removed value",
    { kind: "RepoProperties", before: values("api", { tier: "gold" }), after: values("api", {}) },
    ["leaves-ruleset: the ruleset strict: api"],
  ],
  ["a value that no ruleset goes by", { kind: "RepoProperties", after: values("api", { owner: "payments" }) }, []],
  [
    "a new default",
    { kind: "OrgProperty", before: TIER, after: { ...TIER, defaultValue: "gold" } },
    ["leaves-ruleset: the ruleset open: web", "enters-ruleset: the ruleset strict: docs web"],
  ],
  [
    "a deleted property",
    { kind: "OrgProperty", before: { ...TIER, deleteValues: true } },
    ["leaves-ruleset: the ruleset strict: api"],
  ],
])("a plan says which rulesets start or stop applying through %s", async (_, step, expected) => {
  const { said, notChecked } = await planned(await scene(), step);
  expect(said.sort()).toEqual(expected.sort());
  expect(notChecked).toEqual([]);
});

test("rulesets that the credential cannot read are not checked, and a plan without them has none", async () => {
  const step = { kind: "RepoProperties", after: values("api", { owner: "payments" }) };
  const sandbox = await scene();
  const permissions = { organization_custom_properties: "read" } as const;
  const env = { CHARTER_TOKEN: sandbox.addToken({ token: "few", sort: "fine-grained", permissions }) };
  expect((await planned(sandbox, step, env)).notChecked).toMatchObject([
    { reason: expect.stringContaining("organization_administration") },
  ]);

  const free = await openSandbox({ plan: "free", edition: "cloud" });
  await defineProperty(free, "owner");
  expect(await planned(free, step)).toEqual({ said: [], notChecked: [] });
});
