// From text to a tree in which every scalar is still text: only the schema can tell whether `007` is a number.
import { Composer, isAlias, isMap, isScalar, Lexer, LineCounter, Parser } from "yaml";
import type { CST, Document, ErrorCode, ParsedNode, YAMLMap } from "yaml";
import type { Budget } from "./budget";
import type { DataFile } from "./folder";
import { LIMITS } from "./limits";
import { shown, startOf, type Position, type Problems } from "./problems";

export interface Pair {
  key: string;
  at: Position;
  value: Syntax;
  /** It came with a `<<` key. */
  isAlias?: boolean;
}

/** The parts of an anchor are shared by its aliases, not copied. */
export type Syntax = { at: Position; isAlias?: boolean } & (
  | { type: "scalar"; text: string; isQuoted: boolean }
  | { type: "list"; items: Syntax[] }
  | { type: "map"; pairs: Pair[] }
  /** Its problem has been reported. */
  | { type: "broken" }
);

const QUOTE = "Put text that has special characters in quotes.";

/** The library's own messages can quote the text, which may be a secret. */
const SYNTAX_ERRORS: Partial<Record<ErrorCode, string>> = {
  TAB_AS_INDENT: "a tab cannot indent a line. Use spaces.",
  BAD_INDENT: "this is not indented like the lines that it belongs with, or a bracket before it is not closed.",
  BAD_DQ_ESCAPE: "this backslash starts no escape. Use single quotes, or double the backslash.",
  BAD_SCALAR_START: `a value cannot start with this character. ${QUOTE}`,
  BAD_ALIAS: `this is no valid alias or anchor. ${QUOTE}`,
  BLOCK_AS_IMPLICIT_KEY: `a map cannot start here. Check the indentation. ${QUOTE}`,
  MISSING_CHAR: "something is missing here, such as a closing quote or bracket, a comma, or a colon and a space.",
  MULTILINE_IMPLICIT_KEY: "a key must be on one line. Check that a colon and a space follow it.",
};
const TEXT_TAG = "tag:yaml.org,2002:str";
/** Each is costly for the library to make, and the later ones mostly follow from the first. */
const MOST_SYNTAX_ERRORS = 10;

/** An empty file is an empty scalar. */
export function parseFile({ file, text: raw }: DataFile, problems: Problems, budget: Budget): Syntax {
  const text = raw.replace(/\r\n?/g, "\n");
  const lines = new LineCounter();
  const at = (offset: number): Position => {
    const { line, col } = lines.linePos(offset);
    return { file, line, column: col };
  };
  const broken = (offset: number, reason: string): Syntax => {
    problems.add(at(offset), reason);
    return { type: "broken", at: at(offset) };
  };

  const tokens = tokensOf(text, lines);
  if (typeof tokens === "number") return broken(tokens, `is nested deeper than the limit of ${LIMITS.depth} levels.`);
  const unreadable = text.search(/[\uFFFD\0]/);
  if (unreadable >= 0) return broken(unreadable, "this character is not UTF-8. Save the file as UTF-8.");
  const [document, second] = composed(tokens, text.length);
  if (second) return broken(second.range[0], "a file holds one document. Remove this `---`.");
  const errors = (document?.errors ?? [])
    .filter(({ pos }, index, all) => index === 0 || at(pos[0]).line !== at(all[index - 1]?.pos[0] ?? 0).line)
    .slice(0, MOST_SYNTAX_ERRORS)
    .map(({ code, pos }) => broken(pos[0], SYNTAX_ERRORS[code] ?? `this is not valid YAML. ${QUOTE}`));
  return errors[0] ?? new TreeBuilder(at, problems, budget).build(document?.contents ?? null, startOf(file));
}

