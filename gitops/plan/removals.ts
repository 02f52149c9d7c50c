import { InvalidArgumentError } from "commander";
import type { Finding } from "../report/model";
import { count } from "../report/wording";
import { survives, type Forecasts } from "./lookup";
import type { Plan } from "./plan";
import { RULES } from "./rules";
import type { Step } from "./steps";

export interface DeleteLimit {
  most: number;
  /** Whether `most` is a percentage of what the stack has. */
  percent: boolean;
}

export function parseDeleteLimit(text: string): DeleteLimit {
  const [, number, share] = /^(?:(\d{1,9})|(\d{1,3}(?:\.\d+)?) ?%)$/.exec(text.trim()) ?? [];
  if (number !== undefined) return { most: Number(number), percent: false };
  if (Number(share) <= 100) return { most: Number(share), percent: true };
  throw new InvalidArgumentError("Give a whole number, or a percentage such as 10%.");
}

export function allows({ most, percent }: DeleteLimit, removed: number, existing: number): boolean {
  return percent ? removed * 100 <= most * existing : removed <= most;
}

export function spellLimit({ most, percent }: DeleteLimit): string {
  return `${most}${percent ? "%" : ""}`;
}

function dropsOld({ op }: Step): boolean {
  return op === "delete" || op === "replace";
}

/** A replacement counts, as it removes the old object. */
export function checkDeleteLimit(plan: Plan, forecasts: Forecasts, allowed: DeleteLimit): Finding[] {
  const removed = plan.steps.filter((step) => dropsOld(step) && !survives(step, forecasts.get(step))).length;
  const existing = plan.steps.filter(({ before }) => before).length;
  if (allows(allowed, removed, existing)) return [];
  const limit = spellLimit(allowed);
  return [
    {
      rule: RULES.tooManyDeletes,
      subject: { label: plan.stack.name, stack: plan.stack.name },
      message: `The plan removes ${removed} of ${count(existing, "resource")}, and \`--max-deletes\` allows ${limit}.`,
      details: { removed, existing, limit },
    },
  ];
}
