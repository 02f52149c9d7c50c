// Makes a file say what its edited draft says, by changing only the ranges of the text that must change.
import { isAlias, isCollection, isMap, isPair, isScalar, isSeq, type ParsedNode } from "yaml";
import { dataOf, isDraftMap, isMergeKey, isSameDraft, mergedPairs, Source } from "./draft";
import type { Draft, DraftList, DraftMap, SourcePair } from "./draft";
import { blockLines, canSpliceBlock, endOf, endOfLead, inline, isLeftOut, spanOf } from "./items";
import { spliceBlock, spliceFlow, type Collection, type Outcome } from "./items";
import { Splices } from "./splices";

const BLOCK_HEADER = /[|>][\d+-]*/y;

/** A valid data file. Edit `root`, and then call `text` once. */
export class YamlEditor {
  readonly root: DraftMap;
  private readonly splices: Splices;
  private readonly source: Source;
  /** What the anchors that stay hold from now on. */
  private readonly anchors = new Map<ParsedNode | undefined, Draft>();
  private readonly noted: ParsedNode[] = [];

  constructor(text: string) {
    this.splices = new Splices(text);
    this.source = new Source(this.splices.text);
    this.root = this.source.draftOf(this.source.root) as DraftMap;
  }

  text(): string {
    const { root, splices } = this;
    const node = this.source.root;
    if (!node || isLeftOut(node)) {
      // After the comments, unless the document has an end marker.
      const at = /^\.\.\.\s/m.exec(splices.text)?.index ?? splices.text.length;
      if (root.pairs.size > 0) splices.insert(at, blockLines(dataOf(root), 0));
    } else if (!this.editInside(node, root)) {
      splices.replace(node.range[0], endOf(node, splices.text), inline(dataOf(root), false));
    }
    return splices.result();
  }

  /** False if the node must be replaced as a whole. */
  private editInside(node: ParsedNode, draft: Draft): boolean {
    // An alias is written out once its anchor says something else.
    if (isAlias(node)) return isSameDraft(this.anchors.get(this.source.targetOf(node)), draft);
    if (isScalar(node)) return isSameDraft(this.source.draftOf(node), draft);
    if (typeof draft !== "object" || draft?.source !== node) return false;
    const { splices, anchors, noted } = this;
    const [spliced, anchored] = [splices.count, noted.length];
    const outcomes = isDraftMap(draft) ? this.editMap(node, draft) : this.editList(node, draft);
    const kept = outcomes.filter((outcome) => typeof outcome === "number").length;
    if (kept === node.items.length && kept === outcomes.length) return true;

    const spans = node.items.map((_, index) => spanOf(node, index, splices.text));
    // A pair in a list, as in `[a: 1]`, has no brackets of its own. Only a whole file can be empty without any.
    const isBlock = !node.flow && (outcomes.length > 0 || node === this.source.root);
    if (node.srcToken?.type === "flow-collection" && kept > 0) spliceFlow(splices, spans, outcomes);
    else if (isBlock && canSpliceBlock(splices, spans, outcomes)) spliceBlock(splices, spans, outcomes);
    else {
      splices.undoTo(spliced);
      for (const inner of noted.splice(anchored)) anchors.delete(inner);
      return false;
    }
    return true;
  }

  /** An item that has moved up is written anew. */
  private editList(node: Collection, { items }: DraftList): Outcome[] {
    let last = -1;
    return items.map(({ from = -1, value }) => {
      if (from <= last) return { added: [dataOf(value)] };
      this.editItem(node, from, value);
      return (last = from);
    });
  }

  private editMap(node: Collection, { pairs }: DraftMap): Outcome[] {
    const own = new Map([...pairs].map(([key, { from, value }]) => [from, { key, value }]));
    const merged = new Map<string, Draft>();
    const kept = (node.items as SourcePair[]).flatMap((pair, index) => {
      const { key, value } = isMergeKey(pair)
        ? { key: undefined, value: this.mergedNow(pair.value) }
        : { ...own.get(index) };
      if (value === undefined) return [];
      if (key === undefined)
        for (const [name, inner] of mergedPairs(value)) if (!merged.has(name)) merged.set(name, inner);
      this.editItem(node, index, value, key);
      return index;
    });
    const added = new Map<string, Draft>();
    for (const [key, { from, value }] of pairs) {
      if (from === undefined && !isSameDraft(merged.get(key), value)) added.set(key, value);
    }
    for (const [key, value] of merged) if (!pairs.has(key) && value !== null) added.set(key, null);
    return [...kept, ...[...added].map(([key, value]) => ({ added: new Map([[key, dataOf(value)]]) }))];
  }

  private noteAnchor(node: ParsedNode | null, draft: Draft): void {
    if (!node?.anchor) return;
    this.anchors.set(node, draft);
    this.noted.push(node);
  }

  /** What the value of a `<<` holds from now on. Nothing unless its anchors stay maps. */
  private mergedNow(node: ParsedNode | null): Draft | undefined {
    const sources = isSeq(node) ? node.items : [node];
    const maps = sources.map((each) =>
      isAlias(each) ? this.anchors.get(this.source.targetOf(each)) : this.source.draftOf(each),
    );
    if (!maps.every(isDraftMap)) return undefined;
    return isSeq(node) ? { source: node, items: maps.map((value, from) => ({ from, value })) } : maps[0];
  }

  private editItem(parent: Collection, index: number, draft: Draft, key?: string): void {
    const item = parent.items[index] as ParsedNode | SourcePair;
    if (isPair(item) && key !== undefined) {
      if (!this.editInside(item.key, key) && (isAlias(item.key) || this.source.keyOf(item) !== key)) {
        this.splices.replace(item.key.range[0], item.key.range[1], inline(key, true));
      }
      this.noteAnchor(item.key, key);
    }
    const node = isPair(item) ? item.value : item;
    const stays = node ? this.editInside(node, draft) : isSameDraft(this.source.draftOf(node), draft);
    if (!stays) this.replace(parent, index, node, inline(dataOf(draft), parent.flow === true));
    this.noteAnchor(node, draft);
  }

  /** A comment on the line of the key stays. */
  private replace(parent: Collection, index: number, node: ParsedNode | null, text: string): void {
    const { splices } = this;
    const lead = endOfLead(parent, index);
    if (!node || isLeftOut(node)) {
      splices.insert(spanOf(parent, index, splices.text).end, `${lead === undefined ? ":" : ""} ${text}`);
      return;
    }
    const [start, end] = [node.range[0], endOf(node, splices.text)];
    const header = node.srcToken?.type === "block-scalar" ? splices.after(BLOCK_HEADER, start) : undefined;
    if (header !== undefined) {
      splices.replace(start, header, text);
      splices.replace(splices.nextLine(start), splices.nextLine(end));
    } else if (isMap(parent) && isCollection(node) && !node.flow && lead !== undefined) {
      splices.insert(lead, ` ${text}`);
      splices.removeLines(start, end);
    } else splices.replace(start, end, text);
  }
}
