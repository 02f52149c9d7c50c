// The rules of sets that labels do not call on, through kinds whose entries are kept in memory.
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { z } from "zod";
import { CharterError } from "../../api/errors";
import { asList, byName, byRole, type Entry, type LiveEntry, setKind } from "../../provider/builders/set";
import { Context } from "../../provider/context";
import { field } from "../../provider/fields";
import type { Kind } from "../../provider/kind";
import type { Referent } from "../../provider/referent";
import { kinds } from "../../resources";
import { openSandbox, sessionOn } from "../support/sandbox";
import { type Program, type Props, Stack } from "../support/stack";

let accounts: { id: number; name: string }[];
let server: LiveEntry<any>[];
let writes: string[];
let hidden: string | undefined;
let refused: string | undefined;

const people: Referent = {
  noun: "user",
  namesake: "refused",
  find: async (ref) => accounts.find(({ id, name }) => id === ref || name === String(ref).toLowerCase()),
};
const names = z.array(z.union([z.string(), z.int()]));
const list = () => field(names.optional(), "People.", { refersTo: people, unordered: true, caseless: true });
const idOf = (name: string) => accounts.find((each) => each.name === name)!.id;
const live = (input: string, name: string, more = {}) => ({ input, name, id: idOf(name), value: undefined, ...more });
const held = () => server.map(({ input, name }) => `${input} ${name}`).sort();

const common = { description: "A set.", scope: "org", access: () => ({ permissions: [] }) } as const;
const inMemory = {
  list: async () => ({ entries: server.map((entry) => ({ ...entry })), hidden }),
  async add({ input, name, value }: Entry<any>, context: Context) {
    const account = await context.refs(people).get(name);
    if (account.name === refused) throw new CharterError("refused");
    context.wrote = true;
    writes.push(`put ${account.name}`);
    server = [...server.filter(({ id }) => id !== account.id), { input, value, ...account }];
    return undefined;
  },
  async remove({ id, name }: LiveEntry<any>, context: Context) {
    context.wrote = true;
    writes.push(`remove ${name}`);
    server = server.filter((entry) => entry.id !== id);
  },
};

const crew = setKind({
  ...common,
  name: "Crew",
  inputs: { members: list() },
  entries: { members: asList },
  ...inMemory,
});
const members = setKind({
  ...common,
  name: "Members",
  inputs: { owners: list(), members: list() },
  entries: { owners: asList, members: asList },
  protects: ({ input }, { others }) =>
    input === "owners" && !others.some((other) => other.input === "owners") && "it is the last owner",
  cascadesTo: () => [crew],
  ...inMemory,
});
const access = setKind({
  ...common,
  name: "Access",
  inputs: { users: field(z.record(z.string(), names), "By role.", { refersTo: people }) },
  entries: { users: byRole },
  ...inMemory,
});
const properties = setKind({
  ...common,
  name: "Properties",
  inputs: { values: field(z.record(z.string(), z.string()), "By name.") },
  entries: { values: byName<string>() },
  list: inMemory.list,
  replacesAll: true,
  async write({ all }, context) {
    context.wrote = true;
    writes.push("batch");
    server = all.flatMap((entry) => (entry.name === refused ? [] : { ...entry, name: String(entry.name) }));
  },
});
const added: Kind[] = [crew, members, access, properties];
beforeAll(() => void kinds.push(...added));
afterAll(() => void kinds.splice(-added.length));

const program = (inputs: Props, kind = "Members"): Program => ({ it: [kind, inputs] });
let stack: Stack;

beforeEach(async () => {
  accounts = ["ana", "bo", "cy", "di"].map((name, index) => ({ name, id: index + 1 }));
  server = [];
  writes = [];
  hidden = refused = undefined;
  stack = new Stack(await openSandbox());
});

async function deploy(inputs: Props, kind?: string) {
  await stack.up(program(inputs, kind));
  writes = [];
}

describe("entries that are references", () => {
  test("move between inputs without a removal, and additions go first", async () => {
    await deploy({ owners: ["ana"], members: ["bo", "cy"] });
    await stack.up(program({ owners: ["ana", "BO"], members: [4] }));
    expect(writes).toEqual(["put di", "put bo", "remove cy"]);
    expect(held()).toEqual(["members di", "owners ana", "owners bo"]);
    expect(await stack.refresh()).toEqual({});
  });

  test("change their role in place", async () => {
    await deploy({ users: { read: ["ana", "bo"] } }, "Access");
    server[0]!.value = "admin";
    expect(Object.keys(await stack.refresh())).toEqual(["it"]);
    expect(stack.outputs("it").users).toEqual({ admin: ["ana"], read: ["bo"] });
    await stack.up(program({ users: { read: ["ana"], write: ["bo"] } }, "Access"));
    expect(writes).toEqual(["put ana", "put bo"]);
    expect(server.map(({ value }) => value)).toEqual(["read", "write"]);
  });

  test("are followed through a rename, and whoever takes the name is left alone", async () => {
    await deploy({ members: ["ana", "bo"] });
    accounts[1]!.name = server[1]!.name = "bob";
    accounts.push({ id: 9, name: "bo" });
    server.push(live("members", "bo"));
    expect(await stack.refresh()).toEqual({});
    await stack.up(program({ members: ["ana"] }));
    expect(writes).toEqual(["remove bob"]);
  });

  test("may be given by a new name without a write", async () => {
    await deploy({ members: ["bo"] });
    accounts[1]!.name = server[0]!.name = "bob";
    await stack.up(program({ members: ["bob"] }));
    expect(writes).toEqual([]);
  });

  test.each([
    [{ owners: ["ana"], members: ["Ana"] }, "have the same name"],
    [{ owners: ["ana"], members: [1] }, "listed twice"],
    [{ members: ["ana", "nobody"] }, 'unknown user "nobody"'],
  ])("%j fails before any write", async (inputs, message) => {
    await expect(stack.up(program(inputs))).rejects.toThrow(message);
    expect(writes).toEqual([]);
  });
});

