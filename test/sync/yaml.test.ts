import { expect, test } from "vitest";
import { Document, isCollection, parse, parseDocument, visit } from "yaml";
import { isDraftList, isDraftMap, dataOf, newDraft, type Draft } from "../../gitops/sync/yaml/draft";
import { YamlEditor } from "../../gitops/sync/yaml/rewrite";
import { Random } from "../support/random";

/** `a.b=value` sets, `a.b` removes, `a+=value` appends and `a>b` renames. Values are JSON. */
function edited(text: string, ...edits: string[]) {
  const editor = new YamlEditor(text);
  for (const edit of edits) {
    const [, path, sign, rest] = /^([\w.]+)(\+?=|>)?(.*)$/s.exec(edit)!;
    const steps = path!.split(".");
    const key = sign === "+=" ? "" : steps.pop()!;
    const holder = steps.reduce((map: any, step) => (map.pairs?.get(step) ?? map.items[step]).value, editor.root);
    const slot = holder.pairs?.get(key) ?? holder.items?.[key];
    if (sign === "+=") holder.items.push({ value: newDraft(JSON.parse(rest!)) });
    else if (sign === "=" && slot) slot.value = newDraft(JSON.parse(rest!));
    else if (sign === "=") holder.pairs.set(key, { value: newDraft(JSON.parse(rest!)) });
    else if (holder.items) holder.items.splice(Number(key), 1);
    else holder.pairs.delete(key);
    if (sign === ">") holder.pairs.set(rest, slot);
  }
  return editor.text();
}

test.each<[text: string, edits: string[], expected: string]>([
  ["a:   1   # one\nb: 'x'\n", ["a=2"], "a:   2   # one\nb: 'x'\n"],
  ["a: 1\r\nb: 2\nc: 3", ["d=4", "b=5"], "a: 1\r\nb: 5\nc: 3\r\nd: 4"],
  ["a: 1\rb: 2\r", ["a", "c=3"], "b: 2\rc: 3\r"],
  ["", ["a=1"], "a: 1\n"],
  ["---\n# only this\n", ["a=1"], "---\n# only this\na: 1\n"],
  ["# above\na: 1 # beside\n# below\n", ["a"], "# above\n# below\n"],
  ["{}\n", ["a=1"], "{a: 1}\n"],
  ["a: # why\n    b: 1\nc: 2\n", ["a.b"], "a: {} # why\nc: 2\n"],
  ["a: # why\nc: 2\n", ["a.b=1"], "a: {b: 1} # why\nc: 2\n"],
  ["a:\n    b: 1\n\n# c\nc: 2\n", ['a.d={"e":1,"f":2}'], "a:\n    b: 1\n    d:\n      e: 1\n      f: 2\n\n# c\nc: 2\n"],
  ["a: | # text\n  x\n  y\n\nb: 1\n", ['a="z"'], "a: z # text\n\nb: 1\n"],
  ["a: { b: 1, c: 2 }\n", ["a.c", 'a.d="x, y"'], 'a: { b: 1, d: "x, y" }\n'],
  ["a: [ x, y, z ] # all\n", ["a.0"], "a: [ y, z ] # all\n"],
  ["a: [\n  x, # first\n  y # second\n]\n", ["a.0", 'a+="z"'], "a: [\n  y, # second\n  z,\n]\n"],
  ["a:\n- x # first\n- y # second\n", ["a.1", 'a+="007"'], 'a:\n- x # first\n- "007"\n'],
  ["a:\n  - b: 1 # one\n    c: 2\n", ["a.0.d=3"], "a:\n  - b: 1 # one\n    c: 2\n    d: 3\n"],
  ["a: 1 # one\nb: 2\n", ["a>c"], "c: 1 # one\nb: 2\n"],
  ["a: &x [p, 007]\nb: *x\nc: *x\n", ['b+="q"'], 'a: &x [p, 007]\nb: [p, "007", q]\nc: *x\n'],
  ["a: &x 1\nb: *x\nc: *x\n", ["a=2", "b=2"], "a: &x 2\nb: *x\nc: 1\n"],
  ["a: &x { p: 1 }\nb: *x # same\n", ["a"], "b: {p: 1} # same\n"],
  ["a: &x { p: 1, q: 2 }\nb:\n  <<: *x\n", ["b.p=3", "b.q"], "a: &x { p: 1, q: 2 }\nb:\n  <<: *x\n  p: 3\n  q: null\n"],
  ["a: &x { p: 1 }\nb:\n  <<: *x\n", ["a.p=2"], "a: &x { p: 2 }\nb:\n  <<: *x\n  p: 1\n"],
  ["a: &x { p: 1 }\nb:\n  <<: *x\n  q: 2\n", ["a"], "b:\n  q: 2\n  p: 1\n"],
  ["b:\n  a: &x { p: 1 }\n  <<: *x\nc: 1\n", ["c=2"], "b:\n  a: &x { p: 1 }\n  <<: *x\nc: 2\n"],
  ["b:\n  <<: &x { p: 1 }\nc:\n  <<: *x\nd: 1\n", ["d=2"], "b:\n  <<: &x { p: 1 }\nc:\n  <<: *x\nd: 2\n"],
])("%j with %j", (text, edits, expected) => {
  expect(edited(text)).toBe(text);
  expect(edited(text, ...edits)).toBe(expected);
});

