// A name follows its object through a rename. So a program that declares another object of that name means two things by it.
import { CharterError } from "../../api/errors";
import { printable } from "../../api/text";
import { unlessFailed } from "../batch";
import { hasUnknown } from "../compare";
import { Context } from "../context";
import type { ResourceHandle } from "../handle";
import { comparableName, inputOf, ownName, referencesIn, type Reference } from "../references";
import { repositories, type Referent } from "../referent";
import { secretFields, type State } from "../state";

/** The id of the object that a resource declares under a name, or `"new"` if it has none yet. */
type Bearer = number | "new";

/** What the program's resources call the objects that others can refer to. */
export class DeclaredNames {
  /** By kind. Only a referent knows which names are equal, so they wait for one. */
  private readonly waiting = new Map<string | undefined, { handle: ResourceHandle; name: string; bearer: Bearer }[]>();
  private readonly bearers = new Map<string, Bearer>();

  note(handle: ResourceHandle, bearer: Bearer): void {
    const { kind, inputs } = handle;
    const name = kind.scope === "org" && kind.idOutput ? ownName(kind, inputs) : undefined;
    if (name === undefined) return;
    const waiting = this.waiting.get(kind.name) ?? [];
    waiting.push({ handle, name, bearer });
    this.waiting.set(kind.name, waiting);
  }

  /** Fails if a name of the resource still means a renamed object, while the program declares another one by it. */
  async requireUnambiguous(handle: ResourceHandle, stored: State): Promise<void> {
    if (this.waiting.size === 0 || hasUnknown([handle.connection, handle.inputs.org])) return;
    const references = referencesIn(handle.kind, handle.inputs);
    for (const reference of references) {
      const { referent, ref } = reference;
      if (typeof ref !== "string") continue;
      const bearer = this.bearerOf(referent, handle, ref);
      const id = bearer === undefined ? undefined : rememberedId(handle, stored, reference);
      if (id === undefined || id === bearer) continue;
      const today = await nameOf(referent, id, handle);
      const isSame = (name: string): boolean => keyOf(referent, handle, name) === keyOf(referent, handle, today ?? ref);
      // A resource that also gives the new name means the other one by the old name.
      if (references.some((each) => each.referent === referent && (each.ref === id || isSame(String(each.ref)))))
        continue;
      const isSecret = secretFields(handle.kind, handle.options).includes(inputOf(reference));
      throw ambiguity(referent, ref, isSecret ? undefined : today);
    }
  }

  private bearerOf(referent: Referent, user: ResourceHandle, name: string): Bearer | undefined {
    for (const each of this.waiting.get(referent.kind)?.splice(0) ?? [])
      this.bearers.set(keyOf(referent, each.handle, each.name), each.bearer);
    return this.bearers.get(keyOf(referent, user, name));
  }
}

function orgOf({ location, settings }: ResourceHandle): string | undefined {
  return location.org ?? settings.org;
}

function keyOf(referent: Referent, handle: ResourceHandle, name: string): string {
  const org = orgOf(handle);
  return JSON.stringify([referent.noun, handle.connection, org?.toLowerCase(), comparableName(referent, name, org)]);
}

function rememberedId(handle: ResourceHandle, stored: State, { referent, ref, path }: Reference): number | undefined {
  if (path[0] === "repository") return ref === stored.inputs.repository ? stored.records.repositoryId : undefined;
  return referent === repositories || referent.namesake
    ? handle.pinsFrom(stored).idOf(referent, String(ref))
    : undefined;
}

/** What the object is called once this run has updated it. Nothing if it is gone, or a preview may not read it. */
async function nameOf(referent: Referent, id: number, handle: ResourceHandle): Promise<string | undefined> {
  const { session, connection, inputs } = handle;
  const lookUp = async (): Promise<string | undefined> =>
    (await referent.find?.(id, new Context(session, { connection, org: orgOf(handle) }), inputs))?.name;
  return session.upcoming.nameOf(referent, id) ?? unlessFailed(lookUp());
}

function ambiguity({ noun }: Referent, name: string, today: string | undefined): CharterError {
  const [old, current] = [`"${name}"`, today === undefined ? "its new name" : `"${today}"`];
  return new CharterError(
    printable(
      `${old} means the ${noun} that now goes by ${current}, but the program declares another ${noun} ${old}. ` +
        `To rename it back, change the name of its own resource (in data files, list ${current} in \`formerNames\`). ` +
        `To stay with it, give ${current} here. To move to the other one, give its id, or first deploy without this name.`,
    ),
  );
}
