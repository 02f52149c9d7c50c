import fc from "fast-check";
import { expect, test } from "vitest";
import { commentFailure, commentPlan } from "../../gitops/plan/comment";
import { RULES } from "../../gitops/plan/rules";
import type { Report } from "../../gitops/report";
import type { Sandbox } from "../../sandbox";
import { DIALECTS, openSandbox, outside, served, sessionOn, takeWrites } from "../support/sandbox";
import { parsePullRequest } from "../../cli/commands/plan";

const PULL = { owner: "acme", repository: "web", number: 1 };
const COMMENTS = "/repos/acme/web/issues/1/comments";

function planOf(labels: string[], stack = "test/dev"): Report {
  const findings = labels.map((label) => ({ rule: RULES.create, subject: { label } }));
  return { command: "plan", targets: [stack], clean: "No changes", checked: 1, findings, notChecked: [], notes: [] };
}

async function bodies(sandbox: Sandbox, page = 1): Promise<string[]> {
  return (await served(sandbox, `${COMMENTS}?per_page=100&page=${page}`)).map(({ body }: any) => body);
}

const CREDENTIALS: Record<string, (sandbox: Sandbox) => Record<string, string | undefined>> = {
  "a user's token": (sandbox) => ({
    CHARTER_TOKEN: sandbox.addToken({ token: "mine", sort: "classic", login: "planner" }),
  }),
  "an installation token": (sandbox) => ({
    CHARTER_TOKEN: sandbox.addToken({ token: "ghs_job", sort: "installation" }),
  }),
  "an App": ({ app }) => ({
    CHARTER_TOKEN: undefined,
    CHARTER_APP_ID: String(app.id),
    CHARTER_APP_PRIVATE_KEY: app.privateKey,
  }),
};

test.each(Object.keys(CREDENTIALS))(
  "with %s, its own comment is edited and a look-alike is not",
  async (credential) => {
    const sandbox = await openSandbox();
    await commentPlan(sessionOn(sandbox), PULL, planOf(["FORGED"]));
    const session = sessionOn(sandbox, { env: CREDENTIALS[credential]!(sandbox) });
    await commentPlan(session, PULL, planOf(["FIRST"]));
    await commentPlan(session, PULL, planOf(["SECOND"]));
    expect(await bodies(sandbox)).toEqual([expect.stringContaining("FORGED"), expect.stringContaining("SECOND")]);
  },
);

test.each(DIALECTS)("in the %s dialect, each stack has one comment, also past the first page", async (dialect) => {
  const sandbox = await openSandbox({ dialect });
  for (let index = 0; index < 100; index++) await outside(sandbox, "POST", COMMENTS, { body: "Looks good." });
  const session = sessionOn(sandbox);
  await commentPlan(session, PULL, planOf(["A"]));
  await commentPlan(session, PULL, planOf(["B"], "test/prod"));
  takeWrites(sandbox);
  await commentPlan(session, PULL, planOf(["A"]));
  expect(takeWrites(sandbox)).toEqual([]);
  await commentFailure(session, PULL, "test/dev");
  expect(await bodies(sandbox, 2)).toEqual([
    expect.stringContaining("There is no plan"),
    expect.stringContaining("`B`"),
  ]);
});

test("a huge plan fits", async () => {
  const sandbox = await openSandbox();
  await commentPlan(sessionOn(sandbox), PULL, planOf(Array.from({ length: 9000 }, (_, index) => `Variable ${index}`)));
  expect(await bodies(sandbox)).toEqual([expect.stringContaining("Left out for length")]);
});

test.each(["before", "after"] as const)("a 502 %s the comment is made leaves exactly one", async (when) => {
  const sandbox = await openSandbox();
  sandbox.faults.add({ kind: "status", status: 502, when, method: "POST", path: COMMENTS });
  await commentPlan(sessionOn(sandbox), PULL, planOf(["A"]));
  expect(await bodies(sandbox)).toHaveLength(1);
});

test("a refusal names the pull request and the permission", async () => {
  const sandbox = await openSandbox();
  const CHARTER_TOKEN = sandbox.addToken({
    token: "reader",
    sort: "fine-grained",
    permissions: { pull_requests: "read" },
  });
  await expect(commentPlan(sessionOn(sandbox, { env: { CHARTER_TOKEN } }), PULL, planOf([]))).rejects.toThrow(
    /cannot comment on acme\/web#1: .*pull_requests/,
  );
});

test("a pull request is read as written, or refused", () => {
  const name = fc.stringMatching(/^\w[\w.-]{0,8}$/);
  fc.assert(
    fc.property(name, name, fc.integer({ min: 1 }), (owner, repository, number) => {
      expect(parsePullRequest(`${owner}/${repository}#${number}\n`)).toEqual({ owner, repository, number });
    }),
    { seed: 3 },
  );
  for (const text of [
    "acme/web",
    "web#1",
    "acme/web#",
    "acme/web#0",
    "acme/..#1",
    "../web#1",
    "acme/web/x#1",
    "a/b?c#1",
  ]) {
    expect(() => parsePullRequest(text), text).toThrow("OWNER/REPO#NUMBER");
  }
});
