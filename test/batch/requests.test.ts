import { describe, expect, test } from "vitest";
import { TimeBudget } from "../../api/graphql/time-budget";
import { clone } from "../../gitops/clone";
import { Context } from "../../provider/context";
import { Lifecycle } from "../../provider/lifecycle";
import { kindNamed } from "../../resources";
import { gist, scan } from "../drift/support";
import { inventoryOf, repositoriesOf } from "../support/clone";
import { openSandbox, outside, sessionOn, takeWrites } from "../support/sandbox";
import { type Program, Stack } from "../support/stack";
import { batchesOf, idsIn, organization, quotaOf } from "./support";

test("a tenth of the benchmark's organization is planned, adopted, scanned and refreshed in few requests", async () => {
  const { sandbox, stack, program } = await organization(100);
  const within = async <T>(most: number, work: () => Promise<T>) => {
    sandbox.clearLog();
    const result = await work();
    expect(sandbox.requests.length, sandbox.requests.map(({ path }) => path).join(" ")).toBeLessThanOrEqual(most);
    expect(sandbox.writes()).toEqual([]);
    return result;
  };
  const steps = await within(60, () => stack.forecast(program));
  expect(steps.filter(({ write }) => write?.doubt)).toEqual([]);
  await within(50, () => stack.up(program));
  expect(await within(40, () => scan(stack))).toMatchObject({ checked: 341, findings: [], notChecked: [] });
  expect(quotaOf(sandbox, "rest")).toBeLessThan(100);
  expect(quotaOf(sandbox, "graphql")).toBeLessThan(100);
  const asked = batchesOf(sandbox).map(({ query }) => query);
  expect(asked.join()).not.toMatch(/labels|rulesets|collaborators/);
  expect(asked.filter((query) => query.includes("on Repository"))).toHaveLength(2);
  expect(await within(40, () => stack.refresh())).toEqual({});

  // The engine asks about eight resources at a time.
  const lifecycle = new Lifecycle(sessionOn(sandbox, { readsAhead: true }));
  const queue = stack.resources.values();
  const worker = async () => {
    for (const { kind, outputs } of queue)
      expect((await lifecycle.inspect(kindNamed(kind), outputs))?.drifted).toEqual([]);
  };
  await within(110, () => Promise.all(Array.from({ length: 8 }, worker)));

  // Only REST has a repository's invitations.
  const kinds = ["Repository", "RepoAccess", "BranchProtection", "RepoLabels", "RepoRuleset", "TeamMembers"];
  for (const { name } of await repositoriesOf(sandbox))
    await outside(sandbox, "DELETE", `/repos/acme/${name}/vulnerability-alerts`);
  await within(103 + 60, () => inventoryOf(sandbox, kinds.map(kindNamed)));
});

/** Each repository has a label and a setting, which share a batch. */
async function labelled(count: number, options = {}) {
  const sandbox = await openSandbox({ repositories: count, ...options });
  const names = Array.from({ length: count }, (_, n) => `repo-${String(n + 1).padStart(4, "0")}`);
  const program: Program = {};
  for (const name of names) {
    program[name] = ["Repository", { name, allowAutoMerge: false, adopt: true }];
    program[`${name} labels`] = ["RepoLabels", { repository: name, labels: { bug: { color: "d73a4a" } } }];
  }
  const stack = new Stack(sandbox);
  await stack.up(program);
  await outside(sandbox, "DELETE", "/repos/acme/repo-0002/labels/bug");
  sandbox.clearLog();
  const expectReport = async () => {
    const report = await scan(stack);
    expect([gist(report), report.notChecked]).toEqual([[expect.stringMatching(/repo-0002 labels labels$/)], []]);
  };
  const plainReads = () => sandbox.requests.filter(({ path }) => path.endsWith("/labels")).length;
  return { sandbox, stack, names, program, expectReport, plainReads };
}

test("a few repositories are read through REST", async () => {
  const { sandbox, expectReport, plainReads } = await labelled(10);
  await expectReport();
  expect([batchesOf(sandbox), plainReads()]).toEqual([[], 10]);
});

describe("a batch that fails", () => {
  test("is halved when it times out", async () => {
    const { sandbox, expectReport, plainReads } = await labelled(40, { graphqlMsPerRepository: 600, clockScale: 2000 });
    await expectReport();
    expect(batchesOf(sandbox).map(({ size }) => size)).toEqual([40, 20, 20, 10, 10, 10, 10]);
    expect(plainReads()).toBe(1);
  });

  test("is halved at once after a gateway's error", async () => {
    const { sandbox, expectReport } = await labelled(30);
    sandbox.faults.add({ kind: "html", path: "/graphql" });
    await expectReport();
    expect(batchesOf(sandbox).map(({ size }) => size)).toEqual([30, 15, 15]);
  });

  test.each(["RESOURCE_LIMITS_EXCEEDED", "FORBIDDEN", "INTERNAL"])(
    "with %s is not believed about what it lacks",
    async (type) => {
      const { sandbox, names, expectReport, plainReads } = await labelled(12);
      const ids = names.map((name) => sandbox.repository(name).id);
      const empty = { nodes: [], pageInfo: { hasNextPage: false } };
      const body = {
        data: { nodes: ids.map((databaseId) => ({ databaseId, labels: empty })) },
        errors: ids.map((_, n) => ({ type, message: "No.", path: ["nodes", n, "labels"] })),
      };
      sandbox.faults.add((request) => idsIn(request) && { kind: "status", status: 200, body });
      await expectReport();
      expect(plainReads()).toBe(12);
    },
  );

  test("for one field is asked again without it", async () => {
    const { sandbox, expectReport, plainReads } = await labelled(12);
    const body = { errors: [{ type: "INSUFFICIENT_SCOPES", message: "No." }] };
    sandbox.faults.add((request) =>
      /autoMerge/.test(JSON.stringify(request.body)) ? { kind: "status", status: 200, body } : undefined,
    );
    await expectReport();
    expect([batchesOf(sandbox).length, plainReads()]).toEqual([3, 1]);
  });
});

