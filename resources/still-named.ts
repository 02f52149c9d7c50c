import { CharterError } from "../api/errors";
import { isInSamePlace } from "../provider/builders/set/guards";
import type { Context } from "../provider/context";
import type { DeclaredInputs } from "../provider/declared-program";
import type { Props } from "../provider/fields";
import type { Kind } from "../provider/kind";
import { comparableName, referencesIn } from "../provider/references";
import type { Ref, Referent } from "../provider/referent";

type Namers = Map<string, { kind: Kind; declared: DeclaredInputs }[]>;

/** The program's resources by each name or id that they give for such an object. */
async function namersOf(referent: Referent, context: Context): Promise<Namers> {
  // Only a delete needs all kinds loaded.
  const { kinds } = await import("./index.js");
  const namers: Namers = new Map();
  for (const kind of kinds) {
    const spent = new Set<unknown>(kind.fields.flatMap(({ name, creationOnly }) => (creationOnly ? name : [])));
    for (const declared of context.declared(kind)) {
      for (const each of referencesIn(kind, declared.inputs)) {
        if (each.referent !== referent || spent.has(each.path[0])) continue;
        const key = comparableName(referent, String(each.ref), context.org);
        const others = namers.get(key) ?? [];
        others.push({ kind, declared });
        namers.set(key, others);
      }
    }
  }
  return namers;
}

/**
 * Refuses to delete an object that another resource of the program names. The server would take it out of that one
 * unasked, which can leave an environment without reviewers. `refs` are the object's id, and its declared and live names.
 */
export async function requireUnnamed(
  referent: Referent,
  refs: (Ref | null | undefined)[],
  own: Props,
  context: Context,
): Promise<void> {
  // Deletes come last, so the whole program is known by now.
  const namers = await context.once(`who names a ${referent.noun} of ${context.org}`, () =>
    namersOf(referent, context),
  );
  const keys = new Set(refs.flatMap((ref) => (ref ? comparableName(referent, String(ref), context.org) : [])));
  const kinds = new Set<string>();
  for (const { kind, declared } of [...keys].flatMap((key) => namers.get(key) ?? [])) {
    if (!kinds.has(kind.name) && (await isInSamePlace(declared, own, context))) kinds.add(kind.name);
  }
  if (kinds.size === 0) return;
  throw new CharterError(
    `it is still named by a resource of the kind ${[...kinds].sort().join(", ")}, which would lose it. Take it out ` +
      "there too. To keep it and only stop managing it, deploy it with `retainOnDelete` first.",
  );
}
