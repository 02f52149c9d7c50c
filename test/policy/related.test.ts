import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { defineRule } from "../../policy";
import { loadPolicy } from "../../policy/load";
import { UNKNOWN } from "../../provider/compare";
import { temporaryFolder } from "../support/command";
import { openSandbox, outside } from "../support/sandbox";
import type { Props } from "../support/stack";
import { grant } from "./full-support";
import { deployed, judged } from "./plan-support";
import { ACTIONS, auditAsJson, customRule, found, policyFile, runAudit } from "./support";

const ID = "production-secret-in-public";

/** The policy file of the manual. */
function documented() {
  const blocks = readFileSync("docs/policy.md", "utf8").split(/^```.*\n/m);
  const file = join(temporaryFolder(), "charter.policy.ts");
  writeFileSync(
    file,
    blocks.find((block) => block.includes(`id: "${ID}"`))!,
  );
  return file;
}

describe("the manual's rule that no production secret is granted to a public repository", () => {
  test("finds a grant and a visibility in an audit, and is not passed by a credential that sees a part", async () => {
    const sandbox = await openSandbox();
    const to = (...names: string[]) => ({
      visibility: "selected",
      selected_repository_ids: names.map((name) => sandbox.repository(name).id),
    });
    const secrets = {
      PROD_ALL: { visibility: "all" },
      PROD_API: to("api"),
      PROD_INNER: { visibility: "private" },
      PROD_WEB: to("api", "web"),
      TEST: to("web"),
    };
    for (const [name, sharing] of Object.entries(secrets))
      await sandbox.setSecret(`${ACTIONS}/secrets/${name}`, "x", sharing);
    const args = ["--policy", documented(), "--rules", ID];
    expect((await auditAsJson(sandbox, args)).findings).toMatchObject([
      { label: 'OrgSecret "PROD_ALL"', message: "These are public: web." },
      { label: 'OrgSecret "PROD_WEB"', message: "These are public: web." },
    ]);
    const CHARTER_TOKEN = sandbox.addToken({ token: "ghs_partial", sort: "installation", repositories: ["docs"] });
    const partial = await auditAsJson(sandbox, args, { CHARTER_TOKEN });
    expect(partial.notChecked.map(({ label }: any) => label)).toContain('OrgSecret "PROD_API"');
  });

  test("stops each way that a plan has to break it", async () => {
    const { sandbox, stack } = await deployed({ api: ["Repository", { name: "api" }] });
    await sandbox.setSecret(`${ACTIONS}/secrets/PROD_DB`, "x", {
      visibility: "selected",
      selected_repository_ids: [sandbox.repository("api").id],
    });
    await sandbox.setSecret(`${ACTIONS}/secrets/PROD_OLD`, "x", {
      visibility: "selected",
      selected_repository_ids: [sandbox.repository("web").id],
    });
    const rule = (await loadPolicy(documented())).rules.find(({ id }) => id === ID)!;
    const { id, severity, reason, fix, kinds, applies, check } = rule;
    const policy = { customRules: [{ id, severity, reason, fix, kinds, applies, check }] };
    const plan = async (changes: Parameters<typeof judged>[1]) =>
      (await judged(stack, changes, { policy })).filter((line) => /secret/i.test(line));
    const secret = (repositories: unknown[]): [string, Props] => [
      "OrgSecret",
      { name: "PROD_NEW", value: "x", visibility: "selected", repositories },
    ];
    const granted = (repository: string): [string, Props] => ["OrgSecretGrant", { name: "PROD_DB", repository }];

    expect(await plan({ key: secret(["api"]), grant: granted("docs") })).toEqual([]);
    expect(await plan({ key: secret(["api", "web"]) })).toEqual([`${ID} key`]);
    expect(await plan({ key: secret(["site"]), site: ["Repository", { name: "site", visibility: "public" }] })).toEqual(
      [`${ID} key`],
    );
    expect(await plan({ key: secret([UNKNOWN]) })).toEqual([`? ${ID} key`]);
    expect(await plan({ grant: granted("web") })).toEqual([`${ID} OrgSecret "PROD_DB"`]);
    expect(await plan({ api: { visibility: "public", allowVisibilityChange: true } })).toEqual([
      `${ID} OrgSecret "PROD_DB"`,
    ]);
  });
});

describe("related()", () => {
  const auditOwn = (sandbox: Parameters<typeof auditAsJson>[0], kind: string, check: string, env = {}) =>
    auditAsJson(sandbox, ["--policy", policyFile(customRule(kind, check)), "--rules", "own"], env);

  test("lists a repository's objects only where a rule asks, and what cannot be listed is not empty", async () => {
    const sandbox = await openSandbox();
    await outside(sandbox, "POST", "/repos/acme/api/hooks", { config: { url: "https://ci.example.test/" } });
    const check = `(repo, { related }) => repo.visibility === "private" && related("RepoWebhook").some((hook) => !hook.hasSecret)`;
    expect(found(await auditOwn(sandbox, "Repository", check))).toEqual(['own Repository "api"']);
    expect(sandbox.requests.filter(({ path }) => path.includes("web/hooks"))).toEqual([]);
    sandbox.faults.add({ kind: "status", status: 403, path: /docs\/hooks/, times: Infinity });
    expect((await auditOwn(sandbox, "Repository", check)).notChecked).toMatchObject([{ label: 'Repository "docs"' }]);
  });

  test("does not let a related object's credential into a message, and names a mistyped kind", async () => {
    const sandbox = await openSandbox();
    await outside(sandbox, "POST", `${ACTIONS}/variables`, {
      name: "DB_PASSWORD",
      value: "hunter22",
      visibility: "all",
    });
    const quoting = `(_, { related }) => related("OrgVariable").map(({ value }) => value).join()`;
    expect((await auditOwn(sandbox, "OrgForkApproval", quoting)).findings[0].message).toBe("[secret]");
    const { code, stderr } = await runAudit(sandbox, [
      "--policy",
      policyFile(customRule("OrgForkApproval", quoting.replace("Variable", "Variables"))),
    ]);
    expect([code, stderr]).toEqual([1, expect.stringContaining('Did you mean "OrgVariable"?')]);
  });

  test("shows a plan's objects as they would be", async () => {
    const { stack } = await deployed({
      staging: ["RepoEnvironment", { repository: "api", name: "staging", waitTimer: 5 }],
    });
    const needsWait = defineRule({
      id: "needs-wait",
      severity: "low",
      reason: "r",
      fix: "f",
      kinds: ["RepoVariable"],
      check: (_, { related }) => !related("RepoEnvironment").some(({ waitTimer = 0 }) => waitTimer > 0),
    });
    const variable: [string, Props] = ["RepoVariable", { repository: "api", name: "V", value: "1" }];
    const plan = (staging: Props | null) =>
      judged(stack, { variable, staging }, { policy: { customRules: [needsWait] } });
    expect([
      await plan({}),
      await plan({ waitTimer: 0 }),
      await plan(null),
      await plan({ waitTimer: UNKNOWN }),
    ]).toEqual([[], ["needs-wait variable"], ["needs-wait variable"], ["? needs-wait variable"]]);
  });
});

describe("a plan of people and settings", () => {
  test("counts the owners that a set leaves alone", async () => {
    const { sandbox, stack } = await deployed();
    for (const login of ["ana", "bo"]) sandbox.addMember(login, "owner");
    sandbox.addMember("cy");
    const people = (inputs: Props) => judged(stack, { people: ["OrgMembers", inputs] });
    expect(await people({ owners: ["ANA"] })).toEqual([]);
    expect(await people({ owners: ["cy"] })).toEqual(["too-many-owners people"]);
    expect(await people({ owners: ["cy"], members: ["bo"] })).toEqual([]);
    expect(await people({ owners: ["cy", "sandbox-admin"], exclusive: true })).toEqual([]);
    expect(await people({ owners: [UNKNOWN] })).toEqual(["? too-many-owners,too-few-owners people"]);
  });

  test("stops write access for an outsider, unless they join, and passes its removal", async () => {
    const { sandbox, stack } = await deployed();
    sandbox.addUser("guest");
    sandbox.addMember("ana", "owner");
    const access = (inputs: Props): [string, Props] => ["RepoAccess", { repository: "api", ...inputs }];
    const writes = access({ users: { write: ["guest"] } });
    const BROKEN = ['outside-collaborator-can-write Repository "api"'];
    expect(await judged(stack, { writes })).toEqual(BROKEN);
    expect(await judged(stack, { writes, people: ["OrgMembers", { members: ["guest"] }] })).toEqual([]);
    await grant(sandbox, "api", "guest", "push");
    expect(await judged(stack, { other: access({ users: { read: ["ana"] } }) })).toEqual(BROKEN);
    expect(await judged(stack, { other: access({ users: {}, exclusive: true }) })).toEqual([]);
  });

  test("passes one outsider's loss of write access as no new finding, and stops a promotion", async () => {
    const { sandbox, stack } = await deployed();
    sandbox.addMember("ana", "owner");
    for (const login of ["guest", "visitor"]) sandbox.addUser(login);
    for (const login of ["guest", "visitor"]) await grant(sandbox, "api", login, "push");
    await stack.up({ access: ["RepoAccess", { repository: "api", users: { write: ["guest", "visitor"] } }] });
    const giving = (users: Props) => judged(stack, { access: { users } }, { newOnly: true });
    expect(await giving({ write: ["guest"], read: ["visitor"] })).toEqual([]);
    expect(await giving({ admin: ["guest"] })).toEqual(['outside-collaborator-can-write Repository "api"']);
  });

  test("counts the admins in a team that it creates", async () => {
    const { sandbox, stack } = await deployed();
    const members = ["ana", "bo", "cy", "di"];
    for (const login of members) sandbox.addMember(login);
    expect(
      await judged(stack, {
        team: ["Team", { name: "Core Team" }],
        people: ["TeamMembers", { team: "Core Team", members }],
        access: ["RepoAccess", { repository: "api", teams: { admin: ["core-team"] } }],
      }),
    ).toEqual(['too-many-repository-admins Repository "api"']);
  });

  describe("counts the admins of a repository that it does not declare,", () => {
    const TOO_MANY = ['too-many-repository-admins Repository "api"'];
    const scene = { newOnly: true, policy: { version: 2 as const } };

    async function withAdmins(members: string[]) {
      const { sandbox, stack } = await deployed();
      for (const login of ["ana", "bo", "cy", "di", "ed"]) sandbox.addMember(login);
      await stack.up({
        sec: ["Team", { name: "sec", privacy: "closed" }],
        people: ["TeamMembers", { team: "sec", members }, { dependsOn: ["sec"] }],
        ops: ["Team", { name: "ops", privacy: "closed" }],
        operators: ["TeamMembers", { team: "ops", members: ["ed"] }, { dependsOn: ["ops"] }],
      });
      await outside(sandbox, "PUT", "/orgs/acme/teams/sec/repos/acme/api", { permission: "admin" });
      return (changes: Parameters<typeof judged>[1]) => judged(stack, changes, scene);
    }

    test("when a team gains a member or a child", async () => {
      const after = await withAdmins(["ana", "bo", "cy"]);
      expect(await after({ people: { members: ["ana", "bo", "cy", "di"] } })).toEqual(TOO_MANY);
      expect(await after({ operators: { members: ["ed", "di"] } })).toEqual([]);
      expect(await after({ ops: { parent: "sec" } })).toEqual(TOO_MANY);
      expect(await after({ sec: { name: "Security" }, ops: { parent: "Security" } })).toEqual(TOO_MANY);
      expect(
        await after({
          kid: ["Team", { name: "Kid", parent: "sec", privacy: "closed" }],
          kids: ["TeamMembers", { team: "kid", members: ["di"] }],
        }),
      ).toEqual(TOO_MANY);
    });

    test("and an old finding that does not get worse is no new one", async () => {
      const after = await withAdmins(["ana", "bo", "cy", "di", "ed"]);
      expect(await after({ people: { members: ["ana", "bo", "cy", "di"] } })).toEqual([]);
    });
  });

  test("asks nothing about the people of a repository where it declares only code scanning", async () => {
    const { stack } = await deployed({ scan: ["RepoCodeScanning", { repository: "web", state: "configured" }] });
    const found = await judged(stack, { scan: { state: "not-configured" } }, { policy: { version: 2 } });
    expect(found).toEqual(['code-scanning-off Repository "web"']);
  });

  test("asks for the inputs that a setting of a new repository leaves out", async () => {
    const { stack } = await deployed();
    const planned = (inputs: Props) =>
      judged(
        stack,
        {
          repo: ["Repository", { name: "fresh" }],
          it: ["RepoWorkflowPermissions", { repository: "fresh", defaultWorkflowPermissions: "read", ...inputs }],
        },
        { withReasons: true },
      );
    expect(await planned({})).toContainEqual(
      expect.stringMatching(/^\? workflows-approve.*new repository inherits.*Declare/),
    );
    expect((await planned({ canApprovePullRequestReviews: false })).filter((line) => line.startsWith("?"))).toEqual([]);
  });

  test("judges the settings that it declares", async () => {
    const { stack } = await deployed();
    const broken = async (kind: string, inputs: Props, ids: RegExp) =>
      (await judged(stack, { it: [kind, inputs] })).filter((line) => ids.test(line)).map((line) => line.split(" ")[0]);
    const ofOrg = /^(base-permission|members-create-repo)/;
    expect(await broken("OrgSettings", { defaultRepositoryPermission: "write" }, ofOrg)).toEqual([
      "base-permission-too-wide",
      "members-create-repositories",
    ]);
    expect(await broken("OrgSettings", { membersCanCreateRepositories: false }, ofOrg)).toEqual([]);
    const ofScanning = /^(vulnerability|secret-scanning|code-scanning)/;
    const off = { name: "web", vulnerabilityAlerts: false, securityAndAnalysis: { secretScanning: "disabled" } };
    expect(await broken("Repository", off, ofScanning)).toEqual(["secret-scanning-off", "vulnerability-alerts-off"]);
    expect(await broken("Repository", { name: "web" }, ofScanning)).toEqual([]);
  });
});
