import { describe, expect, test } from "vitest";
import { select } from "../../../gitops/export/select";
import { ignoring } from "../../../gitops/ignore";
import { parseStack } from "../../../gitops/stacks";
import { findUnmanaged, classify } from "../../../gitops/unmanaged";
import { Context } from "../../../provider/context";
import { takeInventory } from "../../../provider/inventory";
import { kindNamed } from "../../../resources";
import type { SandboxOptions } from "../../../sandbox";
import { reportOn } from "../../plan/support";
import { openSandbox, outside, served, sessionOn, takeWrites } from "../../support/sandbox";
import { type Program, type Props, type ResourceOptions, Stack } from "../../support/stack";

const LABELS = "/repos/acme/api/labels";
const inputs = (labels: Props, more?: Props) => ({ repository: "api", labels, ...more });
const program = (labels: Props, more?: Props, options?: ResourceOptions): Program => ({
  it: ["RepoLabels", inputs(labels, more), options],
});

async function scene(options?: SandboxOptions) {
  const sandbox = await openSandbox(options);
  const names = async () => (await served(sandbox, LABELS)).map(({ name }: Props) => name) as string[];
  const methods = () => takeWrites(sandbox).map((write) => write.split(" ")[0]);
  return { sandbox, stack: new Stack(sandbox), names, methods };
}

test("a default label that arrives after the listing is updated, and never deleted", async () => {
  const { sandbox, stack } = await scene({ lateLabels: true });
  await stack.up(program({ bug: { color: "123456" } }));
  expect(sandbox.writes().map(({ method, status }) => `${method} ${status}`)).toEqual(["POST 422", "PATCH 200"]);
  expect(await served(sandbox, `${LABELS}/bug`)).toMatchObject({ color: "123456", default: true });
});

test.each([
  ["a former name", { defect: { formerNames: ["bug"] } }, "defect"],
  ["another case", { BUG: {} }, "BUG"],
])("%s renames the label in place", async (_, labels, name) => {
  const { sandbox, stack, methods } = await scene();
  await stack.up(program({ bug: {} }));
  const { id } = await served(sandbox, `${LABELS}/bug`);
  await stack.up(program(labels));
  expect(methods()).toEqual(["PATCH"]);
  expect(await served(sandbox, `${LABELS}/${name}`)).toMatchObject({ id, name });
  expect(await stack.refresh()).toEqual({});
});

test("a rename onto a label that exists fails, and deletes neither", async () => {
  const { stack, methods } = await scene();
  await stack.up(program({ bug: {} }));
  await expect(stack.up(program({ invalid: { formerNames: ["bug"] } }))).rejects.toThrow("under its former name too");
  expect(methods()).toEqual([]);
});

test.each([
  [{ bug: {}, Bug: {} }, "its entry 2 and entry 1 of labels have the same name"],
  [{ bug: {}, defect: { formerNames: ["bug"] } }, "the same name or former name"],
  [{ bug: { color: "#d73a4a" } }, "without #"],
  [{ "..": {} }, "labels"],
])("%j fails at preview", async (labels, message) => {
  await expect((await scene()).stack.preview(program(labels))).rejects.toThrow(message);
});

describe("exclusive", () => {
  test("is held to the removal limit, in a plan too, and adds before it removes", async () => {
    const { stack, names, methods } = await scene();
    const refusal = /remove 9 of 9 entries.*maxRemovals: 9/;
    const [step] = await stack.forecast(program({ ours: {} }, { exclusive: true }));
    expect(step!.write!.doubt).toEqual({ is: "failure", reason: expect.stringMatching(refusal) });
    await expect(stack.up(program({ ours: {} }, { exclusive: true }))).rejects.toThrow(refusal);
    expect(methods()).toEqual([]);
    await stack.up(program({ ours: {} }, { exclusive: true, maxRemovals: 9 }));
    expect(methods()).toEqual(["POST", ...Array(9).fill("DELETE")]);
    expect(await names()).toEqual(["ours"]);
  });

  test("takes effect when it is turned on", async () => {
    const { stack, names } = await scene();
    await stack.up(program({ bug: {} }));
    await stack.up(program({ bug: {} }, { exclusive: true, maxRemovals: 8 }));
    expect(await names()).toEqual(["bug"]);
  });

  describe.each([[[]], [["labels"]]])("with the secret inputs %j", (masked) => {
    const options = { exclusive: true, maxRemovals: 9, onDelete: "remove" };
    async function withStray() {
      const found = await scene();
      await found.stack.up(program({ ours: {} }, options, { masked }));
      await outside(found.sandbox, "POST", LABELS, { name: "stray" });
      expect(await found.stack.refresh()).toEqual({ it: ["labels"] });
      return found;
    }

    test("makes another label drift", async () => {
      const { stack, names } = await withStray();
      await stack.up(program({ ours: {} }, options, { masked }));
      expect(await names()).toEqual(["ours"]);
    });

    test("leaves that label alone once it is turned off", async () => {
      const { stack, names } = await withStray();
      await stack.up(program({ ours: {} }, {}, { masked }));
      expect(await names()).toEqual(["ours", "stray"]);
    });

    test("does not make a delete remove that label", async () => {
      const { stack, names } = await withStray();
      await stack.destroy();
      expect(await names()).toEqual(["stray"]);
    });
  });
});

