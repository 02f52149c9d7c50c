import { beforeEach, describe, expect, test } from "vitest";
import { select } from "../../../gitops/export/select";
import { FORMATS, type Report } from "../../../gitops/report";
import { takeInventory } from "../../../provider/inventory";
import { deployed, gist, inEveryFormat, scan } from "../../drift/support";
import { reportOn } from "../../plan/support";
import { openSandbox, sessionOn } from "../../support/sandbox";
import type { Program, Props, ResourceOptions } from "../../support/stack";
import { nested, resetServer, server, useNestedKind } from "./kind";

useNestedKind();
beforeEach(() => resetServer());

const COUNT = "rules.pullRequest.requiredApprovingReviewCount";
const DECLARED = {
  name: "main",
  rules: { pullRequest: { requiredApprovingReviewCount: 1, checks: [{ context: "ci" }, { context: "ci", app: 7 }] } },
  bypassActors: [{ team: "Payments" }, { orgAdmins: true, mode: "pull_request" }],
  teams: { write: ["payments", "ops"], "Release Keeper": ["ops"], read: [] },
  labels: [{ name: "bug", color: "#f00" }, { name: "good first issue" }],
  steps: [{ run: "build" }, { run: "test" }],
};
const program = (more: Props = {}, options?: ResourceOptions): Program => ({
  it: ["Nested", { ...DECLARED, ...more }, options],
});
const live = () => server.document!;
const changesOf = (report: Report) => JSON.parse(FORMATS.json(report)).findings.flatMap((each: Props) => each.changes);
const pathsOf = (report: Report) =>
  changesOf(report).flatMap(({ field, paths }: Props) => paths?.map(({ path }: Props) => path) ?? field);

test("order, case, filled-in values and what the schema does not know are no drift", async () => {
  const { stack } = await deployed(program());
  resetServer({
    name: "main",
    rules: {
      deletion: false,
      newRule: { level: 3 },
      pullRequest: {
        requiredApprovingReviewCount: 1,
        dismissStaleReviews: true,
        newParameter: 1,
        checks: [
          { context: "ci", app: 7, id: 1 },
          { context: "ci", app: 9 },
        ],
      },
    },
    bypassActors: [{ newActor: 4, mode: "always" }, { orgAdmins: true, mode: "pull_request" }, { team: "payments" }],
    teams: { "release keeper": ["OPS"], write: ["Ops", "payments"] },
    labels: [
      { name: "Good First Issue", color: "00f" },
      { name: "BUG", color: "f00", description: "Broken" },
    ],
    steps: [{ run: "build", shell: "bash" }, { run: "test" }],
  });
  expect(await stack.refresh()).toEqual({});
  expect(await stack.up(program())).toEqual({ it: "same" });
});

test.each<[string, (document: Props) => unknown, string[]]>([
  ["a parameter", (it) => (it.rules.pullRequest.requiredApprovingReviewCount = 0), [COUNT]],
  [
    "a parameter with a default",
    (it) => (it.rules.pullRequest.mergeMethod = "squash"),
    ["rules.pullRequest.mergeMethod"],
  ],
  ["a rule that is not declared", (it) => (it.rules.deletion = true), ["rules.deletion"]],
  ["a rule that is gone", (it) => delete it.rules.pullRequest, ["rules.pullRequest"]],
  [
    "a second match of a partial entry",
    (it) => it.rules.pullRequest.checks.push({ context: "ci", app: 8 }),
    ["rules.pullRequest.checks"],
  ],
  ["the mode of an actor", (it) => (it.bypassActors[0].mode = "pull_request"), ["bypassActors"]],
  [
    "a team that changes role",
    (it) => (it.teams = { ...it.teams, "Release Keeper": [], admin: ["ops"] }),
    ['teams["Release Keeper"]', "teams.admin"],
  ],
  ["a keyed entry", (it) => (it.labels.reverse()[1].color = "0f0"), ["labels.bug.color"]],
  ["a keyed entry that is gone", (it) => it.labels.pop(), ['labels["good first issue"]']],
  ["the order of an ordered list", (it) => it.steps.reverse(), ["steps[0].run", "steps[1].run"]],
])("%s drifts under its path, and is repaired", async (_, edit, paths) => {
  const { stack } = await deployed(program());
  edit(live());
  expect(pathsOf(await scan(stack))).toEqual(paths);
  expect(await stack.refresh()).toEqual({ it: [/^\w+/.exec(paths[0]!)![0]] });
  expect(pathsOf(await scan(stack))).toEqual(paths);
  expect(await stack.up(program())).toEqual({ it: "update" });
  expect(await stack.refresh()).toEqual({});
});

