import { MASK } from "../../api/text";
import { FAILURES_INPUT } from "../../provider/deferral";
import type { Props } from "../../provider/fields";
import type { Kind } from "../../provider/kind";
import { optionsOf, secretFields } from "../../provider/state";
import { textsIn } from "../../provider/handle";
import { kindNamed } from "../../resources";
import { groupBy } from "../report/model";
import type { Stack, StackResource } from "../stacks";
import { isOurs, kindNameOf, nameOf, propsIn } from "../stacks/resource";
import { reveal } from "../stacks/secrets";
import { notUnderstood, type Preview, type ResourcePlan, type ShownState, type ShownStep } from "./preview";

export type Operation = "same" | "create" | "update" | "replace" | "delete";

/** A resource's inputs before or after a step. */
export interface Version {
  /** Includes secret values, so pass them to a report only through `fieldChange`. */
  inputs: Props;
  /** The secret inputs whose values are not available, and are masked. */
  unrevealed: string[];
}

/** What `pulumi up` would do with one resource. */
export interface Step {
  op: Operation;
  urn: string;
  name: string;
  type: string;
  /** Absent for a resource of another provider. */
  kind?: Kind;
  /** What the state had before the preview. */
  stored?: StackResource;
  /** After the refresh, if there was one. A secret keeps the value that the state has. */
  before?: Version;
  /** Values that are not known yet are `UNKNOWN`. */
  after?: Version;
  /** The outputs that go with `before`. Secrets are masked. */
  outputs?: Props;
  /** Validation failures. If there are any, `after` is absent. */
  failures: string[];
  /** The URNs of the resources that it waits for. */
  dependencies: string[];
  /** The inputs that are secret on either side. */
  secret: string[];
  /** The inputs in which the engine sees a difference. */
  touched: string[];
  replaceReasons: string[];
  /** The fields that were edited outside. */
  drifted: string[];
  /** Those of `drifted` whose live value the refresh could not learn. */
  overwritten: string[];
  /** Recreates an object that the refresh found deleted. */
  restores: boolean;
  /** A replacement that deletes before it creates. */
  deletesFirst: boolean;
  /** Pulumi does not ask for the old object to be deleted. */
  retained: boolean;
}

const OPERATIONS: Record<string, Operation | undefined> = {
  same: "same",
  create: "create",
  import: "create",
  update: "update",
  replace: "replace",
  delete: "delete",
  "delete-replaced": "delete",
};

/** One step for each custom resource, including unchanged ones. `stack` is the state before the preview. */
export function stepsOf({ shown, planned }: Preview, stack: Stack): Step[] {
  const shownByUrn = groupBy(shown, ({ urn }) => urn);
  const stored = groupBy(stack.resources, ({ urn }) => urn);
  // A default provider is planned like any resource, but its steps are not shown.
  const resources = Object.entries(planned).filter(([urn]) => !urn.split("::")[2]?.startsWith("pulumi:providers:"));
  return resources.flatMap(([urn, plan]) =>
    pair(plan.steps ?? [], shownByUrn.get(urn) ?? []).flatMap(([op, step]) => {
      const { oldState, newState } = step;
      const state = newState ?? oldState;
      if (!state) throw notUnderstood();
      if (!state.custom || state.type.startsWith("pulumi:providers:")) return [];
      const candidates = stored.get(oldState?.urn ?? urn) ?? [];
      const leftover = op === "delete" && oldState?.delete === true;
      const matching = candidates.filter(({ pendingDelete }) => pendingDelete === leftover);
      return stepOf(op, step, state, plan, matching.length === 1 ? matching[0] : undefined);
    }),
  );
}

