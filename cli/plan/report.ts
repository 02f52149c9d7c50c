import { textsIn } from "../../provider/subject";
import { scrub } from "../report/masking";
import { bySubject, inOrder, type Finding, type NotChecked, type Report } from "../report/model";
import { differencesOf, overwritesOf, wholeOf } from "./changes";
import { NO_DETAILS, type Details } from "./details";
import type { Outcome } from "./lookup";
import { printableNames } from "./names";
import { describeStep, secretsOf, type Plan } from "./plan";
import { survivors } from "./removals";
import { RULES } from "./rules";
import type { Step } from "./steps";

const CONFLICT =
  "It exists already. If the resource was renamed in the program, give its old name in `aliases`. " +
  "To take the object over, set `adopt: true`.";
const RESTORES = "It was deleted outside Pulumi, so this reverts an outside edit.";

/** What a further check of the plan adds to its report. */
export type Verdict = Partial<Pick<Report, "findings" | "notChecked" | "notes">>;

/** The findings of `verdicts` come first where they fail the plan, and last where they do not. */
export function reportOf(
  plan: Plan,
  outcomes: Map<Step, Outcome>,
  details: Map<Step, Details>,
  verdicts: Verdict[] = [],
): Report {
  const staying = survivors(plan);
  const secrets = new Set(secretsOf(plan).map((secret) => secret.toLowerCase()));
  const steps = plan.steps.flatMap((step) => {
    const known = details.get(step) ?? NO_DETAILS;
    const findings = findingsOf(plan, step, outcomes.get(step), staying.get(step), known);
    return findings.map((finding) =>
      withNames(plan, step, finding, (field) => printableNames(known.names[field], secrets)),
    );
  });
  const added = verdicts.flatMap(({ findings = [] }) => findings);
  const report: Report = {
    command: "plan",
    targets: [plan.stack.name],
    clean: "No changes",
    sides: ["now", "planned"],
    checked: plan.steps.length,
    findings: [
      ...added.filter(({ rule }) => rule.fails),
      ...inOrder(steps, Object.values(RULES)),
      ...added.filter(({ rule }) => !rule.fails),
    ],
    notChecked: [...gapsIn(plan, outcomes), ...verdicts.flatMap(({ notChecked = [] }) => notChecked)],
    notes: [...notesOn(plan), ...verdicts.flatMap(({ notes = [] }) => notes)],
  };
  const liveSecrets = [...outcomes].flatMap(([{ secret }, outcome]) =>
    outcome.is === "adoption" ? textsIn(secret.map((name) => outcome.change.live.values[name])) : [],
  );
  return scrub(report, [...secretsOf(plan), ...liveSecrets]);
}

function findingsOf(
  plan: Plan,
  step: Step,
  outcome: Outcome | undefined,
  stays: string | undefined,
  details: Details,
): Finding[] {
  if (step.op === "same") return [];
  const subject = describeStep(plan, step);
  const kept = stays && `${step.op === "replace" ? "The old object" : "It"} stays on the server, as ${stays}`;
  const message = [kept, step.restores && RESTORES, outcome?.is === "pending" && `Not looked up, as ${outcome.reason}`]
    .filter(Boolean)
    .join(" ");
  const base = { subject, message: message || undefined, details: step.restores ? { reverts: true } : undefined };
  const takeover = takeoverOf(step, outcome, details).map((finding) => ({ subject, ...finding }));
  switch (step.op) {
    case "delete":
      return [stays ? { ...base, rule: RULES.forget } : { ...base, rule: RULES.delete, changes: wholeOf(step) }];
    case "replace":
      return [{ ...base, rule: RULES.replace, changes: differencesOf(step, details) }, ...takeover];
    case "update": {
      const changes = differencesOf(step, details);
      return [{ subject, rule: RULES.update, changes, message: changes.length > 0 ? undefined : "No field changes." }];
    }
    case "create":
      return takeover.length > 0 ? takeover : [{ ...base, rule: RULES.create, changes: wholeOf(step) }];
  }
}

/** Puts each id's name beside it, in the label and in the values. */
function withNames(
  plan: Plan,
  step: Step,
  finding: Finding,
  namesOf: (field: string) => Record<string, string>,
): Finding {
  const version = step.after ?? step.before;
  const inputs = Object.entries(version?.inputs ?? {}).map(([field, value]): [string, unknown] => {
    const name = typeof value === "number" ? namesOf(field)[value] : undefined;
    return [field, name === undefined ? value : `${String(value)} (${name})`];
  });
  return {
    ...finding,
    subject: describeStep(plan, step, version && { ...version, inputs: Object.fromEntries(inputs) }),
    changes: finding.changes?.map((change) => {
      const names = namesOf(change.field);
      return Object.keys(names).length > 0 ? { ...change, names } : change;
    }),
  };
}

function takeoverOf(step: Step, outcome: Outcome | undefined, details: Details): Omit<Finding, "subject">[] {
  if (outcome?.is === "conflict") return [{ rule: RULES.conflict, message: CONFLICT }];
  if (outcome?.is !== "adoption") return [];
  const changes = overwritesOf(step, outcome.change, details);
  return [{ rule: changes.length > 0 ? RULES.overwrite : RULES.adopt, changes }];
}

function gapsIn(plan: Plan, outcomes: Map<Step, Outcome>): NotChecked[] {
  return [...outcomes]
    .flatMap(([step, outcome]) =>
      outcome.is === "unreadable"
        ? { subject: describeStep(plan, step), reason: `It may exist already: ${outcome.reason}` }
        : [],
    )
    .sort(bySubject);
}

function notesOn({ refreshed, stack }: Plan): string[] {
  return [
    !refreshed && "Made without a refresh, so it knows no outside edit since the last one.",
    stack.interrupted && "An update of this stack is running or was cut off, so its state may lag behind.",
  ].filter((note) => note !== false);
}
