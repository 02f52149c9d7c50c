import { CharterError } from "../../api/errors";
import type { Session } from "../../provider/session";
import { ResourceHandle, textsIn } from "../../provider/handle";
import type { Stack, StackResource } from "../stacks";
import type { NotChecked, ReportSubject } from "./model";

export function handleOf(session: Session, { kind, state }: StackResource): ResourceHandle {
  return new ResourceHandle(session, kind, state.inputs, state.options);
}

/** Uses the declared name, even after a refresh has recorded a rename. */
export function describeResource(session: Session, stack: Stack, resource: StackResource): ReportSubject {
  const { kind, name, urn, state } = resource;
  const { label } = new ResourceHandle(session, kind, { ...state.inputs, ...state.records.declared }, state.options);
  return { label, kind: kind.name, name, urn, stack: stack.name };
}

export function unreadableIn(stack: Stack): NotChecked[] {
  return stack.unreadable.map(({ reason, ...resource }) => ({
    subject: { label: `${resource.kind} "${resource.name}"`, ...resource, stack: stack.name },
    reason,
  }));
}

/** A failure without the resource's label, so that a report can give one reason for many. */
export function reasonOf(failure: unknown, { label }: ResourceHandle): string {
  if (!(failure instanceof CharterError)) throw failure;
  return failure.message.replace(`${label}: `, "");
}

/** The values that `scrub` must keep out of a report on this stack. */
export function secretsIn({ resources }: Stack): string[] {
  return resources.flatMap(({ secret, state }) => textsIn(secret.map((name) => state.inputs[name])));
}

export function credentialsOf(session: Session, connections: (string | undefined)[]): string[] {
  return [...new Set([undefined, ...connections])].flatMap((connection) => {
    try {
      return [...session.client(connection).transport.credentials.secrets];
    } catch {
      // Settings that cannot be read are in the report already.
      return [];
    }
  });
}
