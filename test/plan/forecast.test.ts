import { describe, expect, test } from "vitest";
import { statusOf } from "../../gitops/report";
import { Context } from "../../provider/context";
import { DEFER_VARIABLE } from "../../provider/deferral";
import { Lifecycle } from "../../provider/lifecycle";
import { forecast, type ForecastStep } from "../../provider/lifecycle/forecast";
import { ReadOnlySession, WithheldWrite } from "../../provider/read-only";
import { kindNamed } from "../../resources";
import type { Sandbox } from "../../sandbox";
import { allCases } from "../support/cases";
import { deployed, SECRETS, VARIABLES } from "../drift/support";
import { inputsFor } from "../support/lifecycle";
import { openSandbox, outside, sessionOn } from "../support/sandbox";
import { type Declaration, type Program, type Props, Stack } from "../support/stack";
import { type Previewed, reportOn } from "./support";

const variable = (name: string, more = {}, dependsOn?: string[]): Declaration => [
  "OrgVariable",
  { name, value: "1", ...more },
  { dependsOn },
];
const inRepository = (repository: unknown, more = {}): Declaration => [
  "RepoVariable",
  { repository, name: "A", value: "1", ...more },
];
const grant = (dependsOn?: string[]): Declaration => [
  "OrgVariableGrant",
  { repository: "web", name: "A" },
  { dependsOn },
];

/** What is foreseen for each resource that changes, and the reasons for every doubt. It must send no write. */
async function foreseen(stack: Stack, program: Program) {
  const steps = Object.entries(await stack.preview(program)).map(([name, op]): ForecastStep => {
    const stored = stack.resources.get(name);
    const [kind = stored!.kind, news, { dependsOn, deleteBeforeReplace = false } = {}] = program[name] ?? [];
    const deletesFirst = op === "replace" && deleteBeforeReplace;
    return {
      op,
      key: name,
      name,
      kind: kindNamed(kind),
      news: news as Props,
      olds: stored?.outputs,
      dependsOn,
      deletesFirst,
    };
  });
  stack.sandbox.clearLog();
  const results = await forecast(sessionOn(stack.sandbox), steps);
  expect(stack.sandbox.writes()).toEqual([]);
  const prospects = results.map(({ write, removal }) => [write, removal].filter((each) => each !== undefined));
  const words = prospects.map((each) =>
    each.map(({ decision, doubt }) => doubt?.is ?? decision?.is ?? "nothing").join(),
  );
  return {
    words: Object.fromEntries(steps.flatMap(({ name }, index) => (words[index] ? [[name, words[index]]] : []))),
    reasons: prospects.flatMap((each) => each.flatMap(({ doubt }) => doubt?.reason ?? [])).join("\n"),
  };
}

interface Scene {
  before?: Program;
  /** Done outside, and followed by a refresh. */
  meanwhile?: (sandbox: Sandbox) => Promise<unknown>;
  after: Program | ((sandbox: Sandbox) => Program);
  expected: Record<string, string>;
  says?: RegExp;
}

const makeOutside = (name: string) => (sandbox: Sandbox) =>
  outside(sandbox, "POST", VARIABLES, { name, value: "0", visibility: "all" });
const archive = (sandbox: Sandbox) => outside(sandbox, "PATCH", "/repos/acme/web", { archived: true });
const secretIn = (repository: string): Declaration => ["RepoSecret", { repository, name: "S", value: "hush" }];

