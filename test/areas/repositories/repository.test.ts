import { describe, expect, test } from "vitest";
import type { SandboxOptions } from "../../../sandbox";
import { reportOn } from "../../plan/support";
import { openSandbox, outside, served, sessionOn, takeWrites } from "../../support/sandbox";
import { type Program, type Props, Stack } from "../../support/stack";
import { addConfiguration, attachOutside } from "../code-security/support";
import { publicKeyOf } from "./support";

const LEDGER = "/repos/acme/ledger";
const ledger = (inputs: Props = {}): Program => ({ it: ["Repository", { name: "ledger", ...inputs }] });

async function scene(options?: SandboxOptions) {
  const sandbox = await openSandbox(options);
  const stack = new Stack(sandbox);
  const takeBodies = () => {
    const bodies = sandbox.writes().map(({ body }) => body);
    sandbox.clearLog();
    return bodies;
  };
  const deploy = async (program: Program) => {
    await stack.up(program);
    sandbox.clearLog();
  };
  return { sandbox, stack, takeBodies, deploy, warnings: () => stack.announced.join("\n") };
}

test.each([
  [{ topics: ["money", "Big Money"] }, /topics\.1: must be up to 50/],
  [{ squashMergeCommitTitle: "PR_TITLE" }, /squashMergeCommitTitle: needs allowSquashMerge: true/],
  [{ allowMergeCommit: false, mergeCommitMessage: "BLANK" }, /mergeCommitMessage: needs allowMergeCommit: true/],
  [{ allowMergeCommit: true, mergeCommitTitle: "MERGE_MESSAGE", mergeCommitMessage: "BLANK" }, /must be PR_TITLE/],
  [{ allowMergeCommit: false, allowSquashMerge: false, allowRebaseMerge: false }, /one of the three/],
  [{ securityUpdates: true }, /securityUpdates: needs vulnerabilityAlerts/],
  [{ template: "web", autoInit: true }, /autoInit: cannot be combined with template/],
  [{ name: "api-ghsa-2222-3333-4444" }, /name: .*temporary fork/],
  [{ securityAndAnalysis: { secretScanningDelegatedBypassOptions: { reviewers: [] } } }, /BypassOptions: needs/],
])("%j fails at preview", async (inputs, message) => {
  const { sandbox, stack } = await scene();
  await expect(stack.preview(ledger(inputs))).rejects.toThrow(message);
  expect(sandbox.requests).toEqual([]);
});

describe("a new repository", () => {
  test("is private unless told otherwise, waits for a slow server, and outlives its resource", async () => {
    const { sandbox, stack, deploy } = await scene({ switches: ["slow-repositories"] });
    await deploy(ledger({ hasWiki: false }));
    expect(stack.outputs("it").fullName).toBe("acme/ledger");
    await stack.destroy();
    expect(takeWrites(sandbox)).toEqual([]);
    expect(await served(sandbox, LEDGER)).toMatchObject({ visibility: "private", has_wiki: false });
  });

  test("from a template is never public, and the next run finishes one that was cut short", async () => {
    const { sandbox, stack } = await scene();
    sandbox.addRepository("starter");
    await outside(sandbox, "PATCH", "/repos/acme/starter", { is_template: true });
    const seen = new Set<string>();
    sandbox.onExchange(() => {
      if (sandbox.writes().length > 0) seen.add(sandbox.repository("ledger").visibility);
    });
    sandbox.faults.add({ kind: "status", status: 400, method: "PATCH" });
    const program = ledger({ template: "starter", visibility: "internal", defaultBranch: "trunk" });
    await expect(stack.up(program)).rejects.toThrow("400");
    expect(stack.resources.has("it")).toBe(true);
    expect(await stack.up(program)).toEqual({ it: "update" });
    expect([...seen]).toEqual(["private", "internal"]);
    expect(await served(sandbox, LEDGER)).toMatchObject({ visibility: "internal", default_branch: "trunk" });
    expect(takeWrites(sandbox).filter((write) => write.endsWith("/generate"))).toHaveLength(1);
  });

  test("whose answer is lost is made once", async () => {
    const { sandbox, stack } = await scene();
    sandbox.faults.add({ kind: "drop", when: "after", method: "POST", path: "/orgs/acme/repos" });
    await stack.up(ledger({ autoInit: true, defaultBranch: "trunk", topics: ["money"] }));
    expect(takeWrites(sandbox).filter((write) => write === "POST /orgs/acme/repos")).toHaveLength(1);
    expect(await served(sandbox, LEDGER)).toMatchObject({ default_branch: "trunk", topics: ["money"] });
  });

  test("that is internal needs an enterprise", async () => {
    const { stack } = await scene({ plan: "team", edition: "cloud" });
    await expect(stack.up(ledger({ visibility: "internal" }))).rejects.toThrow("Enterprise plan");
  });
});

