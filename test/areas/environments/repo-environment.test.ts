import { describe, expect, test } from "vitest";
import * as exporting from "../../../cli/commands/export";
import { clone } from "../../../gitops/clone";
import { UNKNOWN } from "../../../provider/compare";
import { kindNamed } from "../../../resources";
import type { SandboxOptions } from "../../../sandbox";
import { environments } from "../../../sandbox/kit";
import { reportOn } from "../../plan/support";
import { repositoriesOf } from "../../support/clone";
import { runCommand, temporaryFolder } from "../../support/command";
import { declaredIn, programOf } from "../../support/exported";
import { openSandbox, outside, served, sessionOn, takeWrites } from "../../support/sandbox";
import { type Declaration, type Program, type Props, Stack } from "../../support/stack";
import { rulesAt } from "./environments.cases";

const PATH = "/repos/acme/api/environments/production";
const PLACE = { repository: "api", name: "production" };
const OTHER_ANSWERS = ["environmentKeepsOmitted", "environmentsListBypass", "environmentDropsPatterns"];

const production = (inputs: Props = {}): Program => ({ it: ["RepoEnvironment", { ...PLACE, ...inputs }] });
const byTeams = (...teams: string[]) => ({ reviewers: { teams } });
const entry = (kind: string, name: string, dependsOn = ["it"]): Declaration => [
  kind,
  { repository: "api", environment: "Production", name, value: "a-value" },
  { dependsOn },
];
const CONTENTS = { key: entry("EnvironmentSecret", "KEY"), tier: entry("EnvironmentVariable", "TIER") };

/** Payments and Billing have access to `api`. Interns has none. */
async function fresh(options?: SandboxOptions) {
  const sandbox = await openSandbox(options);
  for (const team of ["payments", "billing"]) await outside(sandbox, "PUT", `/orgs/acme/teams/${team}/repos/acme/api`);
  const stack = new Stack(sandbox);
  const doubts = async (program: Program) =>
    (await stack.forecast(program)).flatMap(({ write, removal }) => write?.doubt ?? removal?.doubt ?? []);
  return { sandbox, stack, doubts, rules: () => rulesAt(sandbox, PATH) };
}

test.each([
  [{ reviewers: { teams: ["a", "b", "c", "d"], users: ["e", "f", "g"] } }, "reviewers: has 7 teams and users"],
  [{ reviewers: { team: ["payments"] } }, "reviewers.team: is not a known key"],
  [{ reviewers: {}, preventSelfReview: true }, "preventSelfReview: needs at least one reviewer"],
  [{ waitTimer: 43_201 }, "waitTimer: "],
  [{ branches: "main" }, "branches: must be"],
  [{ branches: "protected", tags: ["v*"] }, "tags: cannot be given"],
  [{ branches: [], tags: [] }, "branches: needs a pattern"],
  [{ name: ".." }, "name: "],
])("%j fails at preview", async (inputs, message) => {
  const sandbox = await openSandbox();
  await expect(new Stack(sandbox).preview(production(inputs))).rejects.toThrow(message);
  expect(sandbox.requests).toEqual([]);
});

test.each([
  [byTeams("nobody"), 'unknown team "nobody"'],
  [byTeams("interns"), 'would drop the team "interns"'],
  [{ reviewers: { users: ["robin"] } }, 'would drop the user "robin"'],
  [{ preventSelfReview: true }, "needs at least one reviewer"],
  [{ tags: [] }, "tags: needs a pattern"],
])("%j fails in the plan, and in `up` before any write", async (inputs, message) => {
  const { sandbox, stack, doubts } = await fresh({ users: ["robin"] });
  expect(await doubts(production(inputs))).toEqual([{ is: "failure", reason: expect.stringContaining(message) }]);
  await expect(stack.up(production(inputs))).rejects.toThrow(message);
  expect(sandbox.writes()).toEqual([]);
});

