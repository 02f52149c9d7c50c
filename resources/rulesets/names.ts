// The API knows actors, Apps and repositories only by id, and programs give them by name.
import { hasStatus } from "../../api/errors";
import type { Context } from "../../provider/context";
import type { Kind } from "../../provider/kind";
import { holderOf, referencesIn, withRefs, type Reference } from "../../provider/references";
import { repositories, type Ref } from "../../provider/referent";
import { properties } from "../properties/definitions";
import { bypassIdOf, repoRoles } from "../roles/repo-roles";
import type { Ruleset } from "./inputs";

type Part = Partial<Ruleset>;

/** Without custom properties, which the API knows by name too. */
function idReferences(kind: Kind, ruleset: Part): Reference[] {
  return referencesIn(kind, ruleset).filter(({ referent }) => referent !== properties);
}

/** Fails for a name that means nothing. A repository that `live` holds by its id may be hidden, and is not looked up. */
export async function withIds(kind: Kind, declared: Part, live: Part | undefined, context: Context): Promise<Part> {
  const inRepositories = (ruleset: Part = {}): Ref[] =>
    referencesIn(kind, ruleset).flatMap(({ referent, ref }) => (referent === repositories ? ref : []));
  const held = new Set(inRepositories(live));
  await context.repositories.getAll(inRepositories(declared).filter((ref) => !held.has(ref)));
  const idOf = async ({ referent, ref }: Reference): Promise<number> => {
    if (typeof ref === "number") return ref;
    if (referent === repoRoles) return bypassIdOf(await context.refs(repoRoles).get(ref));
    return (await context.refs(referent).get(ref)).id;
  };
  const resolved = idReferences(kind, declared).map(async (reference) => [reference, await idOf(reference)] as const);
  return withRefs(declared, await Promise.all(resolved));
}

/** By list, check or workflow, as a program may spell one object in several ways. */
function byPlace(kind: Kind, ruleset: Part): Map<string, [Reference, ...Reference[]]> {
  const places = new Map<string, [Reference, ...Reference[]]>();
  for (const reference of idReferences(kind, ruleset)) {
    const { context, path, filePatterns } = holderOf(ruleset, reference.path);
    const place = JSON.stringify([
      reference.path.filter((step) => typeof step === "string"),
      context,
      path,
      filePatterns,
    ]);
    if (!places.get(place)?.push(reference)) places.set(place, [reference]);
  }
  return places;
}

/** Each object as the program gives it, and any other by its name. */
export async function withNames(kind: Kind, live: Ruleset, declared: Part, context: Context): Promise<Ruleset> {
  const given = byPlace(kind, declared);
  const spelled = [...byPlace(kind, live)].map(async ([place, references]) => {
    const refs = await spell(references, given.get(place)?.map(({ ref }) => ref) ?? [], context);
    return references.map((reference, index) => [reference, refs[index]] as const);
  });
  return withRefs(live, (await Promise.all(spelled)).flat());
}

async function spell(live: [Reference, ...Reference[]], declared: Ref[], context: Context): Promise<Ref[]> {
  const resolver = context.refs(live[0].referent);
  const ids = live.map(({ ref }) => Number(ref));
  try {
    return await resolver.spell(ids, declared);
  } catch (error) {
    if (!hasStatus(error, 403, 404) || error.needsSignOn) throw error;
    // A credential that cannot list teams still sees drift, by the ids that the state remembers.
    const known = new Map(await Promise.all(declared.map(async (ref) => [await resolver.idOf(ref), ref] as const)));
    return ids.map((id) => known.get(id) ?? id);
  }
}