describe("how it began", () => {
  async function forked() {
    const made = await scene();
    made.sandbox.addOrg("foxglove");
    for (const name of ["parser", "lexer"]) made.sandbox.addRepository(name, { org: "foxglove", visibility: "public" });
    made.sandbox.addRepository("parser", { forkOf: "foxglove/parser" });
    return made;
  }

  test("causes no diff, whether it is adopted or the inputs change", async () => {
    const { sandbox, stack } = await scene();
    sandbox.addRepository("ledger");
    await stack.up(ledger({ autoInit: true, adopt: true }));
    expect(await stack.up(ledger({ autoInit: false, licenseTemplate: "mit" }), { refresh: true })).toEqual({
      it: "same",
    });
    expect(takeWrites(sandbox)).toEqual([]);
  });

  test("is no change when a fork's origin is declared later, and another origin is only reported", async () => {
    const { sandbox, stack, warnings } = await forked();
    await stack.up(ledger({ name: "parser", adopt: true }));
    expect(await stack.up(ledger({ name: "parser", fork: "foxglove/parser" }))).toEqual({ it: "same" });
    expect(warnings()).toBe("");
    expect(await stack.up(ledger({ name: "parser", fork: "foxglove/lexer" }))).toEqual({ it: "same" });
    expect(warnings()).toContain("acme/parser is a fork of foxglove/parser");
    expect(takeWrites(sandbox)).toEqual([]);
  });

  test("a second fork stops at the one that the server answers with", async () => {
    const { sandbox, stack } = await forked();
    const program = ledger({ name: "parser-next", fork: "foxglove/parser", visibility: "public", hasWiki: false });
    await expect(stack.up(program)).rejects.toThrow("answered with acme/parser, which was left as it is");
    expect(takeWrites(sandbox)).toEqual(["POST /repos/foxglove/parser/forks"]);
    expect(stack.resources.size).toBe(0);
  });

  test("a fork of a public repository must be declared public", async () => {
    const { sandbox, stack } = await forked();
    await expect(stack.up(ledger({ fork: "foxglove/lexer" }))).rejects.toThrow("visibility: a fork of a public");
    expect(takeWrites(sandbox)).toEqual([]);
    await stack.up(ledger({ fork: "foxglove/lexer", visibility: "public" }));
    expect((await served(sandbox, LEDGER)).parent.full_name).toBe("foxglove/lexer");
  });
});

