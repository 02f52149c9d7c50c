import { expect, test } from "vitest";
import { snakeCase } from "../../../api/text";
import { childrenOf, type SchemaNode, treeOf } from "../../../provider/schema";
import { orgInputs, repoInputs } from "../../../resources/rulesets/inputs";
import { addTeam } from "../../../sandbox/model/teams";
import { descriptions } from "../../description/description";
import { openSandbox, outside, takeWrites } from "../../support/sandbox";
import { type Props, Stack } from "../../support/stack";
import { API, liveRuleset, ORG } from "./live";
import { exported } from "./support";

const published = descriptions();
const ROUTES = {
  org: "/orgs/{org}/rulesets",
  repo: "/repos/{owner}/{repo}/rulesets",
  enterprise: "/enterprises/{enterprise}/rulesets",
};
const WRITTEN = ["name", "target", "enforcement", "bypass_actors", "conditions", "rules"];

/** The whole rulesets among the examples of requests, replies and versions, each once. */
function examplesAt(route: string): Props[] {
  const operations = [
    ["POST", ""],
    ["GET", "/{id}"],
    ["PUT", "/{id}"],
    ["GET", "/{id}/history/{version}"],
  ] as const;
  const found = published.flatMap((description) =>
    operations.flatMap(([method, rest]) => {
      const sent = description.json(description.operation(method, route + rest)?.requestBody)?.examples ?? {};
      const replies = description.exampleReplies(method, route + rest).map(({ body }) => body as Props);
      return [
        ...Object.values(sent).map((each) => description.resolve(each).value),
        ...replies.map((body) => body.state ?? body),
      ];
    }),
  );
  const written = found.map((each) =>
    Object.fromEntries(WRITTEN.flatMap((key) => (key in each ? [[key, each[key]]] : []))),
  );
  return [...new Map(written.map((each) => [JSON.stringify(each), each])).values()];
}

/** An enterprise's ruleset as an organization would have it: no kind manages the former, but its rules are the same. */
function ofOneOrganization(example: Props): Props {
  const { repository_name = { include: ["~ALL"] }, ref_name = { include: ["~ALL"] } } = example.conditions;
  return { ...example, conditions: { repository_name, ...(example.target === "branch" && { ref_name }) } };
}

const examples = [
  ...examplesAt(ROUTES.org).map((each) => [ORG, each] as const),
  ...examplesAt(ROUTES.repo).map((each) => [API, each] as const),
  ...examplesAt(ROUTES.enterprise).map((each) => [ORG, ofOneOrganization(each)] as const),
];

/** With its lists in one order. */
function sorted(value: unknown): unknown {
  const byText = (a: unknown, b: unknown) => (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1);
  return JSON.parse(JSON.stringify(value), (_, part) => (Array.isArray(part) ? part.sort(byText) : part));
}

test("there are examples for both kinds", () => {
  expect(new Set(examples.map(([path]) => path))).toEqual(new Set([ORG, API]));
});

test.each(examples)("example %# at %s is read, exported and written back equal", async (path, example) => {
  const [source, target] = [await openSandbox(), await openSandbox()];
  for (const { actor_id: id } of example.bypass_actors ?? []) {
    for (const { world } of [source, target]) addTeam(world, source.repository("web").orgId, `Team ${id}`, { id });
  }
  const stored = await outside(source, "POST", path, example);
  // The product reads the example itself, without what the sandbox would fill in.
  const body = { id: stored.id, bypass_actors: [], ...example };
  source.faults.add({
    kind: "status",
    status: 200,
    method: "GET",
    path: `${path}/${stored.id}`,
    body,
    times: "always",
  });
  source.clearLog();
  const { program, gaps } = await exported(source);
  await new Stack(source).up(program);
  expect([gaps, takeWrites(source)]).toEqual([[], []]);

  await new Stack(target).up(program);
  const written = await liveRuleset(target, path, example.name);
  expect(sorted(written)).toMatchObject(sorted(example) as Props);
  for (const key of WRITTEN) expect(sorted(written[key])).toEqual(sorted(stored[key]));
});

const keysOf = (node: SchemaNode): [string, SchemaNode][] =>
  node.type === "object" ? [...node.keys] : childrenOf(node).flatMap(keysOf);

test.each([
  [ROUTES.org, orgInputs],
  [ROUTES.repo, repoInputs],
])("every target, rule and parameter that %s takes is typed", (route, inputs) => {
  const rules = new Map(
    keysOf(treeOf(inputs.rules)).map(([name, node]) => [snakeCase(name), keysOf(node).map(([key]) => snakeCase(key))]),
  );
  for (const description of published) {
    const { properties } = description.json(description.operation("POST", route).requestBody).schema;
    for (const target of properties.target.enum) expect(inputs.target.parse(target)).toBe(target);
    const options = description
      .resolve(properties.rules.items)
      .oneOf.map((each: unknown) => description.resolve(each).properties);
    expect(options.length).toBeGreaterThan(15);
    for (const { type, parameters } of options) {
      const keys = Object.keys(parameters?.properties ?? {});
      expect(rules.get(type.enum[0]), type.enum[0]).toEqual(expect.arrayContaining(keys));
    }
  }
});
