// All kinds together take a tenth of a second to load. A scan and the provider's host load only what they need.
import { CharterError } from "../api/errors";
import type { Kind } from "../provider/kind";

/** In the order in which they are searched: the most used first. */
const AREAS = [
  () => import("./secrets/index.js"),
  () => import("./webhooks/index.js"),
  () => import("./permissions/index.js"),
  () => import("./runners/index.js"),
  () => import("./code-security/index.js"),
  () => import("./teams/index.js"),
  () => import("./contents/index.js"),
  () => import("./workflows/index.js"),
  () => import("./instance/index.js"),
  () => import("./migrations/index.js"),
];

const loaded = new Map<string, Promise<Kind>>();

export function unknownKind(name: string): CharterError {
  return new CharterError(`This version of pulumi-charter has no kind ${name}. Upgrade it.`);
}

export function loadKind(name: string): Promise<Kind> {
  const kind = loaded.get(name) ?? search(name);
  loaded.set(name, kind);
  return kind;
}

async function search(name: string): Promise<Kind> {
  for (const load of AREAS) {
    const kind = (await load()).kinds.find((candidate) => candidate.name === name);
    if (kind) return kind;
  }
  throw unknownKind(name);
}
