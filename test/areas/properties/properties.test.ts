import { describe, expect, test } from "vitest";
import { configure as exportCommand } from "../../../cli/commands/export";
import type { SandboxOptions } from "../../../sandbox";
import { definition, propertyDefinitions } from "../../../sandbox/routes/properties/store";
import { runCommand, temporaryFolder } from "../../support/command";
import { declaredIn } from "../../support/exported";
import { openSandbox, served, takeWrites } from "../../support/sandbox";
import { type Program, type Props, Stack } from "../../support/stack";
import { defineProperty, SCHEMA, setValues, valuesOf } from "./support";

const TIER = { name: "tier", valueType: "single_select", allowedValues: ["gold", "iron"] };
const REQUIRED = { required: true, defaultValue: "iron" };
const tier = (inputs: Props = {}): Program => ({ tier: ["OrgProperty", { ...TIER, ...inputs }] });
const values = (properties: Props, inputs: Props = {}, dependsOn: string[] = []): Program => ({
  values: ["RepoProperties", { repository: "api", properties, ...inputs }, { dependsOn }],
});

async function scene(options?: SandboxOptions) {
  const sandbox = await openSandbox(options);
  const stack = new Stack(sandbox);
  const doubtOf = async (name: string, program: Program) =>
    (await stack.forecast(program)).find((step) => step.name === name)!.write?.doubt;
  const defineTier = (settings = {}) =>
    defineProperty(sandbox, "tier", { value_type: "single_select", allowed_values: ["gold", "iron"], ...settings });
  return { sandbox, stack, doubtOf, defineTier };
}
const failure = (text: string) => ({ is: "failure", reason: expect.stringContaining(text) });

test.each([
  [{ valueType: "string" }, "plain words", "plain words"],
  [{ valueType: "url" }, "https://example.test/a", "https://example.test/a"],
  [{ valueType: "true_false" }, false, "false"],
  [{ valueType: "true_false" }, "true", "true"],
  [{ valueType: "single_select", allowedValues: ["a", "b"] }, "b", "b"],
  [{ valueType: "multi_select", allowedValues: ["a", "b"] }, ["a", "b"], ["b", "a"]],
  [{ valueType: "multi_select", allowedValues: ["a", "b"] }, "a", ["a"]],
])("one run defines %j and gives a repository %j, which then does not drift", async (type, value, stored) => {
  const { sandbox, stack } = await scene();
  const program: Program = {
    own: ["OrgProperty", { name: "Own#1", ...type }],
    usual: ["OrgProperty", { name: "usual", ...type, required: true, defaultValue: value }],
    ...values({ "own#1": value }, {}, ["own", "usual"]),
  };
  await stack.up(program);
  expect((await valuesOf(sandbox, "api"))["Own#1"]).toEqual(stored);
  expect(await stack.refresh()).toEqual({});
});

