import { afterAll, beforeAll, expect, test } from "vitest";
import { orUnchecked } from "../../api/graphql";
import { clone } from "../../gitops/clone";
import { needsOfScope } from "../../gitops/doctor/needs";
import { judge } from "../../gitops/doctor/verdicts";
import { Context } from "../../provider/context";
import type { Kind } from "../../provider/kind";
import { kindNamed, kinds } from "../../resources";
import type { Sandbox } from "../../sandbox";
import { openSandbox, sessionOn } from "../support/sandbox";
import { addStars, stargazers } from "../support/stars";

const stars: Kind = {
  ...kindNamed("OrgWebhook"),
  name: "Stars",
  access: () => ({ permissions: ["contents"], scope: "repo" }),
  list: (context) => stargazers(context, "web").then(() => []),
};
beforeAll(() => void kinds.push(stars));
afterAll(() => void kinds.pop());

async function readInCopy(source: Sandbox) {
  const scope = { orgs: [{ name: "acme", repositories: [] }], covers: (kind: Kind) => kind === stars };
  const { snapshot, unread } = await clone(sessionOn(source), scope);
  expect([unread, source.writes()]).toEqual([[], []]);
  return orUnchecked(stargazers(new Context(sessionOn(await openSandbox({ snapshot }))), "web"));
}

test("a clone holds what a kind reads through GraphQL", async () => {
  const source = await openSandbox({ edition: "server", prefix: "/api/v3" });
  const logins = addStars(source, "web", 3);
  expect(await readInCopy(source)).toEqual({ value: logins });
});

test("the clone of a server without GraphQL has none", async () => {
  expect((await readInCopy(await openSandbox({ graphql: false }))).unchecked).toContain("GraphQL API");
});

async function verdictOn(sandbox: Sandbox, token = sandbox.token) {
  const session = sessionOn(sandbox, { env: { CHARTER_TOKEN: token } });
  const [need] = needsOfScope(session, { org: "acme", kinds: [stars], repositories: [] });
  return judge(need!, {}, session.client());
}

test("doctor tells a missing permission from a server without GraphQL", async () => {
  const sandbox = await openSandbox();
  const token = sandbox.addToken({ token: "limited", sort: "fine-grained", permissions: {} });
  expect((await verdictOn(sandbox, token)).lacks.read).toEqual([expect.stringContaining("contents")]);
  expect((await verdictOn(await openSandbox({ graphql: false }))).unavailable).toContain("GraphQL API");
});
