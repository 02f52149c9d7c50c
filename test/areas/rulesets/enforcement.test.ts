import { expect, test } from "vitest";
import { Context } from "../../../provider/context";
import { kindNamed } from "../../../resources";
import { fnmatch } from "../../../resources/fnmatch";
import { applicableRulesets, liveRulesets, subjectOf } from "../../../resources/rulesets/applicable";
import { fileAt } from "../../support/contents";
import { openSandbox, outside, served, sessionOn } from "../../support/sandbox";
import { type Props, Stack } from "../../support/stack";
import { liveRuleset, ORG, WEB } from "./live";
import { ON_DEFAULT, orgGuard, repoGuard } from "./support";

const reviewed = { rules: { pullRequest: {} } };
const pushes = (rules: Props) => ({ target: "push", conditions: { repositoryName: { include: ["a*"] } }, rules });

test.each<[Props, boolean]>([
  [reviewed, false],
  [{ ...reviewed, bypassActors: [{ orgAdmins: true, mode: "pull_request" }, { team: "interns" }] }, false],
  [{ ...reviewed, bypassActors: [{ orgAdmins: true }] }, true],
  [{ ...reviewed, bypassActors: [{ role: "write", mode: "exempt" }] }, true],
  [{ ...reviewed, enforcement: "evaluate" }, true],
  [{ ...reviewed, conditions: { ...ON_DEFAULT, repositories: ["web"] } }, true],
  [{ rules: { deletion: true, nonFastForward: true } }, true],
  [{ rules: { requiredSignatures: true } }, false],
  [{ rules: { commitMessagePattern: { operator: "starts_with", pattern: "JIRA-" } } }, false],
  [{ rules: { commitMessagePattern: { operator: "starts_with", pattern: "JIRA-", negate: true } } }, true],
  [pushes({ fileExtensionRestriction: { restrictedFileExtensions: ["*.md"] } }), false],
  [pushes({ filePathRestriction: { restrictedFilePaths: ["secrets/**/*"] } }), true],
])("under %j a file is written: %s", async (inputs, isWritten) => {
  const sandbox = await openSandbox();
  await new Stack(sandbox).up(orgGuard(inputs));
  const up = new Stack(sandbox).up({ it: ["RepoFile", { repository: "api", path: "notes/a.md", content: "a" }] });
  if (isWritten) await up;
  else await expect(up).rejects.toThrow(/rule/i);
  expect((await fileAt(sandbox, "api", "notes/a.md"))?.text).toBe(isWritten ? "a" : undefined);
});

test("a branch is neither created nor deleted against a ruleset", async () => {
  const sandbox = await openSandbox();
  const branch = (name: string) => ({
    it: ["Branch", { repository: "web", name, onDelete: "delete" }] as [string, Props],
  });
  const stack = new Stack(sandbox);
  await stack.up(branch("v/1"));
  const conditions = { refName: { include: ["refs/heads/v/*"] } };
  await new Stack(sandbox).up(repoGuard({ conditions, rules: { creation: true, deletion: true } }));
  await expect(new Stack(sandbox).up(branch("v/2"))).rejects.toThrow(/creations being restricted/);
  await expect(stack.destroy()).rejects.toThrow(/Cannot delete this branch/);
});

test("the history tells who made each version, and when", async () => {
  const sandbox = await openSandbox();
  await new Stack(sandbox).up(repoGuard());
  const url = `${WEB}/${(await liveRuleset(sandbox, WEB)).id}`;
  const { updated_at } = await outside(sandbox, "PUT", url, { enforcement: "disabled" });
  const [newer, older] = await served(sandbox, `${url}/history`);
  const admin = await served(sandbox, "/users/sandbox-admin");
  expect(newer).toMatchObject({ actor: { id: admin.id, type: "User" }, updated_at });
  expect(older.updated_at < updated_at).toBe(true);
  expect((await served(sandbox, `${url}/history/${older.version_id}`)).state.enforcement).toBe("active");
});

