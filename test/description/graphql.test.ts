import { buildSchema, findBreakingChanges, findDangerousChanges, validateSchema } from "graphql";
import { expect, test } from "vitest";
import { baseGraph } from "../../sandbox/graphql/base";
import { definitionsOf } from "../../sandbox/graphql/schema";
import { graphs } from "../../sandbox/routes";
import { publishedSchema, queryDepartures } from "./graphql";

function departuresOf(text: string) {
  const ours = buildSchema(text);
  // The other direction finds a type that is merely compatible, such as a nullable one for a non-null one.
  const changed = findBreakingChanges(publishedSchema(), ours).filter(({ type }) => type.endsWith("_CHANGED_KIND"));
  const defaults = findDangerousChanges(publishedSchema(), ours).filter(
    ({ type }) => type === "ARG_DEFAULT_VALUE_CHANGE",
  );
  const changes = [...findBreakingChanges(ours, publishedSchema()), ...changed, ...defaults];
  return [
    ...validateSchema(ours).map(({ message }) => message),
    ...changes.filter(({ type }) => !type.startsWith("DIRECTIVE")).map(({ description }) => description),
  ];
}

test("the sandbox's schema is a part of the published one", () => {
  expect(departuresOf(definitionsOf([baseGraph, ...graphs]))).toEqual([]);
});

test.each([
  ["extend type User { shoeSize: Int }", "User.shoeSize"],
  ["extend type User { isHireable: Boolean }", "User.isHireable"],
  ["extend type User { bio: String! }", "User.bio"],
  ["extend type User { bio(short: Boolean): String }", "User.bio"],
  ["extend type User { repository: Repository }", "User.repository"],
  ["extend enum RepositoryVisibility { SECRET }", "SECRET"],
])("%s is a departure", (addition, name) => {
  expect(departuresOf(baseGraph.types + addition)).toEqual([expect.stringContaining(name)]);
});

test("a recorded query is held against the published schema, with its variables", () => {
  const check = (query: string, variables = {}) => queryDepartures({ sent: { query: {}, body: { query, variables } } });
  const query = "query Who($login: String!) { user(login: $login) { bio } }";
  expect(check(query, { login: "mona" })).toEqual([]);
  expect(check(query, { login: 1 })).toEqual([expect.stringContaining("$login")]);
  expect(check("query { viewer { shoeSize } }")).toEqual([expect.stringContaining("shoeSize")]);
});
