import { AsyncLocalStorage } from "node:async_hooks";
import { MASK, printable } from "./text";

/** Shorter secrets often occur in other text by chance, where masking would garble the text and reveal the secret. */
const SHORTEST_INSIDE_QUOTE = 4;
const SHORTEST_WORD = 6;
const SHORTEST_ANYWHERE = 12;
const SHORT_LENGTHS = Array.from({ length: SHORTEST_WORD - 1 }, (_, index) => index + 1);
const LONGEST_ADDRESS = 4096;

type Span = [start: number, end: number];

export interface MaskOptions {
  /** The text is likely to quote the secrets, so even the shortest are masked. */
  quoting?: boolean;
}

/** Secret values, and their masking in text: case-insensitive, in common encodings, and of their parts too. */
export class Secrets {
  private readonly values = new Set<string>();
  private readonly verbatim = new Set<string>();
  private readonly folded = new Set<string>();
  /** The lengths of the forms by their prefix, so that masking takes no longer with thousands of secrets. */
  private readonly lengths = new Map<string, Set<number>>();

  /** Adds every string and number in `value`, at any depth. */
  add(value: unknown): this {
    if (typeof value === "object" && value !== null) for (const item of Object.values(value)) this.add(item);
    else if (typeof value === "string" || typeof value === "number") this.addText(String(value));
    return this;
  }

  /** Finds all matches before masking any: if two overlap, masking one would leave a part of the other. */
  mask(text: string, { quoting = false }: MaskOptions = {}): string {
    if (this.values.size === 0) return text;
    let [masked, position] = ["", 0];
    for (const [start, end] of this.spansIn(text, quoting)) {
      if (start >= position) masked += text.slice(position, start) + MASK;
      position = Math.max(position, end);
    }
    return masked + text.slice(position);
  }

  private addText(secret: string): void {
    if (secret === MASK || this.values.has(secret)) return;
    this.values.add(secret);
    const whole = [...encodingsOf(secret), Buffer.from(secret).toString("base64")];
    for (const form of whole) if (form.length < SHORTEST_ANYWHERE) this.verbatim.add(form);
    for (const form of new Set([...whole, ...partsOf(secret).flatMap(encodingsOf)].map(fold))) {
      if (form.trim() === "") continue;
      this.folded.add(form);
      const start = form.slice(0, SHORTEST_WORD);
      this.lengths.set(start, (this.lengths.get(start) ?? new Set<number>()).add(form.length));
    }
  }

  private *spansIn(text: string, quoting: boolean): Generator<Span> {
    const folded = fold(text);
    for (let start = 0; start < text.length; start++) {
      const long = this.lengths.get(folded.slice(start, start + SHORTEST_WORD)) ?? [];
      for (const length of quoting ? [...SHORT_LENGTHS, ...long] : long) {
        const span: Span = [start, start + length];
        if (span[1] > text.length || !this.folded.has(folded.slice(...span))) continue;
        if (length >= SHORTEST_ANYWHERE || this.isRealMatch(text, span, quoting)) yield span;
      }
    }
  }

  private isRealMatch(text: string, [start, end]: Span, quoting: boolean): boolean {
    const [before, found, after] = [text.charAt(start - 1), text.slice(start, end), text.charAt(end)];
    // A text may be masked more than once on its way out.
    const mask = text.lastIndexOf("[", start);
    if (text.startsWith(MASK, mask) && end <= mask + MASK.length) return false;
    const insideWord = [before + found.charAt(0), found.slice(-1) + after].some((edge) => /\w\w/.test(edge));
    if (quoting) return !insideWord || (found.length >= SHORTEST_INSIDE_QUOTE && this.verbatim.has(found));
    const isProse = /^[a-z]+$/i.test(found) && (before === " " || after === " ");
    return found.length >= SHORTEST_WORD && !insideWord && !isProse;
  }
}

/** Lower case of the same length. */
function fold(text: string): string {
  return text.replaceAll("İ", "i").toLowerCase().replaceAll("ς", "σ");
}

function encodingsOf(text: string): string[] {
  const wellFormed = Buffer.from(text).toString();
  return [
    text,
    text.toUpperCase(),
    text.toLowerCase(),
    printable(text),
    text.split(/\r?\n/).map(printable).join("\n"),
    JSON.stringify(text).slice(1, -1),
    encodeURIComponent(wellFormed),
    wellFormed.split("/").map(encodeURIComponent).join("/"),
  ];
}

/** What a label, a request or a message may show of a secret without showing all of it. */
function partsOf(secret: string): string[] {
  const text = secret.trim();
  // The lines of a key. Other lines, such as those of a workflow, are common to many files.
  if (text.includes("\n")) return [text, ...(text.match(/^[\w+/=-]{32,}$/gm) ?? [])];
  if (text.length > LONGEST_ADDRESS) return [text];
  if (/^[a-z][\w+.-]*:\/\//i.test(text) && URL.canParse(text)) return [text, ...partsOfUrl(new URL(text))];
  const segments = text.split("/");
  const folders = segments.map((_, index) => segments.slice(0, index + 1).join("/"));
  return [...segments, ...folders].filter((part) => part === text || /[\p{L}\p{N}]/u.test(part));
}

function partsOfUrl({ href, protocol, host, hostname, password, username, pathname, searchParams }: URL): string[] {
  // Short ones are words, such as `services` and `true`.
  const tokens = [username, pathname, ...pathname.split("/"), ...searchParams.values()].filter(
    ({ length }) => length >= SHORTEST_ANYWHERE,
  );
  return [href, ...(host ? [`${protocol}//${host}`, host, hostname] : []), password, ...tokens];
}

/** Masks `secrets` in a text that is likely to quote them, such as the error of the resource that holds them. */
export function redact(text: string, secrets: Iterable<unknown>): string {
  return new Secrets().add([...secrets]).mask(text, { quoting: true });
}

const runs = new AsyncLocalStorage<Secrets>();

/** Runs a command. Whatever reads a secret adds it to `knownSecrets`, and whatever prints masks with them. */
export function withMasking<T>(command: () => T): T {
  return runs.run(new Secrets(), command);
}

/**
 * The secrets that the running command has read so far. Outside `withMasking` nothing is kept from one call to the
 * next.
 */
export function knownSecrets(): Secrets {
  return runs.getStore() ?? new Secrets();
}
