import { nodeOf, type Comparable } from "../../provider/compare";
import { differences, type Difference } from "../../provider/differences";
import { canonicalText, entryOf, isSet } from "../../provider/fingerprint";
import { formatPath } from "../../provider/paths";
import { nodeFor } from "../../provider/schema";
import { comparePositions } from "./lists";
import { fieldChange } from "./masking";
import type { PathChange } from "./model";

/** The places inside a field at which two values differ. Nothing if it differs only as a whole. */
export function pathChanges(
  field: Comparable & { name: string },
  before: unknown,
  after: unknown,
  secret: boolean,
): PathChange[] | undefined {
  const found = differences(nodeOf(field), before, after, { path: [field.name], secret });
  const inside = found.filter(({ path }) => path.length > 1);
  return inside.length > 0 ? inside.map((difference) => pathChange(difference, secret)) : undefined;
}

function pathChange(difference: Difference, isSecret: boolean): PathChange {
  const { field: path, ...sides } = fieldChange(
    formatPath(difference.path),
    difference.before,
    difference.after,
    isSecret,
  );
  return { path, ...sides, positions: isSecret ? undefined : positionsOf(difference) };
}

function positionsOf({ node: declared, before, after }: Difference): PathChange["positions"] {
  const [old, next] = [before ?? [], after ?? []];
  if (!Array.isArray(old) || !Array.isArray(next)) return undefined;
  const node = nodeFor(declared, next);
  return isSet(node) ? comparePositions(old, next, (entry) => canonicalText(entryOf(node), entry)) : "ordered";
}
