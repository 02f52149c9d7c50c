interface Splice {
  start: number;
  end: number;
  text: string;
}

/** Changes to ranges of a text. Offsets count in `text`, which has line feeds only, and ends in one. */
export class Splices {
  readonly text: string;
  private readonly splices: Splice[] = [];

  constructor(private readonly original: string) {
    this.text = original.replace(/\r\n?/g, "\n").replace(/(?<=[^\n])$/, "\n");
  }

  /** Texts for one offset come in the order of the calls. Removed ranges may overlap. */
  replace(start: number, end: number, text = ""): void {
    this.splices.push({ start, end, text });
  }

  get count(): number {
    return this.splices.length;
  }

  undoTo(count: number): void {
    this.splices.length = count;
  }

  insert(at: number, text: string): void {
    this.replace(at, at, text);
  }

  removeLines(first: number, last: number): void {
    this.replace(this.lineStart(first), this.nextLine(last));
  }

  lineStart(at: number): number {
    return at === 0 ? 0 : this.text.lastIndexOf("\n", at - 1) + 1;
  }

  nextLine(at: number): number {
    return this.text.indexOf("\n", at) + 1 || this.text.length;
  }

  /** Where the spaces before an offset start. */
  beforeSpaces(at: number): number {
    let start = at;
    while (this.text[start - 1] === " " || this.text[start - 1] === "\t") start--;
    return start;
  }

  startsLine(at: number): boolean {
    return (this.text[this.beforeSpaces(at) - 1] ?? "\n") === "\n";
  }

  /** The end of what a sticky pattern matches at an offset. */
  after(pattern: RegExp, at: number): number | undefined {
    pattern.lastIndex = at;
    return pattern.test(this.text) ? pattern.lastIndex : undefined;
  }

  /** Untouched lines keep their own ends, and new ones get that of the first line. */
  result(): string {
    const ends: string[] = this.original.match(/\r\n?|\n/g) ?? [];
    const usual = ends[0] ?? "\n";
    let [result, position, line] = ["", 0, 0];
    const passTo = (offset: number): string => {
      const passed = this.text.slice(position, offset).replace(/\n/g, () => ends[line++] ?? usual);
      position = Math.max(position, offset);
      return passed;
    };
    for (const { start, end, text } of this.splices.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
      result += passTo(start) + text.replaceAll("\n", usual);
      passTo(end);
    }
    result += passTo(this.text.length);
    return /[^\r\n]$/.test(this.original) ? result.replace(/(?:\r\n?|\n)$/, "") : result;
  }
}
