import { lookUpDetails } from "../../gitops/plan/details";
import { forecastPlan } from "../../gitops/plan/lookup";
import { planOf } from "../../gitops/plan/plan";
import { parsePreview } from "../../gitops/plan/preview";
import { parseLimit } from "../../cli/flags";
import { checkRemovalLimit } from "../../gitops/plan/removed-entries";
import { reportOf } from "../../gitops/plan/report";
import { parseStack } from "../../gitops/stacks";
import { TYPE_PREFIX } from "../../provider/kind";
import type { Session } from "../../provider/session";
import type { Props } from "../support/stack";

const EMPTY_STACK = await parseStack('{ "version": 3, "deployment": {} }', "the stack dev");

/** One resource of a preview. A kind with a colon is another provider's type. */
export interface Previewed {
  kind: string;
  /** The engine's steps; by default a create, an update or a delete, as the sides suggest. */
  ops?: string[];
  before?: Props;
  after?: Props;
  /** What the saved plan gives as the changed inputs. */
  written?: Props;
  oldState?: Props;
  replaceReasons?: string[];
  /** The names of other resources. */
  dependsOn?: string[];
}

/** The outputs of a resource that was written with these inputs. */
function stateOf(session: Session, inputs: Props) {
  const { baseUrl, org } = session.settings();
  return { ...inputs, org, __charter: { format: 1, server: baseUrl, orgFromSettings: true } };
}

/** A plan from output in the engine's form, for a stack whose state is empty. */
export function planFrom(session: Session, resources: Record<string, Previewed>, refreshed = true) {
  const steps: object[] = [];
  const resourcePlans: Props = {};
  const typeOf = (name: string) => (resources[name]!.kind.includes(":") ? "" : TYPE_PREFIX) + resources[name]!.kind;
  const urnOf = (name: string) => `urn:pulumi:dev::test::${typeOf(name)}::${name}`;
  for (const [name, { before, after, written, replaceReasons, ...rest }] of Object.entries(resources)) {
    const [type, urn] = [typeOf(name), urnOf(name)];
    const { ops = [before ? (after ? "update" : "delete") : "create"] } = rest;
    const oldState = before && {
      urn,
      type,
      custom: true,
      inputs: before,
      outputs: stateOf(session, before),
      ...rest.oldState,
    };
    const newState = after && { urn, type, custom: true, inputs: after, dependencies: rest.dependsOn?.map(urnOf) };
    steps.push(...ops.map((op) => ({ op, urn, oldState, newState, replaceReasons })));
    resourcePlans[urn] = { steps: ops, goal: after && { inputDiff: { updates: written } } };
  }
  return planOf(
    { stack: EMPTY_STACK, session },
    parsePreview(JSON.stringify({ steps }), JSON.stringify({ resourcePlans })),
    refreshed,
  );
}

export async function reportOn(
  session: Session,
  resources: Record<string, Previewed>,
  maxRemovals?: string,
  refreshed = true,
) {
  const plan = planFrom(session, resources, refreshed);
  const forecasts = await forecastPlan(plan);
  const details = await lookUpDetails(plan, forecasts);
  const verdicts = maxRemovals ? [checkRemovalLimit(plan, forecasts, details, parseLimit(maxRemovals))] : [];
  return reportOf(plan, forecasts, details, verdicts);
}
