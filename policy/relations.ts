import { CharterError } from "../api/errors";
import { noSuch } from "../api/suggest";
import type { Kind, Observed } from "../provider/kind";
import { inputOf } from "../provider/paths";
import { repositories as repositoryReferent } from "../provider/referent";
import type { Repository } from "../provider/repositories";
import type { OrgView, ViewedObject, ViewedRepository } from "../provider/view";
import { kinds } from "../resources";
import { Deferred, deferAll } from "./deferred";
import { credentialsIn, nameIn, ownRepository, type Target } from "./objects";

/** The objects that rules can reach from those of one organization. */
export class Relations {
  private readonly lists = new Map<string, Deferred<Target[]>>();

  /** By name in lower case, and by id. */
  readonly repositories = new Deferred(async () => {
    const { all } = await this.view.repositories();
    const kind = listable(repositoryReferent.kind ?? "");
    const named = new Map((await this.read(kind)).map((target) => [target.name?.toLowerCase() ?? "", target]));
    for (const { name, live } of all) {
      const target = named.get(name.toLowerCase());
      if (live && target && !named.has(String(live.id))) named.set(String(live.id), target);
    }
    return named;
  });

  constructor(readonly view: OrgView) {}

  objects(name: string, repository: string | undefined): Deferred<Target[]> {
    const kind = listable(name);
    const place = kind.scope === "repository" ? repository : undefined;
    if (kind.scope === "repository" && place === undefined)
      throw new CharterError(`${name} belongs to repositories. Give related() the name of one.`);
    const key = `${name} ${place?.toLowerCase() ?? ""}`;
    const list = this.lists.get(key) ?? new Deferred(() => this.read(kind, place));
    this.lists.set(key, list);
    return list;
  }

  /** The facts that a kind looks up, for one of its objects. */
  lookups(kind: Kind, { fields, observed }: ViewedObject, repository?: Repository): Target["lookups"] {
    const { view } = this;
    const object: Observed = { ...observed, values: fields };
    const reads = Object.entries(kind.audit?.lookups ?? {}).map(([name, lookUp]) => {
      const read = (): Promise<unknown> =>
        view.attempt(kind.access(fields), repository, (context) => lookUp(object, context, view));
      return [name, read] as const;
    });
    return deferAll(Object.fromEntries(reads));
  }

  targetOf(kind: Kind, object: ViewedObject, repository?: ViewedRepository): Target {
    const { fields, observed } = object;
    return {
      kind: kind.name,
      label: kind.name,
      name: nameIn(kind, fields),
      org: this.view.org,
      repository: repository?.name ?? ownRepository(kind, fields),
      builtIn: observed?.builtIn ?? false,
      fields,
      secrets: credentialsIn(kind, fields),
      whyUnknown: observed?.unchecked && ((names) => whyHidden(observed, names)),
      lookups: this.lookups(kind, object, repository?.live),
      relations: this,
    };
  }

  private async read(kind: Kind, place?: string): Promise<Target[]> {
    const { view } = this;
    const repository = place === undefined ? undefined : await (await view.repositories()).find(place);
    if (place !== undefined && !repository)
      throw new CharterError("A repository that the rule asks for does not exist, or the credential cannot see it.");
    return (await view.objects(kind, repository)).map((object) => this.targetOf(kind, object, repository));
  }
}

function listable(name: string): Kind {
  const all = kinds.filter((each) => each.list !== undefined);
  const kind = all.find((each) => each.name === name);
  if (kind) return kind;
  const names = all.map((each) => each.name);
  throw new CharterError(`for related(), ${noSuch("kind", name, names)}`);
}

/** Why these fields of a live object are unknown, if the server hides them. */
export function whyHidden({ unchecked = {} }: Observed, names: string[]): string | undefined {
  const reasons = Object.entries(unchecked).flatMap(([path, reason]) => (names.includes(inputOf(path)) ? reason : []));
  return [...new Set(reasons)].join(" ") || undefined;
}