test("reviewers that are cleared on the server are drift, and come back with self-review", async () => {
  const { sandbox, stack, rules } = await fresh();
  const program = production({ ...byTeams("payments"), preventSelfReview: true });
  await stack.up(program);
  expect((await outside(sandbox, "PUT", PATH, { reviewers: [] })).protection_rules).toEqual([]);
  expect(await stack.refresh()).toEqual({ it: ["preventSelfReview", "reviewers"] });
  await stack.up(program);
  expect(await rules()).toMatchObject({ reviewers: ["payments"], preventSelfReview: true });
});

test("a user who is added beside the declared teams is drift, and so is the loss of the last pattern", async () => {
  const { sandbox, stack, rules } = await fresh({ switches: OTHER_ANSWERS });
  const program = production({ ...byTeams("payments"), branches: ["main"] });
  await stack.up(program);
  const [stored] = sandbox.state(environments)[sandbox.repository("api").id]!;
  const { id } = await served(sandbox, "/users/sandbox-admin");
  await outside(sandbox, "PUT", PATH, { reviewers: [...stored!.reviewers!, { type: "User", id }] });
  await outside(sandbox, "DELETE", `${PATH}/deployment-branch-policies/${stored!.patterns![0]!.id}`);
  expect(await stack.refresh()).toEqual({ it: ["branches", "reviewers"] });
  expect(stack.outputs("it").branches).toBe("all");
  await stack.up(program);
  expect(await rules()).toMatchObject({ reviewers: ["payments"], branches: ["main"] });
});

test("on Team, a private repository takes a bare environment, and the failure for reviewers tells what is left", async () => {
  const { sandbox, stack, rules } = await fresh({ plan: "team" });
  const staging: Program = { staging: ["RepoEnvironment", { repository: "api", name: "staging" }] };
  await stack.up(staging);
  for (const attempt of ["create", "update"]) {
    const up = stack.up({ ...staging, ...production(byTeams("payments")) }, { refresh: attempt === "update" });
    await expect(up).rejects.toThrow(/need the Enterprise plan\. The environment exists without any protection/);
  }
  expect(await rules()).toMatchObject({ reviewers: [] });
  await stack.up({ ...staging, ...production({ branches: ["main"] }) });
  expect(await rules()).toMatchObject({ branches: ["main"] });
  await stack.destroy();
  expect((await served(sandbox, "/repos/acme/api/environments")).environments).toEqual([]);
});

describe.each([[[]], [OTHER_ANSWERS]])("with the switches %j", (switches) => {
  const NONE = { reviewers: {}, waitTimer: 0, branches: "all" };
  const GATES = [
    { ...NONE, ...byTeams("payments") },
    { ...NONE, ...byTeams("billing"), branches: "protected" },
    { ...NONE, waitTimer: 10 },
    { ...NONE, branches: ["main"], tags: [] },
    { ...NONE, branches: [], tags: ["v*"] },
  ];

  test("no request between any two protections leaves the environment open", async () => {
    const { sandbox, stack, rules } = await fresh({ switches });
    await stack.up(production(GATES[0]));
    const open: unknown[] = [];
    let looks = 0;
    sandbox.onExchange(() => {
      const now = sandbox.state(environments)[sandbox.repository("api").id]![0]!;
      const policy = now.deployment_branch_policy;
      const isLimited = policy?.protected_branches || (policy && now.patterns?.length);
      if (!now.reviewers?.length && !now.wait_timer && !isLimited) open.push(structuredClone(now));
      looks++;
    });
    for (const gate of GATES.flatMap((from, index) => GATES.slice(index + 1).flatMap((to) => [from, to, from]))) {
      await stack.up(production(gate));
      expect(await rules()).toMatchObject({ tags: [], ...gate, reviewers: (gate.reviewers as Props).teams ?? [] });
    }
    expect(looks).toBeGreaterThan(40);
    expect(open).toEqual([]);
  });

  test("rules that the program does not declare survive a change", async () => {
    const { stack, rules } = await fresh({ switches });
    const rest = { preventSelfReview: true, canAdminsBypass: false, tags: ["v*"] };
    await stack.up(production({ ...byTeams("payments"), ...rest }));
    await stack.up(production({ waitTimer: 3, branches: ["main"] }));
    expect(await rules()).toEqual({ ...rest, reviewers: ["payments"], waitTimer: 3, branches: ["main"] });
    await stack.up(production({ canAdminsBypass: true, preventSelfReview: false }));
    expect(await rules()).toMatchObject({ reviewers: ["payments"], canAdminsBypass: true, preventSelfReview: false });
  });
});

