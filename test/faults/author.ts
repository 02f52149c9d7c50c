import { isDeepStrictEqual } from "node:util";
import type { Random } from "../support/random";
import type { Program, Props, ResourceOptions, Stack } from "../support/stack";
import { at, type Estate } from "./estate";
import { recordsOf } from "./records";
import { type Address, files, isSecret, type KindModel, THEIRS } from "./models";

/** The connection that reaches the server by its second host name. */
export const ALIAS = "alias";

/** What the author means, by ids, and the names that the program gives for it. Those may be out of date. */
export interface Wish extends Address {
  /** The name of its repository or the slug of its team. */
  homeName?: string;
  /** Whether the program gives the branch, or leaves it to be the default. */
  namesBranch?: boolean;
  inputs: Props;
  grants?: { id: number; name: string }[];
  adopt?: boolean;
  connection?: string;
  options?: ResourceOptions;
}

const CHANGES = ["none", "none", "inputs", "inputs", "inputs", "remove", "key", "resource name"] as const;
const RARE_CHANGES = ["resource name", "handover", "connection"] as const;

/** A secret that was adopted without its value cannot be made again. */
export const lacksValue = ({ model, inputs }: Wish) => isSecret(model) && inputs.value === undefined;

/** What the server should have. */
export function valuesOf(wish: Wish): Props {
  const repositories = wish.grants?.map(({ id }) => id).sort((a, b) => a - b);
  return { ...wish.inputs, ...(lacksValue(wish) && { value: THEIRS }), ...(repositories && { repositories }) };
}

function locationOf({ model, key, homeName, namesBranch, branch }: Wish): Props {
  return {
    [model.key[0]]: model.lives === "team" ? homeName : key,
    repository: model.lives === "repository" ? homeName : undefined,
    branch: namesBranch ? branch : undefined,
  };
}

/** Writes a random program, and edits it as people do. */
export class Author {
  readonly wishes = new Map<string, Wish>();
  /** The organization that the settings give. */
  org: string;
  private counter = 0;

  constructor(
    private readonly random: Random,
    private readonly estate: Estate,
    private readonly stack: Stack,
  ) {
    this.org = estate.login;
  }

  get program(): Program {
    const declarations = [...this.wishes].map(([name, wish]) => {
      const { model, inputs, grants, adopt, connection, options } = wish;
      const repositories = grants?.map(({ name }) => name);
      const dependsOn = options?.dependsOn?.filter((other) => this.wishes.has(other));
      const given = { family: model.family, ...locationOf(wish), ...inputs, repositories, adopt, connection };
      return [name, [model.kind, given, { ...options, dependsOn }]];
    });
    return Object.fromEntries(declarations);
  }

  async add(count: number) {
    for (; count > 0; count--) {
      const model = this.random.pick(this.estate.present);
      const older = [...this.wishes.keys()];
      const dependsOn = older.length > 0 && this.random.chance(0.25) ? [this.random.pick(older)] : [];
      const options = { dependsOn, deleteBeforeReplace: this.random.chance(0.3) };
      const wish = { ...this.newAddress(model), inputs: model.draw(this.random), options };
      const adopts = isSecret(model) && this.random.chance(0.3);
      this.declare(adopts ? await this.withoutValue(wish) : this.reshared(wish));
    }
  }

  async edit() {
    for (const [name, wish] of [...this.wishes]) {
      const change = this.random.chance(0.25) ? this.random.pick(RARE_CHANGES) : this.random.pick(CHANGES);
      // No resource may have it yet, and then none would delete it.
      const awaitsAdoption = wish.adopt && !this.isHeld(name) && at(this.estate.census(), wish).length > 0;
      if (change === "inputs") this.wishes.set(name, this.redrawn(wish));
      if (change === "resource name") this.rename(name, wish);
      if (change === "connection") {
        this.wishes.set(name, { ...wish, adopt: true, connection: wish.connection ? undefined : ALIAS });
      }
      if (awaitsAdoption) continue;
      if (change === "remove") this.wishes.delete(name);
      if (change === "key") this.wishes.set(name, await this.rekeyed(wish));
      if (change === "handover" && !wish.model.renamable) await this.handOver(name, wish);
    }
    await this.add(this.random.between(0, 3));
  }

  /**
   * Only the state can tell what a name used to mean. So a name that has passed to a namesake is corrected wherever the
   * state does not have it, as a newcomer would rightly take it for the namesake.
   */
  correctMisleadingNames() {
    const misleads = (sort: KindModel["lives"], name: string, id: number) =>
      (this.estate.meaningOf(sort, name) ?? id) !== id;
    for (const [name, wish] of [...this.wishes]) {
      const { model, home, homeName, grants = [] } = wish;
      const isHeld = this.isHeld(name);
      if (!isHeld && misleads("org", this.org, this.estate.orgId)) this.org = this.estate.login;
      if (!isHeld && ((homeName && misleads(model.lives, homeName, home)) || this.isOffDefault(wish)))
        this.correctPlace(name, wish);
      const isUnpinned = !isHeld || !this.holdsGrants(name, wish);
      if (
        grants.some(({ id, name }) => misleads("repository", name, id) && (isUnpinned || !this.estate.repository(id)))
      )
        this.correctGrants(wish);
    }
  }

