import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import type { Environment } from "../../api/settings";
import { configure as audit } from "../../cli/commands/audit";
import { configure as exporting } from "../../cli/commands/export";
import { configure as sandboxCommand } from "../../cli/commands/sandbox";
import { exportOrganization } from "../../gitops/export";
import { quotaWait } from "../../gitops/long-read/time-left";
import type { ProgressEvent } from "../../gitops/progress";
import type { Sandbox, SandboxOptions } from "../../sandbox";
import { credentials } from "../../sandbox/model/tokens";
import { appSettings } from "../api/support";
import { filesIn, runCommand, temporaryFolder } from "../support/command";
import { openSandbox, outside } from "../support/sandbox";

const HOUR = 3_600_000;
const EVERYTHING = ["--all", "--repos"];

/** The requests that cost quota more than once. What an App reads with its JWT is not the installation's. */
function paidTwice({ requests }: Sandbox) {
  const paid = requests.filter(({ cost, headers }) => cost > 0 && !/ eyJ/.test(headers.authorization!));
  const names = paid.map(({ path, query, body }) => JSON.stringify([path, query, body])).sort();
  return names.filter((name, index) => name === names[index - 1]);
}

async function organization(options: SandboxOptions) {
  const sandbox = await openSandbox({ repositories: 9, ...options });
  const rule = { required_status_checks: null, enforce_admins: true, required_pull_request_reviews: null };
  await outside(sandbox, "PUT", "/repos/acme/web/branches/main/protection", { ...rule, restrictions: null });
  const [cacheDir, out] = [temporaryFolder(), join(temporaryFolder(), "out")];
  const run = (configure: typeof audit, args: string[], env: Environment = {}) =>
    runCommand(configure, [...args, "--cache-dir", cacheDir], { ...sandbox.env, ...env });
  const exported = (env?: Environment, args = EVERYTHING) => run(exporting, [...args, "--out", out], env);
  const journals = () => readdirSync(cacheDir).filter((name) => name.startsWith("read-"));
  return { sandbox, cacheDir, out, run, exported, journals };
}

/** What an export writes when nothing stops it. */
async function undisturbed() {
  const { exported, out } = await organization({});
  expect((await exported()).code).toBe(0);
  return filesIn(out);
}

/** Runs the command once an hour until it is complete. */
async function hourly(sandbox: Sandbox, attempt: () => ReturnType<typeof runCommand>, onStop?: () => void) {
  const runs = [];
  while (runs.length < 12) {
    const outcome = await attempt();
    runs.push(outcome);
    if (!(outcome.stdout + outcome.stderr).includes("is not complete")) break;
    onStop?.();
    sandbox.clock.advance(HOUR);
  }
  expect(runs.length).toBeGreaterThan(2);
  return { first: runs[0]!, last: runs.at(-1)! };
}

test("an App's export that is stopped and run again ends complete, and pays for no reply twice", async () => {
  const { sandbox, out, exported, journals } = await organization({ quota: 100 });
  const { first, last } = await hourly(
    sandbox,
    () => exported(appSettings(sandbox)),
    () => expect(existsSync(out)).toBe(false),
  );
  expect(first).toMatchObject({ code: 1, stdout: "" });
  expect(first.stderr).toMatch(/requests\.\nThe quota has 9\d of 100 requests left until \d\d:\d\d UTC/);
  expect(first.stderr).toMatch(/the export takes about \d h \d+ min\. It may stop .* CHARTER_MAX_WAIT=3700/);
  expect(first.stderr).toMatch(/nothing was written\. The rate limit lasts until .* The same command goes on/);
  expect(last).toMatchObject({ code: 0, stderr: expect.stringContaining("--restart reads those again") });
  expect(sandbox.requests.filter(({ path, cost }) => path === "/graphql" && cost > 0)).not.toEqual([]);
  expect(paidTwice(sandbox)).toEqual([]);
  expect(filesIn(out)).toEqual(await undisturbed());
  expect(journals()).toEqual([]);
});

