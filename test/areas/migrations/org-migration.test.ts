import { expect, test } from "vitest";
import { migrations } from "../../../sandbox/routes/migrations/migrations";
import { openSandbox } from "../../support/sandbox";
import { type Program, Stack } from "../../support/stack";

const program = (inputs: object = {}): Program => ({
  backup: ["OrgMigration", { repositories: ["web"], triggers: { month: 1 }, ...inputs }],
});
const NEXT_MONTH = { triggers: { month: 2 } };

async function setUp() {
  const sandbox = await openSandbox();
  const server = sandbox.state(migrations);
  server.exportMs = 120_000;
  return { sandbox, server, stack: new Stack(sandbox) };
}

test("only a change of triggers starts another export, with the options of that time", async () => {
  const { server, stack } = await setUp();
  await stack.up(program());
  await stack.up(program({ excludeReleases: true, wait: true }));
  expect(server.started).toHaveLength(1);
  await stack.up(program({ excludeReleases: true, ...NEXT_MONTH }));
  expect(server.started).toMatchObject([{ exclude_releases: false }, { exclude_releases: true }]);
  expect(stack.outputs("backup")).toMatchObject({ migrationId: server.started[1]!.id, guid: server.started[1]!.guid });
});

test("a refresh follows the state, and an export that the server forgot starts no other", async () => {
  const { sandbox, server, stack } = await setUp();
  await stack.up(program());
  expect(stack.outputs("backup").state).toBe("pending");
  sandbox.clock.advance(server.exportMs);
  expect(await stack.refresh()).toEqual({});
  expect(stack.outputs("backup").state).toBe("exported");
  server.started.length = 0;
  expect(await stack.up(program(), { refresh: true })).toEqual({ backup: "same" });
});

test("a start whose answer is lost is found, and not taken for an older export", async () => {
  const { sandbox, server, stack } = await setUp();
  sandbox.faults.add({ kind: "drop", when: "after", method: "POST" });
  await stack.up(program());
  expect(server.started).toMatchObject([{ id: stack.outputs("backup").migrationId }]);

  sandbox.faults.add({ kind: "drop", when: "before", method: "POST" });
  await expect(stack.up(program(NEXT_MONTH))).rejects.toThrow(/migrations/);
  await stack.up(program(NEXT_MONTH));
  expect(server.started).toHaveLength(2);
});

test.each([false, true])(
  "after a wait that ran out, the next up goes on with that export (refresh: %s)",
  async (refresh) => {
    const { server, stack } = await setUp();
    for (const month of [1, 2]) {
      const waiting = program({ wait: true, triggers: { month } });
      await expect(stack.up(waiting, { env: { CHARTER_MAX_WAIT: "5" } })).rejects.toThrow(/gave up waiting/);
      await stack.up(waiting, { refresh });
      expect(server.started).toHaveLength(month);
      expect(stack.outputs("backup").state).toBe("exported");
      expect(await stack.up(waiting)).toEqual({ backup: "same" });
    }
  },
);

test("an unfinished export does not stand in for that of new triggers", async () => {
  const { server, stack } = await setUp();
  await expect(stack.up(program({ wait: true }), { env: { CHARTER_MAX_WAIT: "5" } })).rejects.toThrow(/gave up/);
  await stack.up(program(NEXT_MONTH));
  expect(server.started).toHaveLength(2);
});

test("an export that fails is a failure, and the next up starts another", async () => {
  const { server, stack } = await setUp();
  server.failing = true;
  await expect(stack.up(program({ wait: true }))).rejects.toThrow(/migration \d+ failed/);
  server.failing = false;
  await stack.up(program({ wait: true }));
  expect(server.started).toMatchObject([{ state: "failed" }, { state: "exported" }]);
});

test("a refused start records nothing", async () => {
  const { server, stack } = await setUp();
  server.hasBlobStorage = false;
  await expect(stack.up(program())).rejects.toThrow(/blob storage/);
  expect(stack.resources.size).toBe(0);
});

test.each([{ repositories: [] }, { orgMetadataOnly: true }])("%j fails at preview", async (inputs) => {
  const { stack } = await setUp();
  await expect(stack.preview(program(inputs))).rejects.toThrow(/repositories.*orgMetadataOnly/);
});
