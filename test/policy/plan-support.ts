import { expect } from "vitest";
import { auditPlan } from "../../gitops/audit/plan";
import { forecastPlan } from "../../gitops/plan/lookup";
import type { Step } from "../../gitops/plan/steps";
import { parseStack } from "../../gitops/stacks";
import type { PolicyFile } from "../../policy";
import { resolvePolicy } from "../../policy/policy";
import { withNewerRules } from "../../policy/scope";
import { kindNamed } from "../../resources";
import { openSandbox, sessionOn } from "../support/sandbox";
import { Stack, type Program, type Props } from "../support/stack";

export interface Scene {
  policy?: Partial<PolicyFile>;
  env?: Record<string, string>;
  step?: Partial<Step>;
  newOnly?: boolean;
  withReasons?: boolean;
}

export async function deployed(program: Program = {}) {
  const sandbox = await openSandbox();
  const stack = new Stack(sandbox, { CHARTER_ADOPT: "true" });
  await stack.up(program);
  return { sandbox, stack };
}

/** What the rules say of a plan with these changes: inputs over the stored ones, a new resource, or a delete. */
export async function judged(
  stack: Stack,
  changes: Record<string, Props | [string, Props] | null>,
  { policy, env, step, newOnly, withReasons }: Scene = {},
) {
  const state = await parseStack(JSON.stringify(stack.export()), "the stack");
  const names = new Set([...stack.resources.keys(), ...Object.keys(changes)]);
  const steps = [...names].map((name) => {
    const stored = state.resources.find((resource) => resource.name === name);
    const change = changes[name];
    const [kind, inputs] = Array.isArray(change) ? change : [stored!.kind.name, { ...stored!.state.inputs, ...change }];
    return {
      op: !stored ? "create" : change === null ? "delete" : change ? "update" : "same",
      name,
      urn: name,
      kind: kindNamed(kind),
      stored,
      secret: [],
      failures: [],
      outputs: stored?.props,
      before: stored && { inputs: stored.state.inputs, unrevealed: [] },
      after: change === null ? undefined : { inputs, unrevealed: [] },
      ...step,
    } as Step;
  });
  const session = sessionOn(stack.sandbox, { env });
  const plan = { stack: state, session, steps, refreshed: true };
  const forecasts = await forecastPlan({ ...plan, session: sessionOn(stack.sandbox, { env }) });
  stack.sandbox.clearLog();
  const kinds = steps.map(({ kind }) => kind!.name);
  const verdict = await auditPlan(
    plan,
    forecasts,
    withNewerRules(resolvePolicy({ version: 1, ...policy }), { kinds }),
    newOnly,
  );
  expect(stack.sandbox.writes()).toEqual([]);
  return [
    ...verdict.findings!.map(({ rule, subject }) => `${rule.id} ${subject.name ?? subject.label}`),
    ...verdict.notChecked!.map(
      ({ fields, subject, reason }) =>
        `? ${fields} ${subject.name ?? subject.label}${withReasons ? `: ${reason}` : ""}`,
    ),
  ];
}
