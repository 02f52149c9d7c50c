import { expect, test } from "vitest";
import { kinds } from "../resources";
import { calls } from "./support/calls";
import { pageText } from "./support/docs";
import { reachOf, shapeOf } from "./support/reach";

const page = pageText("docs/coverage.md");

const rows = [...page.matchAll(/^\| (?!Method|-)(\S+) *\|(.*)\|(.*)\|/gm)].map(([, method, path, names]) => ({
  route: shapeOf(`${method} ${quoted(path!)[0]}`),
  names: quoted(names!),
}));

const listed = new Set(quoted(pageText("docs/reference/routes.md")).map(shapeOf));
const everything = [...kinds, ...calls].map(({ name }) => name);

function quoted(cell: string): string[] {
  return [...cell.matchAll(/`(.+?)`/g)].map(([, text]) => text!);
}

test("the table has each of its operations once, and something reaches each", () => {
  const stated = Number(/These (\d+) operations/.exec(page)?.[1]);
  expect(rows).toHaveLength(stated);
  expect(new Set(rows.map(({ route }) => route)).size).toBe(stated);
  expect(rows.filter(({ names }) => names.length === 0)).toEqual([]);
});

test("the table names only resources and functions that exist", () => {
  expect(rows.flatMap(({ names }) => names).filter((name) => !everything.includes(name))).toEqual([]);
});

test.each(everything)("%s sends what the table says, and only routes that the reference lists", async (name) => {
  const reached = await reachOf(name);
  expect(reached.size).toBeGreaterThan(0);
  expect(rows.filter(({ route, names }) => names.includes(name) && !reached.has(route))).toEqual([]);
  expect([...reached].filter((route) => !listed.has(route))).toEqual([]);
});