describe("its identity", () => {
  const withChildren = (name: string): Program => {
    const child = (kind: string, inputs: Props): Program[string] => [
      kind,
      ({ it }) => ({ repository: it!.name, ...inputs }),
      { dependsOn: ["it"] },
    ];
    return {
      ...ledger({ name, autoInit: true, onDelete: "delete" }),
      develop: child("Branch", { name: "develop", onDelete: "delete" }),
      key: child("DeployKey", { key: publicKeyOf("ledger") }),
      secret: child("RepoSecret", { name: "TOKEN", value: "hush" }),
    };
  };

  test("survives a rename, which is one PATCH and replaces none of its children", async () => {
    const { sandbox, stack, deploy } = await scene();
    await deploy(withChildren("ledger"));
    await outside(sandbox, "PUT", `${LEDGER}/environments/production`);
    const inProduction = (name: string): Program => ({
      ...withChildren(name),
      granted: [
        "OrgSecret",
        { name: "SHARED", value: "v", visibility: "selected", repositories: ["web", name] },
        { dependsOn: ["it"] },
      ],
      deploy: [
        "EnvironmentSecret",
        { repository: name, environment: "production", name: "KEY", value: "v" },
        { dependsOn: ["it"] },
      ],
    });
    await deploy(inProduction("ledger"));
    const { id } = sandbox.repository("ledger");
    expect(Object.values(await stack.preview(inProduction("accounts")))).not.toContain("replace");
    await stack.up(inProduction("accounts"));
    expect(sandbox.writes()).toMatchObject([{ method: "PATCH", path: LEDGER, body: { name: "accounts" } }]);
    expect(sandbox.repository("accounts").id).toBe(id);
    expect(new Set(Object.values(await stack.up(inProduction("accounts"), { refresh: true })))).toEqual(
      new Set(["same"]),
    );
  });

  test("is told from another repository in a list", async () => {
    const { sandbox, stack, deploy } = await scene();
    const granting = (...repositories: string[]): Program => ({
      it: ["OrgVariable", { name: "A", value: "a", visibility: "selected", repositories }],
    });
    await deploy(granting("api"));
    await outside(sandbox, "PATCH", "/repos/acme/api", { name: "gateway" });
    await stack.up(granting("gateway"));
    expect(takeWrites(sandbox)).toEqual([]);
    sandbox.addRepository("api");
    await stack.up(granting("api"));
    const { repositories } = await served(sandbox, "/orgs/acme/actions/variables/A/repositories");
    expect(repositories).toMatchObject([{ name: "api" }]);
  });

  test("is left alone after a transfer: an update fails, and a delete releases it and its children", async () => {
    const { sandbox, stack, deploy, warnings } = await scene();
    sandbox.addOrg("foxglove");
    await deploy(withChildren("ledger"));
    await outside(sandbox, "POST", `${LEDGER}/transfer`, { new_owner: "foxglove" });
    const edited = { ...withChildren("ledger"), ...ledger({ hasWiki: false, onDelete: "delete" }) };
    await expect(stack.up(edited)).rejects.toThrow("transferred to foxglove");
    await stack.up({});
    expect(stack.resources.size).toBe(0);
    expect(warnings().match(/leaves the state.*transferred to foxglove/g)).toHaveLength(4);
    expect(takeWrites(sandbox)).toEqual([]);
  });

  test("does not pass to a namesake", async () => {
    const { sandbox, stack, deploy } = await scene();
    await deploy(ledger({ onDelete: "delete" }));
    await outside(sandbox, "PATCH", LEDGER, { name: "accounts" });
    const { id } = sandbox.addRepository("ledger");
    expect(await stack.refresh()).toEqual({ it: ["name"] });
    await stack.destroy();
    expect(takeWrites(sandbox)).toEqual(["DELETE /repos/acme/accounts"]);
    expect((await served(sandbox, LEDGER)).id).toBe(id);
  });

  test("is never replaced", async () => {
    const { sandbox, stack, deploy } = await scene();
    sandbox.addOrg("foxglove");
    await deploy(ledger());
    await expect(stack.preview(ledger({ org: "foxglove" }))).rejects.toThrow("never done because it holds history");
  });

  test.each([
    { sort: "classic", repositories: ["api"] },
    { sort: "fine-grained", repositories: ["api"] },
    { sort: "installation", repositories: ["api"] },
  ] as const)("stays in the state when it is hidden from %j", async (grant) => {
    const { sandbox, stack, deploy } = await scene();
    await deploy(ledger());
    const before = stack.export();
    const env = { CHARTER_TOKEN: sandbox.addToken({ token: "narrow", ...(grant as Props), sort: grant.sort }) };
    await expect(stack.refresh({ env })).rejects.toThrow("may only be hidden");
    expect(stack.export()).toEqual(before);
  });
});

