import { expect, test } from "vitest";
import { z } from "zod";
import { defineOperation } from "../../../provider/call";
import { UNKNOWN } from "../../../provider/compare";
import { changedPaths } from "../../../provider/differences";
import { field, type Marks } from "../../../provider/fields";
import { describeFailure, parseInputs } from "../../../provider/inputs";
import { kindOver } from "../../../provider/kind";
import { inputItem } from "../../../scripts/generate/reference/members";
import { asInput, jsonSchemaOf, typeOf } from "../../../scripts/generate/types";
import { inputs, nested } from "./kind";

const marked = (schema: z.ZodType, marks: Marks) => field(schema, "Text.", marks);
const entries = z.array(z.object({ id: z.int(), note: z.string().optional() }));

test.each<[z.ZodType, string]>([
  [marked(z.string(), { unordered: true }), "it is marked `unordered`, but is not a list"],
  [marked(entries, { closed: true }), "it is marked `closed`, but is not an object"],
  [marked(entries, { caseless: true }), "it is marked `caseless`, but is not a string"],
  [marked(entries, { keyedBy: "name" }), 'it is keyed by "name", which is not a required key'],
  [marked(entries, { keyedBy: "note" }), 'it is keyed by "note", which is not a required key'],
  [marked(z.object({ id: z.int() }), { keyedBy: "id" }), "it is marked `keyedBy`, but is not a list"],
  [z.object({ id: marked(z.int(), { identity: "fixed" }) }), "it.id is marked `identity`, which only a top-level"],
  [z.array(z.object({ a: marked(z.int(), { local: true }) })), "it[*].a is marked `local`"],
  [marked(inputs.delivery, { canonical: String }), "it is marked `canonical`, so it is compared as a whole"],
  [marked(z.boolean(), { setByIgnoring: ["valu"] }), 'it has a mark that names "valu"'],
])("a misplaced mark fails at definition: %#", (it, message) => {
  expect(() => kindOver({ it }, nested)).toThrow(`Nested: the input ${message}`);
});

test.each<[object, string[]]>([
  [{ rules: { pullReqest: {} } }, ['rules.pullReqest: is not a known key. Did you mean "pullRequest"?']],
  [
    { delivery: { url: UNKNOWN, password: "hush" } },
    ["delivery.password: is not a known key. The keys are url, token."],
  ],
  [{ delivery: {} }, ["delivery.url: is required"]],
  [{ bypassActors: [{ team: "a", mod: "always" }] }, ['bypassActors.0.mod: is not a known key. Did you mean "mode"?']],
  [{ bypassActors: [{ team: UNKNOWN, mode: "never" }] }, [expect.stringMatching(/^bypassActors.0.mode: .*"always"/)]],
  [{ bypassActors: ["payments"] }, ["bypassActors.0: must be { team } or { orgAdmins }"]],
  [{ labels: [{ name: "bug" }, { name: "BUG" }] }, ["labels.1: has the same name as an earlier entry"]],
  [{ teams: { write: [], Write: [] } }, ["teams: has two keys that differ only in case"]],
  [{ labels: [{ name: UNKNOWN }, { name: UNKNOWN }, UNKNOWN, UNKNOWN], bypassActors: [UNKNOWN] }, []],
])("a bad nested input is explained: %j", (given, expected) => {
  expect(parseInputs(nested.fields, [], { name: "main", ...given }).failures.map(describeFailure)).toEqual(expected);
});

test("a function cannot take a nested secret, which the command line would take from a flag", () => {
  const definition = { name: "send", scope: "org", args: { delivery: inputs.delivery } };
  expect(() => defineOperation(definition as never)).toThrow(
    'a secret inside "delivery" must be an argument of its own',
  );
});

test("a kind can ask which paths of a field to write", () => {
  const live = {
    deletion: true,
    newRule: 1,
    pullRequest: { requiredApprovingReviewCount: 0, dismissStaleReviews: true },
  };
  expect(changedPaths(inputs.rules, { pullRequest: { requiredApprovingReviewCount: 1 } }, live).sort()).toEqual([
    "deletion",
    "pullRequest.requiredApprovingReviewCount",
  ]);
});

test("generated types take outputs at any depth, and keep a union's objects apart", () => {
  const typeFor = (schema: z.ZodType) => typeOf(jsonSchemaOf(schema, "input"), { wrap: asInput });
  expect(typeFor(inputs.rules)).toContain(
    '/** How many approvals. */\n"requiredApprovingReviewCount"?: pulumi.Input<number>;',
  );
  expect(typeFor(inputs.bypassActors)).toMatch(/"team": pulumi.Input<string>;[^}]*"orgAdmins"\?: never;\n} \| {/);
  expect(typeFor(inputs.teams)).toBe("Record<string, pulumi.Input<(pulumi.Input<string>)[]>>");
  expect(typeFor(z.partialRecord(z.enum(["a", "b"]), z.int()))).toBe(
    'Partial<Record<"a" | "b", pulumi.Input<number>>>',
  );
});

test("the reference lists a union's objects, and what the marks mean", () => {
  const itemFor = (name: string) => inputItem(nested.fields.find((each) => each.name === name)!);
  const mode = '    - `mode` (`"always" | "pull_request"`, default `"always"`): When it may bypass.';
  expect(itemFor("bypassActors").split("\n")).toEqual([
    "- `bypassActors` (`object[]`, in any order): Who may bypass.",
    "  - Either `{ team }`",
    "    - `team` (`string`, required): A team.",
    mode,
    "  - Or `{ orgAdmins }`: The owners.",
    "    - `orgAdmins` (`true`, required)",
    mode,
  ]);
  expect(itemFor("rules")).toContain("a key that is left out is off");
  expect(itemFor("delivery")).toContain("  - `token` (`string`, secret)");
  expect(itemFor("teams")).toContain("`Record<string, string[]>`");
});
