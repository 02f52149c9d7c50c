import { expect, test } from "vitest";
import { createProject } from "../support/pulumi";
import { openSandbox, served, takeWrites } from "../support/sandbox";

const declaring = (repository: string, team: string, members: string[]) => `
  const charter = require("pulumi-charter");
  const people = new charter.OrgMembers("people", { members: ${JSON.stringify(["wren", ...members])} });
  const repository = new charter.Repository("repository", { name: "${repository}" });
  const team = new charter.Team("team", { name: "${team}" });
  new charter.Team("child", { name: "On Call", parent: team.slug });
  const lists = { maintainers: ["wren"], members: ${JSON.stringify(members)} };
  new charter.TeamMembers("members", { team: "${team}", ...lists }, { dependsOn: people });
  new charter.RepoAccess("access", { repository: repository.name, teams: { write: [team.name] } });
  new charter.RepoSecret("secret", { repository: repository.name, name: "KEY", value: "hunter2-hunter2" });`;

/** The sections of a plan that speak of people, in their order. */
function peopleIn(report: string) {
  const sections = report
    .split("\n\n")
    .filter((each) => /^(Leaves the organization|Loses access|Invited|Gains access) \(/.test(each));
  return sections.map((each) => each.replace(/\s+/g, " "));
}

test("one program onboards a team, swaps a member, renames, and is destroyed without loss", async () => {
  const sandbox = await openSandbox();
  for (const login of ["wren", "lark"]) sandbox.addMember(login);
  sandbox.addUser("finch", { installApp: false });
  const roleOf = async (login: string, repository: string) =>
    (await served(sandbox, `/repos/acme/${repository}/collaborators/${login}/permission`)).role_name;
  const project = await createProject({ env: sandbox.env, program: declaring("ledger", "Storage", ["lark"]) });
  const plan = async () => {
    const { code, stdout, output } = await project.charter(["plan"]);
    expect(code, output).toBe(0);
    return stdout;
  };

  await project.up();
  expect([await roleOf("wren", "ledger"), await roleOf("lark", "ledger")]).toEqual(["write", "write"]);
  expect(sandbox.secretValue("/repos/acme/ledger/actions/secrets/KEY")).toBe("hunter2-hunter2");
  sandbox.clearLog();
  await project.preview(["--refresh", "--expect-no-changes"]);

  project.write(declaring("ledger", "Storage", ["finch"]));
  expect(peopleIn(await plan())).toEqual([
    expect.stringMatching(/^Leaves the organization.*acme.*lark/),
    expect.stringMatching(/^Loses access.*member of the team storage.*lark/),
    expect.stringMatching(/^Invited.*member of acme.*finch/),
    expect.stringMatching(/^Gains access.*member of the team storage.*finch/),
  ]);
  expect(takeWrites(sandbox)).toEqual([]);
  await project.up();
  sandbox.acceptInvitation("finch");
  expect([await roleOf("finch", "ledger"), await served(sandbox, "/orgs/acme/memberships/lark")]).toEqual([
    "write",
    undefined,
  ]);
  sandbox.clearLog();

  project.write(declaring("books", "Archive", ["finch"]));
  const renaming = await plan();
  expect(peopleIn(renaming)).toEqual([]);
  expect(renaming).not.toMatch(/^Replace/m);
  expect((await project.up()).stdout).not.toMatch(/replace/);
  expect(takeWrites(sandbox).sort()).toEqual(["PATCH /orgs/acme/teams/storage", "PATCH /repos/acme/ledger"]);
  expect(await roleOf("finch", "books")).toBe("write");

  await project.destroy();
  expect(takeWrites(sandbox).sort()).toEqual([
    "DELETE /orgs/acme/teams/archive",
    "DELETE /orgs/acme/teams/on-call",
    "DELETE /repos/acme/books/actions/secrets/KEY",
  ]);
  expect(await served(sandbox, "/repos/acme/books")).toBeDefined();
  for (const login of ["wren", "finch"])
    expect(await served(sandbox, `/orgs/acme/memberships/${login}`)).toMatchObject({ state: "active" });
}, 300_000);
