export const MASK = "[secret]";

/** Decodes a file as people save it: UTF-8 or UTF-16, with or without a byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) {
    return new TextDecoder("utf-16le").decode(bytes);
  }
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== undefined)) {
    return new TextDecoder("utf-16be").decode(bytes);
  }
  return new TextDecoder().decode(bytes);
}

/** Spells out control and direction characters, so that foreign text cannot steer a terminal or forge a log line. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Masks each secret in `text`, also where it was escaped for a URL or for JSON, or changed case. */
export function redact(text: string, secrets: Iterable<string>): string {
  const forms = [...secrets].flatMap((secret) => [
    secret,
    secret.toUpperCase(),
    secret.toLowerCase(),
    printable(secret),
    encodeURIComponent(Buffer.from(secret).toString()),
    JSON.stringify(secret).slice(1, -1),
  ]);
  return maskAll(text, [...new Set(forms)]);
}

/** Finds all before it masks any: where two overlap, masking one would leave a part of the other. */
export function maskAll(text: string, forms: string[]): string {
  const spans = forms
    .filter((form) => text.includes(form))
    .flatMap((form) => spansOf(form, text))
    .sort(([a], [b]) => a - b);
  let [masked, position] = ["", 0];
  for (const [start, end] of spans) {
    if (start >= position) masked += text.slice(position, start) + MASK;
    position = Math.max(position, end);
  }
  return masked + text.slice(position);
}

function spansOf(form: string, text: string): [start: number, end: number][] {
  if (form.trim() === "") return [];
  // Masking a very short secret inside other words would garble the text and give the secret away.
  const isShort = /^\w{1,3}$/.test(form);
  const spans: [number, number][] = [];
  for (let start = text.indexOf(form); start >= 0; start = text.indexOf(form, start + 1)) {
    const end = start + form.length;
    if (!isShort || !/\w/.test(text.charAt(start - 1) + text.charAt(end))) spans.push([start, end]);
  }
  return spans;
}

export function camelCase(name: string): string {
  return name.replace(/(?<=[a-z0-9])_([a-z0-9])/g, (_, letter: string) => letter.toUpperCase());
}

export function snakeCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

/** In any case, where `*` stands for any text. */
export function matchesGlob(glob: string, text: string): boolean {
  const [first = "", ...middle] = glob.toLowerCase().split("*");
  const last = middle.pop();
  const lower = text.toLowerCase();
  if (last === undefined) return lower === first;
  let position = first.length;
  for (const part of middle) {
    const found = lower.indexOf(part, position);
    if (found < 0) return false;
    position = found + part.length;
  }
  return lower.startsWith(first) && lower.slice(position).endsWith(last);
}