/** The offset at which the text gets too deep, if it does. Composing recurses, so that is told before. */
function tokensOf(text: string, lines: LineCounter): CST.Token[] | number {
  const parser = new Parser(lines.addNewLine);
  const tokens: CST.Token[] = [];
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) tokens.push(token);
    // The stack also holds the document and a scalar.
    if (parser.stack.length > LIMITS.depth + 2) return parser.offset;
  }
  return [...tokens, ...parser.end()];
}

function composed(tokens: CST.Token[], length: number): Document.Parsed[] {
  // The library's check for duplicate keys is quadratic, and it takes a stack trace for every error.
  const composer = new Composer({ schema: "failsafe", uniqueKeys: false });
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    const [first, second] = composer.compose(tokens, true, length);
    return [first ?? [], second ?? []].flat();
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

class TreeBuilder {
  private readonly anchors = new Map<string, Syntax>();
  private aliases = 0;

  constructor(
    private readonly at: (offset: number) => Position,
    private readonly problems: Problems,
    private readonly budget: Budget,
  ) {}

  /** `near` stands in for the position of a value that is left out. */
  build(node: ParsedNode | null, near: Position): Syntax {
    if (!node) return { type: "scalar", text: "", isQuoted: false, at: near };
    const at = this.at(node.range[0]);
    if (isAlias(node)) return this.resolve(node.source, at);
    // An alias inside its own anchor must not find an earlier anchor of that name.
    if (node.anchor) this.anchors.delete(node.anchor);
    let built: Syntax;
    if (node.tag && node.tag !== TEXT_TAG)
      built = this.refuse(at, `\`!\` starts a tag, and none is supported. ${QUOTE}`);
    else if (isScalar(node)) {
      built = { type: "scalar", text: node.source, isQuoted: node.type !== "PLAIN" || node.tag === TEXT_TAG, at };
    } else if (isMap(node)) built = { type: "map", pairs: this.pairsOf(node, at), at };
    else built = { type: "list", items: node.items.map((item) => this.build(item, at)), at };
    if (node.anchor) this.anchors.set(node.anchor, built);
    return built;
  }

  private resolve(name: string, at: Position): Syntax {
    if (++this.aliases > LIMITS.aliasesInFile) {
      this.problems.stop(at, `the file is over the limit of ${LIMITS.aliasesInFile} aliases. Use presets.`);
    }
    const anchored = this.anchors.get(name);
    if (anchored) return { ...anchored, isAlias: true };
    return this.refuse(at, `\`*\` starts an alias, but no anchor of this name ends before it. ${QUOTE}`);
  }

  private pairsOf(map: YAMLMap.Parsed, near: Position): Pair[] {
    const own = new Map<string, Pair>();
    const merged = new Map<string, Pair>();
    for (const item of map.items) {
      const key = this.build(item.key, near);
      const at = this.at(item.key.range[0]);
      const value = this.build(item.value, at);
      if (key.type !== "scalar") {
        if (key.type !== "broken") this.refuse(at, `a key must be text. ${QUOTE}`);
      } else if (key.text === "<<" && !key.isQuoted) this.mergeInto(merged, value, at);
      else if (own.has(key.text)) {
        const first = own.get(key.text)?.at.line ?? 0;
        this.refuse(at, `the key "${shown(key.text)}" is on line ${first} already. Join the two, or remove one.`);
      } else own.set(key.text, { key: key.text, at, value });
    }
    return [...new Map([...merged, ...own]).values()];
  }

  private mergeInto(merged: Map<string, Pair>, value: Syntax, at: Position): void {
    for (const source of value.type === "list" ? value.items : [value]) {
      if (source.type === "map") {
        this.budget.spend("values", source.pairs.length, at);
        for (const pair of source.pairs) if (!merged.has(pair.key)) merged.set(pair.key, { ...pair, isAlias: true });
      } else if (source.type !== "broken") this.refuse(at, "`<<` takes the alias of a map, or a list of those.");
    }
  }

  private refuse(at: Position, reason: string): Syntax {
    this.problems.add(at, reason);
    return { type: "broken", at };
  }
}
