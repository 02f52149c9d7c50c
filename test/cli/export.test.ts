import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { check, format } from "prettier";
import { describe, expect, test } from "vitest";
import type { Environment } from "../../api/settings";
import { configure as drift } from "../../cli/commands/drift";
import { configure } from "../../cli/commands/export";
import { Call, Code, layOut, literal, Members } from "../../gitops/export/literal";
import type { Sandbox } from "../../sandbox";
import { filesIn, runCommand, temporaryFolder } from "../support/command";
import { declaredIn, programOf } from "../support/exported";
import { addVariable, addWebhook, AWKWARD, enumerable, fillOrganization } from "../support/organization";
import { DIALECTS, openSandbox, outside, served, takeWrites } from "../support/sandbox";
import { Stack } from "../support/stack";

async function exported(sandbox: Sandbox, args: string[] = [], env: Environment = {}, out = temporaryFolder()) {
  const outcome = await runCommand(configure, ["--out", out, ...args], { ...sandbox.env, ...env });
  return { ...outcome, out, declared: () => declaredIn(out), text: () => Object.values(filesIn(out)).join("\n") };
}

const VARIABLES = ["--kinds", "OrgVariable"];
const HIDDEN = /[^\P{C}\n]|[\u2028\u2029]/u;

describe.each(DIALECTS)("a full organization in the %s dialect", (dialect) => {
  test("is adopted whole without a write, and nothing is then unmanaged or drifted", async () => {
    const sandbox = await openSandbox({ dialect });
    await fillOrganization(sandbox);
    if (dialect === "service") {
      // Without GraphQL, the direct role of the owner who created this repository cannot be told.
      const before = await exported(sandbox, ["--kinds", "RepoAccess", "--repos", "ledger"]);
      expect([before.code, before.stdout]).toEqual([1, expect.stringMatching(/RepoAccess in ledger: users.*GraphQL/)]);
      const [creator] = await served(sandbox, "/repos/acme/ledger/collaborators?affiliation=direct");
      await outside(sandbox, "DELETE", `/repos/acme/ledger/collaborators/${creator.login}`);
      sandbox.clearLog();
    }
    const { code, stdout, declared } = await exported(sandbox, ["--all", "--repos"]);
    expect(code, stdout).toBe(0);
    const resources = declared();
    expect(new Set(resources.map(({ kind }) => kind))).toEqual(new Set(enumerable));

    const stack = new Stack(sandbox);
    await stack.up(programOf(resources));
    expect(stack.resources.size).toBe(resources.length);
    expect(await stack.refresh()).toEqual({});
    expect(new Set(Object.values(await stack.up(programOf(resources))))).toEqual(new Set(["same"]));
    const state = join(temporaryFolder(), "state.json");
    writeFileSync(state, JSON.stringify(stack.export()));
    const scan = await runCommand(
      drift,
      ["--state", state, "--unmanaged", "--all", "--repos", "--no-cache"],
      sandbox.env,
    );
    expect(scan.code, scan.stdout + scan.stderr).toBe(0);
    expect(takeWrites(sandbox)).toEqual([]);
  });
});

