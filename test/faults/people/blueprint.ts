import type { Random } from "../../support/random";
import type { Program, Props } from "../../support/stack";

export const LOGINS = ["ash", "birch", "cedar", "elm", "fir", "hazel", "larch"];
const GRANTS = ["triage", "write", "admin"];
/** Higher means more access, or more protection. */
export const RANKS: Record<string, number> = { member: 1, maintainer: 2, owner: 2, triage: 1, write: 2, admin: 3 };

type Roles = Map<string, string>;

interface TeamPlan {
  name: string;
  parent?: string;
  people: Roles;
}

interface RepositoryPlan {
  name: string;
  visibility: string;
  teams: Roles;
  users: Roles;
  /** The approvals that its protection and its ruleset require, and its environment's minutes of waiting. */
  strictness?: number;
}

/** A name is its object's key, a hyphen and a number, so that a rename can be told from a replacement. */
export const keyOf = (name: string) => name.split("-")[0]!;

function byRole(roles: Roles, spell = (key: string) => key) {
  const lists: Record<string, string[]> = {};
  for (const [key, role] of roles) (lists[role] ??= []).push(spell(key));
  return lists;
}

/** A random organization of people, teams and repositories, edited as its owners would. */
export class Blueprint {
  readonly people: Roles = new Map();
  readonly teams = new Map<string, TeamPlan>();
  readonly repositories = new Map<string, RepositoryPlan>();
  private counter = 0;

  constructor(private readonly random: Random) {
    for (const login of random.some(LOGINS)) this.people.set(login, random.pick(["owner", "member", "member"]));
    for (const add of [this.addTeam, this.addTeam, this.addRepository]) add.call(this);
  }

  get program(): Program {
    const teamName = (key: string) => this.teams.get(key)!.name;
    const { owner = [], member = [] } = byRole(this.people);
    const set = (inputs: Props) => ({ ...inputs, maxRemovals: LOGINS.length });
    const program: Program = { people: ["OrgMembers", set({ owners: ["sandbox-admin", ...owner], members: member })] };
    for (const [key, { name, parent, people }] of this.teams) {
      const { maintainer = [], member = [] } = byRole(people);
      const inputs = { name, privacy: "closed", parent: parent && teamName(parent) };
      program[key] = ["Team", inputs, { dependsOn: parent ? [parent] : [] }];
      const members = set({ team: name, maintainers: maintainer, members: member });
      program[`${key} members`] = ["TeamMembers", members, { dependsOn: [key, "people"] }];
    }
    for (const [key, { name, visibility, teams, users, strictness }] of this.repositories) {
      program[key] = ["Repository", { name, visibility, allowVisibilityChange: true, autoInit: true }];
      const access = set({ repository: name, teams: byRole(teams, teamName), users: byRole(users) });
      program[`${key} access`] = ["RepoAccess", access, { dependsOn: [key, "people", ...teams.keys()] }];
      if (strictness === undefined) continue;
      const reviews = { requiredApprovingReviewCount: strictness };
      const guards = {
        BranchProtection: { pattern: "main", requiredPullRequestReviews: reviews },
        RepoRuleset: {
          name: "guard",
          enforcement: "active",
          conditions: { refName: { include: ["~DEFAULT_BRANCH"] } },
          rules: { pullRequest: reviews },
        },
        RepoEnvironment: { name: "production", waitTimer: strictness, branches: [`release/${strictness}`] },
      };
      for (const [kind, inputs] of Object.entries(guards))
        program[`${key} ${kind}`] = [kind, { repository: name, ...inputs }, { dependsOn: [key] }];
    }
    return program;
  }

  /** What the server should have, in the terms of `standingsOn`. */
  get standings() {
    const ranks = new Map<string, number>();
    const note = (prefix: string, roles: Roles) =>
      roles.forEach((role, who) => ranks.set(`${prefix} ${who}`, RANKS[role]!));
    note("org", this.people);
    for (const [key, { people }] of this.teams) note(key, people);
    for (const [key, { teams, users, strictness }] of this.repositories) {
      note(key, new Map([...teams, ...users]));
      if (strictness) for (const guard of ["protection", "ruleset", "timer"]) ranks.set(`${key} ${guard}`, strictness);
    }
    return ranks;
  }

  edit(isMember: (login: string) => boolean) {
    const { random } = this;
    for (const login of random.some(LOGINS)) {
      // An owner whom a failed run did not add looks like one who has left, and demoting that one is refused.
      const mustStayOwner = this.people.get(login) === "owner" && !isMember(login);
      this.redraw(this.people, login, mustStayOwner ? ["owner"] : ["owner", "member", "member"]);
    }
    for (const [key, team] of this.teams) {
      if (random.chance(0.25)) team.name = this.nameFor(key);
      if (random.chance(0.25)) team.parent = this.anyParent(key);
      this.staff(team);
    }
    for (const [key, repository] of this.repositories) {
      if (random.chance(0.25)) repository.name = this.nameFor(key);
      if (random.chance(0.2)) repository.visibility = random.pick(["private", "internal"]);
      repository.strictness &&= random.between(1, 4);
      this.open(repository);
    }
    if (random.chance(0.25)) this.dropTeam();
    if (random.chance(0.15)) this.repositories.delete(random.pick([...this.repositories.keys(), ""]));
    if (random.chance(0.3)) this.addTeam();
    if (random.chance(0.3)) this.addRepository();
  }

  private nameFor(key: string) {
    return `${key}-${++this.counter}`;
  }

  private redraw(roles: Roles, who: string, choices: string[]) {
    if (this.random.chance(0.3)) roles.delete(who);
    else roles.set(who, this.random.pick(choices));
  }

  /** Redraws some entries, and drops those who are no longer there. */
  private shuffle(roles: Roles, candidates: Map<string, unknown>, choices: string[]) {
    for (const who of candidates.keys()) if (this.random.chance(0.35)) this.redraw(roles, who, choices);
    for (const who of roles.keys()) if (!candidates.has(who)) roles.delete(who);
  }

  private staff(team: TeamPlan) {
    this.shuffle(team.people, this.people, ["maintainer", "member"]);
  }

  private open(repository: RepositoryPlan) {
    this.shuffle(repository.teams, this.teams, GRANTS);
    this.shuffle(repository.users, this.people, GRANTS);
  }

  /** An older team or none, so there is no cycle. */
  private anyParent(key: string) {
    const keys = [...this.teams.keys()];
    return this.random.pick([undefined, ...keys.slice(0, keys.indexOf(key))]);
  }

  private addTeam() {
    const key = `team${++this.counter}`;
    const team: TeamPlan = { name: this.nameFor(key), people: new Map() };
    this.teams.set(key, team);
    team.parent = this.anyParent(key);
    this.staff(team);
  }

  private dropTeam() {
    const key = this.random.pick([...this.teams.keys(), ""]);
    this.teams.delete(key);
    for (const team of this.teams.values()) if (team.parent === key) team.parent = undefined;
    for (const { teams } of this.repositories.values()) teams.delete(key);
  }

  private addRepository() {
    const { random } = this;
    const key = `repo${++this.counter}`;
    const repository: RepositoryPlan = {
      name: this.nameFor(key),
      visibility: random.pick(["private", "internal"]),
      teams: new Map(),
      users: new Map(),
      strictness: random.chance(0.6) ? random.between(1, 4) : undefined,
    };
    this.repositories.set(key, repository);
    this.open(repository);
  }
}