  /** Follows what happened on the server. With `lazily`, only as far as an `up` needs it to succeed. */
  catchUp({ lazily = false } = {}) {
    this.org = this.estate.login;
    for (const [name, wish] of [...this.wishes]) {
      const { model, home, grants = [] } = wish;
      const isStuck = model.lives === "repository" && !this.estate.writable().includes(home);
      const isUnfindable = model.lives === "team" && !this.isHeld(name);
      if (!lazily || isStuck || isUnfindable || this.isOffDefault(wish)) this.correctPlace(name, wish);
      if (!lazily || grants.some(({ id }) => !this.estate.repository(id))) this.correctGrants(wish);
    }
  }

  /** A repository was deleted, and another one made under its name. */
  followSuccessor(id: number, successor: number) {
    const { name: homeName, default_branch } = this.estate.repository(successor)!;
    for (const [name, wish] of [...this.wishes]) {
      wish.grants &&= wish.grants.map((each) => (each.id === id ? { id: successor, name: homeName } : each));
      if (wish.home !== id) continue;
      Object.assign(wish, { home: successor, homeName, branch: wish.branch && default_branch, namesBranch: false });
      if (lacksValue(wish)) this.wishes.delete(name);
    }
  }

  private correctPlace(name: string, wish: Wish) {
    const { model, home } = wish;
    if (model.lives === "repository" && !this.estate.writable().includes(home)) this.wishes.delete(name);
    else
      Object.assign(wish, { homeName: this.homeName(wish), namesBranch: wish.namesBranch || this.isOffDefault(wish) });
  }

  private correctGrants(wish: Wish) {
    wish.grants &&= this.named(wish.grants.map(({ id }) => id));
  }

  private isOffDefault({ home, branch, namesBranch }: Wish) {
    const usual = this.estate.repository(home)?.default_branch ?? branch;
    return branch !== undefined && !namesBranch && branch !== usual;
  }

  /** Whether the state has the resource where the program now puts it. */
  private isHeld(name: string) {
    const wish = this.wishes.get(name)!;
    const stored = this.stack.resources.get(name);
    if (!stored || recordsOf(stored).unfinished || at(this.estate.census(), wish).length === 0) return false;
    const place = Object.entries({ ...locationOf(wish), connection: wish.connection });
    return place.every(([input, value]) => (stored.outputs[input] ?? undefined) === value);
  }

  private holdsGrants(name: string, { grants = [] }: Wish) {
    const { pins = {} } = recordsOf(this.stack.resources.get(name)!);
    return isDeepStrictEqual(pins, Object.fromEntries(grants.map(({ id, name }) => [name, id])));
  }

  private declare(wish: Wish) {
    this.wishes.set(`r${++this.counter}`, wish);
  }

  private rename(name: string, wish: Wish) {
    this.wishes.delete(name);
    this.declare({ ...wish, adopt: true });
  }

  /** The resource moves on to another object, and one that waits for it adopts the first. */
  private async handOver(name: string, wish: Wish) {
    const next = await this.rekeyed(wish);
    this.wishes.set(name, { ...next, options: { ...wish.options, deleteBeforeReplace: true } });
    this.declare({ ...wish, adopt: true, options: { dependsOn: [name] } });
  }

  private async rekeyed(wish: Wish) {
    const next = { ...wish, ...this.newAddress(wish.model) };
    return lacksValue(wish) ? this.withoutValue(next) : next;
  }

  private redrawn(wish: Wish): Wish {
    const { model, inputs } = wish;
    if (lacksValue(wish)) return model.shared ? { ...wish, grants: this.drawGrants() } : wish;
    const rotated = { ...wish, inputs: { ...inputs, ...model.draw(this.random) } };
    return this.random.chance(0.5) ? rotated : this.reshared(rotated);
  }

  private reshared(wish: Wish): Wish {
    if (!wish.model.shared) return wish;
    const visibility = this.random.pick(["selected", "selected", "all", "private"]);
    const grants = visibility === "selected" ? this.drawGrants() : undefined;
    return { ...wish, inputs: { ...wish.inputs, visibility }, grants };
  }

  /** Without a list, the grants are not managed. */
  private drawGrants() {
    return this.random.chance(0.6) ? this.named(this.random.some(this.estate.repositories)) : undefined;
  }

  private named(ids: number[]) {
    return ids.flatMap((id) => this.estate.repository(id) ?? []).map(({ id, name }) => ({ id, name }));
  }

  private async withoutValue(wish: Wish): Promise<Wish> {
    await wish.model.plant(this.estate.sandbox, wish);
    await this.estate.letReplicasCatchUp();
    return { ...wish, inputs: wish.model.shared ? { visibility: "selected" } : {}, adopt: true };
  }

  private newAddress(model: KindModel) {
    const { estate } = this;
    const key = model.key[1](++this.counter);
    const homes = {
      org: () => estate.orgId,
      repository: () => this.random.pick(estate.writable()),
      team: () => estate.addTeam(key),
    };
    const home = homes[model.lives]();
    const branch = model === files ? estate.repository(home)!.default_branch : undefined;
    return { model, home, key, branch, homeName: this.homeName({ model, home }), namesBranch: false };
  }

  private homeName({ model, home }: Pick<Address, "model" | "home">) {
    return model.lives === "team" ? this.estate.slugOf(home) : this.estate.repository(home)?.name;
  }
}