describe("a delete", () => {
  test("that archives is stored on adoption, and sends nothing else", async () => {
    const { sandbox, stack, takeBodies } = await scene();
    sandbox.addRepository("ledger");
    await stack.up(ledger({ adopt: true, onDelete: "archive" }));
    await stack.destroy();
    expect(takeBodies()).toEqual([{ archived: true }]);
    expect(await served(sandbox, LEDGER)).toMatchObject({ archived: true });
  });

  test("is refused while private forks would go with it", async () => {
    const { sandbox, stack, deploy } = await scene();
    await deploy(ledger({ autoInit: true, onDelete: "delete" }));
    sandbox.addUser("finch");
    sandbox.addRepository("books", { org: "finch", forkOf: "ledger" });
    await expect(stack.destroy()).rejects.toThrow("forks would be deleted with it: finch/books");
    expect(takeWrites(sandbox)).toEqual([]);
  });
});

describe("an update", () => {
  test("takes merge settings that an App cannot see as unknown, and warns once", async () => {
    const { sandbox, stack, deploy } = await scene();
    const squash = { allowSquashMerge: true, allowMergeCommit: false, allowRebaseMerge: false };
    const program = { ...ledger(squash), other: ledger({ ...squash, name: "journal" }).it! };
    await deploy(program);
    const permissions = { administration: "write" } as const;
    const env = { CHARTER_TOKEN: sandbox.addToken({ token: "ghs_1", sort: "installation", permissions }) };
    expect(await stack.up(program, { env, refresh: true })).toEqual({ it: "same", other: "same" });
    expect(stack.announced.filter((line) => line.includes("contents: write"))).toHaveLength(1);
    expect(takeWrites(sandbox)).toEqual([]);
  });

  test("sends only what changed, and sees what a refused PATCH has done", async () => {
    const { sandbox, stack, deploy, takeBodies } = await scene();
    const scanning = (secretScanning: string) => ({ securityAndAnalysis: { secretScanning } });
    await deploy(ledger({ allowRebaseMerge: false, ...scanning("enabled") }));
    await attachOutside(sandbox, await addConfiguration(sandbox, "House", { enforcement: "enforced" }), ["ledger"]);
    await stack.up(ledger({ allowRebaseMerge: true, ...scanning("enabled") }));
    expect(takeBodies()).toEqual([{ allow_rebase_merge: true }]);

    const refused = ledger({ allowRebaseMerge: true, hasWiki: false, ...scanning("disabled") });
    await expect(stack.up(refused)).rejects.toThrow("enforced security configuration");
    expect(sandbox.requests.at(-1)).toMatchObject({ method: "GET" });
    await stack.up(ledger({ allowRebaseMerge: true, hasWiki: true, ...scanning("enabled") }));
    expect(await served(sandbox, LEDGER)).toMatchObject({ has_wiki: true });
  });

  test("writes the reviewers of a bypass, which are compared in any order", async () => {
    const { sandbox, stack, deploy } = await scene();
    const [team, role] = [
      { reviewerId: 7, reviewerType: "TEAM" },
      { reviewerId: 5, reviewerType: "ROLE", mode: "EXEMPT" },
    ];
    const reviewedBy = (...reviewers: Props[]) =>
      ledger({
        securityAndAnalysis: {
          secretScanningDelegatedBypass: "enabled",
          secretScanningDelegatedBypassOptions: { reviewers },
        },
      });
    await deploy(reviewedBy(team, role));
    expect(await stack.up(reviewedBy(role, team), { refresh: true })).toEqual({ it: "same" });
    await stack.up(reviewedBy(team));
    expect((await served(sandbox, LEDGER)).security_and_analysis.secret_scanning_delegated_bypass_options).toEqual({
      reviewers: [{ reviewer_id: 7, reviewer_type: "TEAM", mode: "ALWAYS" }],
    });
  });

  test("changes the visibility only when allowed, also to undo an outside change", async () => {
    const { sandbox, stack, deploy } = await scene();
    await deploy(ledger({ visibility: "private" }));
    await expect(stack.preview(ledger({ visibility: "public" }))).rejects.toThrow("allowVisibilityChange");
    await outside(sandbox, "PATCH", LEDGER, { visibility: "public" });
    await stack.up(ledger({ visibility: "private" }), { refresh: true });
    expect(stack.outputs("it").drifted).toEqual(["visibility"]);
    expect(takeWrites(sandbox)).toEqual([]);
    await stack.up(ledger({ visibility: "private", allowVisibilityChange: true }));
    expect(await served(sandbox, LEDGER)).toMatchObject({ visibility: "private" });
  });

  test.each([[[]], [["slow-repositories", "same-visibility-refused"]]])(
    "archives last and unarchives first, with the switches %j",
    async (switches) => {
      const { sandbox, stack, deploy } = await scene({ switches });
      const state = (visibility: string, archived: boolean) =>
        ledger({ visibility, archived, allowVisibilityChange: true });
      const takeAccepted = () =>
        sandbox.requests
          .splice(0)
          .flatMap(({ method, status, body }) => (method !== "GET" && status === 200 ? [body] : []));
      await deploy(state("private", false));
      await stack.up(state("internal", true));
      expect(takeAccepted()).toEqual([{ visibility: "internal" }, { archived: true }]);
      await stack.up(state("private", false));
      expect(takeAccepted()).toEqual([{ archived: false }, { visibility: "private" }]);
    },
  );
});

