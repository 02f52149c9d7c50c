import type { Forecast } from "../../provider/lifecycle/forecast";
import { textsIn } from "../../provider/handle";
import { scrub } from "../report/masking";
import { bySubject, groupBy, inOrder, type Finding, type Report } from "../report/model";
import { capitalized } from "../report/wording";
import { differencesOf, overwritesOf, wholeOf } from "./changes";
import { NO_DETAILS, type Details } from "./details";
import { findingsOnPeople } from "./effects";
import { survives, type Forecasts } from "./lookup";
import { printableNames } from "./names";
import { describeStep, secretsOf, type Plan } from "./plan";
import { RULES } from "./rules";
import { onlyAdds, withEntries } from "./set-entries";
import type { Step } from "./steps";

const RESTORES = "It was deleted outside Pulumi, so this reverts an outside edit.";

/** What a further check of the plan adds to its report. */
export type Verdict = Partial<Pick<Report, "findings" | "notChecked" | "notes">>;

/** The findings of `verdicts` come first where they fail the plan, and last where they do not. */
export function reportOf(
  plan: Plan,
  forecasts: Forecasts,
  details: Map<Step, Details>,
  verdicts: Verdict[] = [],
): Report {
  const gaps = gapsIn(plan, forecasts);
  const secrets = new Set(secretsOf(plan).map((secret) => secret.toLowerCase()));
  const steps = plan.steps.flatMap((step) => {
    const known = details.get(step) ?? NO_DETAILS;
    const findings = findingsOf(plan, step, forecasts.get(step) ?? {}, known);
    return findings.map((finding) =>
      withNames(plan, step, finding, (field) => printableNames(known.names[field], secrets)),
    );
  });
  const untold = [...details].flatMap(([step, { untold: why }]) =>
    why ? { subject: describeStep(plan, step), reason: `It is not known whose access changes: ${why}` } : [],
  );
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
    notChecked: [...gaps.notChecked, ...untold, ...verdicts.flatMap(({ notChecked = [] }) => notChecked)],
    notes: [...notesOn(plan), ...gaps.notes, ...plan.session.notices, ...verdicts.flatMap(({ notes = [] }) => notes)],
  };
  const liveSecrets = [...forecasts].flatMap(([{ secret }, { write: { decision } = {} }]) =>
    decision && "change" in decision ? textsIn(secret.map((name) => decision.change.live.values[name])) : [],
  );
  return scrub(report, [...secretsOf(plan), ...liveSecrets]);
}

function findingsOf(plan: Plan, step: Step, forecast: Forecast, details: Details): Finding[] {
  const subject = describeStep(plan, step);
  if (step.failures.length > 0)
    return [{ subject, rule: RULES.invalid, message: step.failures.map(sentence).join(" ") }];
  const failures = [forecast.write?.doubt, forecast.removal?.doubt].flatMap((doubt) =>
    doubt?.is === "conflict" || doubt?.is === "failure"
      ? { rule: RULES[doubt.is], message: capitalized(doubt.reason) }
      : [],
  );
  // For a create that fails, the failure is the only finding.
  const outcomes = step.op === "create" && failures.length > 0 ? [] : outcomesOf(step, forecast, details);
  return [...failures, ...findingsOnPeople(details.effects), ...outcomes].map((finding) => ({ subject, ...finding }));
}

function outcomesOf(step: Step, forecast: Forecast, details: Details): Omit<Finding, "subject">[] {
  const { decision, doubt } = forecast.write ?? {};
  const remarks = [
    fateOf(step, forecast),
    step.restores && RESTORES,
    doubt?.is === "pending" && `Not looked up, as ${doubt.reason}`,
  ];
  const message = remarks.filter(Boolean).join(" ") || undefined;
  const base = { message, details: step.restores ? { reverts: true } : undefined };
  const overwrites =
    decision?.is === "adopt"
      ? withEntries(step, overwritesOf(step, decision.change, details), forecast.write)
      : undefined;
  const writing = onlyAdds(forecast.write) ? RULES.create : RULES.overwrite;
  const takeover = overwrites ? [{ rule: overwrites.length > 0 ? writing : RULES.adopt, changes: overwrites }] : [];
  switch (step.op) {
    case "same":
      return [];
    case "delete":
      return [
        survives(step, forecast)
          ? { ...base, rule: RULES.forget }
          : { ...base, rule: RULES.delete, changes: withEntries(step, wholeOf(step), forecast.removal) },
      ];
    case "replace":
      return [
        { ...base, rule: RULES.replace, changes: withEntries(step, differencesOf(step, details), forecast.removal) },
        ...takeover,
      ];
    case "update": {
      const changes = withEntries(step, differencesOf(step, details), forecast.write);
      if (decision?.is === "stuck") {
        const unrepaired = changes.map((change) => ({ ...change, reverts: undefined, note: undefined }));
        return [{ rule: RULES.stuck, changes: unrepaired, message: `It stays as it is. ${decision.reason}` }];
      }
      return [
        { rule: RULES.update, changes, message: message ?? (changes.length > 0 ? undefined : "No field changes.") },
      ];
    }
    case "create":
      if (takeover.length === 0) return [{ ...base, rule: RULES.create, changes: wholeOf(step) }];
      return takeover.map((finding) => ({ ...finding, message: doubt && message }));
  }
}

/** Why the old object of a delete or a replacement is not deleted. */
function fateOf({ op, retained }: Step, { removal: { decision } = {} }: Forecast): string | false {
  if (op !== "delete" && op !== "replace") return false;
  const it = op === "replace" ? "The old object" : "It";
  if (retained) return `${it} stays on the server, as it has \`retainOnDelete\`.`;
  if (decision?.is === "release")
    return `${it} leaves the state, and the server keeps whatever it has. ${decision.reason}`;
  return decision?.is === "keep" && `${it} stays on the server, as ${decision.reason}`;
}

function sentence(text: string): string {
  return text.replace(/(?<![.?])$/, ".");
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

/** A failed read makes the plan incomplete only with a refresh, and never for an action. */
function gapsIn(plan: Plan, forecasts: Forecasts): Required<Omit<Verdict, "findings">> {
  const gaps = [...forecasts].flatMap(([step, { write, removal }]) =>
    [write, removal].flatMap((prospect) => {
      if (prospect?.doubt?.is !== "unreadable") return [];
      const isNew = prospect === write && step.op !== "update";
      const reason = `${isNew ? "It may exist already" : "It may fail"}: ${prospect.doubt.reason}`;
      const counts = step.kind?.nature !== "action" && (isNew || plan.refreshed);
      return { counts, subject: describeStep(plan, step, prospect === write ? step.after : step.before), reason };
    }),
  );
  gaps.sort(bySubject);
  return {
    notChecked: gaps.filter(({ counts }) => counts).map(({ subject, reason }) => ({ subject, reason })),
    notes: [
      ...groupBy(
        gaps.filter(({ counts }) => !counts),
        ({ reason }) => reason,
      ),
    ].map(
      ([reason, [first, ...rest]]) =>
        `${first?.subject.label ?? ""}${rest.length > 0 ? ` and ${rest.length} more` : ""} could not be looked up. ${reason}`,
    ),
  };
}

function notesOn({ refreshed, stack }: Plan): string[] {
  return [
    !refreshed && "Made without a refresh, so it knows no outside edit since the last one.",
    stack.interrupted && "An update of this stack is running or was cut off, so its state may lag behind.",
  ].filter((note) => note !== false);
}
