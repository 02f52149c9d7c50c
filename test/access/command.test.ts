import { expect, test } from "vitest";
import { configure } from "../../cli/commands/access";
import { formatReport, type Format } from "../../gitops";
import { FORMATS } from "../../gitops/report";
import type { Sandbox, SandboxOptions } from "../../sandbox";
import { grantTeam, grantUser } from "../../sandbox/model/access";
import { getOrg } from "../../sandbox/model/accounts";
import { inviteToOrg, storeInvitation } from "../../sandbox/model/people";
import { runCommand, temporaryFolder } from "../support/command";
import { codeBlocks } from "../support/docs";
import { openSandbox, outside } from "../support/sandbox";
import { addRole, giveOrgRole, repositoriesIn, review, teamOf } from "./support";

const run = (sandbox: Sandbox, ...args: string[]) =>
  runCommand(configure, ["--no-cache", ...args], { ...sandbox.env, NO_COLOR: "1", CHARTER_CLOCK_SCALE: "1" });
const timeless = (text: string) => text.replace(/\d{4}-\d\d-\d\dT[\d:]+Z/g, "TIME");

async function scene(options?: SandboxOptions) {
  const sandbox = await openSandbox(options);
  const { world } = sandbox;
  const ledger = sandbox.addRepository("ledger", { visibility: "private" });
  const [wren, lark] = [sandbox.addMember("wren"), sandbox.addMember("lark")];
  const finance = teamOf(sandbox, "finance", []);
  teamOf(sandbox, "payroll", [wren], finance);
  grantTeam(world, ledger, finance.id, "write");
  grantUser(world, ledger, wren.id, "triage");
  grantUser(world, ledger, sandbox.addUser("finch").id, "write");
  sandbox.addUser("robin");
  await outside(sandbox, "PUT", "/repos/acme/ledger/collaborators/robin", { permission: "maintain" });
  return { sandbox, world, ledger, finance, wren, lark };
}

test("the manual shows what the command prints", async () => {
  const { sandbox } = await scene();
  const { code, stdout } = await run(sandbox, "--repos", "ledger");
  expect([code, stdout.replace(/^Made at `.+` on `http.+` with pulumi-charter `.+`\.\n/m, "")]).toEqual([
    0,
    codeBlocks("docs/access.md", "text")[0],
  ]);
});

test("the library gives what the command prints, with provenance in every format", async () => {
  const { sandbox } = await scene();
  const report = await review(sandbox, { user: "wren", repositories: ["ledger"] });
  const wren = { person: "wren", standing: "member", repository: "ledger", highestRole: "write" };
  expect(report.access).toStrictEqual([
    { ...wren, repository: "*", role: "read", way: "base permission", highestRole: "read" },
    { ...wren, role: "triage", way: "direct" },
    { ...wren, role: "write", way: "parent team", team: "finance", through: "payroll" },
  ]);
  for (const format of Object.keys(FORMATS) as Format[]) {
    const { stdout } = await run(sandbox, "--user", "wren", "--repos", "ledger", "--format", format);
    expect(timeless(stdout)).toBe(timeless(formatReport(report, format)));
    for (const text of ["payroll", "TIME", sandbox.url, report.toolVersion]) expect(timeless(stdout)).toContain(text);
  }
  expect(formatReport(report, "csv")).toContain(
    '"access","ledger","wren",,"member","write","parent team","write","finance","payroll",',
  );
});

test("a role's name stays text, and the credential is masked", async () => {
  const { sandbox, world, ledger, lark } = await scene();
  const role = `=SUM(1)<img> ${sandbox.token}`;
  await addRole(sandbox, role, "write");
  grantUser(world, ledger, lark.id, role);
  const report = await review(sandbox);
  expect(formatReport(report, "csv")).toContain(`"'=SUM(1)<img> [secret]"`);
  expect(formatReport(report, "html")).toContain("&#60;img&#62; [secret]");
  expect(formatReport(report, "html")).not.toContain("<img");
  expect(JSON.stringify(report)).not.toContain(sandbox.token);
});

test("an invitation to the organization gives its ways only as pending", async () => {
  const { sandbox, world, finance, wren } = await scene();
  const [{ id: orgId }, inviterId] = [getOrg(world), wren.id];
  inviteToOrg(world, orgId, sandbox.addUser("swift").id, { inviterId, role: "admin", teamIds: [finance.id] });
  storeInvitation(world, orgId, { userId: null, email: "someone@example.test" }, { inviterId });
  const { access, notes } = await review(sandbox, { user: "swift", repositories: ["ledger"] });
  expect(access.map(({ way, pending, highestRole, standing }) => [way, pending, highestRole, standing])).toEqual(
    ["owner", "base permission", "team"].map((way) => [way, true, undefined, "not a member"]),
  );
  expect(notes).toContainEqual(expect.stringMatching(/name no account.*: 1\.$/));
});

test("visibility gives an outsider the public repositories, and a member the internal ones too", async () => {
  const { sandbox } = await scene();
  const repositories = (["public", "internal"] as const).map(
    (visibility) => sandbox.addRepository(visibility, { visibility }).name,
  );
  const open = async (user: string) => {
    const { access, notes } = await review(sandbox, { user, repositories });
    return [
      access.flatMap(({ way, repository }) => (way.endsWith("visibility") ? repository : [])),
      /internal/.test(notes.join()),
    ];
  };
  expect(await open("finch")).toEqual([["public"], true]);
  expect(await open("lark")).toEqual([["internal", "public"], false]);
});

