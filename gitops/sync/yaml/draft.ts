// The values of a YAML file, in a form that can be edited and that remembers what each part was read from.
import { isAlias, isMap, isScalar, parseDocument, visit } from "yaml";
import type { Alias, ParsedNode, Pair, YAMLMap } from "yaml";
import { NULL } from "../../../datafiles/scalars";
import { isRecord } from "../../../provider/schema";

export type Draft = string | number | boolean | null | DraftList | DraftMap;

export interface Slot {
  value: Draft;
  /** The position of the item that it was read from, in the `source` of its collection. */
  from?: number;
}

export interface DraftList {
  items: Slot[];
  source?: ParsedNode;
}

export interface DraftMap {
  pairs: Map<string, Slot>;
  source?: ParsedNode;
}

export type SourcePair = Pair<ParsedNode, ParsedNode | null>;

export function isDraftMap(draft: Draft | undefined): draft is DraftMap {
  return typeof draft === "object" && draft !== null && "pairs" in draft;
}

export function isDraftList(draft: Draft | undefined): draft is DraftList {
  return typeof draft === "object" && draft !== null && "items" in draft;
}

export function newDraft(value: unknown): Draft {
  if (Array.isArray(value)) return { items: value.map((item) => ({ value: newDraft(item) })) };
  if (!isRecord(value)) return value as Draft;
  return { pairs: new Map(Object.entries(value).map(([key, inner]) => [key, { value: newDraft(inner) }])) };
}

/** For a YAML writer. A `Map` keeps the order of keys that look like numbers. */
export function dataOf(draft: Draft): unknown {
  if (isDraftList(draft)) return draft.items.map(({ value }) => dataOf(value));
  return isDraftMap(draft) ? new Map([...draft.pairs].map(([key, { value }]) => [key, dataOf(value)])) : draft;
}

export function isSameDraft(a: Draft | undefined, b: Draft | undefined): boolean {
  if (isDraftList(a) && isDraftList(b)) {
    return (
      a.items.length === b.items.length && a.items.every(({ value }, at) => isSameDraft(value, b.items[at]?.value))
    );
  }
  if (!isDraftMap(a) || !isDraftMap(b)) return a === b;
  const isShared = ([key, { value }]: [string, Slot]): boolean => isSameDraft(value, b.pairs.get(key)?.value);
  return a.pairs.size === b.pairs.size && [...a.pairs].every(isShared);
}

export function isMergeKey({ key }: SourcePair): boolean {
  return isScalar(key) && key.source === "<<" && key.type === "PLAIN";
}

/** What `<<` brings. Of several maps, the first one wins. */
export function mergedPairs(merged: Draft): Map<string, Draft> {
  const maps = (isDraftList(merged) ? merged.items.map(({ value }) => value) : [merged]).filter(isDraftMap);
  return new Map(maps.toReversed().flatMap(({ pairs }) => [...pairs].map(([key, { value }]) => [key, value] as const)));
}

/** A valid data file with line feeds, parsed. */
export class Source {
  readonly root: ParsedNode | null;
  private readonly targets = new Map<Alias, ParsedNode | undefined>();

  constructor(readonly text: string) {
    const document = parseDocument(text, { schema: "failsafe", uniqueKeys: false, keepSourceTokens: true });
    const anchors = new Map<string, ParsedNode>();
    visit(document, {
      Alias: (_key, node) => void this.targets.set(node, anchors.get(node.source)),
      Value(_key, node) {
        if (node.anchor) anchors.set(node.anchor, node as ParsedNode);
      },
    });
    this.root = document.contents;
  }

  targetOf(alias: Alias): ParsedNode | undefined {
    return this.targets.get(alias);
  }

  keyOf({ key }: SourcePair): string {
    const node = isAlias(key) ? this.targetOf(key) : key;
    return isScalar(node) ? node.source : "";
  }

  /** Each alias gets a copy, so that an edit changes one place. A value that is left out is an empty map. */
  draftOf(node: ParsedNode | null | undefined): Draft {
    if (!node) return { pairs: new Map() };
    if (isAlias(node)) return this.draftOf(this.targetOf(node));
    if (isScalar(node)) return node.type === "PLAIN" && !node.tag ? plainValue(node.source) : node.source;
    if (isMap(node)) return { source: node, pairs: this.pairsOf(node) };
    return { source: node, items: node.items.map((item, from) => ({ from, value: this.draftOf(item) })) };
  }

  private pairsOf({ items }: YAMLMap.Parsed): Map<string, Slot> {
    const pairs = new Map<string, Slot>();
    items.forEach((pair, from) => {
      const value = this.draftOf(pair.value);
      if (!isMergeKey(pair)) pairs.set(this.keyOf(pair), { from, value });
      else for (const [key, merged] of mergedPairs(value)) if (!pairs.has(key)) pairs.set(key, { value: merged });
    });
    return pairs;
  }
}

/** Text, unless it would mean something else in quotes. */
function plainValue(text: string): Draft {
  if (text === "") return { pairs: new Map() };
  if (NULL.test(text)) return null;
  if (text === "true" || text === "false") return text === "true";
  return /^-?[\d.]+$/.test(text) && String(Number(text)) === text ? Number(text) : text;
}
