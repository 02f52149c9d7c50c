import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import * as audit from "../../cli/commands/audit";
import * as doctor from "../../cli/commands/doctor";
import * as drift from "../../cli/commands/drift";
import * as exporting from "../../cli/commands/export";
import * as prune from "../../cli/commands/prune";
import { policyFor } from "../../gitops/audit/plan";
import type { Plan } from "../../gitops/plan/plan";
import { Progress } from "../../gitops/progress";
import { defineRule, shippedRules } from "../../policy";
import { resolvePolicy } from "../../policy/policy";
import { RELEASED_RULES } from "../../policy/released";
import { withNewerRules } from "../../policy/scope";
import { kindNamed, kinds } from "../../resources";
import { isReleased, RELEASED_KINDS } from "../../resources/released";
import type { Sandbox } from "../../sandbox";
import { deployed } from "../drift/support";
import { auditAsJson, customRule, policyFile } from "../policy/support";
import { filesIn, runCommand, temporaryFolder } from "../support/command";
import { addVariable, addWebhook } from "../support/organization";
import { openSandbox, outside, served } from "../support/sandbox";
import type { Program } from "../support/stack";

const LEFT_OUT = /^Not in the default scope: .*\. Add --all to cover everything\.$/gm;

/** For one test, treats something of the first release as if it had been added later. */
function asNewer(name: string, variants?: string[]) {
  const released = RELEASED_KINDS as Map<string, readonly string[]>;
  const before = released.get(name)!;
  if (variants) released.set(name, variants);
  else released.delete(name);
  onTestFinished(() => void released.set(name, before));
}

function shipRule(id: string, ruleKinds: ("OrgVariable" | "OrgWebhook")[]) {
  const rules = shippedRules as unknown[];
  rules.push(defineRule({ id, severity: "high", reason: "r", fix: "f", kinds: ruleKinds, check: () => true }));
  onTestFinished(() => void rules.pop());
}

const charter = (sandbox: Sandbox, { configure }: typeof audit, ...args: string[]) =>
  runCommand(configure, args, sandbox.env);
const asked = (sandbox: Sandbox, part: string) => sandbox.requests.some(({ path }) => path.includes(part));

async function stateOf(program: Program) {
  const { sandbox, stack } = await deployed(program);
  const file = join(temporaryFolder(), "state.json");
  writeFileSync(file, JSON.stringify(stack.export()));
  return { sandbox, file };
}

function policyOf(policy: object) {
  const file = join(temporaryFolder(), "charter.policy.ts");
  writeFileSync(file, `export default ${JSON.stringify(policy)};`);
  return file;
}

const REGION: Program = { region: ["OrgVariable", { name: "REGION", value: "eu" }] };

test("the released scope never changes, and all of it still exists", () => {
  const frozen = JSON.stringify([[...RELEASED_KINDS].sort(), [...RELEASED_RULES].sort()]);
  expect(createHash("sha256").update(frozen).digest("hex").slice(0, 16)).toBe("e613294ad55c2e03");
  for (const [name, variants] of RELEASED_KINDS) {
    expect(kindNamed(name).variants?.map(({ family }) => family) ?? []).toEqual(expect.arrayContaining([...variants]));
  }
  expect(shippedRules.map(({ id }) => id)).toEqual(expect.arrayContaining([...RELEASED_RULES]));
});

test("if a released kind gains variants, only the first is in the released scope", () => {
  const kind = { name: "OrgWebhook", variants: [{ family: "first" }, { family: "second" }] };
  expect(kind.variants.map((variant) => isReleased(kind, variant))).toEqual([true, false]);
});