/** Matches planned steps to displayed ones. It searches from the end, because refresh steps come first. */
function pair(ops: string[], shown: ShownStep[]): [Operation, ShownStep][] {
  const rest = [...shown];
  const wanted = [...ops];
  // A replacement includes its own delete. Any other delete is left over from an earlier replacement.
  const own = ops.includes("replace") ? ops.indexOf("delete-replaced") : -1;
  if (own >= 0) wanted.splice(own, 1);
  return wanted.flatMap((name): [Operation, ShownStep][] => {
    const op = OPERATIONS[name];
    if (!op) return [];
    const index = rest.findLastIndex((step) => step.op === name);
    const [step] = index < 0 ? [] : rest.splice(index, 1);
    if (!step && op !== "same") throw notUnderstood();
    return step ? [[op, step]] : [];
  });
}

function stepOf(
  op: Operation,
  shown: ShownStep,
  { type }: ShownState,
  plan: ResourcePlan,
  stored?: StackResource,
): Step {
  const kind = isOurs({ type }) ? kindNamed(kindNameOf({ type })) : undefined;
  const oldState = op === "create" ? undefined : shown.oldState;
  const newState = op === "delete" ? undefined : shown.newState;
  const diff = newState && plan.goal?.inputDiff;
  const written = reveal({ ...diff?.adds, ...diff?.updates });
  const touched = [...Object.keys(written.values), ...written.undecrypted, ...(diff?.deletes ?? [])];
  const known = knownSecrets(stored);
  const kept = Object.fromEntries(Object.entries(known).filter(([name]) => !touched.includes(name)));
  const secret = new Set([...written.secret, ...(stored?.secret ?? [])]);
  for (const { inputs } of [oldState, newState].flatMap((state) => state ?? [])) {
    for (const name of [...maskedIn(inputs), ...(kind ? secretFields(kind, optionsOf(inputs)) : [])]) secret.add(name);
  }
  const ops = plan.steps ?? [];
  const failures = kind ? textsIn(newState?.inputs[FAILURES_INPUT]) : [];
  return {
    op,
    urn: shown.urn,
    name: nameOf(shown.urn),
    type,
    kind,
    stored,
    before: oldState && versionOf(oldState, known),
    after: newState && failures.length === 0 ? versionOf(newState, { ...kept, ...written.values }) : undefined,
    outputs: oldState?.outputs,
    failures,
    dependencies: newState?.dependencies ?? [],
    secret: [...secret],
    touched,
    replaceReasons: shown.replaceReasons,
    ...driftOf(kind && oldState?.outputs, kind, secret),
    restores: op === "create" && stored !== undefined,
    deletesFirst: op === "replace" && ops[0] === "delete-replaced",
    retained: oldState?.retainOnDelete ?? false,
  };
}

function knownSecrets(stored: StackResource | undefined): Props {
  const names = stored?.secret.filter((name) => !stored.undecrypted.includes(name)) ?? [];
  return Object.fromEntries(names.map((name) => [name, stored?.state.inputs[name]]));
}

function maskedIn(inputs: Props): string[] {
  return Object.keys(inputs).filter((name) => textsIn(inputs[name]).includes(MASK));
}

function versionOf({ inputs: { __provider, ...inputs } }: ShownState, secrets: Props): Version {
  const unrevealed: string[] = [];
  for (const name of maskedIn(inputs)) {
    if (secrets[name] === undefined) unrevealed.push(name);
    else inputs[name] = secrets[name];
  }
  return { inputs, unrevealed };
}

export function driftOf(
  outputs: Props = {},
  kind: Kind | undefined,
  secret: Set<string>,
): Pick<Step, "drifted" | "overwritten"> {
  const drifted = textsIn(outputs.drifted);
  const declared = propsIn(propsIn(outputs.__charter).declared);
  const untold = (name: string): boolean =>
    kind?.fields.find((field) => field.name === name)?.secret ?? (!secret.has(name) && !(name in declared));
  return { drifted, overwritten: drifted.filter(untold) };
}

/** Whether the program makes a field secret that the API returns in plain text. */
export function masksField({ kind, secret }: Step): boolean {
  return kind?.fields.some((field) => !field.secret && secret.includes(field.name)) ?? false;
}
