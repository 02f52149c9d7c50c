import * as pulumi from "@pulumi/pulumi";
import { identityInputs } from "../compare";
import { defersFailures } from "../deferral";
import type { Props } from "../fields";
import { parseInputs } from "../inputs";
import type { Kind } from "../kind";
import { sameObjectMessage } from "../lifecycle/ownership";
import { Session } from "../session";
import { ResourceHandle } from "../handle";
import { programError } from "./errors";

interface Program {
  session: Session;
  /** Resource names by identity. */
  names: Map<string, string>;
}

/** Keyed by stack resource, as the Automation API runs many programs in one process. */
const programs = new WeakMap<object, Program>();
const outsideStack = {};

function currentProgram(): Program {
  const stack = pulumi.runtime.getStackResource() ?? outsideStack;
  const program = programs.get(stack) ?? {
    session: new Session({ config: pulumi.runtime.allConfig() }),
    names: new Map(),
  };
  programs.set(stack, program);
  return program;
}

/** Returns a check that fails when another resource of the program has the same identity. */
export function duplicateCheck(kind: Kind, name: string): (identity: Props) => void {
  // `charter plan` reports duplicates itself, together with every other mistake.
  if (pulumi.runtime.isDryRun() && defersFailures(process.env)) return () => undefined;
  const { session, names } = currentProgram();
  const fields = kind.fields.filter((field) => identityInputs(kind).includes(field.name));
  return (identity) => {
    const { inputs, failures } = parseInputs(fields, [], identity);
    const key = failures.length === 0 && keyOf(new ResourceHandle(session, kind, inputs));
    if (!key) return;
    const other = names.get(key);
    if (other !== undefined) {
      throw programError(sameObjectMessage(kind, other, name));
    }
    names.set(key, name);
  };
}

function keyOf(handle: ResourceHandle): string | undefined {
  try {
    return handle.declaredKey;
  } catch {
    // The provider's own check reports a missing or bad setting.
    return undefined;
  }
}