describe("a newer kind", () => {
  test.each([
    ["export", exporting, () => ["--out", temporaryFolder()]],
    ["doctor", doctor, () => []],
    ["audit", audit, () => []],
  ] as const)("is read by %s only with --all, or when named", async (_name, command, args) => {
    asNewer("OrgWebhook");
    const sandbox = await openSandbox();
    const { stderr } = await charter(sandbox, command, ...args());
    expect(stderr.match(LEFT_OUT)).toEqual([expect.stringContaining("OrgWebhook")]);
    expect(asked(sandbox, "/hooks")).toBe(false);
    for (const flags of [["--all"], ["--kinds", "OrgWebhook"]]) {
      sandbox.clearLog();
      expect((await charter(sandbox, command, ...args(), ...flags)).stderr).not.toMatch(LEFT_OUT);
      expect(asked(sandbox, "/hooks")).toBe(true);
    }
  });

  test.each([
    [REGION, [], false],
    [REGION, ["--all"], true],
    [{ hook: ["OrgWebhook", { url: "https://own.example.test/" }] } satisfies Program, [], true],
  ])("is unmanaged only with --all, or if a stack declares one: %j %j", async (program, flags, isFound) => {
    asNewer("OrgWebhook");
    const { sandbox, file } = await stateOf(program);
    await addWebhook(sandbox, { url: "https://stray.example.test/" });
    const { stdout, stderr } = await charter(sandbox, drift, "--state", file, "--unmanaged", "--no-cache", ...flags);
    expect([stdout.includes("stray.example.test"), stderr.includes("OrgWebhook")]).toEqual([isFound, !isFound]);
  });

  test("of repositories needs --repos, also with --all", async () => {
    asNewer("RepoVariable");
    const sandbox = await openSandbox();
    await outside(sandbox, "POST", "/repos/acme/web/actions/variables", { name: "TIER", value: "gold" });
    const exported = async (...flags: string[]) => {
      const out = temporaryFolder();
      const { stderr } = await charter(sandbox, exporting, "--out", out, ...flags);
      return [Object.values(filesIn(out)).join().includes("TIER"), stderr.includes("RepoVariable")];
    };
    expect(await exported("--all")).toEqual([false, false]);
    expect(await exported("--repos", "web")).toEqual([false, true]);
    expect(await exported("--repos", "web", "--all")).toEqual([true, false]);
  });

  test("is audited if a custom rule names it", async () => {
    asNewer("OrgWebhook");
    const sandbox = await openSandbox();
    await addWebhook(sandbox, { url: "https://ci.example.test/" });
    const report = await auditAsJson(sandbox, ["--policy", policyFile(customRule("OrgWebhook", "() => true"))]);
    expect(report.counts.own).toBe(1);
  });

  test("is audited if the policy has version 2", async () => {
    asNewer("OrgWebhook");
    const sandbox = await openSandbox();
    await addWebhook(sandbox, { url: "https://ci.example.test/" });
    for (const version of [1, 2]) {
      const { stdout } = await charter(sandbox, audit, "--policy", policyOf({ version }));
      expect(stdout.includes("webhook-without-secret")).toBe(version === 2);
    }
  });
});

test("every kind outside the first release is left out, and --all reads it", async () => {
  const newer = kinds.filter((kind) => kind.list && !isReleased(kind));
  const sandbox = await openSandbox();
  const usual = await charter(sandbox, doctor, "--repos", "web");
  const full = await charter(sandbox, doctor, "--repos", "web", "--all");
  const namedIn = (text: string) => newer.filter(({ name }) => new RegExp(`[ ,]${name}(,|/|$)`, "m").test(text));
  expect([namedIn(usual.stdout), namedIn(full.stdout)]).toEqual([[], newer]);
});

test("export writes deploy keys and labels only with --all", async () => {
  const sandbox = await openSandbox();
  await outside(sandbox, "POST", "/repos/acme/web/labels", { name: "needs-review", color: "ff0000" });
  const key = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEB";
  await outside(sandbox, "POST", "/repos/acme/web/keys", { title: "deployer", key });
  const [usual, full] = [temporaryFolder(), temporaryFolder()];
  sandbox.clearLog();
  expect((await charter(sandbox, exporting, "--out", usual, "--repos", "web")).stderr).toMatch(LEFT_OUT);
  expect(sandbox.requests.filter(({ path }) => /\/(keys|labels)\b/.test(path))).toEqual([]);
  expect(Object.values(filesIn(usual)).join()).not.toMatch(/DeployKey|RepoLabels/);
  expect((await charter(sandbox, exporting, "--out", full, "--repos", "web", "--all")).code).toBe(0);
  for (const text of ["DeployKey", "deployer", "RepoLabels", "needs-review"]) {
    expect(Object.values(filesIn(full)).join()).toContain(text);
  }
});