test("protected branches do not give way to patterns while nothing else protects it", async () => {
  const { stack, rules } = await fresh();
  await stack.up(production({ branches: "protected" }));
  await expect(stack.preview(production({ branches: ["main"] }))).rejects.toThrow(
    'branches: cannot go from "protected"',
  );
  await stack.up(production({ branches: ["main"], ...byTeams("payments") }));
  expect(await rules()).toMatchObject({ branches: ["main"] });
});

test("where access cannot be checked, the old reviewer stays if the server drops the new one", async () => {
  const { sandbox, stack, rules } = await fresh();
  await stack.up(production(byTeams("payments")));
  sandbox.faults.add({ kind: "status", status: 403, path: /\/teams\/\w+\/repos\//, times: "always" });
  await expect(stack.up(production(byTeams("interns")))).rejects.toThrow('but dropped the team "interns"');
  expect(await rules()).toMatchObject({ reviewers: ["payments"] });
});

test("a reviewer who has lost access is not dropped by a change of the timer", async () => {
  const { sandbox, stack, rules } = await fresh();
  await stack.up(production(byTeams("payments")));
  await outside(sandbox, "DELETE", "/orgs/acme/teams/payments/repos/acme/api");
  await expect(stack.up(production({ waitTimer: 1 }))).rejects.toThrow('would drop the team "payments"');
  expect(await rules()).toMatchObject({ reviewers: ["payments"] });
});

test("a pattern whose answer is lost is added once", async () => {
  const { sandbox, stack, rules } = await fresh();
  sandbox.faults.add({ kind: "status", status: 502, when: "after", method: "POST" });
  await stack.up(production({ branches: ["main", "next"] }));
  expect(await rules()).toMatchObject({ branches: ["main", "next"] });
});

test("a reviewer or a pattern that is known only after apply fails neither the preview nor the plan", async () => {
  const { doubts } = await fresh();
  const found = await doubts(production({ ...byTeams(UNKNOWN), preventSelfReview: true, branches: [UNKNOWN] }));
  expect(found.map(({ is }) => is)).toEqual(["pending"]);
});

test("it is never replaced, and another case of its name writes nothing", async () => {
  const { sandbox, stack } = await fresh();
  await stack.up(production());
  sandbox.clearLog();
  for (const change of [{ name: "live" }, { repository: "web" }]) {
    await expect(stack.preview(production(change))).rejects.toThrow("would replace it");
  }
  await stack.up(production({ name: "PRODUCTION" }));
  expect(takeWrites(sandbox)).toEqual([]);
});

describe("its secrets and variables", () => {
  test("are created and deleted in the same run as it is, and the plan knows", async () => {
    const { sandbox, stack, doubts, rules } = await fresh();
    const program = { ...production(), ...CONTENTS };
    expect((await doubts(program)).map(({ is }) => is)).toEqual(["pending", "pending"]);
    expect(await doubts({ ...production(), key: entry("EnvironmentSecret", "KEY", []) })).toEqual([
      { is: "failure", reason: expect.stringContaining("dependsOn") },
    ]);
    await stack.up(program);
    expect(sandbox.secretValue(`${PATH}/secrets/KEY`)).toBe("a-value");
    expect(await doubts({})).toEqual([]);
    await stack.up({});
    expect(await rules()).toBeUndefined();
  });

  test("keep it from being deleted, and are named", async () => {
    const { sandbox, stack, doubts } = await fresh();
    await stack.up({ ...production(), ...CONTENTS });
    await sandbox.setSecret(`${PATH}/secrets/THEIRS`, "by-hand");
    expect(await doubts({})).toEqual([{ is: "failure", reason: expect.stringContaining("THEIRS") }]);
    const kept = { tier: entry("EnvironmentVariable", "TIER", []) };
    await expect(stack.up(kept)).rejects.toThrow("still named by a resource of the kind EnvironmentVariable");
    await stack.up(production());
    await outside(sandbox, "POST", `${PATH}/variables`, { name: "ZONE", value: "by-hand" });
    await expect(stack.up({})).rejects.toThrow("its secrets THEIRS and its variables ZONE would be deleted");
    expect(sandbox.secretValue(`${PATH}/secrets/THEIRS`)).toBe("by-hand");
  });

  test("that cannot be listed keep it too", async () => {
    const { sandbox, stack, rules } = await fresh();
    await stack.up(production());
    const permissions = { administration: "write", actions: "read", metadata: "read" } as const;
    const env = { CHARTER_TOKEN: sandbox.addToken({ token: "github_pat_narrow", sort: "fine-grained", permissions }) };
    await expect(stack.destroy({ env })).rejects.toThrow("403");
    expect(await rules()).toBeDefined();
  });
});

test("an export adopts it with no write, and its variable refers to it", async () => {
  const { sandbox, stack } = await fresh();
  const inputs = { ...byTeams("payments"), canAdminsBypass: false, tags: ["v*"] };
  await stack.up({ ...production(inputs), tier: CONTENTS.tier });
  await outside(sandbox, "PUT", "/repos/acme/api/environments/bare");
  await outside(sandbox, "PUT", "/repos/acme/api/environments/github-pages");
  const out = temporaryFolder();
  const flags = ["--out", out, "--repos", "api", "--kinds", "RepoEnvironment,EnvironmentVariable"];
  expect((await runCommand(exporting.configure, flags, sandbox.env)).code).toBe(0);
  const declared = declaredIn(out);
  expect(declared.map((each) => each.inputs)).toMatchObject([
    { name: "production", ...inputs },
    { name: "TIER", environment: { output: "name" } },
    { name: "bare" },
  ]);
  sandbox.clearLog();
  await new Stack(sandbox).up(programOf(declared));
  expect(takeWrites(sandbox)).toEqual([]);
});

test("a copy takes the declared reviewers that the server would, and no others", async () => {
  const { sandbox } = await fresh({ users: ["robin"] });
  const repositories = (await repositoriesOf(sandbox)).filter(({ name }) => name === "api");
  const reviewers = { teams: ["payments", "interns"], users: ["sandbox-admin", "robin"] };
  const declared = [{ kind: "RepoEnvironment", inputs: { ...PLACE, reviewers }, repository: repositories[0] }];
  const org = { name: "acme", repositories, declared, kinds: ["RepoEnvironment"] };
  const covers = (kind: unknown) => kind === kindNamed("RepoEnvironment");
  const { snapshot, unread } = await clone(sessionOn(sandbox), { orgs: [org], covers });
  expect(unread).toEqual([]);
  const copy = await openSandbox({ snapshot });
  await expect(new Stack(copy).up(production(byTeams("interns")))).rejects.toThrow('"interns"');
  await new Stack(copy).up(production({ reviewers: { teams: ["payments"], users: ["sandbox-admin"] } }));
  expect(await rulesAt(copy, PATH)).toMatchObject({ reviewers: ["payments", "sandbox-admin"] });
});

test("a plan says who can no longer approve, and that no approval is needed", async () => {
  const { sandbox, stack } = await fresh();
  await stack.up(production(byTeams("payments")));
  const sides = { before: stack.resources.get("it")!.inputs, after: { ...PLACE, reviewers: { teams: [], users: [] } } };
  const step = { kind: "RepoEnvironment", ...sides, oldState: { outputs: stack.outputs("it") } };
  const report = JSON.stringify(await reportOn(sessionOn(sandbox), { it: step }));
  expect(report).toMatch(/approval of deployments to production in api[^}]*team payments/);
  expect(report).toContain("deployment to production in api without an approval");
});
