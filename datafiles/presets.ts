// Which presets a repository gets, and in what order.
import { hasUnknown } from "../provider/compare";
import { explainIssue, hintFor } from "../provider/input-issues";
import { treeOf } from "../provider/schema";
import { repositorySelector, SELECTABLE_KEYS, selects, type Selectable, type Selector } from "../resources/data-layout";
import type { Budget } from "./budget";
import { LIMITS } from "./limits";
import { shown, type Problems } from "./problems";
import { filledIn, isBroken, memberOf, membersOf, merge, originAt, plain, textsOf, withKeys } from "./values";
import type { MapValue, Value } from "./values";

interface Preset {
  name: string;
  values: MapValue;
  /** The part of them that selectors test. */
  selectable: MapValue;
  size: Size;
  /** Itself, after all that it extends. */
  lineage: Preset[];
  depth: number;
}

interface Size {
  values: number;
  characters: number;
}

export interface Merged {
  values: MapValue;
  /** In the order in which they were applied. */
  presets: string[];
  /** The values of each of those presets. */
  layers: MapValue[];
}

const isValueKey = (key: string): boolean => key !== "extends" && key !== "appliesTo";
const isSelectable = (key: string): boolean => SELECTABLE_KEYS.includes(key);

export class Presets {
  private readonly written = new Map<string, Value>();
  private readonly resolved = new Map<string, Preset>();
  private readonly selecting: { preset: Preset; selector: Selector }[] = [];

  /** With `isIncomplete`, their file could not be read, so that a missing preset is not another problem. */
  constructor(
    file: MapValue | undefined,
    private readonly isIncomplete: boolean,
    private readonly problems: Problems,
    private readonly budget: Budget,
  ) {
    for (const { key, value, origin } of membersOf(file)) {
      if (this.written.set(key, value).size <= LIMITS.presets) continue;
      problems.stop(origin, `the file is over the limit of ${LIMITS.presets} presets.`);
    }
    for (const [name, value] of this.written) {
      const preset = this.resolve(name, value, []);
      const selector = this.selectorIn(value);
      if (preset && selector) this.selecting.push({ preset, selector });
    }
  }

  /** First the presets that select the repository, then those that it extends, then its own file. Each counts once. */
  applyTo(name: string, own: MapValue): Merged {
    const extended = this.parentsOf(own, []).flatMap(({ lineage }) => lineage);
    const selected: Preset[] = [];
    const all = (): Preset[] => [...new Set([...selected, ...extended])];
    let repository: Selectable | undefined;
    for (const { preset, selector } of this.selecting) {
      repository ??= this.selectableOf(name, all(), own);
      const answer = repository !== undefined && selects(selector, repository);
      if (typeof answer === "string") {
        const reason = `the preset "${shown(preset.name)}" selects by ${answer}, which this repository does not declare.`;
        this.problems.add(own.origin, `${reason} Add \`${answer}\` here or to one of its presets.`);
      } else if (answer) {
        selected.push(...preset.lineage);
        if (preset.lineage.some(({ selectable }) => selectable.members.size > 0)) repository = undefined;
      }
    }
    const presets = all();
    for (const { size } of presets) this.spend(size, own);
    const layers = presets.map(({ values }) => values);
    return { values: merge(layers, withKeys(own, isValueKey)), presets: presets.map((preset) => preset.name), layers };
  }

  /** Nothing, if one of the values has a problem. */
  private selectableOf(name: string, presets: Preset[], own: MapValue): Selectable | undefined {
    const layers = presets.map(({ selectable }) => selectable);
    const last = withKeys(own, isSelectable);
    for (const layer of [...layers, last]) if (layer.members.size > 0) this.spend(sizeOf(layer), own);
    const values = filledIn(plain(merge(layers, last)), () => "");
    return hasUnknown(values) ? undefined : { ...(values as Omit<Selectable, "name">), name };
  }

  private spend({ values, characters }: Size, { origin }: Value): void {
    this.budget.spend("values", values, origin);
    this.budget.spend("characters", characters, origin);
  }

  /** `chain` holds the presets that led here. */
  private parentsOf(child: Value, chain: string[]): Preset[] {
    const parents = textsOf(memberOf(child, "extends")?.value).flatMap(({ text: name, origin }) => {
      const value = this.written.get(name);
      if (chain.includes(name)) {
        const circle = [...chain.slice(chain.indexOf(name)), name].map(shown).join(" → ");
        this.problems.add(origin, `these presets extend each other in a circle: ${circle}. Remove one link.`);
      } else if (value) return this.resolve(name, value, chain) ?? [];
      else if (!this.isIncomplete) {
        const known = [...this.written.keys()].map(shown);
        const hint = known.length > 0 ? hintFor(shown(name), known, "presets") : "Add it to presets.yaml.";
        this.problems.add(origin, `there is no preset "${shown(name)}". ${hint}`);
      }
      return [];
    });
    return [...new Set(parents)];
  }

  private resolve(name: string, written: Value, chain: string[]): Preset | undefined {
    if (this.resolved.has(name) || written.type !== "map") return this.resolved.get(name);
    const parents = this.parentsOf(written, [...chain, name]);
    const depth = 1 + Math.max(0, ...parents.map((parent) => parent.depth));
    if (depth === LIMITS.depth + 1) {
      this.problems.add(written.origin, `ends a chain of presets that is longer than the limit of ${LIMITS.depth}.`);
    }
    const values = withKeys(written, isValueKey);
    const lineage = [...new Set(parents.flatMap((parent) => parent.lineage))];
    const preset = { name, values, selectable: withKeys(values, isSelectable), size: sizeOf(values), lineage, depth };
    lineage.push(preset);
    this.resolved.set(name, preset);
    return preset;
  }

  private selectorIn(preset: Value): Selector | undefined {
    const written = memberOf(preset, "appliesTo")?.value;
    if (!written || isBroken(written)) return undefined;
    const given = plain(written);
    const { data, error } = repositorySelector.safeParse(given);
    for (const issue of error?.issues ?? []) {
      for (const { path, reason } of explainIssue(treeOf(repositorySelector), given, issue)) {
        this.problems.add(originAt(written, path), `${reason}.`);
      }
    }
    if (data && sizeOf(written).values > LIMITS.selectorValues) {
      this.problems.add(written.origin, `is over the limit of ${LIMITS.selectorValues} values. Use \`extends\`.`);
      return undefined;
    }
    return data;
  }
}

function sizeOf(value: Value, size: Size = { values: 0, characters: 0 }): Size {
  size.values += 1;
  if (value.type === "leaf") size.characters += typeof value.value === "string" ? value.value.length : 0;
  else if (value.type === "list") for (const item of value.items) sizeOf(item, size);
  else for (const member of value.members.values()) sizeOf(member.value, size).characters += member.key.length;
  return size;
}
