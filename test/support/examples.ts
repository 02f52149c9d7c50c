import type { Example, Examples } from "./calls";

const files = import.meta.glob<{ examples: Examples }>("../areas/*/examples.ts", { eager: true });

export const examplesByArea: Record<string, Examples> = Object.fromEntries(
  Object.entries(files).map(([file, { examples }]) => [file.split("/").at(-2), examples]),
);

export function examplesOf(name: string): Example[] {
  return Object.values(examplesByArea).flatMap((examples) => examples[name] ?? []);
}
