import { describe, expect, test } from "vitest";
import { Context } from "../../provider/context";
import { Recorder } from "../../provider/recorder";
import { gql, orUnchecked } from "../../api/graphql";
import { z } from "zod";
import { formatSnapshot, NOT_COPIED, parseSnapshot, type Sandbox, snapshotFromRecording } from "../../sandbox";
import { defineSwitch } from "../../sandbox/kit";
import { openSandbox, sessionOn } from "../support/sandbox";
import { addStars, star, stargazers } from "../support/stars";
import { client, open } from "./support";

const ask = (sandbox: Sandbox, query: string, variables?: object, token?: string) =>
  client(sandbox, token)("POST", "/graphql", { query, variables });

describe("options", () => {
  const upsideDown = defineSwitch("upsideDown", "Nothing changes.");

  test("a switch is off unless it is named, and an unknown one is refused", async () => {
    expect((await openSandbox()).world.isOn(upsideDown)).toBe(false);
    expect((await openSandbox({ switches: ["upsideDown"] })).world.isOn(upsideDown)).toBe(true);
    await expect(openSandbox({ switches: ["upsidedown"] })).rejects.toThrow(/no switch "upsidedown".*upsideDown/);
  });

  test("a snapshot keeps that there is no GraphQL", async () => {
    const snapshot = parseSnapshot(formatSnapshot((await openSandbox({ graphql: false })).snapshot()));
    expect((await ask(await openSandbox({ snapshot }), "{ viewer { login } }")).status).toBe(404);
  });
});

describe("GraphQL", () => {
  test("finds a node by the id that REST gives, if the caller can see it", async () => {
    const { sandbox, api } = await open();
    const { node_id: id } = (await api("GET", "/repos/acme/api")).body;
    const query = "query ($id: ID!) { node(id: $id) { id ... on Repository { isPrivate owner { login } } } }";
    expect((await ask(sandbox, query, { id })).body).toEqual({
      data: { node: { id, isPrivate: true, owner: { login: "acme" } } },
    });
    const token = sandbox.addToken({ token: "narrow", sort: "fine-grained", repositories: ["docs"] });
    expect(await ask(sandbox, query, { id }, token)).toMatchObject({
      status: 200,
      body: { data: { node: null }, errors: [{ type: "NOT_FOUND", path: ["node"] }] },
    });
    expect((await ask(sandbox, query, { id }, "")).status).toBe(401);
  });

  test("keeps a cursor's place when earlier items go", async () => {
    const { sandbox } = await open();
    const query = `query ($after: String) { organization(login: "acme") {
      repositories(first: 2, after: $after) { nodes { name } pageInfo { hasNextPage endCursor } } } }`;
    const page = async (after?: string) => (await ask(sandbox, query, { after })).body.data.organization.repositories;
    const { pageInfo } = await page();
    expect((await sandbox.call("DELETE", "/repos/acme/api")).status).toBe(204);
    expect(await page(pageInfo.endCursor)).toMatchObject({
      nodes: [{ name: "docs" }],
      pageInfo: { hasNextPage: false },
    });
  });

  const repositories = (args: string, inner = "name") =>
    `organization(login: "acme") { repositories${args} { nodes { ${inner} } } }`;
  const stars = "stargazers(first: 60) { nodes { login } }";

  test.each([
    [repositories(""), { type: "MISSING_PAGINATION_BOUNDARIES" }],
    [repositories("(first: 101)"), { type: "EXCESSIVE_PAGINATION" }],
    [repositories('(first: 1, after: "x")'), { type: "INVALID_CURSOR_ARGUMENTS" }],
    [
      repositories("(first: 100)", `owner { ... on Organization { repositories(first: 100) { nodes { ${stars} } } } }`),
      { type: "MAX_NODE_LIMIT_EXCEEDED" },
    ],
    ["viewer { shoeSize }", { extensions: { code: "undefinedField" } }],
    ["viewer {", { message: expect.stringContaining("Syntax") }],
  ])("refuses %s with status 200", async (fields, error) => {
    expect(await ask(await openSandbox(), `{ ${fields} }`)).toMatchObject({ status: 200, body: { errors: [error] } });
  });

  test("charges the documented cost to its own quota", async () => {
    const { sandbox, api } = await open({ quota: { graphql: 3 } });
    const query = `{ rateLimit { cost remaining nodeCount } ${repositories("(first: 100)", `a: ${stars} b: ${stars} c: ${stars}`)} }`;
    expect((await ask(sandbox, query)).body.data.rateLimit).toEqual({ cost: 3, remaining: 0, nodeCount: 18_100 });
    expect(await ask(sandbox, query)).toMatchObject({ status: 200, body: { errors: [{ type: "RATE_LIMITED" }] } });
    expect((await api("GET", "/rate_limit")).body.resources).toMatchObject({ core: { used: 0 }, graphql: { used: 3 } });
  });
});

