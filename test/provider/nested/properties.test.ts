import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { mismatched } from "../../../provider/compare";
import { changedPaths } from "../../../provider/differences";
import { isEqual } from "../../../provider/fingerprint";
import { managedPart, overlay } from "../../../provider/live-values";
import { copyPaths, formatPath, parsePath } from "../../../provider/paths";
import { treeOf } from "../../../provider/schema";
import type { Props } from "../../support/stack";
import { inputs, nested } from "./kind";

const RUNS = { seed: 9, numRuns: 200 };
const schema = z.object(inputs);
const tree = treeOf(schema);

const some = (keys: Record<string, fc.Arbitrary<unknown>>, ...requiredKeys: string[]) =>
  fc.record(keys, { requiredKeys });
const few = <T>(entry: fc.Arbitrary<T>) =>
  fc.uniqueArray(entry, { maxLength: 3, selector: (each) => JSON.stringify(each) });
const word = fc.constantFrom("a", "b", "c d");
const mode = fc.constantFrom("always", "pull_request");
const pullRequest = some({
  requiredApprovingReviewCount: fc.nat(2),
  dismissStaleReviews: fc.boolean(),
  mergeMethod: fc.constantFrom("merge", "squash"),
  checks: few(some({ context: word, app: fc.nat(2) }, "context")),
});
const document = some({
  rules: some({ deletion: fc.boolean(), pullRequest }),
  bypassActors: fc.uniqueArray(
    fc.oneof(some({ team: word, mode }, "team"), some({ orgAdmins: fc.constant(true), mode }, "orgAdmins")),
    { selector: (actor) => actor.team },
  ),
  teams: fc.dictionary(fc.constantFrom("write", "constructor", "a.b"), few(word)),
  labels: fc.uniqueArray(some({ name: word, color: word, description: word }, "name"), {
    selector: (each) => each.name,
  }),
  steps: few(some({ run: word, shell: word }, "run")),
}).map((given): Props => schema.parse({ name: "main", ...given }));

/** The same document from a server that has its own order and case, fills in values, and has newer features. */
function asServed({ rules, bypassActors, teams, labels, steps, name }: Props): Props {
  const upper = (text: string) => text.toUpperCase();
  const checks = rules?.pullRequest?.checks?.map((check: Props, index: number) => ({ app: 10 + index, ...check }));
  const parameters = rules?.pullRequest && {
    dismissStaleReviews: true,
    ...rules.pullRequest,
    checks: checks?.reverse(),
  };
  return {
    name,
    rules: { ...rules, newRule: true, pullRequest: parameters },
    bypassActors: [{ newActor: 1 }, ...(bypassActors ?? []).toReversed()],
    teams: Object.fromEntries(
      Object.entries<string[]>(teams ?? {}).map(([role, list]) => [upper(role), list.map(upper).reverse()]),
    ),
    labels: labels?.map((label: Props) => ({ color: "fff", ...label, name: upper(label.name), id: 1 })).reverse() ?? [],
    steps: steps?.map((step: Props) => ({ shell: "sh", ...step })) ?? [],
  };
}

test("a server's own form of what is declared is no drift", () => {
  fc.assert(
    fc.property(document, (declared) => void expect(mismatched(nested, declared, asServed(declared))).toEqual([])),
    RUNS,
  );
});

test("one write repairs any drift, and keeps what the schema does not know", () => {
  fc.assert(
    fc.property(document, document, (declared, other) => {
      const written = overlay(schema, declared, asServed(other));
      expect(mismatched(nested, declared, written)).toEqual([]);
      expect(written.rules.newRule).toBe(true);
      expect(written.bypassActors).toContainEqual({ newActor: 1 });
    }),
    RUNS,
  );
});

test("the changed paths are those of the drifted fields, and ignoring them leaves no drift", () => {
  fc.assert(
    fc.property(document, document, (declared, other) => {
      const live = asServed(other);
      const paths = changedPaths(schema, declared, live).map(parsePath);
      expect(new Set(paths.map(([input]) => input))).toEqual(new Set(mismatched(nested, declared, live)));
      const managed = managedPart(tree, declared, live);
      expect(isEqual(tree, copyPaths(tree, declared, managed, paths), managed)).toBe(true);
    }),
    RUNS,
  );
});

test("a path is read as it was written", () => {
  fc.assert(
    fc.property(
      fc.array(fc.oneof(fc.string(), fc.nat())),
      (path) => void expect(parsePath(formatPath(path))).toEqual(path),
    ),
    RUNS,
  );
});
