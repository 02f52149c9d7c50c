import type { KindCase } from "./lifecycle";

// With a type argument, Vitest would cache this list and miss a new file.
const files = import.meta.glob("../areas/*/*.cases.ts", { eager: true }) as Record<string, { cases: KindCase[] }>;

export const allCases = Object.values(files).flatMap((file) => file.cases);

/** One case of each kind. Together they fit in one organization. */
export const firstCases = allCases.filter((each) => allCases.find(({ kind }) => kind === each.kind) === each);
