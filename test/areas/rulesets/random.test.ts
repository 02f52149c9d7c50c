import { expect, test } from "vitest";
import { camelCase } from "../../../api/text";
import { type SchemaNode, treeOf } from "../../../provider/schema";
import { orgInputs, repoInputs } from "../../../resources/rulesets/inputs";
import { type Target, targetsOf } from "../../../resources/rulesets/rules";
import { installApp } from "../../../sandbox/model/apps";
import { Random } from "../../support/random";
import { DIALECTS, openSandbox, takeWrites } from "../../support/sandbox";
import { type Props, Stack } from "../../support/stack";
import { API, liveRuleset, ORG } from "./live";
import { driftedPaths, editByHand, exported } from "./support";

const SEEDS = 14;
const EDITS = 3;
const TEXTS = ["a", "ci / test (18)", "naïve_Name", "*.exe", "${x}"];
const NAMES: Record<string, string[]> = {
  team: ["payments", "Billing", "PLATFORM"],
  app: ["bot", "Sandbox-App"],
  "installed app": ["bot", "sandbox-app"],
  user: ["sandbox-admin"],
  repository: ["web", "acme/api", "Docs"],
  "repository role": ["push", "maintain", "Admin"],
  "custom property": ["visibility", "fork"],
};

/** Any value that the schema takes, so that a rule that is added to it is covered here. */
function valueOf(node: SchemaNode, random: Random, noun = node.marks.refersTo?.noun): any {
  if (node.type === "list") {
    const entries = Array.from({ length: random.between(1, 3) }, () => valueOf(node.entry, random, noun));
    // Two that start alike would be one actor, check or tool.
    return [
      ...new Map(
        entries.map((each) => [JSON.stringify(typeof each === "object" ? Object.entries(each)[0] : each), each]),
      ).values(),
    ];
  }
  if (noun) return random.pick(NAMES[noun]!);
  if (node.type === "union") return valueOf(random.pick(node.options), random);
  if (node.type === "object") {
    const keys = [...node.keys].filter(([, child]) => !child.optional || random.chance(0.7));
    return Object.fromEntries(keys.map(([key, child]) => [key, valueOf(child, random)]));
  }
  if ("values" in node && node.values) return random.pick(node.values);
  return node.type === "boolean"
    ? random.chance(0.6)
    : node.type === "number"
      ? random.between(1, 9)
      : random.pick(TEXTS);
}

const keysOf = (node: SchemaNode) => (node.type === "object" ? [...node.keys] : []);

function rulesetOf(random: Random, isOrg: boolean, target: Target): Props {
  const shape = isOrg ? orgInputs : repoInputs;
  const fitting = keysOf(treeOf(shape.rules)).filter(([name]) => targetsOf(name).includes(target));
  const rules = random.some(fitting).map(([name, node]) => [name, valueOf(node, random)]);
  const bypassActors = valueOf(treeOf(shape.bypassActors), random).map((actor: Props) =>
    target !== "branch" && actor.mode === "pull_request" ? { ...actor, mode: "exempt" } : actor,
  );
  const prefix = { branch: "refs/heads/", tag: "refs/tags/" }[target as string];
  const conditions: Props = prefix
    ? { refName: { include: random.some(["~ALL", `${prefix}a`, `${prefix}v/**/*`]) } }
    : {};
  if (isOrg) {
    const [name, node] = random.pick(keysOf(treeOf(shape.conditions)).slice(1));
    conditions[name] = valueOf(node, random);
    for (const term of Object.values<Props>(conditions.repositoryProperty ?? {}).flat()) term.source = "system";
  }
  const enforcement = random.pick(["active", "evaluate"]);
  return {
    name: "guard",
    target,
    enforcement,
    conditions,
    bypassActors,
    rules: Object.fromEntries(rules),
    ...(!isOrg && { repository: "api" }),
  };
}

type Edit = [path: string, make: (live: Props) => unknown];