test("an external group of one member is not taken for a full page, which would be paid for in every run", async () => {
  const { sandbox, run } = await organization({});
  // With more teams than groups, the links are read from the groups.
  sandbox.addTeam("fifth");
  const exported = () => run(exporting, ["--kinds", "ExternalGroupLink", "--out", temporaryFolder()]);
  expect([(await exported()).code, (await exported()).code]).toEqual([0, 0]);
  expect(
    sandbox.requests.filter(({ path }) => path.endsWith("/external-group/77")).map(({ status }) => status),
  ).toEqual([200, 304]);
});

test("a new repository shifts the batches, and a resumed export still asks about no other twice", async () => {
  const { sandbox, exported } = await organization({ repositories: 60, quota: { graphql: 1 } });
  const args = ["--kinds", "BranchProtection", "--repos"];
  expect((await exported({}, args)).stderr).toContain("is not complete");
  await outside(sandbox, "POST", "/orgs/acme/repos", { name: "newcomer" });
  sandbox.clock.advance(HOUR);
  expect(await exported({}, args)).toMatchObject({ code: 0, stdout: expect.stringMatching(/ \d+ BranchProtection/) });
  const asked = sandbox.requests.flatMap(({ cost, body }: any) => (cost > 0 && body?.variables.ids) || []);
  expect([asked.length, new Set(asked).size]).toEqual([64, 64]);
});

test("an export that waits for each reset ends complete, pays for no reply twice, and tells the time left", async () => {
  const { sandbox, cacheDir, out } = await organization({ quota: 150, clockScale: 6000 });
  const [events, messages]: [ProgressEvent[], string[]] = [[], []];
  const { status } = await exportOrganization({
    ...{ out, cacheDir, all: true, repositories: true },
    env: { ...sandbox.env, CHARTER_MAX_WAIT: "3700", CHARTER_CLOCK_SCALE: "6000" },
    onProgress: (event) => events.push(event),
    onMessage: (message) => messages.push(message),
  });
  expect(status).toBe("clean");
  expect(paidTwice(sandbox)).toEqual([]);
  expect(filesIn(out)).toEqual(await undisturbed());
  expect(messages).toContainEqual(expect.stringMatching(/takes about .* It waits for each reset\.$/));
  expect(messages).toContainEqual(expect.stringMatching(/^Reading acme: \d+ of \d+ done, about .* left\.$/));
  expect(events.some(({ secondsLeft = 0 }) => secondsLeft > 0)).toBe(true);
  expect(events.at(-1)?.secondsLeft).toBe(0);
});

test.each([
  [40, 0],
  [41, 600_000],
  [140, 600_000],
  [141, 600_000 + HOUR],
])("with 40 of 100 left for ten minutes, %i requests wait %i ms", (requests, wait) => {
  expect(quotaWait({ limit: 100, remaining: 40, resetAt: 601_000 }, requests, 1000)).toBe(wait);
});

test("a stopped audit says that it is not complete, and the next ones finish it", async () => {
  const { sandbox, run } = await organization({ quota: 25 });
  const args = [...EVERYTHING, "--format", "json"];
  const { first, last } = await hourly(sandbox, () => run(audit, args));
  expect(JSON.parse(first.stdout).notChecked).not.toEqual([]);
  const whole = JSON.parse((await (await organization({})).run(audit, args)).stdout);
  const labels = ({ findings }: any) => findings.map(({ rule, label }: any) => [rule, label]);
  expect(JSON.parse(last.stdout)).toMatchObject({ notChecked: [], checked: whole.checked });
  expect(labels(JSON.parse(last.stdout))).toEqual(labels(whole));
  expect(paidTwice(sandbox)).toEqual([]);
});

