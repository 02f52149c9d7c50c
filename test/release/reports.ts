import { expect } from "vitest";

/** These are for people to read, and may be reworded. */
const PROSE = new Set(["message", "fix", "reason", "notes"]);
/** These say when, where and with what the report was made. */
const OF_THE_RUN = new Set(["generatedAt", "server", "toolVersion", "policy"]);

/** Today's report must have every key and value of the released one, and the same findings. It may have more keys. */
export function expectReport(json: string, released: string): void {
  const wanted = JSON.parse(released, (key, value) =>
    PROSE.has(key) || OF_THE_RUN.has(key) ? expect.any(value.constructor) : value,
  );
  expect(JSON.parse(json)).toMatchObject(wanted);
}
