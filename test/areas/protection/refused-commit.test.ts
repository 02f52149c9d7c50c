import { describe, expect, test } from "vitest";
import type { Sandbox } from "../../../sandbox";
import { fileAt } from "../../support/contents";
import { outside, served, takeWrites } from "../../support/sandbox";
import { type Program, type Props, Stack } from "../../support/stack";
import { APIS, open, rule } from "./support";

const FILE: Program = { it: ["RepoFile", { repository: "web", path: "a.md", content: "text" }] };

const asAna = (sandbox: Sandbox) => ({
  CHARTER_TOKEN: sandbox.addToken({ token: "anas", sort: "classic", login: "ana" }),
});
const asApp = ({ app }: Sandbox) => ({
  CHARTER_TOKEN: undefined,
  CHARTER_APP_ID: String(app.id),
  CHARTER_APP_PRIVATE_KEY: app.privateKey,
});
const CREDENTIALS = { admin: () => ({}), ana: asAna, app: asApp };

async function refusal(sandbox: Sandbox, files: Stack) {
  sandbox.clearLog();
  const error = await files.up(FILE).then(
    () => new Error("It was written."),
    (failure: Error) => failure,
  );
  expect(takeWrites(sandbox).filter((write) => write.includes("/contents/"))).toHaveLength(1);
  expect(await fileAt(sandbox, "web", "a.md")).toBeUndefined();
  return error.message;
}

async function expectWritten(sandbox: Sandbox, files: Stack) {
  await files.up(FILE);
  expect(await fileAt(sandbox, "web", "a.md")).toMatchObject({ text: "text" });
}

