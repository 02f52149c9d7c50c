import { ReadOnlySession } from "../../provider/read-only";
import type { Session, SessionOptions } from "../../provider/session";
import { inputsOf, optionsOf } from "../../provider/state";
import { ResourceHandle, textsIn } from "../../provider/handle";
import type { ReportSubject } from "../report/model";
import { credentialsOf, secretsIn } from "../report/subjects";
import type { Stack } from "../stacks";
import { importsEnvironment, readStack, type Target } from "../stacks/pulumi";
import { stackNameIn } from "../stacks/resource";
import { stackSession } from "../stacks/servers";
import { withInheritedSecrets } from "./inherited-secrets";
import type { Preview } from "./preview";
import { stepsOf, type Step, type Version } from "./steps";

/** A stack before its preview. */
export interface OpenStack {
  stack: Stack;
  /** Uses only the current config, as the next `up` would. */
  session: Session;
}

/** A plan's session is read-only. */
export interface Plan extends OpenStack {
  steps: Step[];
  refreshed: boolean;
  /** The unchanged resources were not refreshed, and are not to be read. */
  readsChangedOnly?: boolean;
}

export async function openStack(target: Target, options: SessionOptions = {}): Promise<OpenStack> {
  // The program may use a connection that the state does not know yet.
  const [{ currentConfig, ...stack }, imports] = await Promise.all([readStack(target), importsEnvironment(target)]);
  const known = { ...stack, importsEnvironment: imports };
  return { stack, session: stackSession([known], currentConfig, { ...options, cwd: target.cwd }) };
}

export function planOf({ stack, session }: OpenStack, preview: Preview, refreshed: boolean): Plan {
  // A stack that was never deployed has no name in its state.
  const name = stackNameIn(preview.shown[0]?.urn) ?? stack.name;
  const steps = withInheritedSecrets(stepsOf(preview, stack), stack);
  return { stack: { ...stack, name }, session: new ReadOnlySession(session), steps, refreshed };
}

/** The handle for a step's old or new inputs. Undefined for a resource of another provider. */
export function handleAt(
  { session }: Plan,
  { kind, secret }: Step,
  version: Version | undefined,
): ResourceHandle | undefined {
  if (!kind || !version) return undefined;
  return new ResourceHandle(session, kind, inputsOf(kind, version.inputs), {
    ...optionsOf(version.inputs),
    __masked: secret,
  });
}

export function describeStep(plan: Plan, step: Step, version = step.after ?? step.before): ReportSubject {
  const { kind, type, name, urn } = step;
  const label = handleAt(plan, step, version)?.label ?? kind?.name ?? type;
  return { label, kind: kind?.name ?? type, name, urn, stack: plan.stack.name };
}

/** The values that `scrub` masks in all output about this stack. */
export function secretsOf({ stack, session, steps = [] }: OpenStack & Partial<Plan>): string[] {
  const sides = steps.flatMap(({ before, after, secret }) =>
    [before, after].flatMap((version) => (version ? { inputs: version.inputs, secret } : [])),
  );
  const connections = sides.flatMap(({ inputs }) => textsIn(inputs.connection));
  return [
    ...secretsIn(stack),
    ...sides.flatMap(({ inputs, secret }) => textsIn(secret.map((name) => inputs[name]))),
    ...credentialsOf(session, connections),
  ];
}
