import { join } from "node:path";
import Ajv from "ajv";
import { describe, expect, test } from "vitest";
import { Document, parse } from "yaml";
import { z } from "zod";
import { FromConfig, jsonSchemas, layoutOf, locate, readOrganization } from "../../datafiles";
import { field } from "../../provider/fields";
import { defineKind } from "../../provider/kind";
import { referencesIn } from "../../provider/references";
import { repositories } from "../../provider/referent";
import { markedValues, type Path } from "../../provider/schema";
import { kindNamed, kinds } from "../../resources";
import { allCases } from "../support/cases";
import { inputsFor } from "../support/lifecycle";
import { openSandbox } from "../support/sandbox";
import { named, read, withMarkers, writeOrg } from "./support";

const ajv = new Ajv({ allowUnionTypes: true, code: { optimize: false } });
const schemas = jsonSchemas();
const fitsSchema = (file: string, text: string) => ajv.validate(schemas[file.split(/[/.]/)[0]!]!, parse(text));

function setAt(inputs: any, path: Path, value: unknown) {
  path.slice(0, -1).reduce((inner, step) => inner[step], inputs)[path.at(-1)!] = value;
}

test("every kind with a desired state has a place, which takes all of its own inputs", () => {
  const { places } = layoutOf(kinds);
  const desired = kinds.filter(({ nature }) => nature !== "action");
  expect(new Set(places.map(({ kind }) => kind))).toEqual(new Set(desired));
  for (const { kind, inputs, variant, parentInput } of places) {
    const implied = ["connection", "org", "enterprise", "repository", parentInput, ...Object.keys(variant)];
    const lacking = kind.fields.filter(
      (each) => !inputs.has(each.name) && !each.derived && !implied.includes(each.name),
    );
    expect(lacking).toEqual([]);
  }
});

test("an input that reads a local file is marked, so that data cannot name any file with it", () => {
  const origins = kinds.flatMap(({ fields }) =>
    fields.filter(({ name }) => fields.some((each) => each.derived?.from === name)),
  );
  expect(origins.length).toBeGreaterThan(0);
  expect(origins.filter(({ localFile }) => !localFile)).toEqual([]);
});

describe("what is written where `locate` says reads back the same, and fits the JSON Schema", () => {
  const cases = allCases.filter(({ kind }) => kindNamed(kind).nature !== "action");
  test.each(cases.map((each) => [`${each.kind} ${each.title ?? ""}`, each] as const))("%s", async (_, each) => {
    const kind = kindNamed(each.kind);
    const {
      enterprise: _enterprise,
      org: _org,
      ...inputs
    } = structuredClone(await inputsFor(each, await openSandbox()));
    for (const { path } of markedValues(kind.fields, inputs, ({ secret }) => secret === true)) {
      setAt(inputs, path, new FromConfig("exposed:key"));
    }
    for (const { referent, ref, path } of referencesIn(kind, inputs)) {
      if (referent === repositories) setAt(inputs, path, String(ref).replace(/.*\//, ""));
    }

    const location = locate(kind, inputs)!;
    const document = new Document({});
    const { parent, parentInput = "" } = location.place;
    if (parent?.style === "files") document.set("name", inputs[parentInput]);
    if (location.path.length > 0) document.setIn(location.path, document.createNode({}));
    for (const { path, value } of location.values) document.setIn(path, value);
    const resource = named(read({ [location.file]: String(document) }), location.name);
    expect(resource.kind).toBe(kind);
    expect(withMarkers(resource.inputs)).toEqual({ ...location.place.variant, ...withMarkers(inputs) });
    expect(fitsSchema(location.file, String(document)), ajv.errorsText()).toBe(true);
  });
});

test("locate gives the keys of each input and option", () => {
  const secret = locate(kindNamed("RepoSecret"), { repository: "web", name: "A", family: "dependabot" })!;
  expect([secret.file, secret.path, secret.values]).toEqual(["repos/web.yaml", ["dependabotSecrets", "A"], []]);
  expect(["protect", "name", "connection"].map(secret.pathOf)).toEqual([
    ["dependabotSecrets", "A", "protect"],
    undefined,
    undefined,
  ]);
  const members = locate(kindNamed("TeamMembers"), { team: "Site Ops", members: [7], exclusive: true })!;
  expect([members.file, members.values]).toEqual([
    "teams/site-ops.yaml",
    [
      { path: ["members"], value: [{ id: 7 }] },
      { path: ["membersOptions", "exclusive"], value: true },
    ],
  ]);
  expect(locate(kindNamed("OrgMigration"), {})).toBeUndefined();
});

test.each([
  ["repos/a.yaml", "descripton: x", false],
  ["repos/a.yaml", "visibility: secret", false],
  ["repos/a.yaml", "secrets: { A: literal }", false],
  ["repos/a.yaml", "connection: other", false],
  ["repos/a.yaml", "extends: a\nhasWiki: no\ntopics: null\nlabels: { bug: { color: 000000 } }", true],
  ["presets.yaml", "a: { appliesTo: { names: [x] }, secrets: { A: { fromConfig: a } } }", true],
  ["presets.yaml", "a: { formerNames: [x] }", false],
])("an editor judges %s with %j as %s", (file, text, expected) => {
  expect(fitsSchema(file, text)).toBe(expected);
});

describe("a new kind", () => {
  const newKind = (dataKey?: string) =>
    defineKind({
      name: "RepoMergePolicy",
      description: "A policy.",
      scope: "repository",
      dataKey,
      inputs: { title: field(z.string(), "Its title.", { identity: "fixed" }), limit: field(z.int(), "The limit.") },
      access: () => ({ permissions: ["administration"], scope: "repo" }),
      find: async () => undefined,
      create: async () => {},
      update: async () => {},
    });

  test.each([
    [undefined, "mergePolicies"],
    ["policies", "policies"],
  ])("with the dataKey %s is under %s", (dataKey, key) => {
    const all = [...kinds, newKind(dataKey)];
    const folder = join(writeOrg({ "repos/web.yaml": `${key}: { 007: { limit: 007 } }` }), "org");
    const { inputs } = readOrganization(folder, { kinds: all }).resources.at(-1)!;
    expect(inputs).toEqual({ repository: "web", title: "007", limit: 7 });
    expect(JSON.stringify(jsonSchemas(all).repos)).toContain('"limit":{"description":"The limit."');
  });

  test("cannot take a key that is in use", () => {
    expect(() => layoutOf([...kinds, newKind("topics")])).toThrow(/"topics" has two meanings/);
  });
});