test.each([
  ["qa/*", "qa/a", true],
  ["qa/*", "qa/a/b", false],
  ["qa/**", "qa/a/b", false],
  ["qa/**/*", "qa/a", true],
  ["qa/**/*", "qa/a/.b/c", true],
  ["v[0-9].?", "v1.x", true],
  ["v[!0-9]", "v1", false],
  ["a(b|c)", "ab", false],
  ["a(b)+*", "a(b)+1", true],
  ["{a,b}", "a", false],
  ["!a", "b", false],
  ["Main", "main", false],
])("the pattern %s matches %s: %s", (pattern, name, matches) => {
  expect(fnmatch(pattern, name)).toBe(matches);
});

test("the rulesets that apply are those whose rules the server lists for the branch", async () => {
  const sandbox = await openSandbox();
  await outside(sandbox, "PUT", "/orgs/acme/properties/schema/tier", { value_type: "string" });
  await outside(sandbox, "PATCH", "/repos/acme/api/properties/values", {
    properties: [{ property_name: "tier", value: "gold" }],
  });
  const all = { include: ["~ALL"] };
  const gold = { name: "tier", propertyValues: ["gold", "silver"] };
  const open = { name: "visibility", propertyValues: ["public"], source: "system" };
  const declared: Record<string, Props> = {
    named: { conditions: { ...ON_DEFAULT, repositoryName: { ...all, exclude: ["D*"] } } },
    listed: { conditions: { refName: { ...all, exclude: ["refs/heads/v/*"] }, repositories: ["docs"] } },
    gold: { conditions: { refName: { include: ["refs/heads/v/*"] }, repositoryProperty: { include: [gold] } } },
    rest: { conditions: { refName: all, repositoryProperty: { exclude: [gold, open] } } },
    idle: { enforcement: "evaluate", conditions: { refName: all, repositoryName: all } },
    tags: { target: "tag", conditions: { refName: all, repositoryName: all } },
  };
  const resources = Object.entries(declared).map(([name, inputs]) => [
    name,
    orgGuard({ name, ...inputs, rules: { deletion: true } }).it,
  ]);
  await new Stack(sandbox).up(Object.fromEntries(resources));
  const context = new Context(sessionOn(sandbox), { org: "acme" });
  const live = await liveRulesets(context, "org");
  const namesFor = async (name: string, ref?: string) => {
    const subject = subjectOf(await context.repositories.get(name), name === "api" ? { tier: "gold" } : {});
    return applicableRulesets(live, subject, ref)
      .map((each) => each.name)
      .sort();
  };
  const names = new Map((await served(sandbox, ORG)).map(({ id, name }: Props) => [id, name]));
  for (const [repository, branch, expected] of [
    ["web", "main", ["named"]],
    ["web", "v/1", []],
    ["api", "v/1", ["gold"]],
    ["api", "v/1/fix", []],
    ["docs", "main", ["listed", "rest"]],
    ["docs", "v/1", ["rest"]],
  ] as const) {
    expect(await namesFor(repository, `refs/heads/${branch}`)).toEqual(expected);
    const rules = await served(sandbox, `/repos/acme/${repository}/rules/branches/${encodeURIComponent(branch)}`);
    expect(rules.map(({ ruleset_id }: Props) => names.get(ruleset_id)).sort()).toEqual(expected);
  }
  expect(await namesFor("api", "refs/tags/v1")).toEqual(["tags"]);
  expect(await namesFor("api")).toEqual(["gold", "named", "tags"]);
});

test("a plan says who comes to bypass a ruleset, and who no longer does", async () => {
  const context = new Context(sessionOn(await openSandbox()), { org: "acme" });
  const actors = (...teams: string[]) => ({
    name: "guard",
    bypassActors: teams.map((team) => ({ team, mode: "always" })),
  });
  const transition = { inputs: actors("a", "B"), before: actors("b", "c"), isDelete: false, edits: [] };
  expect(await kindNamed("OrgRuleset").effects!(transition, context)).toEqual([
    { is: "gains", who: "team a", what: "bypass (always) of the ruleset guard" },
    { is: "loses", who: "team c", what: "bypass (always) of the ruleset guard" },
  ]);
});