test("a stopped clone saves nothing, and the next ones finish it", async () => {
  const { sandbox, run } = await organization({ quota: 120 });
  const file = join(temporaryFolder(), "copy.json");
  const { last } = await hourly(
    sandbox,
    () => run(sandboxCommand, ["--clone", "acme", ...EVERYTHING, "--no-serve", "--save", file]),
    () => expect(existsSync(file)).toBe(false),
  );
  expect(last.code, last.stderr).toBe(0);
  expect(existsSync(file)).toBe(true);
  expect(paidTwice(sandbox)).toEqual([]);
});

/** The groups of a team with members are refused with a 400, which has no ETag. The quota ends at another team. */
async function halfRead(env: (sandbox: Sandbox) => Environment = () => ({})) {
  const setting = await organization({});
  const { sandbox, exported } = setting;
  sandbox.addMember("newcomer");
  await outside(sandbox, "PUT", "/orgs/acme/teams/billing/memberships/newcomer", {});
  const args = ["--kinds", "ExternalGroupLink,RepoVariable", "--repos"];
  sandbox.faults.add({ kind: "primary-limit", seconds: 3000, path: /platform\/external-groups/, times: 1 });
  expect((await exported(env(sandbox), args)).stderr).toContain("is not complete");
  const known = sandbox.requests.flatMap(({ path, status }) => (status === 400 ? path : []));
  expect(known).not.toEqual([]);
  const askedAgain = async (more: Environment = {}, flags: string[] = []) => {
    sandbox.clock.advance(HOUR);
    sandbox.clearLog();
    await exported({ ...env(sandbox), ...more }, [...args, "--force", ...flags]);
    return sandbox.requests.some(({ path }) => known.includes(path));
  };
  return { ...setting, askedAgain };
}

test("what cannot be confirmed is reused only until the read ends", async () => {
  const { askedAgain } = await halfRead();
  expect([await askedAgain(), await askedAgain()]).toEqual([false, true]);
});

test("what cannot be confirmed is not reused with --restart, or after a day", async () => {
  expect(await (await halfRead()).askedAgain({}, ["--restart"])).toBe(true);
  const { askedAgain } = await halfRead();
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 25 * HOUR, shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  expect(await askedAgain()).toBe(true);
});

test("what cannot be confirmed never reaches another token, even with the same cache key", async () => {
  const { sandbox, askedAgain } = await halfRead(() => ({ CHARTER_CACHE_KEY: "k".repeat(32) }));
  expect(await askedAgain({ CHARTER_TOKEN: sandbox.addToken({ token: "other", sort: "classic" }) })).toBe(true);
});

test("what cannot be confirmed is dropped once the credential sees less", async () => {
  const fewer = await halfRead();
  await outside(fewer.sandbox, "DELETE", "/repos/acme/repo-0009");
  expect(await fewer.askedAgain()).toBe(true);

  const { sandbox, askedAgain } = await halfRead(appSettings);
  sandbox.state(credentials).installations[0]!.permissions = { metadata: "read", members: "write" };
  expect(await askedAgain()).toBe(true);
});

test("an export that loses the server writes nothing", async () => {
  const { sandbox, out, exported, journals } = await organization({});
  let closing: unknown;
  sandbox.onExchange(() => void (sandbox.requests.length > 100 && (closing ??= sandbox.close())));
  const { code, stderr } = await exported();
  expect(code).toBe(1);
  expect(stderr).toMatch(/the export is not complete, so nothing was written\..*ECONNREFUSED/);
  expect([existsSync(out), journals().length]).toEqual([false, 1]);
});

test("an export with a gap is not offered as ready", async () => {
  const { sandbox, exported } = await organization({});
  const permissions = { organization_actions_variables: "read", organization_administration: "read" } as const;
  const CHARTER_TOKEN = sandbox.addToken({ token: "narrow", sort: "fine-grained", permissions });
  const { code, stdout } = await exported({ CHARTER_TOKEN }, []);
  expect([code, stdout]).toEqual([1, expect.stringContaining("This export is partial, and not ready to adopt.")]);
  expect(stdout).not.toContain("pulumi up");
});
