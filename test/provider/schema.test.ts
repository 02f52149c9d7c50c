import { expect, test } from "vitest";
import { z } from "zod";
import { field } from "../../provider/fields";
import { fieldsOf } from "../../provider/kind";
import { markedValues, marksIn } from "../../provider/schema";

const token = field(z.string(), "A token.", { secret: true });

test("marks survive wrappers and checks that are added after field()", () => {
  const shape = {
    optional: token.optional(),
    preset: token.nullable().default("x"),
    checked: token.min(1).refine(Boolean),
    piped: token.transform((text) => text.trim()),
  };
  expect(fieldsOf(shape).map(({ secret }) => secret)).toEqual([true, true, true, true]);
});

test("finds marked values in objects, lists, records and the right option of a union", () => {
  const fields = fieldsOf({
    targets: z.array(z.union([z.object({ url: z.string(), key: z.string() }), z.object({ app: z.int(), key: token })])),
    byName: z.record(z.string(), z.object({ token: token.optional() })),
  });
  const inputs = {
    targets: [
      { url: "u", key: "plain" },
      { app: 1, key: "one" },
    ],
    byName: { a: { token: "two" }, b: {} },
  };
  expect(markedValues(fields, inputs, ({ secret }) => secret === true)).toEqual([
    { path: ["targets", 1, "key"], marks: { secret: true }, value: "one" },
    { path: ["byName", "a", "token"], marks: { secret: true }, value: "two" },
  ]);
  expect(fields.map(marksIn)).toEqual([[{ secret: true }], [{ secret: true }]]);
});
