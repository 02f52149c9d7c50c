import { expect, test } from "vitest";
import type { AccessEntry, AccessReport } from "../../gitops";
import type { Sandbox, SandboxOptions } from "../../sandbox";
import { accessCheck, grantsOn, rankOf } from "../../sandbox/model/access";
import { accounts, findUser, getOrg } from "../../sandbox/model/accounts";
import { orgRoleOf } from "../../sandbox/model/people";
import { randomOrganization, repositoriesIn, review } from "./support";

const lineOf = ({ way, role, team, through, orgRole }: Partial<AccessEntry>, doubted = false) =>
  [way, doubted && way === "direct" ? "?" : role, team, through, orgRole].join("|");

/** With `hidesGrants`, a team's own grant may be lost behind its organization role. */
function expectAgreement(sandbox: Sandbox, report: AccessReport, hidesGrants: boolean) {
  const { world } = sandbox;
  const { id: orgId } = getOrg(world);
  const rank = (role?: string) => role && rankOf(world, orgId, role);
  expect([report.status, report.notChecked]).toEqual(["clean", []]);
  const people = sandbox.state(accounts).users.filter(({ login }) => login === (report.user ?? login));
  let ways = 0;
  for (const repo of repositoriesIn(sandbox).filter(({ name }) => report.repositories.includes(name))) {
    const check = accessCheck(world, repo);
    const here = report.access.filter(({ repository }) => repository === repo.name || repository === "*");
    for (const { id, login } of people) {
      const where = `${login} on ${repo.name}`;
      const truth = check(id);
      const told = here.filter(
        ({ person, pending, way }) => person === login && !pending && !way.endsWith("visibility"),
      );
      const isDirectInDoubt = told.some(({ way, unsure }) => way === "direct" && unsure);
      const isHidden = ({ by, team, through = team, role }: (typeof truth.ways)[number]) =>
        hidesGrants &&
        by.endsWith("team") &&
        truth.ways.some(
          (other) => other.orgRole && rank(other.role)! >= rank(role)! && (other.through ?? other.team) === through,
        );
      const lines = (some: typeof truth.ways) =>
        some.map(({ by, team, through, ...rest }) =>
          lineOf({ ...rest, way: by, team: team?.slug, through: through?.slug }, isDirectInDoubt),
        );
      const toldLines = (some: AccessEntry[]) => some.map((each) => lineOf(each, isDirectInDoubt));
      const [all, allTold] = [lines(truth.ways), toldLines(told)];
      expect(
        lines(truth.ways.filter((way) => !isHidden(way))).filter((line) => !allTold.includes(line)),
        where,
      ).toEqual([]);
      expect(
        toldLines(told.filter(({ unsure }) => !unsure)).filter((line) => !all.includes(line)),
        where,
      ).toEqual([]);
      expect(new Set(allTold).size, where).toBe(told.length);

      const own = told.filter(({ repository }) => repository === repo.name);
      const highest = new Set((own.length > 0 ? own : told).map(({ highestRole }) => rank(highestRole)));
      expect([...highest], where).toEqual(truth.role ? [rank(truth.role)] : []);
      const standing = { admin: "owner", member: "member", none: "outside collaborator" }[
        orgRoleOf(world, orgId, id) ?? "none"
      ];
      expect(
        told.filter((each) => each.standing !== standing),
        where,
      ).toEqual([]);
      ways += told.length;
    }
    const invited = grantsOn(world, repo).invitations.flatMap(({ userId, role, expired }) => {
      const { login } = findUser(world, userId)!;
      return !expired && login === (report.user ?? login) ? `${login} ${role}` : [];
    });
    expect(here.flatMap(({ person, role, pending }) => (pending ? `${person} ${role}` : [])).sort()).toEqual(
      invited.sort(),
    );
    if (report.user) continue;
    const open = here.filter(({ way }) => way.endsWith("visibility")).map(({ way }) => way);
    expect(open).toEqual(repo.visibility === "private" ? [] : [`${repo.visibility} visibility`]);
  }
  return ways;
}

const SERVERS: [string, SandboxOptions, boolean][] = [
  ["with GraphQL", {}, false],
  ["without GraphQL", { graphql: false }, false],
  ["on Enterprise Server", { edition: "server" }, true],
  ["on Enterprise Server without GraphQL", { edition: "server", graphql: false }, true],
  ["with the other answers", { switches: ["orgRoleHidesGrant", "teamListsOwnGrants", "noPermissionSources"] }, true],
];

test.each(
  SERVERS.flatMap((server, n) => (n < 2 ? [1, 2, 3, 4] : [n * 2, n * 2 + 1]).map((seed) => [seed, ...server] as const)),
)("organization %i agrees with the server's own check, %s", async (seed, _, options, hidesGrants) => {
  const { sandbox, someone } = await randomOrganization(seed, options);
  sandbox.clearLog();
  const whole = await review(sandbox);
  expect(whole.repositories).toHaveLength(repositoriesIn(sandbox).length);
  expect(expectAgreement(sandbox, whole, hidesGrants)).toBeGreaterThan(50);
  if (Object.keys(options).length === 0) {
    // Only an owner's direct role, and a reader of an archived repository, can stay in doubt here.
    const doubted = whole.access.filter(({ unsure, standing }) => unsure && standing !== "owner");
    expect(doubted.filter(({ unsure }) => !unsure!.includes("archived"))).toEqual([]);
  }
  expectAgreement(sandbox, await review(sandbox, { user: someone.login.toUpperCase() }), hidesGrants);
  expectAgreement(sandbox, await review(sandbox, { repositories: ["r3"] }), hidesGrants);
  expect(sandbox.writes()).toEqual([]);
});
