import type { Sandbox } from "../../sandbox";
import { accounts, findOrg, getOrg, type Repository, repositoryAt } from "../../sandbox/model/accounts";
import { addTeam, teams } from "../../sandbox/model/teams";
import { outside } from "../support/sandbox";
import type { Address, Sighting, KindModel } from "./models";

export const nameOf = ({ model, home, key, branch }: Address) =>
  `${model.kind}${model.family ? ` (${model.family})` : ""} ${key} in ${home}${branch ? ` on ${branch}` : ""}`;

export const isAt = (a: Address, b: Address) =>
  a.key === b.key && a.model === b.model && a.home === b.home && a.branch === b.branch;

export const at = (census: Sighting[], address: Address) => census.filter((each) => isAt(each, address));

/** The server's side of a scenario, known by ids: what is there, what its names mean, and what is not ours to touch. */
export class Estate {
  readonly orgId: number;
  /** The ids of the repositories that a program may name. Namesakes are never among them. */
  repositories: number[];
  /** A private repository that no program names, and that a narrow token does not see. */
  readonly vault: number;
  /** Objects that no program manages, as they must stay. */
  readonly strangers = new Map<string, Sighting>();
  /** Whether the state may be behind the server in a way that only a refresh can see. */
  needsRefresh = false;

  constructor(
    readonly sandbox: Sandbox,
    readonly present: KindModel[],
  ) {
    this.orgId = getOrg(sandbox.world).id;
    sandbox.addRepository("app");
    this.repositories = ["api", "app", "docs", "web"].map((name) => sandbox.repository(name).id);
    this.vault = sandbox.addRepository("vault").id;
  }

  get login() {
    return getOrg(this.sandbox.world, this.orgId).login;
  }

  /** In every organization, repository and branch. */
  census(): Sighting[] {
    return this.present.flatMap((model) => model.census(this.sandbox).map((each) => ({ ...each, model })));
  }

  /** Nothing once it is deleted or transferred. */
  repository(id: number): Repository | undefined {
    const repository = this.sandbox.state(accounts).repositories[id];
    return repository?.orgId === this.orgId ? repository : undefined;
  }

  /** The ids of all the organization's repositories. */
  owned() {
    return Object.values(this.sandbox.state(accounts).repositories).flatMap(({ id }) => this.repository(id)?.id ?? []);
  }

  /** The repositories that a program may name and can write to. */
  writable() {
    return this.repositories.filter((id) => this.repository(id)?.archived === false);
  }

  slugOf(teamId: number) {
    return this.sandbox.state(teams).find(({ id }) => id === teamId)!.slug;
  }

  addTeam(slug: string, orgId = this.orgId) {
    return addTeam(this.sandbox.world, orgId, slug).id;
  }

  /** The id that a name would lead a newcomer to. */
  meaningOf(sort: KindModel["lives"], name: string) {
    const { world } = this.sandbox;
    if (sort === "org") return findOrg(world, name)?.id;
    if (sort === "repository") return repositoryAt(world, this.login, name)?.id;
    return world.state(teams).find(({ orgId, slug }) => orgId === this.orgId && slug === name)?.id;
  }

  /** From now on, these objects must stay as they are. */
  protect(isTheirs: (sighting: Sighting) => boolean) {
    for (const each of this.census().filter(isTheirs)) this.strangers.set(nameOf(each), each);
  }

  /** A stale read shows the state before the last write, which must not be older than what was just arranged. */
  letReplicasCatchUp() {
    return outside(this.sandbox, "PATCH", `/repositories/${this.vault}`, {});
  }
}
