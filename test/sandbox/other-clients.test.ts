// What only other clients ask. The conformance run has the clients themselves; this records the replies for the description.
import { expect, test } from "vitest";
import { openSandbox, outside, served } from "../support/sandbox";

test("a team becomes a security manager through the older routes, and stops being one", async () => {
  const sandbox = await openSandbox();
  await outside(sandbox, "PUT", "/orgs/acme/security-managers/teams/platform");
  expect(await served(sandbox, "/orgs/acme/security-managers")).toMatchObject([{ slug: "platform" }]);
  await outside(sandbox, "DELETE", "/orgs/acme/security-managers/teams/platform");
  expect(await served(sandbox, "/orgs/acme/security-managers")).toEqual([]);
});

test("a branch's need of signatures can be read alone", async () => {
  const sandbox = await openSandbox();
  const protection = "/repos/acme/web/branches/main/protection";
  expect(await served(sandbox, `${protection}/required_signatures`)).toBeUndefined();
  await outside(sandbox, "PUT", protection, {});
  await outside(sandbox, "POST", `${protection}/required_signatures`);
  expect(await served(sandbox, `${protection}/required_signatures`)).toMatchObject({ enabled: true });
});

test("a PATCH of null changes nothing in an organization, and tells its plan", async () => {
  const sandbox = await openSandbox();
  const before = await served(sandbox, "/orgs/acme");
  const { updated_at } = before;
  expect({ ...(await outside(sandbox, "PATCH", "/orgs/acme", null)), updated_at }).toEqual(before);
  expect(before.plan.name).toBe("enterprise");
});

test("GraphQL lets the members of a union give one key different types, but not different fields", async () => {
  const sandbox = await openSandbox();
  const ask = (ofUser: string) =>
    outside(sandbox, "POST", "/graphql", {
      query: `{ node(id: "${btoa("04:Team0")}") { ... on Team { name } ... on User { ${ofUser} } } }`,
    });
  expect(await ask("name")).toMatchObject({ errors: [{ type: "NOT_FOUND" }] });
  expect(await ask("name name: login")).toMatchObject({
    errors: [{ message: expect.stringMatching(/different fields/) }],
  });
});

test("GraphQL gives a team's members without a page size, and a repository's settings as REST has them", async () => {
  const sandbox = await openSandbox();
  await outside(sandbox, "POST", "/orgs/acme/teams", { name: "Crew" });
  await outside(sandbox, "PATCH", "/repos/acme/web", { has_wiki: false });
  const query = `{
    organization(login: "acme") { team(slug: "crew") { members { nodes { login } } } }
    repository(owner: "acme", name: "web") { hasWikiEnabled squashMergeAllowed defaultBranchRef { name } }
  }`;
  expect(await outside(sandbox, "POST", "/graphql", { query })).toEqual({
    data: {
      organization: { team: { members: { nodes: [{ login: "sandbox-admin" }] } } },
      repository: { hasWikiEnabled: false, squashMergeAllowed: true, defaultBranchRef: { name: "main" } },
    },
  });
});
