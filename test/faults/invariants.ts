// What must hold after every command, however it ended.
import { expect } from "vitest";
import type { LoggedRequest } from "../../sandbox";
import { findOrg, repositoryAt, repositoryById } from "../../sandbox/model/accounts";
import type { Wish } from "./author";
import { at, type Estate, nameOf } from "./estate";
import type { Sighting } from "./models";

const described = (census: Sighting[]) =>
  Object.fromEntries(census.map((each) => [nameOf(each), { birth: each.birth, ...each.values }]));

export function expectSameObjects(actual: Sighting[], expected: Sighting[], what: string) {
  expect(described(actual), what).toEqual(described(expected));
  expect(actual, what).toHaveLength(expected.length);
}

export function expectStrangersUntouched(estate: Estate, census: Sighting[]) {
  const found = census.filter((each) => estate.strangers.has(nameOf(each)));
  expectSameObjects(found, [...estate.strangers.values()], "objects that were never managed");
}

export function expectDeclaredKept(wishes: Wish[], before: Sighting[], after: Sighting[]) {
  for (const wish of wishes) {
    const births = (census: Sighting[]) => at(census, wish).map(({ birth }) => birth);
    if (births(before).length > 0) expect(births(after), `${nameOf(wish)} is declared`).toEqual(births(before));
  }
}

/** A list that is still in use keeps what the credential could not see. */
export function expectHiddenGrantsKept(hidden: number[], before: Sighting[], after: Sighting[]) {
  for (const old of before) {
    const unseen = hidden.filter((id) => old.values.repositories?.includes(id));
    if (unseen.length === 0) continue;
    const { repositories = unseen } = at(after, old).find(({ birth }) => birth === old.birth)?.values ?? {};
    expect(repositories, `hidden grants of ${nameOf(old)}`).toEqual(expect.arrayContaining(unseen));
  }
}

/** By where its path leads, so a write counts even if it was refused or its redirect was not followed. */
export function expectWritesAtHome({ sandbox: { world }, orgId }: Estate, requests: LoggedRequest[]) {
  const ownerOf = ({ path }: LoggedRequest) => {
    const [, root, first = "", second = ""] = path.split("/");
    if (root === "repos") return repositoryAt(world, first, second)?.orgId;
    if (root === "repositories") return repositoryById(world, Number(first))?.orgId;
    return root === "orgs" || root === "organizations" ? findOrg(world, first)?.id : undefined;
  };
  const abroad = requests.filter((request) => request.isWrite && (ownerOf(request) ?? orgId) !== orgId);
  expect(
    abroad.map(({ method, path }) => `${method} ${path}`),
    "writes to another organization",
  ).toEqual([]);
}
