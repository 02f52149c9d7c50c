// Holds what docs/conformance.md says of emulate.
import { expect, test } from "vitest";
import { kinds } from "../../../resources";
import { call } from "../../support/calls";
import { firstCases } from "../../support/cases";
import { pageText } from "../../support/docs";
import { inputsFor } from "../../support/lifecycle";
import { openSandbox } from "../../support/sandbox";
import { type Declaration, Stack } from "../../support/stack";
import { bridges } from "./bridges";
import { kindCases } from "./kinds";
import { emulatedRoutes, shapeOf } from "./routes";
import { type Emulated, openEmulated } from "./server";

/** The text in backticks, in one section of the page. */
function quotedUnder(heading: string, within = /.+/gs) {
  const section = pageText("docs/conformance.md").split(`# ${heading}\n`)[1]!.split("\n#")[0]!;
  return [
    ...section
      .match(within)!
      .join()
      .matchAll(/`([^`]+)`/g),
  ].map(([, text]) => text!);
}

const TABLE = /^\|.*/gm;
const lackingPaths = quotedUnder("Routes that it lacks", TABLE);
const running = kindCases.map(({ kind }) => kind);

/** Whether a route has this run of segments. */
const passes = (route: string, part: string) => `${shapeOf(route)}/`.includes(`${shapeOf(part)}/`);

test("the page names the kinds that run", () => {
  const names = kinds.map(({ name }) => name);
  expect(
    quotedUnder("emulate")
      .filter((text) => names.includes(text))
      .sort(),
  ).toEqual(running.toSorted());
});

test("the page names the bridges, and emulate needs each", () => {
  const routes = bridges.map(({ route }) => route);
  expect(quotedUnder("Bridged routes", TABLE).filter((text) => routes.includes(text))).toEqual(routes);
  expect(emulatedRoutes).toContain("GET /orgs/{}/teams");
  expect(routes.filter((route) => emulatedRoutes.some((each) => each.endsWith(shapeOf(route))))).toEqual([]);
});

test("emulate has none of the routes that the page lists", () => {
  expect(lackingPaths.filter((part) => emulatedRoutes.some((route) => passes(route, part)))).toEqual([]);
});

/** `RepoWorkflow` has its routes, and is among the departures. */
const others = firstCases.filter(({ kind }) => ![...running, "RepoWorkflow"].includes(kind));

test.each(others)("$kind needs a listed route", async (each) => {
  const sandbox = await openSandbox();
  const inputs = await inputsFor(each, sandbox);
  await new Stack(sandbox).up({ it: [each.kind, inputs] });
  const routes = [...new Set(sandbox.requests.flatMap(({ route }) => route ?? []))];
  const lacking = routes.filter((route) => lackingPaths.some((part) => passes(route, part)));
  expect(lacking, `among ${routes.join(" ")}`).not.toEqual([]);
});

const up = async ({ env }: Emulated, it: Declaration) => new Stack(await openSandbox(), env).up({ it });

/** By the words of the page. */
const departures: Record<string, (server: Emulated) => Promise<void>> = {
  async "It has no GraphQL"({ api }) {
    await expect(api("POST", "/graphql", { query: "{ viewer { login } }" })).rejects.toThrow("answered 404");
  },
  async "A team's reply has no parent"(server) {
    await server.api("POST", "/orgs/acme/teams", { name: "Finance" });
    await expect(up(server, ["Team", { name: "Core", parent: "finance" }])).rejects.toThrow(/parent: .* another value/);
  },
  async "An unprotected branch gets a plain 404"(server) {
    const inputs = { repository: "web", pattern: "main", enforceAdmins: true };
    await expect(up(server, ["BranchProtection", inputs])).rejects.toThrow("may lack the permission");
    expect(server.writes).toEqual([]);
  },
  async "It lists no child teams"(server) {
    const stack = new Stack(await openSandbox(), server.env);
    await stack.up({ it: ["Team", { name: "Core" }] });
    await expect(stack.up({ it: ["Team", { name: "Core", privacy: "secret" }] })).rejects.toThrow("/teams/core/teams");
  },
  async "A workflow's file makes no workflow"({ api }) {
    const content = Buffer.from("on: push\njobs: {}\n").toString("base64");
    await api("PUT", "/repos/acme/web/contents/.github/workflows/ci.yml", { message: "Add", content });
    expect(await api("GET", "/repos/acme/web/actions/workflows")).toMatchObject({ total_count: 0 });
  },
  async "It ignores the object media type"({ env }) {
    const listing = call(await openSandbox(), "listDirectory", { repository: "web" }, env);
    await expect(listing).rejects.toThrow("not what the API describes");
  },
  async "A list of secrets has no visibility"({ api }) {
    await api("PUT", "/orgs/acme/actions/secrets/KEY", { visibility: "all" });
    expect((await api("GET", "/orgs/acme/actions/secrets")).secrets[0]).not.toHaveProperty("visibility");
  },
};

test.each(Object.entries(departures))("%s", async (words, check) => {
  expect(pageText("docs/conformance.md")).toContain(`| ${words} `);
  await check(await openEmulated());
});
