import type { Rule } from "../report/model";

/** Most important first. */
export const RULES = {
  missing: {
    id: "missing",
    title: "Missing",
    description: "The state has the object, and the server does not.",
    level: "error",
    fails: true,
    symbol: "-",
  },
  overwritten: {
    id: "overwritten",
    title: "Secrets overwritten",
    description: "A secret was overwritten or removed since Pulumi last wrote it.",
    level: "error",
    fails: true,
    symbol: "!",
  },
  changed: {
    id: "changed",
    title: "Changed",
    description: "The live values differ from those that the program declared.",
    level: "error",
    fails: true,
    symbol: "~",
  },
  unmanageable: {
    id: "unmanageable",
    title: "No longer manageable",
    description: "The state has the object, and it does not apply or is not available where it is.",
    level: "error",
    fails: true,
    symbol: "!",
  },
  contested: {
    id: "contested",
    title: "Claimed twice",
    description: "Several stacks manage one object, so each undoes the others' changes.",
    level: "error",
    fails: true,
    symbol: "!",
  },
  unmanaged: {
    id: "unmanaged",
    title: "Unmanaged",
    description: "The object exists, and none of the given stacks declares it.",
    level: "warning",
    fails: true,
    symbol: "+",
  },
} satisfies Record<string, Rule>;