describe("what is never removed", () => {
  test("a protected entry stays with a warning, and cannot be demoted", async () => {
    await deploy({ owners: ["ana", "bo"] });
    await expect(stack.up(program({ owners: [], members: ["ana", "bo"] }))).rejects.toThrow("the last owner");
    await stack.up(program({ owners: [], exclusive: true }));
    expect(held()).toEqual(["owners bo"]);
    expect(stack.announced.join()).toContain('"bo" is not removed, as it is the last owner');
    expect(await stack.refresh()).toEqual({});
  });

  test("exclusive spares inherited entries, and those of an input that is left out", async () => {
    server = [
      live("owners", "ana"),
      live("owners", "di"),
      live("members", "bo", { inherited: true }),
      live("members", "cy"),
    ];
    await stack.up(program({ members: [], exclusive: true }));
    expect(writes).toEqual(["remove cy"]);
  });

  test.each([{}, { target: ["it"] }])(
    "removing an entry that another resource lists fails, with %j",
    async (options) => {
      await deploy({ members: ["ana", "bo"] });
      const both: Program = { ...program({ members: [] }), crew: ["Crew", { members: ["Bo"] }, { dependsOn: ["it"] }] };
      await expect(stack.up(both, options)).rejects.toThrow(
        '"bo" would be removed, but a Crew resource still lists it',
      );
      expect(writes).toEqual([]);
    },
  );

  test("a removal is refused while what another resource lists is not known", async () => {
    await deploy({ members: ["ana"] });
    const other: Program = { crew: ["Crew", { members: ["ana"] }, { masked: ["members"] }] };
    await expect(stack.up({ ...program({ members: [] }), ...other }, { target: ["it"] })).rejects.toThrow(
      "not known yet",
    );
    expect(writes).toEqual([]);
  });

  test("maxRemovals can be lower than the default", async () => {
    await deploy({ members: ["ana"] });
    await expect(stack.up(program({ members: [], maxRemovals: 0 }))).rejects.toThrow("maxRemovals is 0");
    expect(writes).toEqual([]);
  });
});

test("a failed update remembers what it added, and nothing else", async () => {
  await deploy({ members: ["ana"] });
  server.push(live("members", "di"));
  refused = "cy";
  await expect(stack.up(program({ members: ["bo", "cy", "di"] }))).rejects.toThrow("refused");
  expect(held()).toEqual(["members ana", "members bo", "members di"]);
  await stack.up(program({ members: ["ana"] }), { refresh: true });
  expect(held()).toEqual(["members ana", "members di"]);
  expect(stack.outputs("it").__charter.memo).toBeUndefined();
});

test("a pending invitation is no drift, and a lapsed one is cleared and sent again", async () => {
  await deploy({ members: ["ana"] });
  server[0]!.invitation = "pending";
  expect(await stack.refresh()).toEqual({});
  server[0]!.invitation = "lapsed";
  expect(await stack.refresh()).toEqual({ it: ["members"] });
  await stack.up(program({ members: ["ana"], maxRemovals: 0 }));
  expect(writes).toEqual(["remove ana", "put ana"]);
});

test("an entry that may be hidden is neither missing nor taken for removed", async () => {
  await deploy({ members: ["ana", "bo"] });
  [server, hidden] = [server.slice(0, 1), "Only public members are shown."];
  expect(await stack.refresh()).toEqual({});
  await expect(stack.up(program({ members: ["ana"] }))).rejects.toThrow("as it cannot be seen. Only public");
  await stack.up(program({ members: ["ana", "bo", "cy"] }));
  expect(writes).toEqual(["put cy"]);
});

test("what a set lists of the server is adopted without a write", async () => {
  const [lapsed, inherited] = [{ invitation: "lapsed" }, { inherited: true }];
  server = [
    live("owners", "ana"),
    live("members", "bo"),
    live("members", "cy", lapsed),
    live("members", "di", inherited),
  ];
  const [found] = await (members as Kind).list!(new Context(sessionOn(stack.sandbox), { org: "acme" }), {}, true);
  expect(found!.values).toEqual({ owners: ["ana"], members: ["bo"] });
  await stack.up(program({ ...found!.values, exclusive: true }));
  expect(writes).toEqual([]);
});

describe("a set that is written in one batch", () => {
  test("takes one write, which keeps unmanaged entries", async () => {
    server = [{ input: "values", name: "theirs", value: "x" }];
    await deploy({ values: { a: "1", b: "2" } }, "Properties");
    await stack.up(program({ values: { a: "3", c: "4" } }, "Properties"));
    expect(writes).toEqual(["batch"]);
    expect(Object.fromEntries(server.map(({ name, value }) => [name, value]))).toEqual({ theirs: "x", a: "3", c: "4" });
  });

  test("fails where the server drops an entry", async () => {
    refused = "b";
    await expect(deploy({ values: { a: "1", b: "2" } }, "Properties")).rejects.toThrow('values: "b" has another value');
  });

  test("is not replaced while a part of it may be hidden", async () => {
    hidden = "Some are hidden.";
    await expect(deploy({ values: { a: "1" } }, "Properties")).rejects.toThrow("cannot be seen");
    expect(writes).toEqual([]);
  });
});
