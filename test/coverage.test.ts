import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../scripts/files";
import { reachOf, shapeOf } from "./support/reach";

const page = readFileSync(join(ROOT, "docs/coverage.md"), "utf8");

const rows = [...page.matchAll(/^\| (?!Method|-)(\S+) *\|(.*)\|(.*)\|/gm)].map(([, method, path, names]) => ({
  route: shapeOf(`${method} ${quoted(path!)[0]}`),
  names: quoted(names!),
}));

function quoted(cell: string): string[] {
  return [...cell.matchAll(/`(.+?)`/g)].map(([, text]) => text!);
}

test("the table has each of its operations once, and something reaches each", () => {
  const stated = Number(/These (\d+) operations/.exec(page)?.[1]);
  expect(rows).toHaveLength(stated);
  expect(new Set(rows.map(({ route }) => route)).size).toBe(stated);
  expect(rows.filter(({ names }) => names.length === 0)).toEqual([]);
});

test.each([...new Set(rows.flatMap(({ names }) => names))])("%s sends what the table says", async (name) => {
  const reached = await reachOf(name);
  expect(rows.filter(({ route, names }) => names.includes(name) && !reached.has(route))).toEqual([]);
});