test("a write keeps what is unknown or not managed, and turns off what a closed object leaves out", async () => {
  const { stack } = await deployed(program());
  Object.assign(live().rules, { deletion: true, newRule: { level: 3 } });
  Object.assign(live().rules.pullRequest, { dismissStaleReviews: true, newParameter: 1 });
  live().bypassActors.push({ newActor: 4, mode: "always" });
  live().labels.reverse()[1].description = "Broken";
  await stack.up(program({ rules: { pullRequest: { requiredApprovingReviewCount: 2 } } }));
  expect(live().rules).toEqual({
    newRule: { level: 3 },
    pullRequest: {
      ...DECLARED.rules.pullRequest,
      requiredApprovingReviewCount: 2,
      mergeMethod: "merge",
      dismissStaleReviews: true,
      newParameter: 1,
    },
  });
  expect(live().bypassActors).toContainEqual({ newActor: 4, mode: "always" });
  expect(live().labels[0]).toEqual({ name: "bug", color: "#f00", description: "Broken" });
});

test("every format names the path, and JSON keeps the field with its whole values", async () => {
  const { stack } = await deployed(program());
  live().rules.pullRequest.requiredApprovingReviewCount = 0;
  live().teams.write = ["OPS", "web"];
  const report = await scan(stack);
  for (const render of Object.values(FORMATS)) expect(render(report)).toContain(COUNT);
  expect(FORMATS.text(report)).toContain(`${COUNT}: 1 → 0`);
  expect(changesOf(report)).toMatchObject([
    { field: "rules", before: DECLARED.rules, paths: [{ path: COUNT, before: 1, after: 0 }] },
    { field: "teams", paths: [{ path: "teams.write", added: ["web"], removed: ["payments"] }] },
  ]);
});

test("a plan names the paths of an update, and those of an adoption that it manages", async () => {
  const session = sessionOn(await openSandbox());
  const before = { name: "main", rules: { pullRequest: { requiredApprovingReviewCount: 1 } } };
  const after = { name: "main", rules: { pullRequest: { requiredApprovingReviewCount: 2 } } };
  for (const sides of [{ before, after }, { after: { ...after, adopt: true } }]) {
    resetServer({
      name: "main",
      rules: { newRule: 1, pullRequest: { requiredApprovingReviewCount: 1, dismissStaleReviews: true } },
    });
    const report = await reportOn(session, { it: { kind: "Nested", ...sides } });
    expect(changesOf(report)).toMatchObject([{ field: "rules", paths: [{ path: COUNT, before: 1, after: 2 }] }]);
  }
});

test("a reply that contradicts the request names the path", async () => {
  const { stack } = await deployed({});
  server.onWrite = (document) => {
    document.rules.pullRequest.requiredApprovingReviewCount = 6;
    delete document.labels[0].color;
  };
  await expect(stack.up(program())).rejects.toThrow(
    `${COUNT}: the server accepted the request, but has 6; labels.bug.color: the server accepted the request, but has no value.`,
  );
});

test("a path that the credential cannot see is not checked, and export leaves its field out", async () => {
  const { sandbox, stack } = await deployed(program());
  delete live().rules.pullRequest.checks;
  server.unchecked = { "rules.pullRequest.checks": "it is hidden." };
  expect(await scan(stack)).toMatchObject({ findings: [], notChecked: [{ fields: ["rules.pullRequest.checks"] }] });
  expect(await scan(stack, { ignore: ["*#rules.pullRequest"] })).toMatchObject({ notChecked: [] });
  const { items } = await takeInventory(
    sessionOn(sandbox),
    { org: "acme", kinds: [nested], repositories: [] },
    { detailed: true },
  );
  expect(items[0]!.inputs).not.toHaveProperty("rules");
});

test("export declares what the schema knows, in a stable order, and no secret", async () => {
  const sandbox = await openSandbox();
  resetServer({
    name: "main",
    rules: { deletion: true, pullRequest: null, newRule: 1 },
    bypassActors: [{ newActor: 4, mode: "always" }],
    teams: { write: ["web", "api"] },
    delivery: { url: "https://example.test", token: "hush" },
  });
  const { items } = await takeInventory(sessionOn(sandbox), { org: "acme", kinds: [nested], repositories: [] });
  const [{ inputs, protect }] = select(items).adoptions as [Props];
  expect(protect).toBe(true);
  expect(inputs).toEqual({
    name: "main",
    rules: { deletion: true },
    bypassActors: [],
    teams: { write: ["api", "web"] },
    delivery: { url: "https://example.test" },
  });
});

