// Which repositories get an organization's secret or variable, for rules.
import { z } from "zod";
import { CharterError } from "../../api/errors";
import type { KindAudit } from "../../provider/audit";
import { hasUnknown, UNKNOWN } from "../../provider/compare";
import type { Props, RepositoryRef } from "../../provider/fields";
import type { Kind, Observed } from "../../provider/kind";
import { blindSpot } from "../../provider/sight";
import { fieldsSeenIn, NOT_YET, type OrgView, type ViewedObject, type ViewedRepository } from "../../provider/view";
import { isChanged } from "../../provider/view/planned-values";
import { Entries } from "./entries";
import { entryAudit, type EntryFacts, type EntryInputs, type Noun } from "./fields";
import { ORG } from "./scopes";

const keyOf = ({ family, name }: Props): string => `${String(family)} ${String(name).toUpperCase()}`;

/** The resources of the kind of grant, by the secret or variable that they name. */
function plannedGrants(owner: Kind, view: OrgView): Promise<Map<string, Map<ViewedRepository, boolean>>> {
  const grant = { name: `${owner.name}Grant` };
  return view.once(grant.name, async () => {
    const { all, unplaced } = await view.repositories();
    if (unplaced.some(({ kind }) => kind.name === grant.name))
      throw new CharterError(`The repository of a grant ${NOT_YET}`);
    const grants = new Map<string, Map<ViewedRepository, boolean>>();
    for (const repository of all) {
      for (const { inputs, prior } of view.planned(grant, repository)) {
        const key = keyOf(inputs ?? prior?.inputs ?? {});
        const held = grants.get(key) ?? new Map<ViewedRepository, boolean>();
        grants.set(key, held.set(repository, held.get(repository) === true || inputs !== undefined));
      }
    }
    return grants;
  });
}

async function selected(noun: Noun, { values, facts }: Observed, view: OrgView): Promise<RepositoryRef[]> {
  const entry = values as EntryInputs;
  if (entry.repositories && !hasUnknown(entry.repositories)) return entry.repositories;
  if (!facts) return [];
  const { seen, hidden } = await new Entries(ORG, noun, entry, view.context()).grants(entry.name);
  if (hidden) throw new CharterError(hidden);
  return seen.map(({ id }) => id);
}

async function grantedTo(owner: Kind, noun: Noun, observed: Observed, view: OrgView): Promise<string[]> {
  const { values, unchecked } = observed;
  if (hasUnknown([values.name, values.visibility, !unchecked?.repositories && values.repositories])) return [UNKNOWN];
  const index = await view.repositories();
  if (values.visibility !== "selected") {
    const hidden = await blindSpot(view.context());
    if (hidden) throw new CharterError(hidden);
    const reached = index.all.filter(({ visibility }) => values.visibility === "all" || visibility !== "public");
    return reached.map(({ name }) => name).sort();
  }
  const reached = new Set(await Promise.all((await selected(noun, observed, view)).map((ref) => index.find(ref))));
  for (const [repository, stays] of (await plannedGrants(owner, view)).get(keyOf(values)) ?? []) {
    if (stays) reached.add(repository);
    else reached.delete(repository);
  }
  return [...reached].flatMap((repository) => repository?.name ?? []).sort();
}

/** The undeclared ones that the plan grants to a repository, or that reach one whose visibility it changes. */
async function affected(owner: Kind, noun: Noun, view: OrgView): Promise<ViewedObject[]> {
  const found = new Map<string, ViewedObject>();
  for (const grant of view.planned({ name: `${owner.name}Grant` }).filter(isChanged)) {
    const { name, family } = grant.inputs ?? {};
    if (name === undefined || hasUnknown([name, family])) continue;
    const observed = await view.attempt(owner.access({ family }), undefined, (context) =>
      owner.find({ name, family }, context),
    );
    if (observed) found.set(keyOf(observed.values), { observed, fields: fieldsSeenIn(observed, owner) });
  }
  const mayMove = view.planned({ name: "Repository" }).some(isChanged);
  const all = mayMove ? (await view.plannedRepositories()).all : [];
  const moved = all.filter(({ visibility, live }) => visibility !== (live?.visibility ?? "private"));
  for (const object of moved.length > 0 ? await view.objects(owner) : []) {
    const reached = new Set(await grantedTo(owner, noun, { ...object.observed, values: object.fields }, view));
    if (moved.some(({ name }) => reached.has(name))) found.set(keyOf(object.fields), object);
  }
  for (const { inputs, prior } of view.judged(owner)) found.delete(keyOf(inputs ?? prior?.inputs ?? {}));
  return [...found.values()];
}

/** An organization's kind of secret or variable, with the fact `grantedTo`. */
export function withGrantedTo<Inputs extends EntryInputs>(
  kind: Kind<Inputs, EntryFacts>,
  noun: Noun,
): Kind<Inputs, EntryFacts> {
  const owner = kind as unknown as Kind;
  const audit: KindAudit<Inputs, EntryFacts> = {
    ...entryAudit,
    facts: {
      ...entryAudit.facts,
      grantedTo: z
        .array(z.string())
        .describe("The names of the repositories that get it, by its visibility or a grant."),
    },
    lookups: { grantedTo: (observed, _context, view) => grantedTo(owner, noun, observed, view) },
    affected: (view) => affected(owner, noun, view),
  };
  return { ...kind, audit };
}
