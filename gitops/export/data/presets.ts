// Works out presets from what repositories have in common. Each extends at most one other, and none takes a value away.
import { commonValues, without, type Values } from "../common-values";

export interface Member {
  name: string;
  values: Values;
}

/** A preset or a repository, with only the values that differ from those that it extends. */
export interface Layer extends Member {
  extends?: string;
}

interface Base {
  name?: string;
  /** With those that it inherits. */
  values: Values;
}

const ROOT = "common";
const MAX_PRESETS = 30;
const MAX_DEPTH = 4;
/** A preset is one more place to look, so it must save this many values. */
const MIN_SAVING = 6;

export function findPresets(members: Member[]): { presets: Layer[]; members: Layer[] } {
  const presets: Layer[] = [];
  const placed: Layer[] = [];

  function derive(name: string, group: Member[], base: Base): Base {
    const values = without(commonValues(group.map((member) => member.values)), base.values);
    if (values.size * (group.length - 1) < MIN_SAVING) return base;
    presets.push({ name, values, extends: base.name });
    return { name, values: new Map([...base.values, ...values]) };
  }

  function divide(group: Member[], base: Base, depth: number): void {
    let left = group;
    while (depth < MAX_DEPTH && presets.length < MAX_PRESETS) {
      const alike = mostAlike(left, base.values);
      const namesake = alike.find(({ name }) => !presets.some((preset) => preset.name === `like-${name}`));
      const derived = namesake ? derive(`like-${namesake.name}`, alike, base) : base;
      if (derived === base) break;
      divide(alike, derived, depth + 1);
      const taken = new Set(alike);
      left = left.filter((member) => !taken.has(member));
    }
    placed.push(
      ...left.map(({ name, values }) => ({ name, values: without(values, base.values), extends: base.name })),
    );
  }

  divide(members, derive(ROOT, members, { values: new Map() }), 1);
  return { presets, members: placed };
}

/** The members that a new preset would save the most values. */
function mostAlike(members: Member[], inherited: Values): Member[] {
  const holders = new Map<string, number[]>();
  members.forEach(({ values }, position) => {
    for (const entry of without(values, inherited)) {
      const key = entry.join("=");
      const positions = holders.get(key) ?? [];
      positions.push(position);
      holders.set(key, positions);
    }
  });
  const savings = new Map<string, number>();
  let best = { saving: 0, positions: [] as number[] };
  for (const positions of holders.values()) {
    const group = positions.join();
    const saving = (savings.get(group) ?? 0) + positions.length - 1;
    savings.set(group, saving);
    if (saving > best.saving) best = { saving, positions };
  }
  return best.positions.flatMap((position) => members[position] ?? []);
}
