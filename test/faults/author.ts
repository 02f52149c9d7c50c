import type { Random } from "../support/random";
import type { Program, Props } from "../support/stack";
import type { Species } from "./species";

export interface Wish {
  species: Species;
  /** The value of the species' key field. */
  key: string;
  inputs: Props;
  adopt?: boolean;
}

/** Writes a random program, and edits it as people do. */
export class Author {
  readonly wishes = new Map<string, Wish>();
  private counter = 0;

  constructor(
    private readonly random: Random,
    private readonly species: Species[],
  ) {
    for (let count = random.between(3, 8); count > 0; count--) this.add();
  }

  get program(): Program {
    const declarations = [...this.wishes].map(([name, { species, key, inputs, adopt }]) => [
      name,
      [species.kind, { ...species.place, [species.key[0]]: key, ...inputs, adopt }],
    ]);
    return Object.fromEntries(declarations);
  }

  edit() {
    for (const [name, wish] of [...this.wishes]) {
      const { species } = wish;
      const change = this.random.pick(["none", "none", "inputs", "inputs", "remove", "key", "resource name"]);
      if (change === "inputs") this.wishes.set(name, { ...wish, inputs: species.draw(this.random) });
      if (change === "key") this.wishes.set(name, { ...wish, key: this.newKey(species) });
      if (change === "remove" || change === "resource name") this.wishes.delete(name);
      if (change === "resource name") this.wishes.set(`r${++this.counter}`, { ...wish, adopt: true });
    }
    for (let count = this.random.between(0, 3); count > 0; count--) this.add();
  }

  private add() {
    const species = this.random.pick(this.species);
    this.wishes.set(`r${++this.counter}`, { species, key: this.newKey(species), inputs: species.draw(this.random) });
  }

  private newKey(species: Species) {
    return species.key[1](++this.counter);
  }
}
