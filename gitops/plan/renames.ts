import type { Props } from "../../provider/fields";
import type { ResourceHandle } from "../../provider/handle";
import { ownName, referencesIn } from "../../provider/references";
import { canonicalName, type Referent } from "../../provider/referent";
import { handleAt, type Plan } from "./plan";

const indexes = new WeakMap<Plan, Map<Referent, Map<string, string>>>();

function keyOf({ connection, inputs }: ResourceHandle, referent: Referent, name: string): string {
  return JSON.stringify([connection, inputs.org, canonicalName(referent, name)]).toLowerCase();
}

/** The new names of the objects that the plan renames, by their old ones. */
function renamesOf(plan: Plan, referent: Referent): Map<string, string> {
  const byReferent = indexes.get(plan) ?? new Map<Referent, Map<string, string>>();
  indexes.set(plan, byReferent);
  const known = byReferent.get(referent);
  if (known) return known;
  const renames = new Map<string, string>();
  for (const step of plan.steps) {
    const isOfKind = step.op === "update" && step.kind?.name === referent.kind && step.secret.length === 0;
    const old = isOfKind ? handleAt(plan, step, step.before) : undefined;
    const [from, to] = old ? [old.inputs, step.after?.inputs ?? {}].map((inputs) => ownName(old.kind, inputs)) : [];
    if (old && from && to && from !== to) renames.set(keyOf(old, referent, from), to);
  }
  byReferent.set(referent, renames);
  return renames;
}

/** The name that the plan gives to an object to which `user` refers, if it renames that. */
export function newNameOf(plan: Plan, user: ResourceHandle, referent: Referent, name: string): string | undefined {
  return referent.kind === undefined ? undefined : renamesOf(plan, referent).get(keyOf(user, referent, name));
}

/**
 * A resource's old values, with each renamed object called as its new inputs call it. Otherwise a renamed team would
 * seem to lose its access, and another one to gain it.
 */
export function withNewNames(plan: Plan, next: ResourceHandle, values: Props): Props {
  const { kind } = next;
  const spellings = new Map(
    referencesIn(kind, next.inputs).map(({ referent, ref }) => [
      referent.noun + keyOf(next, referent, String(ref)),
      ref,
    ]),
  );
  const result = structuredClone(values);
  for (const { referent, ref, path, isKey } of referencesIn(kind, values)) {
    const name = isKey ? undefined : newNameOf(plan, next, referent, String(ref));
    const spelling = name && spellings.get(referent.noun + keyOf(next, referent, name));
    if (!spelling) continue;
    const holder = path.slice(0, -1).reduce((outer, step) => outer[step] as Props, result);
    holder[path.at(-1) ?? ""] = spelling;
  }
  return result;
}
