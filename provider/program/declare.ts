import * as pulumi from "@pulumi/pulumi";
import { hasUnknown, identityInputs } from "../compare";
import { holdsCredential } from "../credential-like";
import { openDeclarations, type Note } from "../declarations";
import type { Props } from "../fields";
import type { Kind } from "../kind";
import type { Records } from "../state";
import { textsIn } from "../handle";
import { withoutStack } from "./errors";

/** One resource's line to the provider's host. */
export interface Declared {
  serial: number;
  /** Tells which resource of the state it is, once the engine has answered. */
  follow(resource: pulumi.CustomResource, records: pulumi.Output<Records | undefined>): void;
}

/** By the engine's client, as the Automation API runs many programs in one process. */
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

/** Notes which object a resource stands for, as far as that is no secret. A preview and mocks delete nothing. */
export function declare(kind: Kind, name: string, args: Props, marked: string[]): Declared | undefined {
  const engine = pulumi.runtime.isDryRun() ? undefined : pulumi.runtime.getEngine();
  if (!engine) return undefined;
  const write = writerFor(engine);
  const serial = ++lastSerial;
  const given = identityInputs(kind).filter((input) => args[input] !== undefined);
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
      // The URN is known also where the engine leaves the resource out, and this write dates the file.
      urn.apply(() => write({ serial }));
      id.apply((known) =>
        records.apply((stored) => write({ serial, stored: { id: known, instance: stored?.instance } })),
      );
    },
  };
}
