import { describe, expect, test } from "vitest";
import { z } from "zod";
import { gql, orUnchecked } from "../../api/graphql";
import { GraphqlEndpoint } from "../../api/graphql/endpoint";
import { Context } from "../../provider/context";
import { isReadFailure, ReadOnlySession, WithheldWrite } from "../../provider/read-only";
import { obstacleIn } from "../../provider/refusal";
import type { Fault, SandboxOptions } from "../../sandbox";
import { openSandbox, sessionOn } from "../support/sandbox";
import { addStars, star, stargazers, starsOn } from "../support/stars";
import { appSettings } from "./support";

const VIEWER = gql`
  query Viewer {
    viewer {
      login
    }
  }
`;
const viewer = ({ api }: Context) => api.graphql(VIEWER, {}, z.object({ viewer: z.object({ login: z.string() }) }));

async function open(options?: SandboxOptions, env = {}) {
  const sandbox = await openSandbox(options);
  const contextWith = (env: object) => new Context(sessionOn(sandbox, { env: { ...env } }), { org: "acme" });
  const answer = (body: object, more: Pick<Fault, "times" | "skip"> = {}) =>
    sandbox.faults.add({ kind: "status", status: 200, body, path: "/graphql", ...more });
  const sizes = () => sandbox.requests.map(({ body }: any) => body.variables.first);
  return { sandbox, context: contextWith(env), contextWith, answer, sizes };
}

const TIMEOUT = { message: "Something went wrong while executing your query. This may be the result of a timeout." };
const NOT_FOUND = { type: "NOT_FOUND", message: "Could not resolve to a User." };

describe("the endpoint", () => {
  test.each([
    ["https://api.github.com", "https://api.github.com/graphql"],
    ["https://git.example/api/v3", "https://git.example/api/graphql"],
    ["https://git.example/proxy", "https://git.example/proxy/graphql"],
  ])("of %s is %s", (base, url) => expect(new GraphqlEndpoint(base).url).toBe(url));

  test("is reached on GitHub Enterprise Server, with an App's token", async () => {
    const { sandbox, contextWith } = await open({ edition: "server", prefix: "/api/v3" });
    const context = contextWith({ ...appSettings(sandbox), CHARTER_ONLY_URLS: `${sandbox.url},${sandbox.manageUrl}` });
    expect(await viewer(context)).toEqual({ viewer: { login: "sandbox-app[bot]" } });
  });

  test("is not followed to another origin", async () => {
    const [{ sandbox, context }, other] = [await open(), await openSandbox()];
    sandbox.faults.add({ kind: "status", status: 307, headers: { location: `${other.url}/graphql` } });
    await expect(viewer(context)).rejects.toThrow("another origin");
    expect(other.requests).toEqual([]);
  });

  test.each([{ graphql: false }, { dialect: "service" }] as const)("is missed once a run with %j", async (options) => {
    const { sandbox, context } = await open(options);
    const results = await Promise.all([1, 2, 3].map(() => orUnchecked(viewer(context))));
    expect(results).toEqual(Array(3).fill({ unchecked: "It needs the GraphQL API, which this server lacks." }));
    const error: any = await star(context, sandbox, "web").catch((error) => error);
    expect([error.status, obstacleIn(error), context.wrote]).toEqual([undefined, results[0]!.unchecked, false]);
    expect([sandbox.requests.length, sandbox.writes()]).toEqual([1, []]);
  });

  test("that has answered is not taken for missing after a 404, nor is the object", async () => {
    const { sandbox, context } = await open();
    await viewer(context);
    sandbox.faults.add({ kind: "status", status: 404 });
    await expect(viewer(context)).rejects.toMatchObject({ status: undefined, refusal: undefined });
    await viewer(context);
  });
});

