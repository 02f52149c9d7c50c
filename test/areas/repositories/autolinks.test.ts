import { expect, test } from "vitest";
import { openSandbox, served } from "../../support/sandbox";
import { type Program, type Props, Stack } from "../../support/stack";

const [OLD, NEW] = ["https://old.example.test/<num>", "https://new.example.test/<num>"];
const program = (autolinks: Props): Program => ({ it: ["RepoAutolinks", { repository: "api", autolinks }] });

async function deployed() {
  const sandbox = await openSandbox();
  const stack = new Stack(sandbox);
  await stack.up(program({ OPS: { urlTemplate: OLD, isAlphanumeric: false } }));
  return { sandbox, stack, live: () => served(sandbox, "/repos/acme/api/autolinks") };
}

test("a change that is refused puts the old autolink back", async () => {
  const { sandbox, stack, live } = await deployed();
  sandbox.faults.add({ kind: "status", status: 422, method: "POST" });
  await expect(stack.up(program({ OPS: { urlTemplate: NEW } }))).rejects.toThrow("422");
  expect(await live()).toMatchObject([{ url_template: OLD, is_alphanumeric: false }]);
});

test.each(["before", "after"] as const)("a change survives a failure %s the new autolink is stored", async (when) => {
  const { sandbox, stack, live } = await deployed();
  sandbox.faults.add({ kind: "status", status: 502, method: "POST", when });
  await stack.up(program({ OPS: { urlTemplate: NEW } }));
  expect(await live()).toMatchObject([{ url_template: NEW }]);
});

test("a prefix that starts with the old one takes formerNames, and loses nothing without", async () => {
  const { stack, live } = await deployed();
  await expect(stack.up(program({ "OPS-": { urlTemplate: NEW } }))).rejects.toThrow("overlaps");
  expect(await live()).toMatchObject([{ key_prefix: "OPS" }]);
  await stack.up(program({ "OPS-": { urlTemplate: NEW, formerNames: ["OPS"] } }));
  expect(await live()).toMatchObject([{ key_prefix: "OPS-" }]);
});

test.each([
  [{ OPS: { urlTemplate: "https://example.test/" } }, "must contain <num>"],
  [{ OPS2: { urlTemplate: NEW } }, "does not end in a digit"],
  [{ "OPS!": { urlTemplate: NEW } }, "must be a prefix"],
])("%j fails at preview", async (autolinks, message) => {
  await expect(new Stack(await openSandbox()).preview(program(autolinks))).rejects.toThrow(message);
});