describe("a copy", () => {
  const contextOn = (sandbox: Sandbox) => new Context(sessionOn(sandbox), { org: "acme" });

  async function copyOf(source: Sandbox, read: (context: Context) => Promise<unknown>) {
    const recorder = new Recorder(sessionOn(source));
    const context = new Context(recorder.openSession(), { org: "acme" });
    await context.api.request("GET", "/orgs/acme");
    await context.repositories.all();
    await read(context);
    const { snapshot, rejected } = snapshotFromRecording({ now: 0, dialect: "github", replies: recorder.reads });
    return { copy: await openSandbox({ snapshot }), rejected };
  }

  test("has all pages of what was read, takes writes, and refuses the rest", async () => {
    const source = await openSandbox();
    const logins = addStars(source, "web", 130);
    const { copy, rejected } = await copyOf(source, (context) => stargazers(context, "web"));
    await star(contextOn(copy), copy, "web");
    expect([rejected, (await stargazers(contextOn(copy), "web")).sort()]).toEqual([
      [],
      [...logins, "sandbox-admin"].sort(),
    ]);
    await expect(stargazers(contextOn(copy), "api")).rejects.toThrow(NOT_COPIED);
    copy.addRepository("new");
    expect(await stargazers(contextOn(copy), "new")).toEqual([]);
  });

  test("refuses a list whose last page was not read", async () => {
    const source = await openSandbox();
    addStars(source, "web", 130);
    source.faults.add({ kind: "status", status: 403, path: "/graphql", skip: 1 });
    const { copy } = await copyOf(source, (context) => expect(stargazers(context, "web")).rejects.toThrow());
    await expect(stargazers(contextOn(copy), "web")).rejects.toThrow(NOT_COPIED);
  });

  test("finds the items of a list by their databaseId, and says so if that is missing", async () => {
    const source = await openSandbox();
    const logins = addStars(source, "docs", 2);
    const batch = (id: ReturnType<typeof gql>) => (context: Context) => {
      const fans = gql`stargazers(first: 9) { edges { node { login } } pageInfo { hasNextPage } }`;
      const query = gql`query { organization(login: "acme") { repositories(first: 9) { nodes { ${id} ${fans} } } } }`;
      return context.api.graphql(query, {}, z.unknown());
    };
    expect(await stargazers(contextOn((await copyOf(source, batch(gql`databaseId`))).copy), "docs")).toEqual(logins);
    expect((await copyOf(source, batch(gql`name`))).rejected).toEqual([
      { path: "Repository.stargazers", reason: expect.stringContaining("databaseId") },
    ]);
  });

  test("lacks a field that the server lacks", async () => {
    const source = await openSandbox();
    const errors = [{ extensions: { code: "undefinedField" }, message: "Field 'stargazers' doesn't exist" }];
    source.faults.add({ kind: "status", status: 200, body: { errors }, path: "/graphql" });
    const read = (context: Context) => orUnchecked(stargazers(context, "web"));
    const { copy } = await copyOf(source, read);
    expect((await read(contextOn(copy))).unchecked).toContain("this version of the server");
  });

  test("is made without a mutation", async () => {
    const source = await openSandbox();
    await expect(copyOf(source, (context) => star(context, source, "web"))).rejects.toThrow("only reads");
    expect(source.writes()).toEqual([]);
  });
});