describe("classic protection names what would let a commit through, and that does", () => {
  const reviews = (bypassPullRequestAllowances: Props) => ({
    requiredPullRequestReviews: { bypassPullRequestAllowances },
  });
  const checks = { requiredStatusChecks: { checks: [{ context: "build" }] } };

  test.each<[keyof typeof CREDENTIALS, Props, RegExp, Props]>([
    [
      "ana",
      reviews({}),
      /protection of "main".*add the user ana to `\S+bypassPullRequestAllowances`/,
      reviews({ users: ["ana"] }),
    ],
    ["app", reviews({}), /rule "ma\*".*add the credential's App to `\S+bypassPull/, reviews({ apps: ["sandbox-app"] })],
    ["ana", { restrictions: {} }, /add the user ana to `restrictions`/, { restrictions: { users: ["ana"] } }],
    ["ana", { lockBranch: true }, /turn off `lockBranch`/, { lockBranch: false }],
    ["app", checks, /turn off `requiredStatusChecks`.*admin of the repository\./, { requiredStatusChecks: false }],
    ["admin", { ...checks, enforceAdmins: true }, /rule "ma\*".*with `enforceAdmins` off/, { enforceAdmins: false }],
  ])("%s under %j", async (credential, inputs, says, remedy) => {
    const { sandbox, stack } = await open();
    await stack.up(rule({ pattern: "ma*", ...inputs }));
    const files = new Stack(sandbox, CREDENTIALS[credential](sandbox));
    expect(await refusal(sandbox, files)).toMatch(says);
    await stack.up(rule({ pattern: "ma*", ...inputs, ...remedy }));
    await expectWritten(sandbox, files);
  });

  test.each(APIS)("signatures, through %s", async (_, options) => {
    const { sandbox, stack } = await open(options);
    await stack.up(rule({ requiredSignatures: true, enforceAdmins: true }));
    expect(await refusal(sandbox, new Stack(sandbox))).toMatch(/rule "main".*use an App's credential/);
    await expectWritten(sandbox, new Stack(sandbox, asApp(sandbox)));
  });
});

describe("a ruleset is named", () => {
  const add = (sandbox: Sandbox, owner: string, name: string, rules: Props[], more: Props = {}) =>
    outside(sandbox, "POST", `${owner}/rulesets`, {
      name,
      enforcement: "active",
      conditions: {
        ref_name: { include: ["~DEFAULT_BRANCH"], exclude: [] },
        ...(owner.startsWith("/orgs") && { repository_name: { include: ["~ALL"], exclude: [] } }),
      },
      rules,
      ...more,
    });
  const appMay = (bypass_mode: string) => ({
    bypass_actors: [{ actor_type: "Integration", actor_id: 4242, bypass_mode }],
  });

  test("with its owner, and without those that do not stand in the way", async () => {
    const { sandbox } = await open();
    const { id } = await add(sandbox, "/orgs/acme", "Frozen", [{ type: "update" }, { type: "deletion" }]);
    await add(sandbox, "/repos/acme/web", "Harmless", [{ type: "deletion" }]);
    await add(sandbox, "/repos/acme/web", "Bypassed", [{ type: "update" }], appMay("always"));
    const files = new Stack(sandbox, asApp(sandbox));
    const message = await refusal(sandbox, files);
    expect(message).toMatch(
      /ruleset "Frozen" of the organization acme has update: add the credential's App to its `bypassActors`/,
    );
    expect(message).not.toMatch(/Harmless|Bypassed/);
    await outside(sandbox, "PUT", `/orgs/acme/rulesets/${id}`, appMay("pull_request"));
    expect(await refusal(sandbox, files)).toMatch(/"Frozen".*only in pull requests/);
    await outside(sandbox, "PUT", `/orgs/acme/rulesets/${id}`, appMay("always"));
    await expectWritten(sandbox, files);
  });

  test("if only this commit breaks it", async () => {
    const { sandbox } = await open();
    const parameters = { name: "Features", operator: "starts_with", pattern: "feat" };
    await add(sandbox, "/repos/acme/web", "Messages", [{ type: "commit_message_pattern", parameters }]);
    const message = await refusal(sandbox, new Stack(sandbox, asAna(sandbox)));
    expect(message).toMatch(/ruleset "Messages" has commit_message_pattern: add a team or role of ana/);
  });

  test("in general terms, if it cannot be read", async () => {
    const { sandbox } = await open();
    await add(sandbox, "/repos/acme/web", "Frozen", [{ type: "update" }]);
    sandbox.faults.add({ kind: "status", status: 403, path: /rules\/branches/, times: "always" });
    expect(await refusal(sandbox, new Stack(sandbox))).toMatch(
      /violations.*A ruleset that this credential cannot read/s,
    );
  });
});

test("a race for a file whose path sounds like a rule is tried again", async () => {
  const { sandbox, stack } = await open();
  const body = { message: `signature.md does not match ${"a".repeat(40)}` };
  sandbox.faults.add({ kind: "status", status: 409, method: "PUT", body });
  await stack.up({ it: ["RepoFile", { repository: "web", path: "signature.md", content: "text" }] });
  expect(await served(sandbox, "/repos/acme/web/contents/signature.md")).toMatchObject({ size: 4 });
});

test("a rule decides who may create and delete a matching branch", async () => {
  const { sandbox, stack } = await open();
  const inputs = { pattern: "release/*", restrictions: {}, blockCreations: true };
  await stack.up(rule(inputs));
  const branch = (name: string): Program => ({ it: ["Branch", { repository: "web", name, onDelete: "delete" }] });
  const anas = new Stack(sandbox, asAna(sandbox));
  await expect(anas.up(branch("release/1"))).rejects.toThrow("not authorized to create");
  await anas.up(branch("release/1/fix"));
  const admins = new Stack(sandbox);
  await admins.up(branch("release/2"));
  await expect(admins.destroy()).rejects.toThrow("Cannot delete");
  await stack.up(rule({ ...inputs, allowDeletions: true }));
  await admins.destroy();
  expect(await served(sandbox, "/repos/acme/web/branches/release%2F2")).toBeUndefined();
});
