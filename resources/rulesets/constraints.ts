import type { Constraint, Failure } from "../../provider/kind";
import { describeActor, type BypassActor } from "./actors";
import { REPOSITORY_CONDITIONS } from "./conditions";
import { governsRefs, type Inputs } from "./inputs";
import { rulesIn, targetsOf } from "./rules";

function rulesFitTarget({ target, rules }: Inputs): Failure | undefined {
  const misfit = rulesIn(rules).find((name) => !targetsOf(name).includes(target));
  if (misfit === undefined) return undefined;
  const fitting = targetsOf(misfit).join(" or ");
  return { field: `rules.${misfit}`, reason: `does not fit the target ${target}. It needs the target ${fitting}.` };
}

function refsFitTarget({ target, conditions }: Inputs): Failure | undefined {
  const field = "conditions.refName";
  const refName = conditions?.refName;
  if (!governsRefs(target)) return refName && { field, reason: `does not fit the target ${target}.` };
  if (!refName) return { field, reason: `is required for the target ${target}, such as { include: ["~ALL"] }.` };
  const prefix = target === "tag" ? "refs/tags/" : "refs/heads/";
  const words = target === "tag" ? ["~ALL"] : ["~ALL", "~DEFAULT_BRANCH"];
  for (const list of ["include", "exclude"] as const) {
    const index = refName[list].findIndex((pattern) => !words.includes(pattern) && !pattern.startsWith(prefix));
    if (index < 0) continue;
    return { field: `${field}.${list}.${index}`, reason: `must start with ${prefix}, or be ${words.join(" or ")}.` };
  }
  return undefined;
}

function modesFitTarget({ target, bypassActors = [] }: Inputs): Failure | undefined {
  const index = bypassActors.findIndex(({ mode }) => mode === "pull_request");
  if (index < 0 || target === "branch") return undefined;
  return { field: `bypassActors.${index}.mode`, reason: "can be pull_request only for the target branch." };
}

export function repeatedActor(actors: BypassActor[] = []): Failure | undefined {
  const seen = new Set<string>();
  const index = actors.findIndex((actor) => seen.size === seen.add(describeActor(actor).toLowerCase()).size);
  return index < 0 ? undefined : { field: `bypassActors.${index}`, reason: "is the same actor as an earlier entry." };
}

export function selectsRepositories({ conditions = {} }: Inputs): Failure | undefined {
  if (REPOSITORY_CONDITIONS.filter((name) => conditions[name] !== undefined).length === 1) return undefined;
  return { field: "conditions", reason: `needs exactly one of ${REPOSITORY_CONDITIONS.join(", ")}.` };
}

export const constraints: Constraint<Inputs>[] = [
  rulesFitTarget,
  refsFitTarget,
  modesFitTarget,
  ({ bypassActors }) => repeatedActor(bypassActors),
];
