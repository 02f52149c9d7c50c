import { optionName, type Limit } from "../options";
import type { Finding } from "../report/model";
import { count } from "../report/wording";
import { survives, type Forecasts } from "./lookup";
import type { Plan } from "./plan";
import { RULES } from "./rules";
import type { Step } from "./steps";

export function allows(limit: Limit, removed: number, existing: number): boolean {
  return typeof limit === "number" ? removed <= limit : removed * 100 <= limit.percent * existing;
}

export function formatLimit(limit: Limit): string {
  return typeof limit === "number" ? String(limit) : `${limit.percent}%`;
}

function dropsOld({ op }: Step): boolean {
  return op === "delete" || op === "replace";
}

/** A replacement counts, as it removes the old object. */
export function checkDeleteLimit(plan: Plan, forecasts: Forecasts, allowed: Limit): Finding[] {
  const removed = plan.steps.filter((step) => dropsOld(step) && !survives(step, forecasts.get(step))).length;
  const existing = plan.steps.filter(({ before }) => before).length;
  if (allows(allowed, removed, existing)) return [];
  const limit = formatLimit(allowed);
  return [
    {
      rule: RULES.tooManyDeletes,
      subject: { label: plan.stack.name, stack: plan.stack.name },
      message: `The plan removes ${removed} of ${count(existing, "resource")}, and \`${optionName("maxDeletes")}\` allows ${limit}.`,
      details: { removed, existing, limit },
    },
  ];
}