describe("OrgProperty", () => {
  test.each([
    [{ valueType: "string" }, "allowedValues: must be given for"],
    [{ allowedValues: undefined }, "allowedValues: must be given for"],
    [{ allowedValues: ["a", "a"] }, "each value once"],
    [{ required: true }, "required: needs a defaultValue"],
    [{ defaultValue: "iron" }, "defaultValue: needs required"],
    [{ required: true, defaultValue: "tin" }, "defaultValue: must be one of the allowed values"],
    [{ name: "a/b" }, "name: must be"],
  ])("%j fails at preview", async (inputs, message) => {
    await expect((await scene()).stack.preview(tier(inputs))).rejects.toThrow(message);
  });

  test("keeps what is left out, although the write resets it, and cannot change its type", async () => {
    const { sandbox, stack, defineTier } = await scene();
    const settings = { required: true, default_value: "iron", values_editable_by: "org_and_repo_actors" };
    await defineTier(settings);
    await stack.up(tier({ adopt: true, description: "Care" }));
    expect(await served(sandbox, `${SCHEMA}/tier`)).toMatchObject({ ...settings, description: "Care" });
    await expect(stack.up(tier({ allowedValues: ["gold"] }))).rejects.toThrow("defaultValue: the one that it has now");
    await expect(stack.preview(tier({ valueType: "multi_select" }))).rejects.toThrow("valueType: it is single_select");
    await stack.up(tier({ required: false }));
    expect(await valuesOf(sandbox, "api")).toEqual({});
  });

  test.each([[[]], [["used-choices-kept"]]])(
    "erases no value unless it is allowed to, with the switches %j",
    async (switches) => {
      const { sandbox, stack, doubtOf } = await scene({ switches });
      await stack.up(tier(REQUIRED));
      await setValues(sandbox, "api", { tier: "gold" });
      sandbox.clearLog();
      expect(await doubtOf("tier", tier({ ...REQUIRED, allowedValues: ["iron"] }))).toEqual(
        failure("erase the value of api."),
      );
      await expect(stack.up(tier({ ...REQUIRED, allowedValues: ["iron"] }))).rejects.toThrow("erase the value of api.");
      await expect(stack.destroy()).rejects.toThrow("a delete would erase the value of api.");
      const env = { CHARTER_TOKEN: sandbox.addToken({ token: "few", sort: "fine-grained", repositories: ["docs"] }) };
      await expect(stack.destroy({ env })).rejects.toThrow("values that cannot be seen");
      expect(takeWrites(sandbox)).toEqual([]);
      await stack.up(tier({ ...REQUIRED, deleteValues: true }));
      await stack.destroy();
      expect(await served(sandbox, SCHEMA)).toEqual([]);
    },
  );

  test("fails by its name where the server lacks explicit values", async () => {
    const { stack } = await scene({ edition: "server" });
    const program = tier({ ...REQUIRED, requireExplicitValues: true });
    await expect(stack.up(program)).rejects.toThrow(
      "requireExplicitValues: the server accepted the request, but has false",
    );
  });

  test("is destroyed with values that the same run removes", async () => {
    const { sandbox, stack } = await scene();
    await stack.up({ ...tier(), ...values({ tier: "gold" }, { onDelete: "remove" }, ["tier"]) });
    await stack.destroy();
    expect(await served(sandbox, SCHEMA)).toEqual([]);
  });

  test("of the enterprise is neither changed nor deleted", async () => {
    const { sandbox, stack } = await scene();
    const inherited = definition.parse({ property_name: "unit", value_type: "string", source_type: "enterprise" });
    sandbox.state(propertyDefinitions)[sandbox.repository("api").orgId] = [inherited];
    const unit = (inputs = {}): Program => ({
      it: ["OrgProperty", { name: "unit", valueType: "string", adopt: true, ...inputs }],
    });
    await stack.up(unit());
    await expect(stack.up(unit({ description: "Ours" }))).rejects.toThrow("The enterprise defines this property");
    await stack.destroy();
    expect(takeWrites(sandbox)).toEqual([]);
  });
});

