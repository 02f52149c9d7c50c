import { describe, expect, test } from "vitest";
import { isOverwritten, noteWrite } from "../../resources/secrets/stamp";
import { Context } from "../../provider/context";
import { Session } from "../../provider/session";

const START = Date.parse("2024-05-01T12:00:00Z");
const down = (time: number) => Math.floor(time / 1000) * 1000;
const roundings = {
  down,
  up: (time: number) => Math.ceil(time / 1000) * 1000,
  "to the nearest second": (time: number) => Math.round(time / 1000) * 1000,
  "not at all": (time: number) => time,
};

describe.each(Object.entries(roundings))("a stamp that is rounded %s", (_, round) => {
  const stamp = (time: number) => new Date(round(time)).toISOString();

  test.each([0, 1, 499, 500, 999])("tells our write at %i ms from one three seconds later", (offset) => {
    const at = START + offset;
    // The reply may leave in the next second.
    for (const date of [down(at), down(at) + 1000]) {
      const context = new Context(
        new Session({ env: { CHARTER_TOKEN: "unused", CHARTER_BASE_URL: "http://127.0.0.1" } }),
      );
      noteWrite(date, context);
      expect(isOverwritten(stamp(at), context)).toBe(false);
      expect(isOverwritten(stamp(at + 3000), context)).toBe(true);
    }
  });
});
