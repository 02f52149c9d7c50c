import { TYPE_PREFIX } from "../../provider/kind";

const PROVIDER = "pulumi:providers:pulumi-nodejs";

/** Whether a custom resource could act on something other than the sandbox. */
export function isForeign(type: string, urn = ""): boolean {
  // A provider that the program makes can carry settings of its own.
  return !type.startsWith(TYPE_PREFIX) && !(type === PROVIDER && /::default\w*$/.test(urn));
}

export function refusalOf(resources: string): string {
  return (
    `a rehearsal takes only resources of pulumi-charter, as others would be changed for real: ${resources}. ` +
    "Keep them in a stack of their own, or plan without --rehearse."
  );
}
