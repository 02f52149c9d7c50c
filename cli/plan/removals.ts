import { InvalidArgumentError } from "commander";
import type { Finding } from "../report/model";
import { count } from "../report/wording";
import { objectKey } from "./lookup";
import { subjectAt, type Plan } from "./plan";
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

/** For each delete or replacement that leaves its old object on the server, the reason. */
export function survivors(plan: Plan): Map<Step, string> {
  const declared = new Set(plan.steps.flatMap((step) => objectKey(plan, step, step.after) ?? []));
  const reasonFor = (step: Step): string | false => {
    const subject = subjectAt(plan, step, step.before);
    if (step.retained) return "it has `retainOnDelete`.";
    if (!subject) return false;
    if (!subject.kind.remove || subject.kind.leaves?.(subject.inputs)) return "a delete leaves it as it is.";
    return declared.has(objectKey(plan, step, step.before) ?? "") && "the program still declares it.";
  };
  return new Map(
    plan.steps.filter(dropsOld).flatMap((step) => {
      const reason = reasonFor(step);
      return reason ? [[step, reason] as const] : [];
    }),
  );
}

function dropsOld({ op }: Step): boolean {
  return op === "delete" || op === "replace";
}

/** A replacement counts, as it removes the old object. */
export function checkDeleteLimit(plan: Plan, allowed: DeleteLimit): Finding[] {
  const removed = plan.steps.filter(dropsOld).length - survivors(plan).size;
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
