import { CharterError } from "../../api/errors";
import { hasUnknown, same } from "../../provider/compare";
import type { Context } from "../../provider/context";
import { holdsCredential } from "../../provider/credential-like";
import type { Props } from "../../provider/fields";
import type { Field } from "../../provider/kind";
import { nameLookupFor, type Ref } from "../../resources/names";
import { handleAt, type Plan } from "./plan";
import type { Step } from "./steps";

/** By input, the server's name for each object that it refers to. */
export type Names = Record<string, Map<Ref, string> | undefined>;

/** Names the ids in a step, and the entries of a list that changes, as two spellings may mean one entry. */
export async function namesIn(plan: Plan, step: Step, live: Props | undefined): Promise<Names> {
  const subject = handleAt(plan, step, step.after ?? step.before);
  if (!subject) return {};
  const [before, after] = [live ?? step.before?.inputs, step.after?.inputs];
  let context: Promise<Context> | undefined;
  const namesOf = async (field: Field): Promise<[string, Map<Ref, string>]> => {
    const lookUp = step.secret.includes(field.name) ? undefined : nameLookupFor(field);
    const sides = [before?.[field.name], after?.[field.name]];
    const changes = sides.every(Array.isArray) && !same(field, sides[0], sides[1]);
    const refs = sides.flat().filter((ref) => typeof ref === "number" || (changes && !hasUnknown(ref))) as Ref[];
    const names = new Map<Ref, string>();
    const name = async (ref: Ref): Promise<void> => {
      const found = await lookUp?.(ref, await (context ??= subject.open()), subject.inputs);
      if (found !== undefined) names.set(ref, found);
    };
    await Promise.all([...new Set(refs)].map((ref) => name(ref).catch(leaveUnnamed)));
    return [field.name, names];
  };
  const isPlaced = !hasUnknown([subject.inputs.connection, subject.inputs.org, subject.inputs.repository]);
  return isPlaced ? Object.fromEntries(await Promise.all(subject.kind.fields.map(namesOf))) : {};
}

/** An id is shown bare where its name cannot be read. Whether the step would fail for it is told elsewhere. */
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