const SCENES: Record<string, Scene> = {
  "a swap of two names": {
    before: { a: variable("A"), b: variable("B") },
    after: { a: variable("B"), b: variable("A") },
    expected: { a: "conflict", b: "conflict" },
    says: /go through a third/,
  },
  "a rename onto an unmanaged name": {
    before: { a: variable("A") },
    meanwhile: makeOutside("B"),
    after: { a: variable("B") },
    expected: { a: "conflict" },
  },
  "a rename onto a dropped name": {
    before: { a: variable("A"), b: variable("B") },
    after: { a: variable("B") },
    expected: { a: "conflict", b: "keep" },
    says: /"b" has it, and deletes come last/,
  },
  "a create under a name that its dependency gives up": {
    before: { a: variable("A") },
    after: { a: variable("B"), b: variable("A", {}, ["a"]) },
    expected: { a: "change", b: "pending" },
  },
  "a conflict behind a dependency that frees nothing": {
    meanwhile: makeOutside("B"),
    after: { a: variable("A"), b: variable("B", {}, ["a"]) },
    expected: { a: "create", b: "conflict" },
  },
  "one object by repository name and by id": {
    before: { a: inRepository("web") },
    after: (sandbox) => ({ a: inRepository("web"), b: inRepository(sandbox.repository("web").id, { adopt: true }) }),
    expected: { b: "failure" },
    says: /manages the same object/,
  },
  "an unknown repository, grantee, team, environment and branch": {
    after: {
      repository: inRepository("wbe"),
      grantee: variable("A", { visibility: "selected", repositories: ["web", "dcos"] }),
      team: ["ExternalGroupLink", { team: "nobody", group: 41 }],
      environment: ["EnvironmentVariable", { repository: "web", environment: "nowhere", name: "A", value: "1" }],
      branch: ["RepoFile", { repository: "web", path: "a", content: "a", branch: "nothing" }],
    },
    expected: { repository: "failure", grantee: "failure", team: "failure", environment: "failure", branch: "failure" },
    says: /"wbe"[^]*"dcos"[^]*unknown team[^]*no environment "nowhere"[^]*branch/,
  },
  "a grant of what its dependency creates": {
    after: { a: variable("A", { visibility: "selected" }), grant: grant(["a"]) },
    expected: { a: "create", grant: "pending" },
  },
  "a renamed resource that respells its repository": {
    before: { old: inRepository("web") },
    after: { renamed: inRepository("acme/WEB", { adopt: true }) },
    expected: { renamed: "adopt", old: "keep" },
  },
  "a replacement that deletes first, whose old object a dependant adopts": {
    before: { a: ["OrgSecret", { name: "OLD", value: "hush" }] },
    after: {
      a: ["OrgSecret", { name: "NEW", value: "hush" }, { deleteBeforeReplace: true }],
      b: ["OrgSecret", { name: "OLD", adopt: true }, { dependsOn: ["a"] }],
    },
    expected: { a: "create,keep", b: "adopt" },
  },
  "a secret without a value that was widened by hand, beside a variable that was edited": {
    before: { a: variable("A"), s: ["OrgSecret", { name: "S", value: "hush", ignoreValueDrift: true }] },
    async meanwhile(sandbox) {
      await sandbox.setSecret(`${SECRETS}/S`, "theirs", { visibility: "all" });
      await outside(sandbox, "PATCH", `${VARIABLES}/A`, { value: "2" });
    },
    after: { a: variable("A"), s: ["OrgSecret", { name: "S", value: "hush", ignoreValueDrift: true }] },
    expected: { a: "change", s: "stuck" },
  },
  "the resources of a deleted repository": {
    before: { a: inRepository("web"), s: secretIn("web"), other: secretIn("api") },
    meanwhile: (sandbox) => outside(sandbox, "DELETE", "/repos/acme/web"),
    after: {},
    expected: { a: "release", s: "release", other: "delete" },
  },
  "a delete in an archived repository": {
    before: { s: secretIn("web") },
    meanwhile: archive,
    after: {},
    expected: { s: "release" },
  },
  "an edit in an archived repository": {
    before: { a: inRepository("web") },
    meanwhile: archive,
    after: { a: inRepository("web", { value: "2" }) },
    expected: { a: "failure" },
    says: /archived/,
  },
  "a repository that was made anew": {
    before: { s: secretIn("web") },
    async meanwhile(sandbox) {
      await outside(sandbox, "DELETE", "/repos/acme/web");
      sandbox.addRepository("web");
    },
    after: { s: secretIn("web") },
    expected: { s: "create" },
  },
};

test.each(Object.entries(SCENES))(
  "a forecast and the up agree on %s",
  async (_, { before = {}, meanwhile, after, expected, says }) => {
    const { sandbox, stack } = await deployed(before);
    await meanwhile?.(sandbox);
    await stack.refresh();
    const program = typeof after === "function" ? after(sandbox) : after;
    const { words, reasons } = await foreseen(stack, program);
    expect(words).toEqual(expected);
    if (says) expect(reasons).toMatch(says);

    const failing = Object.values(words).filter((word) => /conflict|failure/.test(word));
    const failed = await stack.up(program).then(
      () => [],
      (error: AggregateError) => error.errors,
    );
    expect(failed).toHaveLength(failing.length);
    if (failing.length > 0) return;
    const deletes = sandbox.writes().filter(({ method, status }) => method === "DELETE" && status < 300);
    expect(deletes).toHaveLength(Object.values(words).filter((word) => word.includes("delete")).length);
  },
);

