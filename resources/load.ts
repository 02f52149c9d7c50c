// Loading every kind takes a tenth of a second, so a drift scan and the provider's host load only the kinds they meet.
import { CharterError } from "../api/errors";
import type { Kind } from "../provider/kind";
import { kindLoaders } from "./registry/loaders";

const loaded = new Map<string, Promise<Kind>>();

export function unknownKind(name: string): CharterError {
  return new CharterError(`This version of pulumi-charter has no kind ${name}. Upgrade it.`);
}

export function loadKind(name: string): Promise<Kind> {
  const kind = loaded.get(name) ?? importKind(name);
  loaded.set(name, kind);
  return kind;
}

async function importKind(name: string): Promise<Kind> {
  const exported = await kindLoaders.get(name)?.();
  const kind = [exported].flat().find((candidate) => candidate?.name === name);
  if (!kind) throw unknownKind(name);
  return kind;
}
