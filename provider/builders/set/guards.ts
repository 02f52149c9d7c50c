import { CharterError } from "../../../api/errors";
import type { Context } from "../../context";
import type { Props, RepositoryRef } from "../../fields";
import type { Kind } from "../../kind";
import { sameName } from "../../location";
import type { DeclaredInputs } from "../../declared-program";
import { referencesIn } from "../../references";
import type { Ref, Referent } from "../../referent";
import { remainingEntries, stepAmong, type Comparison, type Wanted } from "./compare";
import type { LiveEntry } from "./definition";
import { removedEarlier } from "./memory";
import { quoted, referentOf, type SetModel } from "./model";

const ALWAYS_ALLOWED = 5;
const ALLOWED_SHARE = 1 / 4;

export function requireWithinLimit(removals: number, size: number, { maxRemovals }: Props): void {
  const isGiven = typeof maxRemovals === "number";
  if (removals <= (isGiven ? maxRemovals : Math.max(ALWAYS_ALLOWED, size * ALLOWED_SHARE))) return;
  const limit = isGiven ? `maxRemovals is ${maxRemovals}` : "that is more than five and more than a quarter";
  throw new CharterError(
    `it would remove ${removals} of ${size} entries, and ${limit}, so nothing was changed. ` +
      `If that is meant, deploy it with \`maxRemovals: ${removals}\`.`,
  );
}

/** Fails for what only the server shows to be wrong with the program's entries. */
export async function requireWritable(
  model: SetModel,
  { wanted, live, leaving, leavingUnseen }: Comparison,
  due: Wanted[],
  context: Context,
): Promise<void> {
  const fail = (entry: Wanted["entry"], why: string): CharterError =>
    new CharterError(`${describe(model, entry, context)} ${why}`);
  const seen = new Set<string>();
  for (const { entry, key } of wanted) {
    if (key === undefined) continue;
    if (seen.has(key)) throw fail(entry, "is listed twice, under two names or by its id. List it once.");
    seen.add(key);
    const former = entry.formerNames?.map((name) => model.keyOf({ ...entry, name })) ?? [];
    if (leaving.some((old) => former.includes(model.keyOf(old)))) {
      throw fail(entry, "exists under its former name too, so that one cannot be renamed. Delete one of the two.");
    }
  }
  const [unseen] = leavingUnseen;
  if (unseen) throw fail(unseen, `cannot be removed, as it cannot be seen. ${live.hidden ?? ""}`);

  const remaining = remainingEntries(wanted, live);
  for (const { entry, key, live: current, previous: stored } of due) {
    const previous = key !== undefined && removedEarlier(context).includes(key) ? undefined : stored;
    if (key === undefined) await model.requireReferent(entry, context);
    const reason = current
      ? await model.behaviour.protects?.(current, stepAmong(remaining, entry, entry), context)
      : await model.behaviour.refuses?.(entry, { previous }, context);
    if (reason) throw fail(entry, `cannot be ${current ? "changed" : "added"}, as ${reason}.`);
  }
}

/** Names an entry in a message, unless the list is secret. */
export function describe(model: SetModel, entry: Wanted["entry"], context: Context): string {
  return model.isSecret(context) ? `${entry.input}: an entry` : quoted(entry);
}

/** Fails if another resource of the program lists one of these entries and would lose it, or if that is not known. */
export async function requireUnclaimed(
  model: SetModel,
  removals: LiveEntry[],
  inputs: Props,
  context: Context,
): Promise<void> {
  const kinds = (removals.length > 0 ? await model.behaviour.cascadesTo?.() : undefined) ?? [];
  if (kinds.length === 0) return;
  const byAlias = await aliasesOf(model, removals, context);
  const fail = (live: LiveEntry, why: string): CharterError =>
    new CharterError(`${describe(model, live, context)} ${why}`);
  for (const kind of kinds) {
    const doomedIn = (input: string): LiveEntry[] =>
      removals.filter((live) => referentOf(model.fields, live.input) === referentOf(kind.fields, input));
    const related = new Map((kind.set?.inputs ?? []).map((input) => [input, new Set(doomedIn(input))]));
    for (const other of context.declared(kind)) {
      const claimed = namesIn(kind, other.inputs)
        .flatMap(({ referent, ref }) =>
          (byAlias.get(String(ref).toLowerCase()) ?? []).filter(
            (live) => referentOf(model.fields, live.input) === referent,
          ),
        )
        .at(0);
      const unknown = other.unknown.find((input) => related.get(input)?.size);
      const [doubted] = related.get(unknown ?? "") ?? [];
      if (!(claimed ?? doubted) || !(await isInSamePlace(other, inputs, context))) continue;
      if (claimed) {
        throw fail(
          claimed,
          `would be removed, but a ${kind.name} resource still lists it and would lose it too. Nothing was changed. ` +
            "Take it out of both, or list it here.",
        );
      }
      if (!doubted) continue;
      throw fail(
        doubted,
        `may still be listed by a ${kind.name} resource whose input ${unknown ?? ""} is secret or not known yet, so ` +
          "nothing was changed. Give that resource in this one's `dependsOn`.",
      );
    }
  }
}

/** The entries of a set, or all that another resource refers to. */
function namesIn(kind: Kind, inputs: Props): { referent?: Referent; ref: Ref }[] {
  const entries = kind.set?.entriesIn(inputs);
  return (
    entries?.map(({ input, name }) => ({ referent: referentOf(kind.fields, input), ref: name })) ??
    referencesIn(kind, inputs)
  );
}

/** The entries by their names, their ids, and the names under which the program listed them, in lower case. */
async function aliasesOf(model: SetModel, entries: LiveEntry[], context: Context): Promise<Map<string, LiveEntry[]>> {
  const byKey = new Map(entries.map((live) => [model.keyOf(live), live]));
  const byAlias = new Map<string, LiveEntry[]>();
  const note = (name: string | number | undefined, live: LiveEntry | undefined): void => {
    const alias = String(name).toLowerCase();
    if (live && name !== undefined) byAlias.set(alias, [...(byAlias.get(alias) ?? []), live]);
  };
  for (const live of entries) for (const name of [live.name, live.id]) note(name, live);
  for (const entry of model.entriesIn(context.asDeclared ?? {})) {
    note(entry.name, byKey.get((await model.resolve(entry, context)) ?? ""));
  }
  return byAlias;
}

/** Whether another resource is in the same organization and, if both have one, repository. In doubt, it is. */
export async function isInSamePlace(
  { inputs, unknown }: DeclaredInputs,
  own: Props,
  context: Context,
): Promise<boolean> {
  const orgOf = ({ org, repository }: Props): string | undefined =>
    (typeof repository === "string" ? /^(.+)\//.exec(repository)?.[1] : undefined) ??
    (org as string | undefined) ??
    context.api.settings.org;
  if (unknown.includes("org") || unknown.includes("repository") || inputs.connection !== own.connection) return true;
  if (![orgOf(own), context.org].some((org) => sameName(org, orgOf(inputs)))) return false;
  const { repository } = context.where;
  if (!repository || inputs.repository === undefined) return true;
  return (await context.repositories.find(inputs.repository as RepositoryRef))?.id === repository.id;
}
