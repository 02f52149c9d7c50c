import { describe, expect, test } from "vitest";
import { isOverwritten, noteWrite } from "../../../resources/secrets/stamp";
import { Context } from "../../../provider/context";
import { Session } from "../../../provider/session";
import { openSandbox, served, takeWrites } from "../../support/sandbox";
import { type Program, Stack } from "../../support/stack";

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

describe("on a server whose stamps round", () => {
  const SECRETS = "/orgs/acme/actions/secrets";
  const program = (repositories: string[], value = "ours"): Program => ({
    it: ["OrgSecret", { name: "KEY", value, visibility: "selected", repositories }],
  });

  async function deployed() {
    const sandbox = await openSandbox({ roundStamps: true });
    const stack = new Stack(sandbox);
    await stack.up(program([]));
    const { updated_at } = await served(sandbox, `${SECRETS}/KEY`);
    expect(Date.parse(updated_at)).toBe(stack.outputs("it").__charter.memo.writtenAt + 1000);
    sandbox.clearLog();
    return { sandbox, stack };
  }

  test("changes of grants neither write the value nor drift", async () => {
    const { sandbox, stack } = await deployed();
    for (const name of ["api", "web", "docs"]) {
      sandbox.clock.advance(5000);
      await stack.up(program([name]));
      expect(await stack.refresh()).toEqual({});
    }
    expect(takeWrites(sandbox)).toEqual(Array(3).fill(`PUT ${SECRETS}/KEY/repositories`));
  });

  test("stored drift that the rounding explains is dropped", async () => {
    const { stack } = await deployed();
    stack.outputs("it").drifted = ["value"];
    expect(await stack.refresh()).toEqual({});
  });

  test("a write whose fate is unclear stays in doubt", async () => {
    const { sandbox, stack } = await deployed();
    sandbox.faults.add({ kind: "drop", when: "before", method: "PUT", times: "always" });
    await expect(stack.up(program([], "new"))).rejects.toThrow();
    expect(await stack.refresh()).toEqual({ it: ["value"] });
  });

  test("a stale read does not take back an overwrite", async () => {
    const { sandbox, stack } = await deployed();
    const body = await served(sandbox, SECRETS);
    sandbox.clock.advance(3000);
    await sandbox.setSecret(`${SECRETS}/KEY`, "theirs", { visibility: "selected" });
    expect(await stack.refresh()).toEqual({ it: ["value"] });
    sandbox.faults.add({ kind: "status", status: 200, path: SECRETS, body });
    await stack.up(program([]), { refresh: true });
    expect(sandbox.secretValue(`${SECRETS}/KEY`)).toBe("ours");
    expect(await stack.refresh()).toEqual({});
  });
});
