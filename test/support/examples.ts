import type { Example, Examples } from "./calls";

// With a type argument, Vitest would cache this list and miss a new file.
const files = import.meta.glob("../areas/*/examples.ts", { eager: true }) as Record<string, { examples: Examples }>;

export const examplesByArea: Record<string, Examples> = Object.fromEntries(
  Object.entries(files).map(([file, { examples }]) => [file.split("/").at(-2), examples]),
);

export function examplesOf(name: string): Example[] {
  return Object.values(examplesByArea).flatMap((examples) => examples[name] ?? []);
}
