import { z } from "zod";
import { field } from "../../provider/fields";
import type { CommonInputs, InputsOf } from "../../provider/kind";
import { bypassActor } from "./actors";
import { orgConditions, repoConditions, type Conditions } from "./conditions";
import { orgRules, repoRules, type Rules } from "./rules";

/** What the two kinds have between them. */
export type Ruleset = Pick<InputsOf<typeof orgInputs>, "name" | "target" | "enforcement" | "bypassActors"> & {
  conditions?: Conditions;
  rules?: Rules;
};
export type Inputs = Ruleset & CommonInputs;

const name = field(
  z.string().regex(/^(?!\s)[^\p{Cc}]{1,255}(?<!\s)$/u, "must be a name of one line, with no space around it"),
  "Its name.",
  {
    identity: "renamable",
  },
);
const enforcement = field(
  z.enum(["active", "evaluate", "disabled"]).default("active"),
  "`evaluate` only records what the rules would have blocked, and needs the Enterprise plan.",
);
const bypassActors = field(
  z.array(bypassActor).optional(),
  "Who may bypass the rules. Left out, the list is not managed: give `[]` for nobody.",
  { unordered: true },
);

const TARGET =
  "What it governs. The `push` target covers every push to a private or internal repository and its forks.";
const RULES = "The rules. One that is left out or `false` is off. A parameter that is left out keeps its value.";

export const orgInputs = {
  name,
  target: field(z.enum(["branch", "tag", "push", "repository"]).default("branch"), TARGET),
  enforcement,
  conditions: field(
    orgConditions,
    "Where it applies: one of `repositoryName`, `repositories` and `repositoryProperty`, and for branches and tags `refName`.",
    { closed: true },
  ),
  bypassActors,
  rules: field(orgRules.optional(), RULES, { closed: true }),
};

export const repoInputs = {
  name,
  target: field(z.enum(["branch", "tag", "push"]).default("branch"), TARGET),
  enforcement,
  conditions: field(repoConditions.optional(), "Where it applies. Branches and tags need it.", { closed: true }),
  bypassActors,
  rules: field(repoRules.optional(), RULES, { closed: true }),
};

export type InputShape = typeof orgInputs | typeof repoInputs;

export function governsRefs(target: string): boolean {
  return target === "branch" || target === "tag";
}