describe("a query", () => {
  test("is retried, and is neither counted nor paced as a write", async () => {
    const { sandbox, context, answer } = await open({}, { CHARTER_WRITES_PER_MINUTE: "1" });
    const start = sandbox.clock.now();
    sandbox.faults.add({ kind: "drop" }, { kind: "html" });
    answer({ data: null, errors: [TIMEOUT] });
    await viewer(context);
    expect([sandbox.requests.length, sandbox.writes(), context.wrote]).toEqual([4, [], false]);
    expect(sandbox.clock.now() - start).toBeLessThan(60_000);
  });

  test("waits for its own quota, which does not hold up REST", async () => {
    const { sandbox, context, contextWith } = await open({ quota: { graphql: 1 } }, { CHARTER_MAX_WAIT: "4000" });
    const impatient = contextWith({ CHARTER_MAX_WAIT: "1" });
    await viewer(context);
    await expect(viewer(impatient)).rejects.toThrow("The rate limit lasts until");
    await impatient.api.request("GET", "/orgs/acme");
    await viewer(context);
    expect(sandbox.requests.map(({ cost }) => cost)).toEqual([1, 0, 1, 0, 1]);
  });

  test("keeps a user's text in its variables", async () => {
    const { context } = await open();
    await expect(stargazers(context, 'web") { id } #')).rejects.toMatchObject({ status: 404 });
    expect(() => gql`query { ${"viewer" as any} }`).toThrow("Pass values as variables");
  });

  test.each([
    [
      { sort: "fine-grained", permissions: {} },
      { status: 403, reason: expect.stringContaining("FORBIDDEN") },
    ],
    [
      { sort: "classic", scopes: ["gist"] },
      { status: 403, reason: expect.stringContaining("INSUFFICIENT_SCOPES") },
    ],
    [
      { sort: "classic", unauthorizedFor: ["acme"] },
      { status: 403, needsSignOn: true },
    ],
  ])("is refused to the token %j", async (token, failure) => {
    const { sandbox, contextWith } = await open();
    const context = contextWith({ CHARTER_TOKEN: sandbox.addToken({ token: "limited", ...(token as any) }) });
    await expect(orUnchecked(stargazers(context, "web"))).rejects.toMatchObject(failure);
    const tolerant = orUnchecked(stargazers(context, "web"), { ifForbidden: "No." });
    expect(await tolerant.catch(() => "thrown")).toEqual("needsSignOn" in failure ? "thrown" : { unchecked: "No." });
  });

  test("that is answered in part is a failure, and no 404", async () => {
    const { context, answer } = await open();
    answer({ data: { viewer: { login: "mona" } }, errors: [NOT_FOUND] });
    await expect(viewer(context)).rejects.toMatchObject({ status: undefined, refusal: undefined, unclear: false });
  });

  test("for a field that the server lacks is not checked, and others go on", async () => {
    const { context, answer } = await open();
    answer({ errors: [{ extensions: { code: "undefinedField" }, message: "Field 'x' doesn't exist on type 'User'" }] });
    expect((await orUnchecked(viewer(context))).unchecked).toContain("this version of the server");
    expect((await orUnchecked(viewer(context))).value).toBeDefined();
  });

  test("has its token masked in an error", async () => {
    const { sandbox, context, answer } = await open();
    answer({ errors: [{ message: `Bad ${sandbox.token}` }] });
    await expect(viewer(context)).rejects.toThrow("Bad [secret]");
  });

  test.each([{}, { data: null }, { data: {}, errors: [] }, { errors: [null] }])(
    "fails on the reply %j",
    async (body) => {
      const { context, answer } = await open();
      answer(body);
      await expect(viewer(context)).rejects.toMatchObject({ name: "ApiError", unclear: false, refusal: undefined });
    },
  );
});

describe("a connection", () => {
  test("is read to its end, in smaller pages when they are too heavy", async () => {
    const { sandbox, context, answer, sizes } = await open();
    const logins = addStars(sandbox, "web", 130);
    answer(
      { data: { repository: null }, errors: [{ type: "RESOURCE_LIMITS_EXCEEDED", message: "Heavy" }] },
      { skip: 1 },
    );
    answer({ data: null, errors: [TIMEOUT] }, { skip: 1 });
    expect(await stargazers(context, "web")).toEqual(logins);
    expect(sizes()).toEqual([100, 100, 50, 25, 25]);
  });

  test("fails when even one item is too heavy", async () => {
    const { context, answer, sizes } = await open();
    answer({ errors: [{ type: "RESOURCE_LIMITS_EXCEEDED", message: "Heavy" }] }, { times: "always" });
    await expect(stargazers(context, "web")).rejects.toThrow("RESOURCE_LIMITS_EXCEEDED");
    expect(sizes()).toEqual([100, 50, 25, 12, 6, 3, 1]);
  });

  const pageInfo = { hasNextPage: true, endCursor: "same" };
  test.each([
    [null, 404],
    [{ fans: null }, undefined],
    [{ fans: { nodes: [null], pageInfo } }, undefined],
    [{ fans: { nodes: [], pageInfo } }, undefined],
  ])("is not empty for %j", async (repository, status) => {
    const { context, answer } = await open();
    answer({ data: { repository } }, { times: "always" });
    await expect(stargazers(context, "web")).rejects.toMatchObject({ name: "ApiError", status });
  });
});

describe("a mutation", () => {
  test("is a write, which waits out a rate limit", async () => {
    const { sandbox, context } = await open();
    sandbox.faults.add({ kind: "primary-limit" }, { kind: "secondary-limit" });
    await star(context, sandbox, "web");
    expect([starsOn(sandbox, "web").length, sandbox.writes().length, context.wrote]).toEqual([1, 3, true]);
    expect(sandbox.earlyRequests()).toEqual([]);
  });

  test.each<Fault>([
    { kind: "drop", when: "after" },
    { kind: "html", when: "after" },
    { kind: "status", when: "after", status: 200, body: { data: null, errors: [TIMEOUT] } },
    { kind: "status", when: "after", status: 200, body: { data: { addStar: {} }, errors: [{ type: "RATE_LIMITED" }] } },
  ])("is not repeated after %j", async (fault) => {
    const { sandbox, context } = await open();
    sandbox.faults.add(fault);
    await expect(star(context, sandbox, "web")).rejects.toMatchObject({ unclear: true });
    expect([starsOn(sandbox, "web").length, context.wrote]).toEqual([1, true]);
  });

  test("that is refused has not written", async () => {
    const { sandbox, context } = await open();
    sandbox.addRepository("old", { archived: true });
    await expect(star(context, sandbox, "old")).rejects.toMatchObject({ status: 403, unclear: false });
    expect([starsOn(sandbox, "old"), context.wrote]).toEqual([[], false]);
  });

  test("is withheld in a read-only session, where a query is sent", async () => {
    const { sandbox } = await open();
    const context = new Context(new ReadOnlySession(sessionOn(sandbox)), { org: "acme" });
    await expect(star(context, sandbox, "web")).rejects.toThrow(WithheldWrite);
    expect(sandbox.requests).toEqual([]);
    expect(await stargazers(context, "web")).toEqual([]);
    expect(isReadFailure(await stargazers(context, "gone").catch((error) => error))).toBe(true);
  });
});
