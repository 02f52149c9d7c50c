import fc from "fast-check";

export function holds<T>(property: fc.IRawProperty<T>, numRuns = 300) {
  return fc.assert(property, { seed: 1, numRuns });
}

/** Text of a few characters, so that the ones that mean something meet often. */
export function textOf(characters: string | string[], constraints: fc.StringConstraints = {}) {
  return fc.string({ unit: fc.constantFrom(...characters), ...constraints });
}

export const anyText = (constraints: fc.StringConstraints = {}) =>
  fc.oneof(fc.string(constraints), fc.string({ unit: "binary", ...constraints }));

/** The ways in which editors and shells save a file. */
export const saving = fc.constantFrom<(text: string) => Buffer>(
  (text) => Buffer.from(text),
  (text) => Buffer.from(`\ufeff${text}`),
  (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  (text) => Buffer.from(text, "utf16le"),
  (text) => Buffer.from(text, "utf16le").swap16(),
);

/** A text with one piece cut out, or replaced by another. */
export function damaged(text: string) {
  return fc
    .tuple(fc.nat(text.length - 1), fc.nat(12), textOf('{}[]",:0a \n', { maxLength: 2 }))
    .map(([at, length, patch]) => text.slice(0, at) + patch + text.slice(at + length));
}

/** What `read` gives, or else the error, which must be of the expected class. */
export function outcomeOf<T>(read: () => T, expected: new (...args: any[]) => Error): { value?: T; error?: Error } {
  try {
    return { value: read() };
  } catch (error) {
    if (error instanceof expected) return { error };
    throw error;
  }
}