/** Edits of the server's own document, each with the path that must be reported. */
function editsOf(declared: Props, live: Props): Edit[] {
  const edits: Edit[] = [
    ["name", (it) => (it.name = "renamed")],
    ["enforcement", (it) => (it.enforcement = "disabled")],
    ["bypassActors", (it) => it.bypass_actors.pop()],
    ["bypassActors", (it) => it.bypass_actors.push({ actor_type: "EnterpriseRole", actor_id: 77 })],
    [
      "bypassActors",
      ({ bypass_actors: [first] }) => (first.bypass_mode = first.bypass_mode === "exempt" ? "always" : "exempt"),
    ],
  ];
  const add = (path: string, make: Edit[1]) => edits.push([path, make]);
  const { ref_name, repository_name, repository_id, repository_property } = live.conditions;
  if (ref_name) add("conditions.refName.exclude", (it) => it.conditions.ref_name.exclude.push("~ALL"));
  if (repository_name)
    add("conditions.repositoryName.include", (it) => it.conditions.repository_name.include.push("x"));
  if (repository_id) add("conditions.repositories", (it) => it.conditions.repository_id.repository_ids.pop());
  if (repository_property) {
    const term = { name: "language", property_values: ["Go"], source: "system" };
    add("conditions.repositoryProperty.exclude", (it) => it.conditions.repository_property.exclude.push(term));
  }
  const extra = { branch: "deletion", tag: "creation", repository: "repository_delete" }[declared.target as string];
  if (extra && !live.byType[extra]) add(`rules.${camelCase(extra)}`, (it) => it.rules.push({ type: extra }));
  for (const [type, parameters] of Object.entries<Props>(live.byType)) {
    const path = `rules.${camelCase(type)}`;
    add(path, (it) => (it.rules = it.rules.filter((rule: Props) => rule.type !== type)));
    for (const [key, value] of Object.entries(parameters)) {
      if (declared.rules[camelCase(type)][camelCase(key)] === undefined) continue;
      const set = (next: unknown) => add(`${path}.${camelCase(key)}`, (it) => (it.byType[type][key] = next));
      if (typeof value === "boolean") set(!value);
      else if (typeof value === "number") set(value + 1);
      else if (TEXTS.includes(value)) set(`${value}!`);
      else if (Array.isArray(value) && value.length > 1 && type !== "code_scanning") set(value.slice(1));
    }
  }
  return edits;
}

const SORTS: [isOrg: boolean, target: Target][] = [
  [true, "branch"],
  [false, "branch"],
  [false, "branch"],
  [true, "tag"],
  [false, "push"],
  [true, "repository"],
  [true, "branch"],
];

test.each(Array.from({ length: SEEDS }, (_, seed) => seed))("seed %i drifts only where it is edited", async (seed) => {
  const random = new Random(`rulesets ${seed}`);
  const [isOrg, target] = SORTS[seed % SORTS.length]!;
  const sandbox = await openSandbox({ dialect: DIALECTS[seed % 2] });
  installApp(sandbox.world, sandbox.repository("web").orgId, "bot");
  const declared = rulesetOf(random, isOrg, target);
  const program = { it: [isOrg ? "OrgRuleset" : "RepoRuleset", declared] as [string, Props] };
  const path = isOrg ? ORG : API;
  const stack = new Stack(sandbox);
  await stack.up(program);
  await editByHand(sandbox, path, () => {});
  expect(await driftedPaths(stack)).toEqual([]);

  sandbox.clearLog();
  const { program: adopting, gaps } = await exported(sandbox);
  expect(Object.values(await new Stack(sandbox).up(adopting))).toEqual(["create"]);
  expect([gaps, takeWrites(sandbox)]).toEqual([[], []]);

  for (let round = 0; round < EDITS; round++) {
    const [edited, make] = random.pick(editsOf(declared, await liveRuleset(sandbox, path)));
    await editByHand(sandbox, path, make);
    expect(await driftedPaths(stack)).toEqual([edited]);
    expect(await stack.up(program, { refresh: true })).toEqual({ it: "update" });
    expect(await stack.refresh()).toEqual({});
  }
});
