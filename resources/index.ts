import type { Kind } from "../provider/kind";
import { unknownKind } from "./load";
import { areas } from "./registry/kinds";

export { areas };

export const kinds: Kind[] = Object.values(areas).flat();

export function kindNamed(name: string): Kind {
  const kind = kinds.find((candidate) => candidate.name === name);
  if (!kind) throw unknownKind(name);
  return kind;
}
