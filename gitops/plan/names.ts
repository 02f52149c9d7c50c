import { CharterError } from "../../api/errors";
import { hasUnknown, same } from "../../provider/compare";
import type { Context } from "../../provider/context";
import { holdsCredential } from "../../provider/credential-like";
import type { Props } from "../../provider/fields";
import type { Field } from "../../provider/kind";
import { referencesIn, type Reference } from "../../provider/references";
import type { Ref } from "../../provider/referent";
import { handleAt, type Plan } from "./plan";
import type { Step } from "./steps";

/** By input, the server's name for each object that it refers to. */
export type Names = Record<string, Map<Ref, string> | undefined>;

/** Looks up names for a step's ids, and for the entries of a changed list, as a name and an id may be one entry. */
export async function namesIn(plan: Plan, step: Step, live: Props | undefined): Promise<Names> {
  const handle = handleAt(plan, step, step.after ?? step.before);
  if (!handle) return {};
  const [before, after] = [live ?? step.before?.inputs, step.after?.inputs];
  let context: Promise<Context> | undefined;
  const namesOf = async (field: Field): Promise<[string, Map<Ref, string>]> => {
    const sides = [before?.[field.name], after?.[field.name]];
    const changes = sides.every((side) => typeof side === "object") && !same(field, sides[0], sides[1]);
    const references = (step.secret.includes(field.name) ? [] : sides)
      .flatMap((side) => referencesIn(handle.kind, { [field.name]: side }))
      .filter(({ ref }) => typeof ref === "number" || changes);
    const names = new Map<Ref, string>();
    const name = async ({ referent, ref }: Reference): Promise<void> => {
      const found = await (await (context ??= handle.open())).refs(referent).find(ref);
      if (found) names.set(ref, found.name);
    };
    await Promise.all(references.map((reference) => name(reference).catch(leaveUnnamed)));
    return [field.name, names];
  };
  const isPlaced = !hasUnknown([handle.inputs.connection, handle.inputs.org, handle.inputs.repository]);
  return isPlaced ? Object.fromEntries(await Promise.all(handle.kind.fields.map(namesOf))) : {};
}

/** If a name cannot be read, the id is shown alone. The forecast reports whether the step would fail. */
function leaveUnnamed(error: unknown): void {
  if (!(error instanceof CharterError)) throw error;
}

/** The names that a report may print beside ids. Another resource of the stack may hold one as a secret. */
export function printableNames(names: Map<Ref, string> | undefined, secrets: Set<string>): Record<string, string> {
  return Object.fromEntries(
    [...(names ?? [])].filter(
      ([ref, name]) => typeof ref === "number" && !secrets.has(name.toLowerCase()) && !holdsCredential(name),
    ),
  );
}
