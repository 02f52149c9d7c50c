import * as pulumi from "@pulumi/pulumi";
import { hasUnknown } from "../compare";
import { holdsCredential } from "../credential-like";
import { openDeclarations, storedIdsIn, type Note } from "../declarations";
import { notedInputs } from "../declared-program";
import type { Props } from "../fields";
import type { Kind } from "../kind";
import type { Records } from "../state";
import { textsIn } from "../handle";
import { withoutStack } from "./errors";

/** Passes one resource's declaration to the provider's process. */
export interface Declared {
  serial: number;
  /** Records the matching resource in the state, once the engine has answered. */
  follow(resource: pulumi.CustomResource, records: pulumi.Output<Records | undefined>): void;
}

/** Keyed by the engine's client, as the Automation API runs many programs in one process. */
const writers = new WeakMap<object, (note: Note) => void>();
let lastSerial = 0;

function writerFor(engine: NonNullable<ReturnType<typeof pulumi.runtime.getEngine>>): (note: Note) => void {
  try {
    const client = engine as unknown as { getChannel(): { getTarget(): string } };
    const write = writers.get(engine) ?? openDeclarations(client.getChannel().getTarget());
    writers.set(engine, write);
    return write;
  } catch (error) {
    throw withoutStack(error);
  }
}

export function isPlain(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return true;
  return !(value instanceof Promise) && !pulumi.Output.isInstance(value) && Object.values(value).every(isPlain);
}

/**
 * Records a resource's identity, except its secret parts. Not needed in a preview or under mocks, which delete nothing.
 */
export function declare(kind: Kind, name: string, args: Props, marked: string[]): Declared | undefined {
  const engine = pulumi.runtime.isDryRun() ? undefined : pulumi.runtime.getEngine();
  if (!engine) return undefined;
  const write = writerFor(engine);
  const serial = ++lastSerial;
  const given = notedInputs(kind).filter((input) => args[input] !== undefined);
  const inputs: Props = {};
  const learn = (input: string, value: unknown): void => {
    if (!marked.includes(input) && !hasUnknown(value) && !textsIn(value).some(holdsCredential)) inputs[input] = value;
  };
  const tell = (): void => {
    write({ serial, kind: kind.name, name, inputs, unknown: given.filter((input) => !(input in inputs)) });
  };

  for (const input of given) {
    if (isPlain(args[input])) {
      learn(input, args[input]);
      continue;
    }
    const output = pulumi.output(args[input]) as pulumi.Output<unknown>;
    output.apply(async (value) => {
      if (await pulumi.isSecret(output)) return;
      learn(input, value);
      tell();
    });
  }
  tell();
  return {
    serial,
    follow({ urn, id }, records) {
      // The URN is known even if the engine skips the resource, and this write updates the file's modification time.
      urn.apply(() => write({ serial }));
      id.apply((known) =>
        records.apply((stored) => write({ serial, stored: { id: known, records: storedIdsIn(stored) } })),
      );
    },
  };
}
