/** The other possible answer to a question that the API's documents leave open. It is off unless the options name it. */
export interface Switch {
  name: string;
  /** What the sandbox does while it is on, as a sentence. */
  effect: string;
}

const declared = new Map<string, Switch>();

/** Call it beside the route that the switch changes, and ask with `ctx.isOn`. */
export function defineSwitch(name: string, effect: string): Switch {
  if (declared.has(name)) throw new Error(`The sandbox declares the switch "${name}" twice.`);
  const defined = { name, effect };
  declared.set(name, defined);
  return defined;
}

export function allSwitches(): Switch[] {
  return [...declared.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}

export function checkSwitches(names: readonly string[]): readonly string[] {
  const given: unknown = names;
  if (!Array.isArray(given)) {
    throw new Error("The sandbox option switches must be a list of names.");
  }
  const unknown = names.find((name) => !declared.has(name));
  if (unknown === undefined) return names;
  const known = allSwitches().map(({ name }) => name);
  throw new Error(`The sandbox has no switch ${JSON.stringify(unknown)}. It has: ${known.join(", ")}.`);
}