describe("a plan", () => {
  test("lists the entries, and counts those that exclusive removes", async () => {
    const { sandbox, methods } = await scene();
    const after = inputs({ bug: { color: "000000" }, ours: {} }, { exclusive: true, maxRemovals: 8 });
    const { findings } = await reportOn(sessionOn(sandbox), { it: { kind: "RepoLabels", after } }, "7");
    expect(findings[0]!.details).toMatchObject({ removed: 8, existing: 9 });
    expect(findings[1]!.changes).toMatchObject([
      { field: "labels", before: expect.arrayContaining([expect.stringMatching(/^wontfix /)]), after: ["ours"] },
      { field: "labels", before: "bug (color: d73a4a)", after: "bug (color: 000000)" },
    ]);
    expect(methods()).toEqual([]);
  });

  test.each([
    ["remove", [{ removed: 2 }, undefined]],
    ["keep", [undefined]],
  ])("counts what a delete removes under onDelete: %s", async (onDelete, details) => {
    const { sandbox } = await scene();
    const before = inputs({ bug: {}, invalid: {}, absent: {} }, { onDelete });
    const { findings } = await reportOn(sessionOn(sandbox), { it: { kind: "RepoLabels", before } }, "1");
    expect(findings.map((finding) => finding.details)).toMatchObject(details);
  });
});

test("an export leaves out untouched default labels, which rules still see", async () => {
  const { sandbox } = await scene();
  await outside(sandbox, "POST", LABELS, { name: "ours" });
  await outside(sandbox, "PATCH", `${LABELS}/bug`, { color: "000000" });
  const session = sessionOn(sandbox);
  const repositories = await new Context(session, { org: "acme" }).repositories.getAll(["api", "web"]);
  const scope = { org: "acme", kinds: [kindNamed("RepoLabels")], repositories };
  const { items } = await takeInventory(session, scope, { detailed: true });
  const { adoptions, leftOut } = select(items);
  expect(adoptions.map(({ inputs }) => Object.keys(inputs.labels as Props))).toEqual([["bug", "ours"]]);
  expect(leftOut).toEqual([]);
  expect(items.map(({ values }) => Object.keys(values.labels as Props).length)).toEqual([10, 9]);
});

test("unlisted labels are unmanaged unless they are untouched defaults, and out of prune's reach", async () => {
  const { sandbox, stack } = await scene();
  await stack.up(program({ bug: { color: "000000" }, ours: {} }));
  await outside(sandbox, "POST", LABELS, { name: "stray" });
  await outside(sandbox, "PATCH", `${LABELS}/wontfix`, { color: "000000" });
  await outside(sandbox, "PATCH", "/repos/acme/web/labels/bug", { description: "Broken" });
  const session = sessionOn(sandbox);
  const repositories = await new Context(session, { org: "acme" }).repositories.getAll(["api", "web"]);
  const holders = [{ session, stack: await parseStack(JSON.stringify(stack.export()), "dev") }];
  const scope = { org: "acme", kinds: [kindNamed("RepoLabels")], repositories };
  const found = await findUnmanaged(session, scope, holders, { ignore: ignoring(["RepoLabels:wontfix"]) });
  const labels = found.unmanaged.map(({ label }) => label);
  expect(labels.sort()).toEqual(['RepoLabels in api: labels "stray"', 'RepoLabels in web: labels "bug"']);
  expect(found.ignored).toHaveLength(1);
  expect(classify(found.items, { claims: [], doubts: [] }).unmanaged).toEqual([]);
});
