// Where the items of a collection stand in the text, and how to take some out and put others in.
import { isCollection, isPair, isScalar, type CST, type ParsedNode, type YAMLMap, type YAMLSeq } from "yaml";
import { yamlText } from "../../export/data/yaml-text";
import type { SourcePair } from "./draft";
import type { Splices } from "./splices";

export type Collection = YAMLMap.Parsed | YAMLSeq.Parsed;

export interface Span {
  start: number;
  end: number;
}

/** An item of the result: one of the source, by its position, or a new one as a collection that holds only it. */
export type Outcome = number | { added: unknown };

const OPENERS = ["seq-item-ind", "explicit-key-ind", "anchor", "tag"];
const BEFORE_VALUE = [...OPENERS, "map-value-ind"];
const COMMA = /(?:\s|#.*\n)*,/y;
const SPACES = /[ \t]*/y;
const REST_OF_LINE = /[ \t]*,?[ \t]*(?:#.*)?\n/y;

function tokensOf({ srcToken }: Collection, index: number): CST.CollectionItem | undefined {
  return srcToken && "items" in srcToken ? srcToken.items[index] : undefined;
}

/** The end of the colon or the dash before an item's value, or of the value's anchor. */
export function endOfLead(node: Collection, index: number): number | undefined {
  const { start = [], sep } = tokensOf(node, index) ?? {};
  const last = (sep ?? start).findLast(({ type }) => BEFORE_VALUE.includes(type));
  return last && last.offset + last.source.length;
}

export function isLeftOut(node: ParsedNode): boolean {
  return isScalar(node) && node.range[0] === node.range[1];
}

/** Without the comments and the line end after it. */
export function endOf(node: ParsedNode, text: string): number {
  if (isCollection(node) && node.srcToken?.type !== "flow-collection")
    return spanOf(node, node.items.length - 1, text).end;
  return node.range[1] - Number(text[node.range[1] - 1] === "\n");
}

export function spanOf(node: Collection, index: number, text: string): Span {
  const item = node.items[index] as ParsedNode | SourcePair;
  const [first, value] = isPair(item) ? [item.key, item.value] : [item, item];
  const start = tokensOf(node, index)?.start.find(({ type }) => OPENERS.includes(type))?.offset ?? first.range[0];
  return { start, end: value && !isLeftOut(value) ? endOf(value, text) : (endOfLead(node, index) ?? first.range[1]) };
}

/** A value on one line. Between brackets, more characters need quotes. */
export function inline(value: unknown, isInFlow: boolean): string {
  const isPlain = !isInFlow && (typeof value !== "object" || value === null);
  return isPlain ? yamlText([value]).slice(2, -1) : flowItem([value]);
}

function flowItem(holder: unknown): string {
  return yamlText(holder, { flow: true }).slice(1, -2).trim();
}

export function blockLines(value: unknown, indent: number): string {
  return yamlText(value).replace(/^(?=.)/gm, " ".repeat(indent));
}

function removedAmong(spans: Span[], outcomes: Outcome[]): Span[] {
  const kept = new Set(outcomes);
  return spans.filter((_, index) => !kept.has(index));
}

/** Whether whole lines can come and go. The first item may share its line with the dash of a list around it. */
export function canSpliceBlock(splices: Splices, spans: Span[], outcomes: Outcome[]): boolean {
  return outcomes[0] === 0 || splices.startsLine(spans[0]?.start ?? 0);
}

export function spliceBlock(splices: Splices, spans: Span[], outcomes: Outcome[]): void {
  const first = spans[0]?.start ?? 0;
  const indent = first - splices.lineStart(first);
  let at = splices.lineStart(first);
  for (const outcome of outcomes) {
    if (typeof outcome === "number") at = splices.nextLine(spans[outcome]?.end ?? 0);
    else splices.insert(at, blockLines(outcome.added, indent));
  }
  // Left behind, a comment that ends an item could become a line of the block scalar before it.
  const innerComments = new RegExp(`(?:(?: *\\n)* {${indent + 1},}#.*\\n)*`, "y");
  for (const { start, end } of removedAmong(spans, outcomes)) {
    const next = splices.nextLine(end);
    splices.replace(splices.lineStart(start), splices.after(innerComments, next) ?? next);
  }
}

/** At least one item must stay. */
export function spliceFlow(splices: Splices, spans: Span[], outcomes: Outcome[]): void {
  const hasOwnLines = ({ start, end }: Span): boolean =>
    splices.startsLine(start) && splices.after(REST_OF_LINE, end) !== undefined;
  const kept = outcomes.filter((outcome) => typeof outcome === "number");
  let previous: Span | undefined;
  outcomes.forEach((outcome, index) => {
    if (typeof outcome === "number") return void (previous = spans[outcome]);
    const text = flowItem(outcome.added);
    if (!previous) {
      splices.insert(spans[kept[0] ?? 0]?.start ?? 0, `${text}, `);
      return;
    }
    const { start, end } = previous;
    const [comma, nextLine] = [splices.after(COMMA, end), splices.nextLine(end)];
    if (!hasOwnLines(previous) || (comma ?? 0) > nextLine) {
      splices.insert(end, `, ${text}`);
      return;
    }
    if (comma === undefined && typeof outcomes[index - 1] === "number") splices.insert(end, ",");
    splices.insert(nextLine, `${splices.text.slice(splices.lineStart(start), start)}${text},\n`);
  });

  const [lastKept, last] = [spans[kept.at(-1) ?? 0]?.end ?? 0, spans.at(-1)?.end ?? 0];
  const endsOnOneLine = !splices.text.slice(lastKept, last).includes("\n");
  if (endsOnOneLine) splices.replace(lastKept, last);
  for (const span of removedAmong(spans, outcomes)) {
    const { start, end } = span;
    if (endsOnOneLine && start >= lastKept) continue;
    const comma = splices.after(COMMA, end);
    if (hasOwnLines(span) && (comma ?? 0) < splices.nextLine(end)) splices.removeLines(start, end);
    else splices.replace(start, comma === undefined ? end : (splices.after(SPACES, comma) ?? comma));
  }
}
