// GitHub nests no secret team, and no team below itself.
import { printable } from "../../api/text";
import { hasUnknown } from "../../provider/compare";
import type { Context } from "../../provider/context";
import type { Constraint } from "../../provider/kind";
import { MissingReferenceError, type Ref } from "../../provider/referent";
import { slugOf, teamById, type Team } from "./teams";

interface Nested {
  name: string;
  privacy?: string;
  parent?: Ref;
}

const CYCLE = "is the team itself or one below it, which would make a cycle of parents";
const SECRET_PARENT = 'is a secret team, which cannot have child teams. Give it `privacy: "closed"`';
const SECRET_CHILD = 'cannot be "secret" for a team that has a parent';
const SECRET_WITH_CHILDREN = 'cannot be "secret" for a team that has child teams';

/** Asks only whether there is a parent, so that one whose name is not known yet counts. */
export const noSecretChild: Constraint<Nested> = (inputs) =>
  inputs.privacy === "secret" && "parent" in inputs && { field: "privacy", reason: SECRET_CHILD };

/** Holds the teams of one program against each other, in whichever order they come. */
export function checkDeclaredNesting(): Constraint<Nested> {
  const parentOf = new Map<string, string>();
  const parents = new Set<string>();
  const secret = new Set<string>();
  return ({ name, privacy, parent: given }) => {
    const slug = slugOf(name);
    if (privacy === "secret") secret.add(slug);
    if (privacy === "secret" && parents.has(slug)) return { field: "privacy", reason: SECRET_WITH_CHILDREN };
    if (typeof given !== "string" || hasUnknown(given)) return false;
    const parent = slugOf(given);
    // A link that closes a cycle is not kept, so this ends.
    for (let above: string | undefined = parent; above !== undefined; above = parentOf.get(above)) {
      if (above === slug) return { field: "parent", reason: CYCLE };
    }
    parentOf.set(slug, parent);
    parents.add(parent);
    return secret.has(parent) && { field: "parent", reason: SECRET_PARENT };
  };
}

/** An earlier step of the run may still change the other team, so a plan treats these as it does a missing one. */
function misplaced(field: string, reason: string): MissingReferenceError {
  return new MissingReferenceError(`${field}: ${reason}.`);
}

export async function requireUsableParent(parent: Team, child: Team | undefined, context: Context): Promise<void> {
  if (parent.privacy === "secret") throw misplaced("parent", SECRET_PARENT);
  // A listing that moved while it was read can hold a cycle.
  const seen = new Set<number>();
  let above: Team | undefined = parent;
  while (above && !seen.has(above.id)) {
    if (above.id === child?.id) throw misplaced("parent", CYCLE);
    seen.add(above.id);
    above = above.parent ? await teamById(above.parent.id, context) : undefined;
  }
}

export function requireUnnested(hasParent: boolean, children: Team[]): void {
  if (hasParent) throw misplaced("privacy", SECRET_CHILD);
  if (children.length > 0) throw misplaced("privacy", `${SECRET_WITH_CHILDREN}: ${slugsOf(children)}`);
}

export function slugsOf(some: Team[]): string {
  return printable(some.map(({ slug }) => slug).join(", "));
}