describe("RepoProperties", () => {
  test.each([
    [{ tier: "tin" }, "properties.tier: must be one of the allowed values (gold, iron)."],
    [{ tier: ["gold"] }, "properties.tier: must be one value"],
    [{ regions: ["eu", "mars"] }, "properties.regions.1: must be one of the allowed values (eu)."],
    [{ pci: "yes" }, "properties.pci: must be true or false"],
    [{ home: "nowhere" }, "properties.home: must be a URL"],
    [{ teir: "gold" }, "properties.teir: the organization has no such custom property"],
  ])("%j fails in a plan, and in `up` before any write", async (given, message) => {
    const { sandbox, stack, doubtOf, defineTier } = await scene();
    await defineTier();
    await defineProperty(sandbox, "regions", { value_type: "multi_select", allowed_values: ["eu"] });
    await defineProperty(sandbox, "pci", { value_type: "true_false" });
    await defineProperty(sandbox, "home", { value_type: "url" });
    expect(await doubtOf("values", values({ pci: true, ...given }))).toEqual(failure(message));
    await expect(stack.up(values({ pci: true, ...given }))).rejects.toThrow(message);
    expect(takeWrites(sandbox)).toEqual([]);
  });

  test("a plan checks values against a property and for a repository that the same run makes", async () => {
    const { doubtOf } = await scene();
    const program = (value: string): Program => ({
      ...tier(),
      ledger: ["Repository", { name: "ledger" }],
      ...values({ tier: value }, { repository: "ledger" }, ["tier", "ledger"]),
    });
    expect(await doubtOf("values", program("gold"))).toMatchObject({ is: "pending" });
    expect(await doubtOf("values", program("tin"))).toEqual(failure("properties.tier: must be one of"));
  });

  test("a listed value stays when the default changes, and one that leaves the list follows the default", async () => {
    const { sandbox, stack, defineTier } = await scene();
    await defineTier({ required: true, default_value: "iron" });
    await stack.up(values({ tier: "iron" }));
    await defineTier({ required: true, default_value: "gold" });
    expect(await valuesOf(sandbox, "api")).toEqual({ tier: "iron" });
    await defineTier({ required: true, default_value: "iron" });
    await stack.up(values({}, { exclusive: true }));
    await defineTier({ required: true, default_value: "gold" });
    expect(await valuesOf(sandbox, "api")).toEqual({ tier: "gold" });
    expect(await stack.refresh()).toEqual({});
  });

  test("a default is not exported", async () => {
    const { sandbox, defineTier } = await scene();
    await defineTier({ required: true, default_value: "iron" });
    await setValues(sandbox, "web", { tier: "gold" });
    const out = temporaryFolder();
    await runCommand(exportCommand, ["--out", out, "--kinds", "RepoProperties", "--repos"], sandbox.env);
    expect(declaredIn(out).map(({ inputs }) => inputs)).toMatchObject([
      { repository: "web", properties: { tier: "gold" } },
    ]);
  });

  test("all repositories share three listings, and a write costs two requests", async () => {
    const { sandbox, stack, defineTier } = await scene({ repositories: 12 });
    await defineTier();
    const names = Array.from({ length: 12 }, (_, index) => `repo-${String(index + 1).padStart(4, "0")}`);
    await stack.up(
      Object.fromEntries(names.map((name) => [name, values({ tier: "gold" }, { repository: name }).values!])),
    );
    expect(sandbox.requests.splice(0)).toHaveLength(3 + 2 * 12);
    await stack.refresh();
    expect(sandbox.requests).toHaveLength(3);
  });
});

describe("a new repository", () => {
  const ledger = (inputs: Props = {}, dependsOn: string[] = []): Program => ({
    ledger: ["Repository", { name: "ledger", ...inputs }, { dependsOn }],
  });
  const EXPLICIT = { ...REQUIRED, requireExplicitValues: true };

  test("is created with a value that the organization requires, and a plan says when that is missing", async () => {
    const { sandbox, stack, doubtOf } = await scene();
    const missing = failure("customProperties: the organization requires a value for tier.");
    expect(await doubtOf("ledger", { ...tier(EXPLICIT), ...ledger({}, ["tier"]) })).toEqual(missing);
    await stack.up(tier(EXPLICIT));
    expect(await doubtOf("ledger", { ...tier(EXPLICIT), ...ledger() })).toEqual(missing);
    const wrong = ledger({ customProperties: { tier: "tin" } });
    expect(await doubtOf("ledger", { ...tier(EXPLICIT), ...wrong })).toEqual(failure("customProperties.tier: must be"));
    await stack.up({ ...tier(EXPLICIT), ...ledger({ customProperties: { TIER: "gold" } }) });
    expect(await valuesOf(sandbox, "ledger")).toEqual({ tier: "gold" });
  });

  test("needs no permission to read the properties", async () => {
    const { sandbox, stack } = await scene();
    await defineProperty(sandbox, "pci", { value_type: "true_false", required: true, require_explicit_values: true });
    const permissions = { administration: "write", contents: "write" } as const;
    const env = { CHARTER_TOKEN: sandbox.addToken({ token: "few", sort: "fine-grained", permissions }) };
    await expect(stack.up(ledger(), { env })).rejects.toThrow("pci is required");
    await stack.up(ledger({ customProperties: { pci: true } }), { env });
    expect(await valuesOf(sandbox, "ledger")).toEqual({ pci: "true" });
  });
});