describe("a newer secret family", () => {
  const STRAY = "/orgs/acme/agents/variables/STRAY";
  const OWN: Program = { own: ["OrgVariable", { name: "OWN", value: "1", family: "agents" }] };

  test.each([
    [REGION, ["--kinds", "OrgVariable"], false],
    [REGION, ["--kinds", "OrgVariable", "--all"], true],
    [REGION, ["--kinds", "OrgVariable/agents"], true],
    [OWN, ["--kinds", "OrgVariable"], true],
    [OWN, ["--kinds", "OrgVariable/actions", "--all"], false],
  ])("is pruned only if asked for: %j %j", async (program, flags, isDeleted) => {
    asNewer("OrgVariable", ["actions"]);
    const { sandbox, file } = await stateOf(program);
    await outside(sandbox, "POST", "/orgs/acme/agents/variables", { name: "STRAY", value: "1", visibility: "all" });
    const args = ["--state", file, "--list", `${file}.list`, "--max-deletes", "100%", ...flags];
    const { stderr } = await charter(sandbox, prune, ...args);
    expect(stderr.includes("OrgVariable/agents")).toBe(program === REGION && !isDeleted);
    expect((await charter(sandbox, prune, ...args, "--yes")).code).toBe(0);
    expect((await served(sandbox, STRAY)) === undefined).toBe(isDeleted);
  });

  test("that does not exist is refused, with the choices", async () => {
    const { code, stderr } = await charter(await openSandbox(), doctor, "--kinds", "OrgVariable/agent");
    expect([code, stderr]).toEqual([1, expect.stringMatching(/no "OrgVariable\/agent".*OrgVariable\/agents/)]);
  });
});

describe("a newer rule", () => {
  test.each([
    [[], undefined, false],
    [[], { version: 1 }, false],
    [["--kinds", "OrgVariable"], undefined, false],
    [["--all"], { version: 1 }, true],
    [["--rules", "later"], undefined, true],
    [[], { version: 1, rules: { later: "low" } }, true],
    [[], { version: 2 }, true],
  ])("runs only if asked for: %j %j", async (flags, policy, runs) => {
    shipRule("later", ["OrgVariable"]);
    const sandbox = await openSandbox();
    await addVariable(sandbox, "REGION", "eu");
    const file = policy ? ["--policy", policyOf(policy)] : [];
    const { stdout, stderr } = await charter(sandbox, audit, "--format", "json", ...file, ...flags);
    expect(["later" in JSON.parse(stdout).counts, stderr.includes("later")]).toEqual([runs, !runs]);
  });

  test.each([
    ["OrgVariable", false, []],
    ["OrgVariable", true, ["OrgVariable", "OrgWebhook"]],
    ["OrgWebhook", false, ["OrgWebhook"]],
  ])("in a plan that declares %s, with all: %s, checks %j", (declared, all, checked) => {
    asNewer("OrgWebhook");
    shipRule("later", ["OrgVariable", "OrgWebhook"]);
    const messages: string[] = [];
    const progress = new Progress({ onMessage: (message) => messages.push(message) });
    const { rules } = policyFor({ steps: [{ kind: kindNamed(declared) }] } as Plan, resolvePolicy(), all, progress);
    expect(rules.find(({ id }) => id === "later")?.kinds ?? []).toEqual(checked);
    expect(messages.join().includes("later")).toBe(checked.length === 0);
  });

  test("that a newer kind brings in checks only that kind", () => {
    asNewer("OrgWebhook");
    shipRule("later", ["OrgVariable", "OrgWebhook"]);
    const { rules } = withNewerRules(resolvePolicy(), { kinds: ["OrgVariable", "OrgWebhook"] });
    expect(rules.find(({ id }) => id === "later")?.kinds).toEqual(["OrgWebhook"]);
  });
});
