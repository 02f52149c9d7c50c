// Changes that touch several kinds in one run: the plan and the `up` must agree, and nothing may be lost on the side.
import { describe, expect, test } from "vitest";
import { FORMATS } from "../../gitops/report";
import { reportOn } from "../plan/support";
import { openSandbox, served, sessionOn, takeWrites } from "../support/sandbox";
import { type Program, type Props, Stack } from "../support/stack";

const REPOSITORY = "ledger";
const IN_LEDGER = { repository: REPOSITORY };
const DEFAULT_BRANCH = { refName: { include: ["~DEFAULT_BRANCH"] } };

const repository = (inputs: Props = {}): Program => ({
  repository: ["Repository", { name: REPOSITORY, autoInit: true, ...inputs }],
});
const team = (name: string, resource = "team"): Program => ({ [resource]: ["Team", { name }] });
const access = (inputs: Props, dependsOn: string[] = []): Program => ({
  access: ["RepoAccess", { ...IN_LEDGER, ...inputs }, { dependsOn: ["repository", ...dependsOn] }],
});
const environment = (reviewers?: Props, dependsOn = ["access"]): Program => ({
  environment: ["RepoEnvironment", { ...IN_LEDGER, name: "production", reviewers }, { dependsOn }],
});
const ruleset = (bypassActors: Props[] | undefined, dependsOn: string[]): Program => ({
  ruleset: ["RepoRuleset", { ...IN_LEDGER, name: "guard", conditions: DEFAULT_BRANCH, bypassActors }, { dependsOn }],
});

async function deployed(before: Program) {
  const sandbox = await openSandbox({ users: ["finch"] });
  sandbox.addMember("ana");
  const stack = new Stack(sandbox);
  await stack.up(before);
  sandbox.clearLog();
  async function plan(after: Program, maxRemovals?: string, env?: Props) {
    const resources = (await stack.forecast(after, { env })).map(({ name, op, kind, news, olds, dependsOn }) => {
      const sides = { before: stack.resources.get(name)?.inputs, after: news, oldState: { outputs: olds } };
      return [name, { kind: kind!.name, ops: [op], ...sides, dependsOn }];
    });
    const report = await reportOn(sessionOn(sandbox, { env }), Object.fromEntries(resources), maxRemovals);
    expect(report.notChecked).toEqual([]);
    return FORMATS.text(report).replace(/\s+/g, " ");
  }
  async function reviewers() {
    const { protection_rules } = await served(sandbox, "/repos/acme/ledger/environments/production");
    const all = protection_rules.flatMap((rule: Props) => rule.reviewers ?? []);
    return all.map(({ reviewer }: Props) => reviewer.slug ?? reviewer.login);
  }
  return { sandbox, stack, plan, reviewers };
}

describe("what the program still names is not deleted", () => {
  test("a team that reviews deployments, also under --target", async () => {
    const rest = { ...repository(), ...environment({ teams: ["Keepers"] }, []) };
    const granted = { ...team("keepers"), ...access({ teams: { read: ["keepers"] } }, ["team"]) };
    const { stack, plan, reviewers } = await deployed({ ...rest, ...granted, ...environment({ teams: ["Keepers"] }) });
    expect(await plan(rest)).toMatch(/Would fail \(1\) ! Team .* of the kind RepoEnvironment,/);
    for (const target of [undefined, ["team"]])
      await expect(stack.up(rest, { target })).rejects.toThrow(/still named by .* RepoEnvironment/);
    expect(await reviewers()).toEqual(["keepers"]);
  });

  test.each<[string, Program, Program]>([
    [
      "RepoRuleset",
      { ...repository(), role: ["RepoRole", { name: "Releaser", baseRole: "write" }] },
      { ...repository(), ...ruleset([{ role: "Releaser" }], ["repository"]) },
    ],
    [
      "BranchProtection",
      { ...repository(), ...environment(undefined, ["repository"]) },
      {
        ...repository(),
        rule: ["BranchProtection", { ...IN_LEDGER, pattern: "main", requiredDeployments: ["production"] }],
      },
    ],
    [
      "RepoVariable",
      repository({ onDelete: "delete" }),
      { variable: ["RepoVariable", { repository: "acme/ledger", name: "A", value: "a" }] },
    ],
  ])("what a %s names", async (kind, named, rest) => {
    const { sandbox, stack } = await deployed(named);
    await stack.up({ ...named, ...rest });
    sandbox.clearLog();
    await expect(stack.up(rest)).rejects.toThrow(`still named by a resource of the kind ${kind},`);
    expect(takeWrites(sandbox)).toEqual([]);
  });

  test("an environment of that name in another repository is no reason", async () => {
    const variable: Program = {
      other: ["RepoEnvironment", { repository: "api", name: "production" }],
      variable: [
        "EnvironmentVariable",
        { repository: "api", environment: "production", name: "A", value: "a" },
        { dependsOn: ["other"] },
      ],
      ...repository(),
    };
    const { sandbox, stack } = await deployed({ ...variable, ...environment(undefined, ["repository"]) });
    await stack.up(variable);
    expect(takeWrites(sandbox)).toEqual(["DELETE /repos/acme/ledger/environments/production"]);
  });

  test("a member who reviews deployments", async () => {
    const program = (members: string[]): Program => ({
      people: ["OrgMembers", { members }],
      ...repository(),
      ...environment({ users: ["ana"] }, ["repository"]),
    });
    const { sandbox, stack } = await deployed(program(["ana"]));
    await expect(stack.up(program([]))).rejects.toThrow(/"ana" would be removed, but a RepoEnvironment/);
    expect(takeWrites(sandbox)).toEqual([]);
  });
});

