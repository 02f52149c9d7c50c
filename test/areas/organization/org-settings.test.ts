import { expect, test } from "vitest";
import { clone } from "../../../gitops/clone";
import { kindNamed } from "../../../resources";
import type { SandboxOptions } from "../../../sandbox";
import { changeOrgSettings } from "../../../sandbox/model/org-settings";
import { reportOn } from "../../plan/support";
import { inventoryOf } from "../../support/clone";
import { openSandbox, outside, served, sessionOn, takeWrites } from "../../support/sandbox";
import { type Program, type Props, Stack } from "../../support/stack";

const ORG = "/orgs/acme";
const program = (inputs: Props): Program => ({ it: ["OrgSettings", inputs] });

async function scene(options?: SandboxOptions) {
  const sandbox = await openSandbox(options);
  async function creatable() {
    const org = await served(sandbox, ORG);
    return ["public", "private", "internal"].filter((each) => org[`members_can_create_${each}_repositories`]);
  }
  return { sandbox, stack: new Stack(sandbox), creatable };
}

test.each([{}, { membersCanCreateRepositories: true }])(
  "allowing private repositories leaves public ones forbidden, with %j",
  async (more) => {
    const { sandbox, stack, creatable } = await scene();
    await outside(sandbox, "PATCH", ORG, { members_can_create_repositories: false });
    await stack.up(program({ membersCanCreatePrivateRepositories: true, ...more }));
    expect(await creatable()).toEqual(["private"]);
    expect(await stack.refresh()).toEqual({});
  },
);

test("a restore allows only what was allowed before", async () => {
  const { sandbox, stack, creatable } = await scene();
  await outside(sandbox, "PATCH", ORG, { members_can_create_public_repositories: false });
  await stack.up(program({ membersCanCreateRepositories: false, onDelete: "restore" }));
  expect(await creatable()).toEqual([]);
  await stack.destroy();
  expect(await creatable()).toEqual(["private", "internal"]);
});

test("private repositories alone need the Enterprise plan", async () => {
  const { stack } = await scene({ plan: "team" });
  await expect(stack.up(program({ membersCanCreatePublicRepositories: false }))).rejects.toThrow("Enterprise plan");
});

test("a field that the server ignores fails by its name", async () => {
  const { stack } = await scene({ edition: "server" });
  await expect(stack.up(program({ membersCanCreatePublicPages: false }))).rejects.toThrow("PublicPages: the server");
});

test.each([
  [{ membersCanCreateRepositories: true }, "can be true only with one of"],
  [{ membersCanCreateRepositories: false, membersCanCreatePublicRepositories: true }, "cannot be true while"],
  [{ twoFactorRequirementEnabled: true }, "twoFactorRequirementEnabled"],
  [{ billingEmail: "" }, "billingEmail"],
])("%j fails at preview", async (inputs, message) => {
  await expect((await scene()).stack.preview(program(inputs))).rejects.toThrow(message);
});

test("what cannot be written is an output and a fact, at one read of the organization", async () => {
  const { sandbox, stack } = await scene();
  await stack.up(program({ location: "Oslo" }));
  expect(stack.outputs("it").twoFactorRequirementEnabled).toBe(false);
  changeOrgSettings(sandbox.world, (await served(sandbox, ORG)).id, { two_factor_requirement_enabled: true });
  sandbox.clearLog();
  expect(await stack.refresh()).toEqual({});
  expect(sandbox.requests.map(({ path }) => path)).toEqual([ORG]);
  expect(stack.outputs("it").twoFactorRequirementEnabled).toBe(true);
  const { listed } = await inventoryOf(sandbox, [kindNamed("OrgSettings")]);
  expect(listed[0].facts).toMatchObject({ twoFactorRequirementEnabled: true });
});

test("the billing address is managed, but neither listed nor copied", async () => {
  const { sandbox, stack } = await scene();
  await stack.up(program({ billingEmail: "pat@example.test" }));
  await outside(sandbox, "PATCH", ORG, { billing_email: "pat@elsewhere.test" });
  expect(await stack.refresh()).toEqual({ it: ["billingEmail"] });
  const copy = await clone(sessionOn(sandbox), { orgs: [{ name: "acme", repositories: [] }], covers: () => false });
  expect(JSON.stringify([copy, await inventoryOf(sandbox, [kindNamed("OrgSettings")])])).not.toContain("pat@");
});

test("privileges that the credential is not told are no drift, and get no write", async () => {
  const { sandbox, stack } = await scene();
  await stack.up(program({ membersCanCreatePages: true }));
  const env = { CHARTER_TOKEN: sandbox.addToken({ token: "narrow", sort: "classic", scopes: ["read:org"] }) };
  expect(await stack.refresh({ env })).toEqual({});
  await expect(stack.up(program({ membersCanCreatePages: false }), { env })).rejects.toThrow("does not show this");
  expect(takeWrites(sandbox)).toEqual([]);
});

test.each([
  ["write", { field: "write on every repository", after: ["all members"] }],
  ["none", { field: "read on every repository", before: ["all members"] }],
])("a plan says what the base permission %s means for people", async (defaultRepositoryPermission, change) => {
  const { sandbox } = await scene();
  const { findings } = await reportOn(sessionOn(sandbox), {
    it: { kind: "OrgSettings", after: { defaultRepositoryPermission } },
  });
  expect(findings.flatMap(({ changes = [] }) => changes)).toContainEqual(expect.objectContaining(change));
});