describe("an ignored path", () => {
  const options = { ignoreChanges: [COUNT, "rules.deletion", "labels.BUG.color", "bypassActors[*].mode"] };
  const editOutside = () => {
    Object.assign(live().rules, { deletion: true }).pullRequest.requiredApprovingReviewCount = 5;
    live().labels.reverse()[1].color = "0f0";
    live().bypassActors.reverse()[1].mode = "pull_request";
  };

  test.each([true, false])("is no drift and survives a write (refreshed: %s)", async (refresh) => {
    const { stack } = await deployed(program({}, options));
    editOutside();
    expect(gist(await scan(stack))).toEqual([]);
    expect(await stack.up(program({}, options), { refresh })).toEqual({ it: "same" });
    const rules = { pullRequest: { requiredApprovingReviewCount: 2, dismissStaleReviews: true } };
    await stack.up(program({ rules }, options));
    expect(live()).toMatchObject({
      rules: { deletion: true, pullRequest: { requiredApprovingReviewCount: 5, dismissStaleReviews: true } },
      labels: [{ color: "0f0" }, {}],
      bypassActors: [{ team: "Payments", mode: "pull_request" }, {}],
    });
  });

  test("hides no drift beside it, nor the loss of its parent", async () => {
    const { stack } = await deployed(program({}, options));
    editOutside();
    live().rules.pullRequest.mergeMethod = "squash";
    expect(pathsOf(await scan(stack))).toEqual(["rules.pullRequest.mergeMethod"]);
    delete live().rules.pullRequest;
    await stack.up(program({}, options), { refresh: true });
    expect(live().rules).toMatchObject({ deletion: true, pullRequest: { requiredApprovingReviewCount: 1 } });
  });

  test("never carries a masked value over into plain inputs", async () => {
    const ignoreChanges = ["steps[0].run"];
    const { stack } = await deployed(program({ steps: [{ run: "hush" }] }, { ignoreChanges, masked: ["steps"] }));
    await stack.up(program({ steps: [{ run: "plain" }] }, { ignoreChanges }));
    expect(JSON.stringify(stack.export())).not.toContain("hush");
  });

  test("can be given to one scan", async () => {
    const { stack } = await deployed(program());
    editOutside();
    const ignore = ["Nested:MAIN#rules", "it#bypassActors", "Nested:other#labels"];
    expect(pathsOf(await scan(stack, { ignore }))).toEqual(["labels.bug.color"]);
    await expect(scan(stack, { ignore: ["Nested:*#rules.pulRequest"] })).rejects.toThrow("is not a path");
  });
});

describe("a nested secret", () => {
  const delivery = { url: "https://example.test/hush-in", token: "hush-token" };

  test("is not compared, and is in no report or record", async () => {
    const { stack } = await deployed(program({ delivery }));
    expect(await stack.refresh()).toEqual({});
    live().delivery.url = "https://example.test/out";
    const report = await scan(stack);
    expect(pathsOf(report)).toEqual(["delivery.url"]);
    expect(inEveryFormat(report)).not.toContain("hush");
    expect(await stack.refresh()).toEqual({ it: ["delivery"] });
    expect(JSON.stringify(stack.outputs("it").__charter)).not.toContain("hush");
    await stack.up(program({ delivery }));
    expect(live().delivery).toEqual(delivery);
  });

  test("is written when it is adopted or first declared, though the rest matches", async () => {
    const { stack } = await deployed(program());
    live().delivery = { ...delivery, token: "old" };
    await stack.up(program({ delivery }));
    expect(live().delivery).toEqual(delivery);
    live().delivery.token = "old";
    await deployed(program({ delivery, adopt: true }));
    expect(live().delivery).toEqual(delivery);
  });

  test("is masked in a failure, and its asterisks are never sent back", async () => {
    const { stack } = await deployed(program({ delivery }));
    await stack.up(program());
    expect(live().delivery).toEqual({ url: delivery.url });
    server.onWrite = ({ delivery }) => {
      throw new Error(`refused ${delivery.token}`);
    };
    await expect(stack.up(program({ delivery }))).rejects.toThrow("refused [secret]");
  });
});