test.each<[string, Program, Program, string]>([
  ["a name that a rename gives up", { a: variable("A") }, { a: variable("B"), b: variable("A") }, "conflict"],
  [
    "the same, in an adoption",
    { a: variable("A") },
    { a: variable("B"), b: variable("A", { adopt: true }) },
    "conflict",
  ],
  ["a grant of what the run creates", {}, { a: variable("A", { visibility: "selected" }), b: grant() }, "failure"],
])(
  "where the engine's order decides, a forecast fails and says how to order it: %s",
  async (_, before, after, word) => {
    const { words, reasons } = await foreseen((await deployed(before)).stack, after);
    expect([words.b, reasons]).toEqual([word, expect.stringContaining("`dependsOn`")]);
  },
);

describe("a forecast cannot write", () => {
  test.each(["POST", "PUT", "PATCH", "DELETE"] as const)("its session withholds a %s", async (method) => {
    const sandbox = await openSandbox();
    const context = new Context(new ReadOnlySession(sessionOn(sandbox)), { org: "acme" }).sibling();
    await expect(context.api.request(method, `${VARIABLES}/A`, {})).rejects.toThrow(WithheldWrite);
    expect(sandbox.requests).toEqual([]);
  });

  const cases = allCases.map((each) => [[each.kind, each.title].filter(Boolean).join(" "), each] as const);
  test.each(cases)("%s: it passes the create, the update and the delete", async (_, each) => {
    const stack = new Stack(await openSandbox());
    const inputs = await inputsFor(each, stack.sandbox);
    const program: Program = { it: [each.kind, inputs] };
    const passes = (words: RegExp) => ({ words: { it: expect.stringMatching(words) }, reasons: "" });
    expect(await foreseen(stack, program)).toEqual(passes(/^(create|adopt)$/));
    await stack.up(program);
    if (each.update) {
      const edited: Program = { it: [each.kind, { ...inputs, ...each.update.inputs }] };
      expect(await foreseen(stack, edited)).toEqual(passes(/^(change|create,\w+)$/));
    }
    expect(await foreseen(stack, {})).toEqual(passes(/^(delete|keep)$/));
  });
});

describe("in a report", () => {
  const value = { name: "A", value: "1" };

  test("a step that would fail exits with 2, unless another provider may create what it lacks", async () => {
    const session = sessionOn(await openSandbox());
    const a = { kind: "RepoVariable", after: { repository: "new", ...value } };
    const alone = await reportOn(session, { a });
    expect([statusOf(alone), alone.findings.map(({ rule }) => rule.id)]).toEqual(["findings", ["would-fail"]]);
    expect(statusOf(await reportOn(session, { a, repository: { kind: "github:index:Repository", after: {} } }))).toBe(
      "clean",
    );
  });

  test("an update or a delete that cannot be read is not checked, and only a note without a refresh", async () => {
    const { sandbox } = await deployed({ a: variable("A"), b: variable("B") });
    const CHARTER_TOKEN = sandbox.addToken({ token: "narrow", sort: "fine-grained", permissions: {} });
    const resources: Record<string, Previewed> = {
      a: { kind: "OrgVariable", before: value, after: { ...value, value: "2" } },
      b: { kind: "OrgVariable", before: { ...value, name: "B" } },
    };
    const plan = (refreshed: boolean) =>
      reportOn(sessionOn(sandbox, { env: { CHARTER_TOKEN } }), resources, undefined, refreshed);
    expect((await plan(true)).notChecked).toHaveLength(2);
    const report = await plan(false);
    expect([statusOf(report), report.findings.map(({ rule }) => rule.id)]).toEqual(["clean", ["delete", "update"]]);
    expect(report.notes.join()).toContain("could not be looked up");
  });
});

test("a provider that defers its failures takes no step", async () => {
  const { sandbox, stack } = await deployed({ a: variable("A") });
  const env = { [DEFER_VARIABLE]: "true" };
  const checked = await new Lifecycle(sessionOn(sandbox, { env })).check(
    kindNamed("OrgVariable"),
    {},
    { name: "hush!", value: "1" },
  );
  expect(checked).toEqual({ inputs: { __failures: [expect.stringMatching(/^name: /)] }, failures: [] });
  for (const program of [{ a: variable("hush!") }, { a: variable("A"), b: variable("B") }, {}] as Program[]) {
    await expect(stack.up(program, { env })).rejects.toThrow(`${DEFER_VARIABLE} is only for`);
  }
  expect(sandbox.writes()).toEqual([]);
});