const TEXTS = ["x", "a b", "007", "a, b", "k: v", "# no", "two\nlines\n", "", "null", "[", "<<", "é 日本", "- x"];

function anyValue(random: Random, depth: number, made: unknown[]): unknown {
  if (made.length > 0 && random.chance(0.1)) return random.pick(made);
  if (depth === 0 || random.chance(0.3)) return random.pick<unknown>([...TEXTS, 7, true]);
  const inner = Array.from({ length: random.between(0, 4) }, () => anyValue(random, depth - 1, made));
  made.push(random.chance(0.5) ? inner : Object.fromEntries(inner.map((value, index) => [`k${index}`, value])));
  return made.at(-1);
}

function anyText(random: Random) {
  const made: unknown[] = [];
  const document = new Document({
    a: anyValue(random, 3, made),
    b: anyValue(random, 3, made),
    c: anyValue(random, 2, made),
  });
  visit(document, {
    Node(key, node) {
      if (isCollection(node) && key !== null) node.flow = random.chance(0.3);
      if (key !== "key" && random.chance(0.15)) node.comment = " beside";
      if (key !== "value" && random.chance(0.15)) node.commentBefore = " above";
    },
  });
  const style = { indent: random.pick([2, 4]), indentSeq: random.chance(0.5), lineWidth: random.pick([30, 80]) };
  return document.toString(style).replaceAll("\n", random.pick(["\n", "\r\n"]));
}

function editAtRandom(random: Random, draft: Draft) {
  const fresh = () => newDraft(anyValue(random, 2, []));
  const slots = isDraftList(draft) ? draft.items : isDraftMap(draft) ? [...draft.pairs.values()] : [];
  for (const slot of slots) {
    if (random.chance(0.1)) slot.value = fresh();
    else editAtRandom(random, slot.value);
  }
  if (isDraftList(draft)) {
    draft.items = draft.items.filter(() => random.chance(0.8));
    while (random.chance(0.25)) draft.items.splice(random.between(0, draft.items.length), 0, { value: fresh() });
  } else if (isDraftMap(draft)) {
    for (const key of draft.pairs.keys()) if (random.chance(0.15)) draft.pairs.delete(key);
    while (random.chance(0.25)) draft.pairs.set(random.pick(TEXTS), { value: fresh() });
  }
}

test("any edit of any layout reads back, and no edit changes nothing", () => {
  for (let seed = 0; seed < 400; seed++) {
    const random = new Random(seed);
    const text = anyText(random);
    // The library writes some of these styles wrongly.
    if (parseDocument(text).errors.length > 0) continue;
    expect(new YamlEditor(text).text()).toBe(text);
    const editor = new YamlEditor(text);
    editAtRandom(random, editor.root);
    const result = editor.text();
    const read = () => parse(result, { mapAsMap: true }) ?? new Map();
    expect(read, `seed ${seed}:\n${text}\n${result}`).not.toThrow();
    expect(read(), `seed ${seed}:\n${text}\n${result}`).toEqual(dataOf(editor.root));
  }
});
