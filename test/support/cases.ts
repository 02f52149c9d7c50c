import type { KindCase } from "./lifecycle";

const files = import.meta.glob<{ cases: KindCase[] }>("../areas/*/*.cases.ts", { eager: true });

export const allCases = Object.values(files).flatMap((file) => file.cases);

/** One case of each kind. Together they fit in one organization. */
export const firstCases = allCases.filter((each) => allCases.find(({ kind }) => kind === each.kind) === each);
