import { TYPE_PREFIX } from "../../provider/kind";
import { option } from "../options";

/** The provider of dynamic resources, and the engine's own. */
const PROVIDERS = ["pulumi:providers:pulumi-nodejs", "pulumi:providers:pulumi"];
/** This built-in resource only keeps a value in the state. */
const STASH = "pulumi:index:Stash";

/** Whether a custom resource could act on something other than the sandbox. */
export function isForeign(type: string, urn = ""): boolean {
  // A provider that the program makes can carry settings of its own.
  return !type.startsWith(TYPE_PREFIX) && type !== STASH && !(PROVIDERS.includes(type) && /::default\w*$/.test(urn));
}

export function refusalOf(foreign: string): string {
  return (
    `a rehearsal supports only resources of pulumi-charter, as it has no copy of other services or stacks: ${foreign}. ` +
    `Keep them in a stack of their own, or plan without ${option("rehearse")}.`
  );
}
