import type { Rule } from "../report/model";

const OPEN = { level: "error", fails: true, symbol: "!" } as const;
const DUE = { level: "warning", fails: true } as const;

/** Most important first. */
export const RULES = {
  conflict: {
    id: "conflict",
    title: "Changed on both sides",
    description: "The files have an edit of the same value that is not deployed yet. They stay as they are.",
    ...OPEN,
  },
  notKept: {
    id: "not-kept",
    title: "Cannot be kept",
    description: "The edit cannot be written into the data files.",
    ...OPEN,
  },
  removed: {
    id: "removed",
    title: "Deleted by hand",
    description: "The object is gone, so it leaves the files.",
    symbol: "-",
    ...DUE,
  },
  changed: {
    id: "changed",
    title: "Changed by hand",
    description: "The files get the live values.",
    symbol: "~",
    ...DUE,
  },
  added: {
    id: "added",
    title: "Added by hand",
    description: "The unmanaged object was named, so the files adopt it.",
    symbol: "+",
    ...DUE,
  },
} satisfies Record<string, Rule>;

/** The rules whose findings `yes` settles, as they are once it has. */
export const SAVED = new Map<Rule, Rule>(
  [RULES.removed, RULES.changed, RULES.added].map((rule) => [rule, { ...rule, level: "note", fails: false }]),
);
