import fc from "fast-check";
import { expect, test } from "vitest";
import { configure } from "../../cli/commands/run";
import type { TokenRule } from "../../policy";
import { decide, type TokenRequest } from "../../policy/token-requests";
import type { Sandbox } from "../../sandbox";
import { addTokenRequest, tokenRequests } from "../../sandbox/routes/tokens/token-requests";
import { runCommand } from "../support/command";
import { DIALECTS, openSandbox } from "../support/sandbox";
import { policyFile } from "./support";

const EXAMPLE = "examples/baseline/charter.policy.ts";
const REQUESTS = "/orgs/{org}/personal-access-token-requests";

function review(sandbox: Sandbox, ...args: string[]) {
  const CHARTER_TOKEN = sandbox.addToken({ token: "ghs_reviewer", sort: "installation" });
  return runCommand(configure, ["review-token-requests", "--policy", ...args], { ...sandbox.env, CHARTER_TOKEN });
}

const decisions = (sandbox: Sandbox) => sandbox.state(tokenRequests).map(({ review }) => review?.action);

test.each(DIALECTS)("shows each decision, and applies them only with --yes (%s)", async (dialect) => {
  const sandbox = await openSandbox({ dialect });
  addTokenRequest(sandbox.world, { owner: "guest-1", token_name: "x\n\u001b[2Japprove: forged" });
  const shown = await review(sandbox, EXAMPLE);
  expect(shown.code).toBe(0);
  expect(shown.stdout.match(/^\w+: request/gm)).toEqual(["approve: request", "deny: request", "pending: request"]);
  expect(shown.stdout).toContain("Name the repositories that you need. (tokenRequests[0])");
  expect(shown.stdout).not.toContain("\u001b");
  expect(sandbox.writes()).toEqual([]);

  expect(await review(sandbox, EXAMPLE, "--yes")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Approved: 1. Denied: 1. Left pending: 1."),
  });
  expect(sandbox.state(tokenRequests).map(({ review }) => review)).toEqual([
    { action: "approve", reason: "The platform team may read code." },
    { action: "deny", reason: "Name the repositories that you need." },
    undefined,
  ]);
});

test("many requests take one write for each hundred", async () => {
  const sandbox = await openSandbox();
  for (let count = 0; count < 150; count++) addTokenRequest(sandbox.world);
  await review(sandbox, "test/fixtures/policy-version-1.ts", "--yes");
  expect(decisions(sandbox).filter((action) => action === "approve")).toHaveLength(151);
  expect(sandbox.writes()).toHaveLength(3);
});

test.each([
  ["refused", 403, { message: "Forbidden" }],
  ["empty", 200, []],
])(
  "a request whose repositories are %s stays pending, though a later rule would approve it",
  async (_, status, body) => {
    const sandbox = await openSandbox();
    sandbox.faults.add({ kind: "status", status, body, path: /\/repositories$/, times: "always" });
    const file = policyFile(`tokenRequests: [
    { decision: "deny", repositoriesInclude: ["docs"], reason: "No." }, { decision: "approve", owners: ["*"], reason: "Yes." }]`);
    const { code, stdout } = await review(sandbox, file, "--yes", "--format", "json");
    expect(code).toBe(1);
    expect(JSON.parse(stdout).requests[0]).toMatchObject({ decision: "not checked", applied: false });
    expect(decisions(sandbox)).toEqual([undefined, "deny"]);
  },
);

test("a refused decision is named, and the others go ahead", async () => {
  const sandbox = await openSandbox();
  sandbox.faults.add({ kind: "status", status: 422, method: "POST", path: REQUESTS });
  const { code, stdout } = await review(sandbox, EXAMPLE, "--yes");
  expect(code).toBe(1);
  expect(stdout).toContain("Approved: 0. Denied: 1. Left pending: 0. Failed: 1.");
  expect(decisions(sandbox)).toEqual([undefined, "deny"]);
});

test("a policy without rules for tokens is refused", async () => {
  const sandbox = await openSandbox();
  expect(await review(sandbox, policyFile(""))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("no tokenRequests"),
  });
  expect(sandbox.requests).toEqual([]);
});

const REQUEST: TokenRequest = {
  owner: "Platform-1",
  permissions: { repository: { contents: "write", secrets: "read" } },
  repositories: ["web", "api"],
  createdAt: "2030-01-01T00:00:00Z",
  expiresAt: "2030-01-31T00:00:00Z",
};

test.each<[Partial<TokenRule>, TokenRequest, string]>([
  [{ owners: ["platform-*"] }, {}, "approve"],
  [{ owners: ["platform"] }, {}, "pending"],
  [{ permissionsWithin: { repository: { contents: "admin", secrets: "read" } } }, {}, "approve"],
  [{ permissionsWithin: { repository: { contents: "read", secrets: "read" } } }, {}, "pending"],
  [{ permissionsWithin: { repository: { contents: "write" }, organization: { secrets: "read" } } }, {}, "pending"],
  [{ permissionsWithin: {} }, { permissions: { repository: { contents: "own" } } }, "not checked"],
  [{ permissionsInclude: { repository: { contents: "read" } } }, {}, "approve"],
  [{ permissionsInclude: { repository: { secrets: "write" } } }, {}, "pending"],
  [{ repositoriesWithin: ["web", "a*"] }, {}, "approve"],
  [{ repositoriesWithin: ["web"] }, {}, "pending"],
  [{ repositoriesWithin: ["*"] }, { repositories: "all" }, "pending"],
  [{ repositoriesInclude: ["docs"] }, {}, "pending"],
  [{ repositoriesInclude: ["docs"] }, { repositories: "all" }, "approve"],
  [{ allRepositories: false }, {}, "approve"],
  [{ lifetimeAtMostDays: 30 }, {}, "approve"],
  [{ lifetimeOverDays: 30 }, {}, "pending"],
  [{ lifetimeAtMostDays: 9999 }, { expiresAt: undefined }, "pending"],
  [{ lifetimeAtMostDays: 30 }, { createdAt: undefined }, "not checked"],
])("%j on %j gives %s", (conditions, change, outcome) => {
  expect(decide([{ decision: "approve", reason: "r", ...conditions }], { ...REQUEST, ...change }).outcome).toBe(
    outcome,
  );
});

test("knowing less of a request never changes a decision, only withholds it", () => {
  const names = fc.subarray(["web", "api", "docs"], { minLength: 1 });
  const permissions = fc
    .constantFrom("read", "write")
    .map((level) => ({ repository: { contents: level, secrets: level } }));
  const rule = fc.record(
    {
      decision: fc.constantFrom("approve", "deny"),
      reason: fc.constant("r"),
      repositoriesWithin: names,
      repositoriesInclude: names,
      allRepositories: fc.boolean(),
      permissionsWithin: permissions,
      permissionsInclude: permissions,
      lifetimeOverDays: fc.integer({ min: 29, max: 31 }),
    },
    { requiredKeys: ["decision", "reason"] },
  );
  const hidden = fc.constantFrom("permissions", "repositories", "createdAt");
  const property = fc.property(fc.array(rule), hidden, (rules, field) => {
    const blind = decide(rules as TokenRule[], { ...REQUEST, [field]: undefined });
    if (blind.outcome !== "not checked") expect(blind).toEqual(decide(rules as TokenRule[], REQUEST));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
