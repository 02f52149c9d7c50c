import { CharterError } from "../../../api/errors";
import type { Context } from "../../context";
import type { Props, RepositoryRef } from "../../fields";
import type { Kind } from "../../kind";
import { sameName } from "../../location";
import type { DeclaredInputs } from "../../declared-program";
import { remainingEntries, type Comparison, type Wanted } from "./compare";
import type { LiveEntry } from "./definition";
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
  for (const { entry, key, live: current } of due) {
    if (key === undefined) await model.requireReferent(entry, context);
    const others = remaining.filter((other) => other !== entry);
    const reason = current && (await model.behaviour.protects?.(current, { next: entry, others }, context));
    if (reason) throw fail(entry, `cannot be changed, as ${reason}.`);
  }
}

/** Names an entry in a message, unless the list is secret. */
export function describe(model: SetModel, entry: Wanted["entry"], context: Context): string {
  return model.isSecret(context) ? `${entry.input}: an entry` : quoted(entry);
}

/** The kind of another resource of the program that lists this entry, and would lose it. Fails if that is not known. */
export async function otherClaimant(
  model: SetModel,
  live: LiveEntry,
  inputs: Props,
  context: Context,
): Promise<Kind | undefined> {
  const referent = referentOf(model.fields, live.input);
  const formerSpellings: unknown[] = [];
  const kinds = model.behaviour.cascadesTo?.() ?? [];
  for (const entry of kinds.length > 0 ? model.entriesIn(context.asDeclared ?? {}) : []) {
    if ((await model.resolve(entry, context)) === model.keyOf(live)) formerSpellings.push(entry.name);
  }
  const spellings = [live.name, live.id, ...formerSpellings].map((name) => String(name).toLowerCase());
  for (const kind of kinds) {
    const related = (kind.set?.inputs ?? []).filter((input) => referentOf(kind.fields, input) === referent);
    for (const other of context.declared(kind)) {
      if (!(await isInSamePlace(other, inputs, context))) continue;
      const entries = kind.set?.entriesIn(other.inputs).filter(({ input }) => related.includes(input)) ?? [];
      if (entries.some(({ name }) => spellings.includes(String(name).toLowerCase()))) return kind;
      const unknown = related.find((input) => other.unknown.includes(input));
      if (!unknown) continue;
      throw new CharterError(
        `${describe(model, live, context)} may still be listed by a ${kind.name} resource whose input ${unknown} is ` +
          "secret or not known yet, so nothing was changed. Give that resource in this one's `dependsOn`.",
      );
    }
  }
  return undefined;
}

/** In doubt, it is. */
async function isInSamePlace({ inputs, unknown }: DeclaredInputs, own: Props, context: Context): Promise<boolean> {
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