describe("the code", () => {
  test("is formatted, refers to resources and repositories by name, and is the same every time", async () => {
    const sandbox = await openSandbox();
    await fillOrganization(sandbox);
    const { out, declared, text, stdout } = await exported(sandbox, ["--repos"]);
    const files = filesIn(out);
    expect(filesIn((await exported(sandbox, ["--repos"])).out)).toEqual(files);
    expect(Object.keys(files)).toEqual(expect.arrayContaining(["secrets.ts", "webhooks.ts", "code-security.ts"]));
    for (const [filepath, source] of Object.entries(files).filter(([name]) => /\.(ts|json|yaml)$/.test(name))) {
      expect(await check(source, { filepath }), filepath).toBe(true);
    }
    expect(text() + stdout).not.toMatch(HIDDEN);
    expect(text() + stdout).not.toMatch(/granted-value|signing-key|sandbox-token|sandbox-password/);

    const resources = declared();
    const inputsOf = (kind: string) => resources.filter((each) => each.kind === kind).map(({ inputs }) => inputs);
    expect(Object.fromEntries(inputsOf("OrgVariable").map(({ name, value }) => [name, value]))).toMatchObject(AWKWARD);
    expect(inputsOf("OrgSecret")).toContainEqual(expect.objectContaining({ repositories: ["api", "web"] }));
    expect(resources.filter(({ name }) => /\d{4}$/.test(name))).toEqual([]);
    expect(inputsOf("CodeSecurityAttachment")).toContainEqual(
      expect.objectContaining({ configurationId: { of: expect.any(String), output: "configurationId" } }),
    );
  });

  test("has a file for what is particular to a repository, and a loop for what several have", async () => {
    const sandbox = await openSandbox();
    const names = ["one", "two", "three"];
    for (const name of [...names, "Odd_One.js"]) {
      sandbox.addRepository(name);
      await addVariable(sandbox, "TIER", "gold", `/repos/acme/${name}/actions`);
    }
    await outside(sandbox, "PATCH", "/repos/acme/Odd_One.js", { has_wiki: false, description: "Odd" });
    await addVariable(sandbox, "OWN", "v", "/repos/acme/Odd_One.js/actions");
    const { out, declared } = await exported(sandbox, ["--kinds", "Repository,RepoVariable", "--repos"]);
    const files = filesIn(out);
    expect(files["index.ts"]).toMatch(/^import ".\/repositories";\n(import ".\/repos\/.*\n)+import ".\/shared";\n$/);
    expect(files["repositories.ts"]!.match(/new charter/g)).toHaveLength(1);
    expect(files["shared.ts"]!.match(/new charter/g)).toHaveLength(1);
    expect(files["repos/odd_one+js.ts"]).toMatch(/usualRepository,[^]*hasWiki: false[^]*"OWN"/);
    expect(files["repos/odd_one+js.ts"]).not.toContain("hasIssues");
    for (const [filepath, source] of Object.entries(files).filter(([name]) => name.endsWith(".ts")))
      expect(source).toBe(await format(source, { filepath }));
    const variables = declared().filter(({ inputs }) => inputs.name === "TIER");
    expect(variables.map(({ name }) => name).sort()).toEqual(["odd-one-js-tier", "one-tier", "three-tier", "two-tier"]);
    sandbox.clearLog();
    await new Stack(sandbox).up(programOf(declared()));
    expect(takeWrites(sandbox)).toEqual([]);
  });

  test("does not depend on the order in which objects were made", async () => {
    const [first, second] = [await openSandbox(), await openSandbox({ dialect: "service" })];
    const names = ["A_B", "A__B", "ZONE"];
    for (const name of names) await addVariable(first, name, "v");
    for (const name of names.toReversed()) await addVariable(second, name, "v");
    await addWebhook(first, { url: "https://a.example.test/" }, ["push", "issues"]);
    await addWebhook(second, { url: "https://a.example.test/" }, ["issues", "push"]);
    expect((await exported(first)).text()).toBe((await exported(second)).text());
  });

  test("leaves defaults out, and protects what holds a secret", async () => {
    const sandbox = await openSandbox();
    await sandbox.setSecret("/orgs/acme/actions/secrets/KEY", "value");
    await addWebhook(sandbox, { url: "https://open.example.test/" });
    await addWebhook(sandbox, { url: "https://signed.example.test/", secret: "signing-key" });
    const { declared } = await exported(sandbox, ["--kinds", "OrgSecret,OrgWebhook"]);
    const existing = { org: "acme", adopt: true };
    expect(declared().map(({ inputs, protect }) => [inputs, protect])).toEqual([
      [{ ...existing, name: "KEY" }, true],
      [{ ...existing, url: "https://open.example.test/" }, false],
      [{ ...existing, url: "https://signed.example.test/" }, true],
    ]);
  });

  test("holds no value or URL that looks like a credential, and nor does the report", async () => {
    const sandbox = await openSandbox();
    const token = `ghp_${"x1Y2".repeat(9)}`;
    await addVariable(sandbox, "INNOCENT", token);
    await addVariable(sandbox, "DB_PASSWORD", "hunter2");
    await addWebhook(sandbox, { url: "https://chat.example.test/post?token=opensesame" });
    const { code, stdout, stderr, text, declared } = await exported(sandbox, ["--kinds", "OrgVariable,OrgWebhook"]);
    expect(code).toBe(0);
    expect(text() + stdout + stderr).not.toMatch(/x1Y2|hunter2|opensesame/i);
    const keys = declared().map(({ inputs }) => (inputs.value ?? inputs.url).config);
    expect(new Set(keys).size).toBe(3);
    for (const key of keys) expect(stdout).toContain(key);
  });

  test("gives any text or JSON back as it was", () => {
    const values = fc.oneof(fc.string({ unit: "binary" }), fc.string(), fc.jsonValue({ stringUnit: "binary" }));
    const property = fc.property(values, (given) => {
      const value = JSON.parse(JSON.stringify(given));
      const code = literal(value);
      expect(code).not.toMatch(/[\p{Cc}\p{Cf}\u2028\u2029]/u);
      expect(new Function(`return ${code};`)()).toEqual(value);
    });
    fc.assert(property, { seed: 5, numRuns: 300, examples: [[JSON.parse('{"__proto__": {"a": "\\ud800"}}')]] });
  });

  test("lays out any nested inputs as Prettier would", async () => {
    const text = fc.stringMatching(/^[a-z"'\\ -]{0,70}$/, { size: "max" });
    const key = fc.stringMatching(/^[a-z][a-z-]{0,24}$/);
    const listOf = (item: fc.Arbitrary<unknown>) => fc.array(item, { maxLength: 4 });
    const objectOf = (value: fc.Arbitrary<unknown>) => fc.dictionary(key, value, { maxKeys: 3 });
    const plain = fc.oneof(text, fc.boolean(), fc.nat(), listOf(text), fc.array(fc.nat(), { maxLength: 12 }));
    const inputs = objectOf(fc.oneof(plain, objectOf(plain), listOf(objectOf(plain))));
    const property = fc.asyncProperty(text, inputs, fc.boolean(), async (name, given, protect) => {
      const args = [
        name,
        new Members([new Code("...{}"), ...Object.entries(given)], true),
        ...(protect ? [{ protect }] : []),
      ];
      const code = `${layOut("", new Call("new Kind", args), ";")}\n`;
      expect(code).toBe(await format(code, { parser: "typescript" }));
      expect(new Function("Kind", `return ${code}`)(Array).slice(0, 2)).toEqual([name, given]);
    });
    await fc.assert(property, { seed: 5, numRuns: 100 });
  });

  test("needs only this package, the SDK, TypeScript and Node's types", async () => {
    const { out } = await exported(await openSandbox(), VARIABLES);
    const { dependencies, devDependencies } = JSON.parse(filesIn(out)["package.json"]!);
    const names = Object.keys({ ...dependencies, ...devDependencies }).sort();
    expect(names).toEqual(["@pulumi/pulumi", "@types/node", "pulumi-charter", "typescript"]);
    expect(dependencies["pulumi-charter"]).toMatch(/^file:/);
  });
});

describe("what cannot be exported", () => {
  test("a kind that the token cannot read is reported and skipped", async () => {
    const sandbox = await openSandbox();
    await addVariable(sandbox, "REGION", "eu");
    await addWebhook(sandbox, { url: "https://a.example.test/" });
    const permissions = { organization_actions_variables: "read" } as const;
    const CHARTER_TOKEN = sandbox.addToken({ token: "narrow", sort: "fine-grained", permissions });
    const { code, stdout, declared } = await exported(sandbox, [], { CHARTER_TOKEN });
    expect(code).toBe(1);
    expect(stdout).toMatch(/Skipped[^]*OrgWebhook: .*organization_hooks/);
    expect(declared().filter(({ kind }) => kind.startsWith("Org"))).toMatchObject([{ inputs: { name: "REGION" } }]);
  });

  test.each(["cloud", "server"] as const)("a kind that the %s edition lacks is no failure", async (edition) => {
    const sandbox = await openSandbox({ edition });
    const env = edition === "cloud" ? { CHARTER_MANAGE_URL: undefined } : {};
    const { code, stdout } = await exported(sandbox, ["--repos"], env);
    expect(code, stdout).toBe(0);
    expect(stdout).toContain("Not available here");
  });

  test("the second webhook of one URL is reported", async () => {
    const sandbox = await openSandbox();
    await addWebhook(sandbox, { url: "https://a.example.test/" }, ["push"]);
    const { id } = await addWebhook(sandbox, { url: "https://a.example.test/" }, ["issues"]);
    const { code, stdout, declared } = await exported(sandbox, ["--kinds", "OrgWebhook"]);
    expect(code).toBe(1);
    expect(stdout).toMatch(new RegExp(`Left out:\n.*id ${id}\\).*same url`));
    await new Stack(sandbox).up(programOf(declared()));
    expect(takeWrites(sandbox)).toEqual([]);
  });

  test.each([
    [{ CHARTER_TOKEN: "wrong" }, /Bad credentials/],
    [{ CHARTER_TOKEN: undefined }, /No credentials/],
    [{ CHARTER_ORG: "nobody" }, /nothing of nobody could be read/],
  ])("with %o nothing is written", async (env, message) => {
    const { code, stderr, out } = await exported(await openSandbox(), [], env);
    expect([code, filesIn(out)]).toEqual([1, {}]);
    expect(stderr).toMatch(message);
  });
});

describe("files that exist", () => {
  test("are overwritten only with --force, and never through a link", async () => {
    const sandbox = await openSandbox();
    const [out, elsewhere] = [temporaryFolder(), join(temporaryFolder(), "mine.ts")];
    writeFileSync(elsewhere, "mine");
    symlinkSync(elsewhere, join(out, "index.ts"));
    const refused = await exported(sandbox, VARIABLES, {}, out);
    expect(refused.stderr).toMatch(/has index.ts already.*--force/);
    expect(filesIn(out)).toEqual({ "index.ts": "mine" });
    expect((await exported(sandbox, [...VARIABLES, "--force"], {}, out)).code).toBe(0);
    expect(existsSync(join(out, "Pulumi.yaml"))).toBe(true);
    expect(readFileSync(elsewhere, "utf8")).toBe("mine");
    expect((await exported(sandbox, VARIABLES, {}, out)).code).toBe(0);
  });

  test("are kept, even with --force, when a kind could not be read", async () => {
    const sandbox = await openSandbox();
    await addWebhook(sandbox, { url: "https://a.example.test/" });
    const { out } = await exported(sandbox);
    const before = filesIn(out);
    sandbox.faults.add({ kind: "status", status: 403, path: "/orgs/acme/hooks" });
    expect((await exported(sandbox, ["--force"], {}, out)).stderr).toContain("nothing was overwritten");
    expect(filesIn(out)).toEqual(before);
  });
});

describe("the scope", () => {
  test("is the organization, until --repos adds repositories and says first what that costs", async () => {
    const sandbox = await openSandbox();
    for (const name of ["web", "api"]) {
      await outside(sandbox, "POST", `/repos/acme/${name}/actions/variables`, { name: "A", value: "v" });
    }
    const repositoriesIn = async (args: string[]) =>
      (await exported(sandbox, args)).declared().flatMap(({ inputs }) => inputs.repository ?? []);
    expect(await repositoriesIn([])).toEqual([]);
    expect(sandbox.requests.filter(({ path }) => path.startsWith("/repos/"))).toEqual([]);
    expect(await repositoriesIn(["--kinds", "RepoVariable", "--repos", "WEB,web"])).toEqual(["web"]);
    sandbox.clearLog();
    const { stderr } = await exported(sandbox, ["--kinds", "RepoVariable", "--repos"]);
    expect(stderr).toContain("3 repositories takes at least 6 requests");
    expect(sandbox.requests.filter(({ path }) => path.startsWith("/repos/"))).toHaveLength(6);
  });

  test("--kinds takes in both families, and reads nothing else", async () => {
    const sandbox = await openSandbox();
    for (const family of ["actions", "agents"]) await addVariable(sandbox, "A", "v", `/orgs/acme/${family}`);
    const { declared } = await exported(sandbox, ["--kinds", "orgvariable"]);
    expect(declared().map(({ inputs }) => inputs.family)).toEqual([undefined, "agents"]);
    expect(sandbox.requests).toHaveLength(3);
  });

  test.each([
    [["--kinds", "OrgSecrets"], /Did you mean "OrgSecret"\?/],
    [["--kinds", ","], /names nothing/],
    [["--kinds", "RepoSecret"], /Add --repos/],
    [["--kinds", "RepoFile", "--repos"], /never enumerated/],
    [["--kinds", "BranchRename", "--repos"], /never enumerated/],
    [["--org", "../acme"], /must be a login/],
    [["--config-only"], /needs --stack/],
  ])("%j is refused before any request", async (args, message) => {
    const sandbox = await openSandbox();
    expect(await exported(sandbox, args)).toMatchObject({ code: 1, stderr: expect.stringMatching(message) });
    expect(sandbox.requests).toEqual([]);
  });
});
