// `--refresh changed`: the engine previews against the state, and only the resources that it would change are read here.
import { CharterError } from "../../api/errors";
import { knownSecrets } from "../../api/masking";
import type { Props } from "../../provider/fields";
import { textsIn } from "../../provider/handle";
import { isIgnored, withIgnoredFrom } from "../../provider/ignored";
import type { Kind } from "../../provider/kind";
import { Lifecycle } from "../../provider/lifecycle";
import { optionsOf } from "../../provider/state";
import { UNDECRYPTED } from "../claims";
import type { Progress } from "../progress";
import type { NotChecked } from "../report/model";
import { handleOf, reasonOf } from "../report/subjects";
import { describeStep, type Plan } from "./plan";
import type { Verdict } from "./report";
import { driftOf, type Step, type Version } from "./steps";

/** The plan as a refresh of those resources would have made it, and what was not read. */
export async function refreshChanged(plan: Plan, progress?: Progress): Promise<{ plan: Plan; verdict: Verdict }> {
  const isDue = ({ kind, op, before, failures }: Step): boolean =>
    kind !== undefined && op !== "same" && before !== undefined && failures.length === 0;
  progress?.start("Reading what changes", plan.steps.filter(isDue).length);
  const lifecycle = new Lifecycle(plan.session);
  const notChecked: NotChecked[] = [];
  const read = async (step: Step): Promise<Step[]> => {
    const { stored } = step;
    const unread = (why: string): Step[] => {
      const reason = `An outside edit of it would not show: ${why}`;
      notChecked.push({ subject: describeStep(plan, step, step.before), reason });
      return [step];
    };
    if (!stored) return unread("its state is damaged, or holds it more than once.");
    if (!stored.identified) return unread(UNDECRYPTED);
    const hidden = stored.kind.fields.some(({ name, secret }) => !secret && stored.undecrypted.includes(name));
    if (hidden) return unread("the state holds one of its values as ciphertext.");
    try {
      const { props, inputs } = await lifecycle.read(stored.kind, stored.urn, stored.props);
      return props && inputs ? [refreshed(step, stored.kind, inputs, props)] : withoutObject(step);
    } catch (error) {
      if (!(error instanceof CharterError)) throw error;
      return unread(reasonOf(error, handleOf(plan.session, stored)));
    }
  };
  const steps = await Promise.all(
    plan.steps.map(async (step) => (isDue(step) ? read(step).finally(() => progress?.tick()) : [step])),
  );
  const skipped = plan.steps.filter(({ op, kind }) => op === "same" || (!kind && op !== "create")).length;
  const note =
    `Only the resources that change were read, and ${skipped} of ${plan.steps.length} were not. ` +
    "An outside edit of those does not show here, though `pulumi up --refresh` would undo it: `charter drift` finds it.";
  return {
    plan: { ...plan, steps: steps.flat(), refreshed: true, readsChangedOnly: true },
    verdict: {
      notChecked: notChecked.sort((a, b) => a.subject.label.localeCompare(b.subject.label)),
      notes: skipped > 0 ? [note] : [],
    },
  };
}

/** A refresh drops the resource of an object that is gone. */
function withoutObject(step: Step): Step[] {
  if (step.op === "delete") return [];
  const fresh = { before: undefined, outputs: undefined, drifted: [], overwritten: [], replaceReasons: [] };
  return [{ ...step, ...fresh, op: "create", restores: true, deletesFirst: false, retained: false }];
}

function refreshed(step: Step, kind: Kind, inputs: Props, outputs: Props): Step {
  const { secret, before, after } = step;
  // A secret keeps the value that the state has, and its live value must not show anywhere.
  knownSecrets().add(textsIn(secret.map((name) => inputs[name])));
  const secretsOf = (values: Props = {}): Props => Object.fromEntries(secret.map((name) => [name, values[name]]));
  const live = { ...inputs, ...secretsOf(before?.inputs) };
  const drift = driftOf(outputs, kind, new Set(secret));
  return {
    ...step,
    ...drift,
    before: { unrevealed: before?.unrevealed ?? [], inputs: live },
    after: after && step.op === "update" ? withLiveIgnored(kind, after, live) : after,
    outputs: { ...outputs, ...secretsOf(step.outputs) },
    touched: [...new Set([...step.touched, ...drift.drifted])],
  };
}

/** The preview gave what `ignoreChanges` covers the values of the state. After a refresh, those are the live ones. */
function withLiveIgnored(kind: Kind, after: Version, live: Props): Version {
  const options = optionsOf(after.inputs);
  const whole = kind.fields.filter(({ name }) => isIgnored(options, name) && live[name] !== undefined);
  const inputs = withIgnoredFrom(kind, options, after.inputs, ({ name }) => live[name]);
  return { ...after, inputs: { ...inputs, ...Object.fromEntries(whole.map(({ name }) => [name, live[name]])) } };
}
