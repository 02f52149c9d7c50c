import { knownSecrets } from "../../api/masking";
import type { PlannedObject } from "../audit";
import { hasUnknown } from "../compare";
import type { Context } from "../context";
import type { Props, RepositoryRef } from "../fields";
import { sameName } from "../location";
import { comparableName } from "../references";
import { isRepository, repositories } from "../referent";
import type { Repository } from "../repositories";

/** A repository as a plan would leave it. */
export interface ViewedRepository {
  /** `UNKNOWN` for a new one whose name is not known yet. */
  name: string;
  visibility: string;
  archived: boolean;
  defaultBranch?: string;
  /** Absent if the plan creates it. */
  live?: Repository;
  /** The resource that declares it. */
  declared?: PlannedObject;
  /** The plan's objects inside it. */
  planned: PlannedObject[];
}

export interface RepositoryIndex {
  all: ViewedRepository[];
  /** By the name that it will have, by a name that it has had, or by its id. */
  find(ref: RepositoryRef): Promise<ViewedRepository | undefined>;
  /** New objects whose repository is not known yet, as when they give the id of one that the plan creates. */
  unplaced: PlannedObject[];
}

export function viewedRepository(live: Repository | undefined, declared?: PlannedObject): ViewedRepository {
  const given: Props = declared?.inputs ?? {};
  const { name, visibility, archived, defaultBranch } = given as Partial<Repository>;
  return {
    // A name that is a secret reads as unknown.
    name: (live && hasUnknown(name) ? undefined : name) ?? live?.name ?? "",
    visibility: visibility ?? live?.visibility ?? "private",
    archived: archived ?? live?.archived ?? false,
    defaultBranch: defaultBranch ?? live?.defaultBranch,
    live,
    declared,
    planned: [],
  };
}

/** For a label. */
export function nameOf({ name }: ViewedRepository): string {
  return hasUnknown(name) ? "a new repository" : name;
}

function maskIfSecret({ options }: PlannedObject, input: string, repository: Repository | undefined): void {
  if (repository && options.__masked?.includes(input)) knownSecrets().add(repository.name);
}

function placeOf({ inputs, prior }: PlannedObject): RepositoryRef {
  return prior?.records.repositoryId ?? ((inputs ?? prior?.inputs)?.repository as RepositoryRef);
}

/** The live repositories that a plan declares, or declares something in, and those with the `ids`. */
export async function repositoriesIn(plan: PlannedObject[], ids: number[], context: Context): Promise<Repository[]> {
  const refs = plan.flatMap((object): RepositoryRef | [] => {
    const { kind, inputs, prior } = object;
    if (isRepository(kind)) return prior ? Number(prior.records.id) : (inputs?.name as string);
    return kind.scope === "repository" ? placeOf(object) : [];
  });
  const found = await Promise.all(
    [...refs, ...ids].filter((ref) => !hasUnknown(ref)).map((ref) => context.repositories.find(ref)),
  );
  return found.flatMap((each) => (each && sameName(each.owner, context.org) ? each : []));
}

/** A listing with the plan's renames, creations and deletions, and its other objects sorted into their repositories. */
export async function indexRepositories(
  context: Context,
  plan: PlannedObject[],
  listed: Repository[],
): Promise<RepositoryIndex> {
  const byId = new Map(listed.map((live) => [live.id, viewedRepository(live)]));
  const liveByName = new Map(listed.map((live) => [live.name.toLowerCase(), live]));
  const created: ViewedRepository[] = [];
  const declared = plan.filter(({ kind }) => isRepository(kind));
  const held = new Set(declared.map(({ prior }) => Number(prior?.records.id)));
  for (const object of declared) {
    const { inputs, prior } = object;
    const namesake = liveByName.get(String(inputs?.name).toLowerCase());
    const adopted = namesake && !held.has(namesake.id) ? namesake : undefined;
    const live = prior ? byId.get(Number(prior.records.id))?.live : adopted;
    maskIfSecret(object, "name", live);
    if (live && inputs) byId.set(live.id, viewedRepository(live, object));
    else if (live) byId.delete(live.id);
    else if (inputs && !object.isUnread) created.push(viewedRepository(undefined, object));
  }

  const all = [...byId.values(), ...created];
  const byName = new Map(all.map((each) => [each.name.toLowerCase(), each]));
  const shortName = (name: string): string => comparableName(repositories, name, context.org);
  const find = async (ref: RepositoryRef): Promise<ViewedRepository | undefined> => {
    if (typeof ref === "number") return byId.get(ref);
    return byName.get(shortName(ref)) ?? byId.get((await context.repositories.find(ref))?.id ?? NaN);
  };

  const unplaced: PlannedObject[] = [];
  for (const object of plan.filter(({ kind }) => kind.scope === "repository")) {
    const ref = placeOf(object);
    if (hasUnknown(ref)) {
      unplaced.push(object);
      continue;
    }
    // A state of the first release has names in place of ids, and looking up each would spare no reads.
    const repository = object.isUnread && typeof ref === "string" ? byName.get(shortName(ref)) : await find(ref);
    maskIfSecret(object, "repository", repository?.live);
    repository?.planned.push(object);
  }
  return { all, find, unplaced };
}