test("a list that is longer than a batch tells is read by itself", async () => {
  const { sandbox, stack, program, expectReport } = await labelled(12);
  for (let n = 0; n <= 100; n++) await outside(sandbox, "POST", "/repos/acme/repo-0001/labels", { name: `l${n}` });
  await stack.up({ ...program, "repo-0001 labels": ["RepoLabels", { repository: "repo-0001", labels: { l100: {} } }] });
  await expectReport();
  expect(batchesOf(sandbox)).toHaveLength(1);
});

describe("what was read ahead", () => {
  async function readingAhead() {
    const { sandbox, names } = await labelled(30);
    const session = sessionOn(sandbox, { readsAhead: true });
    const open = async (name: string) => {
      const context = new Context(session, { org: "acme" });
      return context.inRepository(await context.repositories.get(name));
    };
    const hasBug = async (context: Context) =>
      "bug" in ((await kindNamed("RepoLabels").list!(context, {}, true))[0]!.values.labels as object);
    for (const name of names.slice(0, 12)) await hasBug(await open(name));
    sandbox.clearLog();
    expect(await hasBug(await open("repo-0020"))).toBe(true);
    expect(sandbox.requests).toEqual([]);
    return { sandbox, open, hasBug };
  }

  test.each(["repo-0020", "repo-0021"])(
    "does not hide our own write to %s, even if its reply is lost",
    async (name) => {
      const { sandbox, open, hasBug } = await readingAhead();
      sandbox.faults.add({ kind: "status", status: 500, when: "after", method: "DELETE" });
      await expect((await open(name)).api.delete(`/repos/acme/${name}/labels/bug`)).rejects.toThrow();
      expect(await hasBug(await open(name))).toBe(false);
    },
  );

  test("is no basis for a write after a minute", async () => {
    const { sandbox, open, hasBug } = await readingAhead();
    await outside(sandbox, "DELETE", "/repos/acme/repo-0021/labels/bug");
    sandbox.clock.advance(60_000);
    const context = await open("repo-0021");
    context.prepareToWrite("listed");
    expect(await hasBug(context)).toBe(false);
  });
});

test("a large organization is cloned, and what the copy lacks does not look empty in a batch", async () => {
  const { sandbox } = await organization(25);
  const kinds = ["Repository", "RepoAccess", "BranchProtection", "RepoLabels", "RepoRuleset", "TeamMembers"];
  const repositories = await repositoriesOf(sandbox);
  const copyOf = async (some: typeof repositories) => {
    const scope = {
      orgs: [{ name: "acme", repositories: some, declared: [], kinds }],
      enterprises: [],
      management: {},
    };
    const { snapshot, unread } = await clone(sessionOn(sandbox), scope);
    expect([unread, takeWrites(sandbox)]).toEqual([[], []]);
    return openSandbox({ snapshot });
  };
  const listed = (await inventoryOf(sandbox, kinds.map(kindNamed))).listed;
  const copy = await copyOf(repositories);
  expect((await inventoryOf(copy, kinds.map(kindNamed))).listed).toEqual(listed);
  expect(batchesOf(copy)).not.toEqual([]);

  const { unreadable } = await inventoryOf(await copyOf(repositories.slice(1)), kinds.slice(1, 5).map(kindNamed));
  expect(unreadable).toEqual(kinds.slice(1, 5).map((kind) => `${kind} in ${repositories[0]!.name}`));
});

describe("GraphQL's 60 seconds a minute", () => {
  test("are kept by the client, which waits no longer than it must", async () => {
    let now = 0;
    const starts: number[] = [];
    const clock = { now: () => now, sleep: (ms: number) => Promise.resolve(void (now += ms)) };
    const budget = new TimeBudget({ clock, announce: () => {} }, 900_000);
    const send = () => (starts.push(now), Promise.resolve({ took: 4500 }));
    await Promise.all(Array.from({ length: 20 }, () => budget.run(send)));
    expect(starts).toEqual([...Array(13).fill(0), ...Array(7).fill(61_000)]);
  });

  test("are enforced by the sandbox", async () => {
    const secondaryLimits = { graphqlSecondsPerMinute: 0.002 };
    const sandbox = await openSandbox({ graphqlMsPerRepository: 1, secondaryLimits });
    const ask = async () => {
      const body = JSON.stringify({ query: '{ repository(owner: "acme", name: "web") { isArchived } }' });
      const headers = { authorization: `Bearer ${sandbox.token}` };
      return (await fetch(`${sandbox.url}/graphql`, { method: "POST", headers, body })).status;
    };
    expect([await ask(), await ask(), await ask()]).toEqual([200, 200, 403]);
    sandbox.clock.advance(60_000);
    expect(await ask()).toBe(200);
  });
});