describe("an archived repository", () => {
  const settings = { description: "Books", allowRebaseMerge: false, vulnerabilityAlerts: true, securityUpdates: true };

  test("has no false drift, is adopted as it is, and gets no write", async () => {
    const { sandbox, stack, deploy } = await scene();
    await deploy(ledger({ ...settings, archived: true }));
    expect(await served(sandbox, `${LEDGER}/vulnerability-alerts`)).toBeUndefined();
    expect(await stack.refresh()).toEqual({});
    await new Stack(sandbox).up(ledger({ ...settings, archived: true, adopt: true }));
    const edited = ledger({ ...settings, archived: true, description: "Old books" });
    await expect(stack.up(edited)).rejects.toThrow("declare `archived: false` to change description");
    expect(takeWrites(sandbox)).toEqual([]);
  });

  test("keeps its drift without failing the run", async () => {
    const { sandbox, stack, deploy, warnings } = await scene();
    await deploy(ledger(settings));
    await outside(sandbox, "PATCH", LEDGER, { description: "Closed", archived: true });
    await stack.up(ledger(settings), { refresh: true });
    expect(stack.outputs("it").drifted).toEqual(["description"]);
    expect(warnings()).toContain("is archived");
    expect(takeWrites(sandbox)).toEqual([]);
  });
});

test.each([
  ["a new public one", { after: { name: "ledger", visibility: "public" } }, ["becomes-public"]],
  ["a new private one", { after: { name: "ledger" } }, []],
  ["adopting a public one", { after: { name: "web", visibility: "public", adopt: true } }, []],
  [
    "opening one",
    { after: { name: "api", visibility: "public", adopt: true, allowVisibilityChange: true } },
    ["becomes-public"],
  ],
  [
    "closing one",
    { after: { name: "web", visibility: "private", adopt: true, allowVisibilityChange: true } },
    ["loses-access"],
  ],
  ["archiving on delete", { before: { name: "api", onDelete: "archive" } }, ["loses-access"]],
  ["keeping on delete", { before: { name: "api", onDelete: "keep" } }, []],
])("a plan says what %s means for people", async (_, sides, expected) => {
  const { sandbox } = await scene();
  const { findings, notChecked } = await reportOn(sessionOn(sandbox), { it: { kind: "Repository", ...sides } });
  const rules = findings.map(({ rule }) => rule.id);
  expect(rules.filter((id) => /public|access|fail/.test(id))).toEqual(expected);
  expect(notChecked).toEqual([]);
});