test.each([
  [/\/ledger\/teams/, "the teams of ledger"],
  [/\/ledger\/collaborators/, "the collaborators of ledger"],
  [/\/ledger\/invitations/, "the invitations of ledger"],
  [/\/teams\/payroll\/members/, "the members of the team payroll"],
  [/\/orgs\/acme\/teams(\?|$)/, "the teams"],
  [/\/orgs\/acme\/members(\?|$)/, "the members and owners"],
  [/\/orgs\/acme\/invitations/, "the invitations to the organization"],
  [/\/organization-roles(\?|$)/, "the organization roles"],
  [/\/organization-roles\/8134\/users/, "the holders of the organization role all_repo_write"],
  [/\/custom-repository-roles/, "the base of the role Keeper"],
  [/\/orgs\/acme$/, "the base permission"],
])("a refusal of %s is reported as %s", async (path, label) => {
  const { sandbox, world, ledger, lark } = await scene();
  await addRole(sandbox, "Keeper", "read");
  grantUser(world, ledger, lark.id, "Keeper");
  sandbox.faults.add({ kind: "status", status: 403, path, times: Infinity });
  const { code, stdout } = await run(sandbox, "--repos", "ledger");
  expect([code, stdout]).toEqual([1, expect.stringContaining(`? ${label}\n`)]);
  expect(stdout).not.toMatch(/GET |request id/);
  if (label.endsWith("payroll")) expect(stdout).toContain("+ the team finance on ledger");
});

test("what a credential or a dialect silently leaves out is reported", async () => {
  const labels = async (sandbox: Sandbox, env = {}) =>
    (await review(sandbox, { env })).notChecked.map(({ label }) => label);
  const { sandbox } = await scene();
  const narrow = sandbox.addToken({
    token: "only-ledger",
    sort: "fine-grained",
    org: "acme",
    repositories: ["ledger"],
  });
  expect(await labels(sandbox, { CHARTER_TOKEN: narrow })).toContain("the list of repositories");
  const members = sandbox.addToken({ token: "of-a-member", sort: "classic", login: "lark" });
  expect(await labels(sandbox, { CHARTER_TOKEN: members })).toEqual(
    expect.arrayContaining(["the list of repositories", "the teams", "the base permission"]),
  );
  const other = (await scene({ dialect: "service" })).sandbox;
  other.faults.add({ kind: "status", status: 404, path: /\/orgs\/acme$/, times: Infinity });
  expect(await labels(other)).toEqual(["the base permission"]);
});

test.each([
  [["--user", "nobody"], 'there is no user "nobody"'],
  [["--user", "../orgs/acme"], 'there is no user "../orgs/acme"'],
  [["--user", ""], 'there is no user ""'],
  [["--repos", "ledgr"], 'unknown repository "ledgr"'],
  [["--repos", ","], "--repos names nothing"],
])("%j is refused", async (args, message) => {
  const { sandbox } = await scene();
  expect(await run(sandbox, ...args)).toEqual({ code: 1, stdout: "", stderr: expect.stringContaining(message) });
});

test("a second review is answered from the cache, and still sees a change", async () => {
  const { sandbox, world, ledger, lark } = await scene({ graphql: false });
  const options = { cache: true, cacheDir: temporaryFolder() };
  const first = await review(sandbox, options);
  sandbox.clearLog();
  expect((await review(sandbox, options)).access).toEqual(first.access);
  expect(sandbox.requests.filter(({ status, cost }) => status === 200 && cost > 0).map(({ path }) => path)).toEqual([]);
  grantUser(world, ledger, lark.id, "admin");
  const direct = (await review(sandbox, options)).access.find(
    ({ person, way }) => person === "lark" && way === "direct",
  );
  expect(direct).toEqual({
    person: "lark",
    standing: "member",
    repository: "ledger",
    role: "admin",
    way: "direct",
    highestRole: "admin",
  });
});

test("1,000 repositories and 1,500 members take few requests and few entries", async () => {
  const sandbox = await openSandbox({ repositories: 997 });
  const { world } = sandbox;
  const people = Array.from({ length: 1500 }, (_, n) => sandbox.addMember(`p${n}`));
  const everyone = teamOf(sandbox, "everyone", people);
  const teams = Array.from({ length: 150 }, (_, n) => teamOf(sandbox, `t${n}`, people.slice(n * 10, n * 10 + 10)));
  const repositories = repositoriesIn(sandbox);
  for (const [n, repo] of repositories.entries()) {
    grantTeam(world, repo, everyone.id, "write");
    grantTeam(world, repo, teams[n % 150]!.id, "triage");
  }
  giveOrgRole(sandbox, "all_repo_admin", ["users", people[1499]!.id]);
  sandbox.clearLog();
  const report = await review(sandbox, { invitations: false });
  expect([report.status, report.repositories.length]).toEqual(["clean", 1000]);
  expect(sandbox.requests.length).toBeLessThan(130);
  expect(report.access.length).toBeLessThan(14_000);
  expect(report.access.filter(({ way }) => way === "base permission")).toHaveLength(1501);
  expect(report.access.filter(({ group }) => group === "team members")).toHaveLength(1000);
  expect(report.teamMembers.map(({ team }) => team)).toEqual(Array(1500).fill("everyone"));
  const { name } = repositories[0]!;
  expect(report.access.find(({ person, repository }) => person === "p0" && repository === name)).toMatchObject({
    role: "triage",
    highestRole: "write",
  });
  expect(formatReport(report)).toContain(
    `+ p0 on ${name}\n      Team t0 (triage); team everyone (write); base permission (read).`,
  );
});
