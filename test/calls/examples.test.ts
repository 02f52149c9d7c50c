import { describe, expect, test } from "vitest";
import { calls, runExample } from "../support/calls";
import { examplesByArea, examplesOf } from "../support/examples";

test("every call has an example and a name of its own", () => {
  const names = calls.map(({ name }) => name);
  expect(names.filter((name) => examplesOf(name).length === 0)).toEqual([]);
  expect(names).toEqual([...new Set(names)]);
});

for (const [area, examples] of Object.entries(examplesByArea)) {
  const cases = Object.keys(examples).flatMap((name) =>
    examplesOf(name).map((example, index) => ({ name, example, title: `${name} ${index + 1}` })),
  );
  if (cases.length === 0) continue;
  describe.each(["github", "service"] as const)(`${area}, spelled for %s`, (dialect) => {
    test.each(cases)("$title", async ({ name, example }) => {
      const { result, routes } = await runExample(name, example, { dialect });
      expect(routes).not.toEqual([]);
      const schema = calls.find((each) => each.name === name)?.result;
      expect(result).toEqual(schema?.parse(result));
    });
  });
}
