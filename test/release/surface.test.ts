import { describe, expect, test } from "vitest";
import { fixtureText, releases, VERSION } from "./releases";
import { currentRoutes, currentSurface } from "./surface";

const ownerOf = (input: string) => input.slice(0, input.indexOf("."));

// The fixture is read as a plain file, so `vitest -u` cannot bring it in line.
describe.each(releases)("%s", (release) => {
  const released = fixtureText(release, "surface.txt").trimEnd().split("\n");

  test("every line of its surface still holds", async () => {
    const current = new Set(await currentSurface());
    expect(released.filter((line) => !current.has(line))).toEqual([]);
  });

  test("the sandbox serves every route that it did", () => {
    const routes = fixtureText(release, "routes.txt").trimEnd().split("\n");
    const current = new Set(currentRoutes());
    expect(routes.filter((route) => !current.has(route))).toEqual([]);
  });

  test("none of its kinds and functions has gained a required input", async () => {
    const owners = new Set(released.filter((line) => line.startsWith("input ")).map(ownerOf));
    const required = (await currentSurface()).filter((line) => line.startsWith("input ") && !line.endsWith("?"));
    expect(required.filter((line) => owners.has(ownerOf(line)) && !released.includes(line))).toEqual([]);
  });
});

test("the release before this version has its fixtures", () => {
  const parts = VERSION.split(".").map((part) => parseInt(part));
  const raised = parts.findLastIndex((part) => part > 0);
  const before = `release-${[...parts.slice(0, raised), parts[raised]! - 1].join(".")}`;
  expect(releases.filter((name) => `${name}.`.startsWith(`${before}.`))).not.toEqual([]);
});