test("one run gives a team's access and its reviews to another team", async () => {
  const program = (name: string): Program => ({
    ...repository(),
    ...team(name, name),
    ...access({ teams: { write: [name] } }, [name]),
    ...environment({ teams: [name] }),
  });
  const { stack, reviewers } = await deployed(program("keepers"));
  await stack.up(program("wardens"));
  expect(await reviewers()).toEqual(["wardens"]);
});

test("a plan counts no removal for a renamed team, and still counts a real one", async () => {
  const program = (name: string, others: string[]): Program => ({
    ...repository(),
    ...team(name),
    ...access({ teams: { write: [name, ...others] } }, ["team"]),
    ...ruleset([{ team: name }], ["access"]),
  });
  const { plan } = await deployed(program("keepers", ["platform"]));
  expect(await plan(program("wardens", ["platform"]), "0")).not.toContain("Too many removals");
  expect(await plan(program("wardens", []), "0")).toMatch(/takes 1 of/);
});

test("a plan says which ruleset a renamed repository leaves, or that it cannot tell", async () => {
  const conditions = { ...DEFAULT_BRANCH, repositoryName: { include: ["led*"] } };
  const program = (name: string): Program => ({
    ...repository({ name }),
    ...access({ repository: name, teams: { [name === REPOSITORY ? "read" : "write"]: ["platform"] } }),
  });
  const { sandbox, plan } = await deployed(program(REPOSITORY));
  await new Stack(sandbox).up({ it: ["OrgRuleset", { name: "strict", conditions, rules: { deletion: true } }] });
  const report = await plan(program("books"));
  expect(report).toMatch(/Leaves a ruleset \(1\) .* the ruleset strict .*- ledger/);
  expect(report).not.toContain("is now called");
  expect(await plan(program("ledgers"))).not.toContain("ruleset");
  const env = { CHARTER_TOKEN: sandbox.addToken({ token: "narrow", sort: "classic", scopes: ["repo", "read:org"] }) };
  expect(await plan(program("books"), undefined, env)).toContain("rulesets cannot be read");
});

describe("a plan allows for archiving in the same run", () => {
  const variable = (value: string): Program => ({
    variable: ["RepoVariable", { ...IN_LEDGER, name: "A", value }, { dependsOn: ["repository"] }],
  });
  const labels = (name: string): Program => ({
    labels: ["RepoLabels", { ...IN_LEDGER, labels: { [name]: {} } }, { dependsOn: ["repository"] }],
  });

  test("an edit fails and a delete leaves the object", async () => {
    const { sandbox, stack, plan } = await deployed({ ...repository(), ...variable("a"), ...labels("old") });
    const archived = repository({ archived: true });
    const edited = { ...archived, ...variable("a"), ...labels("new") };
    expect(await plan(edited)).toMatch(/Would fail \(1\) ! RepoLabels .* this run that archives it/);
    expect(await plan({ ...archived, ...labels("old") })).toMatch(/Forget \(1\) - RepoVariable/);
    await expect(stack.up(edited)).rejects.toThrow(/RepoLabels .* archived/);
    await stack.up(archived);
    expect(await served(sandbox, "/repos/acme/ledger/actions/variables/A")).toBeDefined();
  });

  test("an edit after unarchiving passes", async () => {
    const { stack, plan } = await deployed(repository({ archived: true }));
    const program = { ...repository({ archived: false }), ...labels("new") };
    expect(await plan(program)).not.toContain("Would fail");
    expect(await stack.up(program)).toMatchObject({ labels: "create" });
  });
});

test("a plan says that a list which leaves the program keeps its entries", async () => {
  const program = (actors?: Props[]): Program => ({ ...repository(), ...ruleset(actors, ["repository"]) });
  const { plan } = await deployed(program([{ orgAdmins: true }]));
  expect(await plan(program())).toMatch(/bypassActors.*no longer managed: the server keeps its value/);
});

test("a plan finds an outsider in a new team, unless an earlier step invites them", async () => {
  const program = (members: string[]): Program => ({
    people: ["OrgMembers", { members }],
    ...team("keepers"),
    members: ["TeamMembers", { team: "keepers", members: ["ana", "finch"] }, { dependsOn: ["team", "people"] }],
  });
  const { plan } = await deployed({});
  expect(await plan(program([]))).toMatch(/Would fail \(1\) .*"finch" is not in acme/);
  expect(await plan(program(["Finch"]))).not.toContain("Would fail");
});
