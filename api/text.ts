export const MASK = "[secret]";

/** Decodes UTF-8 or UTF-16, with or without a byte order mark. `TextDecoder` does not detect the encoding itself. */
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

/**
 * Escapes control and bidirectional characters, so that untrusted text cannot control a terminal or forge a log line.
 */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function camelCase(name: string): string {
  return name.replace(/(?<=[a-z0-9])_([a-z0-9])/g, (_, letter: string) => letter.toUpperCase());
}

export function snakeCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

/** Case-insensitive. `*` matches any text. */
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
