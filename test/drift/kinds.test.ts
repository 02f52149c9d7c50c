import { expect, test } from "vitest";
import { DiskCache } from "../../gitops/cache";
import { UNKNOWN } from "../../provider/compare";
import { kindNamed } from "../../resources";
import { allCases } from "../support/cases";
import { reportOn } from "../plan/support";
import { inputsFor } from "../support/lifecycle";
import { openSandbox, sessionOn } from "../support/sandbox";
import { type Program, type Props, Stack } from "../support/stack";
import { scan, scratchFolder } from "./support";

const cases = allCases.map((each) => [[each.kind, each.title].filter(Boolean).join(" "), each] as const);

test.each(cases)("%s: a plan sees that it exists, and drift sees an edit through the cache", async (_, each) => {
  const sandbox = await openSandbox();
  const stack = new Stack(sandbox);
  await stack.up({ it: [each.kind, await inputsFor(each, sandbox)] });
  sandbox.clock.advance(120_000);
  sandbox.clearLog();
  const { id, inputs, outputs } = stack.resources.get("it")!;
  const { nature = "object", fields } = kindNamed(each.kind);

  const planned = async (more: Props) => {
    const report = await reportOn(sessionOn(sandbox), { it: { kind: each.kind, after: { ...inputs, ...more } } });
    expect(report.notChecked).toEqual([]);
    return report.findings.map(({ rule }) => rule.id).join();
  };
  expect(await planned({})).toMatch(
    { object: /^conflict$/, setting: /^adopt$|^overwrite$/, action: /^create$/ }[nature],
  );
  for (const { name } of fields.filter(({ name, local }) => !local && name in inputs)) {
    expect(await planned({ [name]: UNKNOWN }), name).not.toBe("");
  }

  const folder = scratchFolder();
  const drifted = async () => {
    const { findings, notChecked } = await scan(stack, {}, { cache: new DiskCache(folder) });
    expect(notChecked).toEqual([]);
    return findings.flatMap(({ rule, changes }) => changes?.map(({ field }) => field) ?? rule.id).sort();
  };
  expect(await drifted()).toEqual([]);
  await each.edit?.make(sandbox, { ...outputs, id });
  expect(await drifted()).toEqual(each.edit?.drifted.toSorted() ?? []);
  expect(sandbox.writes()).toEqual([]);
});

test.each(cases)("%s: a preview, a plan and a refresh send no write, whatever the program changes", async (_, each) => {
  const sandbox = await openSandbox();
  const stack = new Stack(sandbox);
  const inputs = await inputsFor(each, sandbox);
  const { fields } = kindNamed(each.kind);
  // With the most destructive choice, a delete has something to do.
  const onDelete = fields.find(({ name }) => name === "onDelete")?.schema;
  const choice = ["delete", "remove", "restore"].find((value) => onDelete?.safeParse(value).success);
  const program = (changes: Props = {}): Program => ({ it: [each.kind, { ...inputs, onDelete: choice, ...changes }] });
  await stack.up(program());
  const { id, outputs } = stack.resources.get("it")!;
  sandbox.clock.advance(120_000);
  await each.edit?.make(sandbox, { ...outputs, id });
  sandbox.clearLog();

  await stack.refresh();
  await stack.forecast(program({ ...each.update?.inputs }));
  expect(await stack.forecast({})).toMatchObject([{ op: "delete" }]);
  expect(sandbox.writes()).toEqual([]);
});
