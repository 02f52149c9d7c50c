import * as pulumi from "@pulumi/pulumi";
import { identityInputs } from "../compare";
import { SERIAL_INPUT } from "../declarations";
import type { Props } from "../fields";
import { ignoredByEngine } from "../ignored";
import type { Kind } from "../kind";
import { nameField } from "../references";
import type { Records } from "../state";
import { declare, isPlain } from "./declare";
import { duplicateCheck } from "./duplicates";
import { programError } from "./errors";
import { noteName, withNamed } from "./literal-names";
import { stubFor } from "./stub";

/** One for each kind, as Pulumi serializes each provider object once. */
const stubs = new Map<Kind, pulumi.dynamic.ResourceProvider>();

/** The base of every resource class. */
export abstract class CharterResource extends pulumi.dynamic.Resource {
  /** The fields that a refresh found changed outside Pulumi, until an `up` has repaired them. */
  declare readonly drifted: pulumi.Output<string[]>;

  /** @internal Left out of the published types, as `Kind` would have every program compile those of zod. */
  protected constructor(kind: Kind, name: string, args: object = {}, opts: pulumi.CustomResourceOptions = {}) {
    if (opts.import !== undefined || opts.id !== undefined) {
      throw programError(
        `${kind.name} "${name}": Pulumi cannot import a dynamic resource. Set \`adopt: true\` in its inputs instead.`,
      );
    }
    const stub = stubs.get(kind) ?? stubFor(kind.name);
    stubs.set(kind, stub);
    const secrets = kind.fields.filter((field) => field.holdsSecret).map((field) => field.name);
    const additionalSecretOutputs = [...secrets, ...(opts.additionalSecretOutputs ?? [])];
    const ignoreChanges = ignoredByEngine(opts.ignoreChanges);
    const props = propsOf(kind, name, withDerived(kind, args as Props, opts), opts);
    const declared = declare(kind, name, args as Props, opts.additionalSecretOutputs ?? []);
    if (declared) Object.assign(props, { [SERIAL_INPUT]: declared.serial, __charter: undefined });
    const dependsOn = withNamed(kind, args as Props, opts);
    // The SDK maps a stack trace to the sources for every property, which doubles the time of a large program.
    // It shows them only when it is asked to find leaked promises.
    const { stackTraceLimit } = Error;
    if (!process.env.PULUMI_DEBUG_PROMISE_LEAKS) Error.stackTraceLimit = 0;
    try {
      super(stub, name, props, { ...opts, dependsOn, additionalSecretOutputs, ignoreChanges }, "charter", kind.name);
    } finally {
      Error.stackTraceLimit = stackTraceLimit;
    }
    declared?.follow(this, Reflect.get(this, "__charter") as pulumi.Output<Records | undefined>);
    noteName(kind, args as Props, this);
    if (kind.idOutput) this.deriveFromId(kind.idOutput);
    const named = kind.idOutput && nameField(kind);
    if (named && isPlain(props[named]) && !additionalSecretOutputs.includes(named) && !opts.ignoreChanges?.length) {
      this.deriveFromInput(named, props[named]);
    }
  }

  /** Others refer to the object by this name. Taken from the input, it is known in a preview, and still waits for us. */
  private deriveFromInput(output: string, name: unknown): void {
    Reflect.set(
      this,
      output,
      this.urn.apply(() => name),
    );
  }

  /** In the preview of an update the id is known and other outputs are not, which would replace every dependant. */
  private deriveFromId(output: string): void {
    const stored = Reflect.get(this, output) as pulumi.Output<number>;
    Reflect.set(
      this,
      output,
      this.id.apply((id) => (/^\d+$/.test(id) ? pulumi.output(Number(id)) : stored)),
    );
  }
}

/** The provider fills in a derived input, and the engine keeps it secret only if it went in as a secret. */
function withDerived(kind: Kind, args: Props, { additionalSecretOutputs = [] }: pulumi.CustomResourceOptions): Props {
  const placeholders = kind.fields.flatMap(({ name, derived }): [string, unknown][] => {
    if (!derived || args[derived.from] === undefined) return [];
    if (additionalSecretOutputs.includes(derived.from)) return [[name, pulumi.secret("")]];
    return isPlain(args[derived.from]) ? [] : [[name, pulumi.output([args[derived.from]]).apply(() => "")]];
  });
  return { ...args, ...Object.fromEntries(placeholders) };
}

function propsOf(kind: Kind, name: string, args: Props, opts: pulumi.CustomResourceOptions): Props {
  const props: Props = { drifted: undefined };
  for (const output of [...kind.fields.map((field) => field.name), ...Object.keys(kind.outputs ?? {})]) {
    props[output] = undefined;
  }
  Object.assign(props, args);
  for (const field of kind.fields) {
    if (field.holdsSecret && args[field.name] !== undefined) props[field.name] = pulumi.secret(args[field.name]);
  }
  const masked = inspectArgs(kind, name, args, opts.additionalSecretOutputs ?? []);
  if (masked) props.__masked = masked;
  if (opts.ignoreChanges?.length) props.__ignored = opts.ignoreChanges;
  return props;
}

/**
 * Refuses a duplicate resource, and returns the inputs that the user marked secret, which the provider cannot see.
 * Plain inputs are not wrapped in outputs, as thousands of outputs are slow to create.
 */
function inspectArgs(
  kind: Kind,
  name: string,
  args: Props,
  marked: string[],
): Promise<string[] | undefined> | undefined {
  const refuseDuplicate = duplicateCheck(kind, name);
  const identity = Object.fromEntries(identityInputs(kind).map((key) => [key, args[key]]));
  const candidates = kind.fields.filter((field) => !field.holdsSecret).map((field) => field.name);
  const pending = candidates.filter((key) => !isPlain(args[key]));
  if (isPlain(identity)) refuseDuplicate(identity);
  else pulumi.output(identity).apply(refuseDuplicate);
  if (pending.length === 0 && marked.length === 0) return undefined;
  const isSecret = (key: string): Promise<boolean> => pulumi.isSecret(pulumi.output(args[key]));
  return Promise.all(pending.map(isSecret)).then((flags) => {
    const masked = candidates.filter((key) => marked.includes(key) || flags[pending.indexOf(key)]);
    return masked.length > 0 ? masked : undefined;
  });
}
